// A table of the variables from which an image's ARC code reads the offsets of other images' ivars.
// It shows them to the runtime whatever the link hides, and its references keep link-time
// optimization from taking them for the constant 0. A line of `ivar` for each is appended to this.
// An entry is the runtime's `TableEntry`.

#include "constructor.h"

.macro ivar name, is_used
    .bss
    .balign 4
    .weak "__objc_ivar_offset_value_\name"
    .hidden "__objc_ivar_offset_value_\name"
"__objc_ivar_offset_value_\name":
    .zero 4

    .section oxobjc_ivar_names, "a", %progbits
1:  .asciz "\name"

    .section .rodata
    .long "__objc_ivar_offset_value_\name" - ., 1b - ., \is_used
.endm

    .text
    pass_record .Ltable, __oxobjc_supply_ivar_offsets

    .section .init_array.00001, "aw", %init_array
    .balign 8
    .quad .Lstart

    .section .rodata
    .balign 4
.Ltable:
    .subsection 1 // after every entry
    .long 0, 0, 0
