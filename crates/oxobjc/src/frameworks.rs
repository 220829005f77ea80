//! `-framework NAME`, which no compiler or linker on Linux knows.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::process::Stdio;

use anyhow::{Context, Result};

use crate::abi::Abi;
use crate::arguments::Request;
use crate::compiler::Compiler;
use crate::installation::Installation;
use crate::sdk::Library;
use crate::sdk_flags::SdkFlags;
use crate::terminal::Printable;
use crate::words::{self, Word, joined};

/// Each framework, and the library that has it.
const FRAMEWORKS: [(&str, Library); 6] = [
    ("AppKit", Library::AppKit),
    ("Cocoa", Library::AppKit),
    ("CoreFoundation", Library::Foundation),
    ("CoreGraphics", Library::Foundation),
    ("Foundation", Library::Foundation),
    ("XCTest", Library::XCTest),
];

pub type Libraries = BTreeSet<Library>;

pub fn named(name: &OsStr) -> Option<Library> {
    FRAMEWORKS.iter().find(|(known, _)| name == *known).map(|&(_, library)| library)
}

/// The names of those that can be linked without installing anything.
pub fn installed(installation: &Installation) -> impl Iterator<Item = &'static str> {
    FRAMEWORKS.into_iter().filter(|(_, it)| it.part().is_installed(installation)).map(|it| it.0)
}

/// The library that a header such as `AppKit/NSView.h` belongs to.
pub fn of_header(header: &str) -> Option<Library> {
    named(header.strip_suffix(".h")?.split_once('/')?.0.as_ref())
}

/// The library whose header a source imports, if this diagnostic comes of its not being named.
pub fn omitted(diagnostic: &str) -> Option<Library> {
    // <objc/NSObject.h> came first, and did not know that Foundation would follow.
    let clashes =
        ["duplicate interface definition for class 'NSObject'", "'NSObject' has different"];
    if clashes.iter().any(|clash| diagnostic.contains(clash)) {
        return Some(Library::Foundation);
    }
    let is_anchor = |it: &Library| diagnostic.contains(&it.anchor());
    Library::ALL.into_iter().find(is_anchor).filter(|_| diagnostic.contains("undefined"))
}

/// The libraries of the frameworks that `arguments` name, and the other arguments.
pub fn extract(arguments: &[OsString]) -> Result<(Libraries, Vec<OsString>)> {
    let (mut libraries, mut rest) = (Libraries::new(), Vec::new());
    let mut words = words::of(arguments).into_iter();
    while let Some(word) = words.next() {
        let (Word::Driver(text) | Word::Linker(text)) = &word;
        if text != "-framework" && text != "-weak_framework" {
            rest.push(word.to_argument());
            continue;
        }
        let name = words.next().context("`-framework` needs a name")?.into_text();
        let found = named(&name).with_context(|| {
            let known = FRAMEWORKS.map(|(known, _)| known).join(", ");
            format!(
                "there is no framework {}; the frameworks are {known}",
                Printable(name.display())
            )
        })?;
        libraries.insert(found);
    }
    let rest = if libraries.is_empty() { arguments.to_vec() } else { rest };
    Ok((libraries, rest))
}

/// The libraries of the frameworks that the sources among these arguments import.
///
/// The preprocessor answers, so an import in a project's own header counts and one in a comment
/// does not. Errors are left for the compilation itself to report.
pub fn imported(installation: &Installation, arguments: &[OsString]) -> Result<Libraries> {
    let recipe = Abi::Apple.recipe();
    // A source may ask with `__has_include`, so the headers must be there to find.
    let sdk = SdkFlags::new(Abi::Apple, &Libraries::new(), installation, &Request::default())?;
    let listing = Compiler::choose(&recipe)?
        .command()
        .arg("-Qunused-arguments")
        .args(recipe.all_clang_flags())
        .arg(joined("-I", &installation.headers))
        .args(sdk.header_flags())
        .args(arguments)
        .args(["-M", "-MG", "-MF", "-"])
        .stdin(Stdio::null())
        .output()
        .context("cannot run the compiler")?;
    let listing = String::from_utf8_lossy(&listing.stdout);
    // A header that is not on the search path is listed just as the source names it.
    let missing = listing.split_whitespace().filter_map(of_header);
    let is_listed = |(name, _): &(&str, Library)| {
        let folders = ["overlay", "sdk/Foundation", "sdk/AppKit"];
        folders.iter().any(|folder| listing.contains(&format!("/oxobjc/{folder}/include/{name}/")))
    };
    Ok(missing.chain(FRAMEWORKS.into_iter().filter(is_listed).map(|(_, it)| it)).collect())
}
