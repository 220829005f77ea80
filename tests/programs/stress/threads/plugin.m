#include "stress.h"

// The method is in place a little before +load gives it its number.
static long number = -1;

@interface Base (Plugin) @end

#ifdef __clang__
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
#endif

@implementation Base (Plugin)
+ (void)load { WRITE(number, READ(plugins.started)); }
- (long)pluginNumber { return READ(number); }
@end
