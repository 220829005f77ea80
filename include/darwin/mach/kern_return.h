/* The results of Mach's calls. */
#ifndef OXOBJC_MACH_KERN_RETURN_H
#define OXOBJC_MACH_KERN_RETURN_H
#pragma GCC system_header

typedef int kern_return_t;

#define KERN_SUCCESS 0
#define KERN_INVALID_ARGUMENT 4
#define KERN_FAILURE 5
#define KERN_ABORTED 14

#endif
