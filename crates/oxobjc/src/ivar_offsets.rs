//! Refuses a link that has hidden the offset of another image's ivar. The runtime fills those in by
//! name, so a hidden one would stay 0, and the code would use the isa in place of the ivar.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use object::{Object, ObjectSymbol};
use oxobjc_abi::gcc::IVAR_OFFSET_PREFIX;

use crate::terminal::Printable;

/// Removes `output` if it is refused, so that `make` does not take it for finished.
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

/// `Class.ivar`, for a class that the file does not define.
fn first_hidden<'a>(file: &object::File<'a>) -> Option<&'a str> {
    let defined = || file.symbols().filter(ObjectSymbol::is_definition);
    let own_classes: HashSet<_> =
        defined().filter_map(|symbol| symbol.name().ok()?.strip_prefix("_OBJC_CLASS_")).collect();
    defined()
        .filter(ObjectSymbol::is_local)
        .filter_map(|symbol| symbol.name().ok()?.strip_prefix(IVAR_OFFSET_PREFIX))
        .find(|ivar| ivar.split_once('.').is_some_and(|(class, _)| !own_classes.contains(class)))
}
