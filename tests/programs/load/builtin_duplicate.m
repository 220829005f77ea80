// The warning of a duplicate class says so when the first is built in.
//! needs: apple
#include "test.h"

@interface _NSBlock : Root
@end

@implementation _NSBlock
@end

int main(void) { CHECK(objc_getClass("_NSBlock") != [_NSBlock class]); }
