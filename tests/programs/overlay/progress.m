// A progress counts its children, and stops them.
//! needs: apple-foundation arc
#include "test.h"

@interface Watcher : NSObject
@property double fraction;
@end

@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    self.fraction = [change[NSKeyValueChangeNewKey] doubleValue];
}
@end

static void counting(void) {
    NSProgress *whole = [NSProgress progressWithTotalUnitCount:8];
    Watcher *watcher = [Watcher new];
    [whole addObserver:watcher forKeyPath:@"fractionCompleted" options:NSKeyValueObservingOptionNew context:NULL];
    NSProgress *half = [NSProgress progressWithTotalUnitCount:100 parent:whole pendingUnitCount:4];
    half.completedUnitCount = 50;
    CHECK(half.totalUnitCount == 100 && watcher.fraction == 0.25 && whole.completedUnitCount == 0);
    half.completedUnitCount = 100;
    CHECK(half.finished && !whole.finished && watcher.fraction == 0.5 && whole.completedUnitCount == 4);

    [whole becomeCurrentWithPendingUnitCount:2];
    NSProgress *taken = [NSProgress progressWithTotalUnitCount:2];
    __block NSProgress *elsewhere = whole;
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{ elsewhere = NSProgress.currentProgress; });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    CHECK(NSProgress.currentProgress == whole && !elsewhere);
    [whole resignCurrent];
    taken.completedUnitCount = 1;
    CHECK(!NSProgress.currentProgress && watcher.fraction == 0.625);
    [whole performAsCurrentWithPendingUnitCount:2 usingBlock:^{}];
    taken.completedUnitCount = 2;
    CHECK(whole.finished && watcher.fraction == 1);
    [whole removeObserver:watcher forKeyPath:@"fractionCompleted"];
}

static void stopping(void) {
    NSProgress *whole = [NSProgress discreteProgressWithTotalUnitCount:0];
    CHECK(whole.indeterminate && whole.fractionCompleted == 0 && whole.cancellable && !whole.pausable);
    NSProgress *part = [NSProgress progressWithTotalUnitCount:1 parent:whole pendingUnitCount:1];
    [whole pause];
    CHECK(part.paused);
    [whole resume];
    CHECK(!part.paused && !whole.paused);
    __block int cancels = 0;
    part.cancellationHandler = ^{ cancels++; };
    [whole cancel], [whole cancel];
    CHECK(cancels == 1 && [NSProgress progressWithTotalUnitCount:1 parent:whole pendingUnitCount:1].cancelled);
}

static void manyThreads(void) {
    NSProgress *whole = [NSProgress discreteProgressWithTotalUnitCount:500];
    dispatch_apply(500, DISPATCH_APPLY_AUTO, ^(size_t index) {
        [NSProgress progressWithTotalUnitCount:3 parent:whole pendingUnitCount:1].completedUnitCount = 3;
    });
    CHECK(whole.completedUnitCount == 500 && whole.fractionCompleted == 1);
}

int main(void) {
    @autoreleasepool {
        counting(), stopping(), manyThreads();
    }
}
