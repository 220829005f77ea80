// Base reads $TEMP and $TMP, but not $TMPDIR. Debian's is left so, since its programs and their
// helpers must agree on the folder.
#define _GNU_SOURCE
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

static BOOL isPrivate(NSString *folder, int (*examine)(const char *, struct stat *)) {
    struct stat status;
    return examine(folder.fileSystemRepresentation, &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == geteuid() && (status.st_mode & 0777) == 0700;
}

// Message ports go in there, so a folder that others can enter will not do.
static NSString *privateFolderIn(const char *path) {
    NSString *folder = [NSFileManager.defaultManager stringWithFileSystemRepresentation:path length:strlen(path)];
    if (isPrivate(folder, stat))
        return folder;
    folder = [folder stringByAppendingPathComponent:[NSString stringWithFormat:@"GNUstepSecure%d", geteuid()]];
    mkdir(folder.fileSystemRepresentation, 0700);
    return isPrivate(folder, lstat) ? folder : nil;
}

NSString *NSTemporaryDirectory(void) {
    const char *chosen = secure_getenv("TMPDIR");
    NSString *folder = chosen && *chosen == '/' ? privateFolderIn(chosen) : nil;
    folder = folder ?: ((__typeof__(NSTemporaryDirectory) *)dlsym(RTLD_NEXT, __func__))();
    // Code for a Mac appends a name to it with no slash.
    return [folder hasSuffix:@"/"] ? folder : [folder stringByAppendingString:@"/"];
}

#endif
