// An observed object has a visible subclass for as long as it is observed, and may go while it is.
//! needs: apple-foundation
#include "support/raises.h"

@interface Dial : Tracked
@property int level;
@end
@implementation Dial
@end

static int changes;

@interface Watcher : NSObject
@end
@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    changes++;
}
@end

int main(void) {
    @autoreleasepool {
        Watcher *watcher = [[Watcher new] autorelease];
        Dial *dial = [[Dial new] autorelease];
        Class isa = Nil;
        for (int round = 1; round <= 3; round++) {
            [dial addObserver:watcher forKeyPath:@"level" options:0 context:NULL];
            [dial addObserver:watcher forKeyPath:@"level" options:0 context:&changes];
            CHECK_STRING(object_getClassName(dial), "NSKVONotifying_Dial");
            CHECK([dial class] == [Dial class] && [dial isMemberOfClass:[Dial class]]);
            // No round makes another class.
            CHECK(*(Class *)dial == (isa = isa ?: *(Class *)dial));

            [dial removeObserver:watcher forKeyPath:@"level" context:&changes];
            dial.level = round;
            [dial removeObserver:watcher forKeyPath:@"level"];
            CHECK(object_getClass(dial) == [Dial class]);
            dial.level = 0;
            CHECK_EQUAL(changes, round);
        }
        [dial addObserver:watcher forKeyPath:@"level" options:0 context:NULL];
    }
    CHECK_EQUAL(living(), 0);
}
