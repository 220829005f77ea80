// A file URL's path and resource values. Base's -getResourceValue:forKey:error: always fails.
#ifdef OXOBJC_ABI_APPLE
#include "errors.h"

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

static NSDate *dateOf(struct timespec time) {
    return [NSDate dateWithTimeIntervalSince1970:time.tv_sec + time.tv_nsec / 1e9];
}

static struct timespec timeOf(NSDate *date) {
    if (![date isKindOfClass:[NSDate class]])
        return (struct timespec){0, UTIME_OMIT};
    NSTimeInterval seconds = date.timeIntervalSince1970;
    return (struct timespec){floor(seconds), (seconds - floor(seconds)) * 1e9};
}

static NSString *typeOf(mode_t mode) {
    switch (mode & S_IFMT) {
    case S_IFREG: return NSURLFileResourceTypeRegular;
    case S_IFDIR: return NSURLFileResourceTypeDirectory;
    case S_IFLNK: return NSURLFileResourceTypeSymbolicLink;
    case S_IFIFO: return NSURLFileResourceTypeNamedPipe;
    case S_IFSOCK: return NSURLFileResourceTypeSocket;
    case S_IFCHR: return NSURLFileResourceTypeCharacterSpecial;
    case S_IFBLK: return NSURLFileResourceTypeBlockSpecial;
    default: return NSURLFileResourceTypeUnknown;
    }
}

static id valueOf(NSString *key, NSURL *url, const struct stat *file) {
    BOOL isFolder = S_ISDIR(file->st_mode);
#define ANSWER(wanted, value) if ([key isEqual:wanted]) return value
#define ANSWER_WHETHER(wanted, condition) ANSWER(wanted, (condition) ? @YES : @NO)
    ANSWER(NSURLNameKey, url.lastPathComponent);
    ANSWER(NSURLLocalizedNameKey, url.lastPathComponent);
    ANSWER(NSURLPathKey, url.path);
    ANSWER(NSURLParentDirectoryURLKey, url.URLByDeletingLastPathComponent);
    ANSWER(NSURLFileResourceTypeKey, typeOf(file->st_mode));
    ANSWER(NSURLFileResourceIdentifierKey, (@[ @(file->st_dev), @(file->st_ino) ]));
    ANSWER_WHETHER(NSURLIsDirectoryKey, isFolder);
    ANSWER_WHETHER(NSURLIsRegularFileKey, S_ISREG(file->st_mode));
    ANSWER_WHETHER(NSURLIsSymbolicLinkKey, S_ISLNK(file->st_mode));
    ANSWER_WHETHER(NSURLIsHiddenKey, [url.lastPathComponent hasPrefix:@"."]);
    ANSWER_WHETHER(NSURLIsReadableKey, access(OXPath(url.path), R_OK) == 0);
    ANSWER_WHETHER(NSURLIsWritableKey, access(OXPath(url.path), W_OK) == 0);
    ANSWER_WHETHER(NSURLIsExecutableKey, access(OXPath(url.path), X_OK) == 0);
    ANSWER(NSURLCreationDateKey, [NSFileManager.defaultManager attributesOfItemAtPath:url.path error:NULL].fileCreationDate);
    ANSWER(NSURLContentAccessDateKey, dateOf(file->st_atim));
    ANSWER(NSURLContentModificationDateKey, dateOf(file->st_mtim));
    ANSWER(NSURLAttributeModificationDateKey, dateOf(file->st_ctim));
    ANSWER(NSURLLinkCountKey, @(file->st_nlink));
    ANSWER(NSURLPreferredIOBlockSizeKey, @(file->st_blksize));
    if (isFolder)
        return nil;
    ANSWER(NSURLFileSizeKey, @(file->st_size));
    ANSWER(NSURLTotalFileSizeKey, @(file->st_size));
    ANSWER(NSURLFileAllocatedSizeKey, @(file->st_blocks * 512));
    ANSWER(NSURLTotalFileAllocatedSizeKey, @(file->st_blocks * 512));
    return nil;
}

@implementation NSURL (OXFiles)
@dynamic fileURL;

+ (NSURL *)fileURLWithFileSystemRepresentation:(const char *)text isDirectory:(BOOL)isDirectory relativeToURL:(NSURL *)base {
    NSString *path = [NSFileManager.defaultManager stringWithFileSystemRepresentation:text length:strlen(text)];
    if (base && !path.isAbsolutePath)
        path = [(base.hasDirectoryPath ? base : base.URLByDeletingLastPathComponent).path stringByAppendingPathComponent:path];
    return [self fileURLWithPath:path isDirectory:isDirectory];
}

- (BOOL)hasDirectoryPath {
    NSCharacterSet *afterPath = [NSCharacterSet characterSetWithCharactersInString:@"?#"];
    return [[self.absoluteString componentsSeparatedByCharactersInSet:afterPath].firstObject hasSuffix:@"/"];
}

- (const char *)fileSystemRepresentation {
    return OXPath(self.path);
}

- (BOOL)getFileSystemRepresentation:(char *)buffer maxLength:(NSUInteger)size {
    return strlcpy(buffer, self.fileSystemRepresentation, size) < size;
}

- (NSDictionary *)resourceValuesForKeys:(NSArray *)keys error:(NSError **)error {
    struct stat file;
    if (!self.isFileURL)
        return @{};
    if (lstat(self.fileSystemRepresentation, &file))
        return OXNil(OXFailWithErrno(error, NO, self.path));
    NSMutableDictionary *values = [NSMutableDictionary dictionary];
    for (NSString *key in keys)
        [values setValue:valueOf(key, self, &file) forKey:key];
    return values;
}

- (BOOL)getResourceValue:(id *)value forKey:(NSString *)key error:(NSError **)error {
    NSDictionary *values = [self resourceValuesForKeys:@[ key ] error:error];
    *value = values[key];
    return values != nil;
}

- (BOOL)setResourceValues:(NSDictionary *)values error:(NSError **)error {
    struct timespec times[] = {timeOf(values[NSURLContentAccessDateKey]), timeOf(values[NSURLContentModificationDateKey])};
    struct stat file;
    const char *path = self.fileSystemRepresentation;
    // The kernel does not look for the file if both times are left alone.
    return !self.isFileURL || (lstat(path, &file) == 0 && utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) == 0) ||
           OXFailWithErrno(error, YES, self.path);
}

- (BOOL)setResourceValue:(id)value forKey:(NSURLResourceKey)key error:(NSError **)error {
    return [self setResourceValues:@{key : value ?: NSNull.null} error:error];
}

@end

#endif
