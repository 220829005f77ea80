// Threads open plug-ins while others send to the class that the plug-ins extend.
//! plugin: ../pairings_dlopen/categories.m ../dlopen_in_load/inner.m
#include "pairings_dlopen/classes.h"
#include "threading.h"

@implementation Neither
- (int)extra { return 0; }
@end
@implementation ClassLoads @end
@implementation CategoryLoads @end
@implementation BothLoad @end

static void send_until_replaced(void) {
    Neither *object = [Neither new];
    while ([object extra] == 0)
        sched_yield();
    CHECK_EQUAL([object extra], 1);
    [object release];
}

static void open_plugins(void) {
    load_plugin("inner");
    load_plugin("categories");
}

int main(void) {
    pthread_t sender = start_thread(send_until_replaced);
    dawdle();
    run_in_threads(4, open_plugins);
    join_thread(sender);
}
