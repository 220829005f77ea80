// A plug-in shares the program's selectors and protocols, subclasses its classes, replaces
// methods that are already cached, and stays mapped after dlclose.
//! plugin: square.m
#include "plugin/shape.h"
#include "state.h"

@implementation Shape
- (int)sides { return 0; }
- (const char *)style { return "plain"; }
@end

@interface Circle : Shape @end
@implementation Circle @end

int main(void) {
    Circle *circle = [Circle new];
    CHECK_STRING([circle style], "plain");
    CHECK(!class_respondsToSelector([Circle class], @selector(added)));
    say_state("Square");

    void *plugin = load_plugin("square");
    say_state("Square");
    CHECK_STRING([circle style], "outlined");
    CHECK(class_respondsToSelector([Circle class], @selector(added)));
    CHECK(dlclose(plugin) == 0);

    id square = [objc_getClass("Square") new];
    CHECK_EQUAL([square sides], 4);
    CHECK(sel_isEqual([square selector], @selector(sides)));
    CHECK(protocol_isEqual([square protocol], @protocol(Drawable)));
    CHECK(class_conformsToProtocol([square class], @protocol(Drawable)));
#if ABI_APPLE
    CHECK([square selector] == @selector(sides));
    CHECK([square protocol] == @protocol(Drawable));
#endif

    load_plugin("square");
    [square release];
    [circle release];
}
