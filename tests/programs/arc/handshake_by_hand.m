// Which messages the return handshake sends to a class that counts for itself, and when.
//! needs: apple x86-64
//! link: -Wl,-z,now
#include <objc/objc-arc.h>

#include "test.h"

@interface Counting : NSObject
@end
@implementation Counting
+ (void)initialize { say("  +initialize"); }
- (id)retain { return say("  retain"), [super retain]; }
- (oneway void)release { say("  release"), [super release]; }
- (id)autorelease { return say("  autorelease"), [super autorelease]; }
@end

// In assembly, so that the instructions between the two calls are exactly these.
#define PAIR(name, give, between, take)                                                  \
    void name(id object);                                                                \
    __asm__(".text\n" #name ": push %rax\ncall " #give "@PLT\nmov %rax, %rdi\n" between \
            "\ncall " #take "@PLT\npop %rax\nret")

PAIR(adjacent, objc_autoreleaseReturnValue, "", objc_retainAutoreleasedReturnValue);
PAIR(apart, objc_autoreleaseReturnValue, "nop", objc_retainAutoreleasedReturnValue);
PAIR(discarded, objc_retainAutoreleaseReturnValue, "", objc_unsafeClaimAutoreleasedReturnValue);

int main(void) {
    @autoreleasepool {
        id object = class_createInstance(objc_getClass("Counting"), 0);
        say("adjacent");
        adjacent(object);
        say("discarded");
        discarded(object);
        say("apart");
        apart(object);
        say("pop");
    }
}
