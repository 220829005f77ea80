//! What a project says, before any setting is applied.

use camino::Utf8PathBuf;

use super::settings::Assignment;

pub struct Project {
    /// The folder `NAME.xcodeproj`.
    pub path: Utf8PathBuf,
    /// `$(SRCROOT)`.
    pub root: Utf8PathBuf,
    pub configurations: Vec<Configuration>,
    pub targets: Vec<Target>,
    pub headers: Vec<Utf8PathBuf>,
    /// The other projects that it refers to.
    pub projects: Vec<Utf8PathBuf>,
}

pub struct Configuration {
    pub name: String,
    pub is_default: bool,
    pub xcconfig: Option<Utf8PathBuf>,
    pub assignments: Vec<Assignment>,
}

pub struct Target {
    pub id: String,
    pub name: String,
    pub product: ProductType,
    /// The name by which other targets link it, such as `libFoo.a`.
    pub product_file: String,
    pub configurations: Vec<Configuration>,
    pub dependencies: Vec<Dependency>,
    pub phases: Vec<Phase>,
    /// The products of Swift packages that it uses.
    pub packages: Vec<String>,
}

pub struct Dependency {
    /// Another project, if the target is not in this one.
    pub project: Option<Utf8PathBuf>,
    pub id: String,
    pub name: String,
    pub platforms: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProductType {
    Application,
    Bundle,
    DynamicLibrary,
    Framework,
    StaticFramework,
    StaticLibrary,
    Tool,
    UnitTests,
    UiTests,
    /// An aggregate target, or one that runs another build system.
    None,
    /// An extension, a service and the like.
    Other,
}

pub enum Phase {
    Sources(Vec<File>),
    Headers(Vec<File>),
    Frameworks(Vec<File>),
    Resources(Vec<File>),
    /// The destination is an expression.
    Copy {
        destination: String,
        files: Vec<File>,
    },
    Script(Script),
    /// Another build system. Each of these is an expression.
    External {
        tool: String,
        arguments: String,
        folder: String,
    },
}

#[derive(Clone, Default)]
pub struct File {
    pub location: Location,
    /// A type that overrides the extension's, such as `sourcecode.cpp.objcpp`.
    pub file_type: String,
    pub flags: String,
    /// Such as `Public` and `Private`.
    pub attributes: Vec<String>,
    pub platforms: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Location {
    /// The setting that the path starts from, unless it is absolute.
    pub base: Option<String>,
    pub path: Utf8PathBuf,
}

pub struct Script {
    pub name: String,
    pub shell: String,
    pub text: String,
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// Files that list more of each.
    pub input_lists: Vec<String>,
    pub output_lists: Vec<String>,
    pub always_runs: bool,
}

impl ProductType {
    pub fn named(identifier: &str) -> Self {
        match identifier.strip_prefix("com.apple.product-type.").unwrap_or(identifier) {
            "application" => Self::Application,
            "bundle" => Self::Bundle,
            "bundle.unit-test" | "bundle.ocunit-test" => Self::UnitTests,
            "bundle.ui-testing" => Self::UiTests,
            "framework" => Self::Framework,
            "framework.static" => Self::StaticFramework,
            "library.dynamic" => Self::DynamicLibrary,
            "library.static" => Self::StaticLibrary,
            "tool" => Self::Tool,
            "" => Self::None,
            _ => Self::Other,
        }
    }

    /// The extension of its folder, if it is a bundle.
    pub fn wrapper(self) -> Option<&'static str> {
        match self {
            Self::Application => Some("app"),
            Self::Bundle => Some("bundle"),
            Self::Framework | Self::StaticFramework => Some("framework"),
            Self::UnitTests => Some("xctest"),
            _ => None,
        }
    }

    /// What comes before and after the product's name in the name of its file.
    pub fn affixes(self) -> (&'static str, &'static str) {
        match self {
            Self::DynamicLibrary => ("lib", ".so"),
            Self::StaticLibrary => ("lib", ".a"),
            _ => ("", ""),
        }
    }
}

impl Target {
    pub fn sources(&self) -> impl Iterator<Item = &File> {
        self.phases.iter().flat_map(|phase| match phase {
            Phase::Sources(files) => &files[..],
            _ => &[],
        })
    }

    /// Whether it has sources, and all of them are Swift.
    pub fn is_swift(&self) -> bool {
        let is_swift = |file: &File| file.location.path.extension() == Some("swift");
        self.sources().next().is_some() && self.sources().all(is_swift)
    }
}

/// The configuration with this name, or else the default one, as in Xcode.
pub fn configuration<'a>(all: &'a [Configuration], name: &str) -> Option<&'a Configuration> {
    let named = all.iter().find(|it| it.name == name);
    named.or(all.iter().find(|it| it.is_default)).or(all.first())
}
