//! Keeps a send's arguments safe while Rust runs.
#![allow(unsafe_code)]

use std::arch::x86_64::{__cpuid_count, _xgetbv};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The state components that hold the upper parts of `ymm0`-`ymm7` and `zmm0`-`zmm7`.
const WIDE_VECTORS: u32 = YMM_HIGH | 1 << 6;
const YMM_HIGH: u32 = 1 << 2;
const NARROW_VECTORS: u32 = 1 << 1;

/// The room that `xsave` needs, or 0 if the processor has no wide vectors.
static XSAVE_BYTES: AtomicUsize = AtomicUsize::new(0);
/// Whether `xgetbv` can tell if the wide parts are in use.
static REPORTS_USE: AtomicBool = AtomicBool::new(false);

/// Asks the processor what [`save_and_call`] has to save.
pub fn detect_features() {
    // Under a hypervisor each `cpuid` costs tens of microseconds, so ask as little as possible.
    const XSAVE_AND_AVX: u32 = 0b11 << 27;
    /// The standard layout ends here, up to the last component that is saved.
    const END_OF_ZMM_HIGH: usize = 1664;
    if __cpuid_count(1, 0).ecx & XSAVE_AND_AVX == XSAVE_AND_AVX
        // SAFETY: one of those bits says that the kernel has enabled this instruction.
        && unsafe { _xgetbv(0) } as u32 & YMM_HIGH != 0
    {
        super::nil::clear_wide_vectors();
        XSAVE_BYTES.store(END_OF_ZMM_HIGH, Relaxed);
        REPORTS_USE.store(__cpuid_count(0xd, 1).eax & 1 << 2 != 0, Relaxed);
    }
}

assembly! {
    /// Saves the argument registers, calls the Rust function in `r11`, restores them and jumps to
    /// what it returned. `xsave` is slow, so it is used only while wide vectors are live.
    pub fn save_and_call {
        "push rbp",
        ".cfi_def_cfa_offset 16",
        ".cfi_offset rbp, -16",
        "mov rbp, rsp",
        ".cfi_def_cfa_register rbp",
        ".irp register, rax, r9, r8, rcx, rdx, rsi, rdi",
        "push \\register",
        ".endr",
        "lea rdi, [rbp - 56]",
        "mov r10, [rip + {xsave_bytes}]",
        "test r10, r10",
        "jz 2f",
        "cmp byte ptr [rip + {reports_use}], 0",
        "je 3f",
        "mov ecx, 1",
        "xgetbv",
        "test eax, {wide}",
        "jnz 3f",

        "2: sub rsp, 136",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movaps [rsp + 16 * \\n], xmm\\n",
        ".endr",
        "call r11",
        "mov r11, rax",
        // Unused upper lanes are zeroes, which may be part of an argument. The call may have left others.
        "cmp qword ptr [rip + {xsave_bytes}], 0",
        "je 5f",
        "vzeroupper",
        "5:",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movaps xmm\\n, [rsp + 16 * \\n]",
        ".endr",
        "jmp 4f",

        "3: sub rsp, r10",
        "and rsp, -64",
        "xor edx, edx",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7", // xrstor faults unless the header starts as zeroes
        "mov [rsp + 512 + 8 * \\n], rdx",
        ".endr",
        "mov eax, {all}",
        "xsave [rsp]",
        "call r11",
        "mov r11, rax",
        "xor edx, edx",
        "mov eax, {all}",
        "stmxcsr [rsp + 24]", // or xrstor would undo a change of rounding mode
        "xrstor [rsp]",

        "4: lea rsp, [rbp - 56]",
        ".irp register, rdi, rsi, rdx, rcx, r8, r9, rax",
        "pop \\register",
        ".endr",
        "pop rbp",
        ".cfi_def_cfa rsp, 8",
        ".cfi_restore rbp",
        "jmp r11";
        xsave_bytes = sym XSAVE_BYTES,
        reports_use = sym REPORTS_USE,
        wide = const WIDE_VECTORS,
        all = const WIDE_VECTORS | NARROW_VECTORS,
    }
}
