// The root class for ABIs that have no built-in NSObject. The runtime keeps its counts.
#include <objc/objc-internal.h>

#include "test.h"

@implementation Root
+ (id)alloc { return class_createInstance(self, 0); }
+ (id)new { return [[self alloc] init]; }
+ (Class)class { return self; }
- (Class)class { return object_getClass(self); }
- (id)init { return self; }
- (id)self { return self; }
- (void)dealloc { object_dispose(self); }

- (void)_ARCCompliantRetainRelease {}
- (id)retain { return _objc_rootRetain(self); }
- (oneway void)release { _objc_rootRelease(self); }
- (id)autorelease { return _objc_rootAutorelease(self); }
- (unsigned long)retainCount { return _objc_rootRetainCount(self); }

// Classes are not counted.
+ (id)retain { return self; }
+ (oneway void)release {}
+ (id)autorelease { return self; }
@end
