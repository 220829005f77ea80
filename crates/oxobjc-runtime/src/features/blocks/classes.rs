//! The classes of blocks: one for each place where a block can lie, under `_NSBlock`.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Block;
use crate::base::Text;
use crate::core::class::{Class, Runtime};
use crate::core::messaging::messages::Zone;
use crate::core::object::{Obj, foundation, weak_cell};
use crate::features::builtin::{IMMORTAL, ns_object};
use crate::records::builtin::{self, Definition};
use crate::records::{Dialect, Foundation, MethodRecord};

class_pair!(BASE, BASE_META, Some(&ns_object::CLASS), unsafe BASE_DEFINITION);
class_pair!(
    #[unsafe(export_name = "_NSConcreteStackBlock")]
    STACK,
    STACK_META,
    Some(&BASE),
    unsafe STACK_DEFINITION
);
class_pair!(
    #[unsafe(export_name = "_NSConcreteMallocBlock")]
    HEAP,
    HEAP_META,
    Some(&BASE),
    unsafe HEAP_DEFINITION
);
class_pair!(
    #[unsafe(export_name = "_NSConcreteGlobalBlock")]
    GLOBAL,
    GLOBAL_META,
    Some(&BASE),
    unsafe GLOBAL_DEFINITION
);

// For when another library has taken the exported one's name.
class_pair!(SPARE_STACK, SPARE_STACK_META, Some(&BASE), unsafe STACK_DEFINITION);

static BASE_DEFINITION: Definition = definition(c"_NSBlock", &[COPYING]);
/// ARC takes the result of `objc_retain` to be its argument, so it would leak a copy.
static STACK_DEFINITION: Definition = Definition {
    is_uncounted: true,
    ..definition(c"_NSConcreteStackBlock", &[STACK_RETAIN, COPYING, IMMORTAL])
};
static HEAP_DEFINITION: Definition = definition(c"_NSConcreteMallocBlock", &[COUNTING]);
static GLOBAL_DEFINITION: Definition =
    Definition { is_uncounted: true, ..definition(c"_NSConcreteGlobalBlock", &[IMMORTAL]) };

const fn definition(
    name: &'static CStr,
    instance_methods: &'static [&'static [MethodRecord]],
) -> Definition {
    Definition {
        name: Text::new(name),
        // Base gives `_NSBlock` a protocol, and forwards the messages that it lacks.
        dialect: Dialect::Gnustep,
        instance_size: 0,
        is_uncounted: false,
        ivars: &[],
        instance_methods,
        class_methods: &[],
        protocols: &[],
    }
}

static HAS_FOUNDATION: AtomicBool = AtomicBool::new(false);

static COPYING: &[MethodRecord] = methods! {
    unsafe
    c"copy" c"@16@0:8" (this: Block) -> Block { this.copy() }
    c"copyWithZone:" c"@24@0:8^{_NSZone=}16" (this: Block, _: Zone) -> Block { this.copy() }
};

static STACK_RETAIN: &[MethodRecord] = methods! {
    unsafe
    c"retain" c"@16@0:8" (this: Block) -> Block {
        let copies = HAS_FOUNDATION.load(Relaxed) && foundation::declared().keeps_blocks_with_retain();
        if copies { this.copy() } else { this }
    }
};

// None of these is left to the superclass, which a Foundation may replace.
static COUNTING: &[MethodRecord] = methods! {
    unsafe
    c"_ARCCompliantRetainRelease" c"v16@0:8" (_: Obj) {}
    c"retain" c"@16@0:8" (this: Obj) -> Obj { this.root_retain() }
    c"release" c"Vv16@0:8" (this: Block) {
        // SAFETY: the sender gives up a reference of its own.
        unsafe { this.release() }
    }
    c"autorelease" c"@16@0:8" (this: Obj) -> Obj {
        // SAFETY: the sender hands a reference of its own to the pool.
        unsafe { this.root_autorelease() }
    }
    c"retainCount" c"Q16@0:8" (this: Obj) -> usize { this.root_retain_count() }
    c"allowsWeakReference" c"c16@0:8" (this: Obj) -> bool { !this.root_is_deallocating() }
    c"retainWeakReference" c"c16@0:8" (this: Obj) -> bool { this.root_try_retain() }
    c"dealloc" c"v16@0:8" (this: Block) {
        // SAFETY: this message is the end of the block.
        unsafe { this.destroy() }
    }
};

/// A library that comes before us may define a class's name as zeroed words of its own.
fn is_ours(class: &builtin::Class) -> bool {
    !class.header.isa.load(Relaxed).is_null()
}

/// Not if a whole other runtime for blocks comes first.
fn are_ours() -> bool {
    is_ours(&HEAP) && is_ours(&GLOBAL)
}

/// Whether Debian's Base comes first, with its stand-ins for stack blocks.
pub fn is_shadowed() -> bool {
    are_ours() && !is_ours(&STACK)
}

pub fn stack_class() -> Class {
    if is_ours(&STACK) { STACK.get() } else { SPARE_STACK.get() }
}

pub fn register(runtime: &mut Runtime) {
    if are_ours() {
        for class in [BASE.get(), stack_class(), HEAP.get(), GLOBAL.get()] {
            runtime.register_class(class);
        }
    }
}

/// Puts blocks under a Foundation's root class. Only the first call does anything. Runs user code.
///
/// # Safety
/// `root` has no ivar but the isa.
#[doc(alias = "objc_create_block_classes_as_subclasses_of")]
pub unsafe fn adopt(root: Class) -> bool {
    let is_first = are_ours() && !HAS_FOUNDATION.swap(true, Relaxed);
    if is_first {
        let foundation = Foundation::with_classes_of(root.dialect());
        if foundation.moves_weak_variables() {
            weak_cell::turn_on();
        }
        if foundation.keeps_blocks_with_objc_retain() {
            stack_class().start_counting();
        }
        // SAFETY: the block classes' base has only an isa, as the root has.
        unsafe { BASE.get().set_superclass(root) };
    }
    is_first
}
