// Base only retains a deallocator, and 1.28 also loses the bytes.
#include "../support.h"

OX_WRAP("NSDataMalloc", "-initWithBytesNoCopy:length:deallocator:", id, initData, void *bytes,
        NSUInteger length, id block) {
    if (!block)
        return initDataOriginal(self, _cmd, bytes, length, nil);
    [self release];
    id copy = [block copy];
    self = NSAllocateObject(objc_lookUpClass("NSDataWithDeallocatorBlock"), 0, NULL);
    self = [self initWithBytesNoCopy:bytes length:length deallocator:copy];
    [copy release];
    return self;
}

OX_WRAP("NSMutableDataMalloc", "-initWithBytesNoCopy:length:deallocator:", id, initMutableData, void *bytes,
        NSUInteger length, GSDataDeallocatorBlock deallocator) {
#if GNUSTEP_BASE_MINOR_VERSION <= 28
    // This version would copy the bytes, and hand the copy to the deallocator.
    self = [self initWithBytes:bytes length:length];
    if (deallocator)
        deallocator(bytes, length);
#else
    id copy = [deallocator copy];
    self = initMutableDataOriginal(self, _cmd, bytes, length, copy);
    [copy release];
#endif
    return self;
}
