// Making strings and data from the bytes of ASCII strings, where Base would go through UTF-16.
#ifdef OXOBJC_ABI_APPLE
#include "narrow-text.h"

@interface GSMutableString : NSMutableString {
@public
    unsigned _capacity;
}
@end

OX_WRAP("NSString", "-substringWithRange:", NSString *, substring, NSRange range) {
    OXText text;
    if (OXGetText(self, &text) && OXTextHasRange(&text, range) && OXIsASCII(text.bytes + range.location, range.length))
        return [OXNewASCIIString(text.bytes + range.location, range.length) autorelease];
    return substringOriginal(self, _cmd, range);
}

OX_WRAP("NSString", "-stringByAppendingString:", NSString *, join, NSString *other) {
    OXText a, b;
    if (!OXGetASCII(self, &a) || !OXGetASCII(other, &b))
        return joinOriginal(self, _cmd, other);
    OXASCIIString *joined = OXNewBlankString(a.length + b.length);
    memcpy((char *)joined->_contents, a.bytes, a.length);
    memcpy((char *)joined->_contents + a.length, b.bytes, b.length);
    return [joined autorelease];
}

// Base's result grows from nothing. A short one is made here in one step.
OX_WRAP("NSArray", "-componentsJoinedByString:", NSString *, joinAll, NSString *separator) {
    char bytes[512];
    OXText between, text;
    NSUInteger count = [self count], length = 0;
    if (count > sizeof bytes / 8 || !OXGetASCII(separator, &between))
        return joinAllOriginal(self, _cmd, separator);
    for (NSUInteger i = 0; i < count; i++) {
        NSUInteger gap = i ? between.length : 0;
        if (!OXGetText([self objectAtIndex:i], &text) || length + gap + text.length > sizeof bytes)
            return joinAllOriginal(self, _cmd, separator);
        memcpy(bytes + length, between.bytes, gap);
        memcpy(bytes + length + gap, text.bytes, text.length);
        length += gap + text.length;
    }
    return OXIsASCII(bytes, length) ? [OXNewASCIIString(bytes, length) autorelease] : joinAllOriginal(self, _cmd, separator);
}

static NSString *withCaseFlipped(NSString *string, const OXText *text, char first, char last) {
    OXASCIIString *changed = nil;
    for (NSUInteger i = 0; i < text->length; i++) {
        if (text->bytes[i] < first || text->bytes[i] > last)
            continue;
        changed = changed ?: OXNewUntaggedString(text->bytes, text->length);
        ((char *)changed->_contents)[i] ^= 'a' ^ 'A';
    }
    return [changed ?: [string copy] autorelease];
}

// Base maps a unit to a unit, so it leaves "ß" and a final sigma wrong.
OX_WRAP("NSString", "-lowercaseString", NSString *, lowercase) {
    OXText text;
    return OXGetASCII(self, &text) ? withCaseFlipped(self, &text, 'A', 'Z') : [self lowercaseStringWithLocale:nil];
}

OX_WRAP("NSString", "-uppercaseString", NSString *, uppercase) {
    OXText text;
    return OXGetASCII(self, &text) ? withCaseFlipped(self, &text, 'a', 'z') : [self uppercaseStringWithLocale:nil];
}

OX_WRAP("GSUnicodeString", "-lowercaseString", NSString *, lowercaseWide) { return lowercase(self, _cmd); }
OX_WRAP("GSUnicodeString", "-uppercaseString", NSString *, uppercaseWide) { return uppercase(self, _cmd); }
OX_WRAP("GSMutableString", "-lowercaseString", NSString *, lowercaseMutable) { return lowercase(self, _cmd); }
OX_WRAP("GSMutableString", "-uppercaseString", NSString *, uppercaseMutable) { return uppercase(self, _cmd); }

// The bytes outlive the string, until the pool is drained, as Base's do.
OX_WRAP("GSCString", "-UTF8String", const char *, narrowUTF8) {
    OXText text;
    if (!OXGetASCII(self, &text))
        return narrowUTF8Original(self, _cmd);
    OXASCIIString *copy = [OXNewUntaggedString(text.bytes, text.length) autorelease];
    return copy->_contents;
}

OX_WRAP("NSString", "-dataUsingEncoding:allowLossyConversion:", NSData *, encode, NSStringEncoding encoding,
        BOOL isLossy) {
    OXText text;
    if ((encoding == NSUTF8StringEncoding || encoding == NSASCIIStringEncoding) && OXGetASCII(self, &text))
        return [NSData dataWithBytes:text.bytes length:text.length];
    return encodeOriginal(self, _cmd, encoding, isLossy);
}

// Base is left to make more room.
OX_WRAP("NSMutableString", "-appendString:", void, append, NSString *other) {
    OXText text, added;
    if (!OXGetText(self, &text) || !OXGetText(other, &added) ||
        text.length + added.length >= ((GSMutableString *)self)->_capacity)
        return appendOriginal(self, _cmd, other);
    GSString *stored = self;
    memcpy((char *)stored->_contents + text.length, added.bytes, added.length);
    stored->_count += added.length;
    stored->_flags.hash = 0;
}

#endif
