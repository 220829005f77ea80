//! The kernel's futexes, for loom's threads. A wake that never comes shows as a deadlock.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use loom::thread::{self, Thread};

use super::atomic::AtomicU32;

/// Each spin would be one more point at which to switch threads.
pub const SPINS: u32 = 1;

struct Sleeper {
    address: usize,
    is_napping: bool,
    thread: Thread,
}

thread_local! {
    static SLEEPERS: RefCell<Vec<Sleeper>> = const { RefCell::new(Vec::new()) };
}

fn sleep(word: &AtomicU32, expected: u32, is_napping: bool) {
    // The kernel sees the newest value, as only a read-modify-write does here.
    if word.fetch_add(0, Relaxed) == expected {
        let (address, thread) = (word.address(), thread::current());
        SLEEPERS.with_borrow_mut(|sleepers| sleepers.push(Sleeper { address, is_napping, thread }));
        thread::park();
    }
}

fn wake(is_woken: impl Fn(&mut Sleeper) -> bool) {
    let woken: Vec<_> = SLEEPERS.with_borrow_mut(|all| all.extract_if(.., is_woken).collect());
    woken.iter().for_each(|sleeper| sleeper.thread.unpark());
}

pub fn wait(word: &AtomicU32, expected: u32) {
    sleep(word, expected, false);
}

pub fn nap(word: &AtomicU32, expected: u32, _: Duration) -> bool {
    sleep(word, expected, true);
    false
}

pub fn wake_all(word: &AtomicU32) {
    wake(|sleeper| sleeper.address == word.address());
}

/// A nap's timer matters only once the word has changed, so that is when it runs out.
pub(super) fn end_naps(address: usize) {
    wake(|sleeper| sleeper.address == address && sleeper.is_napping);
}
