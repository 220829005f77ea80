//! Keeps a link from hiding the variables that hold the offsets of other images' ivars.
//!
//! The runtime fills those in. It finds an exported one by name, and a hidden one only in a table.
//! `-lobjc` brings a table for GNUstep's own classes; this makes one for any others.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use object::{Object, ObjectSection, ObjectSymbol};
use oxobjc_abi::gcc::IVAR_OFFSET_PREFIX;

use crate::installation::Installation;
use crate::terminal::Printable;
use crate::words::{self, Word, joined, linker_option};

/// Where a table keeps its names. See `ivar-table.S`.
const NAMES_SECTION: &str = "oxobjc_ivar_names";

/// The arguments of the same link with nothing hidden, or `None` if it hides nothing.
///
/// Only such a rehearsal can show what is used: optimization and stripping leave no trace of a hidden
/// variable in the real output.
pub fn rehearsal(arguments: &[OsString], scratch: &Path) -> Result<Option<Vec<OsString>>> {
    let (mut rehearsal, mut hides) = (Vec::new(), false);
    let mut words = words::of(arguments).into_iter();
    while let Some(word) = words.next() {
        let option = match &word {
            Word::Linker(text) => linker_option(text),
            Word::Driver(_) => None,
        };
        let Some((name @ ("version-script" | "exclude-libs" | "retain-symbols-file"), value)) =
            option
        else {
            rehearsal.push(word.to_argument());
            continue;
        };
        hides = true;
        let value = value.map(OsString::from).or_else(|| words.next().map(Word::into_text));
        // The script stays, since code may name its versions. The real link reports a missing one.
        if let Some(Ok(script)) = value.filter(|_| name == "version-script").map(fs::read) {
            let copy = scratch.join(format!("{}.map", rehearsal.len()));
            fs::write(&copy, without_local_labels(&String::from_utf8_lossy(&script)))?;
            rehearsal.push(Word::Linker(joined("--version-script=", copy)).to_argument());
        }
    }
    Ok(hides.then_some(rehearsal))
}

fn without_local_labels(script: &str) -> String {
    let mut result = String::new();
    let mut rest = script;
    while let Some((before, after)) = rest.split_once("local") {
        result.push_str(before);
        // Two colons are part of a C++ name.
        match after.trim_start().strip_prefix(':').filter(|list| !list.starts_with(':')) {
            Some(list) => rest = list,
            None => {
                result.push_str("local");
                rest = after;
            }
        }
    }
    result + rest
}

/// Assembles a table of the variables that `rehearsed` exports, if it has any, and gives its path.
pub fn table_for(
    rehearsed: &Path,
    installation: &Installation,
    mut assembler: Command,
) -> Result<Option<PathBuf>> {
    let bytes = fs::read(rehearsed).unwrap_or_default();
    let Ok(file) = object::File::parse(&*bytes) else { return Ok(None) };
    let mut entries = String::new();
    for symbol in file.dynamic_symbols().filter(|it| it.is_weak() && it.is_definition()) {
        if let Some(ivar) = symbol.name().ok().and_then(|it| it.strip_prefix(IVAR_OFFSET_PREFIX)) {
            writeln!(entries, "ivar \"{ivar}\", 1")?;
        }
    }
    if entries.is_empty() {
        return Ok(None);
    }
    let template = installation.libraries.join("ivar-table.s");
    let template = fs::read_to_string(&template).context(template.display().to_string())?;
    let [source, table] = ["s", "o"].map(|kind| rehearsed.with_extension(kind));
    fs::write(&source, template + &entries)?;
    let status = assembler.args(["-w", "-c"]).arg(source).arg("-o").arg(&table).status()?;
    ensure!(status.success(), "assembling the table of ivar offsets failed: {status}");
    Ok(Some(table))
}

/// Refuses a variable that was hidden some other way, as by a linker script. It removes `output`, so
/// that `make` does not take it for finished.
pub fn refuse_hidden(output: &Path) -> Result<()> {
    let bytes = if output.is_file() { fs::read(output)? } else { Vec::new() };
    let Some(ivar) = object::File::parse(&*bytes).ok().and_then(|file| first_hidden(&file)) else {
        return Ok(());
    };
    fs::remove_file(output)?;
    bail!(
        "{} uses the ivar {}, but the link hides its offset from the runtime; export \
         `{IVAR_OFFSET_PREFIX}*`, as in the `global` part of a version script",
        output.display(),
        Printable(ivar)
    )
}

/// `Class.ivar`, for a class that the file does not define and an ivar that no table of its has.
fn first_hidden<'a>(file: &object::File<'a>) -> Option<&'a str> {
    let defined = || file.symbols().filter(ObjectSymbol::is_definition);
    let own_classes: HashSet<_> =
        defined().filter_map(|symbol| symbol.name().ok()?.strip_prefix("_OBJC_CLASS_")).collect();
    let names = file.section_by_name(NAMES_SECTION).and_then(|section| section.data().ok());
    let in_tables: HashSet<_> = names.unwrap_or_default().split(|&byte| byte == 0).collect();
    defined()
        .filter(ObjectSymbol::is_local)
        .filter_map(|symbol| symbol.name().ok()?.strip_prefix(IVAR_OFFSET_PREFIX))
        .filter(|ivar| !in_tables.contains(ivar.as_bytes()))
        .find(|ivar| ivar.split_once('.').is_some_and(|(class, _)| !own_classes.contains(class)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_labels_of_local_parts_go() {
        for (script, expected) in [
            ("{local:*;};", "{*;};"),
            ("V { global: a; /* b */ local : *; };", "V { global: a; /* b */  *; };"),
            ("{ a; # c\nlocal: *; };", "{ a; # c\n *; };"),
            ("{ extern \"C++\" { n::local::*; }; };", "{ extern \"C++\" { n::local::*; }; };"),
            ("{ a; };", "{ a; };"),
        ] {
            assert_eq!(without_local_labels(script), expected);
        }
    }
}
