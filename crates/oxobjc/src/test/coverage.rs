//! `--coverage`: LLVM's counters, merged over every process, as an lcov file.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::abi::Abi;
use crate::build::Built;
use crate::compiler::Compiler;
use crate::installation::Installation;
use crate::words::joined;

pub struct Coverage {
    counters: TempDir,
    merger: PathBuf,
    exporter: PathBuf,
}

impl Coverage {
    pub fn prepare(built: &Built) -> Result<Self> {
        Ok(Self {
            counters: TempDir::new_in(&built.folder)?,
            merger: llvm_tool("llvm-profdata")?,
            exporter: llvm_tool("llvm-cov")?,
        })
    }

    /// A file for each process and image. `%c` maps the counters to it, so that a crash loses none.
    pub fn variable(&self) -> (&'static str, OsString) {
        ("LLVM_PROFILE_FILE", self.counters.path().join("%p-%m%c.profraw").into())
    }

    /// The lcov text.
    pub fn export(&self, built: &Built) -> Result<String> {
        let raw =
            fs::read_dir(&self.counters)?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
        let merged = self.counters.path().join("merged.profdata");
        output(
            Command::new(&self.merger).args(["merge", "--sparse", "-o"]).arg(&merged).args(raw),
        )?;
        let mut export = Command::new(&self.exporter);
        export.args(["export", "--format=lcov"]).arg(joined("--instr-profile=", merged));
        let text =
            output(export.args(built.images.iter().map(|image| joined("--object=", image))))?;

        let installation = Installation::locate()?;
        let is_ours = |file: &Path| {
            file.starts_with(&installation.headers) || file.starts_with(&installation.libraries)
        };
        let is_wanted = |record: &&str| !values(record, "SF:").any(|file| is_ours(file.as_ref()));
        Ok(text.split_inclusive("end_of_record\n").filter(is_wanted).collect())
    }
}

/// The lines that ran, and the lines that there are.
pub fn line_counts(lcov: &str) -> [u64; 2] {
    ["LH:", "LF:"].map(|key| values(lcov, key).filter_map(|it| it.parse::<u64>().ok()).sum())
}

fn values<'a>(lcov: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    lcov.lines().filter_map(move |line| line.strip_prefix(key))
}

/// Only the tools of the compiler's own version can read its counters.
fn llvm_tool(name: &str) -> Result<PathBuf> {
    let mut compiler = Compiler::choose(&Abi::Apple.recipe())?.command();
    let path = PathBuf::from(output(compiler.arg(format!("-print-prog-name={name}")))?.trim_end());
    ensure!(
        path.is_absolute(),
        "--coverage needs {name}; install the llvm package of clang's version"
    );
    Ok(path)
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed: {}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
