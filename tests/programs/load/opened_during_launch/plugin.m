//! library: dependency.c
#include "test.h"

@interface Plugin : Root
@end

@implementation Plugin
@end
