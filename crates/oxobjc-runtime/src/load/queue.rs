//! The queue of `+load` calls.
//!
//! Each class comes after its superclasses, and before its categories.
//! A `dlopen` inside a `+load` only adds to the queue: the outermost call goes on until it is empty.

use oxobjc_abi::order::LoadQueue;
use smallvec::SmallVec;

use crate::class::{Class, Flags, Runtime, images, runtime};
use crate::dispatch::{Imp, messages};
use crate::foundation;
use crate::object::{monitor, pool};
use crate::records::Category;
use crate::timeline::{self, Activity};

#[derive(Clone, Copy)]
pub struct Call {
    class: Class,
    category: Option<Category>,
    imp: Imp,
}

pub type Queue = LoadQueue<Call>;

impl Runtime {
    /// Queues the `+load` of a realized class and of its superclasses, each once ever.
    pub(super) fn schedule_class_load(&mut self, class: Class) {
        let unscheduled =
            class.ancestry().take_while(|class| !class.realized().has(Flags::LOAD_SCHEDULED));
        let unscheduled: SmallVec<[_; 8]> = unscheduled.collect();
        for class in &unscheduled {
            class.realized().mark(self, Flags::LOAD_SCHEDULED);
        }
        let calls = unscheduled.into_iter().filter_map(|class| {
            Some(Call { class, category: None, imp: class.record()?.load_method()? })
        });
        self.loader.calls.push_ancestry(calls);
    }

    /// Queues a category's `+load`, and says whether its class is there to be realized.
    pub(super) fn schedule_category_load(&mut self, category: Category) -> bool {
        let class =
            self.class_of_category(category).filter(|&class| self.try_realize(class).is_ok());
        if let Some((class, imp)) = class.zip(category.load_method()) {
            self.schedule_class_load(class);
            self.loader.calls.push_category(Call { class, category: Some(category), imp });
        }
        class.is_some()
    }
}

/// Runs `schedule`, then the calls that are queued. One thread at a time does so. Runs user code.
pub fn schedule_and_run(schedule: impl FnOnce(&mut Runtime)) {
    static LOAD_LOCK: u8 = 0;
    monitor::holding((&raw const LOAD_LOCK).addr(), |is_outermost| {
        schedule(&mut runtime());
        images::announce();
        if is_outermost && !runtime().loader.calls.is_empty() {
            let token = pool::push();
            foundation::pools::around_loads(run_all);
            pool::pop(token);
        }
    });
}

fn run_all() {
    let next = || runtime().loader.calls.pop();
    std::iter::from_fn(next).for_each(Call::run);
}

impl Call {
    fn name(self) -> String {
        match self.category {
            Some(category) => format!("+[{}({}) load]", self.class, category.name()),
            None => format!("+[{} load]", self.class),
        }
    }

    fn run(self) {
        trace!(PrintLoad, "LOAD: {}", self.name());
        let _recording = timeline::record(Activity::Load, || self.name());
        // Called directly: it is not inherited, and it does not set off +initialize.
        messages::LOAD.call(self.imp, self.class.as_object(), ());
    }
}
