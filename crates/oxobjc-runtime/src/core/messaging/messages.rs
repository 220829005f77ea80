//! The messages that the runtime itself sends or watches, each with its signature.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::transmute;
use std::ops::Range;
use std::sync::atomic::AtomicPtr;

use super::{Imp, Sel, lookup};
use crate::base::{Entry, Text};
use crate::core::class::Class;
use crate::core::object::{Id, Obj};

/// The argument of `allocWithZone:` and `copyWithZone:`, which is always null.
pub type Zone = Option<&'static ()>;

/// A `BOOL` from outside, where any value but 0 is true.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bool(u8);

impl Bool {
    pub const NO: Self = Self(0);
    pub const YES: Self = Self(1);

    pub fn is_true(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Bool {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

pub struct Message<Arguments, Result>(usize, PhantomData<fn(Arguments) -> Result>);

macro_rules! messages {
    ($($constant:ident $name:literal $arguments:ty => $result:ty;)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($constant,)* }

        /// The canonical selectors, which the selector table takes over before it adds any other.
        pub(super) static KNOWN: [Entry; [$($name),*].len()] =
            [$(Entry { value: AtomicPtr::new($name.as_ptr().cast_mut().cast()), name: Text::new($name) },)*];

        $(#[allow(dead_code)]
        pub const $constant: Message<$arguments, $result> = Message(Index::$constant as usize, PhantomData);)*
    };
}

messages! {
    RETAIN c"retain" () => Id;
    RELEASE c"release" () => ();
    AUTORELEASE c"autorelease" () => Id;
    TRY_RETAIN c"_tryRetain" () => Bool;
    IS_DEALLOCATING c"_isDeallocating" () => Bool;
    ALLOWS_WEAK c"allowsWeakReference" () => Bool;
    RETAIN_WEAK c"retainWeakReference" () => Bool;
    ALLOC c"alloc" () => Id;
    ALLOC_WITH_ZONE c"allocWithZone:" (Zone,) => Id;
    COUNTS_MARKER c"_ARCCompliantRetainRelease" () => ();
    ALLOC_MARKER c"_TrivialAllocInit" () => ();
    CONSTRUCT c".cxx_construct" () => Id;
    DESTRUCT c".cxx_destruct" () => ();

    LOAD c"load" () => ();
    INITIALIZE c"initialize" () => ();
    NEW c"new" () => Id;
    ADD_OBJECT c"addObject:" (Obj,) => ();
    INIT c"init" () => Id;
    DEALLOC c"dealloc" () => ();
    CLASS c"class" () => Option<Class>;
    DESCRIPTION c"description" () => Id;
    COPY c"copy" () => Id;
    COPY_WITH_ZONE c"copyWithZone:" (Zone,) => Id;
    MUTABLE_COPY_WITH_ZONE c"mutableCopyWithZone:" (Zone,) => Id;
    RESOLVE_INSTANCE c"resolveInstanceMethod:" (Sel,) => Bool;
    RESOLVE_CLASS c"resolveClassMethod:" (Sel,) => Bool;
    FORWARDING_TARGET c"forwardingTargetForSelector:" (Sel,) => Id;
    FORWARD_INVOCATION c"forwardInvocation:" (Id,) => ();
    FORWARD c"forward::" (Sel, *mut ()) => *mut ();
    DOES_NOT_RECOGNIZE c"doesNotRecognizeSelector:" (Sel,) => ();
    NOTE_ASSOCIATIONS c"_noteAssociatedObjects" () => ();
    NOTE_WEAK c"_setWeaklyReferenced" () => ();
    BOX_EXCEPTION c"exceptionWithForeignException:" (*mut c_void,) => Id;
    RETHROW c"rethrow" () => ();
}

/// Neighbours in the list above.
pub struct Family(Range<usize>);

/// What a class overrides to count references in its own way.
pub const COUNTING: Family = Family(RETAIN.0..RETAIN_WEAK.0 + 1);
/// What a class overrides to allocate in its own way.
pub const ALLOCATING: Family = Family(ALLOC.0..ALLOC_WITH_ZONE.0 + 1);
/// All that the class shortcuts depend on.
pub const WATCHED: Family = Family(RETAIN.0..DESTRUCT.0 + 1);

impl Family {
    pub fn selectors(self) -> impl Iterator<Item = Sel> {
        KNOWN[self.0].iter().map(Sel::from_entry)
    }
}

/// Whether the class shortcuts depend on this canonical selector.
#[inline]
pub fn is_watched(selector: Sel) -> bool {
    KNOWN[WATCHED.0].as_ptr_range().contains(&selector.as_ptr().cast_const().cast())
}

impl<A: Arguments, R> Message<A, R> {
    /// The canonical selector.
    #[inline(always)]
    pub fn selector(&self) -> Sel {
        Sel::from_entry(&KNOWN[self.0])
    }

    /// Runs user code.
    #[inline(always)]
    pub fn send(&self, receiver: Obj, arguments: A) -> R {
        self.call(
            lookup::for_send(receiver, receiver.class(), self.selector()),
            receiver,
            arguments,
        )
    }

    /// Sends the message if the receiver has a method for it. Runs user code.
    #[inline]
    pub fn send_if_defined(&self, receiver: Obj, arguments: A) -> Option<R> {
        lookup::method(receiver.class(), self.selector()).map(|_| self.send(receiver, arguments))
    }

    /// Calls an implementation of this message. Runs user code.
    #[inline(always)]
    pub fn call(&self, imp: Imp, receiver: Obj, arguments: A) -> R {
        // SAFETY: the language fixes the signature of each of these messages.
        unsafe { arguments.call(imp, receiver, self.selector()) }
    }
}

/// A tuple of a message's arguments.
pub trait Arguments {
    /// # Safety
    /// `imp` takes these arguments and returns an `R`.
    unsafe fn call<R>(self, imp: Imp, receiver: Obj, selector: Sel) -> R;
}

macro_rules! arguments {
    ($($name:ident: $type:ident),*) => {
        impl<$($type),*> Arguments for ($($type,)*) {
            #[inline(always)]
            unsafe fn call<R>(self, imp: Imp, receiver: Obj, selector: Sel) -> R {
                let ($($name,)*) = self;
                // SAFETY: the caller's promise.
                let function = unsafe { transmute::<Imp, extern "C-unwind" fn(Obj, Sel $(, $type)*) -> R>(imp) };
                function(receiver, selector $(, $name)*)
            }
        }
    };
}

arguments!();
arguments!(first: A);
arguments!(first: A, second: B);

pub const NO_ZONE: (Zone,) = (None,);
