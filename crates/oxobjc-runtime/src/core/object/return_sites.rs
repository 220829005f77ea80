//! The call sites that are known to claim their result at once.
//!
//! A result whose autorelease is put off must be dealt with before any pool is opened or drained.
//! Base gives the runtime no chance to. So with its pools, a result is put off only for a site that
//! has been seen to claim one. Code does not change, so that site always will.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// By address. Two sites with one place take turns, and the loser only autoreleases.
static SITES: [AtomicUsize; 2039] = [const { AtomicUsize::new(0) }; _];

#[inline]
pub fn claims(site: usize) -> bool {
    SITES[site % SITES.len()].load(Relaxed) == site
}

#[inline]
pub fn note_claim(site: usize) {
    if !claims(site) {
        SITES[site % SITES.len()].store(site, Relaxed);
    }
}
