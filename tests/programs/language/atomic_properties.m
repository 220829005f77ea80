// Under racing setters, an atomic getter gives a living object or a whole struct.
#include "threading.h"
#include "tracked.h"
#include <objc/objc-arc.h>

typedef struct {
    long words[32];
} Row;

@interface Shared : Root {
    id object;
    Row row;
}
@property (retain) id object;
@property Row row;
@end

@implementation Shared
@synthesize object, row;
@end

static Shared *shared;

static void set_and_get(void) {
    for (int i = 0; i < 10000; i++) {
        void *pool = objc_autoreleasePoolPush();
        [shared setObject:[[Tracked new] autorelease]];
        CHECK([[shared object] class] == [Tracked class]);
        objc_autoreleasePoolPop(pool);

        Row row;
        memset(&row, i, sizeof row);
        [shared setRow:row];
        row = [shared row];
        CHECK(row.words[0] == row.words[31]);
    }
}

int main(void) {
    shared = [Shared new];
    run_in_threads(4, set_and_get);
    [shared setObject:nil];
    CHECK_EQUAL(living(), 0);
    [shared release];
}
