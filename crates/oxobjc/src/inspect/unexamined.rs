//! Everything that reports leave out, in one list.

use std::collections::HashSet;
use std::path::Path;

use oxobjc_inspect::{Absence, Omission, Report};
use serde::{Serialize, Serializer};

use super::words;

const SYSTEM_LIBRARY: &str = "system_library";

#[derive(Serialize)]
pub struct Unexamined<'a> {
    #[serde(serialize_with = "lossy")]
    pub path: &'a Path,
    pub kind: &'static str,
    pub reason: String,
}

impl Unexamined<'_> {
    /// Every app has dozens of these.
    pub fn is_of_the_system(&self) -> bool {
        [SYSTEM_LIBRARY, Omission::SystemInitializers.id()].contains(&self.kind)
    }
}

/// JSON has no form for a path that is not UTF-8.
pub fn lossy<S: Serializer>(path: &&Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// What several of them leave out is listed once.
pub fn of(reports: &[Report]) -> Vec<Unexamined<'_>> {
    let mut all = Vec::new();
    for report in reports {
        let gaps = report.not_examined.iter();
        all.extend(gaps.map(|gap| Unexamined {
            path: &gap.path,
            kind: gap.reason.id(),
            reason: gap.reason.to_string(),
        }));
        all.extend(unverified(report));
        all.extend(report.unseen.iter().map(|library| {
            let (kind, reason) = match library.absence {
                Absence::System => (SYSTEM_LIBRARY, "a library of the system".to_owned()),
                absence => ("unseen_library", format!("a library that was not found: {absence}")),
            };
            Unexamined { path: &library.name, kind, reason }
        }));
    }
    let mut seen = HashSet::new();
    all.retain(|it| seen.insert((it.path, it.kind)));
    all
}

fn unverified(report: &Report) -> impl Iterator<Item = Unexamined<'_>> {
    let mut counts = vec![0; report.images.len()];
    report.unverified().for_each(|body| counts[report.image_of(body.definition)] += 1);
    let images = report.images.iter().zip(counts).filter(|&(_, count)| count > 0);
    images.map(|(image, count)| Unexamined {
        path: &image.path,
        kind: "unverified_methods",
        reason: format!(
            "whether {} anything in the imported classes",
            words::count(count, "category method replaces", "category methods replace")
        ),
    })
}

/// A line for each part of the user's own files that was left out.
pub fn own_gaps(report: &Report) -> impl Iterator<Item = String> {
    let gaps = report.not_examined.iter().filter(|gap| gap.reason != Omission::SystemInitializers);
    gaps.map(|gap| format!("{}: {}", gap.path.display(), gap.reason))
}
