//! `oxobjc test`: builds test bundles, runs each in a host process, and reports.

mod console;
mod coverage;
mod debugger;
mod diagnosis;
mod event;
mod host;
mod junit;
mod outcome;
mod plan;
mod process;
mod schedule;
mod selection;
mod session;
mod symbols;

use std::fs;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use self::console::Console;
use self::coverage::Coverage;
use self::diagnosis::Diagnosis;
use self::host::Host;
use self::outcome::Verdict;
use self::schedule::BundleRun;
use self::selection::Selection;
use crate::build::{self, Built};
use crate::terminal::Printable;

/// Build and run XCTest tests
///
/// With no path, it takes the Xcode project in or below this folder. A test that
/// crashes or hangs fails with a backtrace, and the rest still run. The exit status
/// is 0 if all pass, 1 if any fails, and 2 if nothing could be built or no test
/// was found.
#[derive(Args)]
#[command(verbatim_doc_comment)]
pub struct Test {
    #[command(flatten)]
    selection: Selection,
    /// Print the tests' names, and run none
    #[arg(long, conflicts_with_all = ["debug", "junit", "coverage"])]
    list: bool,
    /// Run classes in several processes at once
    #[arg(long)]
    parallel: bool,
    /// How many processes; implies --parallel [default: one for each processor]
    #[arg(long, value_name = "N")]
    workers: Option<NonZero<usize>>,
    /// Fail a test that takes longer; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    timeout: Duration,
    /// Name every test and show what it prints, even if it passes
    #[arg(long)]
    show_output: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the coverage here; implies --coverage [default: lcov.info in the build folder]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["list", "debug"])]
    lcov: Option<PathBuf>,
    /// Run the one test that --filter chooses under gdb
    #[arg(long, conflicts_with_all = ["junit", "coverage"])]
    debug: bool,
    #[command(flatten)]
    build: build::Options,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl Test {
    pub fn execute(mut self) -> Result<ExitCode> {
        self.build.coverage |= self.lcov.is_some();
        Ok(self.build_and_run().unwrap_or_else(|error| {
            eprintln!("oxobjc: {error:#}");
            ExitCode::from(2)
        }))
    }

    fn build_and_run(&self) -> Result<ExitCode> {
        // An earlier run's results must not pass for this one's, and a bad path should show now.
        if let Some(path) = &self.junit {
            write(path, junit::document(&[], &[""; 0])?)?;
        }
        let built = self.build.build_tests()?;
        let mut host = Host::prepare(&built, &self.build.sanitize)?;
        let coverage = self.build.coverage.then(|| Coverage::prepare(&built)).transpose()?;
        host.environment.extend(coverage.iter().map(Coverage::variable));

        let console = Console::new(self.show_output);
        let diagnosis = Diagnosis::new(&built.images);
        let runs = built.bundles.iter().map(|bundle| BundleRun {
            bundle,
            host: &host,
            diagnosis: &diagnosis,
            console: &console,
            timeout: Some(self.timeout).filter(|it| !it.is_zero()),
            plan: Mutex::default(),
        });
        if self.list || self.debug {
            return self.list_or_debug(runs, &host);
        }

        let start = Instant::now();
        let found =
            runs.map(|run| run.run(&self.selection, self.processes())).sum::<Result<usize>>()?;
        if found > 0 {
            console.summarize(&built.left_out, start.elapsed());
        }
        let outcomes = console.into_outcomes();
        if let Some(path) = &self.junit {
            write(path, junit::document(&outcomes, &built.left_out)?)?;
        }
        let has_failed = outcome::count(&outcomes, Verdict::Failed) > 0;
        ensure!(found > 0 || !has_failed, "the tests could not be loaded");
        self.require_tests(found)?;
        if let Some(coverage) = coverage {
            self.write_coverage(&coverage, &built)?;
        }
        Ok(ExitCode::from(u8::from(has_failed)))
    }

    fn list_or_debug<'a>(
        &self,
        runs: impl Iterator<Item = BundleRun<'a>>,
        host: &Host,
    ) -> Result<ExitCode> {
        let mut tests = Vec::new();
        for run in runs {
            tests.extend(run.list(&self.selection)?.into_iter().map(|name| (run.bundle, name)));
        }
        self.require_tests(tests.len())?;
        if self.debug {
            return debugger::debug(host, &tests);
        }
        // The reader may be `head`.
        let _ =
            tests.iter().try_for_each(|(_, name)| writeln!(io::stdout(), "{}", Printable(name)));
        Ok(ExitCode::SUCCESS)
    }

    fn processes(&self) -> usize {
        let automatic = || thread::available_parallelism().ok().filter(|_| self.parallel);
        self.workers.or_else(automatic).map_or(1, NonZero::get)
    }

    fn require_tests(&self, found: usize) -> Result<()> {
        match (found, self.selection.is_narrowed()) {
            (0, true) => bail!("no test matches; --list names them all"),
            (0, false) => {
                bail!("no test was found: a test is a method test... of a subclass of XCTestCase")
            }
            _ => Ok(()),
        }
    }

    fn write_coverage(&self, coverage: &Coverage, built: &Built) -> Result<()> {
        let path = self.lcov.clone().unwrap_or_else(|| built.folder.join("lcov.info"));
        let lcov = coverage.export(built)?;
        write(&path, &lcov)?;
        let [hit, all] = coverage::line_counts(&lcov);
        let share = 100.0 * hit as f64 / all.max(1) as f64;
        let _ = writeln!(
            io::stdout(),
            "Covered {hit} of {all} lines ({share:.1}%): {}",
            path.display()
        );
        Ok(())
    }
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, contents));
    written.with_context(|| format!("cannot write {}", path.display()))
}
