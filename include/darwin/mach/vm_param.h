/* The size of a page, which on AArch64 is the kernel's choice, and so not a constant. */
#ifndef OXOBJC_MACH_VM_PARAM_H
#define OXOBJC_MACH_VM_PARAM_H

#include <unistd.h>

#ifndef PAGE_SIZE
#  ifdef __x86_64__
#    define PAGE_SIZE 4096
#  else
#    define PAGE_SIZE ((size_t)sysconf(_SC_PAGESIZE))
#  endif
#endif

#endif
