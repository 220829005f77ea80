//! What there is to build, whether it came from a project or from the command line.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use camino::{Utf8Path, Utf8PathBuf};

use crate::header_map::HeaderMap;

pub struct Build {
    /// What was chosen, in words for the user.
    pub title: String,
    /// The top of the sources.
    pub root: Utf8PathBuf,
    /// Everything is written below this folder.
    pub folder: Utf8PathBuf,
    /// Each comes after those that it depends on.
    pub(crate) targets: Vec<Target>,
    /// The maps that the targets' flags name, by the path that each is to have.
    pub(crate) header_maps: BTreeMap<Utf8PathBuf, HeaderMap>,
}

#[derive(Default)]
pub struct Target {
    pub name: String,
    pub kind: Kind,
    /// It was asked for, and is not here only because another needs it.
    pub is_goal: bool,
    /// The folder for its objects.
    pub folder: Utf8PathBuf,
    /// The file or the bundle that it makes.
    pub product: Utf8PathBuf,
    /// What the linker writes: the product, or a file in it.
    pub binary: Utf8PathBuf,
    pub sources: Vec<Source>,
    /// Sources of our own writing, which are compiled if any of the others is.
    pub generated: Vec<Source>,
    pub flags: CompileFlags,
    pub linking: Linking,
    /// Indexes of earlier targets.
    pub dependencies: BTreeSet<usize>,
    pub files: Vec<Placed>,
    pub scripts: Vec<Script>,
    /// The modules that it expects and that are not here, each with a reason such as "is a Swift package".
    pub absent: BTreeMap<String, String>,
    /// On iOS, XCTest imports UIKit, so a test may use it with no import.
    pub assumes_uikit: bool,
    pub left_out: Vec<LeftOut>,
    /// How many of those are sources.
    pub lost_sources: usize,
    pub tests: TestChoice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Program,
    SharedLibrary,
    StaticLibrary,
    /// A shared object that is loaded, and not linked to.
    PlugIn,
    Tests,
    /// Only scripts and dependencies.
    #[default]
    Aggregate,
}

pub struct Source {
    pub path: Utf8PathBuf,
    pub language: Language,
    pub flags: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    C,
    Cxx,
    ObjC,
    ObjCxx,
    Assembly,
}

#[derive(Default)]
pub struct CompileFlags {
    pub all: Vec<String>,
    /// For C and Objective-C.
    pub c: Vec<String>,
    /// For C++ and Objective-C++.
    pub cxx: Vec<String>,
    /// The command line's, which come last.
    pub user: Vec<String>,
    pub prefix_header: Option<Utf8PathBuf>,
}

#[derive(Default)]
pub struct Linking {
    /// Indexes of the targets whose products it links.
    pub targets: Vec<usize>,
    /// The static libraries among them that are linked whole.
    pub whole: BTreeSet<usize>,
    /// All of them are, so that their categories are kept. This is what `-ObjC` is for.
    pub loads_all: bool,
    /// Apple's frameworks. Those that are not here are dropped.
    pub frameworks: BTreeSet<String>,
    /// The names for `-l`. Those that are not installed are dropped.
    pub libraries: Vec<String>,
    pub flags: Vec<String>,
    pub allows_undefined: bool,
}

/// A file that is put in the build folder without a compiler.
pub struct Placed {
    pub path: Utf8PathBuf,
    pub content: Content,
}

pub enum Content {
    /// A copy of a file or folder, made once the target is built.
    Copy(Utf8PathBuf),
    /// A symbolic link, so that the compiler knows a header under both names as one file.
    Link(Utf8PathBuf),
    Bytes(Vec<u8>),
}

#[derive(Default)]
pub struct Script {
    pub name: String,
    /// What the user is shown.
    pub text: String,
    /// The program and its arguments.
    pub command: Vec<String>,
    pub folder: Utf8PathBuf,
    pub environment: BTreeMap<String, String>,
    pub inputs: Vec<Utf8PathBuf>,
    /// With none, it runs in every build.
    pub outputs: Vec<Utf8PathBuf>,
    pub always_runs: bool,
    pub follows_link: bool,
}

/// What a scheme or a test plan says of one bundle's tests.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TestChoice {
    /// Each is `Class` or `Class/testMethod`.
    pub skipped: Vec<String>,
    /// If there are any, only these run.
    pub selected: Vec<String>,
    pub environment: Vec<(String, String)>,
    pub arguments: Vec<String>,
}

/// A file, a script or a target that is not part of the build.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LeftOut {
    pub what: String,
    pub reason: String,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.what, self.reason)
    }
}

impl Target {
    pub fn leave_out(&mut self, what: impl ToString, reason: impl ToString) {
        self.left_out.push(LeftOut { what: what.to_string(), reason: reason.to_string() });
    }

    pub fn leave_out_source(&mut self, path: &Utf8Path, reason: impl ToString) {
        self.leave_out(path, reason);
        self.lost_sources += 1;
    }

    /// Whether all of its code has been left out.
    pub fn is_lost(&self) -> bool {
        self.sources.is_empty() && self.lost_sources > 0
    }

    pub fn has_binary(&self) -> bool {
        self.kind != Kind::Aggregate && !self.sources.is_empty()
    }

    pub fn place(&mut self, path: Utf8PathBuf, content: Content) {
        self.files.push(Placed { path, content });
    }
}

impl Language {
    pub fn of(path: &Utf8Path) -> Option<Self> {
        Some(match path.extension()? {
            "c" => Self::C,
            "cc" | "cp" | "cpp" | "cxx" | "c++" | "C" => Self::Cxx,
            "m" => Self::ObjC,
            "mm" | "M" => Self::ObjCxx,
            "s" | "S" => Self::Assembly,
            _ => return None,
        })
    }

    /// Its name for `-x`.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cxx => "c++",
            Self::ObjC => "objective-c",
            Self::ObjCxx => "objective-c++",
            Self::Assembly => "assembler-with-cpp",
        }
    }
}

pub fn is_header(path: &Utf8Path) -> bool {
    let extensions = ["h", "hh", "hpp", "hxx", "ipp", "inc", "inl", "def", "pch"];
    path.extension().is_some_and(|extension| extensions.contains(&extension))
}

/// Why a file of this kind cannot be built here, if it needs one of Xcode's own compilers.
pub fn needs_apple_tool(path: &Utf8Path) -> Option<&'static str> {
    Some(match path.extension()? {
        "swift" => "Swift cannot be built here",
        "xcdatamodel" | "xcdatamodeld" | "xcmappingmodel" => "a Core Data model needs Xcode",
        "storyboard" => "a storyboard needs Xcode",
        "xcassets" => "an asset catalog needs Xcode",
        "xcstrings" => "a string catalog needs Xcode",
        "metal" => "Metal cannot be built here",
        _ => return None,
    })
}
