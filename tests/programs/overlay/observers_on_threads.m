// An observer hears of every later change, whatever other threads were doing when it was added.
//! needs: apple-foundation arc
#include "test.h"

@interface Dial : NSObject
@property int level;
@end
@implementation Dial
@end

@interface Watcher : NSObject
@property NSDictionary *heard;
@end
@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    self.heard = change;
}
@end

int main(void) {
    @autoreleasepool {
        Dial *dial = [Dial new];
        Watcher *watcher = [Watcher new];
        [dial willChangeValueForKey:@"level"];
        [dial addObserver:watcher forKeyPath:@"level" options:NSKeyValueObservingOptionNew context:NULL];
        [dial didChangeValueForKey:@"level"];
        CHECK(!watcher.heard);
        dial.level = 7;
        CHECK([watcher.heard[NSKeyValueChangeNewKey] isEqual:@7]);
        [dial removeObserver:watcher forKeyPath:@"level"];

        // Removing raises if another thread's removal has taken this observer with it.
        dispatch_apply(4, DISPATCH_APPLY_AUTO, ^(size_t thread) {
            for (int round = 0; round < 5000; round++) {
                @autoreleasepool {
                    Watcher *own = [Watcher new];
                    [dial addObserver:own
                           forKeyPath:@"level"
                              options:NSKeyValueObservingOptionInitial | NSKeyValueObservingOptionNew
                              context:NULL];
                    CHECK([own.heard isEqual:(@{NSKeyValueChangeKindKey : @(NSKeyValueChangeSetting), NSKeyValueChangeNewKey : @7})]);
                    [dial removeObserver:own forKeyPath:@"level"];
                }
            }
        });
        CHECK(!dial.observationInfo && object_getClass(dial) == [Dial class]);
    }
}
