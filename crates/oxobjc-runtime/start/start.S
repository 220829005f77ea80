// Linked into every image by -lobjc. For Apple's ABI clang emits sections but no constructor, and
// section headers are not mapped, so this object tells the runtime where the sections are.
// The layout is `oxobjc_abi::apple::ImageRecord`. One COMDAT group: repeating -lobjc is harmless.

#include "constructor.h"

#define GROUP __oxobjc_image, comdat

.macro bounds name
    .weak __start_\name, __stop_\name
    .hidden __start_\name, __stop_\name
    .quad __start_\name, __stop_\name
.endm

    .section .data.__oxobjc_image, "awG", %progbits, GROUP
    .balign 8
    .weak __oxobjc_image
    .hidden __oxobjc_image
__oxobjc_image:
.Limage:
    .quad 1 // the version of this record
    bounds objc_classlist
    bounds objc_nlclslist
    bounds objc_catlist
    bounds objc_nlcatlist
    bounds objc_catlist2
    bounds objc_stublist
    bounds objc_protolist
    bounds objc_protorefs
    bounds objc_selrefs
    bounds objc_classrefs
    bounds objc_superrefs
    bounds objc_imageinfo

// The note lets the first constructor find the images whose own have not run yet.
    .section .note.oxobjc, "aG", %note, GROUP
    .balign 4
    .long 7, 4, 1
    .asciz "oxobjc"
    .balign 4
    .long .Limage - .

// The C++ runtime and the unwinder that this image's code calls, which may be copies that it does not
// export. The layout is the runtime's `ImageFunctions`. Weak references add nothing to a link.
// They go through the GOT: in the data of a non-PIE program, gold gives even a missing one a PLT entry.
.macro copy_addresses names:vararg
    .irp name, \names
    .weak \name
#if defined(__x86_64__)
    movq \name@GOTPCREL(%rip), %rax
    movq %rax, .Lcxx + .Lcxx_size(%rip)
#else
    adrp x0, :got:\name
    ldr x0, [x0, :got_lo12:\name]
    adrp x1, .Lcxx + .Lcxx_size
    str x0, [x1, :lo12:.Lcxx + .Lcxx_size]
#endif
    .set .Lcxx_size, .Lcxx_size + 8
    .endr
.endm

    .section .text.__oxobjc_start, "axG", %progbits, GROUP
    .set .Lcxx_size, 0
    start_function .Luse_cxx
    copy_addresses __cxa_get_globals, __cxa_begin_catch, __cxa_end_catch, __gxx_personality_v0
    copy_addresses _ZSt9terminatev, _ZSt13get_terminatev, _ZSt13set_terminatePFvvE, _Unwind_Backtrace
    jump_with .Lcxx, __oxobjc_use_cxx

    pass_record .Limage, __oxobjc_load_image

    .section .data.__oxobjc_image, "awG", %progbits, GROUP
.Lcxx:
    .zero .Lcxx_size

// Priority 1 puts +load ahead of the image's C and C++ initializers.
    .section .init_array.00001, "awG", %init_array, GROUP
    .balign 8
    .quad .Luse_cxx, .Lstart

// <objc/objc-api.h> makes Apple-ABI code refer to this symbol, so a link without this object fails.
// So does one that collects sections known only by their bounds, which the lists of classes are:
// the bound below is not weak. Without such code this section is collected first, and all is well.
    .section .rodata.__oxobjc_link_check, "aG", %progbits, __oxobjc_link_check, comdat
    .balign 4
    .weak __oxobjc_link_with_lobjc
    .hidden __oxobjc_link_with_lobjc, __start_oxobjc_needs_nostart_stop_gc
__oxobjc_link_with_lobjc:
    .long __start_oxobjc_needs_nostart_stop_gc - .

    .section oxobjc_needs_nostart_stop_gc, "a", %progbits
    .byte 0
