// On a Mac /tmp, /var and /etc are really below /private, and tests often name them so. These stand in front of
// the C library's functions that take a path, and drop that folder from it.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#include <sys/types.h>

static const char *here(const char *path) {
    static const char folder[] = "/private";
    if (!path || strncmp(path, folder, strlen(folder)) != 0)
        return path;
    const char *rest = path + strlen(folder);
    // Code that walks down a path asks for the folder itself.
    if (!*rest || strcmp(rest, "/") == 0)
        return "/";
    int is_moved = !strncmp(rest, "/tmp", 4) || !strncmp(rest, "/var", 4) || !strncmp(rest, "/etc", 4);
    return is_moved && (rest[4] == '/' || !rest[4]) ? rest : path;
}

#define FORWARD(Result, name, parameters, ...)                                      \
    Result ox_##name parameters __asm__(#name);                                     \
    Result ox_##name parameters {                                                   \
        static __typeof__(ox_##name) *_Atomic known;                                \
        __typeof__(ox_##name) *next = known ?: (known = dlsym(RTLD_NEXT, #name));   \
        return next(__VA_ARGS__);                                                   \
    }

#define FORWARD_BOTH(Result, name, ...) FORWARD(Result, name, __VA_ARGS__) FORWARD(Result, name##64, __VA_ARGS__)

// Linux passes `open`'s optional argument as it would a fixed one.
FORWARD_BOTH(int, open, (const char *path, int flags, mode_t mode), here(path), flags, mode)
FORWARD_BOTH(int, openat, (int folder, const char *path, int flags, mode_t mode), folder, here(path), flags, mode)
FORWARD_BOTH(int, creat, (const char *path, mode_t mode), here(path), mode)
FORWARD_BOTH(void *, fopen, (const char *path, const char *mode), here(path), mode)
FORWARD_BOTH(int, stat, (const char *path, void *status), here(path), status)
FORWARD_BOTH(int, lstat, (const char *path, void *status), here(path), status)
FORWARD_BOTH(int, statvfs, (const char *path, void *status), here(path), status)
FORWARD_BOTH(int, truncate, (const char *path, off_t size), here(path), size)
FORWARD(int, access, (const char *path, int mode), here(path), mode)
FORWARD(int, faccessat, (int folder, const char *path, int mode, int flags), folder, here(path), mode, flags)
FORWARD_BOTH(int, fstatat, (int folder, const char *path, void *status, int flags), folder, here(path), status, flags)
FORWARD(int, chdir, (const char *path), here(path))
FORWARD(int, chmod, (const char *path, mode_t mode), here(path), mode)
FORWARD(int, chown, (const char *path, uid_t user, gid_t group), here(path), user, group)
FORWARD(int, link, (const char *from, const char *to), here(from), here(to))
FORWARD(int, mkdir, (const char *path, mode_t mode), here(path), mode)
FORWARD(void *, opendir, (const char *path), here(path))
FORWARD(ssize_t, readlink, (const char *path, char *text, size_t size), here(path), text, size)
FORWARD(char *, realpath, (const char *path, char *result), here(path), result)
FORWARD(int, remove, (const char *path), here(path))
FORWARD(int, rename, (const char *from, const char *to), here(from), here(to))
FORWARD(int, rmdir, (const char *path), here(path))
FORWARD(int, symlink, (const char *from, const char *to), here(from), here(to))
FORWARD(int, unlink, (const char *path), here(path))
FORWARD(int, utime, (const char *path, const void *times), here(path), times)
FORWARD(int, utimes, (const char *path, const void *times), here(path), times)
FORWARD(int, utimensat, (int folder, const char *path, const void *times, int flags), folder, here(path), times, flags)
// It fills in the end of the caller's own text.
FORWARD_BOTH(int, mkstemp, (char *pattern), (char *)here(pattern))
