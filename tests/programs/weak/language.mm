// __weak in variables, ivars, properties and C++ containers, which copy and move their elements.
//! needs: arc
#include "tracked.h"
#include <vector>

@interface Holder : Root
@property (weak) id delegate;
@end
@implementation Holder
@synthesize delegate;
@end

static id strong;

int main() {
    strong = [Tracked new];
    __weak id weak = strong;
    Holder *holder = [Holder new];
    holder.delegate = strong;
    [Holder new].delegate = strong;

    struct Element { __weak id object; };
    std::vector<Element> elements;
    for (int i = 0; i < 100; i++)
        elements.push_back({strong});
    std::vector<Element> copies = elements;

    @autoreleasepool {
        CHECK(weak == strong && holder.delegate == strong && copies[99].object == strong);
    }
    strong = nil;
    CHECK(living() == 0 && weak == nil && holder.delegate == nil);
    for (int i = 0; i < 100; i++)
        CHECK(elements[i].object == nil && copies[i].object == nil);
}
