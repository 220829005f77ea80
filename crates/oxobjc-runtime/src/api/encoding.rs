//! `<objc/encoding.h>`: sizes, alignments and layouts from type encodings.
//!
//! These calls have no way to report an error, and a guessed size would corrupt the caller's
//! memory, so a bad encoding is fatal. Sizes are returned as `size_t`, which also serves the
//! callers that GCC's headers told to expect `int`.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_uint};
use std::fmt::Display;
use std::mem::MaybeUninit;

use oxobjc_abi::encoding::{
    Kind, Layout, Member, NoLayout, RecordLayout, Type, read_simple, read_start, split_offset,
    split_qualifiers,
};

use crate::base::Text;
use crate::base::c_memory::{self, Out};

/// An encoding, and the exported function to name if there is something wrong with it.
#[derive(Clone, Copy)]
pub(super) struct Encoding<'a> {
    function: &'static str,
    text: Text<'a>,
}

impl<'a> Encoding<'a> {
    pub fn new(function: &'static str, text: Option<Text<'a>>) -> Self {
        let text = text.unwrap_or_else(|| fatal!("{function}: the type encoding is NULL"));
        Self { function, text }
    }

    #[inline]
    pub fn check<T>(self, result: Result<T, impl Display>) -> T {
        result.unwrap_or_else(|why| self.refuse(&why))
    }

    #[cold]
    fn refuse(self, why: &dyn Display) -> ! {
        const SHOWN: usize = 100;
        let (function, text) = (self.function, self.text.to_bytes());
        let start = String::from_utf8_lossy(&text[..text.len().min(SHOWN)]);
        let start = start.replace(char::is_control, "?");
        let more = if text.len() > SHOWN { "..." } else { "" };
        fatal!("{function}: cannot use the type encoding `{start}{more}`: {why}")
    }

    /// The first type, less any field name, and the text after it.
    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "only a closure can be forced inline")]
    fn first(self) -> (Type<'a>, Text<'a>) {
        let (member, rest) = self.check(read_start(
            self.text,
            #[inline(always)]
            |text| Member::parse(text),
        ));
        (member.ty, rest)
    }

    /// One figure from the first type's layout. It must fit in an `int`.
    #[inline]
    fn measure(self, figure: impl FnOnce(Layout) -> Result<usize, NoLayout>) -> usize {
        let layout =
            read_simple(self.text).map_or_else(|| self.first_in_full().0, |(it, _)| Ok(it));
        self.fit(self.check(layout.and_then(figure))) as usize
    }

    #[inline(always)]
    fn after_first(self) -> Text<'a> {
        read_simple(self.text).map_or_else(|| self.first_in_full().1, |(_, rest)| rest)
    }

    /// Apart, so that a simple type needs few registers.
    #[inline(never)]
    fn first_in_full(self) -> (Result<Layout, NoLayout>, Text<'a>) {
        let (ty, rest) = self.first();
        (ty.layout, rest)
    }

    #[inline(always)]
    fn after_offset(self) -> Text<'a> {
        let rest = self.text.skip_while(|byte| byte.is_ascii_digit());
        let may_have_sign = matches!(self.text.first_byte(), b'+' | b'-');
        if may_have_sign { self.split(split_offset).1 } else { rest }
    }

    fn fit(self, bytes: usize) -> c_uint {
        self.check(c_int::try_from(bytes).map_err(|_| NoLayout::TooLarge)) as c_uint
    }

    /// The prefix that `split` finds, and the text after it.
    #[inline(always)]
    fn split(self, split: impl Fn(&[u8]) -> (&[u8], &[u8])) -> (&'a [u8], Text<'a>) {
        self.check(read_start(self.text, |text| Ok(split(text))))
    }

    /// The text from `part` on, which must lie within it.
    fn starting_at(self, part: &[u8]) -> Text<'a> {
        self.text.skip(part.as_ptr().addr() - self.text.as_ptr().addr())
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_sizeof_type(text: Option<Text<'_>>) -> usize {
    Encoding::new("objc_sizeof_type", text).measure(|layout| Ok(layout.size))
}

#[unsafe(no_mangle)]
extern "C" fn objc_alignof_type(text: Option<Text<'_>>) -> usize {
    Encoding::new("objc_alignof_type", text).measure(|layout| Ok(layout.align))
}

#[unsafe(no_mangle)]
extern "C" fn objc_aligned_size(text: Option<Text<'_>>) -> usize {
    Encoding::new("objc_aligned_size", text).measure(|layout| layout.size_rounded_to(layout.align))
}

#[unsafe(no_mangle)]
extern "C" fn objc_promoted_size(text: Option<Text<'_>>) -> usize {
    let encoding = Encoding::new("objc_promoted_size", text);
    encoding.measure(|layout| layout.size_rounded_to(size_of::<usize>()))
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_type_qualifiers(text: Option<Text<'_>>) -> Text<'_> {
    Encoding::new("objc_skip_type_qualifiers", text).split(split_qualifiers).1
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_typespec(text: Option<Text<'_>>) -> Text<'_> {
    Encoding::new("objc_skip_typespec", text).after_first()
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_offset(text: Option<Text<'_>>) -> Text<'_> {
    Encoding::new("objc_skip_offset", text).after_offset()
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_argspec(text: Option<Text<'_>>) -> Text<'_> {
    let encoding = Encoding::new("objc_skip_argspec", text);
    Encoding { text: encoding.after_first(), ..encoding }.after_offset()
}

#[unsafe(no_mangle)]
extern "C" fn objc_get_type_qualifiers(text: Option<Text<'_>>) -> c_uint {
    let qualifiers = Encoding::new("objc_get_type_qualifiers", text).split(split_qualifiers).0;
    let bits = |qualifier: &u8| match qualifier {
        b'r' | b'n' => 0x01,
        b'o' => 0x02,
        b'N' => 0x03,
        b'O' => 0x04,
        b'R' => 0x08,
        b'V' => 0x10,
        b'|' => 0x20,
        _ => 0,
    };
    qualifiers.iter().map(bits).fold(0, |all, one| all | one)
}

/// `struct objc_struct_layout`: a walk over a record's members, kept in the caller's memory.
#[repr(C)]
struct Walk<'a> {
    /// The record, from its opening bracket.
    record: Text<'a>,
    /// The member after the current one, or the closing bracket.
    next: Text<'a>,
    /// The current member's type.
    current: Option<Text<'a>>,
    /// What the members before the current one fill.
    size: c_uint,
    align: c_uint,
}

impl Walk<'_> {
    /// The current member's offset, and the record with that member placed.
    fn place_current(&self, function: &'static str) -> (usize, RecordLayout) {
        let mut record = RecordLayout {
            is_union: self.record.first_byte() == b'(',
            filled: Layout { size: self.size as usize, align: self.align as usize },
        };
        let offset = self.current.map_or(record.filled.size, |text| {
            let encoding = Encoding { function, text };
            encoding.check(record.place(&encoding.first().0))
        });
        (offset, record)
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure<'a>(text: Option<Text<'a>>, walk: &mut MaybeUninit<Walk<'a>>) {
    let encoding = Encoding::new("objc_layout_structure", text);
    let ty = encoding.first().0;
    // Once the whole is known to have a size that fits, so has every step of the walk.
    encoding.fit(encoding.check(ty.layout).size);
    let Kind::Record { members: Some(members), .. } = ty.kind() else {
        encoding.refuse(&"it is not a struct or a union");
    };
    walk.write(Walk {
        record: encoding.starting_at(split_qualifiers(ty.text()).1),
        next: encoding.starting_at(members.text()),
        current: None,
        size: 0,
        align: 1,
    });
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_next_member(walk: &mut Walk<'_>) -> bool {
    let function = "objc_layout_structure_next_member";
    let filled = walk.place_current(function).1.filled;
    (walk.size, walk.align) = (filled.size as c_uint, filled.align as c_uint);
    walk.current = None;
    if !matches!(walk.next.first_byte(), b'}' | b')') {
        let encoding = Encoding::new(function, Some(walk.next));
        let (ty, next) = encoding.first();
        (walk.current, walk.next) = (Some(encoding.starting_at(ty.text())), next);
    }
    walk.current.is_some()
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_get_info<'a>(
    walk: &Walk<'a>,
    offset: Out<'_, c_uint>,
    align: Out<'_, c_uint>,
    ty: Out<'_, Option<Text<'a>>>,
) {
    let (at, record) = walk.place_current("objc_layout_structure_get_info");
    c_memory::set(offset, at as c_uint);
    c_memory::set(align, record.filled.align as c_uint);
    c_memory::set(ty, walk.current);
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_finish_structure(
    walk: &Walk<'_>,
    size: Out<'_, c_uint>,
    align: Out<'_, c_uint>,
) {
    let encoding = Encoding::new("objc_layout_finish_structure", Some(walk.record));
    let layout = encoding.check(encoding.first().0.layout);
    c_memory::set(size, layout.size as c_uint);
    c_memory::set(align, layout.align as c_uint);
}
