//! Compiles the overlay's sources, and keeps each object until a file that went into it changes.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};

use super::files::{self, Key};
use crate::compiler::Compiler;

pub struct Objects<'a> {
    pub compiler: &'a Compiler,
    /// Keeps them from one build to the next.
    pub folder: &'a Path,
    pub flags: Vec<String>,
    /// These are no part of a key, so that installations can share a folder.
    pub search_flags: Vec<OsString>,
    /// Stands for GNUstep's headers.
    pub context: Key,
    /// Ours, any of which a source may read.
    pub headers: Vec<PathBuf>,
}

impl Objects<'_> {
    /// The objects are in the order of the sources, which is the order in which categories are attached.
    pub fn compile_all(&self, sources: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let mut objects = Vec::from_iter(sources.iter().map(|_| None));
        let queue = Mutex::new(sources.iter().zip(&mut objects));
        let next = || queue.lock().ok()?.next();
        thread::scope(|scope| {
            for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
                scope.spawn(|| {
                    while let Some((source, object)) = next() {
                        *object = Some(self.compile(source, None));
                    }
                });
            }
        });
        objects.into_iter().map(|object| object.context("a compilation was lost")?).collect()
    }

    pub fn compile(&self, source: &Path, flag: Option<&str>) -> Result<PathBuf> {
        let text = files::read_text(source)?;
        let own = text.lines().filter_map(|line| line.strip_prefix("//! flags:"));
        let own = own.flat_map(str::split_whitespace).chain(flag);
        let flags = Vec::from_iter(self.flags.iter().map(String::as_str).chain(own));
        let key = self.context.clone().with(&text).with(flags.join(" "));
        let rule = self.folder.join(key.clone().finish() + ".d");
        if rule.exists() {
            let object = self.object(key.clone(), &rule)?;
            if object.exists() {
                return Ok(object);
            }
        }
        let scratch = tempfile::tempdir_in(self.folder)?;
        let [new_object, new_rule] = ["o", "d"].map(|name| scratch.path().join(name));
        let mut command = self.compiler.command();
        command.arg("-Qunused-arguments").args(flags).args(&self.search_flags);
        // The rule also lists what `__has_include` has found.
        command.args(["-MD", "-MF"]).arg(&new_rule);
        files::run(command.arg("-c").arg(source).arg("-o").arg(&new_object))?;
        let object = self.object(key, &new_rule)?;
        fs::rename(new_object, &object)?;
        fs::rename(new_rule, rule)?;
        Ok(object)
    }

    /// Where the object is kept, given the headers that make's `rule` for it lists.
    ///
    /// They are known by their last names alone, so a new header that hides another counts too.
    fn object(&self, mut key: Key, rule: &Path) -> Result<PathBuf> {
        let rule = files::read_text(rule)?;
        let listed: HashSet<_> =
            rule.split_whitespace().flat_map(|it| it.rsplit('/').next()).collect();
        for header in &self.headers {
            let name = header.file_name().unwrap_or_default().to_string_lossy();
            if listed.contains(&*name) {
                key = key.with(&*name).with(files::read(header)?);
            }
        }
        Ok(self.folder.join(key.finish() + ".o"))
    }
}
