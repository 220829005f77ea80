// A library of a GNU ABI starts before this program, whose classes and categories still come first.
//! library: rival.m
#include "launch.h"

DECLARE(Twin)
@implementation Twin
@end

DECLARE(Shared)
@implementation Shared
@end

@implementation Shared (Program)
- (void)draw {}
@end

int main(void) {}
