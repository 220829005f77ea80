//! Has a program's constructors timed, and names them afterwards.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use object::{Object, ObjectSymbol, ReadCache, SymbolKind};
use oxobjc_abi::trace::Activity;

use super::recording::Span;
use crate::installation::Installation;

const HOOK: &str = "liboxobjc-trace.so";

/// Preloads the library that tells the runtime of each image whose constructors are next.
pub fn watch(command: &mut Command) -> Result<()> {
    let path = Installation::locate()?.libraries.join(HOOK);
    // A space would end the entry. The folder is on the library path too, unless a script resets that.
    let hook = if path.to_string_lossy().contains(' ') { Path::new(HOOK) } else { &path };
    command.env("LD_PRELOAD", extended("LD_PRELOAD", hook.as_os_str()));
    // The hook defines nothing that AddressSanitizer's library must come first to replace.
    command.env("ASAN_OPTIONS", extended("ASAN_OPTIONS", "verify_asan_link_order=0".as_ref()));
    Ok(())
}

fn extended(variable: &str, entry: &OsStr) -> OsString {
    match env::var_os(variable).filter(|list| !list.is_empty()) {
        Some(list) => [&list, entry].join(":".as_ref()),
        None => entry.into(),
    }
}

/// Turns each constructor's path and address into `function in image`.
pub fn name(spans: &mut [Span]) {
    let mut images = HashMap::new();
    for span in spans.iter_mut().filter(|span| span.activity == Activity::Constructor) {
        let names = images.entry(span.name.clone()).or_insert_with(|| functions(&span.name));
        let symbol = names.as_ref().and_then(|names| names.get(&span.address));
        let function = symbol.map_or_else(|| format!("{:#x}", span.address), |it| demangled(it));
        let image = Path::new(&span.name).file_name().unwrap_or_default().display();
        span.name = format!("{function} in {image}");
    }
}

/// Only a symbol at the very address will do: in a stripped file the nearest is another function's.
fn functions(path: &str) -> Option<HashMap<u64, String>> {
    let contents = ReadCache::new(fs::File::open(path).ok()?);
    let file = object::read::elf::ElfFile64::<object::Endianness, _>::parse(&contents).ok()?;
    let symbols = file.dynamic_symbols().chain(file.symbols());
    let functions = symbols.filter(|it| it.kind() == SymbolKind::Text && it.is_definition());
    Some(functions.filter_map(|it| Some((it.address(), it.name().ok()?.to_owned()))).collect())
}

fn demangled(symbol: &str) -> String {
    let parsed = symbol.starts_with("_Z").then(|| cpp_demangle::Symbol::new(symbol).ok()).flatten();
    parsed.and_then(|it| it.demangle(&Default::default()).ok()).unwrap_or_else(|| symbol.into())
}
