#include_next <Foundation/NSRunLoop.h>

/* The methods that come with Core Foundation's run loops. */
#if defined(OXOBJC_ABI_APPLE) && !defined(OXOBJC_NSRUNLOOP_H)
#  define OXOBJC_NSRUNLOOP_H
#  include <CoreFoundation/CFRunLoop.h>

@interface NSRunLoop (OXCoreFoundation)
- (CFRunLoopRef)getCFRunLoop CF_RETURNS_NOT_RETAINED;
- (void)performInModes:(NSArray *)modes block:(void (^)(void))block;
- (void)performBlock:(void (^)(void))block;
@end

#endif
