// Overwrites every argument register, as the code that runs during a cache miss is free to do.
static inline void clobber_argument_registers(void) {
#ifdef __aarch64__
    __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n mov x\\n, -1\n movi v\\n\\().16b, 255\n .endr\n"
                     "mov x8, -1"
                     :
                     :
                     : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "v0", "v1", "v2", "v3",
                       "v4", "v5", "v6", "v7");
#else
    __asm__ volatile(".irp r, rax, rdi, rsi, rdx, rcx, r8, r9\n mov $-1, %%\\r\n .endr\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n pcmpeqd %%xmm\\n, %%xmm\\n\n .endr\n"
                     :
                     :
                     : "rax", "rdi", "rsi", "rdx", "rcx", "r8", "r9", "xmm0", "xmm1", "xmm2", "xmm3",
                       "xmm4", "xmm5", "xmm6", "xmm7");
#endif
#ifdef __AVX__
    __builtin_ia32_vzeroall();
#endif
}
