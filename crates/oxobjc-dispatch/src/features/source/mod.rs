//! Sources.
//!
//! A source takes turns on its target queue, one at a time. In each it runs one handler. Between
//! turns its [`Watch`] is armed for one wake-up, so a source that is suspended or slow costs nothing.
//!
//! The watch and the turn only [anchor](Anchor) the source. So releasing it stops it, and yet a
//! handler may use it to the end. Handlers are released in a last turn: one often holds the last
//! reference to the very object that is stopping the source.

mod file;
mod handler;
mod stream;
mod timer;
pub mod watch;

use std::mem;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use crate::base::clock::Deadline;
use crate::base::job::Job;
use crate::base::{Finally, say};
use crate::core::anchor::{Anchor, Anchors, Wake};
use crate::core::object::{ClassOf, Kind, Object, Ref};
use crate::core::queue::Queue;
pub use handler::Handler;
use watch::{Outlook, Watch};

#[derive(Clone, Copy)]
pub enum Occasion {
    Registration,
    Event,
    Cancellation,
}

pub struct Source {
    pub handle: usize,
    pub mask: usize,
    /// What the event handler is being told.
    data: AtomicUsize,
    anchors: Anchors,
    state: Mutex<State>,
}

struct State {
    /// `None` once it is cancelled or released.
    watch: Option<Watch>,
    handlers: [Option<Handler>; 3],
    suspensions: u32,
    is_active: bool,
    /// The watch may have an event, and need not be armed until a turn has looked.
    has_hint: bool,
    /// A turn is waiting or running.
    has_turn: bool,
    /// It was released without being cancelled, so its cancel handler does not run.
    is_abandoned: bool,
}

impl State {
    fn handler(&mut self, occasion: Occasion) -> &mut Option<Handler> {
        &mut self.handlers[occasion as usize]
    }

    /// What a turn would be for, if there is anything to do.
    fn next_occasion(&mut self) -> Option<Occasion> {
        if !self.is_active || self.suspensions > 0 {
            None
        } else if self.watch.is_none() {
            self.handlers.iter().any(Option::is_some).then_some(Occasion::Cancellation)
        } else if self.handler(Occasion::Registration).is_some() {
            Some(Occasion::Registration)
        } else {
            (self.has_hint && self.handler(Occasion::Event).is_some()).then_some(Occasion::Event)
        }
    }
}

impl Source {
    pub fn new(
        watch: Watch,
        handle: usize,
        mask: usize,
        target: Option<&Object<Queue>>,
    ) -> Ref<Self> {
        let state = Mutex::new(State {
            watch: Some(watch),
            handlers: Default::default(),
            suspensions: 0,
            is_active: false,
            has_hint: false,
            has_turn: false,
            is_abandoned: false,
        });
        let source =
            Ref::new(Self { handle, mask, data: 0.into(), anchors: Anchors::default(), state });
        source.common.store_target(target);
        source
    }

    pub fn data(&self) -> usize {
        self.data.load(Relaxed)
    }

    pub fn is_cancelled(&self) -> bool {
        self.lock().watch.is_none()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl Object<Source> {
    pub fn set_handler(&self, occasion: Occasion, handler: Option<Handler>) {
        let mut state = self.lock();
        let old = mem::replace(state.handler(occasion), handler);
        let is_active = state.is_active;
        self.unlock(state);
        if is_active && old.is_some() {
            self.common.stored_target().submit(Job::new(move || drop(old)));
        }
    }

    /// The kernel has let go of its descriptor by the time this returns.
    pub fn cancel(&self) {
        let mut state = self.lock();
        state.watch = None;
        self.unlock(state);
    }

    pub fn merge_data(&self, value: usize) {
        self.change_watch(|watch| match watch {
            Watch::Merged { merge, pending } => *pending = merge(*pending, value),
            _ => fatal!("dispatch_source_merge_data was given a source that is not for data"),
        });
    }

    pub fn set_timer(&self, start: Deadline, interval: u64, leeway: u64) {
        self.change_watch(|watch| match watch {
            Watch::Timer(timer) => timer.set(start, interval, leeway),
            _ => fatal!("dispatch_source_set_timer was given a source that is not a timer"),
        });
    }

    fn change_watch(&self, change: impl FnOnce(&mut Watch)) {
        let mut state = self.lock();
        state.watch.as_mut().map(change);
        if state.is_active && !state.has_hint {
            self.arm(&mut state);
        }
        self.unlock(state);
    }

    /// A source that cannot watch is cancelled, so that the program hears of it.
    fn arm(&self, state: &mut State) {
        match state.watch.as_mut().map(|watch| watch.arm(&|| Anchor::new(self).into_waker())) {
            Some(Ok(Outlook::Ready)) => state.has_hint = true,
            Some(Ok(Outlook::Waiting)) | None => {}
            Some(Err(error)) => {
                say(format_args!("cancelled the dispatch source for {}: {error}", self.handle));
                state.watch = None;
            }
        }
    }

    /// Ends a change of the state, and asks for a turn if one is now needed.
    fn unlock(&self, mut state: MutexGuard<'_, State>) {
        if !state.has_turn && state.next_occasion().is_some() {
            state.has_turn = true;
            drop(state);
            let source = Anchor::new(self);
            self.common.stored_target().submit(Job::new(move || source.take_turn()));
        }
    }

    /// Runs user code.
    fn take_turn(&self) {
        let mut state = self.lock();
        let occasion = state.next_occasion();
        let _end = Finally(|| {
            let mut state = self.lock();
            state.has_turn = false;
            if matches!(occasion, Some(Occasion::Event)) && !state.has_hint {
                self.arm(&mut state);
            }
            self.unlock(state);
        });
        let handler = match occasion {
            Some(Occasion::Event) => self.take_event(&mut state),
            Some(Occasion::Cancellation) if state.is_abandoned => None,
            Some(occasion) => state.handler(occasion).take(),
            None => None,
        };
        let is_over = matches!(occasion, Some(Occasion::Cancellation));
        let _unused = is_over.then(|| mem::take(&mut state.handlers));
        drop(state);
        if let Some(handler) = handler {
            handler.call(self.common.context());
        }
    }

    fn take_event(&self, state: &mut State) -> Option<Handler> {
        state.has_hint = false;
        self.data.store(state.watch.as_mut()?.take_event()?, Relaxed);
        state.handler(Occasion::Event).clone()
    }
}

impl Wake for Source {
    fn wake(this: &Object<Self>) {
        let mut state = this.lock();
        state.has_hint = true;
        this.unlock(state);
    }
}

impl Kind for Source {
    fn class() -> &'static ClassOf {
        static CLASS: ClassOf = ClassOf::named(c"OS_dispatch_source");
        &CLASS
    }

    fn suspend(this: &Object<Self>) {
        this.lock().suspensions += 1;
    }

    fn resume(this: &Object<Self>) {
        let mut state = this.lock();
        if state.suspensions > 0 {
            state.suspensions -= 1;
        } else if mem::replace(&mut state.is_active, true) {
            fatal!("{} was resumed more often than it was suspended", describe(this));
        } else {
            this.arm(&mut state);
        }
        this.unlock(state);
    }

    fn activate(this: &Object<Self>) {
        let mut state = this.lock();
        if !mem::replace(&mut state.is_active, true) {
            this.arm(&mut state);
            this.unlock(state);
        }
    }

    fn will_end(this: &Object<Self>) {
        let mut state = this.lock();
        if !state.is_active {
            fatal!("{} was released before it was activated", describe(this));
        } else if state.suspensions > 0 {
            fatal!("{} was released while it was suspended", describe(this));
        }
        if state.watch.take().is_some() {
            state.is_abandoned = true;
            this.unlock(state);
        }
    }

    fn anchors(&self) -> Option<&Anchors> {
        Some(&self.anchors)
    }
}

fn describe(source: &Object<Source>) -> String {
    format!("a dispatch source on {}", **source.common.stored_target())
}
