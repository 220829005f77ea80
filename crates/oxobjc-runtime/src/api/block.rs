//! `<Block.h>` and `<objc/blocks_runtime.h>`, and the other calls that take a block.
#![allow(unsafe_code)]

use std::ffi::c_char;
use std::ptr;

use crate::base::{Name, c_memory};
use crate::core::class::Class;
use crate::core::messaging::Imp;
use crate::core::messaging::arch::Returns;
use crate::core::object::Obj;
use crate::features::blocks::captures::{Capture, Kind};
use crate::features::blocks::{Block, classes, trampolines};

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_copy(block: Option<Block>) -> Option<Block> {
    block.map(Block::copy)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retainBlock(block: Option<Block>) -> Option<Block> {
    _Block_copy(block)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_release(block: Option<Block>) {
    if let Some(block) = block {
        // SAFETY: the caller gives up a reference that `_Block_copy` gave it.
        unsafe { block.release() };
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_object_assign(field: &mut Capture, value: Capture, kind: Kind) {
    // SAFETY: the compiler passes the value's kind.
    unsafe { value.retain_into(field, kind) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_object_dispose(value: Capture, kind: Kind) {
    // SAFETY: the compiler passes the value's kind.
    unsafe { value.release(kind) }
}

#[unsafe(no_mangle)]
extern "C" fn _Block_tryRetain(block: Block) -> bool {
    block.counted().is_none_or(Obj::root_try_retain)
}

#[unsafe(no_mangle)]
extern "C" fn _Block_isDeallocating(block: Block) -> bool {
    block.counted().is_some_and(Obj::root_is_deallocating)
}

#[unsafe(no_mangle)]
extern "C" fn Block_size(block: Block) -> usize {
    block.size()
}

#[unsafe(no_mangle)]
extern "C" fn _Block_use_stret(block: Block) -> bool {
    block.returns() == Returns::InMemory
}

#[unsafe(no_mangle)]
extern "C" fn _Block_signature(block: Option<Block>) -> Option<Name> {
    block?.signature()
}

#[unsafe(no_mangle)]
extern "C" fn _Block_has_signature(block: Option<Block>) -> bool {
    _Block_signature(block).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn block_getType_np(block: Option<Block>) -> Option<Name> {
    _Block_signature(block)
}

#[unsafe(no_mangle)]
extern "C" fn block_copyIMPTypeEncoding_np(block: Option<Block>) -> *mut c_char {
    let types = block.and_then(Block::method_signature);
    types.map_or(ptr::null_mut(), |types| c_memory::string(&types))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_create_block_classes_as_subclasses_of(
    root: Option<Class>,
) -> bool {
    // SAFETY: a Foundation passes its root class, whose one ivar is the isa.
    root.is_some_and(|root| unsafe { classes::adopt(root) })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn imp_implementationWithBlock(block: Option<Block>) -> Option<Imp> {
    block.map(trampolines::add)
}

#[unsafe(no_mangle)]
extern "C" fn imp_getBlock(imp: Option<Imp>) -> Option<Block> {
    trampolines::block_of(imp?)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn imp_removeBlock(imp: Option<Imp>) -> bool {
    // SAFETY: the caller has stopped using the method, and so its block.
    imp.is_some_and(|imp| unsafe { trampolines::remove(imp) })
}
