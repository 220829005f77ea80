//! Turns a target's settings into flags for clang.

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};

use super::settings::Settings;
use crate::disk::{self, Finder};
use crate::flags::{self, Flag};
use crate::model::CompileFlags;

/// What Apple's clang takes for granted, or took for granted when the project was written.
pub const AS_ON_A_MAC: &[&str] = &[
    "-g",
    "-Ulinux",
    "-Uunix",
    "-fpascal-strings",
    // A Mac finds <libxml/tree.h> with no flag.
    "-idirafter/usr/include/libxml2",
    "-Wno-missing-include-dirs",
    "-Wno-trigraphs",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=int-conversion",
    "-Wno-error=implicit-int",
];

/// A setting, and its flag when it is on and when it is off. One that is not set adds neither.
const SWITCHES: &[(&str, &str, &str)] = &[
    ("CLANG_ENABLE_MODULES", "-fmodules", "-fno-modules"),
    ("CLANG_ENABLE_OBJC_ARC", "-fobjc-arc", ""),
    ("CLANG_ENABLE_OBJC_ARC_EXCEPTIONS", "-fobjc-arc-exceptions", ""),
    ("CLANG_ENABLE_OBJC_WEAK", "-fobjc-weak", ""),
    ("ENABLE_NS_ASSERTIONS", "", "-DNS_BLOCK_ASSERTIONS=1"),
    (
        "ENABLE_STRICT_OBJC_MSGSEND",
        "-DOBJC_OLD_DISPATCH_PROTOTYPES=0",
        "-DOBJC_OLD_DISPATCH_PROTOTYPES=1",
    ),
    ("GCC_CHAR_IS_UNSIGNED_CHAR", "-funsigned-char", ""),
    ("GCC_ENABLE_CPP_RTTI", "", "-fno-rtti"),
    ("GCC_FAST_MATH", "-ffast-math", ""),
    ("GCC_NO_COMMON_BLOCKS", "-fno-common", ""),
    ("GCC_SHORT_ENUMS", "-fshort-enums", ""),
    ("GCC_STRICT_ALIASING", "", "-fno-strict-aliasing"),
    ("GCC_WARN_INHIBIT_ALL_WARNINGS", "-w", ""),
];

const WARNINGS: &[(&str, &str)] = &[
    ("CLANG_WARN_BLOCK_CAPTURE_AUTORELEASING", "block-capture-autoreleasing"),
    ("CLANG_WARN_DEPRECATED_OBJC_IMPLEMENTATIONS", "deprecated-implementations"),
    ("CLANG_WARN_INFINITE_RECURSION", "infinite-recursion"),
    ("CLANG_WARN_OBJC_IMPLICIT_RETAIN_SELF", "implicit-retain-self"),
    ("CLANG_WARN_OBJC_ROOT_CLASS", "objc-root-class"),
    ("CLANG_WARN__DUPLICATE_METHOD_MATCH", "duplicate-method-match"),
    ("GCC_WARN_64_TO_32_BIT_CONVERSION", "shorten-64-to-32"),
    ("GCC_WARN_ABOUT_DEPRECATED_FUNCTIONS", "deprecated-declarations"),
    ("GCC_WARN_ABOUT_RETURN_TYPE", "return-type"),
    ("GCC_WARN_ALLOW_INCOMPLETE_PROTOCOL", "protocol"),
    ("GCC_WARN_CHECK_SWITCH_STATEMENTS", "switch"),
    ("GCC_WARN_SHADOW", "shadow"),
    ("GCC_WARN_SIGN_COMPARE", "sign-compare"),
    ("GCC_WARN_TYPECHECK_CALLS_TO_PRINTF", "format"),
    ("GCC_WARN_UNDECLARED_SELECTOR", "undeclared-selector"),
    ("GCC_WARN_UNINITIALIZED_AUTOS", "uninitialized"),
    ("GCC_WARN_UNUSED_FUNCTION", "unused-function"),
    ("GCC_WARN_UNUSED_VARIABLE", "unused-variable"),
];

/// How the flags start that only make sense for Apple's systems, or that would undo our own.
/// With other headers come other warnings, so none may stop the build.
const DROPPED: &[&str] = &[
    "-F",
    "-Werror",
    "-arch",
    "-fapplication-extension",
    "-fconstant-cfstrings",
    "-fembed-bitcode",
    "-fexperimental-optimized-noescape",
    "-flto",
    "-fobjc-abi-version",
    "-fobjc-gc",
    "-fobjc-legacy-dispatch",
    "-fobjc-runtime",
    "-fvisibility",
    "-gfull",
    "-gmodules",
    "-gused",
    "-iframework",
    "-index-store-path",
    "-isysroot",
    "-mdynamic-no-pic",
    "-pedantic-errors",
    "-stdlib",
    "-target",
];

pub struct Translator<'a> {
    pub settings: &'a Settings,
    /// `$(SRCROOT)`.
    pub root: &'a Utf8Path,
    pub finder: &'a Finder,
}

impl Translator<'_> {
    /// `maps` are the flags for the header maps, which come first in the search.
    pub fn flags(&self, maps: Vec<String>) -> Result<CompileFlags> {
        let settings = self.settings;
        let mut all: Vec<String> = AS_ON_A_MAC.iter().map(|&flag| flag.into()).collect();
        all.push(format!("-O{}", settings.text("GCC_OPTIMIZATION_LEVEL")?));
        // Xcode's own default, under which a header may define a variable.
        all.push("-fcommon".into());
        for &(name, on, off) in SWITCHES {
            all.extend(
                self.switch(name)?
                    .map(|is_on| if is_on { on } else { off })
                    .filter(|it| !it.is_empty())
                    .map(Into::into),
            );
        }
        for &(name, warning) in WARNINGS {
            all.extend(
                self.switch(name)?
                    .map(|is_on| format!("-W{}{warning}", if is_on { "" } else { "no-" })),
            );
        }
        if settings.is_on("DEFINES_MODULE")? {
            all.push(format!("-fmodule-name={}", settings.text("PRODUCT_MODULE_NAME")?));
        }
        let macros =
            "$(GCC_PREPROCESSOR_DEFINITIONS) $(GCC_PREPROCESSOR_DEFINITIONS_NOT_USED_IN_PRECOMPS)";
        let macros = settings.expand_list(macros)?.into_iter();
        all.extend(macros.map(|it| format!("-D{}", it.trim_start_matches("-D"))));
        all.extend(maps);
        all.extend(self.search_path()?);
        all.extend(self.portable("$(WARNING_CFLAGS)")?);
        Ok(CompileFlags {
            all,
            c: [self.standard("GCC_C_LANGUAGE_STANDARD")?, self.portable("$(OTHER_CFLAGS)")?]
                .concat(),
            cxx: [
                self.standard("CLANG_CXX_LANGUAGE_STANDARD")?,
                self.portable("$(OTHER_CPLUSPLUSFLAGS)")?,
            ]
            .concat(),
            user: Vec::new(),
            prefix_header: self.file("GCC_PREFIX_HEADER")?,
        })
    }

    fn switch(&self, name: &str) -> Result<Option<bool>> {
        let value = self.settings.text(name)?;
        Ok((!value.is_empty()).then(|| value.starts_with("YES")))
    }

    /// The file that a setting names.
    pub fn file(&self, name: &str) -> Result<Option<Utf8PathBuf>> {
        Ok(self.settings.path(name)?.map(|path| self.locate(&path)))
    }

    pub fn locate(&self, path: &str) -> Utf8PathBuf {
        self.finder.respell(disk::absolute(self.root, path))
    }

    /// Under a strict standard glibc hides POSIX, and Darwin does not, so this takes GNU's dialect.
    fn standard(&self, name: &str) -> Result<Vec<String>> {
        Ok(match self.settings.text(name)?.as_str() {
            "" | "compiler-default" => Vec::new(),
            "ansi" => vec!["-std=gnu89".into()],
            standard => vec![format!(
                "-std=gnu{}",
                standard.trim_start_matches("gnu").trim_start_matches('c')
            )],
        })
    }

    fn search_path(&self) -> Result<Vec<String>> {
        let user = if self.settings.is_on("ALWAYS_SEARCH_USER_PATHS")? { "-I" } else { "-iquote" };
        let mut words = Vec::new();
        for (flag, folders) in [
            (user, "$(USER_HEADER_SEARCH_PATHS)"),
            ("-I", "$(BUILT_PRODUCTS_DIR)/include $(HEADER_SEARCH_PATHS) $(DERIVED_FILE_DIR)"),
            ("-isystem", "$(SYSTEM_HEADER_SEARCH_PATHS)"),
            ("-F", "$(BUILT_PRODUCTS_DIR)"),
        ] {
            for folder in self.folders(folders)? {
                words.extend([flag.into(), folder.into()]);
            }
        }
        Ok(words)
    }

    /// `FOLDER/**` stands for the folder and all below it.
    pub fn folders(&self, expression: &str) -> Result<Vec<Utf8PathBuf>> {
        let mut folders = Vec::new();
        for word in self.settings.expand_list(expression)? {
            let top = self.locate(word.trim_end_matches("**"));
            // What is left of a path into Xcode's own folders may be the whole disk.
            let is_system = top == "/" || top == "/usr" || top == "/usr/include";
            if !is_system {
                folders.push(top.clone());
            }
            if !is_system && word.ends_with("**") {
                let below =
                    disk::walk(&top, |it| disk::is_package(it) || it.extension() == Some("lproj"));
                folders.extend(below.into_iter().filter(|it| it.is_entered).map(|it| it.path));
            }
        }
        Ok(folders)
    }

    /// The flags in an expression that mean something here.
    pub fn portable(&self, expression: &str) -> Result<Vec<String>> {
        let words = self.settings.expand_list(expression)?;
        let is_kept = |flag: &Flag<'_>| {
            let name = if flag.name == "-Xclang" { &flag.value } else { flag.name };
            !DROPPED.iter().any(|start| name.starts_with(start))
                && !flag.name.contains("-version-min=")
                && !flag.name.ends_with("framework")
        };
        let kept = flags::parse(&words).filter(is_kept).map(|flag| flag.anchored(self.root));
        // CocoaPods names a module map in the folder of a product, which is placed elsewhere here.
        let kept =
            kept.filter(|it| it.name != "-fmodule-map-file=" || Utf8Path::new(&it.value).exists());
        Ok(kept.flat_map(|flag| flag.words()).collect())
    }
}
