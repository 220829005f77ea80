//! The first step of a send on GCC's ABI. A hit in the first bucket fits in one cache line, which the
//! compiler's code for it does not.
#![allow(unsafe_code)]

use std::mem::offset_of;

use oxobjc_abi::ClassHeader;

use super::stubs::STUB_ENTRY;
use crate::core::messaging::arch::misses::look_up;
use crate::core::messaging::cache;
use crate::core::object::small;

static ADDRESS: usize = (1 << cache::MASK_SHIFT) - 1;

assembly! {
    #[unsafe(no_mangle)]
    fn objc_msg_lookup {
        "test rdi, rdi",
        "jz 2f",
        "test dil, {tag_mask}",
        "jnz 2f",
        "mov rax, [rdi]",
        "mov rcx, [rsi]",
        "mov rax, [rax + {cache}]",
        "mov r8, rax",
        "shr r8, {mask_shift} - 4",
        "mov edx, ecx",
        "and edx, -16",
        "and rax, [rip + {address}]",
        "3: and edx, r8d",
        "cmp rcx, [rax + rdx]",
        "jne 4f",
        "mov rax, [rax + rdx + 8]",
        "test al, {stub_entry}", // a lookup must not give a stub
        "jnz 2f",
        "ret",
        "2: jmp {look_up}",
        "4: cmp qword ptr [rax + rdx], 0",
        "lea edx, [rdx + rdx * 4 + 16]",
        "jne 3b",
        "jmp 2b";
        address = sym ADDRESS,
        tag_mask = const small::TAG_MASK,
        cache = const offset_of!(ClassHeader, cache),
        mask_shift = const cache::MASK_SHIFT,
        stub_entry = const STUB_ENTRY,
        look_up = sym look_up,
    }
}
