//! The messages that the runtime itself sends or watches, each with its signature.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};
use std::marker::PhantomData;
use std::mem::transmute;
use std::ops::Range;
use std::sync::atomic::AtomicPtr;

use super::{Imp, Sel, lookup};
use crate::base::{Entry, Text};
use crate::core::class::Class;
use crate::core::object::{Id, Obj};

/// The argument of `allocWithZone:` and `copyWithZone:`. The runtime itself passes only [`Zone::NONE`].
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Zone(*mut c_void);

impl Zone {
    pub const NONE: Self = Self(std::ptr::null_mut());
}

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

/// A message whose signature the language fixes. One that is `DANGEROUS` starts or ends a life or a
/// reference, or takes a raw pointer, so sending it is unsafe.
pub struct Message<Arguments, Result, const DANGEROUS: bool = false>(
    usize,
    PhantomData<fn(Arguments) -> Result>,
);

macro_rules! messages {
    ($($constant:ident $name:literal $arguments:ty => $result:ty $(, $dangerous:literal)?;)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($constant,)* }

        /// The canonical selectors, which the selector table takes over before it adds any other.
        pub(super) static KNOWN: [Entry; [$($name),*].len()] =
            [$(Entry { value: AtomicPtr::new($name.as_ptr().cast_mut().cast()), name: Text::new($name) },)*];

        $(#[allow(dead_code)]
        pub const $constant: Message<$arguments, $result $(, $dangerous)?> = Message(Index::$constant as usize, PhantomData);)*
    };
}

// `true` marks the dangerous ones.
messages! {
    RETAIN c"retain" () => Id;
    RELEASE c"release" () => (), true;
    AUTORELEASE c"autorelease" () => Id, true;
    TRY_RETAIN c"_tryRetain" () => Bool;
    IS_DEALLOCATING c"_isDeallocating" () => Bool;
    ALLOWS_WEAK c"allowsWeakReference" () => Bool;
    RETAIN_WEAK c"retainWeakReference" () => Bool;
    ALLOC c"alloc" () => Id, true;
    ALLOC_WITH_ZONE c"allocWithZone:" (Zone,) => Id, true;
    COUNTS_MARKER c"_ARCCompliantRetainRelease" () => ();
    ALLOC_MARKER c"_TrivialAllocInit" () => ();
    CONSTRUCT c".cxx_construct" () => Id, true;
    DESTRUCT c".cxx_destruct" () => (), true;

    LOAD c"load" () => (), true;
    INITIALIZE c"initialize" () => (), true;
    NEW c"new" () => Id, true;
    ADD_OBJECT c"addObject:" (Obj,) => (), true;
    INIT c"init" () => Id, true;
    DEALLOC c"dealloc" () => (), true;
    CLASS c"class" () => Option<Class>;
    DESCRIPTION c"description" () => Id;
    UTF8_STRING c"UTF8String" () => *const c_char;
    COPY c"copy" () => Id;
    COPY_WITH_ZONE c"copyWithZone:" (Zone,) => Id;
    MUTABLE_COPY_WITH_ZONE c"mutableCopyWithZone:" (Zone,) => Id;
    RESOLVE_INSTANCE c"resolveInstanceMethod:" (Sel,) => Bool;
    RESOLVE_CLASS c"resolveClassMethod:" (Sel,) => Bool;
    FORWARDING_TARGET c"forwardingTargetForSelector:" (Sel,) => Id;
    FORWARD_INVOCATION c"forwardInvocation:" (Id,) => ();
    FORWARD c"forward::" (Sel, *mut ()) => *mut (), true;
    DOES_NOT_RECOGNIZE c"doesNotRecognizeSelector:" (Sel,) => ();
    NOTE_ASSOCIATIONS c"_noteAssociatedObjects" () => ();
    NOTE_WEAK c"_setWeaklyReferenced" () => ();
    BOX_EXCEPTION c"exceptionWithForeignException:" (*mut c_void,) => Id, true;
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

impl<A: Arguments, R, const DANGEROUS: bool> Message<A, R, DANGEROUS> {
    /// The canonical selector.
    #[inline(always)]
    pub fn selector(&self) -> Sel {
        Sel::from_entry(&KNOWN[self.0])
    }

    /// Calls an implementation of this message. Runs user code.
    ///
    /// # Safety
    /// `imp` is one that the receiver's class has or had for this selector. The call keeps to whatever
    /// rules the message has, such as owning the reference that `release` gives up.
    #[inline(always)]
    pub unsafe fn call(&self, imp: Imp, receiver: Obj, arguments: A) -> R {
        // SAFETY: the language fixes the signature of every method with this selector.
        unsafe { arguments.call(imp, receiver, self.selector()) }
    }

    /// Runs user code.
    ///
    /// # Safety
    /// The send keeps to whatever rules the message has.
    #[inline(always)]
    pub unsafe fn send_unchecked(&self, receiver: Obj, arguments: A) -> R {
        // SAFETY: that is its class, and the caller keeps the rules.
        unsafe { self.send_by(receiver.class(), receiver, arguments) }
    }

    /// The same, for a sender that has the receiver's class at hand. Runs user code.
    ///
    /// # Safety
    /// That is the receiver's class, and the send keeps to whatever rules the message has.
    #[inline(always)]
    pub unsafe fn send_by(&self, class: Class, receiver: Obj, arguments: A) -> R {
        // SAFETY: that is what the receiver has for this selector, and the caller keeps the rules.
        unsafe {
            match lookup::cached_code(class, self.selector()) {
                Some(imp) => self.call(imp, receiver, arguments),
                None => send_uncached(receiver, self.selector(), arguments),
            }
        }
    }
}

/// Apart, so that the usual case needs no stack frame.
///
/// # Safety
/// The method takes these arguments and returns an `R`, and may be called just now.
#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn send_uncached<R>(
    receiver: Obj,
    selector: Sel,
    arguments: impl Arguments,
) -> R {
    // SAFETY: the lookup is for this selector.
    unsafe {
        arguments.call(lookup::for_send(receiver, receiver.class(), selector), receiver, selector)
    }
}

impl<A: Arguments, R> Message<A, R> {
    /// Runs user code.
    #[inline(always)]
    pub fn send(&self, receiver: Obj, arguments: A) -> R {
        // SAFETY: a message that is not dangerous may be sent to any object at any time.
        unsafe { self.send_unchecked(receiver, arguments) }
    }

    /// Sends the message if the receiver has a method for it. Runs user code.
    #[inline]
    pub fn send_if_defined(&self, receiver: Obj, arguments: A) -> Option<R> {
        lookup::method(receiver.class(), self.selector()).map(|_| self.send(receiver, arguments))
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
                // SAFETY: `imp` takes these arguments and returns `R`, by this function's contract.
                let function = unsafe { transmute::<Imp, extern "C-unwind" fn(Obj, Sel $(, $type)*) -> R>(imp) };
                function(receiver, selector $(, $name)*)
            }
        }
    };
}

arguments!();
arguments!(first: A);
arguments!(first: A, second: B);

pub const NO_ZONE: (Zone,) = (Zone::NONE,);
