#include "bridge.h"

OX_TYPE_ID(CFBoolean)
OX_TYPE_ID(CFNumber)

@implementation NSNumber (OXTypeID)

- (CFTypeID)_cfTypeID {
    return self == (id)kCFBooleanTrue || self == (id)kCFBooleanFalse ? CFBooleanGetTypeID() : CFNumberGetTypeID();
}

@end

Boolean CFBooleanGetValue(CFBooleanRef boolean) {
    return [(NSNumber *)boolean boolValue];
}

// The type of a fixed size that each stands for.
static CFNumberType sized(CFNumberType type, const char *function) {
    switch (type) {
    case kCFNumberSInt8Type ... kCFNumberFloat64Type: return type;
    case kCFNumberCharType: return kCFNumberSInt8Type;
    case kCFNumberShortType: return kCFNumberSInt16Type;
    case kCFNumberIntType: return kCFNumberSInt32Type;
    case kCFNumberLongType:
    case kCFNumberLongLongType:
    case kCFNumberCFIndexType:
    case kCFNumberNSIntegerType: return kCFNumberSInt64Type;
    case kCFNumberFloatType: return kCFNumberFloat32Type;
    case kCFNumberDoubleType:
    case kCFNumberCGFloatType: return kCFNumberFloat64Type;
    }
    OXMisuse(function, "there is no such CFNumberType");
}

CFNumberRef CFNumberCreate(CFAllocatorRef allocator, CFNumberType type, const void *value) {
    switch (sized(type, __func__)) {
    case kCFNumberSInt8Type: return OX_OWNED(@(*(SInt8 *)value));
    case kCFNumberSInt16Type: return OX_OWNED(@(*(SInt16 *)value));
    case kCFNumberSInt32Type: return OX_OWNED(@(*(SInt32 *)value));
    case kCFNumberSInt64Type: return OX_OWNED(@(*(SInt64 *)value));
    case kCFNumberFloat32Type: return OX_OWNED(@(*(Float32 *)value));
    default: return OX_OWNED(@(*(Float64 *)value));
    }
}

CFNumberType CFNumberGetType(CFNumberRef number) {
    switch (*[(NSNumber *)number objCType]) {
    case _C_BOOL:
    case _C_CHR: return kCFNumberCharType;
    case _C_UCHR:
    case _C_SHT: return kCFNumberSInt16Type;
    case _C_USHT:
    case _C_INT: return kCFNumberSInt32Type;
    case _C_FLT: return kCFNumberFloat32Type;
    case _C_DBL: return kCFNumberFloat64Type;
    default: return kCFNumberSInt64Type;
    }
}

CFIndex CFNumberGetByteSize(CFNumberRef number) {
    static const CFIndex sizes[] = {[kCFNumberSInt8Type] = 1, 2, 4, 8, 4, 8};
    return sizes[sized(CFNumberGetType(number), __func__)];
}

Boolean CFNumberIsFloatType(CFNumberRef number) {
    CFNumberType type = CFNumberGetType(number);
    return type == kCFNumberFloat32Type || type == kCFNumberFloat64Type;
}

Boolean CFNumberGetValue(CFNumberRef reference, CFNumberType type, void *value) {
    NSNumber *number = (NSNumber *)reference;
    // A long double holds every value of each type exactly.
    long double exact = CFNumberIsFloatType(reference)   ? number.doubleValue
                        : *number.objCType == _C_ULNG_LNG ? number.unsignedLongLongValue + 0.0L
                                                          : number.longLongValue + 0.0L;
    switch (sized(type, __func__)) {
    case kCFNumberSInt8Type: return (*(SInt8 *)value = number.longLongValue) == exact;
    case kCFNumberSInt16Type: return (*(SInt16 *)value = number.longLongValue) == exact;
    case kCFNumberSInt32Type: return (*(SInt32 *)value = number.longLongValue) == exact;
    case kCFNumberSInt64Type: return (*(SInt64 *)value = number.longLongValue) == exact;
    case kCFNumberFloat32Type: return (*(Float32 *)value = exact) == exact || isnan(exact);
    default: return (*(Float64 *)value = exact) == exact || isnan(exact);
    }
}

CFComparisonResult CFNumberCompare(CFNumberRef first, CFNumberRef second, void *context) {
    return (CFComparisonResult)[(NSNumber *)first compare:(NSNumber *)second];
}
