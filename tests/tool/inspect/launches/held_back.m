// The first library's calls are held back for this program's class, until the second one starts.
//! library: apple.m waiting.m
#include "launch.h"

DECLARE(Late)
@implementation Late
LOAD
@end

int main(void) {}
