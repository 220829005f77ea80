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

    .section .text.__oxobjc_start, "axG", %progbits, GROUP
    pass_record .Limage, __oxobjc_load_image

// Priority 1 puts +load ahead of the image's C and C++ initializers.
    .section .init_array.00001, "awG", %init_array, GROUP
    .balign 8
    .quad .Lstart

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
