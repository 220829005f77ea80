// Base's -release is its own until the program needs a weak reference.
//! needs: foundation
//! flags: -D_GNU_SOURCE
#include "test.h"

static BOOL release_is_in_base(void) {
    Dl_info info;
    CHECK(dladdr((void *)class_getMethodImplementation([NSObject class], @selector(release)), &info));
    return strstr(info.dli_fname, "libgnustep-base") != NULL;
}

int main(void) {
    id object = [NSObject new], weak = nil;
    @autoreleasepool {
        [[object retain] autorelease];
    }
    CHECK(release_is_in_base());

    // Found by name, so that loading this program gave no sign of it.
    id (*store_weak)(id *, id) = dlsym(RTLD_DEFAULT, "objc_storeWeak");
    store_weak(&weak, object);
    CHECK(!release_is_in_base());
    CHECK(weak == object);
    [object release];
    CHECK(weak == nil);
}
