//! Symbols that a Mach-O image needs and its library lacks, as when another version was embedded.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use crate::inputs::Files;
use crate::macho::linkage;
use crate::process::Process;
use crate::{Format, Map, binary};

#[derive(Debug)]
pub struct MissingSymbol {
    pub name: String,
    pub library: usize,
    pub needed_by: Vec<usize>,
}

/// The images are numbered as in the process.
pub fn missing(files: &Files, process: &Process) -> Result<Vec<MissingSymbol>> {
    let mut wanted = BTreeMap::<usize, Map<Vec<u8>, Vec<usize>>>::new();
    for (index, (image, needs)) in process.images.iter().zip(&process.needs).enumerate() {
        if image.format != Format::MachO || !needs.iter().any(Result::is_ok) {
            continue;
        }
        let bytes = files.read(&image.path)?;
        let imports = linkage::imports(binary::slice(&bytes, Some(image.arch))?);
        for (need, name) in imports.with_context(|| image.path.display().to_string())? {
            if let Some(&Ok(library)) = needs.get(need) {
                wanted.entry(library).or_default().entry(name.to_owned()).or_default().push(index);
            }
        }
    }
    let mut missing = Vec::new();
    for (library, mut names) in wanted {
        let image = &process.images[library];
        // The system's own copy of Swift's libraries takes the place of an embedded one.
        if image.path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"libswift")) {
            continue;
        }
        let bytes = files.read(&image.path)?;
        let bytes = binary::slice(&bytes, Some(image.arch))?;
        let are_known = linkage::each_export(bytes, |name| drop(names.remove(name)));
        if are_known.with_context(|| image.path.display().to_string())? {
            missing.extend(names.into_iter().map(|(name, needed_by)| MissingSymbol {
                name: String::from_utf8_lossy(&name).into_owned(),
                library,
                needed_by,
            }));
        }
    }
    missing.sort_by(|a, b| (a.library, &a.name).cmp(&(b.library, &b.name)));
    Ok(missing)
}
