/* glibc's header, with Darwin's forms of its calls. Their names are in Linux's namespace `user`. */
#pragma GCC system_header
#include_next <sys/xattr.h>

#if defined(__clang__) && !defined(OXOBJC_SYS_XATTR_H)
#define OXOBJC_SYS_XATTR_H

#include <errno.h>
#include <os/base.h>
#include <stdio.h>

#define XATTR_NOFOLLOW 0x100
#ifndef ENOATTR
#  define ENOATTR ENODATA
#endif

/* A name that is cut short here is still too long for the kernel, which says so. */
#define OXOBJC_XATTR(result, function, parameters, call)  \
    OS_INLINE OS_OVERLOADABLE result function parameters { \
        char full[264];                                    \
        snprintf(full, sizeof full, "user.%s", name);      \
        return call;                                       \
    }

/* `position` is only for resource forks. */
OXOBJC_XATTR(ssize_t, getxattr, (const char *path, const char *name, void *value, size_t size, unsigned position, int options),
             options & XATTR_NOFOLLOW ? lgetxattr(path, full, value, size) : getxattr(path, full, value, size))
OXOBJC_XATTR(int, setxattr, (const char *path, const char *name, const void *value, size_t size, unsigned position, int options),
             options & XATTR_NOFOLLOW ? lsetxattr(path, full, value, size, options & ~XATTR_NOFOLLOW)
                                      : setxattr(path, full, value, size, options))
OXOBJC_XATTR(int, removexattr, (const char *path, const char *name, int options),
             options & XATTR_NOFOLLOW ? lremovexattr(path, full) : removexattr(path, full))

#endif
