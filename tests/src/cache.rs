//! Runs the compiler or the linker only when its command or one of its inputs has changed.
//!
//! Both list their inputs in make's syntax. Inputs are compared by content, because staging
//! gives every header a new time.

use crate::run;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

/// What the tool would have the compiler do for one ABI. It changes far less often than the tool.
#[derive(Clone, Copy)]
pub struct Toolchain(u64);

impl Toolchain {
    /// `cc` is the tool's command for the ABI. Each is asked once.
    pub fn of(mut cc: Command) -> Result<Toolchain> {
        static KNOWN: Mutex<BTreeMap<String, Toolchain>> = Mutex::new(BTreeMap::new());
        let key = format!("{cc:?}");
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&toolchain) = known.get(&key) {
            return Ok(toolchain);
        }
        // `-###` prints the version and the steps, and `-save-temps` keeps random names out of them.
        cc.args(["-###", "-save-temps"]);
        for language in ["c", "objective-c", "objective-c++"] {
            cc.args(["-x", language, "/dev/null"]);
        }
        let steps = run(&mut cc)?;
        ensure!(steps.status.success(), "{cc:?}\n{}", steps.stderr);
        let toolchain = Toolchain(hash(steps.stderr));
        known.insert(key, toolchain);
        Ok(toolchain)
    }

    pub fn compile(self, object: &Path, mut command: Command) -> Result<()> {
        command.args(["-c", "-MD", "-MF"]).arg(beside(object, ".d"));
        self.make(object, command)
    }

    pub fn link(self, image: &Path, mut command: Command) -> Result<()> {
        command.args(["-Xlinker", "--dependency-file", "-Xlinker"]);
        command.arg(beside(image, ".d"));
        self.make(image, command)
    }

    fn make(self, output: &Path, mut command: Command) -> Result<()> {
        command.arg("-o").arg(output);
        let stamp = beside(output, ".stamp");
        let recorded = fs::read_to_string(&stamp).ok();
        if output.exists() && recorded.is_some() && recorded == self.fingerprint(output, &command) {
            return Ok(());
        }
        // A build that fails half-way must not pass for the last good one.
        fs::write(&stamp, "")?;
        let result = command.output().with_context(|| format!("{command:?}"))?;
        let messages = String::from_utf8_lossy(&result.stderr);
        ensure!(result.status.success(), "{command:?}\n{messages}");
        fs::write(stamp, self.fingerprint(output, &command).unwrap_or_default())?;
        Ok(())
    }

    /// A hash of the command and its inputs; none if one of them cannot be read.
    fn fingerprint(self, output: &Path, command: &Command) -> Option<String> {
        let rules = fs::read_to_string(beside(output, ".d")).ok()?;
        let inputs: Option<Vec<_>> = inputs_in(&rules)
            .iter()
            // Versioned libraries, the runtime among them, are bound when the program starts.
            .filter(|path| !path.contains(".so."))
            .map(|path| content_hash(path.as_ref()))
            .collect();
        Some(hash((self.0, format!("{command:?}"), inputs?)).to_string())
    }
}

/// The prerequisites of the first rule. Compilers put several on a line and escape their spaces;
/// GNU ld escapes nothing, but gives each a line of its own.
fn inputs_in(rules: &str) -> Vec<String> {
    let rule = rules.split("\n\n").next().unwrap_or_default();
    let inputs = rule.split_once(": ").unwrap_or_default().1;
    let lines = inputs.lines().map(|line| line.trim_end_matches('\\').trim());
    lines
        .flat_map(|line| {
            if Path::new(line).is_file() {
                return vec![line.to_owned()];
            }
            let line = line.replace("\\ ", "\0");
            let words = line.split_whitespace();
            words.map(|word| word.replace('\0', " ")).collect()
        })
        .collect()
}

fn beside(output: &Path, suffix: &str) -> PathBuf {
    let mut path = output.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Most inputs are common to all programs, so each version of a file is read once.
fn content_hash(path: &Path) -> Option<u64> {
    static SEEN: Mutex<BTreeMap<(PathBuf, SystemTime), u64>> = Mutex::new(BTreeMap::new());
    let version = (path.to_owned(), path.metadata().ok()?.modified().ok()?);
    let mut seen = SEEN.lock().ok()?;
    if let Some(&hash) = seen.get(&version) {
        return Some(hash);
    }
    Some(*seen.entry(version).or_insert(hash(fs::read(path).ok()?)))
}

#[cfg(test)]
mod tests {
    use super::inputs_in;

    #[test]
    fn inputs_may_have_spaces() {
        let from_compiler = "my\\ a.o: my\\ a.m b.h \\\n c.h\n";
        assert_eq!(inputs_in(from_compiler), ["my a.m", "b.h", "c.h"]);

        let file = tempfile::NamedTempFile::with_prefix("my a").unwrap();
        let path = file.path().to_str().unwrap();
        let from_linker = format!("my a: \\\n  {path} \\\n  b.o\n\n{path}:\n\nb.o:\n");
        assert_eq!(inputs_in(&from_linker), [path, "b.o"]);
    }
}
