// Synthesized accessors retain, copy or assign, and atomic getters keep their result alive.
#include "tracked.h"
#include <objc/objc-arc.h>

struct _NSZone;

@interface Value : Tracked @end
@implementation Value
- (id)copy { return [Value new]; }
- (id)copyWithZone:(struct _NSZone *)zone { return [Value new]; }
@end

@interface Holder : Root {
    id assigned, retained, copied, atomicRetained, atomicCopied;
}
@property (assign) id assigned;
@property (nonatomic, retain) id retained;
@property (nonatomic, copy) id copied;
@property (retain) id atomicRetained;
@property (copy) id atomicCopied;
@end

@implementation Holder
@synthesize assigned, retained, copied, atomicRetained, atomicCopied;
@end

int main(void) {
    Holder *holder = [Holder new];
    id value = [Value new];
    holder.assigned = value;
    holder.retained = value;
    holder.retained = holder.retained;
    holder.atomicRetained = value;
    CHECK_EQUAL([value retainCount], 3);
    holder.copied = value;
    holder.atomicCopied = value;
    holder.atomicCopied = value;
    CHECK_EQUAL(living(), 3);

    void *pool = objc_autoreleasePoolPush();
    CHECK(holder.assigned == value && holder.retained == value && holder.atomicRetained == value);
    CHECK(holder.copied != value && holder.atomicCopied != value);
    [value release];
    holder.retained = nil;
    holder.copied = nil;
    holder.atomicRetained = nil;
    holder.atomicCopied = nil;
    CHECK_EQUAL(living(), 2);
    objc_autoreleasePoolPop(pool);
    CHECK_EQUAL(living(), 0);
    [holder release];
}
