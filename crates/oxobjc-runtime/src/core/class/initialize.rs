//! `+initialize`: sent once, superclass first, before a class's first message.
//!
//! ```text
//! untouched -> running on a thread -> INITIALIZE_RAN -> INITIALIZED
//! ```
//!
//! The running thread may use the class at once; others wait. The last step comes when the
//! superclass has taken it too, and only then are sends cached, so every send until then passes
//! through here. No lock is held while the method runs.
//!
//! A thread never waits for one that is waiting for it. It goes ahead instead, and sees what it
//! would have seen had both methods run on one thread.
#![allow(unsafe_code)]

use smallvec::SmallVec;

use super::{Class, Flags, Found, Runtime, runtime};
use crate::base::sync::Guard;
use crate::base::sync::fork::Child;
use crate::base::thread::ThreadId;
use crate::base::timeline::{self, Activity};
use crate::base::{Finally, HASHER, Map};
use crate::core::messaging::messages;

struct InProgress {
    /// `None` is a thread that a fork did not copy.
    running: Map<Class, Option<ThreadId>>,
    waiting: Map<ThreadId, Class>,
}

guarded_state!(initializing, initializing_mut: InProgress = InProgress::new());

impl InProgress {
    pub const fn new() -> Self {
        Self { running: Map::with_hasher(HASHER), waiting: Map::with_hasher(HASHER) }
    }

    /// Whether `runner` is `thread`, or waits for it through any number of others.
    fn leads_to(&self, runner: ThreadId, thread: ThreadId) -> bool {
        let awaited = |waiter: &ThreadId| *self.running.get(self.waiting.get(waiter)?)?;
        std::iter::successors(Some(runner), awaited).any(|link| link == thread)
    }
}

pub(super) fn forget_other_threads(runtime: &mut Runtime, child: &Child) {
    let InProgress { running, waiting } = runtime.initializing_mut();
    waiting.clear();
    for runner in running.values_mut() {
        *runner = runner.filter(|&thread| child.has(thread));
    }
}

impl Class {
    /// Returns when this thread may send messages to the class or its metaclass. Runs user code.
    #[inline]
    pub fn initialize(self) {
        let realized = self.realized();
        if !realized.has(Flags::INITIALIZED) {
            realized.class.initialize_with_superclasses();
        }
    }

    pub fn has_begun_initialize(self) -> bool {
        let realized = self.realized();
        realized.has(Flags::INITIALIZE_RAN) || {
            let runtime = runtime();
            runtime.initializing().running.contains_key(&realized.class)
                || realized.has(Flags::INITIALIZE_RAN)
        }
    }

    #[cold]
    fn initialize_with_superclasses(self) {
        let unfinished =
            self.ancestry().take_while(|class| !class.realized().has(Flags::INITIALIZED));
        for class in unfinished.collect::<SmallVec<[_; 8]>>().into_iter().rev() {
            let mut runtime = runtime();
            if class.claim_initialize(&mut runtime) {
                class.run_initialize(runtime);
            } else {
                class.finish_if_ready(&mut runtime);
            }
        }
    }

    /// Waits for another thread's `+initialize` if need be, and says whether this one is to run it.
    fn claim_initialize(self, runtime: &mut Guard<'_, Runtime>) -> bool {
        let thread = ThreadId::current();
        while !self.realized().has(Flags::INITIALIZE_RAN) {
            let progress = runtime.initializing_mut();
            match progress.running.get(&self) {
                None => return progress.running.insert(self, Some(thread)).is_none(),
                Some(None) => {
                    fatal!("cannot use {self}: a fork cut off its +initialize on another thread")
                }
                Some(&Some(runner)) if progress.leads_to(runner, thread) => break,
                Some(Some(_)) => {
                    progress.waiting.insert(thread, self);
                    runtime.wait();
                    runtime.initializing_mut().waiting.remove(&thread);
                }
            }
        }
        false
    }

    /// A mocking library gives a class another metaclass, with an empty `+initialize`, so that the
    /// real one does not run again for the subclass that it makes next. On a Mac that subclass
    /// inherits from the new metaclass. Here it inherits from the first, and so is sent nothing.
    fn find_initialize(self, runtime: &mut Runtime) -> Option<Found> {
        let selector = messages::INITIALIZE.selector();
        let found = self.isa().find(runtime, selector)?;
        let inherits = self.record().is_none() && found.owner() != self.isa();
        let mocked = self.superclass().filter(|above| inherits && above.isa() != above.metaclass());
        let substitute = mocked.and_then(|mocked| mocked.isa().find(runtime, selector));
        substitute.is_none_or(|it| it.owner() == found.owner()).then_some(found)
    }

    fn run_initialize(self, mut guard: Guard<'_, Runtime>) {
        let found = self.find_initialize(&mut guard);
        // The search ends among the root's instance methods, which are not meant.
        let imp = found.filter(|found| found.owner().is_meta()).map(Found::imp);
        drop(guard);
        // If it throws, the class counts as initialized and the exception goes on to the sender.
        let _finish = Finally(|| {
            let mut runtime = runtime();
            runtime.initializing_mut().running.remove(&self);
            self.realized().mark(&mut runtime, Flags::INITIALIZE_RAN);
            self.finish_if_ready(&mut runtime);
            if runtime.initializing().waiting.values().any(|&awaited| awaited == self) {
                runtime.notify_all();
            }
        });
        trace!(PrintInitialize, "INITIALIZE: +[{self} initialize]");
        if let Some(imp) = imp {
            let _recording =
                timeline::record(Activity::Initialize, || self.isa().describe("initialize"));
            // SAFETY: the method was found on the class's metaclass, and this thread alone was
            // chosen to run it.
            unsafe { messages::INITIALIZE.call(imp, self.as_object(), ()) };
        }
    }

    fn finish_if_ready(self, runtime: &mut Runtime) {
        let above_is_done =
            self.superclass().is_none_or(|above| above.realized().has(Flags::INITIALIZED));
        if above_is_done && self.realized().has(Flags::INITIALIZE_RAN) {
            self.realized().mark(runtime, Flags::INITIALIZED);
            self.learn_shortcuts(runtime);
            if let Some(record) = self.record() {
                record.mark_initialized();
            }
        }
    }
}
