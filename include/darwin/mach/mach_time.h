/* Mach's clocks. A tick is a nanosecond. */
#ifndef OXOBJC_MACH_MACH_TIME_H
#define OXOBJC_MACH_MACH_TIME_H
#pragma GCC system_header

#include <mach/kern_return.h>
#include <os/base.h>
#include <stdint.h>
#include <time.h>

typedef struct mach_timebase_info {
    uint32_t numer, denom;
} mach_timebase_info_data_t, *mach_timebase_info_t;

OS_INLINE kern_return_t mach_timebase_info(mach_timebase_info_t info) {
    info->numer = info->denom = 1;
    return KERN_SUCCESS;
}

/* These two stop while the machine sleeps. */
OS_INLINE uint64_t mach_absolute_time(void) { return clock_gettime_nsec_np(CLOCK_MONOTONIC); }
OS_INLINE uint64_t mach_approximate_time(void) { return clock_gettime_nsec_np(CLOCK_MONOTONIC_COARSE); }

OS_INLINE uint64_t mach_continuous_time(void) { return clock_gettime_nsec_np(CLOCK_BOOTTIME); }

/** Sleeps until mach_absolute_time reaches `deadline`, or a signal is handled. */
OS_INLINE kern_return_t mach_wait_until(uint64_t deadline) {
    struct timespec until = {(time_t)(deadline / 1000000000), (long)(deadline % 1000000000)};
    return clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) ? KERN_ABORTED : KERN_SUCCESS;
}

#endif
