#include "bridge.h"

#import <GNUstepBase/NSData+GNUstepBase.h>
#import <GNUstepBase/NSURL+GNUstepBase.h>

OX_BRIDGE(CFURL, NSURL)

CFURLRef CFURLCreateWithString(CFAllocatorRef allocator, CFStringRef string, CFURLRef base) {
    return string ? OX_OWNED([NSURL URLWithString:(NSString *)string relativeToURL:(NSURL *)base]) : NULL;
}

// Unlike a string, these may hold characters that need escapes.
CFURLRef CFURLCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length, CFStringEncoding encoding,
                              CFURLRef base) {
    @autoreleasepool {
        id text = CFBridgingRelease(CFStringCreateWithBytes(NULL, bytes, length, encoding, false));
        text = CFBridgingRelease(
            CFURLCreateStringByAddingPercentEscapes(NULL, (CFStringRef)text, CFSTR("%#[]"), NULL, encoding));
        return CFURLCreateWithString(allocator, (CFStringRef)text, base);
    }
}

CFURLRef CFURLCreateWithFileSystemPath(CFAllocatorRef allocator, CFStringRef path, CFURLPathStyle style,
                                       Boolean isDirectory) {
    return path ? OX_OWNED([NSURL fileURLWithPath:(NSString *)path isDirectory:isDirectory]) : NULL;
}

CFURLRef CFURLCreateFromFileSystemRepresentation(CFAllocatorRef allocator, const UInt8 *path, CFIndex length,
                                                 Boolean isDirectory) {
    @autoreleasepool {
        id text = CFBridgingRelease(CFStringCreateWithBytes(NULL, path, length, kCFStringEncodingUTF8, false));
        return CFURLCreateWithFileSystemPath(allocator, (CFStringRef)text, kCFURLPOSIXPathStyle, isDirectory);
    }
}

CFURLRef CFURLCreateCopyAppendingPathComponent(CFAllocatorRef allocator, CFURLRef url, CFStringRef component,
                                               Boolean isDirectory) {
    return OX_OWNED([(NSURL *)url URLByAppendingPathComponent:(NSString *)component isDirectory:isDirectory]);
}

CFURLRef CFURLCreateCopyDeletingLastPathComponent(CFAllocatorRef allocator, CFURLRef url) {
    return OX_OWNED([(NSURL *)url URLByDeletingLastPathComponent]);
}

CFURLRef CFURLCreateCopyAppendingPathExtension(CFAllocatorRef allocator, CFURLRef url, CFStringRef extension) {
    return OX_OWNED([(NSURL *)url URLByAppendingPathExtension:(NSString *)extension]);
}

CFURLRef CFURLCreateCopyDeletingPathExtension(CFAllocatorRef allocator, CFURLRef url) {
    return OX_OWNED([(NSURL *)url URLByDeletingPathExtension]);
}

CFURLRef CFURLCopyAbsoluteURL(CFURLRef url) {
    return OX_OWNED([(NSURL *)url absoluteURL]);
}

CFStringRef CFURLGetString(CFURLRef url) {
    return (CFStringRef)[(NSURL *)url relativeString];
}

CFURLRef CFURLGetBaseURL(CFURLRef url) {
    return (CFURLRef)[(NSURL *)url baseURL];
}

CFStringRef CFURLCopyScheme(CFURLRef url) {
    return OX_OWNED([(NSURL *)url scheme]);
}

CFStringRef CFURLCopyUserName(CFURLRef url) {
    return OX_OWNED([(NSURL *)url user]);
}

CFStringRef CFURLCopyPassword(CFURLRef url) {
    return OX_OWNED([(NSURL *)url password]);
}

CFStringRef CFURLCopyHostName(CFURLRef url) {
    return OX_OWNED([(NSURL *)url host]);
}

SInt32 CFURLGetPortNumber(CFURLRef url) {
    return OX_POOLED([[(NSURL *)url port] ?: @-1 intValue]);
}

CFStringRef CFURLCopyPath(CFURLRef url) {
    return OX_OWNED([(NSURL *)url pathWithEscapes]);
}

CFStringRef CFURLCopyLastPathComponent(CFURLRef url) {
    return OX_OWNED([(NSURL *)url lastPathComponent]);
}

CFStringRef CFURLCopyPathExtension(CFURLRef url) {
    @autoreleasepool {
        NSString *extension = [(NSURL *)url pathExtension];
        return extension.length ? CFRetain(extension) : NULL;
    }
}

Boolean CFURLHasDirectoryPath(CFURLRef url) {
    return OX_POOLED([[(NSURL *)url pathWithEscapes] hasSuffix:@"/"]);
}

CFStringRef CFURLCopyFileSystemPath(CFURLRef url, CFURLPathStyle style) {
    return OX_OWNED([(NSURL *)url baseURL] ? [(NSURL *)url relativePath] : [(NSURL *)url path]);
}

Boolean CFURLGetFileSystemRepresentation(CFURLRef url, Boolean resolveAgainstBase, UInt8 *buffer, CFIndex size) {
    @autoreleasepool {
        url = resolveAgainstBase ? (CFURLRef)[(NSURL *)url absoluteURL] : url;
        id path = CFBridgingRelease(CFURLCopyFileSystemPath(url, kCFURLPOSIXPathStyle));
        return path && CFStringGetFileSystemRepresentation((CFStringRef)path, (char *)buffer, size);
    }
}

CFStringRef CFURLCopyQueryString(CFURLRef url, CFStringRef keepEscaped) {
    return OX_POOLED(CFURLCreateStringByReplacingPercentEscapes(NULL, (CFStringRef)[(NSURL *)url query], keepEscaped));
}

CFStringRef CFURLCopyFragment(CFURLRef url, CFStringRef keepEscaped) {
    return OX_POOLED(
        CFURLCreateStringByReplacingPercentEscapes(NULL, (CFStringRef)[(NSURL *)url fragment], keepEscaped));
}

// nil if the encoding lacks one of the characters.
static NSString *escapesFor(NSString *characters, CFStringEncoding encoding) {
    NSData *data = CFBridgingRelease(CFStringCreateExternalRepresentation(NULL, (CFStringRef)characters, encoding, 0));
    NSMutableString *escapes = data ? [NSMutableString string] : nil;
    for (NSUInteger i = 0; i < data.length; i++)
        [escapes appendFormat:@"%%%02X", ((const UInt8 *)data.bytes)[i]];
    return escapes;
}

static NSString *escaping(NSString *text, BOOL (^isChosen)(unichar), CFStringEncoding encoding) {
    NSMutableString *result = [NSMutableString string];
    NSUInteger length = text.length;
    for (NSUInteger start = 0, end = 0; start < length; start = end) {
        BOOL chosen = isChosen([text characterAtIndex:start]);
        while (++end < length && isChosen([text characterAtIndex:end]) == chosen) {}
        NSString *run = [text substringWithRange:NSMakeRange(start, end - start)];
        if (chosen && !(run = escapesFor(run, encoding)))
            return nil;
        [result appendString:run];
    }
    return result;
}

CFStringRef CFURLCreateStringByAddingPercentEscapes(CFAllocatorRef allocator, CFStringRef string, CFStringRef keep,
                                                    CFStringRef escapeToo, CFStringEncoding encoding) {
    if (!string)
        return NULL;
    @autoreleasepool {
        NSCharacterSet *kept = [NSCharacterSet characterSetWithCharactersInString:(NSString *)keep ?: @""];
        NSCharacterSet *extra = [NSCharacterSet characterSetWithCharactersInString:(NSString *)escapeToo ?: @""];
        BOOL (^needsEscape)(unichar) = ^BOOL(unichar unit) {
            BOOL isLegal = unit > ' ' && unit < 0x7f && !strchr("\"#%<>[\\]^`{|}", unit);
            return isLegal ? [extra characterIsMember:unit] : ![kept characterIsMember:unit];
        };
        return (CFStringRef)[escaping((NSString *)string, needsEscape, encoding) copy];
    }
}

// nil if the bytes that these stand for are not in the encoding.
static NSString *textFor(NSString *escapes, CFStringEncoding encoding) {
    NSString *digits = [escapes stringByReplacingOccurrencesOfString:@"%" withString:@""];
    NSData *data = [[[NSData alloc] initWithHexadecimalRepresentation:digits] autorelease];
    return CFBridgingRelease(CFStringCreateWithBytes(NULL, data.bytes, data.length, encoding, false));
}

CFStringRef CFURLCreateStringByReplacingPercentEscapesUsingEncoding(CFAllocatorRef allocator, CFStringRef string,
                                                                    CFStringRef keepEscaped,
                                                                    CFStringEncoding encoding) {
    if (!string || !keepEscaped)
        return (CFStringRef)[(NSString *)string copy];
    @autoreleasepool {
        NSString *text = (NSString *)string;
        NSCharacterSet *kept = [NSCharacterSet characterSetWithCharactersInString:(NSString *)keepEscaped];
        NSMutableString *result = [NSMutableString string];
        NSUInteger done = 0;
        NSRegularExpression *runs =
            [NSRegularExpression regularExpressionWithPattern:@"(?:%[0-9A-Fa-f]{2})++|%" options:0 error:NULL];
        for (NSTextCheckingResult *match in [runs matchesInString:text options:0 range:NSMakeRange(0, text.length)]) {
            NSString *plain = match.range.length > 1 ? textFor([text substringWithRange:match.range], encoding) : nil;
            if (!plain)
                return NULL;
            [result appendString:[text substringWithRange:NSMakeRange(done, match.range.location - done)]];
            [result appendString:escaping(plain, ^(unichar unit) { return [kept characterIsMember:unit]; }, encoding)];
            done = NSMaxRange(match.range);
        }
        [result appendString:[text substringFromIndex:done]];
        return (CFStringRef)[result copy];
    }
}

CFStringRef CFURLCreateStringByReplacingPercentEscapes(CFAllocatorRef allocator, CFStringRef string,
                                                       CFStringRef keepEscaped) {
    return CFURLCreateStringByReplacingPercentEscapesUsingEncoding(allocator, string, keepEscaped,
                                                                   kCFStringEncodingUTF8);
}
