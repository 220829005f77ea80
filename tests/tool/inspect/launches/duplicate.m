// The library's class has taken the name.
//! library: first.m
#include "launch.h"

DECLARE(Twin)
@implementation Twin
LOAD
@end

int main(void) {}
