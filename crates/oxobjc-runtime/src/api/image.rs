//! `runtime.h`: the loaded images, and which classes they hold.
#![allow(unsafe_code)]

use std::ffi::{OsStr, c_char, c_uint, c_void};
use std::os::unix::ffi::OsStrExt;
use std::ptr::NonNull;

use crate::base::c_memory::{self, Out};
use crate::base::cpu::ReturnAddress;
use crate::base::sync::Guard;
use crate::base::{AtomicOption, Name, Text, elf};
use crate::core::class::images::{self, Watcher};
use crate::core::class::protocol::Protocol;
use crate::core::class::{self, Class, Runtime, runtime};
use crate::core::messaging::messages::Bool;

type ImageNamer = extern "C-unwind" fn(Class, &mut Option<Name>) -> Bool;

static IMAGE_NAMER: AtomicOption<ImageNamer> = AtomicOption::empty();

/// Takes the runtime lock. The library that defines `NSObject` is an image too, but is left out at
/// start-up.
fn with_own_image() -> Guard<'static, Runtime> {
    let address = (&raw const IMAGE_NAMER).addr();
    let is_recorded = runtime().images().containing(address).is_some();
    if !is_recorded && let Some(image) = elf::image_at(address) {
        runtime().images_mut().add(image);
    }
    runtime()
}

extern "C-unwind" fn name_image(class: Class, path: &mut Option<Name>) -> Bool {
    *path = with_own_image().image_of(class).map(|image| image.absolute_path);
    path.is_some().into()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getImageName(class: Option<Class>) -> Option<Name> {
    let mut path = None;
    IMAGE_NAMER.get().unwrap_or(name_image)(class?, &mut path).is_true().then_some(path)?
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setHook_getImageName(
    hook: ImageNamer,
    previous: &AtomicOption<ImageNamer>,
) {
    IMAGE_NAMER.chain(hook, previous, name_image);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyImageNames(count: Out<'_, c_uint>) -> *mut Name {
    let paths: Vec<_> = with_own_image().images().iter().map(|image| image.absolute_path).collect();
    c_memory::list(&paths, count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_addLoadImageFunc(watcher: Watcher) {
    with_own_image().images_mut().watch(watcher);
    images::announce();
}

fn classes_at_path(path: Option<Text<'_>>) -> Vec<Class> {
    let Some(path) = path else { return Vec::new() };
    // Programs also pass what `dladdr` or `argv` gave them, so any path to the same file will do.
    let resolve = |path: Text<'_>| std::fs::canonicalize(OsStr::from_bytes(path.to_bytes())).ok();
    let known: Vec<_> =
        with_own_image().images().iter().map(|image| [image.absolute_path, image.path]).collect();
    let as_spelled = known.iter().find(|paths| paths.contains(&path));
    let wanted = as_spelled.or_else(|| {
        let file = resolve(path)?;
        known.iter().find(|[absolute, _]| resolve(*absolute).as_ref() == Some(&file))
    });
    wanted.map_or(Vec::new(), |&[wanted, _]| {
        runtime().classes_of_image(|image| image.absolute_path == wanted)
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyClassNamesForImage(
    path: Option<Text<'_>>,
    count: Out<'_, c_uint>,
) -> *mut *const c_char {
    let names: Vec<_> = classes_at_path(path).into_iter().map(Class::public_name_for_c).collect();
    c_memory::list(&names, count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyClassesForImage(
    path: Option<Text<'_>>,
    count: Out<'_, c_uint>,
) -> *mut Class {
    let classes: Vec<_> =
        classes_at_path(path).into_iter().filter_map(class::try_realize).collect();
    c_memory::list(&classes, count)
}

/// The start of the block that `objc_enumerateClasses` calls.
#[repr(C)]
struct Visitor {
    isa_and_flags: [usize; 2],
    invoke: extern "C-unwind" fn(&Self, Class, &mut Bool),
}

/// `OBJC_DYNAMIC_CLASSES`.
const MADE_AT_RUN_TIME: usize = usize::MAX;

with_return_address! {
    fn objc_enumerateClasses(
        image: Option<NonNull<c_void>>,
        prefix: Option<Text<'_>>,
        protocol: Option<Protocol>,
        ancestor: Option<Class>,
        visitor: &Visitor
    ) = enumerate_classes
}

/// It searches its caller's image by default.
///
/// # Safety
/// `image` is null, [`MADE_AT_RUN_TIME`] or a handle from `dlopen`.
unsafe extern "C-unwind" fn enumerate_classes(
    image: Option<NonNull<c_void>>,
    prefix: Option<Text<'_>>,
    protocol: Option<Protocol>,
    ancestor: Option<Class>,
    visitor: &Visitor,
    caller: ReturnAddress<'_>,
) {
    let of_image_at =
        |address| with_own_image().classes_of_image(|image| image.addresses.contains(&address));
    let classes = match image {
        None => of_image_at(caller.get()),
        Some(handle) if handle.addr().get() == MADE_AT_RUN_TIME => runtime().made_classes(),
        // SAFETY: a handle that is not one of the special ones came from `dlopen`.
        Some(handle) => of_image_at(unsafe { elf::address_in(handle) }),
    };
    let has_prefix = |class: &Class| {
        prefix.is_none_or(|prefix| class.public_name().to_bytes().starts_with(prefix.to_bytes()))
    };
    for class in classes.into_iter().filter(has_prefix).filter_map(class::try_realize) {
        let descends =
            ancestor.is_none_or(|ancestor| class != ancestor && class.inherits_from(ancestor));
        if descends && protocol.is_none_or(|protocol| class.adopts_or_inherits(protocol)) {
            let mut stop = false.into();
            (visitor.invoke)(visitor, class, &mut stop);
            if stop.is_true() {
                break;
            }
        }
    }
}
