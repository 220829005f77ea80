/* What Base lacks for files. <Foundation/Foundation.h> includes this. */

typedef NSString *NSFileAttributeKey, *NSFileAttributeType, *NSURLResourceKey, *NSURLFileResourceType,
    *NSStreamPropertyKey, *NSHTTPCookiePropertyKey;

/* The options for reading are hints. As on most Macs, a file has no protection to choose. */
typedef NSUInteger NSDataReadingOptions, NSDataWritingOptions;
enum { NSDataReadingMappedIfSafe = 1, NSDataReadingMapped = 1, NSDataReadingUncached = 2, NSDataReadingMappedAlways = 8 };
enum { NSDataWritingWithoutOverwriting = 2 };

@interface NSData (OXFiles)
+ (instancetype)dataWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error;
+ (instancetype)dataWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error;
- (instancetype)initWithContentsOfFile:(NSString *)path options:(NSDataReadingOptions)options error:(NSError **)error;
- (instancetype)initWithContentsOfURL:(NSURL *)url options:(NSDataReadingOptions)options error:(NSError **)error;
@end

@interface NSArray (OXFiles)
+ (NSArray *)arrayWithContentsOfURL:(NSURL *)url error:(NSError **)error;
- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error;
@end

@interface NSDictionary (OXFiles)
- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error;
@end

@interface NSURL (OXFiles)
+ (NSURL *)fileURLWithFileSystemRepresentation:(const char *)path isDirectory:(BOOL)isDirectory
                                 relativeToURL:(NSURL *)base;
@property(readonly, getter=isFileURL) BOOL fileURL;
@property(readonly) BOOL hasDirectoryPath;
@property(readonly) const char *fileSystemRepresentation NS_RETURNS_INNER_POINTER;
- (BOOL)getFileSystemRepresentation:(char *)buffer maxLength:(NSUInteger)size;

/** A key that Linux has no answer for is left out. Nothing is cached. */
- (NSDictionary<NSURLResourceKey, id> *)resourceValuesForKeys:(NSArray<NSURLResourceKey> *)keys error:(NSError **)error;
/** Only the dates of access and modification can be set. As on a Mac, other keys are ignored. */
- (BOOL)setResourceValues:(NSDictionary<NSURLResourceKey, id> *)values error:(NSError **)error;
- (BOOL)setResourceValue:(id)value forKey:(NSURLResourceKey)key error:(NSError **)error;
@end

typedef NS_OPTIONS(NSUInteger, NSFileManagerItemReplacementOptions) {
    NSFileManagerItemReplacementUsingNewMetadataOnly = 1,
    NSFileManagerItemReplacementWithoutDeletingBackupItem = 2
};

@interface NSFileManager (OXFiles)
@property(readonly) NSURL *homeDirectoryForCurrentUser, *temporaryDirectory;
- (NSArray<NSString *> *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error;
- (NSString *)destinationOfSymbolicLinkAtPath:(NSString *)path error:(NSError **)error;
- (BOOL)createSymbolicLinkAtURL:(NSURL *)url withDestinationURL:(NSURL *)destination error:(NSError **)error;
/** A hard link, which a folder cannot have. */
- (BOOL)linkItemAtPath:(NSString *)path toPath:(NSString *)link error:(NSError **)error;
- (BOOL)linkItemAtURL:(NSURL *)url toURL:(NSURL *)link error:(NSError **)error;
/** The two must be on one file system. They change places in one step. */
- (BOOL)replaceItemAtURL:(NSURL *)url withItemAtURL:(NSURL *)replacement backupItemName:(NSString *)backupName
                 options:(NSFileManagerItemReplacementOptions)options resultingItemURL:(NSURL **)result
                   error:(NSError **)error;
@end

@interface NSDirectoryEnumerator (OXFiles)
- (void)skipDescendants;
@end

@interface NSFileHandle (OXFiles)
- (NSData *)readDataToEndOfFileAndReturnError:(NSError **)error;
- (NSData *)readDataUpToLength:(NSUInteger)length error:(NSError **)error;
- (BOOL)writeData:(NSData *)data error:(NSError **)error;
- (BOOL)synchronizeAndReturnError:(NSError **)error;
- (BOOL)closeAndReturnError:(NSError **)error;
@end

@interface NSOutputStream (OXFiles)
+ (instancetype)outputStreamWithURL:(NSURL *)url append:(BOOL)appends;
- (instancetype)initWithURL:(NSURL *)url append:(BOOL)appends;
@end

@interface NSBundle (OXFiles)
@property(readonly, getter=isLoaded) BOOL loaded;
- (NSArray<NSURL *> *)URLsForResourcesWithExtension:(NSString *)extension subdirectory:(NSString *)folder;
@end
