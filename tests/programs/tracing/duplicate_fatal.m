//! needs: apple
//! env: OBJC_DEBUG_DUPLICATE_CLASSES=FATAL
//! plugin: ../metadata/base.m
//! signal: SIGABRT
#include "test.h"

// Hidden, or the dynamic linker would merge the plug-in's class with this one.
__attribute__((visibility("hidden")))
@interface Base : NSObject
@end
@implementation Base
@end

int main(void) { load_plugin("base"); }
