//! Runs a bundle: in several processes if asked, and in a new one after each crash.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::console::Console;
use super::diagnosis::Diagnosis;
use super::host::Host;
use super::outcome::{Failure, Outcome, TestName};
use super::plan::Plan;
use super::selection::Selection;
use super::session::Session;
use crate::build::TestBundle;

/// What the processes of one bundle share.
pub struct BundleRun<'a> {
    pub bundle: &'a TestBundle,
    pub host: &'a Host,
    pub diagnosis: &'a Diagnosis,
    pub console: &'a Console,
    pub timeout: Option<Duration>,
    pub plan: Mutex<Plan>,
}

impl BundleRun<'_> {
    pub fn plan(&self) -> MutexGuard<'_, Plan> {
        self.plan.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn outcome(&self, name: TestName) -> Outcome {
        Outcome { bundle: self.bundle.name.clone(), name, ..Outcome::default() }
    }

    /// Nothing, if the bundle cannot be loaded. That has then been reported.
    pub fn list(&self, selection: &Selection) -> Result<Vec<TestName>> {
        let listed = Session::open(self, 0, |key| selection.wants(self.bundle, &key.0))?;
        Ok(listed.into_iter().flat_map(|(_, keys)| keys).map(|key| key.0).collect())
    }

    /// Says how many tests were chosen.
    pub fn run(&self, selection: &Selection, processes: usize) -> Result<usize> {
        let Some((first, keys)) =
            Session::open(self, 0, |key| selection.wants(self.bundle, &key.0))?
        else {
            return Ok(0);
        };
        let count = keys.len();
        if count == 0 {
            return Ok(0);
        }
        self.console.begin_bundle(&self.bundle.name, count);
        *self.plan() = Plan::new(keys);
        let workers = processes.min(self.plan().class_count());
        thread::scope(|scope| {
            let others = Vec::from_iter(
                (1..workers).map(|worker| scope.spawn(move || self.work(worker, None))),
            );
            let own = self.work(0, Some(first));
            others.into_iter().try_for_each(|it| it.join().expect("a worker panicked")).and(own)
        })?;
        for (name, _) in self.plan().pending() {
            let message = "did not run: no process that was started for it reached it".into();
            let failures = vec![Failure { message, is_fatal: true, ..Failure::default() }];
            self.console.record(Outcome { failures, ..self.outcome(name) });
        }
        Ok(count)
    }

    fn work<'a>(&'a self, worker: usize, mut opened: Option<Session<'a>>) -> Result<()> {
        while opened.is_some() || self.plan().has_work_for(worker) {
            if opened.is_none() {
                opened =
                    Session::open(self, worker, |key| self.plan().is_pending(key))?.map(|it| it.0);
            }
            // A process that finishes no test would do the same again.
            if opened.take().map(Session::run).transpose()?.unwrap_or(0) == 0 {
                break;
            }
        }
        Ok(())
    }
}
