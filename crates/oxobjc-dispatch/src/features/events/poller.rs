//! The one thread that waits for descriptors. It starts at first use, and runs no handler itself.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};
use std::task::Waker;

use rustix::buffer::spare_capacity;
use rustix::event::epoll::{self, EventData, EventFlags};
use rustix::fd::{AsRawFd, OwnedFd, RawFd};
use rustix::io::{Errno, Result};
use smallvec::SmallVec;

use super::descriptor::{Descriptor, Direction};
use crate::base::thread;

const EVENTS_AT_ONCE: usize = 64;

static POLLER: LazyLock<Poller> = LazyLock::new(Poller::start);
static IS_FORKED: AtomicBool = AtomicBool::new(false);

struct Poller {
    epoll: OwnedFd,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    entries: HashMap<RawFd, Entry>,
    last_id: u64,
}

enum Entry {
    Service(fn()),
    /// epoll takes a descriptor once, however many wait for it.
    Waiters(Waiters),
}

type Waiters = SmallVec<[Waiter; 2]>;

struct Waiter {
    id: u64,
    descriptor: Descriptor,
    flag: EventFlags,
    /// `None` once it has been woken.
    waker: Option<Waker>,
}

/// Has the thread call `service` whenever a new descriptor of dispatch's own has news.
pub fn serve(descriptor: Result<OwnedFd>, service: fn()) -> OwnedFd {
    let descriptor = or_die(descriptor);
    let number = descriptor.as_raw_fd();
    POLLER.table.lock().unwrap().entries.insert(number, Entry::Service(service));
    or_die(epoll::add(&POLLER.epoll, &descriptor, token(number), EventFlags::IN | EventFlags::ET));
    descriptor
}

/// The child of a fork shares the kernel's objects with its parent, and must not change them.
pub fn refuse_after_fork() {
    if is_forked() {
        fatal!("dispatch's timers and sources cannot be used in the child of a fork");
    }
}

pub fn is_forked() -> bool {
    IS_FORKED.load(Relaxed)
}

/// One wake-up, when a descriptor is ready. To wait again without leaving epoll in between, make
/// the next before dropping this.
pub struct Wait {
    descriptor: Descriptor,
    id: u64,
}

impl Wait {
    /// Fails with `EPERM` for what is always ready, such as a regular file.
    pub fn new(descriptor: Descriptor, direction: Direction, waker: Waker) -> Result<Self> {
        refuse_after_fork();
        let flag = match direction {
            Direction::Read => EventFlags::IN,
            Direction::Write => EventFlags::OUT,
        };
        let mut table = POLLER.table.lock().unwrap();
        table.last_id += 1;
        let (id, number) = (table.last_id, descriptor.number());
        let entry = table.entries.entry(number).or_insert(Entry::Waiters(Waiters::new()));
        let Entry::Waiters(waiters) = entry else { return Err(Errno::BADF) };
        waiters.push(Waiter { id, descriptor, flag, waker: Some(waker) });
        let outcome = POLLER.request(descriptor, waiters);
        drop(table);
        let wait = Self { descriptor, id };
        outcome.map(|()| wait)
    }
}

impl Drop for Wait {
    fn drop(&mut self) {
        if is_forked() {
            return;
        }
        let number = self.descriptor.number();
        let mut table = POLLER.table.lock().unwrap();
        // A program that closed the descriptor too soon may have left its number to a service.
        if let Some(Entry::Waiters(waiters)) = table.entries.get_mut(&number) {
            waiters.retain(|waiter| waiter.id != self.id);
            if waiters.is_empty() {
                table.entries.remove(&number);
                let _ = epoll::delete(&POLLER.epoll, self.descriptor);
            }
        }
    }
}

impl Poller {
    fn start() -> Self {
        extern "C" fn in_child() {
            IS_FORKED.store(true, Relaxed);
        }
        thread::call_in_children(in_child);
        let epoll = or_die(epoll::create(epoll::CreateFlags::CLOEXEC));
        or_die(thread::spawn(c"dispatch-events", || POLLER.run()));
        Self { epoll, table: Mutex::default() }
    }

    /// Asks for one event, of any kind that is still awaited.
    fn request(&self, descriptor: Descriptor, waiters: &Waiters) -> Result<()> {
        let awaited = waiters.iter().filter(|waiter| waiter.waker.is_some());
        let flags = awaited.fold(EventFlags::ONESHOT, |flags, waiter| flags | waiter.flag);
        let token = token(descriptor.number());
        match epoll::modify(&self.epoll, descriptor, token, flags) {
            Err(Errno::NOENT) => epoll::add(&self.epoll, descriptor, token, flags),
            outcome => outcome,
        }
    }

    fn run(&self) {
        let mut events = Vec::with_capacity(EVENTS_AT_ONCE);
        loop {
            match epoll::wait(&self.epoll, spare_capacity(&mut events), None) {
                Err(Errno::INTR) => {}
                outcome => _ = or_die(outcome),
            }
            events.drain(..).for_each(|event| self.deliver(event.data.u64() as RawFd, event.flags));
        }
    }

    fn deliver(&self, number: RawFd, events: EventFlags) {
        let mut table = self.table.lock().unwrap();
        match table.entries.get_mut(&number) {
            Some(&mut Entry::Service(service)) => {
                drop(table);
                service();
            }
            Some(Entry::Waiters(waiters)) => {
                let is_over = events.intersects(EventFlags::HUP | EventFlags::ERR);
                let ready = waiters.iter_mut().filter(|it| is_over || events.contains(it.flag));
                let wakers: SmallVec<[_; 2]> = ready.filter_map(|it| it.waker.take()).collect();
                if let Some(unwoken) = waiters.iter().find(|waiter| waiter.waker.is_some()) {
                    let _ = self.request(unwoken.descriptor, waiters);
                }
                drop(table);
                wakers.into_iter().for_each(Waker::wake);
            }
            None => {}
        }
    }
}

fn token(number: RawFd) -> EventData {
    EventData::new_u64(number as u64)
}

fn or_die<T>(outcome: std::result::Result<T, impl std::fmt::Display>) -> T {
    outcome.unwrap_or_else(|error| fatal!("dispatch cannot wait for events: {error}"))
}
