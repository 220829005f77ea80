/* What `@import ObjectiveC;` brings. */
#ifdef OXOBJC_FOUNDATION
#  import <Foundation/Foundation.h>
#endif
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/objc-exception.h>
#include <objc/objc-sync.h>
#include <objc/runtime.h>
