// Captured C++ values are copied and destroyed in pairs, even when a copy throws.
//! needs: blocks
#include "test.h"

#include <Block.h>

static int live;
static bool refuse;

struct Value {
    const Value *self = this;
    Value() { live++; }
    Value(const Value &) {
        if (refuse)
            throw 1;
        live++;
    }
    ~Value() {
        CHECK(self == this);
        live--;
    }
};

static void copy_twice(bool (^block)()) {
    int before = live;
    try {
        refuse = true;
        _Block_copy(block);
        FAIL("the copy did not throw");
    } catch (int) {
        refuse = false;
    }
    CHECK_EQUAL(live, before);
    CHECK(block());

    auto copy = Block_copy(block);
    CHECK_EQUAL(live, before + 1);
    CHECK(copy());
    Block_release(copy);
}

int main() {
    {
        Value captured;
        __block Value variable;
        copy_twice(^{ return captured.self == &captured; });
        copy_twice(^{ return variable.self == &variable; });
    }
    CHECK_EQUAL(live, 0);
}
