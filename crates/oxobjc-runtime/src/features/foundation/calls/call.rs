//! One call, as it is made or answered.
#![allow(unsafe_code)]

use std::mem::{offset_of, transmute};
use std::ptr;

use oxobjc_abi::encoding::passing::{Form, Piece, Place, Plan};

use super::processor;
use crate::base::AtomicOption;
use crate::core::messaging::arch::Returns;
use crate::core::messaging::{Imp, Sel, forward};
use crate::core::object::Obj;

/// The registers of the arguments, or of the result. The assembly relies on this order.
#[repr(C, align(16))]
pub struct Registers {
    vectors: [u128; 8],
    integers: [*mut u8; 8],
    result_address: *mut u8,
    stack: *mut u8,
    pub(super) x87: [u128; 2],
    pub(super) x87_count: usize,
}

/// A call that is being made or answered.
#[repr(C)]
pub struct Call {
    arguments: Registers,
    result: Registers,
    /// Whether a result's address comes before the receiver.
    is_shifted: bool,
}

/// The addresses of the result and of each argument, in the order of the signature.
pub type Values = *const *mut u8;

pub type Handler = unsafe extern "C-unwind" fn(Obj, Sel, &mut Call);

static HANDLER: AtomicOption<Handler> = AtomicOption::empty();

/// Has every message that no method and no forwarding target takes go to `handler`.
pub fn set_handler(handler: Handler) {
    HANDLER.replace(Some(handler));
    for returns in [Returns::InRegisters, Returns::InMemory] {
        // SAFETY: the receiver saves the arguments of any method with such a result.
        unsafe { forward::set_handler(returns, Some(processor::receiver(returns))) };
    }
}

/// What the assembly calls once it has saved a message's arguments. Runs user code.
///
/// # Safety
/// `call` has room for a [`Call`], and its arguments are those of a message to an object.
pub(super) unsafe extern "C-unwind" fn received(call: *mut Call, is_shifted: bool) {
    // SAFETY: the memory has room for a `Call`. What the assembly left unwritten is set first.
    unsafe {
        (&raw mut (*call).arguments.x87).write([0; 2]);
        (&raw mut (*call).arguments.x87_count).write(0);
        (&raw mut (*call).result).write(Registers::ZEROES);
        (&raw mut (*call).is_shifted).write(is_shifted);
        let call = &mut *call;
        let (integers, first) = (call.arguments.integers, usize::from(is_shifted));
        if is_shifted {
            call.result.integers[0] = integers[0];
        }
        if let Some((handler, receiver)) = HANDLER.get().zip(Obj::from_ptr(integers[first])) {
            handler(receiver, Sel::from_ptr(integers[first + 1].cast()), call);
        }
    }
}

impl Registers {
    const ZEROES: Self = Self {
        vectors: [0; _],
        integers: [ptr::null_mut(); _],
        result_address: ptr::null_mut(),
        stack: ptr::null_mut(),
        x87: [0; _],
        x87_count: 0,
    };

    fn at(&mut self, place: Place) -> *mut u8 {
        match place {
            Place::Integer(index) => (&raw mut self.integers[index]).cast(),
            Place::Vector(index) => (&raw mut self.vectors[index]).cast(),
            Place::X87(index) => (&raw mut self.x87[index]).cast(),
            Place::Stack(offset) => self.stack.wrapping_add(offset),
            Place::ResultAddress => (&raw mut self.result_address).cast(),
        }
    }

    /// Where a piece's bytes are.
    ///
    /// # Safety
    /// The piece is of this call's plan, and its address, if it has one, has been stored.
    unsafe fn bytes_of(&mut self, piece: &Piece) -> *mut u8 {
        let place = self.at(piece.place);
        // SAFETY: such a piece's place holds the address that was stored.
        if piece.form == Form::Address { unsafe { place.cast::<*mut u8>().read() } } else { place }
    }

    /// # Safety
    /// As for [`Self::bytes_of`], and `values` fit the plan.
    unsafe fn load(&mut self, piece: &Piece, values: Values) {
        // SAFETY: the piece lies within both its place and its value.
        unsafe { self.bytes_of(piece).copy_to(within(values, piece), piece.size) };
    }

    /// # Safety
    /// As for [`Self::load`].
    unsafe fn store(&mut self, piece: &Piece, values: Values) {
        // SAFETY: the piece lies within its value, and a narrow integer's place is a whole word.
        unsafe {
            let (from, to) = (within(values, piece), self.bytes_of(piece));
            if let Form::Extended { is_signed } = piece.form {
                let is_negative = is_signed && from.add(piece.size - 1).read() >= 0x80;
                to.write_bytes(if is_negative { 0xff } else { 0 }, 8);
            }
            from.copy_to(to, piece.size);
        }
    }
}

/// # Safety
/// `values` fit the piece's plan.
unsafe fn within(values: Values, piece: &Piece) -> *mut u8 {
    // SAFETY: there is an address for each value of the plan, and the piece lies within it.
    unsafe { values.add(piece.value).read().add(piece.offset) }
}

fn split(plan: &Plan) -> (&[Piece], &[Piece]) {
    plan.pieces.split_at(plan.pieces.partition_point(|piece| piece.value == 0))
}

fn x87_count(result: &[Piece]) -> usize {
    result.iter().filter(|piece| matches!(piece.place, Place::X87(_))).count()
}

impl Call {
    pub fn is_shifted(&self) -> bool {
        self.is_shifted
    }

    /// # Safety
    /// The plan is this call's, and `values` fit it.
    pub unsafe fn read_arguments(&mut self, plan: &Plan, values: Values) {
        for piece in split(plan).1 {
            // SAFETY: the piece is of this call's plan.
            unsafe { self.arguments.load(piece, values) };
        }
    }

    /// # Safety
    /// The plan is this call's, and `values` fit it.
    pub unsafe fn write_result(&mut self, plan: &Plan, values: Values) {
        let result = split(plan).0;
        self.result.x87_count = x87_count(result);
        for piece in result {
            let is_address = piece.form == Form::Address;
            let side = if is_address { &mut self.arguments } else { &mut self.result };
            // SAFETY: the piece is of this call's plan. An address came with the arguments.
            unsafe { side.store(piece, values) };
        }
    }
}

/// Calls `function` with the arguments among `values`, and leaves its result there. Runs user code.
///
/// # Safety
/// The plan is the function's, and `values` fit it.
pub unsafe fn make(function: Imp, plan: &Plan, values: Values) {
    let words = |size: usize| size.div_ceil(size_of::<u128>());
    // What goes by address is a copy, after the stack arguments: the callee may write to it.
    let by_address = plan.pieces.iter().filter(|piece| piece.form == Form::Address);
    let copies: usize = by_address.clone().map(|piece| words(piece.size)).sum();
    let mut memory = vec![0u128; words(plan.stack_size) + copies];
    let (result, arguments) = split(plan);
    let mut call = Call {
        arguments: Registers { stack: memory.as_mut_ptr().cast(), ..Registers::ZEROES },
        result: Registers { x87_count: x87_count(result), ..Registers::ZEROES },
        is_shifted: false,
    };
    // SAFETY: the values fit the plan, and `memory` has room for the stack and each copy. The assembly
    // takes these three arguments.
    unsafe {
        let mut spare = call.arguments.stack.add(plan.stack_size).cast::<u128>();
        for piece in by_address {
            call.arguments.at(piece.place).cast::<*mut u128>().write(spare);
            spare = spare.add(words(piece.size));
        }
        arguments.iter().for_each(|piece| call.arguments.store(piece, values));
        let perform = transmute::<*const (), unsafe extern "C-unwind" fn(&mut Call, Imp, usize)>(
            processor::perform as *const (),
        );
        perform(&mut call, function, plan.stack_size);
        for piece in result {
            let is_address = piece.form == Form::Address;
            if is_address { &mut call.arguments } else { &mut call.result }.load(piece, values);
        }
    }
}

// The offsets that the assembly uses.
pub(super) const INTEGERS: usize = offset_of!(Registers, integers);
pub(super) const RESULT_ADDRESS: usize = offset_of!(Registers, result_address);
pub(super) const STACK: usize = offset_of!(Registers, stack);
pub(super) const RESULT: usize = offset_of!(Call, result);
