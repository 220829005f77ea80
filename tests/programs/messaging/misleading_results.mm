// A message is forwarded even if its encoding misleads about where the result goes, or is missing.
//! flags: -Wno-psabi
#include "test.h"

// Each of these is returned in memory, though it is encoded as a type that is not.
struct __attribute__((packed)) Unaligned { char first; long value; };
struct alignas(32) Padded { long value; };
struct Destructible { long value; ~Destructible() {} };
typedef long Wide __attribute__((vector_size(32)));
struct Lanes { Wide lanes; };
// This is the reverse.
struct __attribute__((packed)) Tight { long value; char last; };
struct Tighter { Tight tight; char more; };

@interface Source : Root @end
@implementation Source
- (Unaligned)unaligned:(long)n { return {0, n}; }
- (Padded)padded:(long)n { return {n}; }
- (Destructible)destructible:(long)n { return {n}; }
- (Lanes)lanes:(long)n { return {(Wide){0, 0, 0, n}}; }
- (Tighter)tighter:(long)n { return {{n, 0}, 0}; }
- (long)plain:(long)n { return n; }
@end

static id source;

@interface Front : Root @end
@implementation Front
- (id)forwardingTargetForSelector:(SEL)selector { return source; }
+ (id)forwardingTargetForSelector:(SEL)selector { return source; }
@end

static void check(Source *front) {
    CHECK_EQUAL([front unaligned:1].value, 1);
    CHECK_EQUAL([front padded:2].value, 2);
    CHECK_EQUAL([front destructible:3].value, 3);
    CHECK_EQUAL([front lanes:4].lanes[3], 4);
    CHECK_EQUAL([front tighter:5].tight.value, 5);

    // On the GNU ABIs, the first of these passes a selector that nothing has used yet.
    IMP imp = class_getMethodImplementation(object_getClass(front), sel_registerName("padded:"));
    CHECK_EQUAL(((long (*)(id, SEL, long))(void *)imp)(front, @selector(plain:), 6), 6);
    CHECK_EQUAL(((Padded (*)(id, SEL, long))(void *)imp)(front, @selector(padded:), 7).value, 7);
}

int main() {
    source = [Source new];
    id front = [Front new];
    check(front);
    check((id)[Front class]);
    [front release];
}
