//! What gcc emits, and what `clang -fobjc-runtime=gnustep-1.x` adds to it.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_long};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicI32, AtomicIsize, AtomicUsize, Ordering::Relaxed};

use crate::{
    ClassHeader, Imp, Name, ProtocolHeader, SelectorRecord, Text, Trailing, Trusted, TrustedPtr,
};

/// With `Class.ivar`, the name of the variable from which gnustep-1.x code reads an ivar's offset.
pub const IVAR_OFFSET_PREFIX: &str = "__objc_ivar_offset_value_";

/// One object file, as passed to `__objc_exec_class`.
#[repr(C)]
pub struct Module {
    pub version: usize,
    pub size: usize,
    pub source_name: Option<Name>,
    pub symbols: Trailing<Symbols, Option<NonNull<()>>>,
}

// SAFETY: the pointers lead to records that are themselves `Sync`.
unsafe impl Sync for Module {}

/// Followed by the classes, the categories and one pointer to the static instances.
#[repr(C)]
pub struct Symbols {
    selector_count: usize,
    selectors: Option<NonNull<SelectorRecord>>,
    pub class_count: u16,
    pub category_count: u16,
}

impl Module {
    /// gcc's, clang's with non-fragile ivars, and clang's with ARC.
    pub const VERSIONS: std::ops::RangeInclusive<usize> = 8..=10;

    /// # Safety
    /// `Symbols` describes that range as entries of type `T`.
    unsafe fn definitions<T>(&self, skip: usize, count: usize) -> &'static [T] {
        // SAFETY: the entries follow `Symbols` in the same record.
        unsafe {
            NonNull::slice_from_raw_parts(self.symbols.first().add(skip).cast(), count).as_ref()
        }
    }

    pub fn classes(&self) -> &'static [&'static Class] {
        // SAFETY: the classes come first.
        unsafe { self.definitions(0, self.symbols.header().class_count.into()) }
    }

    pub fn categories(&self) -> &'static [&'static Category] {
        // SAFETY: the categories follow the classes.
        unsafe {
            self.definitions(self.classes().len(), self.symbols.header().category_count.into())
        }
    }

    /// The constant strings and `@protocol` objects, in lists by class.
    pub fn static_instances(&self) -> impl Iterator<Item = StaticInstances> + use<> {
        // SAFETY: that pointer follows the categories.
        let lists: Option<NonNull<Option<StaticInstances>>> =
            unsafe { self.definitions(self.classes().len() + self.categories().len(), 1)[0] };
        // SAFETY: the array ends with a null.
        lists.into_iter().flat_map(|first| unsafe { until_null(first) })
    }

    pub fn selectors(&self) -> impl Iterator<Item = &'static SelectorRecord> + use<> {
        // gcc leaves the count at 0, but both compilers end the array with a nameless record.
        self.symbols.header().selectors.into_iter().flat_map(|first| {
            // SAFETY: reading stops at that record.
            let records = (0..).map(move |index| unsafe { first.add(index).as_ref() });
            records.take_while(|record| !record.name.load(Relaxed).is_null())
        })
    }
}

unsafe fn until_null<T: Copy>(first: NonNull<Option<T>>) -> impl Iterator<Item = T> {
    // SAFETY: the caller promises a null, at which this stops.
    (0..).map_while(move |index| unsafe { first.add(index).read() })
}

/// A class name, then objects that need that class as their isa, then a null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct StaticInstances(Trailing<Name, Option<&'static TrustedPtr<ClassHeader>>>);

impl StaticInstances {
    pub fn class_name(self) -> Name {
        *self.0.header()
    }

    /// The isa word of each object.
    pub fn iter(self) -> impl Iterator<Item = &'static TrustedPtr<ClassHeader>> {
        // SAFETY: the array ends with a null.
        unsafe { until_null(self.0.first()) }
    }
}

/// As compiled, the header's last three words are the superclass's name, the name and the version.
#[repr(C)]
pub struct Class {
    pub header: ClassHeader,
    pub info: Trusted<AtomicUsize>,
    /// Negative when the ivars are non-fragile: then it is the size of the class's own part.
    pub instance_size: Trusted<AtomicIsize>,
    pub ivars: Option<Counted<Ivar>>,
    pub methods: Option<Chained<Method>>,
    /// Three words that the compilers leave to the runtime.
    pub spare: [TrustedPtr<()>; 3],
    pub protocols: Option<ProtocolList>,
    pub gc_type: usize,
}

impl Class {
    pub const META: usize = 0x2;
    /// The record is an [`ExtendedClass`].
    pub const EXTENDED: usize = 0x10;
}

/// A class as clang writes it.
#[repr(C)]
pub struct ExtendedClass {
    pub base: Class,
    pub abi_version: c_long,
    /// The variables that compiled code reads, one for each ivar.
    ivar_offsets: Option<Trailing<(), &'static Trusted<AtomicI32>>>,
    pub properties: Option<PropertyList>,
    pub strong_ivars: Bitmap,
    pub weak_ivars: Bitmap,
}

impl ExtendedClass {
    pub fn ivar_offsets(&self) -> &'static [&'static Trusted<AtomicI32>] {
        let count = self.base.ivars.map_or(0, |ivars| ivars.as_slice().len());
        // SAFETY: the array is as long as the ivar list.
        self.ivar_offsets.map_or(&[], |offsets| unsafe { offsets.entries(count) })
    }
}

/// One bit for each ivar: in the word itself if that is odd, else in the list that it points at.
#[repr(transparent)]
pub struct Bitmap(Option<Counted<u32>>);

impl Bitmap {
    pub fn contains(&self, index: usize) -> bool {
        let Some(list) = self.0 else { return false };
        match list.0.address() {
            word if word & 1 == 1 => index < 63 && word >> (index + 1) & 1 == 1,
            _ => list.as_slice().get(index / 32).is_some_and(|word| word >> (index % 32) & 1 == 1),
        }
    }
}

/// An `int` count, then the entries.
#[repr(transparent)]
pub struct Counted<T>(Trailing<c_int, T>);

/// An unused link and an `int` count, then the entries.
#[repr(transparent)]
pub struct Chained<T>(Trailing<ChainHeader, T>);

#[repr(C)]
pub struct ChainHeader {
    next: usize,
    pub count: c_int,
}

macro_rules! list {
    ($list:ident, |$header:ident| $count:expr) => {
        impl<T> Clone for $list<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $list<T> {}

        impl<T: 'static> $list<T> {
            pub fn as_slice(self) -> &'static [T] {
                let $header = self.0.header();
                // SAFETY: the header has the count.
                unsafe { self.0.entries($count as usize) }
            }
        }
    };
}

list!(Counted, |header| *header);
list!(Chained, |header| header.count);

pub type ProtocolList = Chained<&'static Protocol>;

/// An `int` count and an unused link, then the entries.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct PropertyList(Trailing<[c_int; 4], Property>);

impl PropertyList {
    pub fn as_slice(self) -> &'static [Property] {
        // SAFETY: the header starts with the count.
        unsafe { self.0.entries(self.0.header()[0] as usize) }
    }
}

#[repr(C)]
pub struct Method {
    pub name: Name,
    pub types: Option<Name>,
    pub imp: Option<Imp>,
}

#[repr(C)]
pub struct MethodDescription {
    pub name: Name,
    pub types: Option<Name>,
}

#[repr(C)]
pub struct Ivar {
    pub name: Option<Name>,
    pub types: Option<Name>,
    pub offset: Trusted<AtomicI32>,
}

#[repr(C)]
pub struct Property {
    name: Name,
    pub flags: [u8; 4],
    pub getter: [Option<Name>; 2],
    pub setter: [Option<Name>; 2],
}

impl Property {
    /// The name and the attribute string. From gnustep-1.6 on, the name field holds both: a zero,
    /// the offset of the name, the attributes, the name.
    pub fn name_and_attributes(&self) -> (Name, Name) {
        if !self.name.to_bytes().is_empty() {
            return (self.name, Text::new(c""));
        }
        // SAFETY: the leading zero says that the rest follows. The offset is one byte and wraps for
        // long attributes, so the name is found by their length.
        unsafe {
            let attributes = Text::from_ptr(self.name.as_ptr().add(2)).unwrap_or(self.name);
            let name = attributes.as_ptr().add(attributes.to_bytes().len() + 1);
            (Text::from_ptr(name).unwrap_or(self.name), attributes)
        }
    }
}

#[repr(C)]
pub struct Category {
    pub name: Name,
    pub class_name: Name,
    /// Instance methods, then class methods.
    pub methods: [Option<Chained<Method>>; 2],
    pub protocols: Option<ProtocolList>,
}

impl Category {
    /// clang lists a file's protocols in a category on this class, which does not exist.
    pub const PROTOCOL_HOLDER: Name = Text::new(c"__ObjC_Protocol_Holder_Ugly_Hack");
}

/// As compiled, the isa is a version number.
#[repr(C)]
pub struct Protocol {
    pub header: ProtocolHeader,
    pub protocols: Option<ProtocolList>,
    /// Instance methods, then class methods.
    pub methods: [Option<Counted<MethodDescription>>; 2],
}

impl Protocol {
    pub const VERSION: usize = 2;
    /// The record is an [`ExtendedProtocol`].
    pub const EXTENDED_VERSION: usize = 3;
}

#[repr(C)]
pub struct ExtendedProtocol {
    pub base: Protocol,
    pub optional_methods: [Option<Counted<MethodDescription>>; 2],
    /// Required properties, then optional ones.
    pub properties: [Option<PropertyList>; 2],
}

const _: () = {
    assert!(size_of::<Module>() == 32);
    assert!(size_of::<Class>() == 104);
    assert!(size_of::<ExtendedClass>() == 144);
    assert!(size_of::<Property>() == 48);
};
