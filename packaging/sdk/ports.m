// Base's message ports call this in place of NSTemporaryDirectory. With a folder of their own,
// programs find our gdnc and gpbs, and Debian's programs find Debian's.
#import <Foundation/Foundation.h>
#include <sys/stat.h>

NSString *OXPortsDirectory(void) {
    NSString *folder = [NSTemporaryDirectory() stringByAppendingPathComponent:@"oxobjc"];
    mkdir(folder.fileSystemRepresentation, 0700);
    return folder;
}
