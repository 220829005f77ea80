//! Finding a class by its name.
//!
//! Compiled classes are never removed, so their table is read without a lock. Classes made at run
//! time can be disposed of, name and all, so they are kept under the runtime lock, behind a filter
//! that lets a search for any other name stay lock-free. The first few thousand of their names that
//! are looked up are copied for good, and are found without the lock from then on.
#![allow(unsafe_code)]

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use super::images::Loaded;
use super::{Class, Runtime, Unrealizable, runtime, swift, try_realize};
use crate::base::options::Flag;
use crate::base::{Entry, HASHER, Hashed, Map, Name, NameTable, NameWriter, Text};
use crate::core::messaging::cache::{self, Cache};

static COMPILED: NameTable = NameTable::new();

/// How many classes made at run time have a name with each hash.
static MADE: [AtomicU32; 1024] = [const { AtomicU32::new(0) }; 1024];

/// From such names to their classes, or to null once those are gone.
static LOOKED_UP: NameTable = NameTable::new();
/// None under loom, where every run of a model must start alike.
const MOST_LOOKED_UP: usize = if cfg!(test) { 0 } else { 3000 };

/// From the address of a name in read-only image memory to its realized class.
static BY_ADDRESS: Cache = Cache::new();

/// The length of [`Names::listed`], or 0.
static LISTED_COUNT: AtomicUsize = AtomicUsize::new(0);

struct Names {
    compiled: NameWriter,
    made: Map<Name, Class>,
    looked_up: NameWriter,
    /// Second names, which give way to any class's own. The filter counts them too.
    aliases: Map<Name, Class>,
    /// Classes whose name another had first.
    displaced: Vec<Class>,
    /// Built-in classes that give up their name to any other.
    yielding: Vec<Class>,
    by_address: cache::Tables,
    /// What [`all_classes`] gave, until a class gains or loses a name.
    listed: Option<Arc<[Class]>>,
}

guarded_state!(names, names_mut: Names = Names::new());

impl Names {
    const fn new() -> Self {
        Self {
            // SAFETY: only the one static state is made with this.
            compiled: unsafe { NameWriter::new(&COMPILED) },
            made: Map::with_hasher(HASHER),
            // SAFETY: only the one static state is made with this.
            looked_up: unsafe { NameWriter::new(&LOOKED_UP) },
            aliases: Map::with_hasher(HASHER),
            displaced: Vec::new(),
            yielding: Vec::new(),
            by_address: cache::Tables::new(),
            listed: None,
        }
    }
}

fn class_in(entry: &Entry) -> Option<Class> {
    // SAFETY: this table's values are classes.
    unsafe { Class::from_ptr(entry.value.load(Acquire).cast()) }
}

fn made_count(name: Hashed<'_>) -> &'static AtomicU32 {
    &MADE[name.hash() % MADE.len()]
}

/// The class with this name, which this does not realize.
#[inline(always)]
pub fn registered(name: Text<'_>) -> Option<Class> {
    let hashed = Hashed::new(name);
    match COMPILED.get(hashed) {
        Some(entry) => class_in(entry),
        None if made_count(hashed).load(Relaxed) == 0 => None,
        None => made(hashed),
    }
}

#[inline(never)]
fn made(name: Hashed<'_>) -> Option<Class> {
    LOOKED_UP.get(name).and_then(class_in).or_else(|| look_up_made(name))
}

#[cold]
fn look_up_made(name: Hashed<'_>) -> Option<Class> {
    let mut runtime = runtime();
    let class = runtime.class_named(name.text())?;
    if let Some(entry) = LOOKED_UP.get(name) {
        entry.value.store(class.as_ptr().cast(), Release);
    } else if runtime.names().looked_up.len() != MOST_LOOKED_UP {
        let copy = runtime.keep(name.text().as_c_str());
        let add = |table: &mut NameWriter| table.new_entry(copy, class.as_ptr().cast());
        runtime.names_mut().looked_up.get_or_insert(name, add);
    }
    Some(class)
}

/// Call this under the runtime lock, when a name no longer means a class that was made at run time.
fn forget_made_name(name: Text<'_>) {
    let name = Hashed::new(name);
    made_count(name).store(made_count(name).load(Relaxed) - 1, Relaxed);
    if let Some(entry) = LOOKED_UP.get(name) {
        entry.value.store(std::ptr::null_mut(), Release);
    }
}

/// Call this under the runtime lock.
fn count_made_name(name: Text<'_>) {
    let count = made_count(Hashed::new(name));
    count.store(count.load(Relaxed) + 1, Relaxed);
}

/// The class with this name, realized. One whose superclass has not been loaded is not found.
#[inline(always)]
pub fn named(name: Text<'_>) -> Option<Class> {
    let class = registered(name)?;
    class.if_realized().map_or_else(|| try_realize(class), |_| Some(class))
}

/// How many [`all_classes`] would give. Runs user code.
#[inline]
pub fn count_of_classes() -> usize {
    match LISTED_COUNT.load(Acquire) {
        0 => all_classes().len(),
        count => count,
    }
}

/// Every class that has a name, realized. Runs user code.
#[inline(never)]
pub fn all_classes() -> Arc<[Class]> {
    swift::instantiate_all_stubs();
    loop {
        let mut runtime = runtime();
        if let Some(listed) = &runtime.names().listed {
            return Arc::clone(listed);
        }
        let mut classes =
            in_order(COMPILED.entries().filter_map(class_in).chain(runtime.made_classes()));
        let (named, mut unfinished) = (classes.len(), Vec::new());
        classes.retain(|&class| {
            let result = runtime.try_realize(class);
            unfinished
                .extend(matches!(result, Err(Unrealizable::AwaitsSwift(..))).then_some(class));
            result.is_ok()
        });
        if unfinished.is_empty() {
            let classes: Arc<[_]> = classes.into();
            // One that was left out may become realizable with no change of names.
            if classes.len() == named && !runtime.has_stubs() {
                LISTED_COUNT.store(named, Release);
                runtime.names_mut().listed = Some(Arc::clone(&classes));
            }
            return classes;
        }
        drop(runtime);
        for class in unfinished {
            try_realize(class);
        }
    }
}

/// By address, so that one image's classes stay together and in the order of their definitions.
fn in_order(classes: impl Iterator<Item = Class>) -> Vec<Class> {
    let mut classes: Vec<_> = classes.collect();
    classes.sort_unstable_by_key(|class| class.as_ptr());
    classes
}

/// The class that [`named_at_constant_address`] has found for this very string.
#[inline(always)]
pub fn remembered_at(name: Text<'_>) -> Option<Class> {
    let class = BY_ADDRESS.get(cache::key_for_address(name.as_ptr().addr()))?;
    // SAFETY: that cache's values are classes, or null for a name that may change.
    unsafe { Class::from_ptr(class.cast()) }
}

/// Like [`named`], for the string literal that GCC's ABI passes on every class message.
pub fn named_at_constant_address(name: Text<'_>) -> Option<Class> {
    let key = cache::key_for_address(name.as_ptr().addr());
    match BY_ADDRESS.get(key) {
        Some(_) => remembered_at(name).or_else(|| named(name)),
        None => remember_address(name, key),
    }
}

#[cold]
fn remember_address(name: Text<'_>, key: usize) -> Option<Class> {
    let class = named(name)?;
    let mut runtime = runtime();
    if runtime.images().is_constant(name.as_ptr().addr()) {
        // An alias gives way to a class of that name, as a yielding class does.
        let is_permanent = class.record().is_some()
            && class.name() == name
            && !runtime.names().yielding.contains(&class);
        let value = if is_permanent { class.as_ptr().cast() } else { std::ptr::null_mut() };
        // SAFETY: these tables are static, and readers take the value for a class
        // or null.
        unsafe { BY_ADDRESS.set(&mut runtime.names_mut().by_address, key, value) };
    }
    Some(class)
}

impl Runtime {
    pub(super) fn forget_list_of_classes(&mut self) {
        if self.names_mut().listed.take().is_some() {
            LISTED_COUNT.store(0, Release);
        }
    }

    pub fn class_named(&self, name: Text<'_>) -> Option<Class> {
        match COMPILED.get(Hashed::new(name)) {
            Some(entry) => class_in(entry),
            None => [&self.names().made, &self.names().aliases]
                .iter()
                .find_map(|names| names.get(name.as_c_str()))
                .copied(),
        }
    }

    /// The class that a record means by `name`. That is never a yielding class: it waits for the
    /// Foundation that it was compiled against.
    pub fn linked_class(&self, name: Text<'_>) -> Option<Class> {
        self.class_named(name).filter(|class| !self.names().yielding.contains(class))
    }

    pub fn reserve_class_names(&mut self, count: usize) {
        self.names_mut().compiled.reserve(count);
    }

    /// Gives a compiled class its name, unless another has it. Repeats are harmless.
    pub fn register_class(&mut self, class: Class) {
        let record = class.record().expect("the class was compiled");
        self.register_class_as(class, record.name());
    }

    pub(super) fn register_class_as(&mut self, class: Class, name: Name) {
        self.forget_list_of_classes();
        let made = (!self.names().made.is_empty())
            .then(|| self.names().made.get(&name).copied())
            .flatten();
        let holder = made.unwrap_or_else(|| {
            let add = |table: &mut NameWriter| table.new_entry(name, class.as_ptr().cast());
            let entry = self.names_mut().compiled.get_or_insert(Hashed::new(name), add);
            let holder = class_in(entry).unwrap_or(class);
            if holder != class && self.names().yielding.contains(&holder) {
                entry.value.store(class.as_ptr().cast(), Release);
                self.names_mut().displaced.push(holder);
                return class;
            }
            holder
        });
        if holder != class && !self.names().displaced.contains(&class) {
            if class.dialect().warns_of_duplicates() || Flag::DebugDuplicateClasses.is_on() {
                let [kept, other] = [holder, class].map(|class| self.describe_home(class));
                complain!(
                    DebugDuplicateClasses,
                    "class {name} is defined in both {kept} and {other}; the name means the first"
                );
            }
            self.names_mut().displaced.push(class);
        }
    }

    /// Lets a class that has moved keep its name.
    pub(super) fn pass_on_name(&mut self, old: Class, new: Class) {
        self.forget_list_of_classes();
        let entry = COMPILED.get(Hashed::new(new.name()));
        if let Some(entry) = entry.filter(|entry| class_in(entry) == Some(old)) {
            entry.value.store(new.as_ptr().cast(), Release);
        }
    }

    /// Registers a built-in class that any image's class of the same name replaces.
    pub fn register_yielding_class(&mut self, class: Class) {
        self.register_class(class);
        self.names_mut().yielding.push(class);
    }

    /// Gives a class a second name, and says whether that name now means it.
    pub fn register_alias(&mut self, alias: Name, class: Class) -> bool {
        if let Some(holder) = self.class_named(alias) {
            return holder == class;
        }
        self.names_mut().aliases.insert(alias, class);
        count_made_name(alias);
        true
    }

    pub(super) fn name_made_class(&mut self, class: Class) {
        self.forget_list_of_classes();
        // `dispose_pair` takes this key out again before it frees the name.
        let name = class.realized().name;
        if self.class_named(name).is_some() {
            return class.warn_of_duplicate(format_args!(
                "class {name} was registered twice; the name means the first"
            ));
        }
        self.names_mut().made.insert(name, class);
        count_made_name(name);
        self.add_categories_named_for(name);
    }

    /// Takes the name from a compiled class whose memory is about to hold another.
    pub(super) fn unname_compiled_class(&mut self, class: Class) -> bool {
        self.forget_list_of_classes();
        let entry = COMPILED.entries().find(|entry| class_in(entry) == Some(class));
        entry.inspect(|entry| entry.value.store(std::ptr::null_mut(), Release)).is_some()
    }

    pub(super) fn unname_made_class(&mut self, class: Class) {
        self.forget_list_of_classes();
        let name = class.realized().name;
        if self.names().made.get(&name) == Some(&class) {
            self.names_mut().made.remove(&name);
            forget_made_name(name);
        }
        for (alias, _) in self.names_mut().aliases.extract_if(|_, &mut named| named == class) {
            forget_made_name(alias);
        }
    }

    /// The class whose metaclass this is, for when that is not realized and cannot say.
    pub(super) fn class_of_metaclass(&self, metaclass: Class) -> Option<Class> {
        if let Some(header) = metaclass.record()?.class_of_nameless_metaclass() {
            // SAFETY: the metaclass's record says that its class lies there.
            return Some(unsafe { Class::at(header) });
        }
        let holder = self.class_named(metaclass.name());
        let mut candidates = holder.into_iter().chain(self.names().displaced.iter().copied());
        candidates.find(|class| class.isa() == metaclass)
    }

    /// The registered classes that were made at run time.
    pub fn made_classes(&self) -> Vec<Class> {
        in_order(self.names().made.values().copied())
    }

    /// The classes that an image defines, without realizing them.
    pub fn classes_of_image(&self, is_wanted: impl Fn(&Loaded) -> bool) -> Vec<Class> {
        let compiled =
            COMPILED.entries().filter_map(class_in).chain(self.names().displaced.iter().copied());
        in_order(compiled.filter(|&class| {
            self.image_of(class).is_some_and(&is_wanted) && self.remap(class).is_some()
        }))
    }

    /// The roots of the tree of realized classes.
    pub fn root_classes(&self) -> Vec<Class> {
        let others = self.names().made.values().chain(&self.names().displaced).copied();
        let all = COMPILED.entries().filter_map(class_in).chain(others);
        all.filter(|class| class.if_realized().is_some() && class.superclass().is_none()).collect()
    }
}
