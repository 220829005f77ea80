// An empty protocol is all that a forward declaration gives. A fuller one that comes later defines
// it, even if the empty one has been asked about.
//! plugin: full.m
#include "test.h"

@protocol Inherited
- (void)inherited;
@end

@protocol Late
@end

@interface Adopter : Root <Late> @end
@implementation Adopter @end

static const char *required_types(void) {
    return protocol_getMethodDescription(@protocol(Late), @selector(required), YES, YES).types;
}

int main(void) {
    CHECK(!class_conformsToProtocol([Adopter class], @protocol(Inherited)) && !required_types());
    load_plugin("full");
    CHECK(class_conformsToProtocol([Adopter class], @protocol(Inherited)) && required_types());
}
