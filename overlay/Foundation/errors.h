// Reporting a failure through an NSError **, which may be NULL.
#pragma once

#import <Foundation/Foundation.h>

// Each gives NO, for the caller to return.
static inline BOOL OXFail(NSError **error, NSInteger code, NSDictionary *details) {
    if (error)
        *error = [NSError errorWithDomain:NSCocoaErrorDomain code:code userInfo:details];
    return NO;
}

// The error that a Mac gives when a call on a file has set errno. `path` may be nil.
static inline BOOL OXFailWithErrno(NSError **error, BOOL wasWriting, NSString *path) {
    int cause = errno;
    NSInteger code = wasWriting ? NSFileWriteUnknownError : NSFileReadUnknownError;
    switch (cause) {
    case ENOENT: code = wasWriting ? NSFileNoSuchFileError : NSFileReadNoSuchFileError; break;
    case EACCES:
    case EPERM: code = wasWriting ? NSFileWriteNoPermissionError : NSFileReadNoPermissionError; break;
    case ENAMETOOLONG: code = wasWriting ? NSFileWriteInvalidFileNameError : NSFileReadInvalidFileNameError; break;
    case EEXIST: code = NSFileWriteFileExistsError; break;
    case ENOSPC:
    case EDQUOT: code = NSFileWriteOutOfSpaceError; break;
    case EROFS: code = NSFileWriteVolumeReadOnlyError; break;
    }
    NSMutableDictionary *details = [NSMutableDictionary dictionary];
    details[NSUnderlyingErrorKey] = [NSError errorWithDomain:NSPOSIXErrorDomain code:cause userInfo:nil];
    details[NSLocalizedDescriptionKey] = [NSString stringWithFormat:@"%@: %s", path ?: @"A file", strerror(cause)];
    [details setValue:path forKey:NSFilePathErrorKey];
    return OXFail(error, code, details);
}

// The same failure, from a method that gives an object.
static inline id OXNil(__unused BOOL failure) {
    return nil;
}

// For a system call that takes it. An empty path gives ENOENT, where Base would raise.
static inline const char *OXPath(NSString *path) {
    return path.length ? path.fileSystemRepresentation : "";
}
