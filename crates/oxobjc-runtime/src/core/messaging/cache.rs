//! The method cache: a table from words to words that is read without a lock.
//!
//! A cache is one word: the address of its buckets, under the mask of their number. Keys hash by
//! their bits 4 and up, so selectors that were made side by side do not collide.
//! After bucket `i` comes `5 * i + 1`, which visits every bucket and soon leaves such a run of
//! neighbours. The assembly in `arch` does the same.
//!
//! One writer at a time, the holder of the [`Tables`], keeps three rules:
//! - a bucket's value is stored before its key, and it never gets another key, though it
//!   may be marked as forgotten and later revived;
//! - a table is filled before it is published, and always has an empty bucket;
//! - outgrown tables are freed only with the rest, since a reader may still be in one.
//!
//! So a reader sees a value that was right at some moment of its call, or misses and takes the lock.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::base::sync::atomic::{AtomicPtr, AtomicUsize};
use crate::base::unlikely;

pub const MASK_SHIFT: u32 = 48;
const ADDRESS: usize = (1 << MASK_SHIFT) - 1;
const FIRST_CAPACITY: usize = 8;
/// Few classes have a table this large, and they are the busy ones.
const ROOMY: usize = 32;
/// What a mask of 16 bits allows. A cache this full takes no more keys.
const MAX_CAPACITY: usize = 1 << 16;

const VACANT: usize = 0;

#[repr(C, align(16))]
pub struct Bucket {
    key: AtomicUsize,
    value: AtomicPtr<()>,
}

/// Apple's ABI starts every class with this address in its cache word, which reads as mask 0.
#[unsafe(export_name = "_objc_empty_cache")]
static EMPTY_TABLE: Bucket =
    Bucket { key: AtomicUsize::new(VACANT), value: AtomicPtr::new(ptr::null_mut()) };

pub const EMPTY: *mut () = (&raw const EMPTY_TABLE).cast_mut().cast();

// The top two bits of a key say what it asks. `10` is a selector's own key, for its implementation,
// and `00` is the name of a selector that has not been interned, which is never stored.
const ADDRESS_KEY: usize = 0b11 << 62;

/// Flipped in a key that has been forgotten. A selector's two keys end in `00` and `11`, and an
/// address's in `00`, so then it matches none.
const FORGOTTEN: usize = 1;

fn is_live_selector_key(key: usize) -> bool {
    matches!((key >> 62, key & 0b11), (0b10, 0b00) | (0b01, 0b11))
}

/// The key for a selector's `Method`, from the key for its implementation.
#[inline(always)]
pub fn key_for_method(selector_key: usize) -> usize {
    !selector_key
}

/// The key for a question about whatever lies at an address.
#[inline(always)]
pub fn key_for_address(address: usize) -> usize {
    address << 4 | ADDRESS_KEY
}

#[repr(transparent)]
pub struct Cache(AtomicPtr<()>);

/// The memory behind one cache. Whoever has it may change that cache, and dropping it frees it.
#[derive(Default)]
pub struct Tables {
    /// The newest allocation. Each starts with a link to the one before.
    newest: Option<NonNull<Link>>,
    len: u32,
    has_forgotten: bool,
}

// SAFETY: it owns its allocations, as a `Box` would.
unsafe impl Send for Tables {}

#[repr(align(16))]
struct Link {
    older: Option<NonNull<Link>>,
    capacity: usize,
}

impl Link {
    fn layout(capacity: usize) -> Layout {
        let size = size_of::<Self>() + capacity * size_of::<Bucket>();
        Layout::from_size_align(size, align_of::<Self>())
            .expect("a table is at most a few megabytes")
    }
}

impl Tables {
    pub const fn new() -> Self {
        Self { newest: None, len: 0, has_forgotten: false }
    }

    /// A cache word for a new, empty table.
    fn allocate(&mut self, capacity: usize) -> Cache {
        // SAFETY: the allocator does not return null, and gives room for the link and the buckets.
        let first = unsafe {
            let link = NonNull::new_unchecked(alloc::alloc_zeroed(Link::layout(capacity))).cast();
            link.write(Link { older: self.newest.replace(link), capacity });
            link.add(1).cast::<Bucket>().as_ptr()
        };
        Cache(AtomicPtr::new(
            first.map_addr(|address| address | (capacity - 1) << MASK_SHIFT).cast(),
        ))
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        while let Some(link) = self.newest {
            // SAFETY: `allocate` made it, and `Tables` are dropped only with its class.
            unsafe {
                let Link { older, capacity } = link.read();
                self.newest = older;
                alloc::dealloc(link.as_ptr().cast(), Link::layout(capacity));
            }
        }
    }
}

impl Cache {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(EMPTY))
    }

    /// # Safety
    /// The word holds [`EMPTY`] or what a `Cache` stored there, and nothing else writes to it.
    #[inline(always)]
    pub unsafe fn in_word(word: &std::sync::atomic::AtomicPtr<()>) -> &Self {
        // SAFETY: the type is transparent, and the word holds what one may.
        unsafe { &*ptr::from_ref(word).cast() }
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        let word = self.0.load(Acquire);
        // SAFETY: the word is `EMPTY` or came from `allocate`, whose tables outlive the cache.
        unsafe {
            std::slice::from_raw_parts(
                word.map_addr(|a| a & ADDRESS).cast(),
                (word.addr() >> MASK_SHIFT) + 1,
            )
        }
    }

    /// The bucket that holds `key`, or else the vacant one where it belongs.
    #[inline(always)]
    fn probe(&self, key: usize) -> Result<&Bucket, &Bucket> {
        let buckets = self.buckets();
        let mask = size_of_val(buckets) - size_of::<Bucket>();
        let mut offset = key;
        loop {
            // SAFETY: the mask leaves the offset of one of the buckets.
            let bucket = unsafe { &*buckets.as_ptr().byte_add(offset & mask) };
            let found = bucket.key.load(Acquire);
            if found == key {
                return Ok(bucket);
            }
            unlikely();
            if found == VACANT {
                return Err(bucket);
            }
            offset = (offset & mask) * 5 + size_of::<Bucket>();
        }
    }

    #[inline(always)]
    pub fn find(&self, key: usize) -> Option<&Bucket> {
        self.probe(key).ok()
    }

    #[inline(always)]
    pub fn get(&self, key: usize) -> Option<*mut ()> {
        self.find(key).map(Bucket::value)
    }

    /// Gives a cache that has no table yet one of twice the usual size.
    ///
    /// # Safety
    /// `tables` are the only ones ever used with this cache, which is not read once they are dropped.
    #[inline]
    pub unsafe fn expect_many(&self, tables: &mut Tables) {
        if tables.newest.is_none() {
            // SAFETY: the contract is this function's own.
            unsafe { self.grow(tables, 2 * FIRST_CAPACITY) };
        }
    }

    /// Adds a key, or changes its value in place.
    ///
    /// # Safety
    /// `tables` are the only ones ever used with this cache, which is not read once they are dropped.
    /// The value is what readers of such a key take it for.
    pub unsafe fn set(&self, tables: &mut Tables, key: usize, value: *mut ()) {
        let vacant = match self.probe(key) {
            // SAFETY: `tables` make this the one writer, and the value suits the key by this
            // function's contract.
            Ok(bucket) => return unsafe { bucket.set_value(value) },
            Err(vacant) => vacant,
        };
        if tables.has_forgotten
            && let Some(bucket) = self.find(key ^ FORGOTTEN)
        {
            return bucket.fill(key, value);
        }
        let capacity = self.buckets().len();
        let len = tables.len as usize + 1;
        // A collision would cost every send of this key, so a table grows sooner to avoid one.
        let most = match capacity {
            _ if ptr::eq(vacant, &self.buckets()[(key >> 4) % capacity]) => capacity * 3 / 4,
            FIRST_CAPACITY => 0,
            ROOMY..MAX_CAPACITY => capacity / 4,
            _ => capacity * 3 / 4,
        };
        if len <= most {
            vacant.fill(key, value);
            tables.len += 1;
        } else if capacity < MAX_CAPACITY {
            // SAFETY: these are the cache's own tables.
            unsafe { self.grow(tables, (capacity * 2).max(FIRST_CAPACITY)) };
            // SAFETY: nothing has changed but the size of the table.
            unsafe { self.set(tables, key, value) };
        }
    }

    /// # Safety
    /// `tables` are the only ones ever used with this cache, which is not read once they are dropped.
    unsafe fn grow(&self, tables: &mut Tables, capacity: usize) {
        let larger = tables.allocate(capacity);
        for bucket in self.buckets() {
            let key = bucket.key.load(Relaxed);
            if let (true, Err(vacant)) = (key != VACANT, larger.probe(key)) {
                vacant.fill(key, bucket.value.load(Relaxed));
            }
        }
        self.0.store(larger.0.into_inner(), Release);
    }

    /// Forgets what is known of every selector, for the rare change that cannot be made in place.
    /// Each bucket is kept for its key, since a reader may have matched that and not yet read on.
    ///
    /// # Safety
    /// `tables` are the only ones ever used with this cache, which is not read once they are dropped.
    pub unsafe fn forget_selectors(&self, tables: &mut Tables) {
        tables.has_forgotten = true;
        for bucket in self.buckets() {
            let key = bucket.key.load(Relaxed);
            if is_live_selector_key(key) {
                bucket.key.store(key ^ FORGOTTEN, Release);
            }
        }
    }

    /// The keys that came from [`key_for_method`].
    pub fn method_keys(&self) -> impl Iterator<Item = usize> {
        let keys = self.buckets().iter().map(|bucket| bucket.key.load(Relaxed));
        keys.filter(|&key| key >> 62 == 0b01 && is_live_selector_key(key))
    }

    /// The buckets whose keys came from [`key_for_address`].
    pub fn address_buckets(&self) -> impl Iterator<Item = &Bucket> {
        self.buckets().iter().filter(|bucket| bucket.key.load(Relaxed) & ADDRESS_KEY == ADDRESS_KEY)
    }
}

impl Bucket {
    #[inline(always)]
    pub fn value(&self) -> *mut () {
        self.value.load(Acquire)
    }

    /// # Safety
    /// The value is what readers of this bucket's key take it for, and the caller is the one writer.
    pub unsafe fn set_value(&self, value: *mut ()) {
        self.value.store(value, Release);
    }

    fn fill(&self, key: usize, value: *mut ()) {
        self.value.store(value, Release);
        self.key.store(key, Release);
    }
}
