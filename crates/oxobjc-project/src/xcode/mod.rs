//! Xcode's projects.

use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};

use crate::model::Build;
use crate::request::{Arguments, Request, Skips};

pub fn place_to_look(request: &Request, paths: &[Utf8PathBuf]) -> Result<Option<Utf8PathBuf>> {
    Ok(paths.is_empty().then(|| request.current.clone()))
}

pub fn read(_: &Utf8Path, _: &Request, _: &Arguments, skips: &Skips<'_>) -> Result<Build> {
    skips.of_name("");
    bail!("name the files and folders to build")
}
