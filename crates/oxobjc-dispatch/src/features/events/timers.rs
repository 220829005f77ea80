//! Things to do at a time: for each clock, an ordered map and one timer in the kernel.
//!
//! Adding one makes a system call only if the kernel's timer would be too late for it, and removing
//! one never does. One that is alone fires on time. It uses its leeway only to fire with others.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};
use std::task::Waker;

use rustix::fd::OwnedFd;
use rustix::time::{
    Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, timerfd_create, timerfd_settime,
};
use smallvec::SmallVec;

use super::poller;
use crate::base::clock::{Clock, Deadline, timespec};
use crate::base::job::Job;
use crate::core::object::{Object, Ref};
use crate::core::queue::Queue;
use crate::core::work::Access;

/// In nanoseconds. Waking takes about the least. More than the most would save little, and programs
/// that allow seconds do not expect them to be taken.
const LEAST_LEEWAY: u64 = 20_000;
const MOST_LEEWAY: u64 = 1_000_000;
/// `dispatch_after` may be late by this fraction of its delay, and by this much for each timer that
/// is waiting. So a crowd of them is fired in batches, and a few are fired promptly.
const DELAY_PER_LEEWAY: u64 = 8;
const LEEWAY_PER_TIMER: u64 = 200;
/// How many are fired under one lock.
const BATCH: usize = 64;
/// How many are looked at to choose a time, so that a distant crowd does not slow each near one.
const MOST_COALESCED: usize = 1024;
const UNSET: u64 = u64::MAX;

static UPTIME: LazyLock<Timers> =
    LazyLock::new(|| Timers::new(TimerfdClockId::Monotonic, || fire(Clock::Uptime)));
static WALL: LazyLock<Timers> =
    LazyLock::new(|| Timers::new(TimerfdClockId::Realtime, || fire(Clock::Wall)));

struct Timers {
    kernel: OwnedFd,
    agenda: Mutex<Agenda>,
}

struct Agenda {
    entries: BTreeMap<Key, Action>,
    last_ticket: u64,
    /// What the kernel's timer is set to. It stays until all that was due has been fired.
    wake_time: u64,
}

/// Those with the same time fire in the order in which they came.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    time: u64,
    ticket: u64,
}

/// The last field is the leeway, which fits in what would be padding.
enum Action {
    Submit(Ref<Queue>, Access, Job, Leeway),
    Wake(Waker, Leeway),
}

impl Action {
    fn latest(&self, time: u64) -> u64 {
        let (Self::Submit(.., leeway) | Self::Wake(_, leeway)) = self;
        leeway.after(time)
    }
}

#[derive(Clone, Copy)]
pub struct Leeway(u32);

impl Leeway {
    pub fn new(nanoseconds: u64) -> Self {
        Self(nanoseconds.clamp(LEAST_LEEWAY, MOST_LEEWAY) as u32)
    }

    fn after(self, time: u64) -> u64 {
        time + u64::from(self.0)
    }
}

/// The job is made only if it will run.
#[doc(alias = "dispatch_after")]
pub fn submit_at(
    deadline: Deadline,
    queue: &Object<Queue>,
    access: Access,
    job: impl FnOnce() -> Job,
) {
    let Deadline::At(clock, time) = deadline else { return };
    match time.saturating_sub(clock.now()) {
        0 => queue.submit_as(access, job().into()),
        delay => {
            let (queue, job) = (queue.retain(), job());
            let leeway = |others| Leeway::new(delay / DELAY_PER_LEEWAY + others * LEEWAY_PER_TIMER);
            timers(clock).add(time, |others| Action::Submit(queue, access, job, leeway(others)));
        }
    }
}

/// One wake-up, at a time.
pub struct Alarm {
    clock: Clock,
    key: Key,
    leeway: Leeway,
}

impl Alarm {
    pub fn new(clock: Clock, time: u64, leeway: Leeway, waker: Waker) -> Self {
        Self { clock, key: timers(clock).add(time, |_| Action::Wake(waker, leeway)), leeway }
    }

    /// Whether it comes no later than one with these settings might.
    pub fn is_in_time_for(&self, clock: Clock, time: u64, leeway: Leeway) -> bool {
        self.clock == clock && self.leeway.after(self.key.time) <= leeway.after(time)
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        if !poller::is_forked() {
            timers(self.clock).agenda.lock().unwrap().entries.remove(&self.key);
        }
    }
}

fn timers(clock: Clock) -> &'static Timers {
    match clock {
        Clock::Uptime => &UPTIME,
        Clock::Wall => &WALL,
    }
}

fn fire(clock: Clock) {
    let mut due = SmallVec::new();
    loop {
        timers(clock).take_due(clock.now(), &mut due);
        let is_last = due.len() < BATCH;
        due.drain(..).for_each(|action| match action {
            Action::Submit(queue, access, job, _) => queue.submit_as(access, job.into()),
            Action::Wake(waker, _) => waker.wake(),
        });
        if is_last {
            return;
        }
    }
}

impl Timers {
    fn new(clock: TimerfdClockId, fire: fn()) -> Self {
        let agenda = Agenda { entries: BTreeMap::new(), last_ticket: 0, wake_time: UNSET };
        let kernel = poller::serve(timerfd_create(clock, TimerfdFlags::CLOEXEC), fire);
        Self { kernel, agenda: Mutex::new(agenda) }
    }

    /// `action` is told how many others there are.
    fn add(&self, time: u64, action: impl FnOnce(u64) -> Action) -> Key {
        poller::refuse_after_fork();
        let mut agenda = self.agenda.lock().unwrap();
        let action = action(agenda.entries.len() as u64);
        if action.latest(time) < agenda.wake_time {
            self.wake_at(time, &mut agenda);
        }
        agenda.last_ticket += 1;
        let key = Key { time, ticket: agenda.last_ticket };
        agenda.entries.insert(key, action);
        key
    }

    /// If that is less than a batch, it also sets the kernel's timer for the rest.
    fn take_due(&self, now: u64, due: &mut SmallVec<[Action; BATCH]>) {
        let mut agenda = self.agenda.lock().unwrap();
        while let Some(first) = agenda.entries.first_entry().filter(|it| it.key().time <= now) {
            due.push(first.remove());
            if due.len() == BATCH {
                return;
            }
        }
        match agenda.best_wake_time() {
            Some(time) => self.wake_at(time, &mut agenda),
            None => agenda.wake_time = UNSET,
        }
    }

    fn wake_at(&self, time: u64, agenda: &mut Agenda) {
        agenda.wake_time = time;
        let setting = Itimerspec { it_interval: timespec(0), it_value: timespec(time) };
        timerfd_settime(&self.kernel, TimerfdTimerFlags::ABSTIME, &setting)
            .unwrap_or_else(|error| fatal!("dispatch cannot set its timer: {error}"));
    }
}

impl Agenda {
    /// The time of the last entry that all those before it can wait for.
    fn best_wake_time(&self) -> Option<u64> {
        let mut limit = u64::MAX;
        let together = self.entries.iter().take(MOST_COALESCED).map_while(|(key, action)| {
            limit = limit.min(action.latest(key.time));
            (key.time <= limit).then_some(key.time)
        });
        together.last()
    }
}
