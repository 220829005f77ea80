/* What programs ask of the machine, and whether a process is being debugged. Nothing can be set. */
#ifndef OXOBJC_SYS_SYSCTL_H
#define OXOBJC_SYS_SYSCTL_H
#pragma GCC system_header

#include <stddef.h>
#include <sys/cdefs.h>
#include <sys/time.h>
#include <sys/types.h>

__BEGIN_DECLS

enum { CTL_KERN = 1, CTL_HW = 6 };
enum { KERN_OSTYPE = 1, KERN_OSRELEASE = 2, KERN_VERSION = 4, KERN_HOSTNAME = 10, KERN_PROC = 14,
       KERN_BOOTTIME = 21, KERN_OSVERSION = 65 };
enum { HW_MACHINE = 1, HW_MODEL = 2, HW_NCPU = 3, HW_PHYSMEM = 5, HW_PAGESIZE = 7, HW_MEMSIZE = 24,
       HW_AVAILCPU = 25 };

/* The answer to {CTL_KERN, KERN_PROC, KERN_PROC_PID, pid}, which is empty if there is no such process. */
#define KERN_PROC_PID 1
#define P_TRACED 0x800
struct extern_proc { int p_flag; pid_t p_pid; char p_comm[16]; };
struct eproc { pid_t e_ppid; };
struct kinfo_proc { struct extern_proc kp_proc; struct eproc kp_eproc; };

/*
 * Each gives 0, or -1 with errno set. With no `answer`, it only sets `size`. They link by other names,
 * so that a configure script does not take this for BSD.
 */
int sysctl(int *name, unsigned length, void *answer, size_t *size, void *value, size_t value_size)
    __asm__("oxobjc_sysctl");
int sysctlbyname(const char *name, void *answer, size_t *size, void *value, size_t value_size)
    __asm__("oxobjc_sysctlbyname");

__END_DECLS

#endif
