// Base never releases a timer's block. It does look after a target, so the block becomes one.
#include "../support.h"

@interface OXTimerTarget : NSObject
@property(nonatomic, copy) GSTimerBlock block;
@end

@implementation OXTimerTarget

- (void)fire:(NSTimer *)timer {
    _block(timer);
}

- (void)dealloc {
    [_block release];
    [super dealloc];
}

@end

@implementation NSTimer (OXBlocks)

- (instancetype)initWithFireDate:(NSDate *)date
                        interval:(NSTimeInterval)interval
                         repeats:(BOOL)repeats
                           block:(GSTimerBlock)block {
    OXTimerTarget *target = block ? [OXTimerTarget new] : nil;
    target.block = block;
    self = [self initWithFireDate:date interval:interval target:target selector:@selector(fire:) userInfo:nil
                          repeats:repeats];
    [target release];
    return self;
}

@end
