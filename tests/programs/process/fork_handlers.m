// A program's fork handlers work whether they were registered before the runtime's or after. They may
// use the runtime, start a thread that does, or take a lock that a caller of the runtime is holding.
//! needs: native
//! object: early.c
#include "threading.h"
#include <objc/objc-sync.h>

extern void (*early_handlers[3])(void);

static pthread_mutex_t early_mutex = PTHREAD_MUTEX_INITIALIZER, late_mutex = PTHREAD_MUTEX_INITIALIZER;
static Event done;

// Takes each kind of lock that the runtime has.
static void use_runtime(void) {
    static int serial;
    char name[32];
    snprintf(name, sizeof name, "Made%d", __atomic_add_fetch(&serial, 1, __ATOMIC_RELAXED));
    SEL selector = sel_registerName(name);
    Class made = objc_allocateClassPair([Root class], name, 0);
    objc_registerClassPair(made);
    id object = [made new], value = [Root new];
    objc_setAssociatedObject(object, selector, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK(objc_sync_enter(object) == 0 && objc_sync_exit(object) == 0);
    CHECK(objc_getAssociatedObject(object, selector) == value && objc_getClass(name) == made);
    [value release];
    [object release];
    objc_disposeClassPair(made);
}

static void work_under(pthread_mutex_t *mutex) {
    while (!has_happened(&done)) {
        if (mutex) pthread_mutex_lock(mutex);
        use_runtime();
        if (mutex) pthread_mutex_unlock(mutex);
        usleep(50);
    }
}

static void work_under_early_mutex(void) { work_under(&early_mutex); }
static void work_under_late_mutex(void) { work_under(&late_mutex); }
static void work_freely(void) { work_under(NULL); }

static void lock_early(void) { pthread_mutex_lock(&early_mutex), use_runtime(); }
static void unlock_early(void) { use_runtime(), pthread_mutex_unlock(&early_mutex); }
static void lock_late(void) { pthread_mutex_lock(&late_mutex), use_runtime(); }
static void unlock_late(void) { use_runtime(), pthread_mutex_unlock(&late_mutex); }

static void restart_in_child(void) {
    alarm(30);
    pthread_t worker = start_thread(use_runtime);
    unlock_early();
    join_thread(worker);
}

int main(void) {
    use_runtime();
    early_handlers[0] = lock_early;
    early_handlers[1] = unlock_early;
    early_handlers[2] = restart_in_child;
    CHECK(pthread_atfork(lock_late, unlock_late, unlock_late) == 0);

    pthread_t workers[] = {start_thread(work_under_early_mutex), start_thread(work_under_late_mutex),
                           start_thread(work_freely)};
    for (int i = 0; i < 200; i++)
        CHECK_EQUAL(run_in_child(use_runtime), 0);
    announce(&done);
    for (int i = 0; i < 3; i++)
        join_thread(workers[i]);
    return 0;
}
