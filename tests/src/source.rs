//! A source file and the `//! key: value` lines in it, which say how to build and run it.

use crate::Abi;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Source {
    pub(crate) path: PathBuf,
    pub(crate) needs: Vec<String>,
    /// Set for a part that keeps one ABI whichever the program has.
    pub(crate) abi: Option<&'static Abi>,
    pub(crate) flags: Vec<String>,
    pub(crate) link_flags: Vec<String>,
    pub(crate) objects: Vec<Source>,
    pub(crate) libraries: Vec<Source>,
    pub(crate) plugins: Vec<Source>,
    pub(crate) environment: Vec<(String, String)>,
    pub(crate) signal: Option<i32>,
}

impl Source {
    /// Reads a program, and its parts from the directory of the same name.
    pub fn read(path: &Path) -> Result<Source> {
        Source::read_part(path, &path.with_extension(""))
    }

    fn read_part(path: &Path, parts: &Path) -> Result<Source> {
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let mut source = Source { path: path.to_owned(), ..Source::default() };
        for (line, number) in text.lines().zip(1..) {
            if let Some(directive) = line.strip_prefix("//!") {
                let place = || format!("{}:{number}", path.display());
                source.apply(directive, parts).with_context(place)?;
            }
        }
        Ok(source)
    }

    fn apply(&mut self, directive: &str, parts: &Path) -> Result<()> {
        let (key, values) = directive.split_once(':').context("expected `key: value`")?;
        let key = key.trim();
        ensure!(!values.trim().is_empty(), "`{key}` has no value");
        for value in values.split_whitespace() {
            // By name, because a program that only borrows parts has no directory to climb from.
            let path = match value.strip_prefix("../") {
                Some(borrowed) => parts.with_file_name(borrowed),
                None => parts.join(value),
            };
            let part = || Source::read_part(&path, parts);
            match key {
                "needs" => self.needs.push(value.into()),
                "abi" => self.abi = Some(Abi::named(value)?),
                "flags" => self.flags.push(value.into()),
                "link" => self.link_flags.push(value.into()),
                "object" => self.objects.push(part()?),
                "library" => self.libraries.push(part()?),
                "plugin" => self.plugins.push(part()?),
                "env" => {
                    let (name, value) = value.split_once('=').context("expected NAME=VALUE")?;
                    self.environment.push((name.into(), value.into()));
                }
                "signal" => self.signal = Some(signal_number(value)?),
                unknown => bail!("unknown key `{unknown}`"),
            }
        }
        Ok(())
    }

    /// Whether `abi` meets the needs of this file and of all its parts.
    pub fn runs_on(&self, abi: &Abi) -> Result<bool> {
        let abi = self.abi.unwrap_or(abi);
        let mut met = true;
        for term in &self.needs {
            met &= abi.meets(term)?;
        }
        for part in self.objects.iter().chain(&self.libraries).chain(&self.plugins) {
            met &= part.runs_on(abi)?;
        }
        Ok(met)
    }

    pub(crate) fn needs(&self, feature: &str) -> bool {
        self.needs.iter().any(|term| term == feature)
    }

    /// Whether `word` is needed, or is one of the choices in a need.
    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.needs.iter().any(|term| term.split('|').any(|choice| choice == word))
    }

    pub(crate) fn stem(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }

    pub(crate) fn is_cxx(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        extension == "mm" || extension == "cpp"
    }
}

fn signal_number(name: &str) -> Result<i32> {
    Ok(match name {
        "SIGABRT" => libc::SIGABRT,
        "SIGILL" => libc::SIGILL,
        "SIGSEGV" => libc::SIGSEGV,
        "SIGTRAP" => libc::SIGTRAP,
        _ => bail!("`{name}` is not one of SIGABRT, SIGILL, SIGSEGV and SIGTRAP"),
    })
}
