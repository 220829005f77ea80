// Weak references, associations, locks and exceptions, on objects that die as they are used.
#include "stress.h"
#include "tracked.h"

BOOL _objc_rootTryRetain(id);

@implementation Box
@synthesize content;
- (void)dealloc {
    [content release];
    [super dealloc];
}
@end

@interface Mortal : Tracked {
@public
    // Points at the object while it lives.
    void *proof;
}
@end

@implementation Mortal
- (id)init {
    proof = self;
    return [super init];
}

- (void)dealloc {
    CHECK(proof == self);
    proof = NULL;
    sometimes_yield();
    [super dealloc];
}
@end

// The runtime has to send these messages, so it cannot hold a lock while it retains one.
@interface CustomMortal : Mortal @end

@implementation CustomMortal
- (id)retain {
    sometimes_yield();
    return [super retain];
}

- (BOOL)retainWeakReference {
    sometimes_yield();
    return _objc_rootTryRetain(self);
}
@end

// A third of them lie in memory that is not the runtime's.
static Mortal *new_mortal(void) {
    Class class = below(2) ? [Mortal class] : [CustomMortal class];
    if (below(3))
        return [class new];
    return [objc_constructInstance(class, calloc(1, class_getInstanceSize(class))) init];
}

static void check_alive(Mortal *mortal) {
    sometimes_yield();
    CHECK(!mortal || mortal->proof == mortal);
}

static id weak_variables[8];
static Box *owners[4];
static char keys[3];

void store_weakly(void) {
    Mortal *mortal = new_mortal();
    id own;
    objc_initWeak(&own, mortal);
    CHECK(objc_storeWeak(&PICK(weak_variables), mortal) == mortal);
    if (below(4) == 0)
        [PICK(owners) setContent:mortal];
    if (below(8) == 0)
        objc_storeWeak(&PICK(weak_variables), nil);
    sometimes_yield();
    objc_release(mortal);
    Mortal *survivor = objc_loadWeakRetained(&own);
    CHECK(!survivor || survivor == mortal);
    check_alive(survivor);
    objc_destroyWeak(&own);
    objc_release(survivor);
}

void load_weakly(void) {
    id copy;
    int copies = below(4) == 0;
    if (copies)
        objc_copyWeak(&copy, &PICK(weak_variables));
    Mortal *mortal = objc_loadWeakRetained(copies ? &copy : &PICK(weak_variables));
    check_alive(mortal);
    objc_release(mortal);
    if (copies)
        objc_destroyWeak(&copy);
}

void associate(void) {
    Mortal *value = new_mortal();
    objc_setAssociatedObject(PICK(owners), &PICK(keys), value, OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject([PICK(owners) content] ?: PICK(owners), &PICK(keys), value,
                             OBJC_ASSOCIATION_RETAIN);
    objc_release(value);
    check_alive(objc_getAssociatedObject(PICK(owners), &PICK(keys)));
    if (below(16) == 0)
        objc_removeAssociatedObjects(PICK(owners));
}

// Plain variables, which only the owners' locks protect.
static int holders[COUNT(owners)];

void forget_lock_holders(void) { memset(holders, 0, sizeof holders); }

static void hold(unsigned index, id to_throw) {
    @synchronized(owners[index]) {
        CHECK_EQUAL(holders[index]++, 0);
        @synchronized(owners[index]) {
            sometimes_yield();
        }
        CHECK_EQUAL(--holders[index], 0);
        if (to_throw)
            @throw to_throw;
    }
}

void synchronize(void) { hold(below(COUNT(owners)), nil); }

void throw_and_catch(void) {
    Mortal *thrown = [new_mortal() autorelease], *volatile caught = nil;
    volatile int cleanups = 0;
    @try {
        @try {
            hold(below(COUNT(owners)), thrown);
        } @catch (Box *box) {
            FAIL("caught as a Box");
        } @finally {
            cleanups++;
        }
    } @catch (Mortal *mortal) {
        caught = mortal;
    }
    CHECK(caught == thrown && cleanups == 1);
}

void set_up_objects(void) {
    [[CustomMortal new] release];
    for (unsigned i = 0; i < COUNT(owners); i++)
        owners[i] = [Box new];
}

void check_objects_are_gone(void) {
    for (unsigned i = 0; i < COUNT(owners); i++)
        [owners[i] release];
    CHECK_EQUAL(living(), 0);
    for (unsigned i = 0; i < COUNT(weak_variables); i++)
        CHECK(weak_variables[i] == nil);
}
