//! ARC and blocks on a GNUstep Base that was built for GCC's runtime, as Debian's is.
//!
//! Such a Base knows nothing of either. It allocates, counts and frees its objects itself, keeps its
//! own autorelease pools, and does not publish its ivars' offsets. The modules here make up for that,
//! and none starts before the program needs it. Only two are for another Base:
//! [`apple_abi`], and [`calls`], which serves both.

pub mod apple_abi;
pub mod calls;
pub mod deallocation;
pub mod ivars;
pub mod pools;
pub mod stand_ins;

use std::ffi::CStr;

use crate::base::elf::symbols::{self, Symbol};
use crate::base::{AtomicOption, Text};
use crate::core::class::{self, Class, Runtime, runtime};
use crate::core::messaging::Named;
use crate::core::object::{foundation, pool};
use crate::records::{Foundation, MemberKind, Members};

const POOL_NAME: &CStr = c"NSAutoreleasePool";

static POOL_CLASS: AtomicOption<Class> = AtomicOption::empty();

static HOOKS: foundation::Hooks = foundation::Hooks {
    defines,
    watch_freeing: deallocation::watch_freeing,
    watch_last_releases: deallocation::watch_last_releases,
    is_known_to_be_dying: deallocation::is_known_to_be_dying,
    add_to_pool: pools::add,
};

/// `NSAutoreleasePool`, if such a Base is loaded.
#[inline(always)]
fn pool_class() -> Option<Class> {
    POOL_CLASS.get()
}

#[inline(always)]
fn is_loaded() -> bool {
    pool_class().is_some()
}

/// Whether this is a class of such a Base.
fn defines(runtime: &Runtime, class: Class) -> bool {
    let image = |class| runtime.image_of(class).map(|image| image.addresses.start);
    Foundation::with_classes_of(class.dialect()).is_self_contained()
        && pool_class().is_some_and(|pool| image(pool) == image(class))
}

/// Base's own definition of a function, whichever runtime it was built for and wherever it stands in
/// the order of lookup.
#[cold]
pub fn find_function(name: &CStr) -> Option<*mut u8> {
    let class = class::registered(Text::new(POOL_NAME))?;
    symbols::find_in_image_at(class.as_ptr().addr(), Text::new(name))
}

/// Looks for Base among the classes that gcc compiled, as they are loaded. Its file may have any
/// name, so it is known by a pool class with two methods that only GNUstep's has.
#[inline]
#[allow(unsafe_code)]
pub fn notice_class(class: Class, record: &dyn Members) {
    let has = |name| {
        record.methods(MemberKind::Class).iter().any(|method| method.name.text() == Text::new(name))
    };
    if class.name().as_c_str() == POOL_NAME
        && !is_loaded()
        && has(c"currentPool")
        && has(c"_endThread:")
    {
        POOL_CLASS.replace(Some(class));
        foundation::declare(Foundation::ForGcc);
        // SAFETY: each was written for its field.
        unsafe { foundation::install(&HOOKS) };
        pool::give_up_room();
    }
}

/// Prepares for what an image that was linked with this runtime is going to do. Only that image's
/// first constructor may call it.
#[allow(unsafe_code)]
pub fn prepare_image_at(address: usize) {
    if !is_loaded() {
        return;
    }
    pools::provide_for_loads();
    let (mut meets_dying_objects, mut makes_blocks) = (false, false);
    let mut offsets = Vec::new();
    let image = symbols::each_in_image_at(address, |image, symbol| match symbol {
        Symbol::Import(name) => match name.to_bytes() {
            b"objc_initWeak"
            | b"objc_storeWeak"
            | b"objc_autorelease"
            | b"objc_retainAutorelease"
            | b"objc_autoreleaseReturnValue"
            | b"objc_retainAutoreleaseReturnValue" => meets_dying_objects = true,
            name if symbols::is_class_of_blocks(name) => makes_blocks = true,
            _ => {}
        },
        Symbol::WeakDefinition(name, address) => {
            // SAFETY: the dynamic linker gave that address for the symbol, and the image is kept if
            // it has any.
            offsets.extend(unsafe { ivars::Offset::new(image, name, address) });
        }
        Symbol::Definition(..) => {}
    });
    let Some(image) = image else {
        return;
    };
    if makes_blocks {
        stand_ins::replace();
    }
    stand_ins::replace_in_image_at(address);
    if meets_dying_objects {
        deallocation::watch_last_releases();
    }
    if !offsets.is_empty() {
        image.keep_loaded();
        runtime().supply_ivar_offsets(offsets);
    }
}
