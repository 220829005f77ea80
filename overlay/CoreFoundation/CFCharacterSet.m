#include "bridge.h"

OX_BRIDGE(CFCharacterSet, NSCharacterSet)

static NSCharacterSet *predefined(CFCharacterSetPredefinedSet which) {
    switch (which) {
    case kCFCharacterSetControl: return NSCharacterSet.controlCharacterSet;
    case kCFCharacterSetWhitespace: return NSCharacterSet.whitespaceCharacterSet;
    case kCFCharacterSetWhitespaceAndNewline: return NSCharacterSet.whitespaceAndNewlineCharacterSet;
    case kCFCharacterSetDecimalDigit: return NSCharacterSet.decimalDigitCharacterSet;
    case kCFCharacterSetLetter: return NSCharacterSet.letterCharacterSet;
    case kCFCharacterSetLowercaseLetter: return NSCharacterSet.lowercaseLetterCharacterSet;
    case kCFCharacterSetUppercaseLetter: return NSCharacterSet.uppercaseLetterCharacterSet;
    case kCFCharacterSetNonBase: return NSCharacterSet.nonBaseCharacterSet;
    case kCFCharacterSetDecomposable: return NSCharacterSet.decomposableCharacterSet;
    case kCFCharacterSetAlphaNumeric: return NSCharacterSet.alphanumericCharacterSet;
    case kCFCharacterSetPunctuation: return NSCharacterSet.punctuationCharacterSet;
    case kCFCharacterSetIllegal: return NSCharacterSet.illegalCharacterSet;
    case kCFCharacterSetCapitalizedLetter: return NSCharacterSet.capitalizedLetterCharacterSet;
    case kCFCharacterSetSymbol: return NSCharacterSet.symbolCharacterSet;
    case kCFCharacterSetNewline: return NSCharacterSet.newlineCharacterSet;
    }
    return nil;
}

CFCharacterSetRef CFCharacterSetGetPredefined(CFCharacterSetPredefinedSet which) {
    return (CFCharacterSetRef)predefined(which);
}

CFCharacterSetRef CFCharacterSetCreateWithCharactersInRange(CFAllocatorRef allocator, CFRange range) {
    return OX_OWNED([NSCharacterSet characterSetWithRange:OXRange(range)]);
}

CFCharacterSetRef CFCharacterSetCreateWithCharactersInString(CFAllocatorRef allocator, CFStringRef string) {
    return OX_OWNED([NSCharacterSet characterSetWithCharactersInString:(NSString *)string]);
}

CFCharacterSetRef CFCharacterSetCreateWithBitmapRepresentation(CFAllocatorRef allocator, CFDataRef bitmap) {
    return OX_OWNED([NSCharacterSet characterSetWithBitmapRepresentation:(NSData *)bitmap]);
}

CFCharacterSetRef CFCharacterSetCreateInvertedSet(CFAllocatorRef allocator, CFCharacterSetRef set) {
    return OX_OWNED([(NSCharacterSet *)set invertedSet]);
}

CFCharacterSetRef CFCharacterSetCreateCopy(CFAllocatorRef allocator, CFCharacterSetRef set) {
    return (CFCharacterSetRef)OX_POOLED([(NSCharacterSet *)set copy]);
}

CFMutableCharacterSetRef CFCharacterSetCreateMutable(CFAllocatorRef allocator) {
    return (CFMutableCharacterSetRef)OX_POOLED([NSMutableCharacterSet new]);
}

CFMutableCharacterSetRef CFCharacterSetCreateMutableCopy(CFAllocatorRef allocator, CFCharacterSetRef set) {
    return (CFMutableCharacterSetRef)OX_POOLED([(NSCharacterSet *)set mutableCopy]);
}

CFDataRef CFCharacterSetCreateBitmapRepresentation(CFAllocatorRef allocator, CFCharacterSetRef set) {
    return (CFDataRef)OX_POOLED([[(NSCharacterSet *)set bitmapRepresentation] copy]);
}

Boolean CFCharacterSetIsCharacterMember(CFCharacterSetRef set, UniChar character) {
    return [(NSCharacterSet *)set characterIsMember:character];
}

Boolean CFCharacterSetIsLongCharacterMember(CFCharacterSetRef set, UTF32Char character) {
    return [(NSCharacterSet *)set longCharacterIsMember:character];
}

Boolean CFCharacterSetIsSupersetOfSet(CFCharacterSetRef set, CFCharacterSetRef other) {
    return OX_POOLED([(NSCharacterSet *)set isSupersetOfSet:(NSCharacterSet *)other]);
}

void CFCharacterSetAddCharactersInRange(CFMutableCharacterSetRef set, CFRange range) {
    [(NSMutableCharacterSet *)set addCharactersInRange:OXRange(range)];
}

void CFCharacterSetAddCharactersInString(CFMutableCharacterSetRef set, CFStringRef string) {
    [(NSMutableCharacterSet *)set addCharactersInString:(NSString *)string];
}

void CFCharacterSetRemoveCharactersInRange(CFMutableCharacterSetRef set, CFRange range) {
    [(NSMutableCharacterSet *)set removeCharactersInRange:OXRange(range)];
}

void CFCharacterSetRemoveCharactersInString(CFMutableCharacterSetRef set, CFStringRef string) {
    [(NSMutableCharacterSet *)set removeCharactersInString:(NSString *)string];
}

void CFCharacterSetUnion(CFMutableCharacterSetRef set, CFCharacterSetRef other) {
    @autoreleasepool {
        [(NSMutableCharacterSet *)set formUnionWithCharacterSet:(NSCharacterSet *)other];
    }
}

void CFCharacterSetIntersect(CFMutableCharacterSetRef set, CFCharacterSetRef other) {
    @autoreleasepool {
        [(NSMutableCharacterSet *)set formIntersectionWithCharacterSet:(NSCharacterSet *)other];
    }
}

void CFCharacterSetInvert(CFMutableCharacterSetRef set) {
    [(NSMutableCharacterSet *)set invert];
}
