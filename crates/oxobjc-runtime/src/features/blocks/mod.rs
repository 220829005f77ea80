//! Blocks, as clang's Block Implementation Specification lays them out.
//!
//! A block is born on the stack, or in read-only memory if it captures nothing. Copying a stack block
//! makes a heap block, which is one of the runtime's own objects. So it has one count whichever call
//! changes it, and weak references and associations need nothing special.

mod byref;
pub mod captures;
pub mod classes;
mod entries;
pub mod trampolines;

use std::ffi::c_char;
use std::mem::{MaybeUninit, offset_of};
use std::ptr::NonNull;

use bitflags::bitflags;
use oxobjc_abi::ClassHeader;
use oxobjc_abi::encoding::{Kind, Type, split_offset};

use crate::base::{Finally, Name, Text, c_memory};
use crate::core::messaging::arch::Returns;
use crate::core::object::{Obj, freed, header, heap, lifetime};

bitflags! {
    /// The flags of a block or of a `__block` variable.
    #[derive(Clone, Copy)]
    #[repr(transparent)]
    struct Flags: u32 {
        /// The runtime's own, which a compiler never sets.
        const IS_ON_HEAP = 1 << 24;
        const HAS_HELPERS = 1 << 25;
        /// Also set in a stack block that must not escape.
        const IS_GLOBAL = 1 << 28;
        /// Means nothing without `HAS_SIGNATURE`.
        const RETURNS_IN_MEMORY = 1 << 29;
        const HAS_SIGNATURE = 1 << 30;
    }
}

type Word = MaybeUninit<usize>;

/// The start of a block. What it captured follows.
#[repr(C)]
struct Literal {
    isa: *mut ClassHeader,
    flags: Flags,
    reserved: u32,
    invoke: *const (),
    descriptor: *const Descriptor,
}

// SAFETY: these words do not change once a block can be shared.
#[allow(unsafe_code)]
unsafe impl Sync for Literal {}

pub const INVOKE_OFFSET: usize = offset_of!(Literal, invoke);

/// Followed by [`Helpers`] and then the signature, each only if the block's flags say so.
#[repr(C)]
struct Descriptor {
    reserved: usize,
    size: usize,
}

/// Compiled code that copies and destroys what is not plain bytes.
#[repr(C)]
#[allow(unsafe_code)]
struct Helpers<T> {
    copy: unsafe extern "C-unwind" fn(copy: NonNull<T>, original: NonNull<T>),
    dispose: unsafe extern "C-unwind" fn(NonNull<T>),
}

/// A live block. It owns no reference.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Block(NonNull<Literal>);

// SAFETY: blocks may be used from any thread.
#[allow(unsafe_code)]
unsafe impl Send for Block {}

#[allow(unsafe_code)]
impl Block {
    #[inline(always)]
    fn flags(self) -> Flags {
        // SAFETY: a `Block` points at a live literal, whose flags never change.
        unsafe { (*self.0.as_ptr()).flags }
    }

    #[inline(always)]
    fn descriptor(self) -> *const Descriptor {
        // SAFETY: a `Block` points at a live literal, whose descriptor never changes.
        unsafe { (*self.0.as_ptr()).descriptor }
    }

    #[inline(always)]
    fn helpers<'a>(self) -> Option<&'a Helpers<Literal>> {
        // SAFETY: the flag says that they follow the descriptor.
        (self.flags().contains(Flags::HAS_HELPERS))
            .then(|| unsafe { &*self.descriptor().add(1).cast() })
    }

    #[inline(always)]
    pub fn size(self) -> usize {
        // SAFETY: every block has a descriptor.
        unsafe { (*self.descriptor()).size }
    }

    /// The encoding of the result and the arguments, the first of which is the block itself.
    pub fn signature(self) -> Option<Name> {
        if !self.flags().contains(Flags::HAS_SIGNATURE) {
            return None;
        }
        let helpers = self.helpers().map_or(0, size_of_val);
        // SAFETY: the flag says that a string's address, or null, follows the helpers.
        unsafe {
            Text::from_ptr(
                self.descriptor().add(1).byte_add(helpers).cast::<*const c_char>().read(),
            )
        }
    }

    /// The encoding of the method that [`trampolines::add`] makes of this block. `None` if it does not
    /// take a receiver.
    pub fn method_signature(self) -> Option<Vec<u8>> {
        let signature = self.signature()?.to_bytes();
        let (_, after_result) = Type::parse(signature).ok()?;
        let arguments = split_offset(after_result).1;
        let (_, after_block) = Type::parse(arguments).ok()?;
        let (block_offset, rest) = split_offset(after_block);
        let (receiver, rest) = Type::parse(rest).ok()?;
        let result = &signature[..signature.len() - arguments.len()];
        let is_object = matches!(receiver.kind(), Kind::Object { .. } | Kind::Scalar(b'#'));
        is_object.then(|| [result, b"@", block_offset, b":", rest].concat())
    }

    pub fn returns(self) -> Returns {
        if self.flags().contains(Flags::RETURNS_IN_MEMORY | Flags::HAS_SIGNATURE) {
            Returns::InMemory
        } else {
            Returns::InRegisters
        }
    }

    /// A heap block as an object. The others are not counted.
    #[inline(always)]
    pub fn counted(self) -> Option<Obj> {
        if !self.flags().contains(Flags::IS_ON_HEAP) {
            return None;
        }
        // SAFETY: a heap block is an object.
        let object = unsafe { Obj::from_ptr(self.0.as_ptr()) }?;
        // SAFETY: it lies in memory, so it is not small.
        if unsafe { object.plain_class() } == freed::class() {
            used_after_free(object);
        }
        Some(object)
    }

    /// A reference that outlives the block's scope. Runs user code.
    #[doc(alias = "_Block_copy")]
    #[inline(always)]
    pub fn copy(self) -> Self {
        if let Some(object) = self.counted() {
            object.root_retain();
            self
        } else if self.flags().contains(Flags::IS_GLOBAL) {
            self
        } else {
            self.copy_to_heap()
        }
    }

    #[inline(always)]
    fn copy_to_heap(self) -> Self {
        let (class, size) = (classes::HEAP.get(), self.size().max(size_of::<Literal>()));
        let copy = Self(allocate_like(self.0, size, header::for_new(&class.realized())).cast());
        // SAFETY: both have `size` bytes, and no one else has seen the copy.
        unsafe {
            copy.0.write(Literal {
                isa: class.as_ptr(),
                flags: self.flags() | Flags::IS_ON_HEAP,
                ..self.0.read()
            });
            copy_captures(self.0.add(1).cast(), copy.0.add(1).cast(), size - size_of::<Literal>());
        }
        if let Some(helpers) = self.helpers() {
            // SAFETY: a helper that throws has destroyed what it had copied.
            let on_throw = Finally(|| unsafe { copy.free() });
            // SAFETY: these are the helper's block and a bitwise copy of it.
            unsafe { (helpers.copy)(copy.0, self.0) };
            std::mem::forget(on_throw);
        }
        copy
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The caller owns a reference, if this is a heap block, and gives it up.
    #[doc(alias = "_Block_release")]
    #[inline(always)]
    pub unsafe fn release(self) {
        // SAFETY: the caller's reference is given up once, here.
        if self.counted().is_some_and(|object| unsafe { object.root_release_expecting_last() }) {
            // SAFETY: that was the last reference.
            unsafe { self.destroy() }
        }
    }

    /// Runs user code.
    ///
    /// # Safety
    /// It is a heap block whose last reference has gone.
    #[inline(always)]
    pub unsafe fn destroy(self) {
        // SAFETY: no reference is left, so the captures are disposed of once, and then the memory.
        unsafe {
            if let Some(helpers) = self.helpers() {
                (helpers.dispose)(self.0);
            }
            self.free();
        }
    }

    /// # Safety
    /// It is a heap block that owns nothing, and is not used again.
    #[inline(always)]
    unsafe fn free(self) {
        // SAFETY: a heap block is an object, and nothing uses this one again.
        unsafe {
            let object = Obj::from_ptr(self.0.as_ptr()).unwrap_unchecked();
            lifetime::clear_side_data_and_free(object);
        }
    }
}

/// The original was written a word at a time a moment ago. `memcpy`'s wider loads would have to wait
/// for those stores to reach the cache.
///
/// # Safety
/// Both have `bytes` bytes, which may include padding.
#[inline(always)]
#[allow(unsafe_code)]
unsafe fn copy_captures(from: NonNull<Word>, to: NonNull<Word>, bytes: usize) {
    const FEW: usize = 4;
    let words = bytes / size_of::<Word>();
    // SAFETY: both have `bytes` bytes, and each branch copies no more.
    unsafe {
        if words > FEW || !bytes.is_multiple_of(size_of::<Word>()) {
            return to.cast::<u8>().copy_from_nonoverlapping(from.cast(), bytes);
        }
        for index in 0..words {
            to.add(index).write(from.add(index).read_volatile());
        }
    }
}

#[cold]
fn used_after_free(block: Obj) -> ! {
    fatal!("the block at {block:p} was used after its last release")
}

/// Memory for a copy, which may need more than the usual 16-byte alignment.
///
/// Compiled code reads a captured vector with aligned loads, yet nothing records its alignment. That
/// can be no more than the original's address has, nor than half the size, as a header comes first.
#[inline(always)]
fn allocate_like<T>(original: NonNull<T>, size: usize, header: usize) -> NonNull<u8> {
    let alignment = 1 << original.addr().trailing_zeros().min((size / 2).ilog2());
    let padded = if size < 64 { Some(size) } else { heap::size_aligned_to(size, alignment) };
    padded
        .and_then(|padded| heap::allocate_unzeroed(padded, header))
        .unwrap_or_else(|| c_memory::aligned(size, alignment))
}
