// Links, replacement and the user's folders.
//! flags: -fobjc-arc
#ifdef OXOBJC_ABI_APPLE
#include "errors.h"

#include <linux/fs.h>
#include <sys/syscall.h>

@implementation NSFileManager (OXFiles)

- (NSURL *)homeDirectoryForCurrentUser {
    return [NSURL fileURLWithPath:NSHomeDirectory() isDirectory:YES];
}

- (NSURL *)temporaryDirectory {
    return [NSURL fileURLWithPath:NSTemporaryDirectory() isDirectory:YES];
}

- (NSArray<NSString *> *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error {
    int folder = open(OXPath(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return OXNil(OXFailWithErrno(error, NO, path));
    close(folder);
    return [self enumeratorAtPath:path].allObjects;
}

- (NSString *)destinationOfSymbolicLinkAtPath:(NSString *)path error:(NSError **)error {
    char destination[PATH_MAX];
    ssize_t length = readlink(OXPath(path), destination, sizeof destination);
    if (length < 0)
        return OXNil(OXFailWithErrno(error, NO, path));
    return [self stringWithFileSystemRepresentation:destination length:length];
}

- (BOOL)createSymbolicLinkAtURL:(NSURL *)url withDestinationURL:(NSURL *)destination error:(NSError **)error {
    return symlink(OXPath(destination.path), OXPath(url.path)) == 0 || OXFailWithErrno(error, YES, url.path);
}

- (BOOL)linkItemAtPath:(NSString *)path toPath:(NSString *)linkPath error:(NSError **)error {
    return link(OXPath(path), OXPath(linkPath)) == 0 || OXFailWithErrno(error, YES, linkPath);
}

- (BOOL)linkItemAtURL:(NSURL *)url toURL:(NSURL *)link error:(NSError **)error {
    return [self linkItemAtPath:url.path toPath:link.path error:error];
}

- (BOOL)replaceItemAtURL:(NSURL *)url withItemAtURL:(NSURL *)replacement backupItemName:(NSString *)backupName
                 options:(NSFileManagerItemReplacementOptions)options resultingItemURL:(NSURL **)result
                   error:(NSError **)error {
    const char *old = OXPath(url.path), *new = OXPath(replacement.path);
    struct stat before, after;
    BOOL exists = lstat(old, &before) == 0;
    if (lstat(new, &after))
        return OXFailWithErrno(error, YES, replacement.path);
    if (result)
        *result = url;
    if (!exists)
        return rename(new, old) == 0 || OXFailWithErrno(error, YES, url.path);
    // Removing what was replaced would remove the only copy.
    if (before.st_dev == after.st_dev && before.st_ino == after.st_ino)
        return YES;

    BOOL keepsMode = !(options & NSFileManagerItemReplacementUsingNewMetadataOnly) && !S_ISLNK(before.st_mode) &&
                     (before.st_mode & S_IFMT) == (after.st_mode & S_IFMT);
    if (keepsMode && chmod(new, before.st_mode & 0777))
        return OXFailWithErrno(error, YES, replacement.path);
    BOOL keepsOld = backupName && (options & NSFileManagerItemReplacementWithoutDeletingBackupItem);
    // Not every file system can exchange, and a file that is not kept has no need to.
    if (!keepsOld && !S_ISDIR(before.st_mode) && !S_ISDIR(after.st_mode))
        return rename(new, old) == 0 || OXFailWithErrno(error, YES, url.path);
    if (syscall(SYS_renameat2, AT_FDCWD, new, AT_FDCWD, old, RENAME_EXCHANGE))
        return OXFailWithErrno(error, YES, url.path);
    if (!keepsOld)
        return [self removeItemAtURL:replacement error:error];
    NSString *backup = [url.path.stringByDeletingLastPathComponent stringByAppendingPathComponent:backupName];
    return rename(new, OXPath(backup)) == 0 || OXFailWithErrno(error, YES, backup);
}

@end

@implementation NSDirectoryEnumerator (OXFiles)

- (void)skipDescendants {
    [self skipDescendents];
}

@end

@implementation NSBundle (OXFiles)
@dynamic loaded;

- (NSArray<NSURL *> *)URLsForResourcesWithExtension:(NSString *)extension subdirectory:(NSString *)folder {
    NSMutableArray *urls = [NSMutableArray array];
    for (NSString *path in [self pathsForResourcesOfType:extension inDirectory:folder])
        [urls addObject:[NSURL fileURLWithPath:path]];
    return urls;
}

@end

#endif
