// A +load under dlopen holds the dynamic linker's lock while it waits for another thread's
// +initialize. Nothing that the runtime does for that thread, for the first time, needs the lock.
//! needs: counted
//! plugin: waiter.m
#include "threading.h"
#include <objc/objc-arc.h>

static Event initializing, loading;

@protocol Marked @end

@interface Unused : Root <Marked> @end
@implementation Unused @end

@interface Busy : Root @end
@implementation Busy
+ (void)initialize {
    announce(&initializing);
    wait_for(&loading);

    CHECK(strstr(class_getImageName(objc_getClass("Unused")), "linker_lock"));
    CHECK(class_conformsToProtocol([Unused class], @protocol(Marked)));
    free(objc_copyImageNames(NULL));
    free(objc_copyClassList(NULL));
    free(objc_copyProtocolList(NULL));
    objc_disposeClassPair(objc_allocateClassPair(self, "Made", 0));
    objc_disposeClassPair(self);
    id weak;
    objc_initWeak(&weak, [[Unused new] autorelease]);
    @try {
        @synchronized(self) {
            @throw objc_loadWeak(&weak);
        }
    } @catch (Unused *caught) {
        objc_destroyWeak(&weak);
    }
#if HAS_BLOCKS
    imp_removeBlock(imp_implementationWithBlock(^(id self){}));
#endif
    say("+initialize is done");
}
@end

static void use_busy(void) { [Busy class]; }

void plugin_is_loading(void) {
    announce(&loading);
    use_busy();
    say("+load is done");
}

int main(void) {
    pthread_t thread = start_thread(use_busy);
    wait_for(&initializing);
    load_plugin("waiter");
    join_thread(thread);
}
