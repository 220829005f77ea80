// The program's images, callers, exit and files' attributes, as Darwin names them.
//! needs: apple
#include <libunwind.h>
#include <mach-o/dyld.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "test.h"

static void images(void) {
    char path[4096];
    uint32_t size = 1, last = _dyld_image_count() - 1;
    CHECK(_NSGetExecutablePath(path, &size) == -1 && _NSGetExecutablePath(path, &size) == 0 && size == strlen(path) + 1);
    CHECK_STRING(_dyld_get_image_name(0), path);
    CHECK(last > 2 && _dyld_get_image_name(last) && !_dyld_get_image_name(last + 1));
    Dl_info program;
    CHECK(dladdr(images, &program) && _dyld_get_image_vmaddr_slide(0) == (intptr_t)program.dli_fbase);
}

#ifdef OXOBJC_LIBUNWIND_H
__attribute__((noinline)) static void callers(void) {
    unw_context_t context;
    unw_cursor_t cursor;
    unw_word_t address = 0;
    CHECK(!unw_getcontext(&context) && !unw_init_local(&cursor, &context));
    while (address != (unw_word_t)__builtin_return_address(0))
        CHECK(unw_step(&cursor) && !unw_get_reg(&cursor, UNW_REG_IP, &address));
}
#else
static void callers(void) {}
#endif

static void attributes(void) {
    char value[8] = "";
    // Not every file system has them.
    if (setxattr(".", "com.example", "on", 2, 0, XATTR_NOFOLLOW)) {
        CHECK_EQUAL(errno, ENOTSUP);
        return;
    }
    CHECK(setxattr(".", "com.example", "on", 2, 0, XATTR_CREATE) && errno == EEXIST);
    CHECK(getxattr(".", "com.example", value, 8, 0, 0) == 2 && getxattr(".", "user.com.example", value, 8) == 2);
    CHECK(!removexattr(".", "com.example", 0) && getxattr(".", "com.example", value, 8, 0, 0) < 0 && errno == ENOATTR);
}

int main(int count, char **arguments) {
    images(), callers(), attributes();
    CHECK(!atexit_b(^{ say("%d at exit", count); }));
}
