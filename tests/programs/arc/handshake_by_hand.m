// Which messages the return handshake sends to a class that counts for itself, and when.
//! needs: apple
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
#ifdef __x86_64__
#define PAIR(name, give, between, take)                                                  \
    void name(id object);                                                                \
    __asm__(".text\n" #name ": push %rax\ncall " #give "@PLT\nmov %rax, %rdi\n" between \
            "\ncall " #take "@PLT\npop %rax\nret")
#else
#define PAIR(name, give, between, take)                                               \
    void name(id object);                                                             \
    __asm__(".text\n" #name ": stp x29, x30, [sp, -16]!\nbl " #give "\n" between      \
            "\nmov x29, x29\nbl " #take "\nldp x29, x30, [sp], 16\nret")
#endif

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
