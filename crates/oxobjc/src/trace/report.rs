//! The report that `oxobjc trace` prints, and the wording that the page shares.

use std::fmt::{self, Display};

use oxobjc_abi::trace::Activity;

use super::recording::{Entry, Recording};
use crate::terminal::Printable;

pub fn title(activity: Activity) -> &'static str {
    match activity {
        Activity::Map => "mapping",
        Activity::Load => "+load",
        Activity::Initialize => "+initialize",
        Activity::Constructor => "constructors",
        Activity::Main => "main",
    }
}

pub fn label(activity: Activity, name: &str, finished: bool) -> String {
    let verb = match activity {
        Activity::Map => "mapping ",
        Activity::Constructor => "constructor ",
        _ => "",
    };
    let remark = if finished { "" } else { " (did not finish)" };
    format!("{verb}{name}{remark}")
}

impl Entry<'_> {
    pub fn label(&self) -> String {
        label(self.activity, self.name, self.finished)
    }
}

pub fn milliseconds(nanoseconds: u64) -> String {
    format!("{:.2} ms", nanoseconds as f64 / 1e6)
}

/// The headline figures, each with what it is.
pub fn figures(recording: &Recording, entries: &[Entry<'_>]) -> Vec<(String, String)> {
    let mut figures = vec![match (recording.main, recording.linked) {
        (Some(time), _) => (milliseconds(time), "until main".into()),
        (None, Some(_)) => ("unknown".into(), "until main, which was not reached".into()),
        (None, None) => ("unknown".into(), "until main, as no constructor could be seen".into()),
    }];
    figures.extend(recording.linked.map(|it| (milliseconds(it), "starting and linking".into())));
    let activities = recording.linked.map(|_| Activity::Constructor).into_iter();
    let activities = activities.chain([Activity::Map, Activity::Load, Activity::Initialize]);
    figures.extend(activities.map(|activity| {
        let times =
            || entries.iter().filter(|entry| entry.activity == activity).map(|entry| entry.own);
        let count = times().count();
        let unit = if activity == Activity::Map { "image" } else { "call" };
        let plural = if count == 1 { "" } else { "s" };
        (milliseconds(times().sum()), format!("{}, {count} {unit}{plural}", title(activity)))
    }));
    figures.push((recording.classes_realized.to_string(), "classes realized".into()));
    figures.push((
        format!("{} KiB", recording.bytes.div_ceil(1024)),
        "in the runtime's tables".into(),
    ));
    if recording.dropped > 0 {
        figures.push((recording.dropped.to_string(), "later spans not recorded".into()));
    }
    figures
}

pub struct Report<'a> {
    pub program: &'a str,
    pub recording: &'a Recording,
    pub top: usize,
}

impl Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.recording.entries();
        writeln!(out, "\noxobjc trace of {}", Printable(self.program))?;
        for (figure, meaning) in figures(self.recording, &entries) {
            writeln!(out, "{figure:>12}  {meaning}")?;
        }
        writeln!(out, "\n{:>12}{:>12}", "own", "with nested")?;
        for entry in entries.iter().take(self.top) {
            let [own, total] = [entry.own, entry.total].map(milliseconds);
            writeln!(out, "{own:>12}{total:>12}  {}", Printable(entry.label()))?;
        }
        if let Some(rest) = entries.get(self.top..).filter(|rest| !rest.is_empty()) {
            let own = milliseconds(rest.iter().map(|entry| entry.own).sum());
            writeln!(out, "{own:>12}{:12}  {} more", "", rest.len())?;
        }
        Ok(())
    }
}
