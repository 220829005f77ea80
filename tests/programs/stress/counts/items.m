#include "items.h"

enum { CLASSES = 48, MOST_ITEMS = 1 << 20 };
enum { UNBORN, ALIVE, DEAD };

static Class classes[CLASSES];
static char states[MOST_ITEMS];
static long born;

@interface Item : Root {
  @public
    long number;
}
@end

@implementation Item
- (void)dealloc {
    CHECK_EQUAL(__atomic_exchange_n(&states[number], DEAD, __ATOMIC_SEQ_CST), ALIVE);
    [super dealloc];
}
@end

@implementation Box
@synthesize content;
- (void)dealloc {
    [content release];
    [super dealloc];
}
@end

static void *mailboxes[16];
static id weak_variables[8];
static Box *boxes[4];

static __thread Item *own[4];
// What the thread is counting just now, and how many references its handler has added to that.
static __thread Item *volatile busy;
static __thread volatile long added;

static Item *checked(Item *item) {
    CHECK(!item || READ(states[item->number]) == ALIVE);
    return item;
}

static Item *make(void) {
    Item *item = [PICK(classes) new];
    item->number = ADD(born, 1) - 1;
    CHECK(item->number < MOST_ITEMS);
    WRITE(states[item->number], ALIVE);
    return item;
}

static void keep(Item *item) {
    Item **place = &PICK(own), *old = *place;
    *place = checked(item);
    objc_release(checked(old));
}

static Item *exchange(Item *item) { return __atomic_exchange_n(&PICK(mailboxes), item, __ATOMIC_ACQ_REL); }

void count_in_handler(void) {
    if (busy && objc_retain(busy))
        added++;
}

// Long enough for another thread to revoke the item while this one is in the middle of counting it.
static void count_for_a_while(Item *item) {
    busy = item;
    for (int turn = below(300); turn > 0; turn--)
        objc_release(objc_retain(item));
    busy = nil;
    for (; added > 0; added--)
        objc_release(item);
    checked(item);
}

void take_step(void) {
    Item *item = PICK(own);
    switch (below(10)) {
    case 0: return keep(make());
    case 1: return objc_release(checked(exchange(make())));
    case 2:
    case 3:
        item = make();
        objc_release(checked(exchange(objc_retain(item))));
        count_for_a_while(item);
        return keep(item);
    case 4:
    case 5:
        item = exchange(nil);
        count_for_a_while(item);
        return keep(item);
    case 6: return (void)objc_storeWeak(&PICK(weak_variables), item);
    case 7: return keep(objc_loadWeakRetained(&PICK(weak_variables)));
    case 8: return [PICK(boxes) setContent:item];
    default: {
        void *pool = objc_autoreleasePoolPush();
        keep(objc_retain([PICK(boxes) content]));
        objc_autoreleasePoolPop(pool);
    }
    }
}

void drop_own_items(void) {
    for (unsigned i = 0; i < COUNT(own); i++) {
        objc_release(checked(own[i]));
        own[i] = nil;
    }
}

void begin_round(void) {
    for (int i = 0; i < CLASSES; i++) {
        char name[16];
        snprintf(name, sizeof name, "Item%d", i);
        objc_registerClassPair(classes[i] = objc_allocateClassPair([Item class], name, 0));
        // A child of a fork could not finish another thread's +initialize.
        [classes[i] class];
    }
    for (unsigned i = 0; i < COUNT(boxes); i++)
        boxes[i] = [Box new];
}

long end_round(void) {
    for (unsigned i = 0; i < COUNT(mailboxes); i++)
        objc_release(__atomic_exchange_n(&mailboxes[i], nil, __ATOMIC_ACQ_REL));
    for (unsigned i = 0; i < COUNT(boxes); i++)
        [boxes[i] release];
    for (unsigned i = 0; i < COUNT(weak_variables); i++)
        CHECK(objc_loadWeakRetained(&weak_variables[i]) == nil);
    for (int i = 0; i < CLASSES; i++)
        objc_disposeClassPair(classes[i]);
    long count = born;
    for (; born > 0; states[--born] = UNBORN)
        CHECK_EQUAL(states[born - 1], DEAD);
    return count;
}
