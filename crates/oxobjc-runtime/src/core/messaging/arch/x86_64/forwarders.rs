//! `_objc_msgForward` and its twin for results in memory.
//!
//! A lookup picks one from the selector's types, which can mislead or be missing: they show neither
//! `packed`, nor a C++ destructor, nor whether the compiler could use AVX. So each forwarder looks at
//! its second argument, which is the selector unless a result's address has pushed the receiver there.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oxobjc_abi::encoding::ResultPlace;

use super::save::save_and_call;
use crate::core::class::runtime;
use crate::core::messaging::arch::Returns;
use crate::core::messaging::arch::misses::forwarded;
use crate::core::messaging::{Imp, Sel};
use crate::core::object::small;

impl Returns {
    /// What a selector's types say. Without types, a result is taken to be in registers.
    pub fn of(selector: Sel) -> Self {
        match selector.types().map(ResultPlace::of) {
            Some(ResultPlace::Memory) => Self::InMemory,
            _ => Self::InRegisters,
        }
    }
}

macro_rules! forwarder {
    ($name:ident, expects_memory: $expects_memory:literal) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name {
                "lea r11, [rip + {chooser}]", "jmp {save_and_call}";
                chooser = sym choose::<$expects_memory>,
                save_and_call = sym save_and_call,
            }
        }
    };
}

forwarder!(_objc_msgForward, expects_memory: false);
forwarder!(_objc_msgForward_stret, expects_memory: true);

pub fn forwarder(returns: Returns) -> Imp {
    // SAFETY: both take the arguments of any method, and pass them on.
    unsafe {
        Imp::new(match returns {
            Returns::InRegisters => _objc_msgForward as *const (),
            Returns::InMemory => _objc_msgForward_stret as *const (),
        })
    }
}

/// Runs user code.
///
/// # Safety
/// `registers` points at the saved arguments of a message.
unsafe extern "C-unwind" fn choose<const EXPECTS_MEMORY: bool>(registers: *mut *mut usize) -> Imp {
    // SAFETY: the second is a selector or a receiver, and which it is tells the layout of them all.
    unsafe {
        if is_receiver(registers.add(1).read(), EXPECTS_MEMORY) {
            forwarded::<1>(&mut *registers.cast())
        } else {
            forwarded::<0>(&mut *registers.cast())
        }
    }
}

/// # Safety
/// `argument` is a selector, a live object or nil.
unsafe fn is_receiver(argument: *mut usize, is_expected: bool) -> bool {
    if argument.is_null() || argument.addr() & small::TAG_MASK != 0 {
        return true;
    }
    // SAFETY: both an object and a selector start with a word that is only ever changed atomically.
    let first_word = unsafe { AtomicUsize::from_ptr(argument) }.load(Relaxed);
    // Once a selector has been used that word is marked, and so is no address. Until then it is a name's.
    first_word.cast_signed() > 0 && (is_expected || is_realized_class(first_word))
}

/// It visits every class, but only for a selector's first use or where the types misled.
#[cold]
fn is_realized_class(address: usize) -> bool {
    let mut runtime = runtime();
    let mut found = false;
    for root in runtime.root_classes() {
        root.each_subclass(&mut runtime, |_, class| {
            found |= [class, class.isa()].iter().any(|it| it.as_ptr().addr() == address);
        });
    }
    found
}
