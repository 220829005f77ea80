//! Finding methods through the cache, and what happens on a miss.
//!
//! A class's cache answers two questions about a selector: its implementation, for sends, and its
//! `Method` or the lack of one, for reflection. The first is stored only once the class is
//! initialized, and never for a message that is forwarded.
#![allow(unsafe_code)]

use std::ptr;

use super::cache::key_for_method;
use super::messages::{Bool, Message};
use super::{Imp, Sel, forward, messages, stubs};
use crate::core::class::{Class, ClassOwned, Flags, Method, Runtime, runtime};
use crate::core::object::{Id, Obj};
use crate::records::MemberKind;

/// What a class has for a selector.
#[derive(Clone, Copy)]
enum Answer {
    Has(ClassOwned<Method>),
    Missing,
    /// It lacks it, and `respondsToSelector` has nothing more to try.
    MissingAfterInitialize,
    /// It lacks it, and its resolver has declined to add it.
    ResolverDeclined,
}

const MISSING: usize = 0;
const MISSING_AFTER_INITIALIZE: usize = 1;
const RESOLVER_DECLINED: usize = 2;

impl Answer {
    fn encode(self) -> *mut () {
        match self {
            Self::Has(method) => method.as_ptr().cast(),
            Self::Missing => ptr::without_provenance_mut(MISSING),
            Self::MissingAfterInitialize => ptr::without_provenance_mut(MISSING_AFTER_INITIALIZE),
            Self::ResolverDeclined => ptr::without_provenance_mut(RESOLVER_DECLINED),
        }
    }

    #[inline(always)]
    fn cached(class: Class, selector: Sel) -> Option<Self> {
        let word = class.cache().get(key_for_method(selector.key()))?;
        Some(match word.addr() {
            MISSING => Self::Missing,
            MISSING_AFTER_INITIALIZE => Self::MissingAfterInitialize,
            RESOLVER_DECLINED => Self::ResolverDeclined,
            // SAFETY: `encode` made it, from a method of this class or of a superclass.
            _ => Self::Has(unsafe { ClassOwned::new(word.cast()) }),
        })
    }

    #[inline(always)]
    fn of(class: Class, selector: Sel) -> Self {
        Self::cached(class, selector)
            .unwrap_or_else(|| Self::search(class, selector, Self::Missing))
    }

    #[cold]
    fn search(class: Class, selector: Sel, otherwise: Self) -> Self {
        let selector = selector.canonical();
        let mut runtime = class.lock();
        let answer = class.find_method(&mut runtime, selector).map_or(otherwise, Self::Has);
        // SAFETY: a method's key leads to an encoded `Answer`.
        unsafe { remember(&mut runtime, class, key_for_method(selector.key()), answer.encode()) };
        answer
    }

    #[inline(always)]
    fn method(self) -> Option<ClassOwned<Method>> {
        if let Self::Has(method) = self { Some(method) } else { None }
    }
}

/// Goes on from a distant `ancestor` with a search for `class`. It uses and leaves answers in the
/// caches, so that searching from every class of a long chain does not cost the square of its length.
///
/// # Safety
/// The second class is an ancestor of the first, and none between them has the method.
#[cold]
pub unsafe fn search_far(
    runtime: &mut Runtime,
    class: Class,
    ancestor: Class,
    selector: Sel,
) -> Option<ClassOwned<Method>> {
    let answer = ancestor.ancestry().find_map(|above| {
        Answer::cached(above, selector)
            .or_else(|| above.own_method(runtime, selector).map(Answer::Has))
    });
    let method = answer.and_then(Answer::method);
    if Answer::cached(class, selector).is_none() {
        // SAFETY: a method's key leads to an encoded `Answer`.
        unsafe {
            remember(
                runtime,
                class,
                key_for_method(selector.key()),
                method.map_or(Answer::Missing, Answer::Has).encode(),
            )
        };
    }
    method
}

/// The class's method, inherited or not. Runs no user code.
#[inline]
pub fn method(class: Class, selector: Sel) -> Option<ClassOwned<Method>> {
    Answer::of(class, selector).method()
}

/// The class's method, once its resolver has had the chance to add one. Runs user code.
#[inline]
pub fn resolved_method(class: Class, selector: Sel) -> Option<ClassOwned<Method>> {
    match Answer::of(class, selector) {
        Answer::Missing | Answer::MissingAfterInitialize => resolve(class, selector),
        answer => answer.method(),
    }
}

/// Whether instances of the class answer the selector. Runs user code.
#[doc(alias = "class_respondsToSelector")]
#[inline(always)]
pub fn responds(class: Class, selector: Sel) -> bool {
    match class.cache().get(key_for_method(selector.key())).map(|word| word.addr()) {
        Some(answer @ MISSING_AFTER_INITIALIZE..) => answer > RESOLVER_DECLINED,
        _ => comes_to_respond(class, selector),
    }
}

#[cold]
#[inline(never)]
extern "C-unwind" fn comes_to_respond(class: Class, selector: Sel) -> bool {
    let dialect = class.dialect();
    if dialect.initializes_to_say_yes() {
        class.initialize();
    }
    if method(class, selector).is_some() {
        return true;
    }
    if dialect.initializes_to_answer_queries() {
        class.initialize();
    }
    if dialect.resolves_to_answer_queries() {
        return resolved_method(class, selector).is_some();
    }
    let is_final =
        !dialect.initializes_to_answer_queries() || class.realized().has(Flags::INITIALIZED);
    Answer::search(
        class,
        selector,
        if is_final { Answer::MissingAfterInitialize } else { Answer::Missing },
    )
    .method()
    .is_some()
}

/// Only a query comes here before `+initialize`. Runs user code.
fn ask_resolver(message: &Message<(Sel,), Bool>, receiver: Class, selector: Sel) {
    let Some(resolver) = method(receiver.isa(), message.selector()) else {
        return;
    };
    let is_roots = resolver.owner().realized().class.superclass().is_none();
    if !is_roots || receiver.dialect().initializes_for_roots_resolver() {
        message.send(receiver.as_object(), (selector,));
    } else {
        // SAFETY: the resolver was found on the receiver's metaclass, and borrows its arguments.
        unsafe { message.call(resolver.imp(), receiver.as_object(), (selector,)) };
    }
}

#[cold]
fn resolve(class: Class, selector: Sel) -> Option<ClassOwned<Method>> {
    if class.dialect().resolves_only_once_initialized(class.member_kind())
        && !class.has_begun_initialize()
    {
        return None;
    }
    if class.is_meta() {
        ask_resolver(&messages::RESOLVE_CLASS, class.on(MemberKind::Instance), selector);
    }
    // For a metaclass this reaches the root's resolver, since class objects are its instances.
    if method(class, selector).is_none() {
        ask_resolver(&messages::RESOLVE_INSTANCE, class, selector);
    }
    if class.dialect().remembers_declined_selectors() && class.realized().has(Flags::INITIALIZED) {
        return Answer::search(class, selector, Answer::ResolverDeclined).method();
    }
    method(class, selector)
}

#[inline(always)]
pub fn cached_imp(class: Class, selector: Sel) -> Option<Imp> {
    // SAFETY: the value under a selector's own key is an `Imp` or a stub.
    class.cache().get(selector.key()).map(|cached| unsafe { stubs::follow(cached) })
}

/// The same for calling at once, since it may be a stub that leads elsewhere after a swizzle.
#[inline(always)]
pub(super) fn cached_code(class: Class, selector: Sel) -> Option<Imp> {
    // SAFETY: the value under a selector's own key is an `Imp`, or a stub that jumps to one.
    class.cache().get(selector.key()).map(|cached| unsafe { Imp::new(cached) })
}

/// What a send to `receiver` calls, searching from `class`. Runs user code.
#[inline(always)]
pub fn for_send(receiver: Obj, class: Class, selector: Sel) -> Imp {
    cached_imp(class, selector).unwrap_or_else(|| miss_or_forward(Some(receiver), selector, class))
}

/// What a send to any instance of the class would call. Runs user code.
#[inline]
pub fn for_class(class: Class, selector: Sel) -> Imp {
    cached_imp(class, selector).unwrap_or_else(|| miss_or_forward(None, selector, class))
}

#[cold]
#[inline(never)]
extern "C-unwind" fn miss_or_forward(receiver: Id, selector: Sel, class: Class) -> Imp {
    miss(receiver, class, selector)
        .unwrap_or_else(|| forward::imp_for(receiver, class, selector, None))
}

/// The whole of a send's lookup: realizing, initializing, searching and resolving. `None` means
/// that the message is to be forwarded. Runs user code.
#[doc(alias = "lookUpImpOrForward")]
pub fn miss(receiver: Id, class: Class, selector: Sel) -> Option<Imp> {
    let canonical = selector.canonical();
    if let Some(imp) = cached_imp(class, canonical) {
        return Some(imp);
    }
    // An unrealized metaclass does not know its class, but here that is usually the receiver.
    if let Some(receiver) = receiver.and_then(Obj::as_class).filter(|receiver| !receiver.is_meta())
    {
        receiver.realized();
    }
    class.initialize();
    if Answer::cached(class, canonical).is_none_or(|answer| answer.method().is_some())
        && let Some(imp) = fill(class, canonical)
    {
        return Some(imp);
    }
    let resolved = resolved_method(class, selector).and_then(|_| fill(class, canonical));
    // `[super initialize]` works under a root class that has no such method.
    let is_initialize = class.is_meta() && canonical == messages::INITIALIZE.selector();
    // SAFETY: it stands for `+initialize`, which takes no arguments and has no result.
    resolved.or(is_initialize.then_some(unsafe { Imp::new(do_nothing as *const ()) }))
}

extern "C" fn do_nothing() {}

fn fill(class: Class, selector: Sel) -> Option<Imp> {
    let mut runtime = runtime();
    let found = class.find(&mut runtime, selector)?;
    if class.realized().has(Flags::INITIALIZED) {
        let cached = found.for_caches(&runtime);
        // SAFETY: a selector's key leads to its implementation.
        unsafe { remember(&mut runtime, class, selector.key(), cached) };
    }
    Some(found.imp())
}

/// A filter of the keys that any class, and any metaclass, has cached. A change to a method that
/// none has, such as a new one, need not visit the subclasses.
pub struct EverCached([u64; 1024]);

guarded_state!(pub ever_cached, ever_cached_mut: EverCached = EverCached::new());

impl EverCached {
    pub const fn new() -> Self {
        Self([0; _])
    }

    fn has(&mut self, kind: MemberKind, key: usize) -> bool {
        let (word, bit) = self.word_and_bit(kind, key);
        *word & bit != 0
    }

    fn word_and_bit(&mut self, kind: MemberKind, key: usize) -> (&mut u64, u64) {
        let index = key >> 2 & !3 | key >> 63 << 1 | kind as usize;
        (&mut self.0[index / 64 % self.0.len()], 1 << (index % 64))
    }
}

/// # Safety
/// The value is an implementation or an encoded [`Answer`], whichever the key calls for.
unsafe fn remember(runtime: &mut Runtime, class: Class, key: usize, value: *mut ()) {
    let (word, bit) = runtime.ever_cached_mut().word_and_bit(class.member_kind(), key);
    *word |= bit;
    // SAFETY: the value suits the key, by this function's contract.
    unsafe { class.set_cached(runtime, key, value) };
}

/// What is new about a selector's meaning in a class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Method,
    Implementation,
}

/// The keys that a change affects and that classes on this side may have cached, with their values.
pub fn entries_for(
    runtime: &mut Runtime,
    kind: MemberKind,
    change: Change,
    method: ClassOwned<Method>,
) -> impl Iterator<Item = (usize, *mut ())> {
    let key = method.selector().key();
    let for_sends = (key, method.for_caches(runtime));
    let for_reflection =
        (change == Change::Method).then(|| (key_for_method(key), Answer::Has(method).encode()));
    let all = [for_sends].into_iter().chain(for_reflection);
    all.filter(move |&(key, _)| runtime.ever_cached_mut().has(kind, key))
}

/// Whether any class on this side may have either answer for a canonical selector.
#[inline]
pub fn may_be_cached(runtime: &mut Runtime, kind: MemberKind, selector: Sel) -> bool {
    let keys = [selector.key(), key_for_method(selector.key())];
    keys.into_iter().any(|key| runtime.ever_cached_mut().has(kind, key))
}

/// Has the class's resolver asked again about the selectors that it declined. Nothing else in a
/// cache can be out of date.
pub fn forget_refusals(runtime: &mut Runtime, class: Class) {
    let cache = class.cache();
    for key in
        cache.method_keys().filter(|&key| cache.get(key) == Some(Answer::ResolverDeclined.encode()))
    {
        // SAFETY: the key is a selector's, whose readers decode an `Answer`.
        unsafe { class.set_cached(runtime, key, Answer::Missing.encode()) };
    }
}
