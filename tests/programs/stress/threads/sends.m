// Sends, against every kind of change to what they should find.
#include "stress.h"

Versions plugins;

@implementation Base
- (long)pluginNumber { return 0; }
@end

@interface Middle : Base @end
@implementation Middle @end

@interface Leaf : Middle @end
@implementation Leaf @end

// Version v of a method answers v % ANSWERS.
enum { ANSWERS = 64, OVERRIDDEN = -1 };
typedef long (*Answer)(id, SEL);

#define EIGHT(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define EACH_ANSWER(X) \
    EIGHT(X, 00) EIGHT(X, 01) EIGHT(X, 02) EIGHT(X, 03) EIGHT(X, 04) EIGHT(X, 05) EIGHT(X, 06) EIGHT(X, 07)
#define DEFINE(octal) static long answer##octal(id self, SEL selector) { return octal; }
#define LIST(octal) answer##octal,
EACH_ANSWER(DEFINE)
static const Answer answers[ANSWERS] = {EACH_ANSWER(LIST)};

static long overriding(id self, SEL selector) { return OVERRIDDEN; }

// Base has a method for each of the first SLOTS selectors: the odd ones are class methods.
enum { SLOTS = 64, SELECTORS = 96 };
static SEL selectors[SELECTORS];
static Versions slots[SLOTS];
static id instances[3];

static int is_class_side(unsigned index) { return index % 2; }

static Class side_of(Class class, unsigned index) {
    return is_class_side(index) ? object_getClass((id)class) : class;
}

static long ask(id instance, unsigned index) {
    id receiver = is_class_side(index) ? (id)object_getClass(instance) : instance;
    SEL selector = selectors[index];
    if (below(8) == 0) {
        Method method = class_getInstanceMethod(object_getClass(receiver), selector);
        return ((Answer)(void *)method_getImplementation(method))(receiver, selector);
    }
#if HAS_GNU
    return ((Answer)(void *)objc_msg_lookup(receiver, selector))(receiver, selector);
#else
    return ((Answer)(void *)objc_msgSend)(receiver, selector);
#endif
}

static long ask_and_check(id instance, unsigned index) {
    long oldest = READ(slots[index].finished);
    long answer = ask(instance, index);
    long newest = READ(slots[index].started);
    if (answer != OVERRIDDEN && oldest + ((answer - oldest) & (ANSWERS - 1)) > newest)
        FAIL("%s gave %ld, which none of versions %ld to %ld does", sel_getName(selectors[index]),
             answer, oldest, newest);
    return answer;
}

void send_to_fixed_class(void) { CHECK(ask_and_check(PICK(instances), below(SLOTS)) != OVERRIDDEN); }

// Claims the next change, unless another thread is making one.
static int begin_change(Versions *versions, long *number) {
    long last = READ(versions->finished);
    *number = last + 1;
    return __sync_bool_compare_and_swap(&versions->started, last, *number);
}

void swizzle(void) {
    unsigned index = below(SLOTS);
    long version;
    if (!begin_change(&slots[index], &version))
        return;
    Class class = side_of([Base class], index);
    IMP new = (IMP)(void *)answers[version % ANSWERS];
    IMP old = below(2) ? class_replaceMethod(class, selectors[index], new, "q16@0:8")
                       : method_setImplementation(class_getInstanceMethod(class, selectors[index]), new);
    CHECK(old == (IMP)(void *)answers[(version - 1) % ANSWERS]);
    WRITE(slots[index].finished, version);
}

void send_to_plugin(void) {
    long oldest = READ(plugins.finished);
    long number = [PICK(instances) pluginNumber];
    long newest = READ(plugins.started);
    CHECK(number < 0 ? oldest < newest : oldest <= number && number <= newest);
}

// Three classes that live for a moment, so that threads keep meeting in +initialize and in caches
// that are growing. LOWER inherits from UPPER, and UPPER and PEER each initialize the other.
enum { UPPER, LOWER, PEER, MEMBERS };

@interface Family : Root {
@public
    Class classes[MEMBERS];
    id members[MEMBERS];
    Versions initializers[MEMBERS];
    // Each is changed once, when UPPER gets a method for that selector.
    Versions overrides[SELECTORS];
}
@end

static Box *families[4];
static long living_families, family_number;

static void initialize_member(Class self, SEL selector) {
    Family *family = objc_getAssociatedObject((id)self, families);
    int member = self == family->classes[UPPER] ? UPPER : self == family->classes[LOWER] ? LOWER : PEER;
    CHECK_EQUAL(ADD(family->initializers[member].started, 1), 1);
    if (below(2))
        sched_yield();
    [family->classes[member == PEER ? UPPER : PEER] class];
    WRITE(family->initializers[member].finished, 1);
}

@implementation Family
- (id)init {
    long number = ADD(family_number, 1);
    for (int member = 0; member < MEMBERS; member++) {
        char name[40];
        snprintf(name, sizeof name, "Made%ld_%d", number, member);
        Class class = objc_allocateClassPair(member == LOWER ? classes[UPPER] : [Leaf class], name, 0);
        CHECK(class_addIvar(class, member == LOWER ? "lower" : "extra", 8, 3, "q"));
        CHECK(class_addMethod(object_getClass((id)class), @selector(initialize),
                              (IMP)(void *)initialize_member, "v16@0:8"));
        objc_setAssociatedObject((id)class, families, self, OBJC_ASSOCIATION_ASSIGN);
        objc_registerClassPair(class);
        CHECK(objc_lookUpClass(name) == class);
        classes[member] = class;
        members[member] = class_createInstance(class, 0);
    }
    ADD(living_families, 1);
    return self;
}

- (void)dealloc {
    for (int member = MEMBERS; member-- > 0;) {
        object_dispose(members[member]);
        objc_disposeClassPair(classes[member]);
    }
    ADD(living_families, -1);
    [super dealloc];
}
@end

static void put_new_family(Box *box) {
    Family *family = [Family new];
    [box setContent:family];
    [family release];
}

void replace_family(void) { put_new_family(PICK(families)); }

void renew_families(void) {
    for (unsigned i = 0; i < COUNT(families); i++)
        put_new_family(families[i]);
}

void add_method(void) {
    Family *family = [PICK(families) content];
    unsigned index = below(SELECTORS);
    if (__sync_bool_compare_and_swap(&family->overrides[index].started, 0, 1)) {
        Class class = side_of(family->classes[UPPER], index);
        CHECK(class_addMethod(class, selectors[index], (IMP)(void *)overriding, "q16@0:8"));
        WRITE(family->overrides[index].finished, 1);
    }
}

void send_to_made_class(void) {
    Family *family = [PICK(families) content];
    unsigned member = below(MEMBERS), index = below(SELECTORS);
    id instance = family->members[member];

    CHECK([instance self] == instance);
    CHECK(READ(family->initializers[member].finished));
    CHECK(member != LOWER || READ(family->initializers[UPPER].finished));

    int must = member != PEER && READ(family->overrides[index].finished);
    int does = index < SLOTS
                   ? ask_and_check(instance, index) == OVERRIDDEN
                   : class_respondsToSelector(side_of(family->classes[member], index), selectors[index]);
    int may = member != PEER && READ(family->overrides[index].started);
    CHECK(must <= does && does <= may);
}

void set_up_sends(void) {
    for (unsigned i = 0; i < SELECTORS; i++) {
        char name[16];
        snprintf(name, sizeof name, "slot%u", i);
        selectors[i] = sel_registerName(name);
    }
    // Each starts at a different version, so that one's answer is not taken for another's.
    for (unsigned i = 0; i < SLOTS; i++) {
        slots[i] = (Versions){i, i};
        CHECK(class_addMethod(side_of([Base class], i), selectors[i], (IMP)(void *)answers[i], "q16@0:8"));
    }
    instances[0] = [Base new], instances[1] = [Middle new], instances[2] = [Leaf new];
    for (unsigned i = 0; i < COUNT(families); i++)
        families[i] = [Box new];
    renew_families();
}

void check_sends_are_over(void) {
    for (unsigned i = 0; i < COUNT(families); i++)
        [families[i] release];
    CHECK_EQUAL(living_families, 0);
}
