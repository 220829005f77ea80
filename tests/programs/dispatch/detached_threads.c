// Dispatch's threads are detached from the start. LeakSanitizer reports false leaks, once thread ids
// have wrapped around, in a process whose threads were detached later.
//! needs: apple
//! link: -ldispatch
#define _GNU_SOURCE
#include <assert.h>
#include <dispatch/dispatch.h>
#include <dlfcn.h>
#include <pthread.h>

static _Atomic int started;

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *), void *argument) {
    int state;
    assert(attributes && pthread_attr_getdetachstate(attributes, &state) == 0 && state == PTHREAD_CREATE_DETACHED);
    started++;
    __typeof__(pthread_create) *real = dlsym(RTLD_NEXT, "pthread_create");
    return real(thread, attributes, body, argument);
}

static void signal_semaphore(void *semaphore) { dispatch_semaphore_signal(semaphore); }

int main(void) {
    dispatch_semaphore_t fired = dispatch_semaphore_create(0);
    dispatch_time_t soon = dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_MSEC);
    dispatch_after_f(soon, dispatch_get_global_queue(0, 0), fired, signal_semaphore);
    dispatch_semaphore_wait(fired, DISPATCH_TIME_FOREVER);
    assert(started > 0);
    return 0;
}
