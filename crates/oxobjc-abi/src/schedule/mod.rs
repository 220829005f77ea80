//! When each `+load` is called. The runtime makes the calls, and `oxobjc inspect` prints them.
//!
//! A constructor adds its classes and categories, calls [`release`], and then takes calls from
//! [`Schedule::pop`] until none is left.
//!
//! Apple's ABI links a class by address, so its calls are queued at once. The GNU ABIs name a class,
//! which may arrive later and from any ABI, so their calls wait until an [`Event`] finds it there.

mod queue;

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::{iter, mem};

use queue::LoadQueue;

/// A process's classes and categories, whether in memory or on disk.
pub trait Program: Sized {
    type Class: Copy;
    type Category: Copy;
    type Name: Eq + Hash;
    type Hasher: BuildHasher;
    /// One call of `+load`.
    type Call;

    fn schedule(&mut self) -> &mut Schedule<Self>;

    /// Whether looking up the class's name finds this class, and not another of that name.
    fn holds_name(&self, class: Self::Class) -> bool;
    /// Whether the runtime that the class was compiled for loads a class whose name is taken.
    fn loads_duplicates(&self, class: Self::Class) -> bool;
    /// Whether all of the class's superclasses have arrived.
    fn has_ancestry(&self, class: Self::Class) -> bool;
    /// Realizes the class if that can be done yet, and says whether it could.
    fn realize_if_ready(&mut self, class: Self::Class) -> bool;
    /// Asked only of a realized class.
    fn superclass(&self, class: Self::Class) -> Option<Self::Class>;
    /// Marks a realized class, and says whether it was unmarked.
    fn mark_scheduled(&mut self, class: Self::Class) -> bool;
    /// The call of the class's own `+load`, if it has one.
    fn class_call(&mut self, class: Self::Class) -> Option<Self::Call>;

    /// The class that the category is on, if that has arrived.
    fn class_of(&self, category: Self::Category) -> Option<Self::Class>;
    /// The call of the category's `+load`, if it has one.
    fn category_call(&mut self, class: Self::Class, category: Self::Category)
    -> Option<Self::Call>;
}

/// The calls that are due, and those that wait.
pub struct Schedule<P: Program> {
    due: LoadQueue<P::Call>,
    waiting_classes: Vec<P::Class>,
    waiting_categories: Vec<P::Category>,
    /// What the classes of GCC's ABI in the current image have named, and has not arrived.
    missing_superclasses: HashSet<P::Name, P::Hasher>,
}

/// What may let a waiting call go.
#[derive(Clone, Copy)]
pub enum Event {
    /// A constructor of Apple's ABI or of gnustep-2 has added a whole image.
    Image,
    /// A constructor of GCC's ABI has added one object file.
    Module,
    /// The program has made a class.
    NewClass,
}

impl<P: Program> Schedule<P> {
    pub const fn new(hasher: P::Hasher) -> Self {
        Self {
            due: LoadQueue::new(),
            waiting_classes: Vec::new(),
            waiting_categories: Vec::new(),
            missing_superclasses: HashSet::with_hasher(hasher),
        }
    }

    pub fn has_calls_due(&self) -> bool {
        !self.due.is_empty()
    }

    pub fn pop(&mut self) -> Option<P::Call> {
        self.due.pop()
    }

    /// Comes before an image's first object file of GCC's ABI. What the last image was waiting for is
    /// not coming, and must not hold this one back.
    pub fn start_gcc_image(&mut self) {
        self.missing_superclasses.clear();
    }

    /// Takes every class of GCC's ABI, with or without a `+load`.
    pub fn note_gcc_class(&mut self, name: P::Name, missing_superclass: Option<P::Name>) {
        self.missing_superclasses.extend(missing_superclass);
        if !self.missing_superclasses.is_empty() {
            self.missing_superclasses.remove(&name);
        }
    }

    /// GCC's ABI registers one object file at a time. As on GCC's runtime, every call is held back
    /// while any class of the image is waiting for its superclass.
    fn holds_back(&self, event: Event) -> bool {
        matches!(event, Event::Module | Event::NewClass) && !self.missing_superclasses.is_empty()
    }

    /// Whether [`release`] would queue anything. It changes nothing, so it needs fewer locks.
    pub fn would_release(&self, program: &P, event: Event) -> bool {
        let extended = self.waiting_categories.iter().filter_map(|&each| program.class_of(each));
        let mut classes = extended.chain(self.waiting_classes.iter().copied());
        !self.holds_back(event) && classes.any(|class| program.has_ancestry(class))
    }
}

/// Whether a class of a GNU ABI takes part in loading at all.
pub fn is_loadable<P: Program>(program: &P, class: P::Class) -> bool {
    program.loads_duplicates(class) || program.holds_name(class)
}

/// Takes a class of a GNU ABI that has a `+load`, once its name has been registered.
pub fn defer_class<P: Program>(program: &mut P, class: P::Class) {
    if is_loadable(program, class) {
        program.schedule().waiting_classes.push(class);
    }
}

/// Takes a category of a GNU ABI that has a `+load`.
pub fn defer_category<P: Program>(program: &mut P, category: P::Category) {
    program.schedule().waiting_categories.push(category);
}

/// Queues each waiting call whose class can now be realized. Returns false if all are held back.
pub fn release<P: Program>(program: &mut P, event: Event) -> bool {
    if program.schedule().holds_back(event) {
        return false;
    }
    for class in mem::take(&mut program.schedule().waiting_classes) {
        if !queue_class(program, class) {
            program.schedule().waiting_classes.push(class);
        }
    }
    for category in mem::take(&mut program.schedule().waiting_categories) {
        if !queue_category(program, category) {
            program.schedule().waiting_categories.push(category);
        }
    }
    true
}

/// Queues a class's call after those of its superclasses, and says whether it could be realized.
pub fn queue_class<P: Program>(program: &mut P, class: P::Class) -> bool {
    let is_realized = program.realize_if_ready(class);
    if is_realized {
        queue_ancestry(program, class);
    }
    is_realized
}

/// Queues a category's call after its class's, and says whether that class could be realized.
pub fn queue_category<P: Program>(program: &mut P, category: P::Category) -> bool {
    let Some(class) = program.class_of(category).filter(|&class| program.realize_if_ready(class))
    else {
        return false;
    };
    if let Some(call) = program.category_call(class, category) {
        queue_ancestry(program, class);
        program.schedule().due.push_category(call);
    }
    true
}

/// Each class is marked, so its call is queued once ever, and the walk ends at the first mark.
fn queue_ancestry<P: Program>(program: &mut P, class: P::Class) {
    let mut due = mem::take(&mut program.schedule().due);
    let mut next = Some(class);
    let calls = iter::from_fn(|| {
        let class = next.filter(|&class| program.mark_scheduled(class))?;
        next = program.superclass(class);
        Some(program.class_call(class))
    });
    due.push_ancestry(calls.flatten());
    program.schedule().due = due;
}
