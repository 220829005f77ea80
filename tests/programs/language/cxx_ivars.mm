// C++ ivars are constructed from the root down and destroyed from the leaf up, also for a subclass
// that has none of its own and for an object in the caller's memory.
//! needs: counted !gcc
#include "test.h"

template <char name> struct Loud {
    Loud() { say("construct %c", name); }
    ~Loud() { say("destroy %c", name); }
};

@interface Parent : Root {
    Loud<'a'> a;
}
@end
@implementation Parent @end

@interface Child : Parent {
    Loud<'b'> b;
    Loud<'c'> c;
}
@end
@implementation Child @end

@interface Heir : Child @end
@implementation Heir @end

int main() {
    [[Heir new] release];
    say("--");
    void *memory[2] = {};
    objc_destructInstance(objc_constructInstance([Parent class], memory));
}
