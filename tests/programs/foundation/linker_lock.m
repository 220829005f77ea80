// The runtime finds Base's functions while a plug-in's constructor holds the dynamic linker's lock.
//! needs: foundation
//! plugin: waiter.c
#include "threading.h"

static Event ready, loading;

static void use_base(void) {
    @autoreleasepool {
        // Base's own first exception asks the dynamic linker.
        @try {
            [NSException raise:@"First" format:@""];
        } @catch (NSException *exception) {
        }
        announce(&ready);
        wait_for(&loading);

        id object = [[NSObject new] retain];
        CHECK(!NSDecrementExtraRefCountWasZero(object));
        [object release];
        @try {
            objc_enumerationMutation([NSMutableArray array]);
            FAIL("nothing was raised");
        } @catch (NSException *exception) {
            CHECK([[exception name] isEqual:NSGenericException]);
        }
    }
}

static pthread_t thread;

void plugin_is_loading(void) {
    announce(&loading);
    join_thread(thread);
}

int main(void) {
    thread = start_thread(use_base);
    wait_for(&ready);
    load_plugin("waiter");
}
