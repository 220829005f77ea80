// Where Base's values answer otherwise than Apple's.
#include "../support.h"

#include <objc/encoding.h>

// Any value of a pointer's size has one. Base raises for all but those of void *.
OX_WRAP("NSValue", "-pointerValue", void *, pointerValue) {
    if (objc_sizeof_type([self objCType]) != sizeof(void *))
        return pointerValueOriginal(self, _cmd);
    void *pointer;
    [self getValue:&pointer];
    return pointer;
}

#ifdef OXOBJC_ABI_APPLE

// Base's numbers do not keep the type that they were made with, so only the kind of number is compared.
static BOOL holdsNumber(NSValue *value, NSNumber *number) {
    char type = value.objCType[0];
    if (!type || !strchr(strchr("fd", number.objCType[0]) ? "fd" : "cCsSiIlLqQB", type))
        return NO;
    long long bytes;
    [value getValue:&bytes];
    return [[[[NSNumber alloc] initWithBytes:&bytes objCType:value.objCType] autorelease] isEqualToNumber:number];
}

// A scalar in a plain NSValue equals the NSNumber of the same.
OX_WRAP("GSValue", "-isEqualToValue:", BOOL, isEqualToValue, id other) {
    return [other isKindOfClass:[NSNumber class]] ? holdsNumber(self, other) : isEqualToValueOriginal(self, _cmd, other);
}

OX_WRAP("GSValue", "-isEqual:", BOOL, isEqual, id other) {
    return [other isKindOfClass:[NSValue class]] && [self isEqualToValue:other];
}

// Base's tagged float says that it is a double.
OX_WRAP("NSSmallFloat", "-objCType", const char *, typeOfFloat) {
    return @encode(float);
}

OX_WRAP("NSSmallFloat", "-getValue:", void, getFloat, float *value) {
    *value = [self floatValue];
}

OX_WRAP("GSRangeValue", "-description", NSString *, describeRange) {
    return [NSString stringWithFormat:@"NSRange: {%lu, %lu}", [self rangeValue].location, [self rangeValue].length];
}

OX_WRAP("GSPointValue", "-description", NSString *, describePoint) {
    return [NSString stringWithFormat:@"NSPoint: {%.17g, %.17g}", [self pointValue].x, [self pointValue].y];
}

OX_WRAP("GSSizeValue", "-description", NSString *, describeSize) {
    return [NSString stringWithFormat:@"NSSize: {%.17g, %.17g}", [self sizeValue].width, [self sizeValue].height];
}

OX_WRAP("GSRectValue", "-description", NSString *, describeRect) {
    NSRect it = [self rectValue];
    return [NSString stringWithFormat:@"NSRect: {{%.17g, %.17g}, {%.17g, %.17g}}", NSMinX(it), NSMinY(it), NSWidth(it), NSHeight(it)];
}

#endif
