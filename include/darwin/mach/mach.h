/* The little of Mach that has a meaning on Linux, for code that imports this beside mach_time.h. */
#ifndef OXOBJC_MACH_MACH_H
#define OXOBJC_MACH_MACH_H
#pragma GCC system_header

#include <mach/kern_return.h>
#include <mach/mach_time.h>

typedef unsigned int natural_t;
typedef int integer_t;
typedef int boolean_t;

/** What pthread_mach_thread_np gives. */
typedef natural_t mach_port_t;
#define MACH_PORT_NULL 0

#endif
