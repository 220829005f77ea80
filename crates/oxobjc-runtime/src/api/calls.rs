//! `oxobjc-calls.h`: making and answering calls whose types are known only at run time.
#![allow(unsafe_code)]

use oxobjc_abi::encoding::passing::Plan;
use oxobjc_abi::encoding::{ResultPlace, Signature, Type};

use crate::base::Text;
use crate::base::c_memory::{self, Out};
use crate::core::messaging::Imp;
use crate::features::foundation::calls::{self, Call, Handler, Values};

fn plan(types: Text<'_>, call: Option<&Call>) -> Plan {
    Plan::new(Signature(types.to_bytes()), call.map(Call::is_shifted))
        .unwrap_or_else(|| fatal!("cannot make a call from the type encoding `{types}`"))
}

#[unsafe(no_mangle)]
extern "C" fn oxobjc_canCall(types: Option<Text<'_>>) -> bool {
    let can_pass = |ty: Result<Type<'_>, _>| ty.is_ok_and(|ty| ty.passed_layout().is_some());
    types.is_some_and(|types| Signature(types.to_bytes()).types().all(can_pass))
}

#[unsafe(no_mangle)]
extern "C" fn oxobjc_getPassedSize(text: Text<'_>, alignment: Out<'_, usize>) -> usize {
    let layout = Type::parse(text.to_bytes()).ok().and_then(|(ty, _)| ty.passed_layout());
    c_memory::set(alignment, layout.map_or(1, |layout| layout.align));
    layout.map_or(0, |layout| layout.size)
}

#[unsafe(no_mangle)]
extern "C" fn oxobjc_usesStret(types: Text<'_>) -> bool {
    let is_in_memory = |(ty, _): (Type<'_>, _)| ty.result_place() == ResultPlace::Memory;
    cfg!(target_arch = "x86_64") && Type::parse(types.to_bytes()).is_ok_and(is_in_memory)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn oxobjc_call(function: Imp, types: Text<'_>, values: Values) {
    // SAFETY: the caller says that these are the function's types, and that the values have them.
    unsafe { calls::make(function, &plan(types, None), values) }
}

#[unsafe(no_mangle)]
extern "C" fn oxobjc_setMessageHandler(handler: Handler) {
    calls::set_handler(handler);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn oxobjc_getArguments(call: &mut Call, types: Text<'_>, values: Values) {
    // SAFETY: the caller says that these are the message's types, and that the values have them.
    unsafe { call.read_arguments(&plan(types, Some(call)), values) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn oxobjc_setResult(call: &mut Call, types: Text<'_>, values: Values) {
    // SAFETY: the caller says that these are the message's types, and that the values have them.
    unsafe { call.write_result(&plan(types, Some(call)), values) }
}
