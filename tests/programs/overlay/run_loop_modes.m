// What is added for the common modes runs in each of them, and so does the main queue.
//! needs: foundation|apple-foundation arc
#include "test.h"

static int count;

@interface Counter : NSObject
@end

@implementation Counter
+ (void)add {
    count++;
}
@end

static void runUntil(int expected, NSString *mode) {
    while (count < expected)
        CHECK([NSRunLoop.currentRunLoop runMode:mode beforeDate:[NSDate dateWithTimeIntervalSinceNow:0.002]]);
    CHECK_EQUAL(count, expected);
}

int main(void) {
    @autoreleasepool {
#if ABI_APPLE_FOUNDATION
        dispatch_group_t first = dispatch_group_create();
        dispatch_group_async(first, dispatch_get_global_queue(0, 0), ^{ CHECK(NSRunLoop.mainRunLoop && !NSThread.isMainThread); });
        dispatch_group_wait(first, DISPATCH_TIME_FOREVER);
#endif
        NSRunLoop *loop = NSRunLoop.currentRunLoop;
        NSArray *common = @[ NSRunLoopCommonModes ];
        for (NSString *mode in @[ @"Private", NSRunLoopCommonModes ])
            [loop addTimer:[NSTimer timerWithTimeInterval:1000 target:[Counter class] selector:@selector(add) userInfo:nil repeats:NO] forMode:mode];
        for (NSString *mode in @[ NSDefaultRunLoopMode, @"NSModalPanelRunLoopMode", @"NSEventTrackingRunLoopMode" ]) {
            count = 0;
            [Counter performSelector:@selector(add) withObject:nil afterDelay:0 inModes:common];
            [Counter performSelectorOnMainThread:@selector(add) withObject:nil waitUntilDone:NO modes:common];
#if ABI_APPLE_FOUNDATION
            dispatch_async(dispatch_get_main_queue(), ^{ count++; });
#else
            [loop performSelector:@selector(add) target:[Counter class] argument:nil order:0 modes:common];
#endif
            [loop runMode:@"Private" beforeDate:[NSDate date]];
            CHECK_EQUAL(count, 0);
            runUntil(3, mode);
        }
    }
}
