// What clang compiles @[] and @{} to for Apple's ABI.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

id __NSArray0__, __NSDictionary0__;

@implementation NSArray (OXLiterals)

+ (void)load {
    __NSArray0__ = [NSArray new];
    __NSDictionary0__ = [NSDictionary new];
}

@end

// Of two equal keys, a Mac keeps the first with its value. Base would pair that key with the last value.
OX_WRAP("NSDictionary", "+dictionaryWithObjects:forKeys:count:", id, dictionaryLiteral, const id *objects,
        const id *keys, NSUInteger count) {
    NSDictionary *dictionary = dictionaryLiteralOriginal(self, _cmd, objects, keys, count);
    if (self != [NSDictionary class] || dictionary.count == count)
        return dictionary;
    NSMutableDictionary *firsts = [[dictionary mutableCopy] autorelease];
    while (count--)
        [firsts setObject:objects[count] forKey:keys[count]];
    return [NSDictionary dictionaryWithDictionary:firsts];
}

#endif
