//! `oxobjc trace`: runs a program and reports where its loading spent the time.

mod chrome;
mod constructors;
mod html;
mod recording;
mod report;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use oxobjc_abi::trace;

use crate::run;
use recording::Recording;

/// Run a program on oxobjc, and time its launch
///
/// It gives the time until main, and that of each constructor, +load and +initialize.
///
/// The report goes to standard error when the program ends, or when Ctrl-C ends it.
/// The exit status is the program's own.
#[derive(Args)]
#[command(verbatim_doc_comment)]
pub struct Trace {
    /// Where to write Chrome trace JSON, for Perfetto [default: PROGRAM.trace.json]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write the timeline as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// How many of the slowest entries to print
    #[arg(long, value_name = "N", default_value_t = 15)]
    top: usize,
    /// The program, then its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl Trace {
    pub fn execute(self) -> Result<ExitCode> {
        let program = Path::new(&self.command[0]);
        let file = tempfile::NamedTempFile::new().context("cannot make a file to trace to")?;
        file.as_file().set_len(trace::SIZE as u64)?;

        // The terminal sends these to the program too, and the report is wanted after it has gone.
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGQUIT] {
            signal_hook::flag::register(signal, Default::default())?;
        }
        let mut command = run::on_oxobjc(program, &self.command[1..])?;
        constructors::watch(&mut command)?;
        Recording::start_clock(file.as_file())?;
        let status = match command.env(trace::VARIABLE, file.path()).status() {
            Ok(status) => status,
            Err(error) => return Ok(run::cannot_run(&command, &error)),
        };
        let recording = Recording::read(file.as_file())?.with_context(|| {
            format!("{} did not load oxobjc, so there is nothing to report", program.display())
        })?;

        let name = program.file_name().unwrap_or_default().to_string_lossy();
        eprint!("{}", report::Report { program: &name, recording: &recording, top: self.top });
        let output = self.output.unwrap_or_else(|| format!("{name}.trace.json").into());
        chrome::write(&recording, &name, &output)?;
        eprintln!("\nwrote {}", output.display());
        if let Some(page) = self.html {
            let classes = crate::inspect::class_tree_of_command(program)?;
            html::write(&recording, &name, &classes, &page)?;
            eprintln!("wrote {}", page.display());
        }
        Ok(crate::exit_code_of(status))
    }
}
