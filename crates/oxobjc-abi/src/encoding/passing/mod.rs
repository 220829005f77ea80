//! Where a call's arguments and result travel, by the target's calling convention.

#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
mod convention;

use super::{Kind, Layout, Signature, Type};

/// A register, by its number among those that carry arguments or results, or a stack offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Integer(usize),
    Vector(usize),
    X87(usize),
    Stack(usize),
    /// AArch64's `x8`.
    ResultAddress,
}

/// How some of a value's bytes travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Bytes,
    /// A narrow integer, which the other side may expect to fill its register.
    Extended {
        is_signed: bool,
    },
    /// The place holds the address of the bytes, which the callee may change.
    Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// 0 is the result, and 1 the first argument.
    pub value: usize,
    pub offset: usize,
    pub size: usize,
    pub place: Place,
    pub form: Form,
}

#[derive(Debug, Default)]
pub struct Plan {
    /// In the order of their values.
    pub pieces: Vec<Piece>,
    /// A multiple of 16.
    pub stack_size: usize,
    integers: usize,
    vectors: usize,
}

/// One argument or the result, as it is being placed.
struct Value<'a> {
    index: usize,
    ty: Type<'a>,
    layout: Layout,
}

impl Type<'_> {
    /// The layout of an argument or a result of this type, if a [`Plan`] can carry one.
    pub fn passed_layout(&self) -> Option<Layout> {
        match self.kind() {
            Kind::Scalar(b'v') => Some(Layout::EMPTY),
            Kind::Array { .. } => Some(Layout::POINTER),
            // The registers that a wider vector would need are not saved.
            Kind::Vector { .. } => self.layout.ok().filter(|layout| layout.size <= 16),
            _ => self.layout.ok().filter(|layout| layout.align <= 16 && layout.size < 1 << 31),
        }
    }
}

impl Plan {
    /// `None` if the signature does not tell enough. `has_result_address` overrules its result's
    /// type, which shows neither `packed` nor a C++ destructor.
    pub fn new(signature: Signature<'_>, has_result_address: Option<bool>) -> Option<Self> {
        let mut plan = Self::default();
        for (index, ty) in signature.types().enumerate() {
            let mut ty = ty.ok()?;
            let layout = ty.passed_layout()?;
            match ty.kind() {
                Kind::Array { .. } => ty = Type::parse(b"*").ok()?.0,
                Kind::Atomic(inner) if matches!(inner.get().kind(), Kind::Scalar(_)) => {
                    ty = inner.get();
                }
                _ => {}
            }
            let value = Value { index, ty, layout };
            if index == 0 {
                convention::place_result(&mut plan, &value, has_result_address);
            } else if layout.size > 0 {
                convention::place_argument(&mut plan, &value);
            }
        }
        plan.stack_size = plan.stack_size.next_multiple_of(16);
        Some(plan)
    }

    /// Places at most `size` bytes, as the value may end sooner.
    fn add(&mut self, value: &Value<'_>, offset: usize, size: usize, place: Place) {
        let form = match value.ty.kind() {
            Kind::Scalar(b'c' | b's' | b'i') => Form::Extended { is_signed: true },
            Kind::Scalar(b'C' | b'S' | b'I' | b'B') => Form::Extended { is_signed: false },
            _ => Form::Bytes,
        };
        let size = size.min(value.layout.size - offset);
        self.pieces.push(Piece { value: value.index, offset, size, place, form });
    }

    fn add_address(&mut self, value: &Value<'_>, place: Place) {
        let size = value.layout.size;
        self.pieces.push(Piece { value: value.index, offset: 0, size, place, form: Form::Address });
    }

    fn take_stack(&mut self, layout: Layout) -> Place {
        let offset = self.stack_size.next_multiple_of(layout.align);
        self.stack_size = offset + layout.size.next_multiple_of(8);
        Place::Stack(offset)
    }

    fn add_on_stack(&mut self, value: &Value<'_>) {
        let place = self.take_stack(value.layout);
        self.add(value, 0, value.layout.size, place);
    }

    fn take_integer(&mut self) -> Place {
        self.integers += 1;
        Place::Integer(self.integers - 1)
    }

    fn take_vector(&mut self) -> Place {
        self.vectors += 1;
        Place::Vector(self.vectors - 1)
    }

    /// A result has the registers to itself, so the arguments start again from the first.
    fn add_result(&mut self, place: impl FnOnce(&mut Self)) {
        place(self);
        (self.integers, self.vectors) = (0, 0);
    }
}
