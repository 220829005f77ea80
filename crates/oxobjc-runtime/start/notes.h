// What an object that -lobjc adds must say of itself. The linker keeps a protection for an image only
// if every object claims it. Ours may: their functions start with a landing pad, leave by a jump, and
// never touch the return address.

    .section .note.GNU-stack, "", %progbits

    .section .note.gnu.property, "a", %note
    .balign 8
    .long 4, 16, 5 // NT_GNU_PROPERTY_TYPE_0
    .asciz "GNU"
#if defined(__x86_64__)
    .long 0xc0000002, 4, 3, 0 // GNU_PROPERTY_X86_FEATURE_1_AND: IBT and SHSTK
#else
    .long 0xc0000000, 4, 7, 0 // GNU_PROPERTY_AARCH64_FEATURE_1_AND: BTI, PAC and GCS
#endif
