//! `-framework NAME`, which no compiler or linker on Linux knows.

use std::ffi::{OsStr, OsString};
use std::process::Stdio;

use anyhow::{Context, Result};

use crate::abi::Abi;
use crate::arguments::Request;
use crate::compiler::Compiler;
use crate::installation::Installation;
use crate::sdk::Part;
use crate::sdk_flags::SdkFlags;
use crate::terminal::Printable;
use crate::words::{self, Word, joined};

const FRAMEWORKS: [(&str, Part); 3] =
    [("AppKit", Part::AppKit), ("Cocoa", Part::AppKit), ("Foundation", Part::Foundation)];

fn named(name: &OsStr) -> Option<Part> {
    FRAMEWORKS.iter().find(|(known, _)| name == *known).map(|&(_, part)| part)
}

/// The part that a header such as `AppKit/NSView.h` belongs to.
pub fn of_header(header: &str) -> Option<Part> {
    named(header.strip_suffix(".h")?.split_once('/')?.0.as_ref())
}

/// The part that holds all the frameworks that `arguments` name, and the other arguments.
pub fn extract(arguments: &[OsString]) -> Result<(Option<Part>, Vec<OsString>)> {
    let (mut part, mut rest) = (None, Vec::new());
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
        part = part.max(Some(found));
    }
    Ok((part, if part.is_some() { rest } else { arguments.to_vec() }))
}

/// The part that holds all the frameworks that the sources among these arguments import.
///
/// The preprocessor answers, so an import in a project's own header counts and one in a comment
/// does not. Errors are left for the compilation itself to report.
pub fn imported(installation: &Installation, arguments: &[OsString]) -> Result<Option<Part>> {
    let recipe = Abi::Apple.recipe();
    // A source may ask with `__has_include`, so the headers must be there to find.
    let sdk = SdkFlags::new(Abi::Apple, None, installation, &Request::default())?;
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
    let is_listed = |part: &Part| listing.contains(&format!("/oxobjc/sdk/{part}/include/"));
    Ok(missing.chain(Part::ALL.into_iter().filter(is_listed)).max())
}
