// The Mac's methods for files work, and their failures have the Mac's codes.
//! needs: apple-foundation arc
#include "test.h"

static NSFileManager *files;
static NSURL *folder;

static NSURL *at(NSString *name) { return [folder URLByAppendingPathComponent:name]; }
static NSData *bytes(const char *text) { return [NSData dataWithBytes:text length:strlen(text)]; }
static BOOL holds(NSString *name, const char *text) { return [[NSData dataWithContentsOfURL:at(name)] isEqual:bytes(text)]; }

#define CHECK_FAILS(call, expected)                                              \
    do {                                                                         \
        NSError *error;                                                          \
        CHECK(!(call) && [error.domain isEqual:NSCocoaErrorDomain]);             \
        CHECK_EQUAL(error.code, expected);                                       \
    } while (0)

static void data(void) {
    CHECK([bytes("one") writeToURL:at(@"a") options:NSDataWritingWithoutOverwriting error:NULL]);
    CHECK_FAILS([bytes("two") writeToURL:at(@"a") options:NSDataWritingWithoutOverwriting error:&error], NSFileWriteFileExistsError);
    CHECK_FAILS([bytes("two") writeToURL:at(@"no/a") options:NSDataWritingAtomic error:&error], NSFileNoSuchFileError);
    NSMutableData *read = [NSMutableData dataWithContentsOfURL:at(@"a") options:NSDataReadingMappedIfSafe error:NULL];
    [read appendBytes:"!" length:1];
    CHECK([read isEqual:bytes("one!")]);
    CHECK_FAILS([NSData dataWithContentsOfFile:at(@"no").path options:0 error:&error], NSFileReadNoSuchFileError);
    CHECK_FAILS([NSData dataWithContentsOfFile:folder.path options:0 error:&error], NSFileReadUnknownError);

    CHECK([@[ @1 ] writeToURL:at(@"list") error:NULL] && [[NSArray arrayWithContentsOfURL:at(@"list") error:NULL] isEqual:@[ @1 ]]);
    CHECK([@{} writeToURL:at(@"list") error:NULL]);
    CHECK_FAILS([NSArray arrayWithContentsOfURL:at(@"list") error:&error], NSFileReadCorruptFileError);
    CHECK_FAILS([@[ files ] writeToURL:at(@"list") error:&error], NSPropertyListWriteInvalidError);
}

static void handles(void) {
    NSOutputStream *stream = [NSOutputStream outputStreamWithURL:at(@"a") append:YES];
    [stream open], [stream write:(const uint8_t *)"+" maxLength:1], [stream close];
    NSFileHandle *handle = [NSFileHandle fileHandleForUpdatingAtPath:at(@"a").path];
    CHECK([[handle readDataUpToLength:2 error:NULL] isEqual:bytes("on")]);
    CHECK([[handle readDataToEndOfFileAndReturnError:NULL] isEqual:bytes("e+")]);
    CHECK([handle writeData:bytes("2") error:NULL] && [handle synchronizeAndReturnError:NULL] && holds(@"a", "one+2"));
    CHECK([handle closeAndReturnError:NULL]);
    CHECK_FAILS([handle writeData:bytes("3") error:&error], NSFileWriteUnknownError);
}

static void links(void) {
    CHECK([files createSymbolicLinkAtURL:at(@"soft") withDestinationURL:at(@"a") error:NULL]);
    CHECK([[files destinationOfSymbolicLinkAtPath:at(@"soft").path error:NULL] isEqual:at(@"a").path]);
    CHECK([files linkItemAtURL:at(@"a") toURL:at(@"hard") error:NULL] && holds(@"hard", "one+2"));
    CHECK_FAILS([files linkItemAtURL:at(@"a") toURL:at(@"hard") error:&error], NSFileWriteFileExistsError);
    CHECK_EQUAL([files subpathsOfDirectoryAtPath:folder.path error:NULL].count, 4);
    CHECK_FAILS([files subpathsOfDirectoryAtPath:at(@"no").path error:&error], NSFileReadNoSuchFileError);

    [bytes("new") writeToURL:at(@"b") atomically:NO];
    CHECK([files replaceItemAtURL:at(@"hard") withItemAtURL:at(@"b") backupItemName:@"old.txt"
                          options:NSFileManagerItemReplacementWithoutDeletingBackupItem resultingItemURL:NULL error:NULL]);
    CHECK([files replaceItemAtURL:at(@"hard") withItemAtURL:at(@"hard") backupItemName:nil options:0 resultingItemURL:NULL error:NULL]);
    CHECK(holds(@"hard", "new") && holds(@"old.txt", "one+2") && ![files fileExistsAtPath:at(@"b").path]);
    CHECK_EQUAL([[NSBundle bundleWithURL:folder] URLsForResourcesWithExtension:@"txt" subdirectory:nil].count, 1);
}

static void values(void) {
    NSDate *then = [NSDate dateWithTimeIntervalSince1970:1000.5];
    CHECK([at(@"a") setResourceValue:then forKey:NSURLContentModificationDateKey error:NULL]);
    NSArray *keys = @[ NSURLContentModificationDateKey, NSURLFileSizeKey, NSURLIsDirectoryKey, NSURLLabelColorKey ];
    CHECK([[at(@"a") resourceValuesForKeys:keys error:NULL] isEqual:@{keys[0] : then, keys[1] : @5, keys[2] : @NO}]);
    id value;
    CHECK([at(@"soft") getResourceValue:&value forKey:NSURLIsSymbolicLinkKey error:NULL] && [value boolValue]);
    CHECK_FAILS([at(@"no") getResourceValue:&value forKey:NSURLNameKey error:&error], NSFileReadNoSuchFileError);

    char path[4];
    NSURL *etc = [NSURL fileURLWithFileSystemRepresentation:"/etc" isDirectory:YES relativeToURL:nil];
    CHECK(etc.hasDirectoryPath && !at(@"a").hasDirectoryPath && ![etc getFileSystemRepresentation:path maxLength:4]);
    CHECK_STRING([NSURL fileURLWithFileSystemRepresentation:"a b" isDirectory:NO relativeToURL:etc].fileSystemRepresentation, "/etc/a b");
    CHECK(files.homeDirectoryForCurrentUser.hasDirectoryPath);
}

int main(void) {
    @autoreleasepool {
        files = NSFileManager.defaultManager;
        folder = [files.temporaryDirectory URLByAppendingPathComponent:NSUUID.UUID.UUIDString];
        CHECK([files createDirectoryAtURL:folder withIntermediateDirectories:NO attributes:nil error:NULL]);
        data(), handles(), links(), values();
        CHECK([files removeItemAtURL:folder error:NULL]);
    }
}
