//! The kernel's futexes, for loom's threads. A wake that never comes shows as a deadlock.

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use loom::thread::{self, Thread};

use super::atomic::AtomicU32;

/// Each spin would be one more point at which to switch threads.
pub const SPINS: u32 = 1;
pub const EVERYONE: u32 = u32::MAX;

pub fn pause(_: u32) {}

struct Sleeper {
    address: usize,
    /// The word that a nap is waiting to see changed.
    watched: Option<usize>,
    thread: Thread,
}

thread_local! {
    /// For a model in which a nap waits on more than its watched word: each just lets the others run.
    pub static NAPS_ARE_SHORT: Cell<bool> = const { Cell::new(false) };
    static SLEEPERS: RefCell<Vec<Sleeper>> = const { RefCell::new(Vec::new()) };
}

/// The kernel sees the newest value, as only a read-modify-write does here.
fn holds((word, expected): (&AtomicU32, u32)) -> bool {
    word.fetch_add(0, Relaxed) == expected
}

fn sleep(word: &AtomicU32, watched: Option<usize>) {
    let (address, thread) = (word.address(), thread::current());
    SLEEPERS.with_borrow_mut(|sleepers| sleepers.push(Sleeper { address, watched, thread }));
    thread::park();
}

fn wake_some(count: u32, is_woken: impl Fn(&mut Sleeper) -> bool) {
    let woken: Vec<_> =
        SLEEPERS.with_borrow_mut(|all| all.extract_if(.., is_woken).take(count as usize).collect());
    woken.iter().for_each(|sleeper| sleeper.thread.unpark());
}

pub fn wait(word: &AtomicU32, expected: u32) {
    if holds((word, expected)) {
        sleep(word, None);
    }
}

pub fn nap(sleep_on: (&AtomicU32, u32), watched: (&AtomicU32, u32), _: Duration) -> bool {
    if NAPS_ARE_SHORT.get() {
        thread::yield_now();
    } else if holds(sleep_on) && holds(watched) {
        sleep(sleep_on.0, Some(watched.0.address()));
    }
    false
}

pub fn wake(word: &AtomicU32, count: u32) {
    wake_some(count, |sleeper| sleeper.address == word.address());
}

/// A nap's timer matters only once the watched word has changed, so that is when it runs out.
pub(super) fn end_naps(address: usize) {
    wake_some(EVERYONE, |sleeper| sleeper.watched == Some(address));
}
