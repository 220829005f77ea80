#include "classes.h"

__attribute__((constructor)) static void construct(void) { say("library: constructor"); }

@implementation Library (Own)
+ (void)load { say("library: Library(Own)"); }
@end

@implementation Library
+ (void)load { say("library: Library, with a category from %s", [self origin]); }
@end
