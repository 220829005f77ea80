// A vnode source reports changes to a file or a folder in a Mac's terms.
//! needs: arc apple
#include "sources.h"
#include <sys/stat.h>

// Watches `path` for `wanted` alone. The decoy, if any, must cause no event.
static void reports(const char *path, uintptr_t wanted, void (^decoy)(void), void (^change)(void)) {
    int fd = open(path, O_RDONLY);
    CHECK(fd >= 0);
    dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_VNODE, fd, wanted, NULL);
    NextEvent next = follow(source);
    if (decoy)
        decoy();
    check_caused(next, wanted, change);
    finish(source);
    close(fd);
}

int main(void) {
    char *root = new_folder();
    CHECK_EQUAL(chdir(root), 0);
    int file = open("a", O_CREAT | O_WRONLY, 0600);
    void (^append)(void) = ^{ write(file, "text", 4); };
    void (^overwrite)(void) = ^{ pwrite(file, "T", 1, 0); };
    void (^protect)(void) = ^{ fchmod(file, 0640); };

    reports("a", DISPATCH_VNODE_WRITE | DISPATCH_VNODE_EXTEND, protect, append);
    reports("a", DISPATCH_VNODE_WRITE, NULL, overwrite);
    reports("a", DISPATCH_VNODE_EXTEND, overwrite, append);
    reports("a", DISPATCH_VNODE_ATTRIB, append, protect);
    reports("a", DISPATCH_VNODE_ATTRIB, NULL, ^{ ftruncate(file, 1); });
    reports("a", DISPATCH_VNODE_LINK, protect, ^{ link("a", "b"); });
    reports("a", DISPATCH_VNODE_DELETE, append, ^{ unlink("b"); });
    reports("a", DISPATCH_VNODE_RENAME, append, ^{ rename("a", "b"); });
    reports(".", DISPATCH_VNODE_WRITE, append, ^{ close(creat("a", 0600)); });
    // This is how editors save.
    reports("b", DISPATCH_VNODE_DELETE, NULL, ^{ rename("a", "b"); });
    reports(".", DISPATCH_VNODE_WRITE, NULL, ^{ unlink("b"); });
    reports(".", DISPATCH_VNODE_WRITE, NULL, ^{ mkdir("folder", 0700); });
    reports("folder", DISPATCH_VNODE_DELETE, ^{ mkdir("folder/inner", 0700), rmdir("folder/inner"); },
            ^{ rmdir("folder"); });
    CHECK_EQUAL(rmdir(root), 0);
}
