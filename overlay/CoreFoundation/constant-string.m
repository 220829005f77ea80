// What CFSTR makes in C and C++. The compiler lays each one out, and gives it this class.
#include "ascii-string.h"

@interface OXConstantString : NSString {
@public
    int flags;
    // Bytes of ASCII, or else units of UTF-16.
    const void *contents;
    long length;
}
@end

__asm__(".globl __CFConstantStringClassReference\n"
        ".set __CFConstantStringClassReference, \"OBJC_CLASS_$_OXConstantString\"");

enum { isWide = 0x10 };

@implementation OXConstantString

- (NSUInteger)length {
    return length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    unichar unit;
    [self getCharacters:&unit range:NSMakeRange(index, 1)];
    return unit;
}

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    if (range.location > length || range.length > length - range.location)
        [NSException raise:NSRangeException format:@"%@ is outside \"%@\"", NSStringFromRange(range), self];
    for (NSUInteger i = 0, at = range.location; i < range.length; i++, at++)
        buffer[i] = flags & isWide ? ((const unichar *)contents)[at] : ((const char *)contents)[at];
}

- (const char *)UTF8String {
    return flags & isWide ? [super UTF8String] : contents;
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

- (id)retain {
    return self;
}

- (oneway void)release {
}

- (id)autorelease {
    return self;
}

- (NSUInteger)retainCount {
    return NSUIntegerMax;
}

- (NSZone *)zone {
    return NSDefaultMallocZone();
}

@end

// Callers take the length for the number of bytes, so only ASCII will do.
const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding) {
    if (!OXExtendsASCII(encoding))
        return NULL;
    Class kind = object_getClass((id)string);
    if (kind == [OXASCIIString class])
        return ((OXASCIIString *)string)->_contents;
    if (kind == [OXConstantString class]) {
        OXConstantString *constant = (OXConstantString *)string;
        return constant->flags & isWide ? NULL : constant->contents;
    }
    if (kind != [NSConstantString class])
        return NULL;
    NSConstantString *literal = (NSConstantString *)string;
    BOOL isPlain = YES;
    for (unsigned i = 0; i < literal->nxcslen; i++)
        isPlain &= (signed char)literal->nxcsptr[i] > 0;
    return isPlain ? literal->nxcsptr : NULL;
}

const UniChar *CFStringGetCharactersPtr(CFStringRef string) {
    OXConstantString *constant = (OXConstantString *)string;
    return object_getClass(constant) == [OXConstantString class] && constant->flags & isWide ? constant->contents : NULL;
}
