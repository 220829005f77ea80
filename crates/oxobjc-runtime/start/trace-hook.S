// The library that `oxobjc trace` preloads. An image's `_init` calls `__gmon_start__`, if anything
// defines that, just before the image's constructors run. This passes the call on to the runtime,
// with an address in the image, and does nothing in a process that has no runtime.

#include "constructor.h"

    .text
    .weak __oxobjc_time_constructors
    .globl __gmon_start__
    .type __gmon_start__, %function
    start_function __gmon_start__
#if defined(__x86_64__)
    movq __oxobjc_time_constructors@GOTPCREL(%rip), %rax
    testq %rax, %rax
    jz 1f
    movq (%rsp), %rdi
    jmp *%rax
#else
    adrp x16, :got:__oxobjc_time_constructors
    ldr x16, [x16, :got_lo12:__oxobjc_time_constructors]
    cbz x16, 1f
    mov x0, x30
    br x16
#endif
1:  ret
