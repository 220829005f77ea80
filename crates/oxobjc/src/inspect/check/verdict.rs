//! The findings of every process of an app, set against the accepted ones.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use oxobjc_inspect::accept::Subject;
use oxobjc_inspect::{Omission, Report};

use super::accepted::Accepted;
use crate::inspect::findings::{self, Finding};
use crate::inspect::unexamined::{self, Unexamined};

pub struct Verdict<'a> {
    pub reports: &'a [Report],
    pub has_launch_work: bool,
    pub findings: Vec<Judged<'a>>,
    /// The lines that are about no finding.
    pub stale: Vec<(usize, Subject)>,
    /// The lines that accept a finding whoever takes part in it.
    pub wide: Vec<usize>,
}

pub struct Judged<'a> {
    pub finding: Finding<'a>,
    /// The binaries whose processes have it.
    pub programs: Vec<&'a Path>,
    /// The line that accepts it.
    pub accepted: Option<usize>,
    /// Otherwise, a line that accepts the same thing from other sources.
    pub outgrown: Option<usize>,
}

pub fn program(report: &Report) -> Option<&Path> {
    Some(&report.images[report.root?].path)
}

impl<'a> Verdict<'a> {
    /// What an app and its extensions get from the same frameworks is one finding.
    pub fn new(reports: &'a [Report], has_launch_work: bool) -> Self {
        let (mut all, mut places) = (Vec::<Judged>::new(), HashMap::new());
        for report in reports {
            let launch_work = has_launch_work.then(|| findings::launch_work(report));
            for finding in findings::of(report).into_iter().chain(launch_work.into_iter().flatten())
            {
                let images = Vec::from_iter(finding.parties.iter().map(|party| party.image));
                let place = *places.entry((finding.line(), images)).or_insert_with(|| {
                    all.push(Judged {
                        finding,
                        programs: Vec::new(),
                        accepted: None,
                        outgrown: None,
                    });
                    all.len() - 1
                });
                let programs = &mut all[place].programs;
                programs.extend(program(report).filter(|it| programs.last() != Some(it)));
            }
        }
        all.sort_by_key(|judged| judged.finding.rule);
        Self { reports, has_launch_work, findings: all, stale: Vec::new(), wide: Vec::new() }
    }

    pub fn accept(&mut self, accepted: &Accepted) {
        for judged in &mut self.findings {
            let entries = || accepted.about(&judged.finding.subject);
            match entries().find(|(_, entry)| entry.covers(&judged.finding.sources)) {
                Some((line, entry)) => {
                    judged.accepted = Some(line);
                    let is_wide = entry.sources.is_empty() && !judged.finding.sources.is_empty();
                    self.wide.extend(is_wide.then_some(line));
                }
                None => judged.outgrown = entries().next().map(|(line, _)| line),
            }
        }
        self.wide.sort();
        self.wide.dedup();
        let used: HashSet<_> = self.findings.iter().filter_map(|it| it.accepted).collect();
        let failing: HashSet<_> = self.failing().map(|it| &it.finding.subject).collect();
        let stale = accepted.entries().filter(|(line, entry)| {
            !used.contains(line)
                && !failing.contains(&entry.subject)
                && (self.has_launch_work || !entry.subject.is_launch_work())
        });
        self.stale = stale.map(|(line, entry)| (line, entry.subject.clone())).collect();
    }

    pub fn failing(&self) -> impl Iterator<Item = &Judged<'a>> {
        self.findings.iter().filter(|judged| judged.accepted.is_none())
    }

    pub fn passes(&self) -> bool {
        self.failing().next().is_none()
    }

    pub fn not_examined(&self) -> Vec<Unexamined<'a>> {
        let mut all = unexamined::of(self.reports);
        all.retain(|it| self.has_launch_work || it.kind != Omission::SystemInitializers.id());
        all
    }
}
