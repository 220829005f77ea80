//! What `clang -fobjc-runtime=gnustep-2.x` emits. Versions 2.0 to 2.2 share these records.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_long};
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicUsize, Ordering::Relaxed};

use crate::{
    ClassHeader, Imp, Name, ProtocolHeader, SelectorRecord, Trailing, Trusted, TrustedPtr,
};

/// The sections of one image, as passed to `__objc_load`.
#[repr(C)]
pub struct Image {
    pub version: u64,
    pub selectors: Section<SelectorRecord>,
    pub classes: Section<&'static Class>,
    pub class_references: Section<&'static Class>,
    pub categories: Section<Category>,
    pub protocols: Section<Protocol>,
    pub protocol_references: Section<TrustedPtr<Protocol>>,
    pub aliases: Section<Alias>,
    pub strings: Section<ConstantString>,
}

impl Image {
    pub const VERSION: u64 = 0;
}

/// The bounds of an array that the linker has gathered.
#[repr(C)]
pub struct Section<T> {
    start: *const T,
    stop: *const T,
}

// SAFETY: it gives out shared references only.
unsafe impl<T: Sync> Sync for Section<T> {}

impl<T: 'static> Section<T> {
    /// The entries, less the zeroed ones with which clang makes sure that each section exists.
    pub fn iter(&self) -> impl Iterator<Item = &'static T> + use<T> {
        let start = self.start;
        let count = self.capacity();
        // SAFETY: the index is within the section. Every entry starts with a pointer, and is a
        // whole `T` unless that is null.
        (0..count).filter_map(move |index| unsafe {
            let entry = start.add(index);
            let first_word = AtomicPtr::<()>::from_ptr(entry.cast_mut().cast());
            (!first_word.load(Relaxed).is_null()).then(|| &*entry)
        })
    }

    /// At least as many as [`Self::iter`] gives.
    pub fn capacity(&self) -> usize {
        (self.stop.addr() - self.start.addr()) / size_of::<T>()
    }
}

/// The start of a list, which says how long it is and how far apart its entries lie.
pub trait ListHeader: 'static {
    fn count_and_stride(&self) -> (usize, usize);
}

/// A list whose entries a later compiler may lengthen.
#[repr(transparent)]
pub struct List<H, T>(Option<Trailing<H, T>>);

impl<H, T> Clone for List<H, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H, T> Copy for List<H, T> {}

impl<H: ListHeader, T: 'static> List<H, T> {
    pub fn count(self) -> usize {
        self.0.map_or(0, |list| list.header().count_and_stride().0)
    }

    pub fn get(self, index: usize) -> Option<&'static T> {
        let list = self.0?;
        let (count, stride) = list.header().count_and_stride();
        // SAFETY: the header describes the entries that follow it.
        (index < count).then(|| unsafe { list.first().byte_add(index * stride).as_ref() })
    }

    pub fn iter(self) -> impl Iterator<Item = &'static T> {
        (0..).map_while(move |index| self.get(index))
    }
}

macro_rules! list_header {
    ($name:ident { $($field:ident: $type:ty),* }, |$header:ident| $stride:expr) => {
        #[repr(C)]
        pub struct $name { $(pub $field: $type),* }

        impl ListHeader for $name {
            fn count_and_stride(&self) -> (usize, usize) {
                let $header = self;
                (self.count as usize, $stride as usize)
            }
        }
    };
}

list_header!(MethodsHeader { next: usize, count: c_int, stride: usize }, |list| list.stride);
list_header!(IvarsHeader { count: c_int, stride: usize }, |list| list.stride);
list_header!(PropertiesHeader { count: c_int, stride: c_int, next: usize }, |list| list.stride);
list_header!(RequirementsHeader { count: c_int, stride: c_int }, |list| list.stride);
list_header!(ProtocolsHeader { next: usize, count: usize }, |_list| size_of::<&Protocol>());

pub type MethodList = List<MethodsHeader, Method>;
pub type PropertyList = List<PropertiesHeader, Property>;
pub type ProtocolList = List<ProtocolsHeader, &'static Protocol>;

/// As compiled, the header's last two words are the name and zero, and a metaclass's first two
/// are null.
#[repr(C)]
pub struct Class {
    pub header: ClassHeader,
    pub info: Trusted<AtomicUsize>,
    /// Minus the size that the class adds to its superclass.
    pub instance_size: c_long,
    pub ivars: List<IvarsHeader, Ivar>,
    pub methods: MethodList,
    /// Five words that the compiler leaves to the runtime.
    pub spare: [TrustedPtr<()>; 5],
    pub protocols: ProtocolList,
    extra_data: usize,
    abi_version: c_long,
    pub properties: PropertyList,
}

impl Class {
    pub const META: usize = 1;
    /// A direct class method calls `objc_send_initialize` while this bit of `info` is clear.
    pub const INITIALIZED: usize = 1 << 8;
}

#[repr(C)]
pub struct Method {
    pub imp: Option<Imp>,
    /// It has the plain types.
    pub selector: &'static SelectorRecord,
    pub extended_types: Option<Name>,
}

#[repr(C)]
pub struct Requirement {
    /// It has the plain types.
    pub selector: &'static SelectorRecord,
    pub extended_types: Option<Name>,
}

/// A bit-field has the type, size and alignment that it was declared with, and the offset of the
/// byte in which it starts.
#[repr(C)]
pub struct Ivar {
    pub name: Option<Name>,
    pub types: Option<Name>,
    /// The variable that compiled code reads. As compiled, it counts from the end of the superclass
    /// as clang saw it, and is negative in that superclass's tail padding.
    pub offset: &'static Trusted<AtomicI32>,
    pub size: u32,
    flags: u32,
}

impl Ivar {
    /// 0 if unknown, 1 for strong, 2 for weak and 3 for unretained.
    pub fn ownership(&self) -> usize {
        self.flags as usize & 3
    }

    pub fn alignment(&self) -> u32 {
        1 << (self.flags >> 3 & 31)
    }
}

#[repr(C)]
pub struct Property {
    pub name: Name,
    pub attributes: Name,
}

#[repr(C)]
pub struct Category {
    pub name: Name,
    pub class_name: Name,
    /// Instance methods, then class methods.
    pub methods: [MethodList; 2],
    pub protocols: ProtocolList,
    /// Instance properties, then class properties.
    pub properties: [PropertyList; 2],
}

/// As compiled, the isa is [`Self::VERSION`].
#[repr(C)]
pub struct Protocol {
    pub header: ProtocolHeader,
    pub protocols: ProtocolList,
    /// Required, then optional; in each, instance methods, then class methods.
    pub methods: [[List<RequirementsHeader, Requirement>; 2]; 2],
    /// Instance properties, then class properties; in each, required, then optional.
    pub properties: [[PropertyList; 2]; 2],
}

impl Protocol {
    pub const VERSION: usize = 4;
}

/// A `@compatibility_alias`.
#[repr(C)]
pub struct Alias {
    pub name: Name,
    pub class: &'static Option<&'static Class>,
}

/// A string literal. Those of up to eight ASCII characters are small objects instead.
#[repr(C)]
pub struct ConstantString {
    pub isa: TrustedPtr<Class>,
    flags_length_size_and_hash: [u32; 4],
    characters: usize,
}

const _: () = {
    assert!(size_of::<Image>() == 136);
    assert!(size_of::<Class>() == 136);
    assert!(size_of::<Category>() == 56);
    assert!(size_of::<Protocol>() == 88);
    assert!(size_of::<ConstantString>() == 32);
};
