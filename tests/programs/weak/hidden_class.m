// A weak load that is waiting for +initialize outlasts the object and the class that held its own methods.
//! needs: gnustep|gnustep-1
//! env: MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0
#include "threading.h"
#include <objc/objc-arc.h>

static id variable;
static pthread_t loader;

static void load(void) { CHECK(objc_loadWeakRetained(&variable) == nil); }
static void own_method(id self, SEL selector) {}

@interface Late : Root
@end

@implementation Late
+ (void)initialize {
    id object = [self new];
    CHECK(object_addMethod_np(object, sel_registerName("own"), (IMP)own_method, "v16@0:8"));
    objc_initWeak(&variable, object);
    loader = start_thread(load);
    dawdle();
    [object release];
}
@end

int main(void) {
    [Late class];
    join_thread(loader);
}
