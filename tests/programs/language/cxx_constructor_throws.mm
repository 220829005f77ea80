// When an ivar's constructor throws, the superclasses' ivars are destroyed and the exception
// reaches the sender of +alloc.
//! needs: counted !gcc
#include "test.h"

static int alive;

struct Counted {
    Counted() { alive++; }
    ~Counted() { alive--; }
};

struct Throws {
    Throws() { throw alive; }
    ~Throws() { FAIL("destroyed what was never constructed"); }
};

@interface Parent : Root {
    Counted counted;
}
@end
@implementation Parent @end

@interface Child : Parent {
    Throws throws;
}
@end
@implementation Child @end

int main() {
    try {
        [Child alloc];
        FAIL("nothing was thrown");
    } catch (int alive_at_throw) {
        CHECK(alive_at_throw == 1 && alive == 0);
    }
}
