//! Message sends on x86-64, under the System V calling convention.
//!
//! A send may change only `r10` and `r11` before it jumps to the method. Anything slower than a
//! cache hit goes through [`save_and_call`], which keeps the arguments safe while Rust runs.
#![allow(unsafe_code)]

use std::arch::x86_64::__cpuid_count;
use std::arch::{asm, global_asm, naked_asm};
use std::mem::offset_of;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use oxobjc_abi::ClassHeader;
use oxobjc_abi::encoding::{Kind, Type};

use super::Returns;
use crate::dispatch::{Imp, Sel, cache, forward};
use crate::object::{self, Id, Obj, pool, small};
use crate::thread::Thread;

global_asm!(
    ".pushsection .tbss.oxobjc_thread, \"awT\", @nobits",
    ".balign 16",
    ".globl oxobjc_thread",
    ".hidden oxobjc_thread",
    ".type oxobjc_thread, @object",
    "oxobjc_thread: .zero {size}",
    ".popsection",
    size = const size_of::<Thread>(),
);

/// This thread's state, by the initial-exec model, which stable Rust cannot ask for.
#[inline(always)]
pub fn thread_state() -> *const Thread {
    let address;
    // SAFETY: it reads the thread pointer and a constant offset.
    unsafe {
        asm!(
            "mov {0}, fs:0",
            "add {0}, [rip + oxobjc_thread@GOTTPOFF]",
            out(reg) address,
            options(pure, nomem, nostack),
        );
    }
    address
}

/// The address of a symbol that may be defined nowhere, in which case it is null.
macro_rules! weak_symbol {
    ($name:literal) => {{
        let address: *mut ();
        // SAFETY: it reads one entry of the global offset table.
        unsafe {
            std::arch::asm!(
                concat!(".weak ", $name),
                concat!("mov {}, [rip + ", $name, "@GOTPCREL]"),
                out(reg) address,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        address
    }};
}
pub(crate) use weak_symbol;

/// Starts the calling function on a cache line, which is worth a cycle or two in each call of a
/// short one. Stable Rust has no attribute for it, so this raises the alignment of its section.
#[inline(always)]
pub fn align_function() {
    // SAFETY: it adds no instruction to the function, only padding after it.
    unsafe {
        asm!(
            ".subsection 1",
            ".p2align 6",
            ".previous",
            options(nomem, nostack, preserves_flags)
        )
    };
}

/// Defines a function in assembly, with unwind information and on a cache line of its own.
macro_rules! assembly {
    ($(#[$meta:meta])* $visibility:vis fn $name:ident { $($code:expr),* ; $($operands:tt)* }) => {
        $(#[$meta])*
        #[unsafe(naked)]
        $visibility unsafe extern "C-unwind" fn $name() {
            naked_asm!(".p2align 6", ".cfi_startproc", $($code,)* ".cfi_endproc", $($operands)*)
        }
    };
}

/// With the class in `r10`, runs `$hit` and jumps to the cached implementation, or else calls `miss`.
#[rustfmt::skip]
macro_rules! probe {
    ($selector:literal, $hit:literal) => { concat!(
        "mov r10, [r10 + {cache}]\n",
        "mov [rsp - 8], r10\n", // in case of a collision
        "mov r11, r10\n",
        "shr r11, {mask_shift}\n",
        "shl r11d, 4\n",
        "and r11d, [", $selector, "]\n",
        "2: shl r10, 64 - {mask_shift}\n",
        "shr r10, 64 - {mask_shift}\n",
        "add r11, r10\n",
        "mov r10, [", $selector, "]\n",
        "cmp r10, [r11]\n",
        "jne 3f\n",
        $hit, "\n",
        "jmp [r11 + 8]\n",
        "3: cmp qword ptr [r11], 0\n",
        "je 7f\n",
        "sub r11d, [rsp - 8]\n",
        "add r11d, {stride} * 16\n",
        "movzx r10d, word ptr [rsp - 2]\n",
        "shl r10d, 4\n",
        "and r11d, r10d\n",
        "mov r10, [rsp - 8]\n",
        "jmp 2b\n",
        "7:\n",
        "lea r11, [rip + {miss}]\n",
        "jmp {save_and_call}\n",
    ) };
}

macro_rules! send {
    ($(#[$meta:meta])* $name:ident, $receiver:literal, $low_byte:literal, $selector:literal, $returns:ident, $nil:ident) => {
        assembly! {
            $(#[$meta])*
            #[unsafe(no_mangle)]
            pub fn $name {
                concat!("test ", $receiver, ", ", $receiver),
                "jz 5f",
                concat!("test ", $low_byte, ", {tag_mask}"),
                "jnz 4f",
                concat!("mov r10, [", $receiver, "]"),
                "6:",
                probe!($selector, ""),
                concat!("4: mov r11, ", $receiver),
                "and r11d, {tag_mask}",
                "lea r10, [rip + {small_classes}]",
                "mov r10, [r10 + r11 * 8]",
                "test r10, r10",
                "jnz 6b",
                "lea r11, [rip + {miss}]",
                "jmp {save_and_call}",
                "5: jmp {nil}";
                tag_mask = const small::TAG_MASK,
                small_classes = sym small::CLASSES,
                nil = sym $nil,
                cache = const offset_of!(ClassHeader, cache),
                mask_shift = const cache::MASK_SHIFT,
                stride = const cache::STRIDE,
                miss = sym send_missed::<{ Returns::$returns as usize }>,
                save_and_call = sym save_and_call,
            }
        }
    };
}

send!(objc_msgSend, "rdi", "dil", "rsi", InRegisters, return_nil);
send!(
    objc_msgSend_fpret,
    "rdi",
    "dil",
    "rsi",
    InRegisters,
    return_long_double_nil
);
send!(
    objc_msgSend_fp2ret,
    "rdi",
    "dil",
    "rsi",
    InRegisters,
    return_complex_long_double_nil
);
send!(
    objc_msgSend_stret,
    "rsi",
    "sil",
    "rdx",
    InMemory,
    return_nil
);

/// A super send's first argument points at the receiver and a class. With `$above`, the search
/// starts at that class's superclass.
macro_rules! super_send {
    ($name:ident, $pair:literal, $selector:literal, $hit:literal, $returns:ident, above: $above:literal) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name {
                concat!("mov r10, [", $pair, " + 8]"),
                ".if {above}",
                "mov r10, [r10 + {superclass}]",
                ".endif",
                probe!($selector, $hit);
                above = const $above as usize,
                superclass = const offset_of!(ClassHeader, superclass),
                cache = const offset_of!(ClassHeader, cache),
                mask_shift = const cache::MASK_SHIFT,
                stride = const cache::STRIDE,
                miss = sym super_send_missed::<{ Returns::$returns as usize }, $above>,
                save_and_call = sym save_and_call,
            }
        }
    };
}

super_send!(objc_msgSendSuper, "rdi", "rsi", "mov rdi, [rdi]", InRegisters, above: false);
super_send!(objc_msgSendSuper2, "rdi", "rsi", "mov rdi, [rdi]", InRegisters, above: true);
super_send!(objc_msgSendSuper_stret, "rsi", "rdx", "mov rsi, [rsi]", InMemory, above: false);
super_send!(objc_msgSendSuper2_stret, "rsi", "rdx", "mov rsi, [rsi]", InMemory, above: true);

/// Defines a function that lets the Rust function `$chooser` pick the code to run.
macro_rules! chosen_by {
    ($name:ident, $chooser:expr) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name {
                "lea r11, [rip + {chooser}]", "jmp {save_and_call}";
                chooser = sym $chooser,
                save_and_call = sym save_and_call,
            }
        }
    };
}

chosen_by!(_objc_msgForward, forwarded::<0>);
chosen_by!(_objc_msgForward_stret, forwarded::<1>);

/// Defines a function that calls the `Method` passed in the selector's place, even for nil.
macro_rules! invoke {
    ($name:ident, $method:literal) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name {
                concat!("mov r11, [", $method, "]"),
                concat!("mov ", $method, ", [", $method, " + 8]"),
                "jmp r11";
            }
        }
    };
}

invoke!(method_invoke, "rsi");
invoke!(method_invoke_stret, "rdx");

assembly! {
    /// `rdi` is the nil receiver, or else the address of a result in memory, which `rax` returns.
    fn return_nil { "mov rax, rdi", "xor edx, edx", "xorps xmm0, xmm0", "xorps xmm1, xmm1", "ret"; }
}

assembly! {
    fn return_long_double_nil { "fldz", "jmp {}"; sym return_nil }
}

assembly! {
    fn return_complex_long_double_nil { "fldz", "jmp {}"; sym return_long_double_nil }
}

/// Defines one half of ARC's return handshake, which needs its own return address.
macro_rules! with_return_address {
    ($name:ident, $function:expr) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name { "mov rsi, [rsp]", "jmp {}"; sym $function }
        }
    };
}

with_return_address!(objc_autoreleaseReturnValue, pool::give_result::<false>);
with_return_address!(objc_retainAutoreleaseReturnValue, pool::give_result::<true>);
with_return_address!(
    objc_retainAutoreleasedReturnValue,
    pool::take_result::<true>
);
with_return_address!(
    objc_unsafeClaimAutoreleasedReturnValue,
    pool::take_result::<false>
);

assembly! {
    /// It searches its caller's image, so the return address becomes a sixth argument.
    #[unsafe(no_mangle)]
    pub fn objc_enumerateClasses { "mov r9, [rsp]", "jmp {}"; sym crate::api::image::enumerate_classes }
}

/// Whether the call that returns to `second` comes straight after the one that returns to `first`.
/// Between them are `mov rdi, rax` and a call of 5 bytes, or of 6 under `-fno-plt`.
#[inline(always)]
pub fn is_next_call(first: usize, second: usize) -> bool {
    const INDIRECT_CALL: u8 = 0xff;
    /// What a linker pads the call with when it makes it direct.
    const ADDRESS_SIZE_PREFIX: u8 = 0x67;
    let distance = second.wrapping_sub(first);
    // SAFETY: the byte lies between two return addresses that are this close, so it is code.
    let opcode = || unsafe { *std::ptr::with_exposed_provenance::<u8>(first + 3) };
    distance == 8 || distance == 9 && matches!(opcode(), INDIRECT_CALL | ADDRESS_SIZE_PREFIX)
}

/// Whether the code at a return address passes the result straight to
/// `objc_unsafeClaimAutoreleasedReturnValue`, through a PLT entry that is already bound.
pub fn discards_result(returns_to: usize) -> bool {
    const MOV_RDI_RAX_THEN_CALL: &[u8] = b"\x48\x89\xc7\xe8";
    const JUMP_THROUGH_GOT: &[u8] = b"\xff\x25";
    /// Where the displacement after these bytes leads, if they are at `code`.
    fn target(code: *const u8, bytes: &[u8]) -> Option<*const u8> {
        // SAFETY: a byte is read only if those before it start an instruction that includes it.
        unsafe {
            let matches = bytes
                .iter()
                .enumerate()
                .all(|(index, &byte)| *code.add(index) == byte);
            let displacement = matches.then(|| code.add(bytes.len()).cast::<i32>())?;
            Some(
                displacement
                    .add(1)
                    .cast::<u8>()
                    .wrapping_offset(displacement.read_unaligned() as isize),
            )
        }
    }
    let entry = target(
        std::ptr::with_exposed_provenance(returns_to),
        MOV_RDI_RAX_THEN_CALL,
    );
    let slot = entry.and_then(|entry| target(entry, JUMP_THROUGH_GOT));
    // SAFETY: the caller is about to jump through that word.
    let callee = slot.map(|slot| unsafe { slot.cast::<*const ()>().read_unaligned() });
    callee == Some(objc_unsafeClaimAutoreleasedReturnValue as *const ())
}

/// The state components that hold the upper parts of `ymm0`-`ymm7` and `zmm0`-`zmm7`.
const WIDE_VECTORS: u32 = 1 << 2 | 1 << 6;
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
    if __cpuid_count(1, 0).ecx & XSAVE_AND_AVX == XSAVE_AND_AVX {
        XSAVE_BYTES.store(END_OF_ZMM_HIGH, Relaxed);
        REPORTS_USE.store(__cpuid_count(0xd, 1).eax & 1 << 2 != 0, Relaxed);
    }
}

assembly! {
    /// Saves the argument registers, calls the Rust function in `r11`, restores them and jumps to
    /// what it returned. `xsave` is slow, so it is used only while wide vectors are live.
    fn save_and_call {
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

/// The saved argument registers, from the first on. `HIDDEN` is 1 if that is a result's address.
#[repr(C)]
struct Arguments<const HIDDEN: usize, Receiver> {
    hidden: [usize; HIDDEN],
    receiver: Receiver,
    selector: Sel,
}

impl<const HIDDEN: usize, Receiver> Arguments<HIDDEN, Receiver> {
    const RETURNS: Returns = [Returns::InRegisters, Returns::InMemory][HIDDEN];
}

extern "C-unwind" fn send_missed<const HIDDEN: usize>(call: &mut Arguments<HIDDEN, Obj>) -> Imp {
    let returns = Some(Arguments::<HIDDEN, Obj>::RETURNS);
    forward::for_movable_send(&mut call.receiver, call.selector, returns)
}

/// A super send's first argument, and what replaces it before the method runs.
#[repr(C)]
union SuperReceiver {
    pair: &'static object::Super,
    object: Id,
}

extern "C-unwind" fn super_send_missed<const HIDDEN: usize, const ABOVE: bool>(
    call: &mut Arguments<HIDDEN, SuperReceiver>,
) -> Imp {
    // SAFETY: the caller passed the pair.
    let object::Super { receiver, class } = *unsafe { call.receiver.pair };
    call.receiver.object = receiver;
    let class = if ABOVE {
        class.superclass().unwrap_or(class)
    } else {
        class
    };
    forward::for_any_send(
        receiver,
        class,
        call.selector,
        Arguments::<HIDDEN, Obj>::RETURNS,
    )
}

extern "C-unwind" fn forwarded<const HIDDEN: usize>(call: &mut Arguments<HIDDEN, Id>) -> Imp {
    match &mut call.receiver {
        Some(receiver) => {
            forward::redirect(receiver, call.selector, Arguments::<HIDDEN, Id>::RETURNS)
        }
        None => nil_method(call.selector),
    }
}

pub fn forwarder(returns: Returns) -> Imp {
    Imp::new(match returns {
        Returns::InRegisters => _objc_msgForward as *const (),
        Returns::InMemory => _objc_msgForward_stret as *const (),
    })
}

/// What a message to nil calls, for callers that look up first and call afterwards.
#[inline]
pub fn nil_method(selector: Sel) -> Imp {
    let starts_with = |prefix: &[u8]| {
        selector
            .types()
            .is_some_and(|types| types.starts_with(prefix))
    };
    Imp::new(if starts_with(b"D") {
        return_long_double_nil as *const ()
    } else if starts_with(b"jD") {
        return_complex_long_double_nil as *const ()
    } else {
        return_nil as *const ()
    })
}

impl Returns {
    /// What a selector's types say. Without types, a result is taken to be in registers.
    pub fn of(selector: Sel) -> Self {
        let result = selector
            .types()
            .and_then(|types| Type::parse(types.to_bytes()).ok());
        let is_large_record = result.is_some_and(|(result, _)| {
            matches!(result.kind(), Kind::Record { .. })
                && result.layout.is_ok_and(|layout| layout.size > 16)
        });
        if is_large_record {
            Self::InMemory
        } else {
            Self::InRegisters
        }
    }
}

pub const BLOCK_ENTRY_SIZE: usize = 16;

/// The code of a method that calls a block, whose address lies `distance` bytes past its start. The
/// block takes the receiver's register, and the receiver the selector's.
#[rustfmt::skip]
pub fn block_entry(returns: Returns, distance: usize) -> [u8; BLOCK_ENTRY_SIZE] {
    const LOAD_END: usize = 10;
    const INVOKE: u8 = crate::blocks::INVOKE_OFFSET as u8;
    const TRAP: u8 = 0xcc;
    let [a, b, c, d] = ((distance - LOAD_END) as u32).to_le_bytes();
    match returns {
        Returns::InRegisters => [
            0x48, 0x89, 0xfe,             // mov rsi, rdi
            0x48, 0x8b, 0x3d, a, b, c, d, // mov rdi, [rip + slot]
            0xff, 0x67, INVOKE,           // jmp [rdi + invoke]
            TRAP, TRAP, TRAP,
        ],
        Returns::InMemory => [
            0x48, 0x89, 0xf2,             // mov rdx, rsi
            0x48, 0x8b, 0x35, a, b, c, d, // mov rsi, [rip + slot]
            0xff, 0x66, INVOKE,           // jmp [rsi + invoke]
            TRAP, TRAP, TRAP,
        ],
    }
}
