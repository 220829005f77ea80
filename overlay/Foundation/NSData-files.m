// Reading and writing data and property lists with an NSError, which Base lacks or leaves unset.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"
#include "errors.h"

OX_WRAP("NSData", "-writeToFile:options:error:", BOOL, writeFile, NSString *path, NSUInteger options, NSError **error) {
    if (options & NSDataWritingWithoutOverwriting) {
        if (options & NSDataWritingAtomic)
            [NSException raise:NSInvalidArgumentException format:@"an atomic write cannot refuse to overwrite"];
        int claimed = open(OXPath(path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (claimed < 0)
            return OXFailWithErrno(error, YES, path);
        close(claimed);
    }
    // Base would log the commonest failures, and lose their errno.
    NSString *folder = path.stringByDeletingLastPathComponent;
    BOOL isInPlace = !(options & NSDataWritingAtomic) && access(OXPath(path), F_OK) == 0;
    if (faccessat(AT_FDCWD, OXPath(isInPlace || !path.length ? path : folder.length ? folder : @"."), W_OK, AT_EACCESS))
        return OXFailWithErrno(error, YES, path);
    return writeFileOriginal(self, _cmd, path, options, NULL) ||
           OXFail(error, NSFileWriteUnknownError, @{NSFilePathErrorKey : path});
}

OX_WRAP("NSData", "-writeToURL:options:error:", BOOL, writeURL, NSURL *url, NSUInteger options, NSError **error) {
    if (url.isFileURL)
        return [self writeToFile:url.path options:options error:error];
    return writeURLOriginal(self, _cmd, url, options, NULL) || OXFail(error, NSFileWriteUnsupportedSchemeError, nil);
}

static NSData *readFile(NSString *path, NSError **error) {
    int file = open(OXPath(path), O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return OXNil(OXFailWithErrno(error, NO, path));
    NSFileHandle *handle = [[NSFileHandle alloc] initWithFileDescriptor:file closeOnDealloc:YES];
    NSData *data = [handle readDataToEndOfFileAndReturnError:error];
    [handle release];
    return data;
}

static NSData *readURL(NSURL *url, NSError **error) {
    if (url.isFileURL)
        return readFile(url.path, error);
    return [NSData dataWithContentsOfURL:url] ?: OXNil(OXFail(error, NSFileReadUnknownError, nil));
}

static id initWith(NSData *self, NSData *contents) {
    return contents ? [self initWithData:contents] : ([self release], nil);
}

@implementation NSData (OXFiles)

+ (instancetype)dataWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error {
    return [[[self alloc] initWithContentsOfFile:path options:options error:error] autorelease];
}

+ (instancetype)dataWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error {
    return [[[self alloc] initWithContentsOfURL:url options:options error:error] autorelease];
}

- (instancetype)initWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error {
    return initWith(self, readFile(path, error));
}

- (instancetype)initWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error {
    return initWith(self, readURL(url, error));
}

@end

static BOOL isPropertyList(id list) {
    BOOL isDictionary = [list isKindOfClass:[NSDictionary class]];
    if (!isDictionary && ![list isKindOfClass:[NSArray class]])
        return [list isKindOfClass:[NSString class]] || [list isKindOfClass:[NSNumber class]] ||
               [list isKindOfClass:[NSData class]] || [list isKindOfClass:[NSDate class]];
    for (id item in list)
        if ((isDictionary && ![item isKindOfClass:[NSString class]]) || !isPropertyList(isDictionary ? list[item] : item))
            return NO;
    return YES;
}

// Base says that anything is valid.
OX_WRAP("NSPropertyListSerialization", "+propertyList:isValidForFormat:", BOOL, isValid, id list, NSPropertyListFormat format) {
    return isValidOriginal(self, _cmd, list, format) && isPropertyList(list);
}

static BOOL writeList(id list, NSURL *url, NSError **error) {
    if (![NSPropertyListSerialization propertyList:list isValidForFormat:NSPropertyListXMLFormat_v1_0])
        return OXFail(error, NSPropertyListWriteInvalidError, nil);
    NSData *data = [NSPropertyListSerialization dataWithPropertyList:list format:NSPropertyListXMLFormat_v1_0 options:0 error:error];
    return [data writeToURL:url options:NSDataWritingAtomic error:error];
}

@implementation NSArray (OXFiles)

+ (NSArray *)arrayWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSData *data = readURL(url, error);
    if (!data)
        return nil;
    id list = [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL];
    return [list isKindOfClass:[NSArray class]] ? [self arrayWithArray:list] : OXNil(OXFail(error, NSFileReadCorruptFileError, nil));
}

- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error {
    return writeList(self, url, error);
}

@end

@implementation NSDictionary (OXFiles)

- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error {
    return writeList(self, url, error);
}

@end

#endif
