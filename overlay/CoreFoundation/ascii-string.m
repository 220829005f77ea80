// Base's strings do not end in a NUL, so could not lend their bytes to CFStringGetCStringPtr.
// One that is made from bytes of ASCII gets room for it, in the same allocation as the object.
#include "ascii-string.h"

@implementation OXASCIIString
@end

OXASCIIString *OXNewBlankString(NSUInteger length) {
    Class kind = [OXASCIIString class];
    OXASCIIString *string = NSAllocateObject(kind, length + 1, NULL);
    string->_contents = (char *)string + class_getInstanceSize(kind);
    string->_count = length;
    string->_flags.owned = YES;
    return string;
}

OXASCIIString *OXNewUntaggedString(const char *bytes, NSUInteger length) {
    OXASCIIString *string = OXNewBlankString(length);
    memcpy((char *)string->_contents, bytes, length);
    return string;
}

NSString *OXNewASCIIString(const char *bytes, NSUInteger length) {
    if (length == 0)
        return @"";
    if (length > OXLongestTagged)
        return OXNewUntaggedString(bytes, length);
    uintptr_t tagged = length << 3 | OXStringTag;
    for (NSUInteger i = 0; i < length; i++)
        tagged |= (uintptr_t)bytes[i] << OXShiftInTagged(i);
    return (NSString *)tagged;
}

static NSString *newIfASCII(const char *bytes, NSUInteger length) {
    return bytes && length <= INT_MAX && OXIsASCII(bytes, length) ? OXNewASCIIString(bytes, length) : nil;
}

OX_WRAP("GSPlaceholderString", "-initWithBytes:length:encoding:", id, initWithBytes, const void *bytes,
        NSUInteger length, NSStringEncoding encoding) {
    BOOL mayBeASCII = encoding == NSUTF8StringEncoding || encoding == NSASCIIStringEncoding ||
                      encoding == NSISOLatin1StringEncoding || encoding == NSMacOSRomanStringEncoding;
    return (mayBeASCII ? newIfASCII(bytes, length) : nil) ?: initWithBytesOriginal(self, _cmd, bytes, length, encoding);
}

OX_WRAP("GSPlaceholderString", "-initWithUTF8String:", id, initWithUTF8, const char *text) {
    return newIfASCII(text, text ? strlen(text) : 0) ?: initWithUTF8Original(self, _cmd, text);
}

OX_WRAP("GSPlaceholderString", "-initWithCharacters:length:", id, initWithCharacters, const unichar *units,
        NSUInteger length) {
    char bytes[256];
    if (!units || length > sizeof bytes)
        return initWithCharactersOriginal(self, _cmd, units, length);
    unichar all = 0;
    for (NSUInteger i = 0; i < length; i++) {
        all |= units[i];
        bytes[i] = (char)units[i];
    }
    return all < 0x80 ? OXNewASCIIString(bytes, length) : initWithCharactersOriginal(self, _cmd, units, length);
}
