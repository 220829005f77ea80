// A setter waits for the reads of the old value that are under way, and not for any that begin later.
#include "threading.h"

static __thread Event *inside_retain, *may_finish;
static Event first_inside, first_may_finish, second_inside, second_may_finish, setter_done;

@interface Slow : Root
@end

@implementation Slow
- (id)retain {
    if (inside_retain) {
        announce(inside_retain);
        wait_for(may_finish);
    }
    return [super retain];
}
@end

static id owner;
static char kept_key, replaced_key;

static void read_pausing(Event *inside, Event *finish) {
    inside_retain = inside, may_finish = finish;
    CHECK(objc_getAssociatedObject(owner, &kept_key));
}

static void first_reader(void) { read_pausing(&first_inside, &first_may_finish); }
static void second_reader(void) { read_pausing(&second_inside, &second_may_finish); }

static void setter(void) {
    objc_setAssociatedObject(owner, &replaced_key, nil, OBJC_ASSOCIATION_RETAIN);
    announce(&setter_done);
}

int main(void) {
    id value = [Slow new];
    owner = [Root new];
    objc_setAssociatedObject(owner, &kept_key, value, OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject(owner, &replaced_key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);

    pthread_t first = start_thread(first_reader);
    wait_for(&first_inside);
    pthread_t writer = start_thread(setter);
    while (objc_getAssociatedObject(owner, &replaced_key))
        usleep(100);
    pthread_t second = start_thread(second_reader);
    wait_for(&second_inside);
    CHECK(!has_happened(&setter_done));

    announce(&first_may_finish);
    join_thread(writer);
    announce(&second_may_finish);
    join_thread(first);
    join_thread(second);
    return 0;
}
