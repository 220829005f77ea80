//! Makes the `+load` calls, in the order that [`oxobjc_abi::schedule`] gives.
//!
//! A `dlopen` inside a `+load` only adds to the queue: the outermost call goes on until it is empty.
#![allow(unsafe_code)]

use oxobjc_abi::schedule::{Program, Schedule};

use crate::base::timeline::{self, Activity};
use crate::base::{Hasher, Name};
use crate::core::class::{Class, Runtime, images, runtime};
use crate::core::messaging::{Imp, load_method, messages};
use crate::core::object::{monitor, pool};
use crate::features::foundation;
use crate::records::Category;

#[derive(Clone, Copy)]
pub struct Call {
    class: Class,
    category: Option<Category>,
    imp: Imp,
}

impl Program for Runtime {
    type Class = Class;
    type Category = Category;
    type Name = Name;
    type Hasher = Hasher;
    type Call = Call;

    fn schedule(&mut self) -> &mut Schedule<Self> {
        &mut self.loader_mut().schedule
    }

    fn holds_name(&self, class: Class) -> bool {
        self.class_named(class.name()) == Some(class)
    }

    fn loads_duplicates(&self, class: Class) -> bool {
        class.dialect().loads_duplicates()
    }

    fn has_ancestry(&self, class: Class) -> bool {
        !self.lacks_superclass(class)
    }

    fn realize_if_ready(&mut self, class: Class) -> bool {
        class.if_realized().is_some() || self.try_realize(class).is_ok()
    }

    fn superclass(&self, class: Class) -> Option<Class> {
        class.superclass()
    }

    fn mark_scheduled(&mut self, class: Class) -> bool {
        class.mark_load_scheduled(self)
    }

    fn class_call(&mut self, class: Class) -> Option<Call> {
        Some(Call { class, category: None, imp: load_method(class.record()?)? })
    }

    fn class_of(&self, category: Category) -> Option<Class> {
        // SAFETY: a category with `+load` on a stub was refused before it was queued.
        unsafe { self.class_of_category(category) }
    }

    fn category_call(&mut self, class: Class, category: Category) -> Option<Call> {
        Some(Call { class, category: Some(category), imp: load_method(category)? })
    }
}

/// Runs `schedule`, then the calls that are queued. One thread at a time does so. Runs user code.
pub fn schedule_and_run(schedule: impl FnOnce(&mut Runtime)) {
    static LOAD_LOCK: u8 = 0;
    monitor::holding((&raw const LOAD_LOCK).addr(), |is_outermost| {
        schedule(&mut runtime());
        images::announce();
        if is_outermost && runtime().loader().schedule.has_calls_due() {
            let token = pool::push();
            // SAFETY: `+load` keeps nothing that only the pool owns.
            unsafe { foundation::pools::around_loads(run_all) };
            // SAFETY: the pool was pushed for these methods, and they have returned.
            unsafe { pool::pop(token) };
        }
    });
}

fn run_all() {
    let next = || runtime().loader_mut().schedule.pop();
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
        // SAFETY: the method is the `+load` that the class or its category was compiled with, and
        // runs once.
        unsafe { messages::LOAD.call(self.imp, self.class.as_object(), ()) };
    }
}
