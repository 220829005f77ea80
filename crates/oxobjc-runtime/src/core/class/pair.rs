//! Classes that are made at run time. They have no record, and are realized from birth.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use oxobjc_abi::ClassHeader;
use oxobjc_abi::swift::Kind;

use super::{Class, Flags, Realized, Runtime, swift_names};
use crate::base::{Text, c_memory};
use crate::core::messaging::{cache, slot, stubs};
use crate::records::{Abi, Dialect, Ivar, Ownership};

/// The size of a class object on Apple's ABI, after which a class's extra bytes start.
pub const CLASS_SIZE: usize = size_of::<oxobjc_abi::apple::Class>();

/// # Safety
/// The caller gives it its links and its realized data before anything else uses it.
pub(super) unsafe fn allocate_class_object(extra_bytes: usize) -> Class {
    let class = Class(c_memory::zeroed::<ClassHeader>(CLASS_SIZE.saturating_add(extra_bytes)));
    // SAFETY: a new class starts with the empty cache.
    unsafe { class.header().cache.store(cache::EMPTY, Relaxed) };
    class
}

impl Runtime {
    /// A new class and metaclass, or `None` if the name is taken or the superclass is unfinished.
    pub fn allocate_pair(
        &mut self,
        superclass: Option<Class>,
        name: Text<'_>,
        extra_bytes: usize,
    ) -> Option<Class> {
        self.can_make_pair(superclass, name)
            .then(|| self.allocate_nameless_pair(superclass, name, extra_bytes))
    }

    /// The same in the caller's memory, which is zeroed or holds a built-in class to be replaced.
    ///
    /// # Safety
    /// Each has room for a class's header, and is used for nothing else until the pair is disposed of.
    pub unsafe fn initialize_pair(
        &mut self,
        superclass: Option<Class>,
        name: Text<'_>,
        memory: [NonNull<ClassHeader>; 2],
    ) -> Option<Class> {
        if !self.can_make_pair(superclass, name) {
            return None;
        }
        let [class, metaclass] = memory.map(Class);
        if !class.state_word().is_null()
            && self.unname_compiled_class(class)
            && class.if_realized().is_some()
        {
            class.unlink_from_superclass(self);
        }
        for class in [class, metaclass] {
            // SAFETY: a new class starts with the empty cache.
            unsafe { class.header().cache.store(cache::EMPTY, Relaxed) };
        }
        self.make_pair([class, metaclass], superclass, name)
            .realized()
            .mark(self, Flags::IN_CALLERS_MEMORY);
        Some(class)
    }

    fn can_make_pair(&mut self, superclass: Option<Class>, name: Text<'_>) -> bool {
        let above = superclass.map(|superclass| self.realize(superclass));
        let is_unfit = superclass.is_some_and(Class::is_meta)
            || above.is_some_and(|above| above.has(Flags::UNDER_CONSTRUCTION));
        !is_unfit
            && self.class_named(name).is_none()
            && swift_names::find_mangled(Kind::Class, name, |name| self.class_named(name)).is_none()
    }

    /// Allocates a pair under a realized superclass, whether or not the name could be registered.
    pub(super) fn allocate_nameless_pair(
        &mut self,
        superclass: Option<Class>,
        name: Text<'_>,
        extra_bytes: usize,
    ) -> Class {
        // SAFETY: `make_pair` links and realizes both.
        self.make_pair(
            [(); 2].map(|()| unsafe { allocate_class_object(extra_bytes) }),
            superclass,
            name,
        )
    }

    fn make_pair(
        &mut self,
        [class, metaclass]: [Class; 2],
        superclass: Option<Class>,
        name: Text<'_>,
    ) -> Class {
        // SAFETY: the metaclass is the other half of the pair.
        unsafe { class.header().isa.store(metaclass.as_ptr(), Relaxed) };
        let name = Text::new(Box::leak(name.as_c_str().into()));
        let dialect = superclass.map_or(Dialect::Apple, Class::dialect);
        let size = superclass.map_or(size_of::<Class>(), Class::instance_size);
        let realized = Realized::new(class, name, Abi::None, dialect, size as u32);
        realized.mark(self, Flags::UNDER_CONSTRUCTION);
        self.install(realized, superclass);
        class
    }

    pub fn register_pair(&mut self, class: Class) {
        let realized = self.realize(class);
        if class.is_meta() || !realized.has(Flags::UNDER_CONSTRUCTION) {
            return class.warn_of_duplicate(format_args!(
                "cannot register {class}: it is not a class under construction"
            ));
        }
        realized.change_flags(self, Flags::UNDER_CONSTRUCTION, Flags::empty());
        self.name_made_class(class);
    }

    /// Adds an ivar to a class under construction, and says whether it could.
    pub fn add_ivar(
        &mut self,
        class: Class,
        name: Option<Text<'_>>,
        size: usize,
        alignment_log2: u8,
        types: Text<'_>,
    ) -> bool {
        let realized = self.realize(class);
        let place = || {
            let alignment = 1u32.checked_shl(alignment_log2.into())?;
            let offset =
                realized.instance_size.load(Relaxed).checked_next_multiple_of(alignment)?;
            Some((offset, offset.checked_add(size.try_into().ok()?)?))
        };
        let name = name.filter(|name| !name.to_bytes().is_empty());
        let is_open = !class.is_meta() && realized.has(Flags::UNDER_CONSTRUCTION);
        // As in objc4, a superclass's ivar of the same name is only shadowed.
        let is_taken = name.is_some_and(|name| class.own_ivar(self, name).is_some());
        let Some((offset, end)) = place().filter(|_| is_open && !is_taken) else {
            return false;
        };

        let name = name.map(|name| self.keep(name.as_c_str()));
        let types = Some(self.keep(types.as_c_str()));
        class.push_ivar(
            self,
            Ivar { name, types, offset: offset as isize, ownership: Ownership::Unknown },
        );
        realized.instance_size.store(end, Relaxed);
        true
    }

    /// Frees a pair that was made at run time, with everything that was added to it.
    ///
    /// # Safety
    /// It was made at run time and has no subclass. No handle to it, its name, its members or its
    /// instances is used again.
    pub unsafe fn dispose_pair(&mut self, class: Class) {
        self.unname_made_class(class);
        class.unlink_from_superclass(self);
        slot::invalidate_all(self);
        stubs::release_those_of(self, class);
        // SAFETY: `allocate_pair` made each of these, and the caller has finished with them.
        unsafe {
            let realized = Box::from_raw(class.realized().as_ptr());
            drop(CString::from_raw(realized.name.as_ptr().cast_mut()));
            if !realized.has(Flags::IN_CALLERS_MEMORY) {
                libc::free(realized.metaclass.as_ptr().cast());
                libc::free(class.as_ptr().cast());
            }
        }
    }

    pub fn check_disposable(&self, class: Class) -> Result<(), String> {
        let is_pair = !class.is_meta() && !class.is_hidden() && class.original() == class;
        if class.record().is_some() || !is_pair {
            return Err("objc_allocateClassPair did not make it".into());
        }
        if let Some(copy) = class.duplicates(self).first() {
            return Err(format!("its duplicate, {copy}, shares its metaclass"));
        }
        class
            .first_subclass(self)
            .map_or(Ok(()), |subclass| Err(format!("it still has a subclass, {subclass}")))
    }
}
