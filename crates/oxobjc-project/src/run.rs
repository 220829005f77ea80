//! Runs a plan.
//!
//! ninja looks at files' dates once, as it starts, so it would miss what a script writes without
//! declaring it. Scripts therefore run between calls of ninja, and not under it.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{fs, mem};

use anyhow::{Context, Result, bail, ensure};
use camino::Utf8Path;

use crate::model::{Script, Target};
use crate::plan::Plan;
use crate::{disk, ninja, placing};

/// Starts each of ninja's lines of progress.
const MARK: char = '\u{1}';

pub enum Event<'a> {
    /// A step such as `Compiling a.m` has ended.
    Step { count: &'a str, description: &'a str },
    /// What that step printed.
    Output { text: &'a str, has_failed: bool },
    /// A script is about to run.
    Script { name: &'a str, text: &'a str },
}

impl Plan {
    pub fn run(&self, report: &mut dyn FnMut(Event<'_>)) -> Result<()> {
        let mut pending = Vec::new();
        for target in self.targets() {
            for follows_link in [false, true] {
                pending.extend(follows_link.then_some(target));
                let scripts = target.scripts.iter().enumerate();
                for (index, script) in scripts.filter(|it| it.1.follows_link == follows_link) {
                    self.finish(&mem::take(&mut pending), report)?;
                    run_script(
                        script,
                        &target.folder.join(format!("script-{index}.done")),
                        report,
                    )?;
                }
            }
        }
        self.finish(&pending, report)
    }

    fn finish(&self, targets: &[&Target], report: &mut dyn FnMut(Event<'_>)) -> Result<()> {
        let binaries = targets.iter().filter(|it| it.has_binary()).map(|it| &it.binary);
        if binaries.clone().next().is_some() {
            let mut ninja = ninja::command(&self.build.folder);
            // Going on after an error shows every file that has one.
            ninja.args(["-k", "0"]).args(binaries).env("NINJA_STATUS", format!("{MARK}%f/%t "));
            relay(ninja, report)?;
        }
        targets.iter().try_for_each(|target| placing::after_linking(target))
    }
}

fn relay(mut ninja: Command, report: &mut dyn FnMut(Event<'_>)) -> Result<()> {
    let mut child = ninja.stdout(Stdio::piped()).spawn().context(ninja::NOT_INSTALLED)?;
    let mut lines = BufReader::new(child.stdout.take().expect("stdout is piped")).split(b'\n');
    let (mut description, mut has_failed, mut failures) = (String::new(), false, Vec::new());
    while let Some(line) = lines.next() {
        let line = String::from_utf8_lossy(&line?).into_owned();
        if let Some((count, rest)) = line.strip_prefix(MARK).and_then(|it| it.split_once(' ')) {
            (description, has_failed) = (rest.into(), false);
            report(Event::Step { count, description: rest });
        } else if line.starts_with("FAILED: ") {
            has_failed = true;
            failures.push(description.clone());
            // The command, which runs to a screenful.
            lines.next();
        } else if !line.starts_with("ninja: ") {
            report(Event::Output { text: &line, has_failed });
        }
    }
    let status = child.wait()?;
    match &failures[..] {
        [] if status.success() => Ok(()),
        [] => bail!("ninja failed ({status})"),
        [only] => bail!("the build failed at: {only}"),
        [first, rest @ ..] => bail!("the build failed at: {first}, and {} more", rest.len()),
    }
}

/// `stamp` records when it last ran, and as what.
fn run_script(script: &Script, stamp: &Utf8Path, report: &mut dyn FnMut(Event<'_>)) -> Result<()> {
    let identity = disk::digest((&script.text, &script.command, &script.environment));
    let date = |path: &Utf8Path| path.metadata().and_then(|it| it.modified()).ok();
    let is_fresh = !script.always_runs
        && !script.outputs.is_empty()
        && fs::read_to_string(stamp).is_ok_and(|old| old == identity)
        && script.outputs.iter().all(|output| output.exists())
        && script.inputs.iter().all(|input| date(input).is_some_and(|it| Some(it) <= date(stamp)));
    if is_fresh {
        return Ok(());
    }
    let _ = fs::remove_file(stamp);
    let folders = ["DERIVED_FILE_DIR", "BUILT_PRODUCTS_DIR"].map(|it| script.environment.get(it));
    let folders = folders.into_iter().flatten().map(Utf8Path::new);
    folders
        .chain(script.outputs.iter().map(|it| disk::parent(it)))
        .try_for_each(disk::create_folder)?;

    report(Event::Script { name: &script.name, text: &script.text });
    let Script { name, command, .. } = script;
    let advice = format!("`--skip {}` leaves it out", shlex::try_quote(name)?);
    let status = Command::new(&command[0])
        .args(&command[1..])
        .current_dir(&script.folder)
        .envs(&script.environment)
        .stdin(Stdio::null())
        .stdout(io::stderr())
        .status()
        .with_context(|| format!("cannot run {} for the script {name} ({advice})", command[0]))?;
    ensure!(status.success(), "the script {name} failed ({status}); {advice}");
    disk::write_if_changed(stamp, identity)
}
