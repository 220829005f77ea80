//! ARC and blocks on a GNUstep Base that was built for GCC's runtime, as Debian's is.
//!
//! Such a Base knows nothing of either. It allocates, counts and frees its objects itself, keeps its
//! own autorelease pools, and does not publish its ivars' offsets. The modules here make up for that,
//! and none starts before the program needs it.

pub mod deaths;
pub mod ivars;
pub mod pools;
pub mod return_sites;

use std::ffi::CStr;

use crate::builtin;
use crate::class::{self, Class, Runtime, runtime};
use crate::load::elf;
use crate::load::symbols::{self, Symbol};
use crate::object::pool;
use crate::support::{Hook, Text};

const POOL_NAME: &CStr = c"NSAutoreleasePool";

static POOL_CLASS: Hook<Class> = Hook::empty();

/// `NSAutoreleasePool`, if such a Base is loaded.
#[inline(always)]
fn pool_class() -> Option<Class> {
    POOL_CLASS.get()
}

#[inline(always)]
pub fn is_loaded() -> bool {
    pool_class().is_some()
}

/// Whether this is a class of such a Base.
pub fn defines(runtime: &Runtime, class: Class) -> bool {
    let image = || runtime.images.describe(class.as_ptr().addr());
    class.dialect().has_self_contained_base() && image().contains("libgnustep-base.so")
}

/// Base's own definition of a function, whichever runtime it was built for and wherever it stands in
/// the order of lookup.
#[cold]
pub fn find_function(name: &CStr) -> Option<*mut u8> {
    let class = class::registered(Text::new(POOL_NAME))?;
    symbols::find_in_image_at(class.as_ptr().addr(), Text::new(name))
}

/// Looks for Base among the classes that gcc compiled, as they are loaded.
#[inline]
pub fn notice_class(runtime: &Runtime, class: Class) {
    if class.name().as_c_str() == POOL_NAME && defines(runtime, class) {
        POOL_CLASS.replace(Some(class));
        pool::give_up_room();
    }
}

/// Prepares for what an image that was linked with this runtime is going to do. Only that image's
/// first constructor may call it.
pub fn prepare_image_at(address: usize) {
    if !is_loaded() {
        return;
    }
    pools::provide_for_loads();
    let (mut stores_weak_references, mut makes_blocks) = (false, false);
    let mut offsets = Vec::new();
    let image = symbols::each_in_image_at(address, |image, symbol| match symbol {
        Symbol::Import(name) => match name.to_bytes() {
            b"objc_initWeak" | b"objc_storeWeak" => stores_weak_references = true,
            b"_NSConcreteStackBlock" => makes_blocks = true,
            _ => {}
        },
        Symbol::WeakDefinition(name, address) => {
            offsets.extend(ivars::Offset::new(image.path, name, address));
        }
        Symbol::Definition(..) => {}
    });
    let Some(image) = image else {
        return;
    };
    if makes_blocks && !builtin::block::are_ours() {
        warn!(
            "{} makes blocks, but GNUstep Base came first, and its stand-ins cannot copy them; \
             link the program with -lobjc first, or set LD_PRELOAD=liboxobjc.so.0",
            image.path
        );
    }
    if stores_weak_references {
        deaths::watch_last_releases();
    }
    if !offsets.is_empty() {
        if image.is_library {
            elf::pin(image.path);
        }
        runtime().supply_ivar_offsets(offsets);
    }
}
