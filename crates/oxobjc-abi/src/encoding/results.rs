//! Where a function leaves its result on x86-64, by section 3.2.3 of the System V psABI.
//!
//! Each eight bytes of a type get a class, merged from those of the members that overlap them.

use super::{Kind, RecordLayout, Type, read_start};
use crate::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultPlace {
    /// In integer or vector registers, or nowhere.
    Registers,
    /// In `st0`, which the caller pops.
    X87,
    /// In `st0` and `st1`.
    X87Pair,
    /// At an address that the caller passes before every other argument.
    Memory,
}

impl ResultPlace {
    /// For a method or a block. If its types tell nothing, the result is taken to be in registers.
    pub fn of(signature: Text<'_>) -> Self {
        read_start(signature, Type::parse).map_or(Self::Registers, |(ty, _)| ty.result_place())
    }

    /// Whether a byte or two show that the result is in integer registers or the low half of `xmm0`.
    #[inline(always)]
    pub fn is_plainly_scalar(signature: Text<'_>) -> bool {
        const PLAIN: [bool; 256] = {
            let (mut plain, mut codes) = ([false; 256], b"@v#:*^BcCsSiIlLqQfd".as_slice());
            while let [code, rest @ ..] = codes {
                (plain[*code as usize], codes) = (true, rest);
            }
            plain
        };
        // `oneway void` is what `-release` returns.
        PLAIN[usize::from(signature.first_byte())] || signature.starts_with(b"Vv")
    }

    /// [`Self::of`], unless a quick search shows that the result is not on the x87 stack.
    pub fn if_maybe_x87(signature: Text<'_>) -> Option<Self> {
        signature.contains(b'D').then(|| Self::of(signature))
    }
}

impl Type<'_> {
    /// A wide vector is taken to have a register of its size, as it does where the compiler may use one.
    pub fn result_place(&self) -> ResultPlace {
        match self.kind() {
            Kind::Complex(part) if part.get().kind() == Kind::Scalar(b'D') => ResultPlace::X87Pair,
            // Only clang has `_Atomic` in Objective-C. It returns a scalar as if it were not atomic.
            Kind::Atomic(inner) => match inner.get().kind() {
                Kind::Record { .. } | Kind::Complex(_) => ResultPlace::Memory,
                _ => inner.get().result_place(),
            },
            _ if self.layout.is_err() => ResultPlace::Registers,
            _ => match classify(self, 0) {
                None => ResultPlace::Memory,
                Some([Class::X87, ..]) => ResultPlace::X87,
                Some(_) => ResultPlace::Registers,
            },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Padding,
    Integer,
    Sse,
    SseUp,
    X87,
    X87Up,
}

/// As many as the widest register holds.
const WORDS: usize = 8;

pub(super) type Classes = [Class; WORDS];

/// The classes of the outermost type's words, for a part that lies `offset` bytes into it. `None` is
/// the psABI's class MEMORY, which spreads to the whole.
pub(super) fn classify(ty: &Type<'_>, offset: usize) -> Option<Classes> {
    let size = ty.layout.ok()?.size;
    let mut classes = [Class::Padding; WORDS];
    if size == 0 {
        return Some(classes);
    }
    let span = offset / 8..offset.checked_add(size)?.div_ceil(8);
    let words = classes.get_mut(span.clone())?;
    match ty.kind() {
        Kind::Scalar(b'D') => words.copy_from_slice(&[Class::X87, Class::X87Up]),
        Kind::Scalar(b'f' | b'd') => words.fill(Class::Sse),
        Kind::Vector { .. } => {
            words.fill(Class::SseUp);
            words[0] = Class::Sse;
        }
        // clang puts every aggregate that has an atomic member in memory.
        Kind::Atomic(_) => return None,
        Kind::Complex(element) | Kind::Array { element, .. } => {
            let element = element.get();
            for at in (offset..offset + size).step_by(element.layout.ok()?.size) {
                merge(&mut classes, classify(&element, at)?)?;
            }
            settle(&mut classes[span])?;
        }
        Kind::Record { is_union, members, .. } => {
            let mut record = RecordLayout::new(is_union);
            for member in members?.iter() {
                let at = offset + record.place(&member.ty).ok()?;
                merge(&mut classes, classify(&member.ty, at)?)?;
            }
            settle(&mut classes[span])?;
        }
        _ => words.fill(Class::Integer),
    }
    Some(classes)
}

fn merge(classes: &mut Classes, member: Classes) -> Option<()> {
    use Class::*;
    for (class, other) in classes.iter_mut().zip(member) {
        *class = match (*class, other) {
            (a, b) if a == b => a,
            (Padding, only) | (only, Padding) => only,
            (Integer, _) | (_, Integer) => Integer,
            (X87 | X87Up, _) | (_, X87 | X87Up) => return None,
            _ => Sse,
        };
    }
    Some(())
}

/// The psABI's "post merger cleanup" of an aggregate.
fn settle(words: &mut [Class]) -> Option<()> {
    use Class::*;
    match words {
        [Sse, rest @ ..] if rest.iter().all(|&class| class == SseUp) => {}
        [_, _, _, ..] => return None,
        [first, X87Up] if *first != X87 => return None,
        [_, second @ SseUp] => *second = Sse,
        _ => {}
    }
    Some(())
}
