// __objc_msg_forward2 is asked for code on every unhandled send, with the call site's typed
// selector. It may throw.
//! needs: gnu counted
#include "test.h"

@interface Empty : Root @end
@implementation Empty @end

@interface Empty (Missing)
- (double)scale:(int)n by:(double)factor;
- (void)refuse;
@end

@interface EmptyChild : Empty @end
@implementation EmptyChild
- (double)scale:(int)n by:(double)factor { return -[super scale:n by:factor]; }
@end

static id expected_receiver;
static int asked;

static double multiply(id self, SEL _cmd, int n, double factor) { return n * factor; }
static double divide(id self, SEL _cmd, int n, double factor) { return n / factor; }

static IMP hook(id receiver, SEL selector) {
    if (sel_isEqual(selector, @selector(refuse)))
        @throw receiver;
    CHECK(receiver == expected_receiver);
#ifdef __clang__ // which gives a message to super no types
    if ([receiver class] == [Empty class])
#endif
        CHECK_STRING(sel_getTypeEncoding(selector), "d28@0:8i16d20");
    return asked++ % 2 ? (IMP)divide : (IMP)multiply;
}

int main(void) {
    __objc_msg_forward2 = hook;
    Empty *empty = expected_receiver = [Empty new];
    CHECK([empty scale:6 by:2] == 12);
    CHECK([empty scale:6 by:2] == 3);
    @try {
        [empty refuse];
        FAIL("nothing was thrown");
    } @catch (Empty *thrown) {
        CHECK(thrown == empty);
    }

    Empty *child = expected_receiver = [EmptyChild new];
    CHECK([child scale:6 by:2] == -12);
    CHECK_EQUAL(asked, 3);
    [child release];
    [empty release];
}
