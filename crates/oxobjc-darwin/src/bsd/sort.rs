//! Sorting and searching with blocks, and BSD's other sorts. All are glibc's `qsort_r` underneath,
//! which unlike Rust's sorts puts up with a comparison that is not an order.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::{mem, ptr};

use crate::c;
use crate::objc::Block;

type Element = *const u8;
type Function = unsafe extern "C-unwind" fn(Element, Element) -> c_int;
type BlockCode = unsafe extern "C-unwind" fn(*const Block, Element, Element) -> c_int;

unsafe extern "C-unwind" {
    fn qsort_r(
        base: *mut u8,
        count: usize,
        size: usize,
        compare: unsafe extern "C-unwind" fn(Element, Element, *const c_void) -> c_int,
        context: *const c_void,
    );
}

/// A C array, which only a caller from C can make. It vouches that the array is there to be used,
/// and that its comparison takes the elements.
struct Array {
    base: *mut u8,
    count: usize,
    size: usize,
}

impl Array {
    fn element(&self, index: usize) -> Element {
        self.base.wrapping_add(index * self.size)
    }

    fn sort<F: Fn(Element, Element) -> c_int>(&self, compare: F) {
        unsafe extern "C-unwind" fn call<F: Fn(Element, Element) -> c_int>(
            left: Element,
            right: Element,
            compare: *const c_void,
        ) -> c_int {
            // SAFETY: glibc passes on the pointer that it was given below.
            unsafe { (*compare.cast::<F>())(left, right) }
        }
        // SAFETY: the array is the caller's to reorder, and `compare` outlives the call.
        unsafe {
            qsort_r(self.base, self.count, self.size, call::<F>, (&raw const compare).cast())
        };
    }

    /// Keeps equal elements in their order, which glibc does not promise. Gives BSD's status.
    fn sort_stably(&self, compare: impl Fn(Element, Element) -> c_int) -> c_int {
        let (mut order, mut sorted) = (Vec::new(), Vec::<u8>::new());
        let bytes = self.count * self.size;
        if self.size == 0
            || order.try_reserve(self.count).is_err()
            || sorted.try_reserve(bytes).is_err()
        {
            c::set_errno(if self.size == 0 { libc::EINVAL } else { libc::ENOMEM });
            return -1;
        }
        order.extend((0..self.count).map(|index| self.element(index)));
        let addresses =
            Self { base: order.as_mut_ptr().cast(), count: self.count, size: size_of::<Element>() };
        addresses.sort(|left, right| {
            // SAFETY: these are elements of `order`.
            let [left, right] = [left, right].map(|it| unsafe { *it.cast::<Element>() });
            match compare(left, right) {
                0 => left.cmp(&right) as c_int,
                order => order,
            }
        });
        // SAFETY: `sorted` has room for every element, and `order` has each once. They are copied as
        // raw memory, since they may have padding.
        unsafe {
            for (index, element) in order.into_iter().enumerate() {
                sorted.as_mut_ptr().add(index * self.size).copy_from(element, self.size);
            }
            self.base.copy_from(sorted.as_ptr(), bytes);
        }
        0
    }
}

/// # Safety
/// The block outlives the result, which is given only elements that the block takes.
unsafe fn calling(block: *const Block) -> impl Fn(Element, Element) -> c_int {
    // SAFETY: a block's code takes the block and then its arguments.
    move |left, right| unsafe {
        mem::transmute::<*const c_void, BlockCode>((*block).code)(block, left, right)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn qsort_b(base: *mut u8, count: usize, size: usize, block: *const Block) {
    // SAFETY: the caller's block compares its elements.
    Array { base, count, size }.sort(unsafe { calling(block) });
}

/// BSD's `qsort_r`, whose arguments are in another order than glibc's.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn oxobjc_qsort_r(
    base: *mut u8,
    count: usize,
    size: usize,
    context: *mut c_void,
    compare: unsafe extern "C-unwind" fn(*mut c_void, Element, Element) -> c_int,
) {
    // SAFETY: the caller's function takes its context and compares its elements.
    Array { base, count, size }.sort(|left, right| unsafe { compare(context, left, right) });
}

macro_rules! stable_sorts {
    ($($with_function:ident $with_block:ident),*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $with_function(base: *mut u8, count: usize, size: usize, compare: Function) -> c_int {
            // SAFETY: the caller's function compares its elements.
            Array { base, count, size }.sort_stably(|left, right| unsafe { compare(left, right) })
        }

        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $with_block(base: *mut u8, count: usize, size: usize, block: *const Block) -> c_int {
            // SAFETY: the caller's block compares its elements.
            Array { base, count, size }.sort_stably(unsafe { calling(block) })
        }
    )*};
}
stable_sorts!(mergesort mergesort_b, heapsort heapsort_b);

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn bsearch_b(
    key: Element,
    base: *mut u8,
    count: usize,
    size: usize,
    block: *const Block,
) -> Element {
    // SAFETY: the caller's block compares its key with its elements.
    let (array, compare) = (Array { base, count, size }, unsafe { calling(block) });
    let mut range = 0..count;
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        match compare(key, array.element(middle)) {
            0 => return array.element(middle),
            ..0 => range.end = middle,
            1.. => range.start = middle + 1,
        }
    }
    ptr::null()
}
