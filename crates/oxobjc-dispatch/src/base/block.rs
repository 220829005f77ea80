//! Blocks, typed by the function that calls them.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem;
use std::ptr::NonNull;

unsafe extern "C-unwind" {
    fn _Block_copy(block: NonNull<Header>) -> NonNull<Header>;
    fn _Block_release(block: NonNull<Header>);
}

/// The start of every block, as clang's Block Implementation Specification has it.
#[repr(C)]
pub struct Header {
    pub isa: *const c_void,
    pub flags: u32,
    pub reserved: u32,
    pub invoke: *const c_void,
    pub descriptor: *const c_void,
}

/// A block that the caller of an exported function has lent. `F` is its type as Rust would write
/// it, such as `fn(usize) -> bool`.
#[repr(transparent)]
pub struct Block<'a, F = fn()>(NonNull<Header>, PhantomData<(&'a Header, F)>);

impl<F> Clone for Block<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for Block<'_, F> {}

// SAFETY: whoever gives dispatch a block agrees that it may be called on any thread.
unsafe impl<F> Send for Block<'_, F> {}
// SAFETY: the same goes for several threads at once, where the call is documented to do that.
unsafe impl<F> Sync for Block<'_, F> {}

impl<F> Block<'_, F> {
    /// # Safety
    /// It is a block of type `F`, and lives as long as the result.
    pub unsafe fn from_ptr(block: NonNull<Header>) -> Self {
        Self(block, PhantomData)
    }

    pub fn as_ptr(self) -> NonNull<Header> {
        self.0
    }

    #[inline(always)]
    pub fn function(self) -> *const c_void {
        // SAFETY: the block is alive, and this word of it never changes.
        unsafe { (*self.0.as_ptr()).invoke }
    }

    /// Runs user code.
    #[inline(always)]
    pub fn copy(self) -> OwnedBlock<F> {
        // SAFETY: the block is alive, and its copy lives until the result releases it.
        OwnedBlock(unsafe { _Block_copy(self.0) }, PhantomData)
    }
}

macro_rules! callable {
    ($($argument:ident: $type:ident),*) => {
        impl<$($type,)* R> Block<'_, fn($($type),*) -> R> {
            /// Runs user code.
            #[inline(always)]
            #[allow(dead_code, reason = "every number of arguments is written alike")]
            pub fn call(self, $($argument: $type),*) -> R {
                // SAFETY: a block's function takes the block, and then the arguments of its type.
                unsafe {
                    let function: unsafe extern "C-unwind" fn(NonNull<Header>, $($type),*) -> R =
                        mem::transmute(self.function());
                    function(self.0, $($argument),*)
                }
            }
        }
    };
}

callable!();
callable!(a: A);
callable!(a: A, b: B);
callable!(a: A, b: B, c: C);
callable!(a: A, b: B, c: C, d: D);

/// A reference to a block that has been copied. Dropping it runs user code.
#[repr(transparent)]
pub struct OwnedBlock<F = fn()>(NonNull<Header>, PhantomData<F>);

// SAFETY: as for `Block`; and the runtime counts references atomically.
unsafe impl<F> Send for OwnedBlock<F> {}
// SAFETY: as for `Block`.
unsafe impl<F> Sync for OwnedBlock<F> {}

impl<F> OwnedBlock<F> {
    #[inline(always)]
    pub fn get(&self) -> Block<'_, F> {
        Block(self.0, PhantomData)
    }
}

impl<F> Clone for OwnedBlock<F> {
    fn clone(&self) -> Self {
        self.get().copy()
    }
}

impl<F> Drop for OwnedBlock<F> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: this gives up the reference that `copy` took.
        unsafe { _Block_release(self.0) }
    }
}
