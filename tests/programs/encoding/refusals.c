// An encoding that is malformed, too deep or has no size is fatal, with a line that says why.
#include "test.h"
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define ABORTS(call)                                               \
    do {                                                           \
        if (fork() == 0) {                                         \
            call;                                                  \
            _exit(0);                                              \
        }                                                          \
        int status;                                                \
        CHECK(wait(&status) > 0);                                  \
        CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT); \
    } while (0)

int main(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    static char deep[1000002];
    memset(deep, '^', 1000000);
    deep[1000000] = 'i';
    struct objc_struct_layout layout;

    ABORTS(objc_sizeof_type(NULL));
    ABORTS(objc_sizeof_type("{Point=dx}"));
    ABORTS(objc_skip_typespec("{Point=dd"));
    ABORTS(objc_skip_argspec("[\n]"));
    ABORTS(objc_skip_typespec(deep));
    ABORTS(objc_alignof_type("{Opaque}"));
    ABORTS(objc_promoted_size("{Flags=b1b2}"));
    ABORTS(objc_aligned_size("[4294967296c]"));
    ABORTS(objc_layout_structure("i", &layout));
    ABORTS(objc_layout_structure("{Table=i?}", &layout));
}
