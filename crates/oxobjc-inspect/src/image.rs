//! What one file says about itself, whatever its container and its ABI.

use std::fmt;
use std::path::PathBuf;

use crate::details::{Details, ImageDetails};
use crate::{Arch, Layout, Platform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Elf,
    MachO,
}

/// In the order that their constructors run when an image has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Abi {
    Apple,
    Gnustep,
    /// gcc's, and clang's gnustep-1.x.
    Gcc,
}

impl Abi {
    /// A linker joins the lists of all object files, but leaves each of GCC's modules apart.
    pub(crate) fn joins_units(self) -> bool {
        self != Self::Gcc
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Instance,
    Class,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Instance, Self::Class];
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Elf => "ELF",
            Self::MachO => "Mach-O",
        })
    }
}

impl fmt::Display for Abi {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Apple => "apple",
            Self::Gnustep => "gnustep",
            Self::Gcc => "gcc",
        })
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Instance => "-",
            Self::Class => "+",
        })
    }
}

/// What a class or a category brings.
#[derive(Debug, Default)]
pub struct Members {
    /// By [`Side`], in the order of their list.
    pub methods: [Vec<MethodRecord>; 2],
    pub protocols: Vec<String>,
    /// Present if the [`crate::Depth`] asks for them.
    pub details: Option<Box<Details>>,
}

impl Members {
    pub fn has_load(&self) -> bool {
        self.load().is_some()
    }

    /// The place of `+load` among the class methods.
    pub fn load(&self) -> Option<usize> {
        self.methods[Side::Class as usize].iter().position(|method| method.selector == "load")
    }
}

#[derive(Debug)]
pub struct MethodRecord {
    pub selector: String,
    pub code: Option<Place>,
    pub source: Source,
}

/// Where a method was written. Apple's linker merges the lists of categories, into one of them or
/// into their class, and only the methods' symbols still tell them apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// In the class or the category that lists it.
    Listed,
    /// In the category of this name.
    Merged(String),
    /// It has no symbol.
    Unknown,
}

/// A constructor or a C++ static initializer.
pub struct Initializer {
    pub name: Option<String>,
    /// None if another file defines it.
    pub code: Option<Place>,
    /// The lowest runs first.
    pub priority: u16,
}

impl Initializer {
    pub const DEFAULT_PRIORITY: u16 = u16::MAX;

    pub fn at(object: usize, address: u64) -> Self {
        Self { name: None, code: Some((object, address)), priority: Self::DEFAULT_PRIORITY }
    }

    pub fn named(name: &[u8]) -> Self {
        let name = Some(String::from_utf8_lossy(name).into_owned());
        Self { name, code: None, priority: Self::DEFAULT_PRIORITY }
    }
}

/// Which object file of a static library, and an address in it.
pub type Place = (usize, u64);

/// How a record refers to a class.
#[derive(Clone, PartialEq)]
pub struct Link {
    pub name: String,
    pub binding: Binding,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Binding {
    Address(Place),
    /// It was weakly linked, and the static linker has found it absent.
    Missing,
    /// The runtime looks the name up.
    Name,
    /// A linker looks the symbol up: in one of the image's `needs`, or else in the whole process.
    Symbol {
        library: Option<usize>,
        is_weak: bool,
    },
}

pub struct Class {
    /// The class list's entry, which the dynamic linker may bind to another image's class.
    pub entry: Link,
    pub place: Place,
    pub abi: Abi,
    /// Tells GCC's own records from those of gnustep-1.x, which share their ABI.
    pub is_for_gcc_runtime: bool,
    pub superclass: Option<Link>,
    pub is_swift: bool,
    pub ivars: Vec<String>,
    /// As it was compiled, for Apple's ABI only.
    pub layout: Option<Layout>,
    pub members: Members,
}

pub struct Category {
    pub name: String,
    pub object: usize,
    pub class: Link,
    pub members: Members,
}

/// What one constructor hands to the runtime. The numbers index the image's own lists.
#[derive(Default)]
pub struct Unit {
    pub classes: Vec<usize>,
    pub categories: Vec<usize>,
    pub nonlazy_classes: Vec<usize>,
    pub nonlazy_categories: Vec<usize>,
    pub literal_classes: Vec<Link>,
}

pub struct Image {
    pub path: PathBuf,
    pub format: Format,
    pub arch: Arch,
    /// The architectures of a universal file that were not read.
    pub other_archs: Vec<String>,
    pub platform: Option<Platform>,
    pub uuid: Option<[u8; 16]>,
    /// The file of its dSYM.
    pub symbols: Option<PathBuf>,
    pub is_executable: bool,
    /// A static library or an object file.
    pub is_static: bool,
    /// A library of this machine, whose initializers are no part of the program.
    pub is_system: bool,
    /// Its SONAME or install name.
    pub name: Option<PathBuf>,
    pub needs: Vec<Need>,
    /// `LC_RPATH` or `DT_RPATH`, which also serve the libraries that it loads.
    pub rpaths: Vec<PathBuf>,
    pub runpaths: Vec<PathBuf>,
    /// The classes that an ELF image offers to the dynamic linker.
    pub exports: Vec<String>,
    pub classes: Vec<Class>,
    pub categories: Vec<Category>,
    pub units: Vec<(Abi, Unit)>,
    pub initializers: Vec<Initializer>,
    /// The names of a static library's object files.
    pub objects: Vec<String>,
    pub details: ImageDetails,
}

#[derive(Default)]
pub struct Need {
    pub name: PathBuf,
    /// Such a library need not be initialized first.
    pub is_upward: bool,
    /// It may be absent.
    pub is_weak: bool,
    /// It starts when it is first used.
    pub is_delayed: bool,
}

impl Image {
    pub fn new(path: PathBuf, format: Format, arch: Arch) -> Self {
        Self {
            path,
            format,
            arch,
            other_archs: Vec::new(),
            platform: None,
            uuid: None,
            symbols: None,
            is_executable: false,
            is_static: false,
            is_system: false,
            name: None,
            needs: Vec::new(),
            rpaths: Vec::new(),
            runpaths: Vec::new(),
            exports: Vec::new(),
            classes: Vec::new(),
            categories: Vec::new(),
            units: Vec::new(),
            initializers: Vec::new(),
            objects: Vec::new(),
            details: ImageDetails::default(),
        }
    }

    pub fn add_unit(&mut self, abi: Abi, unit: Unit) {
        let end = self.units.partition_point(|(other, _)| *other <= abi);
        match self.units[..end].last_mut() {
            Some((other, whole)) if *other == abi && abi.joins_units() => {
                whole.classes.extend(unit.classes);
                whole.categories.extend(unit.categories);
                whole.nonlazy_classes.extend(unit.nonlazy_classes);
                whole.nonlazy_categories.extend(unit.nonlazy_categories);
                whole.literal_classes.extend(unit.literal_classes);
            }
            _ => self.units.insert(end, (abi, unit)),
        }
    }

    pub fn add_class(&mut self, class: Class) -> usize {
        self.classes.push(class);
        self.classes.len() - 1
    }

    pub fn add_category(&mut self, category: Category) -> usize {
        self.categories.push(category);
        self.categories.len() - 1
    }
}
