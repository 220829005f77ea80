// What the parts of the stress program share.
#pragma once
#include "threading.h"
#include <objc/objc-arc.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define READ(variable) __atomic_load_n(&(variable), __ATOMIC_SEQ_CST)
#define WRITE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_SEQ_CST)
#define ADD(variable, amount) __atomic_add_fetch(&(variable), amount, __ATOMIC_SEQ_CST)
#define PICK(array) ((array)[below(COUNT(array))])

extern __thread unsigned long random_state;

static inline unsigned below(unsigned limit) {
    random_state = random_state * 6364136223846793005ul + 1442695040888963407ul;
    return (random_state >> 32) * limit >> 32;
}

// With few processors, threads seldom meet inside a short window unless one gives way there.
static inline void sometimes_yield(void) {
    if (below(32) == 0)
        sched_yield();
}

// Counts the changes to one thing, which are made one at a time. A call that begins after change
// `finished` and ends before change `started + 1` must see one of the versions between them.
typedef struct {
    long started, finished;
} Versions;

extern Versions plugins;

@interface Base : Root
// The number of the last plug-in, each of which replaces this method.
- (long)pluginNumber;
@end

// Has an atomic property.
@interface Box : Root {
    id content;
}
@property(retain) id content;
@end

void set_up_sends(void), renew_families(void), check_sends_are_over(void);
void send_to_fixed_class(void), send_to_made_class(void), send_to_plugin(void);
void swizzle(void), add_method(void), replace_family(void);

void set_up_objects(void), forget_lock_holders(void), check_objects_are_gone(void);
void store_weakly(void), load_weakly(void), associate(void), synchronize(void), throw_and_catch(void);
