//! The blocks of `dispatch_block_create`, which can be cancelled or waited for.
//!
//! Such a block is an ordinary one that this file lays out. It is known by its function.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};
use std::mem::ManuallyDrop;
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::block::{Block, Header, OwnedBlock};
use crate::base::lock::Lock;
use crate::core::group::Group;
use crate::core::object::Ref;
use crate::core::queue::attributes::Quality;
use crate::core::queue::current;
use crate::core::share::Share;
use crate::core::work::Access;

pub struct Tracked {
    body: OwnedBlock,
    pub access: Access,
    quality: Option<Quality>,
    pub is_cancelled: AtomicBool,
    /// Empty once the block has run, or has gone without running.
    pub completion: Ref<Group>,
    unfinished: Lock<Option<Share<Group>>>,
}

#[repr(C)]
struct Literal {
    header: Header,
    tracked: ManuallyDrop<Arc<Tracked>>,
}

#[repr(C)]
struct Descriptor {
    reserved: usize,
    size: usize,
    copy: extern "C" fn(&mut Literal, &Literal),
    dispose: unsafe extern "C-unwind" fn(&mut Literal),
    signature: &'static c_char,
}

const HAS_HELPERS_AND_SIGNATURE: u32 = 1 << 25 | 1 << 30;

static DESCRIPTOR: Descriptor = Descriptor {
    reserved: 0,
    size: size_of::<Literal>(),
    copy,
    dispose,
    // SAFETY: the string is a constant.
    signature: unsafe { &*c"v8@?0".as_ptr() },
};

unsafe extern "C" {
    static _NSConcreteStackBlock: c_void;
}

extern "C" fn copy(copy: &mut Literal, original: &Literal) {
    copy.tracked = original.tracked.clone();
}

unsafe extern "C-unwind" fn dispose(block: &mut Literal) {
    // SAFETY: the runtime calls this once, for a block that `copy` gave a reference.
    unsafe { ManuallyDrop::drop(&mut block.tracked) }
}

/// Never merged with another function, since nothing else does quite this.
extern "C-unwind" fn invoke(block: &Literal) {
    let Tracked { body, quality, is_cancelled, unfinished, .. } = &**block.tracked;
    match quality {
        _ if is_cancelled.load(Relaxed) => {}
        Some(quality) => current::with_quality(*quality, || body.get().call()),
        None => body.get().call(),
    }
    let _share = unfinished.lock().take();
}

impl Tracked {
    pub fn wrap(body: Block<'_>, access: Access, quality: Option<Quality>) -> OwnedBlock {
        let completion = Ref::new(Group::default());
        let unfinished = Lock::new(Some(completion.enter()));
        let is_cancelled = AtomicBool::new(false);
        let tracked =
            Self { body: body.copy(), access, quality, is_cancelled, completion, unfinished };
        let header = Header {
            isa: &raw const _NSConcreteStackBlock,
            flags: HAS_HELPERS_AND_SIGNATURE,
            reserved: 0,
            invoke: invoke as *const c_void,
            descriptor: (&raw const DESCRIPTOR).cast(),
        };
        let literal = Literal { header, tracked: ManuallyDrop::new(Arc::new(tracked)) };
        // SAFETY: it is a whole stack block of that type, and lives until it has been copied.
        let block = unsafe { Block::from_ptr(NonNull::from(&literal).cast()) }.copy();
        drop(ManuallyDrop::into_inner(literal.tracked));
        block
    }

    #[inline(always)]
    pub fn of(block: Block<'_>) -> Option<&Self> {
        // SAFETY: only `wrap` makes a block with this function, and the block is alive.
        (block.function() == invoke as *const c_void)
            .then(|| &**unsafe { block.as_ptr().cast::<Literal>().as_ref() }.tracked)
    }
}
