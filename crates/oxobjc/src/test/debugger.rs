//! `--debug`: one test, under gdb.

use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use anyhow::{Result, bail};

use super::host::Host;
use super::outcome::TestName;
use crate::build::TestBundle;
use crate::run::cannot_run;

/// Stops at the start of the test method, and after that at each failure.
const SCRIPT: [&str; 7] = [
    "set breakpoint pending on",
    "tbreak OXTTestWillStart",
    "break _XCTFailureBreakpoint",
    "run",
    "tbreak *(*(void **) &OXTTestMethod)",
    "continue",
    // Past the prologue, so that `self` can be read.
    "next",
];

pub fn debug(host: &Host, tests: &[(&TestBundle, TestName)]) -> Result<ExitCode> {
    let [(bundle, test)] = tests else {
        bail!("--debug runs one test, but {} are chosen; use --filter CLASS/METHOD", tests.len());
    };
    let mut host = host.command(bundle);
    // Its name is the second if it overrides -name.
    host.args(["-XCTest", &test.to_string(), "-XCTest", &test.method]);

    let mut gdb = Command::new("gdb");
    gdb.envs(host.get_envs().filter_map(|(name, value)| Some((name, value?))));
    gdb.arg("-quiet").args(SCRIPT.iter().flat_map(|line| ["-ex", line]));
    gdb.arg("--args").arg(host.get_program()).args(host.get_args());
    let error = gdb.exec();
    Ok(cannot_run(&gdb, &error))
}
