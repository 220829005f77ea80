// +initialize shares an instance, and gets rid of it while other threads are reading it from a weak
// variable, an atomic property and an association. They wait for the class without holding it up.
//! needs: counted
#include "threading.h"
#include <objc/objc-arc.h>

@interface Box : Root {
    id content;
}
@property(retain) id content;
@end

@implementation Box
@synthesize content;
@end

static Box *box;
static id weak;
static pthread_t readers[3];

static void read_weak(void) { CHECK(objc_loadWeakRetained(&weak) == nil); }
static void read_property(void) { CHECK([box content] == nil); }
static void read_association(void) { CHECK(objc_getAssociatedObject(box, &box) == nil); }

static void share(id object) {
    [box setContent:object];
    objc_setAssociatedObject(box, &box, object, OBJC_ASSOCIATION_RETAIN);
}

@interface Shared : Root @end
@implementation Shared
+ (void)initialize {
    id instance = [self new];
    objc_storeWeak(&weak, instance);
    share(instance);
    readers[0] = start_thread(read_weak);
    readers[1] = start_thread(read_property);
    readers[2] = start_thread(read_association);
    dawdle();
    share(nil);
    [instance release];
}
@end

int main(void) {
    box = [Box new];
    [Shared class];
    for (int i = 0; i < 3; i++)
        join_thread(readers[i]);
}
