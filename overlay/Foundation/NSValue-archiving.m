// A keyed archive takes no struct, so Base raises for these values. They are written with Apple's keys.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

enum { none, point, size, rect, range, insets = 12 };

static int kindOf(NSValue *value) {
    static const char *const types[] = {
        [point] = @encode(NSPoint), @encode(NSSize), @encode(NSRect), @encode(NSRange), [insets] = @encode(NSEdgeInsets)};
    for (int kind = point; kind <= insets; kind++)
        if (types[kind] && strcmp(types[kind], value.objCType) == 0)
            return kind;
    return none;
}

static NSString *const edgeKeys[] = {@"NS.edgeval.top", @"NS.edgeval.left", @"NS.edgeval.bottom", @"NS.edgeval.right"};

// NSStringFromPoint would keep only six digits.
static NSString *pair(const CGFloat *numbers) {
    return [NSString stringWithFormat:@"{%.17g, %.17g}", numbers[0], numbers[1]];
}

OX_WRAP("NSValue", "-encodeWithCoder:", void, encode, NSCoder *coder) {
    int kind = coder.allowsKeyedCoding ? kindOf(self) : none;
    if (kind == none)
        return encodeOriginal(self, _cmd, coder);
    [coder encodeInt:kind forKey:@"NS.special"];
    CGFloat numbers[4];
    [self getValue:numbers];
    switch (kind) {
    case point: return [coder encodeObject:pair(numbers) forKey:@"NS.pointval"];
    case size: return [coder encodeObject:pair(numbers) forKey:@"NS.sizeval"];
    case rect:
        return [coder encodeObject:[NSString stringWithFormat:@"{%@, %@}", pair(numbers), pair(numbers + 2)]
                            forKey:@"NS.rectval"];
    case range:
        [coder encodeObject:@([self rangeValue].location) forKey:@"NS.rangeval.location"];
        return [coder encodeObject:@([self rangeValue].length) forKey:@"NS.rangeval.length"];
    case insets:
        for (int i = 0; i < 4; i++)
            [coder encodeDouble:numbers[i] forKey:edgeKeys[i]];
    }
}

static NSValue *decoded(NSCoder *coder) {
    CGFloat numbers[4];
    switch ([coder decodeIntForKey:@"NS.special"]) {
    case point: return [NSValue valueWithPoint:NSPointFromString([coder decodeObjectForKey:@"NS.pointval"])];
    case size: return [NSValue valueWithSize:NSSizeFromString([coder decodeObjectForKey:@"NS.sizeval"])];
    case rect: return [NSValue valueWithRect:NSRectFromString([coder decodeObjectForKey:@"NS.rectval"])];
    case range:
        return [NSValue valueWithRange:NSMakeRange([[coder decodeObjectForKey:@"NS.rangeval.location"] unsignedLongValue],
                                                   [[coder decodeObjectForKey:@"NS.rangeval.length"] unsignedLongValue])];
    case insets:
        for (int i = 0; i < 4; i++)
            numbers[i] = [coder decodeDoubleForKey:edgeKeys[i]];
        return [NSValue valueWithBytes:numbers objCType:@encode(NSEdgeInsets)];
    }
    return nil;
}

OX_WRAP("NSValue", "-initWithCoder:", id, decode, NSCoder *coder) {
    if (!coder.allowsKeyedCoding || ![coder containsValueForKey:@"NS.special"])
        return decodeOriginal(self, _cmd, coder);
    [self release];
    return [decoded(coder) retain];
}

// The unarchiver holds what +alloc gave it. That is a shared placeholder, which would log a complaint.
OX_WRAP("GSPlaceholderValue", "-retain", id, retainPlaceholder) {
    return self;
}

OX_WRAP("GSPlaceholderValue", "-release", void, releasePlaceholder) {
}

#endif
