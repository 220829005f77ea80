// Until its memory is used again, a freed object says so, whichever way it is used.
//! needs: counted
#include "fatal.h"
#include <objc/objc-arc.h>

static id freed(void) {
    id object = [Root new];
    objc_release(object);
    return object;
}

static void release_again(void) { objc_release(freed()); }
static void send_message(void) { [freed() self]; }
static void dispose_again(void) { object_dispose(freed()); }

static void drain_pool(void) {
    void *pool = objc_autoreleasePoolPush();
    objc_release([[Root new] autorelease]);
    objc_autoreleasePoolPop(pool);
}

int main(void) {
    check_aborts(release_again);
    check_aborts(send_message);
    check_aborts(dispose_again);
    check_aborts(drain_pool);
}
