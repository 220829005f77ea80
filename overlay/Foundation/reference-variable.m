// Code that called objc_storeWeak would have the runtime watch every release on Debian's Base, even
// in a program with no weak reference. So this ivar is only reached through object_setIvar.
//! flags: -fobjc-arc
#import <Foundation/NSObject.h>

@interface OXWeakVariable : NSObject
@end

@implementation OXWeakVariable {
    __weak id variable;
}
@end
