//! `message.h`: the two-step sends of the GNU ABIs, and the hooks around sending.
#![allow(unsafe_code)]

use crate::base::AtomicOption;
use crate::base::cpu::align_function;
use crate::core::messaging::arch::{self, Returns};
use crate::core::messaging::{Imp, Sel, forward, lookup};
use crate::core::object::{Obj, Super};
use crate::features::foundation;

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_msg_lookup_super(start: &Super, selector: Sel) -> Imp {
    align_function();
    match start.receiver {
        Some(receiver) => lookup::for_send(receiver, start.class, selector),
        None => arch::look_up_nil_or_small(None, selector),
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_setForwardHandler(
    handler: Option<Imp>,
    struct_handler: Option<Imp>,
) {
    // SAFETY: the header makes the caller answer for a handler that takes any message.
    unsafe { forward::set_handler(Returns::InRegisters, handler) };
    // SAFETY: the header makes the caller answer for a handler that takes any message.
    unsafe { forward::set_handler(Returns::InMemory, struct_handler) };
}

type MutationHandler = extern "C-unwind" fn(Obj);

static MUTATION_HANDLER: AtomicOption<MutationHandler> = AtomicOption::empty();

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setEnumerationMutationHandler(handler: Option<MutationHandler>) {
    MUTATION_HANDLER.replace(handler);
}

/// Base raises its exception by defining this function, which works only if Base is linked first.
fn shadowed_definition() -> Option<MutationHandler> {
    let function = foundation::find_function(c"objc_enumerationMutation")?;
    // SAFETY: any other definition of the function has its type.
    Some(unsafe { std::mem::transmute::<*mut u8, MutationHandler>(function) })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_enumerationMutation(collection: Obj) {
    match MUTATION_HANDLER.get().or_else(shadowed_definition) {
        Some(handler) => handler(collection),
        None => fatal!(
            "{collection:p}, an instance of {}, was changed during a for-in loop",
            collection.class()
        ),
    }
}
