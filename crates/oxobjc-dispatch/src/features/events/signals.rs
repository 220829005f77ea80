//! Counting signals.
//!
//! On a Mac a source sees a signal even though the program ignores it. Linux drops such a signal,
//! and signalfd needs it blocked in every thread, which no library can arrange. So a handler counts
//! it, and then calls the program's own, if there was one.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::task::Waker;
use std::time::Duration;
use std::{mem, ptr};

use libc::{SA_SIGINFO, SIG_DFL, SIG_IGN, sigaction, siginfo_t};
use rustix::event::{EventfdFlags, eventfd};
use rustix::fd::OwnedFd;

use super::{poller, timers};
use crate::base::clock::Deadline;
use crate::base::job::Job;
use crate::core::queue::roots;
use crate::core::work::Access;

/// One more than the highest signal's number.
const SIGNALS: usize = 65;
const FAULTS: [c_int; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];
/// Programs often ignore a signal just after they begin to watch it, which removes the handler.
/// It is checked at each doubling of the delay between these.
const FIRST_CHECK: Duration = Duration::from_millis(1);
const LAST_CHECK: Duration = Duration::from_secs(2);

/// What the handler reads, since it can take no lock.
static COUNTS: [AtomicUsize; SIGNALS] = [const { AtomicUsize::new(0) }; SIGNALS];
/// The program's handlers of each of the two types, or `SIG_DFL`.
static PLAIN_HANDLERS: [AtomicUsize; SIGNALS] = [const { AtomicUsize::new(SIG_DFL) }; SIGNALS];
static DETAILED_HANDLERS: [AtomicUsize; SIGNALS] = [const { AtomicUsize::new(SIG_DFL) }; SIGNALS];

/// It is made before any handler is set, so the handler only reads it.
static BELL: LazyLock<OwnedFd> = LazyLock::new(|| {
    poller::serve(eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK), answer_bell)
});
static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());

struct Watched {
    signal: Signal,
    /// What the program asked for, which it gets back.
    original: sigaction,
    wakers: Vec<Waker>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signal(c_int);

pub struct SignalWatch {
    signal: Signal,
    waker: Waker,
    seen: usize,
}

impl SignalWatch {
    pub fn new(signal: Signal, waker: Waker) -> Self {
        poller::refuse_after_fork();
        LazyLock::force(&BELL);
        let seen = COUNTS[signal.index()].load(Acquire);
        let mut watched = WATCHED.lock().unwrap();
        match watched.iter_mut().find(|it| it.signal == signal) {
            Some(it) => it.wakers.push(waker.clone()),
            None => watched.push(Watched {
                signal,
                original: signal.take_over(),
                wakers: vec![waker.clone()],
            }),
        }
        drop(watched);
        ring_bell();
        check_after(FIRST_CHECK);
        Self { signal, waker, seen }
    }

    /// How often it has come since the last call.
    pub fn take_count(&mut self) -> usize {
        reclaim_ignored();
        let count = COUNTS[self.signal.index()].load(Acquire);
        count.wrapping_sub(mem::replace(&mut self.seen, count))
    }
}

impl Drop for SignalWatch {
    fn drop(&mut self) {
        WATCHED.lock().unwrap().retain_mut(|it| {
            it.wakers.retain(|waker| it.signal != self.signal || waker.data() != self.waker.data());
            if it.wakers.is_empty() && it.signal.action().sa_sigaction == handler_address() {
                it.signal.set_action(&it.original);
            }
            !it.wakers.is_empty()
        });
        ring_bell();
    }
}

/// For a write that should fail with `EPIPE`, rather than end the program, if its reader has gone.
pub fn without_sigpipe<R>(write: impl FnOnce() -> R) -> R {
    // SAFETY: all zeroes is an empty set and a time of no length, and every pointer is to a local.
    unsafe {
        let (mut pipe, mut old, no_time) = mem::zeroed();
        libc::sigaddset(&mut pipe, libc::SIGPIPE);
        libc::pthread_sigmask(libc::SIG_BLOCK, &pipe, &mut old);
        let outcome = write();
        libc::sigtimedwait(&pipe, ptr::null_mut(), &no_time);
        libc::pthread_sigmask(libc::SIG_SETMASK, &old, ptr::null_mut());
        outcome
    }
}

fn check_after(delay: Duration) {
    timers::submit_at(Deadline::after(delay), roots::default_queue(), Access::Shared, || {
        Job::new(move || {
            reclaim_ignored();
            if delay * 2 <= LAST_CHECK {
                check_after(delay * 2);
            }
        })
    });
}

/// A handler that the program set later is left alone, since it may call this one.
fn reclaim_ignored() {
    for it in WATCHED.lock().unwrap().iter_mut() {
        if it.signal.action().sa_sigaction == SIG_IGN {
            it.original = it.signal.take_over();
        }
    }
}

fn ring_bell() {
    // rustix leaves errno alone, as a handler must.
    let _ = rustix::io::write(&*BELL, &1u64.to_ne_bytes());
}

/// On the poller's thread, which accepts the watched signals in case every other blocks them.
/// It blocks no more than it did, since the workers that it starts inherit its mask.
fn answer_bell() {
    static FIRST_MASK: OnceLock<libc::sigset_t> = OnceLock::new();
    let watched = WATCHED.lock().unwrap();
    // SAFETY: all zeroes is a set, and each call is given a valid one or null.
    unsafe {
        let mut blocked = *FIRST_MASK.get_or_init(|| {
            let mut mask = mem::zeroed();
            libc::pthread_sigmask(libc::SIG_BLOCK, ptr::null(), &mut mask);
            mask
        });
        watched.iter().for_each(|it| _ = libc::sigdelset(&mut blocked, it.signal.0));
        libc::pthread_sigmask(libc::SIG_SETMASK, &blocked, ptr::null_mut());
    }
    let wakers: Vec<_> = watched.iter().flat_map(|it| it.wakers.iter().cloned()).collect();
    drop(watched);
    wakers.into_iter().for_each(Waker::wake);
}

type PlainHandler = unsafe extern "C-unwind" fn(c_int);
type DetailedHandler = unsafe extern "C-unwind" fn(c_int, *mut siginfo_t, *mut c_void);

unsafe extern "C-unwind" fn handle(number: c_int, details: *mut siginfo_t, context: *mut c_void) {
    let index = Signal(number).index();
    COUNTS[index].fetch_add(1, Release);
    ring_bell();
    // SAFETY: the details are the kernel's. `take_over` put each handler in the table for its type,
    // and this is its signal.
    unsafe {
        match (DETAILED_HANDLERS[index].load(Acquire), PLAIN_HANDLERS[index].load(Acquire)) {
            // The instruction is tried again, and would fault for ever.
            (SIG_DFL, SIG_DFL) if FAULTS.contains(&number) && (*details).si_code > 0 => {
                libc::signal(number, SIG_DFL);
            }
            (SIG_DFL, SIG_DFL) => {}
            (SIG_DFL, plain) => mem::transmute::<usize, PlainHandler>(plain)(number),
            (detailed, _) => {
                mem::transmute::<usize, DetailedHandler>(detailed)(number, details, context)
            }
        }
    }
}

fn handler_address() -> usize {
    handle as DetailedHandler as usize
}

impl Signal {
    pub fn new(number: usize) -> Option<Self> {
        (1..SIGNALS).contains(&number).then_some(Self(number as c_int))
    }

    fn index(self) -> usize {
        self.0 as usize
    }

    fn action(self) -> sigaction {
        // SAFETY: all zeroes is the default action, and the call only overwrites it.
        unsafe {
            let mut action = mem::zeroed();
            sigaction(self.0, ptr::null(), &mut action);
            action
        }
    }

    /// A signal that cannot be caught is never seen, as on a Mac.
    fn set_action(self, action: &sigaction) {
        // SAFETY: its handler is `handle`, or one that the program had set for this signal.
        unsafe { sigaction(self.0, action, ptr::null_mut()) };
    }

    /// Sets the handler, and gives the action that it replaces.
    fn take_over(self) -> sigaction {
        let original = self.action();
        let mut action = original;
        let (plain, detailed) = match original.sa_sigaction {
            // The program had saved it, and has put it back.
            own if own == handler_address() => return original,
            SIG_DFL | SIG_IGN => {
                action.sa_flags = libc::SA_RESTART | libc::SA_ONSTACK;
                (SIG_DFL, SIG_DFL)
            }
            plain if original.sa_flags & SA_SIGINFO == 0 => (plain, SIG_DFL),
            detailed => (SIG_DFL, detailed),
        };
        if self.0 == libc::SIGCHLD && original.sa_sigaction == SIG_IGN {
            // Ignoring it means that children need no `wait`.
            action.sa_flags |= libc::SA_NOCLDWAIT;
        }
        PLAIN_HANDLERS[self.index()].store(plain, Release);
        DETAILED_HANDLERS[self.index()].store(detailed, Release);
        action.sa_flags |= SA_SIGINFO;
        action.sa_sigaction = handler_address();
        self.set_action(&action);
        original
    }
}
