//! Runs a long build: shows its progress, keeps its log, and stops all of it when told to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::files;

const LINES_OF_A_FAILURE: usize = 15;

pub fn run(command: &mut Command, log: &Path) -> Result<()> {
    let [is_interrupted, is_over] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&is_over))?;
        signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
    }
    let output = File::create(log).with_context(|| format!("cannot write {}", log.display()))?;
    let mut progress = Progress::of(File::open(log)?);
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output).process_group(0);
    let mut child = command.spawn().context("cannot start the build")?;
    let status = loop {
        if is_interrupted.load(Relaxed) {
            kill_process_group(Pid::from_child(&child), Signal::KILL)?;
        }
        let status = child.try_wait()?;
        progress.show(status.is_none());
        match status {
            Some(status) => break status,
            None => thread::sleep(Duration::from_millis(100)),
        }
    };
    is_over.store(true, Relaxed);
    ensure!(!is_interrupted.load(Relaxed), "the build was interrupted");
    let text = files::read_text(log)?;
    let lines = Vec::from_iter(text.lines());
    let end = lines[lines.len().saturating_sub(LINES_OF_A_FAILURE)..].join("\n  ");
    ensure!(status.success(), "the build failed; its log, {}, ends:\n  {end}", log.display());
    Ok(())
}

/// Prints each step's title and, on a terminal, a line that counts.
struct Progress {
    log: BufReader<File>,
    line: Vec<u8>,
    start: Instant,
    compiled: usize,
}

impl Progress {
    fn of(log: File) -> Self {
        Self { log: BufReader::new(log), line: Vec::new(), start: Instant::now(), compiled: 0 }
    }

    fn show(&mut self, goes_on: bool) {
        let is_terminal = io::stderr().is_terminal();
        let erase = if is_terminal { "\r\x1b[K" } else { "" };
        while self.log.read_until(b'\n', &mut self.line).is_ok() && self.line.ends_with(b"\n") {
            if let Some(title) = self.line.strip_prefix(b"== ") {
                eprint!("{erase}oxobjc: {}", String::from_utf8_lossy(title));
            }
            self.compiled += usize::from(self.line.starts_with(b" Compiling file "));
            self.line.clear();
        }
        eprint!("{erase}");
        if is_terminal && goes_on {
            eprint!("  {} files compiled, {} s", self.compiled, self.start.elapsed().as_secs());
        }
    }
}
