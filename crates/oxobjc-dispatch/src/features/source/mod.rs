//! Sources.
//!
//! A source takes turns on its target queue, one at a time. In each it runs one handler. Between
//! turns its [`Watch`] is armed for one wake-up, so a source that is suspended or slow costs nothing.
//!
//! The watch and the waiting turn hold the source weakly, so releasing it stops it. It is held
//! strongly while a handler runs, and from its cancellation until its cancel handler has run.

mod file;
mod stream;
mod timer;
pub mod watch;

use std::ffi::c_void;
use std::mem;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::task::{Wake, Waker};

use crate::base::clock::Deadline;
use crate::base::job::Job;
use crate::base::{Finally, say};
use crate::core::object::{ClassOf, Kind, Object, Ref};
use crate::core::queue::Queue;
use crate::core::weak::Weak;
use watch::{Outlook, Watch};

/// Is called with the source's context. Dropping it runs user code.
pub type Handler = Arc<dyn Fn(*mut c_void) + Send + Sync>;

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
    weak: OnceLock<Arc<Weak<Source>>>,
    state: Mutex<State>,
}

struct State {
    /// `None` once it is cancelled.
    watch: Option<Watch>,
    handlers: [Option<Handler>; 3],
    suspensions: u32,
    is_active: bool,
    /// The watch may have an event, and need not be armed until a turn has looked.
    has_hint: bool,
    /// A turn is waiting or running.
    has_turn: bool,
    keep_alive: Option<Ref<Source>>,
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
            keep_alive: None,
        });
        let source = Ref::new(Self { handle, mask, data: 0.into(), weak: OnceLock::new(), state });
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
        if is_active {
            discard_on_target(self, [old]);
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

    fn weak(&self) -> Arc<Weak<Source>> {
        self.weak.get_or_init(|| Weak::new(self)).clone()
    }

    /// A source that cannot watch is cancelled, so that the program hears of it.
    fn arm(&self, state: &mut State) {
        match state.watch.as_mut().map(|watch| watch.arm(&|| Waker::from(self.weak()))) {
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
        let Some(occasion) = state.next_occasion() else { return };
        if matches!(occasion, Occasion::Cancellation) {
            state.keep_alive.get_or_insert_with(|| self.retain());
        }
        if !mem::replace(&mut state.has_turn, true) {
            drop(state);
            let weak = self.weak();
            let turn = move || _ = weak.upgrade().inspect(|source| source.take_turn());
            self.common.stored_target().submit(Job::new(turn));
        }
    }

    /// Runs user code.
    fn take_turn(&self) {
        let mut state = self.lock();
        let _keep_alive = state.keep_alive.take();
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
            Some(occasion) => state.handler(occasion).take(),
            None => None,
        };
        let is_over = matches!(occasion, Some(Occasion::Cancellation));
        let _unused = is_over.then(|| mem::take(&mut state.handlers));
        drop(state);
        if let Some(handler) = handler {
            handler(self.common.context());
        }
    }

    fn take_event(&self, state: &mut State) -> Option<Handler> {
        state.has_hint = false;
        self.data.store(state.watch.as_mut()?.take_event()?, Relaxed);
        state.handler(Occasion::Event).clone()
    }
}

/// A handler often holds the last reference to the very object that is stopping the source. So it
/// is not released under the caller's feet.
fn discard_on_target<const N: usize>(source: &Object<Source>, handlers: [Option<Handler>; N]) {
    if handlers.iter().any(Option::is_some) {
        source.common.stored_target().submit(Job::new(move || drop(handlers)));
    }
}

impl Wake for Weak<Source> {
    fn wake(self: Arc<Self>) {
        if let Some(source) = self.upgrade() {
            let mut state = source.lock();
            state.has_hint = true;
            source.unlock(state);
        }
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
        state.watch = None;
        let handlers = mem::take(&mut state.handlers);
        drop(state);
        discard_on_target(this, handlers);
    }
}

fn describe(source: &Object<Source>) -> String {
    format!("a dispatch source on {}", **source.common.stored_target())
}
