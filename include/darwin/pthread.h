/* glibc's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <pthread.h>

#if defined(__USE_MISC) && !defined(OXOBJC_PTHREAD_H)
#define OXOBJC_PTHREAD_H

__BEGIN_DECLS

#define PTHREAD_RECURSIVE_MUTEX_INITIALIZER {{__PTHREAD_MUTEX_INITIALIZER(PTHREAD_MUTEX_RECURSIVE)}}
#define PTHREAD_ERRORCHECK_MUTEX_INITIALIZER {{__PTHREAD_MUTEX_INITIALIZER(PTHREAD_MUTEX_ERRORCHECK)}}

/** Whether this is the process's first thread. */
int pthread_main_np(void);

/** The kernel's number for a thread, or for this one if `thread` is NULL. */
int pthread_threadid_np(pthread_t thread, __uint64_t *number);
/* A pthread_t is a pointer on a Mac, and an integer here. */
#define pthread_threadid_np(thread, number) pthread_threadid_np((pthread_t)(thread), number)

/** The same number. It stands for a port only in that it tells threads apart. */
static __inline__ unsigned int pthread_mach_thread_np(pthread_t thread) {
    __uint64_t number = 0;
    pthread_threadid_np(thread, &number);
    return (unsigned int)number;
}

/** The top of the stack, which grows down from there. */
void *pthread_get_stackaddr_np(pthread_t thread);
size_t pthread_get_stacksize_np(pthread_t thread);

int pthread_cond_timedwait_relative_np(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                       const struct timespec *wait);

#ifndef __USE_GNU
int pthread_getname_np(pthread_t thread, char *name, size_t size);
int pthread_setname_np(pthread_t thread, const char *name);
#endif

/* Darwin's takes only the name, of which Linux keeps 15 bytes. */
#ifdef __clang__
int pthread_setname_np(const char *name) __asm__("oxobjc_nameThisThread") __attribute__((overloadable));
#endif

__END_DECLS

#endif
