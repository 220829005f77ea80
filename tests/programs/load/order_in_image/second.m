#include "classes.h"

@implementation Library (Two)
+ (void)load { say("executable: Library(Two)"); }
@end

@implementation Last
+ (void)load { say("executable: Last"); }
@end

@implementation Super
+ (void)load { say("executable: Super"); }
@end
