/* Sets of Unicode characters. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFCharacterSet.h>
#elif !defined(OXOBJC_CFCHARACTERSET_H)
#define OXOBJC_CFCHARACTERSET_H

#include <CoreFoundation/CFData.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

typedef const struct CF_BRIDGED_TYPE(NSCharacterSet) __CFCharacterSet *CFCharacterSetRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableCharacterSet) __CFCharacterSet *CFMutableCharacterSetRef;

typedef CF_ENUM(CFIndex, CFCharacterSetPredefinedSet) {
    kCFCharacterSetControl = 1,
    kCFCharacterSetWhitespace,
    kCFCharacterSetWhitespaceAndNewline,
    kCFCharacterSetDecimalDigit,
    kCFCharacterSetLetter,
    kCFCharacterSetLowercaseLetter,
    kCFCharacterSetUppercaseLetter,
    kCFCharacterSetNonBase,
    kCFCharacterSetDecomposable,
    kCFCharacterSetAlphaNumeric,
    kCFCharacterSetPunctuation,
    kCFCharacterSetIllegal,
    kCFCharacterSetCapitalizedLetter,
    kCFCharacterSetSymbol,
    kCFCharacterSetNewline
};

CF_EXPORT CFTypeID CFCharacterSetGetTypeID(void);
CF_EXPORT CFCharacterSetRef CFCharacterSetGetPredefined(CFCharacterSetPredefinedSet which);
CF_EXPORT CFCharacterSetRef CFCharacterSetCreateWithCharactersInRange(CFAllocatorRef allocator, CFRange range);
CF_EXPORT CFCharacterSetRef CFCharacterSetCreateWithCharactersInString(CFAllocatorRef allocator, CFStringRef string);
CF_EXPORT CFCharacterSetRef CFCharacterSetCreateWithBitmapRepresentation(CFAllocatorRef allocator, CFDataRef bitmap);
CF_EXPORT CFCharacterSetRef CFCharacterSetCreateInvertedSet(CFAllocatorRef allocator, CFCharacterSetRef set);
CF_EXPORT CFCharacterSetRef CFCharacterSetCreateCopy(CFAllocatorRef allocator, CFCharacterSetRef set);
CF_EXPORT CFMutableCharacterSetRef CFCharacterSetCreateMutable(CFAllocatorRef allocator);
CF_EXPORT CFMutableCharacterSetRef CFCharacterSetCreateMutableCopy(CFAllocatorRef allocator, CFCharacterSetRef set);
CF_EXPORT CFDataRef CFCharacterSetCreateBitmapRepresentation(CFAllocatorRef allocator, CFCharacterSetRef set);

CF_EXPORT Boolean CFCharacterSetIsCharacterMember(CFCharacterSetRef set, UniChar character);
CF_EXPORT Boolean CFCharacterSetIsLongCharacterMember(CFCharacterSetRef set, UTF32Char character);
CF_EXPORT Boolean CFCharacterSetIsSupersetOfSet(CFCharacterSetRef set, CFCharacterSetRef other);

CF_EXPORT void CFCharacterSetAddCharactersInRange(CFMutableCharacterSetRef set, CFRange range);
CF_EXPORT void CFCharacterSetAddCharactersInString(CFMutableCharacterSetRef set, CFStringRef string);
CF_EXPORT void CFCharacterSetRemoveCharactersInRange(CFMutableCharacterSetRef set, CFRange range);
CF_EXPORT void CFCharacterSetRemoveCharactersInString(CFMutableCharacterSetRef set, CFStringRef string);
CF_EXPORT void CFCharacterSetUnion(CFMutableCharacterSetRef set, CFCharacterSetRef other);
CF_EXPORT void CFCharacterSetIntersect(CFMutableCharacterSetRef set, CFCharacterSetRef other);
CF_EXPORT void CFCharacterSetInvert(CFMutableCharacterSetRef set);

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
