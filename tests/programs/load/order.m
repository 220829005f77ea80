// +load reaches a superclass before its subclasses and a class before its categories, even when
// they are linked the other way round. It runs once, is not inherited and sends no +initialize.
//! object: child.m parent.m
#include "order/family.h"

@implementation Child (Extra)
+ (void)load { say("+[%s(Extra) load]", class_getName(self)); }
@end

int main(void) {
    say("main");
    [Child class];
}
