// Base's strings do not end in a NUL, so could not lend their bytes to CFStringGetCStringPtr.
// One that is made from bytes of ASCII gets room for it, in the same allocation as the object.
#include "ascii-string.h"

// Too long for a tagged pointer, which Base makes better.
enum { shortest = 9 };

@implementation OXASCIIString
@end

static NSString *newASCIIString(const char *bytes, NSUInteger length) {
    if (length < shortest || length > INT_MAX || !bytes)
        return nil;
    char all = 0;
    for (NSUInteger i = 0; i < length; i++)
        all |= bytes[i];
    if (all & 0x80)
        return nil;
    Class kind = [OXASCIIString class];
    OXASCIIString *string = NSAllocateObject(kind, length + 1, NULL);
    string->_contents = memcpy((char *)string + class_getInstanceSize(kind), bytes, length);
    string->_count = length;
    string->_flags.owned = YES;
    return string;
}

OX_WRAP("GSPlaceholderString", "-initWithBytes:length:encoding:", id, initWithBytes, const void *bytes,
        NSUInteger length, NSStringEncoding encoding) {
    BOOL mayBeASCII = encoding == NSUTF8StringEncoding || encoding == NSASCIIStringEncoding ||
                      encoding == NSISOLatin1StringEncoding || encoding == NSMacOSRomanStringEncoding;
    return (mayBeASCII ? newASCIIString(bytes, length) : nil) ?: initWithBytesOriginal(self, _cmd, bytes, length, encoding);
}

OX_WRAP("GSPlaceholderString", "-initWithUTF8String:", id, initWithUTF8, const char *text) {
    return newASCIIString(text, text ? strlen(text) : 0) ?: initWithUTF8Original(self, _cmd, text);
}
