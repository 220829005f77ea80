#include "family.h"

@implementation Child
+ (void)load { say("+[%s load]", class_getName(self)); }
@end

@implementation Middle @end
