// What the objects that -lobjc adds have in common.

#if defined(__x86_64__)
.macro start_function label
\label:
    endbr64
.endm

.macro jump_with record, function
    leaq \record(%rip), %rdi
    jmp *\function@GOTPCREL(%rip)
.endm
#elif defined(__aarch64__)
.macro start_function label
    .balign 4
\label:
    bti c
.endm

.macro jump_with record, function
    adrp x0, \record
    add x0, x0, :lo12:\record
    b \function
.endm
#else
#  error oxobjc runs on x86-64 and AArch64
#endif

// Defines .Lstart, a constructor that passes a record's address to a function of the runtime.
.macro pass_record record, function
    start_function .Lstart
    jump_with \record, \function
.endm

    .section .note.GNU-stack, "", %progbits

// The linker keeps a protection for an image only if every object claims it. The constructor may: it
// starts with a landing pad, leaves by a jump, and never touches the return address.
    .section .note.gnu.property, "a", %note
    .balign 8
    .long 4, 16, 5 // NT_GNU_PROPERTY_TYPE_0
    .asciz "GNU"
#if defined(__x86_64__)
    .long 0xc0000002, 4, 3, 0 // GNU_PROPERTY_X86_FEATURE_1_AND: IBT and SHSTK
#else
    .long 0xc0000000, 4, 7, 0 // GNU_PROPERTY_AARCH64_FEATURE_1_AND: BTI, PAC and GCS
#endif
