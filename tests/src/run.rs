//! Runs one process and collects what it did.

use crate::processor;
use anyhow::{Context, Result, bail, ensure};
use std::io::{Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

/// Far above any test's running time, even on a loaded machine: it only turns a hang into a failure.
const HANG_TIMEOUT: Duration = Duration::from_secs(60);
const EMULATED_HANG_TIMEOUT: Duration = Duration::from_secs(900);

#[derive(Debug)]
pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// The standard output of a process that must have exited with status 0.
    pub fn success(self) -> Result<String> {
        let Outcome { status, stdout, stderr } = self;
        ensure!(status.success(), "{status}\n{stdout}{stderr}");
        Ok(stdout)
    }
}

/// Runs `command` without the caller's runtime options or the library path that cargo sets.
pub fn run(command: &mut Command) -> Result<Outcome> {
    for (name, _) in std::env::vars_os() {
        let unwanted = name == "LD_LIBRARY_PATH" || name.as_encoded_bytes().starts_with(b"OBJC_");
        if unwanted && command.get_envs().all(|(set, _)| set != name) {
            command.env_remove(name);
        }
    }
    // Files, because a full pipe would block the child and a stray grandchild would block us.
    let streams = [tempfile::tempfile()?, tempfile::tempfile()?];
    let mut child = command
        .stdin(Stdio::null())
        .stdout(streams[0].try_clone()?)
        .stderr(streams[1].try_clone()?)
        .spawn()
        .with_context(|| format!("{command:?}"))?;
    let timeout = if processor::is_emulated() { EMULATED_HANG_TIMEOUT } else { HANG_TIMEOUT };
    let status = child.wait_timeout(timeout)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    let [stdout, stderr] = streams.map(|mut file| {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        anyhow::Ok(String::from_utf8_lossy(&bytes).into_owned())
    });
    let (stdout, stderr) = (stdout?, stderr?);
    let Some(status) = status else {
        bail!("{command:?} still ran after {timeout:?}\n{stdout}{stderr}");
    };
    Ok(Outcome { status, stdout, stderr })
}
