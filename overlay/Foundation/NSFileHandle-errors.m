// The methods that report an NSError where the older ones raise.
//! flags: -fobjc-arc
#ifdef OXOBJC_ABI_APPLE
#include "errors.h"

#include <poll.h>

// Base makes some descriptors non-blocking. Gives whether to try the call again.
static BOOL shouldRetry(int file, short event) {
    return errno == EINTR || (errno == EAGAIN && (poll(&(struct pollfd){file, event}, 1, -1) >= 0 || errno == EINTR));
}

@implementation NSFileHandle (OXFiles)

- (NSData *)readDataToEndOfFileAndReturnError:(NSError **)error {
    return [self readDataUpToLength:NSUIntegerMax error:error];
}

- (NSData *)readDataUpToLength:(NSUInteger)length error:(NSError **)error {
    NSMutableData *data = [NSMutableData data];
    char piece[1 << 16];
    for (int file = self.fileDescriptor; data.length < length;) {
        ssize_t count = read(file, piece, MIN(sizeof piece, length - data.length));
        if (count == 0)
            break;
        if (count > 0)
            [data appendBytes:piece length:count];
        else if (!shouldRetry(file, POLLIN))
            return OXNil(OXFailWithErrno(error, NO, nil));
    }
    return data;
}

- (BOOL)writeData:(NSData *)data error:(NSError **)error {
    int file = self.fileDescriptor;
    for (NSUInteger done = 0; done < data.length;) {
        ssize_t count = write(file, (const char *)data.bytes + done, data.length - done);
        if (count >= 0)
            done += count;
        else if (!shouldRetry(file, POLLOUT))
            return OXFailWithErrno(error, YES, nil);
    }
    return YES;
}

- (BOOL)synchronizeAndReturnError:(NSError **)error {
    return fsync(self.fileDescriptor) == 0 || OXFailWithErrno(error, YES, nil);
}

- (BOOL)closeAndReturnError:(NSError **)error {
    if (self.fileDescriptor >= 0)
        [self closeFile];
    return YES;
}

@end

@implementation NSOutputStream (OXFiles)

+ (instancetype)outputStreamWithURL:(NSURL *)url append:(BOOL)appends {
    return url.isFileURL ? [self outputStreamToFileAtPath:url.path append:appends] : nil;
}

- (instancetype)initWithURL:(NSURL *)url append:(BOOL)appends {
    return url.isFileURL ? [self initToFileAtPath:url.path append:appends] : nil;
}

@end

#endif
