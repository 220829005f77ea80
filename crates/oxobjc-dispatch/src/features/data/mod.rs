//! Dispatch data: a [`Rope`] as an object, which is an `NSData` if the program has Foundation.

pub mod rope;

use std::ffi::c_void;
use std::ptr;
use std::sync::OnceLock;

use crate::base::objc::{Class, Imp, NewClass, Selector};
use crate::core::object::{ClassOf, Kind, Object, Ref};
use rope::Rope;

pub struct Data {
    pub rope: Rope,
    /// A copy in one region, for `-bytes`, which promises it for as long as the object lives.
    flat: OnceLock<Option<Rope>>,
}

impl Data {
    /// Programs compare with `dispatch_data_empty`, so there is no other without bytes.
    pub fn new(rope: Rope) -> Ref<Self> {
        if rope.is_empty() { Self::empty().retain() } else { Self::distinct(rope) }
    }

    pub fn empty() -> &'static Object<Self> {
        static EMPTY: OnceLock<&Object<Data>> = OnceLock::new();
        EMPTY.get_or_init(|| Self::distinct(Rope::default()).immortalize())
    }

    fn distinct(rope: Rope) -> Ref<Self> {
        Ref::new(Self { rope, flat: OnceLock::new() })
    }

    /// Where the bytes are, or null if there are none or they are not in one region.
    pub fn address(&self) -> *const c_void {
        address(&self.rope)
    }
}

impl Object<Data> {
    /// `None` if it would be too long to count.
    pub fn concat(&self, other: &Self) -> Option<Ref<Data>> {
        self.rope.len().checked_add(other.rope.len())?;
        Some(match (self.rope.is_empty(), other.rope.is_empty()) {
            (true, _) => other.retain(),
            (_, true) => self.retain(),
            _ => Data::new(self.rope.concat(&other.rope)),
        })
    }

    /// The same bytes in one region, or `None` if there is no memory for them.
    pub fn flattened(&self) -> Option<Ref<Data>> {
        match self.rope.contiguous() {
            Some(_) => Some(self.retain()),
            None => self.rope.flattened().map(Data::new),
        }
    }

    /// An object for some of these bytes, which is this one if it is all of them.
    pub fn part(&self, part: Rope) -> Ref<Data> {
        if part.len() == self.rope.len() { self.retain() } else { Data::new(part) }
    }
}

fn address(rope: &Rope) -> *const c_void {
    let bytes = rope.contiguous().filter(|bytes| !bytes.is_empty());
    bytes.map_or(ptr::null(), |bytes| bytes.as_ptr().cast())
}

impl Kind for Data {
    fn class() -> &'static ClassOf {
        static CLASS: ClassOf = ClassOf::named(c"OS_dispatch_data");
        &CLASS
    }

    fn superclass() -> Option<Class> {
        Class::named(c"NSData")
    }

    /// `NSData` builds its other methods on `length` and `bytes`.
    #[allow(unsafe_code)]
    fn add_methods(class: &mut NewClass) {
        extern "C" fn length(this: &Object<Data>, _: Selector) -> usize {
            this.rope.len()
        }
        extern "C" fn bytes(this: &Object<Data>, _: Selector) -> *const c_void {
            let flat = this.flat.get_or_init(|| this.rope.flattened()).as_ref();
            address(
                flat.unwrap_or_else(|| {
                    fatal!("out of memory for {} bytes of data", this.rope.len())
                }),
            )
        }
        extern "C" fn class_for_coder(_: &Object<Data>, _: Selector) -> Option<Class> {
            Data::superclass()
        }
        // SAFETY: each function has the type that is encoded, and takes this class's instances.
        unsafe {
            class.add_method(c"length", length as Imp, c"Q16@0:8");
            class.add_method(c"bytes", bytes as Imp, c"r^v16@0:8");
            class.add_method(c"classForCoder", class_for_coder as Imp, c"#16@0:8");
        }
    }
}
