// A class cannot be put under its own subclass.
//! signal: SIGABRT
#include "test.h"

@interface Parent : Root
@end
@implementation Parent
@end

@interface Child : Parent
@end
@implementation Child
@end

int main(void) { class_setSuperclass([Parent class], [Child class]); }
