//! Runs the compiler or the linker only when its command or one of its inputs has changed.
//!
//! Both list their inputs in make's syntax. Inputs are compared by content, because staging
//! gives every header a new time.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::SystemTime;

pub fn compile(object: &Path, mut command: Command) -> Result<()> {
    command.args(["-c", "-MD", "-MF"]).arg(beside(object, ".d"));
    make(object, command)
}

pub fn link(image: &Path, mut command: Command) -> Result<()> {
    command.args(["-Xlinker", "--dependency-file", "-Xlinker"]);
    command.arg(beside(image, ".d"));
    make(image, command)
}

fn beside(output: &Path, suffix: &str) -> PathBuf {
    let mut path = output.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

fn make(output: &Path, mut command: Command) -> Result<()> {
    command.arg("-o").arg(output);
    let stamp = beside(output, ".stamp");
    let recorded = fs::read_to_string(&stamp).ok();
    if output.exists() && recorded.is_some() && recorded == fingerprint(output, &command) {
        return Ok(());
    }
    // A build that fails half-way must not pass for the last good one.
    fs::write(&stamp, "")?;
    let result = command.output().with_context(|| format!("{command:?}"))?;
    let messages = String::from_utf8_lossy(&result.stderr);
    ensure!(result.status.success(), "{command:?}\n{messages}");
    fs::write(stamp, fingerprint(output, &command).unwrap_or_default())?;
    Ok(())
}

/// A hash of the command, the tool and the inputs; none if one of them cannot be read.
fn fingerprint(output: &Path, command: &Command) -> Option<String> {
    let rules = fs::read_to_string(beside(output, ".d")).ok()?;
    let mut hasher = DefaultHasher::new();
    format!("{command:?}").hash(&mut hasher);
    std::env::var_os("OBJC").hash(&mut hasher);
    content_hash(command.get_program().as_ref())?.hash(&mut hasher);
    for word in rules.split_whitespace() {
        // Versioned libraries, the runtime among them, are bound when the program starts.
        if word != "\\" && !word.ends_with(':') && !word.contains(".so.") {
            content_hash(word.as_ref())?.hash(&mut hasher);
        }
    }
    Some(hasher.finish().to_string())
}

/// Most inputs are common to all programs, so each version of a file is read once.
fn content_hash(path: &Path) -> Option<u64> {
    static SEEN: Mutex<BTreeMap<(PathBuf, SystemTime), u64>> = Mutex::new(BTreeMap::new());
    let version = (path.to_owned(), path.metadata().ok()?.modified().ok()?);
    let mut seen = SEEN.lock().ok()?;
    if let Some(&hash) = seen.get(&version) {
        return Some(hash);
    }
    let mut hasher = DefaultHasher::new();
    hasher.write(&fs::read(path).ok()?);
    Some(*seen.entry(version).or_insert(hasher.finish()))
}
