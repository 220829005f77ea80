//! The names that programs know classes by, where those are not the names in the records:
//! Swift's dotted names, names that a hook gives late, and classes that a hook supplies.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CString, c_char};

use oxobjc_abi::swift::Kind;

use super::{Class, Flags, Runtime, named, runtime};
use crate::base::thread_local::{Area, Local};
use crate::base::{AtomicOption, Finally, HASHER, Map, Name, Text};
use crate::core::messaging::messages::Bool;
use crate::records::MemberKind;

pub type Namer = extern "C-unwind" fn(Class) -> Option<Name>;
pub type Finder = extern "C-unwind" fn(Text<'_>, &mut Option<Class>) -> Bool;

pub static NAMER: AtomicOption<Namer> = AtomicOption::empty();
pub static FINDER: AtomicOption<Finder> = AtomicOption::empty();

guarded_state! {
    /// What the hook has called the classes whose records have no name.
    lazy_names, lazy_names_mut: Map<Class, Name> = Map::with_hasher(HASHER)
}

fn terminated(bytes: Vec<u8>) -> CString {
    CString::new(bytes).expect("both spellings come from a C string")
}

/// Looks for what a dotted name means in Swift.
pub fn find_mangled<T>(
    kind: Kind,
    name: Text<'_>,
    find: impl FnOnce(Text<'_>) -> Option<T>,
) -> Option<T> {
    find(Text::new(&terminated(kind.mangle(name.to_bytes())?)))
}

/// The dotted form of a Swift name, or any other name as it is.
#[inline]
pub fn demangled(kind: Kind, name: Text<'_>) -> Text<'_> {
    #[cold]
    fn demangle(kind: Kind, name: Text<'_>) -> Text<'_> {
        kind.demangle(name.to_bytes()).map_or(name, |dotted| runtime().keep(&terminated(dotted)))
    }
    if may_be_mangled(name) { demangle(kind, name) } else { name }
}

#[inline]
fn may_be_mangled(name: Text<'_>) -> bool {
    name.starts_with(b"_T")
}

/// Whether a class with this name in its record is known to programs by the same.
pub(super) fn is_plain(name: Text<'_>) -> bool {
    !name.is_empty() && !may_be_mangled(name)
}

impl Class {
    /// The name in the record, which Swift leaves out for a generic class.
    pub(super) fn compiled_name(self) -> Option<Name> {
        Some(self.record()?.name()).filter(|name| !name.is_empty())
    }

    /// Runs user code.
    #[doc(alias = "class_getName")]
    #[inline]
    pub fn public_name(&self) -> Text<'_> {
        let own = Some(self.name()).filter(|name| !name.is_empty());
        demangled(Kind::Class, own.unwrap_or_else(|| self.lazy_name()))
    }

    /// The same as C is given it, which is good until the class is disposed of. Runs user code.
    #[inline(always)]
    pub fn public_name_for_c(self) -> *const c_char {
        match self.if_realized() {
            Some(realized) if realized.has(Flags::HAS_PLAIN_NAME) => realized.name.as_ptr(),
            _ => self.unusual_name_for_c(),
        }
    }

    /// Apart, and with C's convention, so that the usual case needs no stack frame.
    #[inline(never)]
    extern "C-unwind" fn unusual_name_for_c(self) -> *const c_char {
        self.public_name().as_ptr()
    }

    #[cold]
    fn lazy_name(self) -> Name {
        if self.record().is_none() {
            return Text::new(c"");
        }
        let class = self.on(MemberKind::Instance);
        let known = runtime().lazy_names().get(&class).copied();
        known.unwrap_or_else(|| {
            let name = NAMER.get().and_then(|namer| namer(class));
            let name = name.unwrap_or_else(|| {
                fatal!("the class at {:p} has no name, and no hook gave it one", class.as_ptr())
            });
            runtime().settle_name(class, name)
        })
    }
}

impl Runtime {
    /// Names a class, unless another thread just has.
    fn settle_name(&mut self, class: Class, name: Name) -> Name {
        let name = self.keep(name.as_c_str());
        let name = *self.lazy_names_mut().entry(class).or_insert(name);
        self.register_class_as(class, name);
        name
    }
}

/// A name that this thread is asking the hook about, inside any others.
struct Question<'a> {
    name: Text<'a>,
    outer: Option<&'a Question<'a>>,
}

// SAFETY: zero is null.
const INNERMOST: Local<Cell<*const ()>> = unsafe { Local::new(Area::ClassLookup) };

/// The class that is meant by a name that no class is registered under. Runs user code.
#[cold]
pub fn find_unregistered(name: Text<'_>) -> Option<Class> {
    find_mangled(Kind::Class, name, named).or_else(|| ask_finder(FINDER.get()?, name))
}

/// A hook may look classes up itself, so it is not asked again what it is already being asked.
fn ask_finder(finder: Finder, name: Text<'_>) -> Option<Class> {
    let enclosing = INNERMOST.with(Cell::get);
    // SAFETY: it is null, or a question in a frame that this call is nested in.
    let outer = unsafe { enclosing.cast::<Question<'_>>().as_ref() };
    if std::iter::successors(outer, |question| question.outer).any(|question| question.name == name)
    {
        return None;
    }
    let question = Question { name, outer };
    let set_innermost = |question| INNERMOST.with(|innermost| innermost.set(question));
    set_innermost((&raw const question).cast());
    let _leave = Finally(|| set_innermost(enclosing));
    let mut class = None;
    finder(name, &mut class).is_true().then_some(class)?
}
