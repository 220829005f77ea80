//! What `clang -fobjc-runtime=macosx` emits: objc4's metadata.
#![allow(unsafe_code)]

use std::ffi::c_char;
use std::mem::offset_of;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::Relaxed};

use crate::{ClassHeader, Imp, Name, ProtocolHeader, Text, Trailing, Trusted, TrustedPtr};

#[repr(C)]
pub struct Class {
    pub header: ClassHeader,
    /// The read-only record, with Swift's flags in the low bits.
    pub data: TrustedPtr<ClassData>,
}

impl Class {
    /// The bits of `data` that are not its address.
    pub const FLAG_BITS: usize = 7;
    pub const SWIFT_BITS: usize = 3;

    pub fn data(&self) -> &'static ClassData {
        // SAFETY: every compiled class has its record, in an image that is never unloaded.
        unsafe { &*self.data.load(Relaxed).map_addr(|address| address & !Self::FLAG_BITS) }
    }

    /// Whether either of Swift's ABIs, the stable one or the one before, has marked it.
    pub fn is_swift(&self) -> bool {
        self.data.load(Relaxed).addr() & Self::SWIFT_BITS != 0
    }

    pub fn swift_initializer(&self) -> Option<SwiftInitializer> {
        let is_present =
            self.is_swift() && self.data().flags & ClassData::HAS_SWIFT_INITIALIZER != 0;
        // SAFETY: the flag says that the function follows the record.
        is_present.then(|| unsafe {
            *self.data.load(Relaxed).map_addr(|address| address & !Self::FLAG_BITS).add(1).cast()
        })?
    }
}

/// Finishes a Swift class, or makes the one that a stub stands for, and returns it.
pub type SwiftInitializer =
    unsafe extern "C-unwind" fn(*mut ClassHeader, *mut ()) -> *mut ClassHeader;

/// What stands at a class's symbol when only Swift can make the class.
#[repr(C)]
pub struct ClassStub {
    /// Where a class has its isa.
    pub kind: Trusted<AtomicUsize>,
    pub initializer: Option<SwiftInitializer>,
}

impl ClassStub {
    pub const KINDS: std::ops::Range<usize> = 1..16;
    /// Set in a class reference that still holds a stub.
    pub const REFERENCE_BIT: usize = 1;
}

/// objc4's `class_ro_t`.
#[derive(Default)]
#[repr(C)]
pub struct ClassData {
    pub flags: u32,
    pub instance_start: u32,
    pub instance_size: u32,
    /// In a metaclass that has no name, this is its class instead.
    pub ivar_layout: Option<Name>,
    pub name: Option<Name>,
    pub methods: Option<List<Method>>,
    pub protocols: Option<ProtocolList>,
    pub ivars: Option<List<Ivar>>,
    pub weak_ivar_layout: Option<Name>,
    pub properties: Option<List<Property>>,
}

impl ClassData {
    pub const META: u32 = 1 << 0;
    pub const ROOT: u32 = 1 << 1;
    pub const HAS_SWIFT_INITIALIZER: u32 = 1 << 6;
    pub const ARC: u32 = 1 << 7;
    /// It has `__weak` ivars, though it was compiled without ARC.
    pub const WEAK_WITHOUT_ARC: u32 = 1 << 9;
    pub const FORBIDS_ASSOCIATIONS: u32 = 1 << 10;
}

/// The words that an ivar layout marks. Each byte skips its high nibble and marks its low one.
pub fn marked_words(layout: &[u8]) -> impl Iterator<Item = usize> {
    let runs = layout.iter().scan(0, |end, &byte| {
        let start = *end + usize::from(byte >> 4);
        *end = start + usize::from(byte & 15);
        Some(start..*end)
    });
    runs.flatten()
}

#[repr(C)]
pub struct ListHeader {
    pub stride_and_flags: u32,
    pub count: u32,
}

impl ListHeader {
    /// Set in a method list whose entries are [`RelativeMethod`]s.
    pub const RELATIVE: u32 = 1 << 31;
    pub const STRIDE: u32 = 0xfffc;
}

/// A list that states the size of its entries, so that they can grow.
pub type List<T> = Trailing<ListHeader, T>;

impl<T: 'static> List<T> {
    pub fn count(self) -> usize {
        self.header().count as usize
    }

    #[inline]
    fn entry(self, index: usize) -> Option<NonNull<T>> {
        let stride = (self.header().stride_and_flags & ListHeader::STRIDE) as usize;
        // SAFETY: the header gives the number and the size of the entries.
        (index < self.count()).then(|| unsafe { self.first().byte_add(index * stride) })
    }

    fn addresses(self) -> impl Iterator<Item = NonNull<T>> {
        (0..).map_while(move |index| self.entry(index))
    }
}

impl List<Ivar> {
    pub fn iter(self) -> impl Iterator<Item = &'static Ivar> {
        // SAFETY: each entry starts with an `Ivar`.
        self.addresses().map(|entry| unsafe { entry.as_ref() })
    }
}

impl List<Property> {
    pub fn iter(self) -> impl Iterator<Item = &'static Property> {
        // SAFETY: each entry starts with a `Property`.
        self.addresses().map(|entry| unsafe { entry.as_ref() })
    }
}

/// How a method list names a method.
#[derive(Clone, Copy)]
pub enum MethodName {
    Text(Name),
    Reference(&'static SelectorReference),
}

/// A name until its image is mapped, and a `SEL` afterwards.
#[repr(transparent)]
pub struct SelectorReference(TrustedPtr<()>);

impl SelectorReference {
    pub fn get(&self) -> *mut () {
        self.0.load(Relaxed)
    }
}

impl List<Method> {
    /// A method's name, types and code, whichever form the list has.
    #[inline]
    pub fn get(self, index: usize) -> Option<(MethodName, Option<Name>, Option<Imp>)> {
        let entry = self.entry(index)?;
        if self.header().stride_and_flags & ListHeader::RELATIVE != 0 {
            // SAFETY: the flag says that this is the entries' form.
            return Some(unsafe { RelativeMethod::read(entry.cast()) });
        }
        // SAFETY: each entry starts with a `Method`.
        let method = unsafe { entry.as_ref() };
        Some((MethodName::Text(method.name), method.types, method.imp))
    }

    pub fn iter(self) -> impl Iterator<Item = (MethodName, Option<Name>, Option<Imp>)> {
        (0..).map_while(move |index| self.get(index))
    }
}

#[repr(C)]
pub struct Method {
    pub name: Name,
    pub types: Option<Name>,
    pub imp: Option<Imp>,
}

/// Each field is an offset from its own address, or 0 for none.
#[repr(C)]
pub struct RelativeMethod {
    pub name: i32,
    pub types: i32,
    pub imp: i32,
}

impl RelativeMethod {
    unsafe fn read(entry: NonNull<i32>) -> (MethodName, Option<Name>, Option<Imp>) {
        // SAFETY: the caller passes an entry, whose offsets lead to a reference, a string and code.
        unsafe {
            let target = |field: usize| match entry.add(field).read() {
                0 => std::ptr::null_mut(),
                offset => entry.add(field).as_ptr().wrapping_byte_offset(offset as isize),
            };
            (
                MethodName::Reference(&*target(0).cast()),
                Text::from_ptr(target(1).cast::<c_char>()),
                NonNull::new(target(2).cast()).map(|code| Imp::new(code.as_ptr())),
            )
        }
    }
}

#[repr(C)]
pub struct Ivar {
    /// The variable that compiled code reads. Only its low 32 bits count.
    pub offset: Option<&'static Trusted<AtomicI32>>,
    pub name: Option<Name>,
    pub types: Option<Name>,
    pub alignment_log2: u32,
    pub size: u32,
}

impl Ivar {
    pub fn alignment(&self) -> u32 {
        Self::alignment_of(self.alignment_log2)
    }

    pub fn alignment_of(log2: u32) -> u32 {
        1u32.checked_shl(log2).unwrap_or(8)
    }
}

#[repr(C)]
pub struct Property {
    pub name: Name,
    pub attributes: Name,
}

/// A count, then that many protocols.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ProtocolList(Trailing<usize, &'static Protocol>);

impl ProtocolList {
    pub fn as_slice(self) -> &'static [&'static Protocol] {
        // SAFETY: the header is the count.
        unsafe { self.0.entries(*self.0.header()) }
    }
}

#[repr(C)]
pub struct Protocol {
    pub header: ProtocolHeader,
    pub protocols: Option<ProtocolList>,
    /// Required instance, required class, optional instance and optional class methods.
    pub methods: [Option<List<Method>>; 4],
    pub properties: Option<List<Property>>,
    pub size: u32,
    pub flags: u32,
    /// One for each method of the four lists, in order.
    pub extended_types: Option<Trailing<(), Option<Name>>>,
    demangled_name: Option<Name>,
    pub class_properties: Option<List<Property>>,
}

impl Protocol {
    /// Older compilers' records stop after `flags`, or after a later field.
    fn has_field_at(&self, offset: usize) -> bool {
        offset < self.size as usize
    }

    pub fn class_properties(&self) -> Option<List<Property>> {
        if !self.has_field_at(offset_of!(Self, class_properties)) {
            return None;
        }
        self.class_properties
    }

    /// The encodings, with class names and block signatures, of the methods in `methods[list]`.
    pub fn extended_types(&self, list: usize) -> &'static [Option<Name>] {
        if !self.has_field_at(offset_of!(Self, extended_types)) {
            return &[];
        }
        let total =
            |lists: &[Option<List<Method>>]| lists.iter().flatten().map(|l| l.count()).sum();
        // SAFETY: the array has an entry for every method.
        let all = self.extended_types.map(|types| unsafe { types.entries(total(&self.methods)) });
        all.map_or(&[], |all| &all[total(&self.methods[..list])..total(&self.methods[..=list])])
    }
}

#[repr(C)]
pub struct Category {
    pub name: Name,
    /// Null when the class is weakly linked and absent.
    pub class: Option<&'static ClassHeader>,
    /// Instance methods, then class methods.
    pub methods: [Option<List<Method>>; 2],
    pub protocols: Option<ProtocolList>,
    /// Instance properties, then class properties, which every clang with an ELF target emits.
    pub properties: [Option<List<Property>>; 2],
}

/// The bounds of one section. Both are null when the image has none.
#[repr(C)]
pub struct Section<T> {
    start: *const T,
    stop: *const T,
}

// SAFETY: it gives out shared references only.
unsafe impl<T: Sync> Sync for Section<T> {}

impl<T> Section<T> {
    pub fn as_slice(&self) -> &[T] {
        if self.start.is_null() {
            return &[];
        }
        // SAFETY: the linker set both to the ends of one section of `T`s.
        unsafe {
            std::slice::from_raw_parts(self.start, self.stop.offset_from_unsigned(self.start))
        }
    }
}

/// What oxobjc's start object adds to an image.
#[repr(C)]
pub struct ImageRecord {
    pub version: usize,
    pub classes: Section<&'static Class>,
    pub nonlazy_classes: Section<&'static Class>,
    pub categories: Section<&'static Category>,
    pub nonlazy_categories: Section<&'static Category>,
    pub stub_categories: Section<&'static Category>,
    pub stubs: Section<&'static ClassHeader>,
    pub protocols: Section<&'static Protocol>,
    pub protocol_references: Section<TrustedPtr<ProtocolHeader>>,
    pub selector_references: Section<TrustedPtr<()>>,
    pub class_references: Section<TrustedPtr<ClassHeader>>,
    pub super_references: Section<TrustedPtr<ClassHeader>>,
    pub info: Section<[u8; 8]>,
}

impl ImageRecord {
    pub const VERSION: usize = 1;
    /// The owner of the ELF note whose payload is the distance from itself to this record.
    pub const NOTE_NAME: &[u8] = b"oxobjc\0";
}

const _: () = {
    assert!(size_of::<Class>() == 40);
    assert!(size_of::<ClassData>() == 72);
    assert!(size_of::<Ivar>() == 32);
    assert!(size_of::<Protocol>() == 96);
    assert!(size_of::<Category>() == 56);
};
