// Far down a long chain of classes, a search still sees what was added or changed above it.
#include "test.h"

enum { DEPTH = 200 };

static int one(id self, SEL selector) { return 1; }
static int two(id self, SEL selector) { return 2; }
static int three(id self, SEL selector) { return 3; }

static IMP found(Class cls, SEL selector) {
    return method_getImplementation(class_getInstanceMethod(cls, selector));
}

int main(void) {
    SEL selector = sel_registerName("depth");
    Class chain[DEPTH] = {[Root class]};
    for (int i = 1; i < DEPTH; i++) {
        char name[16];
        snprintf(name, sizeof name, "Link%d", i);
        objc_registerClassPair(chain[i] = objc_allocateClassPair(chain[i - 1], name, 0));
        if (i % 50 == 0)
            CHECK(!found(chain[i], selector));
    }
    class_addMethod(chain[1], selector, (IMP)one, "i16@0:8");
    CHECK(found(chain[DEPTH - 1], selector) == (IMP)one);
    class_addMethod(chain[75], selector, (IMP)two, "i16@0:8");
    for (int i = DEPTH - 1; i > 0; i--)
        CHECK(found(chain[i], selector) == (i < 75 ? (IMP)one : (IMP)two));

    // A change passes down the chain as far as the first override, whichever classes have cached it.
    for (int i = 1; i < DEPTH; i += 7)
        CHECK(class_getMethodImplementation(chain[i], selector));
    class_replaceMethod(chain[1], selector, (IMP)three, "i16@0:8");
    for (int i = 1; i < DEPTH; i++)
        CHECK(class_getMethodImplementation(chain[i], selector) == (i < 75 ? (IMP)three : (IMP)two));
    return 0;
}
