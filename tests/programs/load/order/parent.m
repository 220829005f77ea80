#include "family.h"

@implementation Parent
+ (void)load {
    CHECK(sel_isEqual(_cmd, @selector(load)));
    say("+[%s load]", class_getName(self));
}
+ (void)initialize { say("+[%s initialize]", class_getName(self)); }
@end
