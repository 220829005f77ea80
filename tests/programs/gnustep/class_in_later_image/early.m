#include "late.h"

Protocol *protocol_seen_early;

@interface Early : Late @end
@implementation Early
+ (void)load {
    protocol_seen_early = @protocol(Shared);
    say("+[Early load]: %d, from a %s", [self answer], object_getClassName(protocol_seen_early));
}
@end
