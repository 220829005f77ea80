// Image by image: classes in link order, each after its superclasses, then categories in link
// order, then the image's C initializers. Every launch image's categories are there from the start.
//! needs: apple
//! object: second.m
//! library: library.m
#include "order_in_image/classes.h"

__attribute__((constructor(101))) static void construct(void) { say("executable: constructor"); }

@implementation First (One)
+ (void)load { say("executable: First(One)"); }
@end

@implementation First
+ (void)load { say("executable: First"); }
@end

@implementation Sub
+ (void)load { say("executable: Sub"); }
@end

@implementation Library (Executable)
+ (const char *)origin { return "the executable"; }
@end

int main(void) { say("main"); }
