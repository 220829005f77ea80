/* URLs. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFURL.h>
#elif !defined(OXOBJC_CFURL_H)
#define OXOBJC_CFURL_H

#include <CoreFoundation/CFString.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

typedef const struct CF_BRIDGED_TYPE(NSURL) __CFURL *CFURLRef;

typedef CF_ENUM(CFIndex, CFURLPathStyle) { kCFURLPOSIXPathStyle };

CF_EXPORT CFTypeID CFURLGetTypeID(void);
CF_EXPORT CFURLRef CFURLCreateWithString(CFAllocatorRef allocator, CFStringRef string, CFURLRef base);
CF_EXPORT CFURLRef CFURLCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
    CFStringEncoding encoding, CFURLRef base);
CF_EXPORT CFURLRef CFURLCreateWithFileSystemPath(CFAllocatorRef allocator, CFStringRef path, CFURLPathStyle style,
    Boolean isDirectory);
CF_EXPORT CFURLRef CFURLCreateFromFileSystemRepresentation(CFAllocatorRef allocator, const UInt8 *path,
    CFIndex length, Boolean isDirectory);
CF_EXPORT CFURLRef CFURLCreateCopyAppendingPathComponent(CFAllocatorRef allocator, CFURLRef url,
    CFStringRef component, Boolean isDirectory);
CF_EXPORT CFURLRef CFURLCreateCopyDeletingLastPathComponent(CFAllocatorRef allocator, CFURLRef url);
CF_EXPORT CFURLRef CFURLCreateCopyAppendingPathExtension(CFAllocatorRef allocator, CFURLRef url,
    CFStringRef extension);
CF_EXPORT CFURLRef CFURLCreateCopyDeletingPathExtension(CFAllocatorRef allocator, CFURLRef url);
CF_EXPORT CFURLRef CFURLCopyAbsoluteURL(CFURLRef url);

CF_EXPORT CFStringRef CFURLGetString(CFURLRef url);
CF_EXPORT CFURLRef CFURLGetBaseURL(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyScheme(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyUserName(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyPassword(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyHostName(CFURLRef url);
/** -1 if there is none. */
CF_EXPORT SInt32 CFURLGetPortNumber(CFURLRef url);
/** As it is written, with its escapes and any final slash. */
CF_EXPORT CFStringRef CFURLCopyPath(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyLastPathComponent(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyPathExtension(CFURLRef url);
CF_EXPORT Boolean CFURLHasDirectoryPath(CFURLRef url);
CF_EXPORT CFStringRef CFURLCopyFileSystemPath(CFURLRef url, CFURLPathStyle style);
CF_EXPORT Boolean CFURLGetFileSystemRepresentation(CFURLRef url, Boolean resolveAgainstBase, UInt8 *buffer,
    CFIndex size);

/* These replace the escapes of all but the characters in `keepEscaped`, and of none if that is NULL. */
CF_EXPORT CFStringRef CFURLCopyQueryString(CFURLRef url, CFStringRef keepEscaped);
CF_EXPORT CFStringRef CFURLCopyFragment(CFURLRef url, CFStringRef keepEscaped);
CF_EXPORT CFStringRef CFURLCreateStringByReplacingPercentEscapes(CFAllocatorRef allocator, CFStringRef string,
    CFStringRef keepEscaped);
CF_EXPORT CFStringRef CFURLCreateStringByReplacingPercentEscapesUsingEncoding(CFAllocatorRef allocator,
    CFStringRef string, CFStringRef keepEscaped, CFStringEncoding encoding);

/** Escapes what a URL cannot hold, but for the characters in `keep`, and also those in `escapeToo`. */
CF_EXPORT CFStringRef CFURLCreateStringByAddingPercentEscapes(CFAllocatorRef allocator, CFStringRef string,
    CFStringRef keep, CFStringRef escapeToo, CFStringEncoding encoding);

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
