//! Dispatch objects: Objective-C objects that hold a Rust value.
//!
//! There is one count, the runtime's, so ARC, `dispatch_retain` and a [`Ref`] are all the same. A
//! class is made when its first instance is, and so descends from Foundation's `NSObject` if the
//! program has that.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_void};
use std::mem::{self, offset_of};
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::anchor::Anchors;
use super::queue::{Queue, roots};
use crate::base::job::{Function, Job};
use crate::base::lock::Lock;
use crate::base::objc::{self, Class, Id, Imp, NewClass, Selector};

/// The Objective-C class of one kind of object.
pub struct ClassOf {
    name: &'static CStr,
    class: OnceLock<Class>,
    immortal: OnceLock<Class>,
}

impl ClassOf {
    pub const fn named(name: &'static CStr) -> Self {
        Self { name, class: OnceLock::new(), immortal: OnceLock::new() }
    }
}

/// What an object holds. It is dropped when the last reference goes.
pub trait Kind: Send + Sync + Sized + 'static {
    /// Each kind has one of its own.
    fn class() -> &'static ClassOf;

    /// It must have no ivar but the isa.
    fn superclass() -> Option<Class> {
        None
    }

    fn add_methods(_: &mut NewClass) {}

    fn suspend(_: &Object<Self>) {}

    fn resume(_: &Object<Self>) {}

    fn activate(_: &Object<Self>) {}

    /// The last reference has gone, so this must not retain it.
    fn will_end(_: &Object<Self>) {}

    /// For a kind whose memory must outlast its last reference.
    fn anchors(&self) -> Option<&Anchors> {
        None
    }

    /// `None` restores the default.
    fn set_target(this: &Object<Self>, target: Option<&Object<Queue>>) {
        this.common.store_target(target);
    }

    /// Where the finalizer runs.
    fn target(this: &Object<Self>) -> Ref<Queue> {
        this.common.stored_target()
    }
}

/// The calls of `<dispatch/object.h>`, which take any kind.
pub trait Behaviour {
    fn suspend(&self);
    fn resume(&self);
    fn activate(&self);
    fn set_target(&self, target: Option<&Object<Queue>>);
    fn target(&self) -> Ref<Queue>;
}

impl<T: Kind> Behaviour for Object<T> {
    fn suspend(&self) {
        T::suspend(self);
    }

    fn resume(&self) {
        T::resume(self);
    }

    fn activate(&self) {
        T::activate(self);
    }

    fn set_target(&self, target: Option<&Object<Queue>>) {
        T::set_target(self, target);
    }

    fn target(&self) -> Ref<Queue> {
        T::target(self)
    }
}

/// What objects of every kind have.
pub struct Common {
    behaviour: fn(AnyObject) -> NonNull<dyn Behaviour>,
    context: AtomicPtr<c_void>,
    settings: Lock<Settings>,
}

#[derive(Default)]
struct Settings {
    finalizer: Option<Function>,
    target: Option<Ref<Queue>>,
}

impl Common {
    pub fn context(&self) -> *mut c_void {
        self.context.load(Acquire)
    }

    pub fn set_context(&self, context: *mut c_void) {
        self.context.store(context, Release);
    }

    /// # Safety
    /// It may be called on any thread, with whatever context the object has at its end.
    pub unsafe fn set_finalizer(&self, finalizer: Option<Function>) {
        self.settings.lock().finalizer = finalizer;
    }

    pub fn store_target(&self, target: Option<&Object<Queue>>) {
        let target = target.map(Object::retain);
        let _old = mem::replace(&mut self.settings.lock().target, target);
    }

    pub fn stored_target(&self) -> Ref<Queue> {
        let target = self.settings.lock().target.clone();
        target.unwrap_or_else(|| roots::default_queue().retain())
    }
}

/// It is only ever seen by reference, inside an instance that the runtime counts.
#[repr(C)]
pub struct Object<T> {
    /// The runtime's, which may change it.
    isa: AtomicPtr<c_void>,
    pub common: Common,
    value: T,
}

impl<T> Deref for Object<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Object<T> {
    #[inline(always)]
    pub fn retain(&self) -> Ref<T> {
        // SAFETY: an `Object` is always a live instance, and the result owns the new reference.
        Ref(unsafe { objc::objc_retain(NonNull::from(self).cast()) }.cast())
    }

    /// # Safety
    /// The caller owns a reference that no `Ref` stands for.
    pub unsafe fn assume_retained(&self) -> Ref<T> {
        Ref(self.into())
    }

    pub fn is(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

/// An object of any kind that the caller of an exported function has lent.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct AnyObject<'a>(NonNull<Object<()>>, std::marker::PhantomData<&'a ()>);

impl<'a> AnyObject<'a> {
    pub fn id(self) -> Id {
        self.0.cast()
    }

    pub fn common(self) -> &'a Common {
        // SAFETY: the object is alive, and its layout up to the value is the same for every kind.
        unsafe { &self.0.as_ref().common }
    }

    pub fn behaviour(self) -> &'a dyn Behaviour {
        // SAFETY: `Ref::new` stored a function that only restores this live object's own type.
        unsafe { (self.common().behaviour)(self).as_ref() }
    }
}

/// A counted reference. Dropping the last one may run user code.
#[repr(transparent)]
pub struct Ref<T>(NonNull<Object<T>>);

// SAFETY: the runtime counts atomically, and only a `Kind`, which is `Send` and `Sync`, is ever inside.
unsafe impl<T> Send for Ref<T> {}
// SAFETY: it gives only shared access to a `Kind`, which is `Sync`.
unsafe impl<T> Sync for Ref<T> {}

impl<T: Kind> Ref<T> {
    pub fn new(value: T) -> Self {
        let class = class_of::<T>();
        // SAFETY: the class is an ordinary one, whose instances need nothing but zeroes.
        let object = unsafe { objc::objc_alloc(class) }
            .unwrap_or_else(|| fatal!("out of memory for a {:?}", T::class().name))
            .cast::<Object<T>>();
        let common = Common {
            behaviour: |object| object.0.cast::<Object<T>>(),
            context: AtomicPtr::default(),
            settings: Lock::default(),
        };
        // SAFETY: `make_class` gave the instance room for these, and no one else has seen it.
        unsafe {
            (&raw mut (*object.as_ptr()).common).write(common);
            (&raw mut (*object.as_ptr()).value).write(value);
        }
        Self(object)
    }

    /// Makes it last as long as the process. Retains and releases then do nothing, so programs need
    /// not balance them, and threads do not contend for its count.
    pub fn immortalize(self) -> &'static Object<T> {
        let class = *T::class().immortal.get_or_init(make_immortal_class::<T>);
        let object = mem::ManuallyDrop::new(self).0;
        // SAFETY: the class is a subclass of the object's own with no more ivars, which never frees it.
        unsafe {
            objc::object_setClass(object.cast(), class);
            object.as_ref()
        }
    }
}

impl<T> Deref for Ref<T> {
    type Target = Object<T>;

    #[inline(always)]
    fn deref(&self) -> &Object<T> {
        // SAFETY: this reference keeps it alive.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Clone for Ref<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        self.retain()
    }
}

impl<T> Drop for Ref<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: this owns one reference, and is not used again.
        unsafe { objc::objc_release(self.0.cast()) }
    }
}

#[inline]
fn class_of<T: Kind>() -> Class {
    *T::class().class.get_or_init(make_class::<T>)
}

fn make_immortal_class<T: Kind>() -> Class {
    extern "C" fn identity(object: Id, _: Selector) -> Id {
        object
    }
    extern "C" fn nothing(_: Id, _: Selector) {}
    let name =
        CString::new([T::class().name.to_bytes(), b"_immortal"].concat()).unwrap_or_default();
    let mut class = NewClass::new(&name, class_of::<T>());
    // SAFETY: each function has the type that is encoded, and does not look inside the object.
    unsafe {
        class.add_method(c"retain", identity as Imp, c"@16@0:8");
        class.add_method(c"autorelease", identity as Imp, c"@16@0:8");
        class.add_method(c"release", nothing as Imp, c"Vv16@0:8");
    }
    class.register()
}

fn make_class<T: Kind>() -> Class {
    const { assert!(align_of::<Object<T>>() <= align_of::<usize>()) };
    let name = T::class().name;
    let isa = offset_of!(Object<T>, common);
    let superclass = T::superclass().or_else(|| Class::named(c"NSObject"));
    let superclass = superclass.filter(|&class| objc::class_getInstanceSize(class) == isa);
    let superclass = superclass.unwrap_or_else(|| fatal!("there is no superclass for {name:?}"));
    let mut class = NewClass::new(name, superclass);
    class.add_storage(size_of::<Object<T>>() - isa);
    // SAFETY: `dealloc` has that type, and takes this class's instances.
    unsafe { class.add_method(c"dealloc", dealloc::<T> as Imp, c"v16@0:8") };
    class.adopt(c"OS_dispatch_object");
    class.adopt(name);
    T::add_methods(&mut class);
    class.register()
}

unsafe extern "C-unwind" fn dealloc<T: Kind>(object: NonNull<Object<T>>, _: Selector) {
    // SAFETY: it is whole until this call and every anchor have let go.
    let this = unsafe { object.as_ref() };
    T::will_end(this);
    if this.anchors().is_none_or(Anchors::let_go) {
        // SAFETY: the last reference has gone, and there is no anchor.
        unsafe { destroy(object) }
    }
}

/// # Safety
/// The object has been sent `-dealloc`, and nothing else uses it.
pub(super) unsafe fn destroy<T: Kind>(mut object: NonNull<Object<T>>) {
    // SAFETY: the caller has it to itself.
    let this = unsafe { object.as_mut() };
    let context = this.common.context();
    let finalizer = this.common.settings.get_mut().finalizer.filter(|_| !context.is_null());
    let finalizer = finalizer.map(|finalizer| (finalizer, T::target(this)));
    // SAFETY: `Ref::new` wrote the fields, and nothing reads them after this.
    unsafe { object.drop_in_place() };
    if let Some((finalizer, queue)) = finalizer {
        // SAFETY: `set_finalizer` was promised that it takes the context.
        queue.submit(unsafe { Job::from_function(finalizer, context) });
    }
    let (superclass, selector) =
        (objc::class_getSuperclass(class_of::<T>()), objc::dealloc_selector());
    // SAFETY: this is `[super dealloc]`, and `make_class` gave the class a superclass.
    unsafe {
        let imp = objc::class_getMethodImplementation(superclass.unwrap_unchecked(), selector);
        mem::transmute::<Imp, unsafe extern "C-unwind" fn(Id, Selector)>(imp)(
            object.cast(),
            selector,
        );
    }
}
