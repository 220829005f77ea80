/* glibc's header, with what Darwin's adds. */
#pragma GCC system_header
#include_next <time.h>

#if defined(__USE_MISC) && !defined(OXOBJC_TIME_H)
#define OXOBJC_TIME_H

__BEGIN_DECLS

/* Linux's monotonic clocks stop while the machine sleeps, as Darwin's uptime does. */
#define CLOCK_UPTIME_RAW CLOCK_MONOTONIC
#define CLOCK_UPTIME_RAW_APPROX CLOCK_MONOTONIC_COARSE
#define CLOCK_MONOTONIC_RAW_APPROX CLOCK_MONOTONIC_RAW

/** A clock's time in nanoseconds, or 0 with errno set. */
static __inline__ __uint64_t clock_gettime_nsec_np(clockid_t clock) {
    struct timespec now;
    return clock_gettime(clock, &now) ? 0 : (__uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

#ifndef __USE_XOPEN
char *strptime(const char *text, const char *format, struct tm *time);
#endif

__END_DECLS

#endif
