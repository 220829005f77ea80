//! `oxobjc inspect`, `oxobjc check` and `oxobjc diff`.

mod check;
mod diff;
mod findings;
mod headers;
mod html;
mod json;
mod text;
mod unexamined;
mod unused;
mod words;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use oxobjc_inspect::{Arch, Depth, Format, Options, Platform, Report};

use crate::terminal::Printable;

pub use check::Check;
pub use diff::Diff;
pub use html::class_tree_of_command;

/// Shows what loading will do to a program, without running it
#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    input: Input,
    /// Show one class as the runtime will build it, with each method's origin
    #[arg(long, value_name = "NAME", conflicts_with = "json")]
    class: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the interfaces as a header that compiles, or only those that --class needs
    #[arg(long, conflicts_with_all = ["json", "unused"])]
    headers: bool,
    /// List the classes and methods that nothing refers to, with their sizes
    #[arg(long, conflicts_with = "class")]
    unused: bool,
}

#[derive(Args)]
struct Input {
    /// The parts of one process: ELF or Mach-O files, static libraries, bundles, what Xcode exports, dSYMs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Which code to read from a universal file [default: arm64 if it is there, else x86_64]
    #[arg(long)]
    arch: Option<Arch>,
    /// Which library to read from an .xcframework, such as ios-simulator or macos [default: ios]
    #[arg(long)]
    platform: Option<Platform>,
}

impl Input {
    fn options(&self) -> Options {
        Options { arch: self.arch, platform: self.platform, ..Options::default() }
    }

    fn read_to(&self, depth: Depth) -> Result<Report> {
        oxobjc_inspect::inspect(&self.paths, &Options { depth, ..self.options() })
    }

    /// By image, whether it is the user's. On Linux the system's libraries are found too.
    fn own_images(&self, report: &Report) -> Vec<bool> {
        let is_named = |path: &Path| self.paths.iter().any(|named| path.starts_with(named));
        report
            .images
            .iter()
            .map(|it| report.format == Format::MachO || is_named(&it.path))
            .collect()
    }
}

impl Inspect {
    pub fn execute(self) -> Result<ExitCode> {
        Ok(exit_code(self.report()))
    }

    fn report(self) -> Result<ExitCode> {
        let report = self.input.read_to(match (self.headers, self.unused) {
            (true, _) => Depth::Interfaces,
            (_, true) => Depth::References,
            _ => Depth::Loading,
        })?;
        ensure_not_empty(&report, &self.input.paths[0])?;
        let output = match &self.class {
            class if self.headers => headers::of(&report, &self.input, class.as_deref())?,
            _ if self.unused => unused::of(&report, &self.input, self.json)?,
            Some(name) => {
                let output = text::class(&report, name)?;
                ensure!(
                    !output.is_empty(),
                    "no class is named {name}{}",
                    words::similar(&report, name)
                );
                output
            }
            None if self.json => json::of(&report)?,
            None => text::report(&report)?,
        };
        if let Some(path) = &self.html {
            html::write(&report, &words::file_name(&self.input.paths[0]).0, path)?;
        }
        print(&output)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// A report of nothing most often means that the wrong file was named.
fn ensure_not_empty(report: &Report, path: &Path) -> Result<()> {
    let rest = match report.unseen.first() {
        Some(one) => format!(" that could be found; {} could not", one.name.display()),
        None => String::new(),
    };
    ensure!(
        report.classes.len() + report.categories.len() + report.initializers.len() > 0
            || !findings::of(report).is_empty(),
        "{}: no Objective-C classes or categories are in it or in any library{rest}",
        path.display()
    );
    Ok(())
}

/// Errors exit with 2, since 1 means findings. Their text may hold names from the file.
fn exit_code(outcome: Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        eprintln!("oxobjc: {}", Printable(format_args!("{error:#}")));
        ExitCode::from(2)
    })
}

fn print(output: &str) -> Result<()> {
    match io::stdout().write_all(output.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write the report"),
    }
}
