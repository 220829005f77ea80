//! `oxobjc diff`: what a new build adds to the launch, and which winners it changes.

mod compare;
mod json;
mod text;
mod topics;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{panic, thread};

use anyhow::Result;
use clap::Args;
use oxobjc_inspect::{Arch, Options, Platform, Report};

use super::{exit_code, print};

/// Shows what a new build adds to the launch, and which methods get another winner
///
/// It exits with 0 whatever has changed, and with 2 on an error. `oxobjc check` is the gate.
#[derive(Args)]
pub struct Diff {
    /// The earlier build: anything that `oxobjc inspect` reads
    old: PathBuf,
    /// The later build
    new: PathBuf,
    /// Which code to read from universal files [default: one that both have]
    #[arg(long)]
    arch: Option<Arch>,
    /// Which library to read from an .xcframework, such as ios-simulator or macos [default: ios]
    #[arg(long)]
    platform: Option<Platform>,
    /// Print the changes as JSON
    #[arg(long)]
    json: bool,
    /// Print the changes as Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

impl Diff {
    pub fn execute(self) -> Result<ExitCode> {
        Ok(exit_code(self.report()))
    }

    fn report(self) -> Result<ExitCode> {
        let [old, new] = self.read_both()?;
        let comparison = topics::compare([&self.old, &self.new], [&old, &new]);
        print(&match (self.json, self.markdown) {
            (true, _) => json::of(&comparison)?,
            (_, true) => text::markdown(&comparison)?,
            _ => text::plain(&comparison)?,
        })?;
        Ok(ExitCode::SUCCESS)
    }

    /// The processes of each build.
    fn read_both(&self) -> Result<[Vec<Report>; 2]> {
        let read = |path: &Path, arch| {
            let options = Options { arch, platform: self.platform, ..Options::default() };
            oxobjc_inspect::inspect_all(&[path.into()], &options)
        };
        let (old, new) = thread::scope(|scope| {
            let old = scope.spawn(|| read(&self.old, self.arch));
            let new = read(&self.new, self.arch);
            (old.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), new)
        });
        let (old, new) = (old?, new?);
        Ok(if old[0].arch == new[0].arch {
            [old, new]
        } else if let Ok(new) = read(&self.new, Some(old[0].arch)) {
            [old, new]
        } else {
            [read(&self.old, Some(new[0].arch)).unwrap_or(old), new]
        })
    }
}
