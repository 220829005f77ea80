//! Classes: their three layers of data, and everything that changes them.
//!
//! A class starts as the compiler's read-only record. Realization adds a [`Realized`], which the
//! class shares with its metaclass, and a later change adds an extension to one side of that.

#[macro_use]
mod lock;
#[macro_use]
pub mod builtin;

pub mod category;
mod conformance;
mod data;
pub mod hidden_class;
pub mod images;
mod initialize;
mod listings;
mod members;
pub mod memo;
mod method;
mod method_index;
mod methods;
mod owned;
pub mod pair;
pub mod protocol;
mod protocol_queries;
mod realize;
mod registry;
mod remap;
mod reshape;
mod shared;
mod shortcuts;
mod strings;
pub mod swift;
pub mod swift_names;
mod tree;

use std::fmt;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use oxobjc_abi::ClassHeader;

pub use data::{Flags, Realized};
pub use lock::{Guarded, RUNTIME, Runtime, runtime};
pub use members::Property;
pub use method::Method;
pub use method_index::Found;
pub use owned::ClassOwned;
pub use realize::{Unrealizable, try_realize};
pub use registry::{
    all_classes, count_of_classes, named, named_at_constant_address, registered, remembered_at,
};

use crate::base::Text;
use crate::base::sync::Guard;
use crate::core::messaging::cache::{self, Cache};
use crate::core::object::Obj;
use crate::records::header::{ABI_SHIFT, FIRST_ADDRESS, STATE_BITS, unrealized_state};
use crate::records::{Abi, ClassRecord, Dialect, MemberKind};

/// A class or a metaclass, realized or not. It may be used until the class is disposed of.
///
/// Word 3 of it is its state. Before realization that is a small number that names the ABI.
/// Afterwards it is the address of the [`Realized`] with the four bits below.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Class(NonNull<ClassHeader>);

/// Instances can be retained and released without a message. `permit::add_if_held` tests this bit.
const COUNTS_DIRECTLY: usize = 1;
const META: usize = 2;
/// See [`hidden_class`].
const HIDDEN: usize = 4;
/// Instances are certain to need the message.
const COUNTS_BY_MESSAGE: usize = 8;

// SAFETY: no thread owns a class.
#[allow(unsafe_code)]
unsafe impl Send for Class {}
// SAFETY: everything that a `Class` changes is atomic, or is under the runtime lock.
#[allow(unsafe_code)]
unsafe impl Sync for Class {}

#[allow(unsafe_code)]
impl Class {
    /// The class that a record starts with. One of a GNU ABI must have been adopted.
    ///
    /// # Safety
    /// The header starts a class or a Swift stub that was compiled, or that the runtime laid out.
    /// A stub is only compared, remapped, or asked [`Self::is_stub`].
    pub unsafe fn at(header: &'static ClassHeader) -> Self {
        Self(NonNull::from(header))
    }

    /// Takes over a compiled class of a GNU ABI and its metaclass, whose names have been saved.
    ///
    /// # Safety
    /// The header starts a class's record for this ABI, and no `Class` has been made of it.
    pub unsafe fn adopt(header: &'static ClassHeader, abi: Abi) -> Self {
        // SAFETY: a class's record starts there, by this function's contract.
        let class = unsafe { Self::at(header) };
        for header in [class.header(), class.isa().header()] {
            // SAFETY: these are the words of any unrealized class, and the old ones were saved.
            unsafe {
                header.cache.store(cache::EMPTY, Relaxed);
                header.state.store(unrealized_state(abi), Relaxed);
            }
        }
        // SAFETY: an unrealized metaclass may lack an isa. gcc puts a name there, which is no class.
        unsafe { class.isa().header().isa.store(std::ptr::null_mut(), Relaxed) };
        class
    }

    /// # Safety
    /// `pointer` is null or a class.
    #[inline(always)]
    pub unsafe fn from_ptr(pointer: *mut ClassHeader) -> Option<Self> {
        NonNull::new(pointer).map(Self)
    }

    pub fn as_ptr(self) -> *mut ClassHeader {
        self.0.as_ptr()
    }

    /// A metaclass is an object only once it is realized, and a future class once it has arrived.
    #[inline(always)]
    pub fn as_object(self) -> Obj {
        self.isa();
        // SAFETY: it has a class, so it is an object, and its address is not null.
        unsafe { Obj::from_ptr(self.as_ptr()).unwrap_unchecked() }
    }

    #[inline(always)]
    fn header(&self) -> &ClassHeader {
        // SAFETY: a `Class` is made only from a class, and whoever disposes of that promises to stop.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    pub fn cache(&self) -> &Cache {
        // SAFETY: a class's cache word starts as `EMPTY`, and only its `Cache` writes to it after
        // that.
        unsafe { Cache::in_word(self.header().cache.atomic()) }
    }

    #[inline(always)]
    fn state_word(self) -> *mut () {
        self.header().state.load(Acquire)
    }

    #[inline(always)]
    pub fn if_realized(self) -> Option<ClassOwned<Realized>> {
        let word = self.state_word();
        // SAFETY: a state this large is the address of one, which lives as long as the class.
        (word.addr() >= FIRST_ADDRESS)
            .then(|| unsafe { ClassOwned::new(word.map_addr(|a| a & !STATE_BITS).cast()) })
    }

    /// Realizes the class if need be, for which the runtime lock must be free.
    #[inline(always)]
    pub fn realized(self) -> ClassOwned<Realized> {
        self.if_realized().unwrap_or_else(|| realize::now(self))
    }

    fn publish(self, realized: ClassOwned<Realized>, kind: MemberKind) {
        let bits = if kind == MemberKind::Class { META } else { 0 };
        let word = realized.as_ptr().map_addr(|address| address | bits);
        // SAFETY: the word is the address of its realized data, with the bit for its side.
        unsafe { self.header().state.store(word.cast(), Release) };
    }

    #[inline(always)]
    pub fn counts_directly(self) -> bool {
        self.header().state.load(Relaxed).addr() & COUNTS_DIRECTLY != 0
    }

    #[inline(always)]
    pub fn counts_by_message(self) -> bool {
        self.header().state.load(Relaxed).addr() & COUNTS_BY_MESSAGE != 0
    }

    /// Says how instances are counted, with one of the two bits for that or with neither.
    fn set_counting(self, _: &mut Runtime, bit: usize) {
        let word = self.state_word().map_addr(|a| a & !(COUNTS_DIRECTLY | COUNTS_BY_MESSAGE) | bit);
        // SAFETY: only a flag changes, under the runtime lock.
        unsafe { self.header().state.store(word, Release) };
    }

    #[inline(always)]
    pub fn is_hidden(self) -> bool {
        let word = self.state_word().addr();
        word & HIDDEN != 0 && word >= FIRST_ADDRESS
    }

    /// Whether it is realized and not hidden, in one look.
    #[inline(always)]
    pub fn is_realized_and_visible(self) -> bool {
        let word = self.state_word().addr();
        word >= FIRST_ADDRESS && word & HIDDEN == 0
    }

    fn mark_hidden(self, _: &mut Runtime) {
        let word = self.state_word().map_addr(|a| a | HIDDEN);
        // SAFETY: only a flag changes, under the runtime lock.
        unsafe { self.header().state.store(word, Release) };
    }

    #[inline(always)]
    fn abi(self) -> Abi {
        let word = self.state_word().addr();
        self.if_realized().map_or_else(|| Abi::ALL[word >> ABI_SHIFT], |realized| realized.abi)
    }

    /// The compiler's record, which a class made at run time lacks.
    #[inline]
    pub fn record(self) -> Option<&'static dyn ClassRecord> {
        // SAFETY: the state says which kind of record this is.
        unsafe { self.abi().record(self.as_ptr()) }
    }

    /// Asks the read-only layer, or the read-write one where that exists.
    #[inline]
    fn ask<T>(
        self,
        of_realized: impl FnOnce(ClassOwned<Realized>) -> T,
        of_record: impl FnOnce(&dyn ClassRecord) -> T,
    ) -> T {
        match self.if_realized() {
            Some(realized) => of_realized(realized),
            None => of_record(self.record().expect("only compiled classes are unrealized")),
        }
    }

    pub fn name(&self) -> Text<'_> {
        self.ask(|realized| realized.name, |record| record.name())
    }

    pub fn dialect(self) -> Dialect {
        self.ask(|realized| realized.dialect, |record| record.dialect())
    }

    #[inline(always)]
    pub fn is_meta(self) -> bool {
        let word = self.state_word().addr();
        if word >= FIRST_ADDRESS {
            return word & META != 0;
        }
        self.is_meta_by_record()
    }

    #[cold]
    extern "C" fn is_meta_by_record(self) -> bool {
        // A built-in metaclass's record forgets what it is on realization, which may have come since.
        self.record().is_some_and(|record| record.is_meta()) || self.state_word().addr() & META != 0
    }

    #[inline]
    pub fn member_kind(self) -> MemberKind {
        MemberKind::of_instances(!self.is_meta())
    }

    /// The class of a class object. A metaclass has one only once it is realized.
    #[inline(always)]
    pub fn isa(self) -> Self {
        // SAFETY: the word is null or a class.
        unsafe { Self::from_ptr(self.header().isa.load(Relaxed)) }
            .unwrap_or_else(|| self.lacks_isa())
    }

    #[cold]
    #[inline(never)]
    extern "C" fn lacks_isa(self) -> ! {
        fatal!("{self} is used as an object before it has been loaded and realized")
    }

    /// The metaclass that a class was made with. That is its isa, unless `object_setClass` has given
    /// it another, as mocking libraries do.
    #[inline]
    pub fn metaclass(self) -> Self {
        self.if_realized().map_or_else(|| self.isa(), |realized| realized.metaclass)
    }

    /// The class or the metaclass of this pair.
    pub fn on(self, kind: MemberKind) -> Self {
        match (self.member_kind(), kind) {
            (MemberKind::Instance, MemberKind::Class) => self.metaclass(),
            (MemberKind::Class, MemberKind::Instance) => self.realized().class,
            _ => self,
        }
    }

    #[inline]
    pub fn superclass(self) -> Option<Self> {
        if self.if_realized().is_none() {
            return self.realize_for_superclass();
        }
        // SAFETY: realization left null or a class there.
        unsafe { Self::from_ptr(self.header().superclass.load(Acquire)) }
    }

    /// Apart, and with C's convention, so that the usual case needs no stack frame.
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn realize_for_superclass(self) -> Option<Self> {
        self.realized();
        self.superclass()
    }

    /// The class, its superclass, and so on up to the root.
    pub fn ancestry(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |class| class.superclass())
    }

    /// The first answer along [`Self::ancestry`]. Unlike that, it does not look one class ahead.
    #[inline(always)]
    pub fn search_upwards<T>(self, mut find: impl FnMut(Self) -> Option<T>) -> Option<T> {
        let mut class = self;
        loop {
            match find(class) {
                None => class = class.superclass()?,
                found => return found,
            }
        }
    }

    /// Whether this is `other` or one of its subclasses.
    pub fn inherits_from(self, other: Self) -> bool {
        self.ancestry().any(|class| class == other)
    }

    #[inline(always)]
    pub fn instance_size(self) -> usize {
        self.instance_size_in(&self.realized())
    }

    #[inline(always)]
    fn instance_size_in(self, realized: &Realized) -> usize {
        if self == realized.metaclass {
            crate::base::unlikely();
            return pair::CLASS_SIZE;
        }
        realized.instance_size()
    }

    /// The size as `class_getInstanceSize` gives it, after which an object's extra bytes start.
    #[inline(always)]
    pub fn stated_instance_size(self) -> usize {
        let Some(realized) = self.if_realized() else { return self.realize_for_size() };
        let slack =
            if realized.dialect.rounds_instance_size() { size_of::<usize>() - 1 } else { 0 };
        (self.instance_size_in(&realized) + slack) & !slack
    }

    /// Apart, and with C's convention, so that the usual case needs no stack frame.
    #[cold]
    #[inline(never)]
    extern "C-unwind" fn realize_for_size(self) -> usize {
        self.realized();
        self.stated_instance_size()
    }

    /// Takes the runtime lock, with this class realized. For a Swift class that runs user code.
    pub fn lock(self) -> Guard<'static, Runtime> {
        let runtime = runtime();
        if self.if_realized().is_some() { runtime } else { realize::and_keep_lock(self, runtime) }
    }

    /// Warns, unless the class's own runtime would let it pass in silence.
    fn warn_of_duplicate(self, message: fmt::Arguments<'_>) {
        if self.dialect().warns_of_duplicates() {
            warn!("{message}");
        }
    }

    /// `-[Class selector]`, for messages.
    pub fn describe(self, selector: impl fmt::Display) -> String {
        format!("{}[{self} {selector}]", self.member_kind().sign())
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}
