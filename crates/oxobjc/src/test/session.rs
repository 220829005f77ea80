//! The conversation with one host, from its start to its end, however that comes.

use std::collections::HashMap;
use std::mem;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::event::Event;
use super::outcome::{Failure, Outcome, TestName};
use super::plan::Key;
use super::process::{News, Process};
use super::schedule::BundleRun;

/// What stands for a method's name when a failure belongs to no test.
const OUTSIDE: &str = "(outside any test)";
/// `--timeout` may be far shorter than a large bundle takes to load.
const SHORTEST_LIMIT_FOR_LOADING: Duration = Duration::from_secs(60);

struct Class {
    name: String,
    has_finished_a_test: bool,
}

struct Running {
    key: Option<Key>,
    outcome: Outcome,
    since: Instant,
}

pub struct Session<'a> {
    run: &'a BundleRun<'a>,
    worker: usize,
    process: Process,
    /// Every test of the bundle, in the host's order.
    found: Vec<Key>,
    class: Option<Class>,
    test: Option<Running>,
    /// Failures that came while no test was running.
    strays: Vec<Failure>,
    /// When the present stretch began, and how long it may take.
    clock: (Instant, Option<Duration>),
    is_done: bool,
    finished: usize,
}

impl<'a> Session<'a> {
    /// Starts a host and has it load the bundle. Gives the tests that `wants` chose, or `None` after
    /// reporting why the host did not get that far.
    pub fn open(
        run: &'a BundleRun,
        worker: usize,
        wants: impl Fn(&Key) -> bool,
    ) -> Result<Option<(Self, Vec<Key>)>> {
        let mut session = Self {
            run,
            worker,
            process: Process::start(run.host.command(run.bundle))?,
            found: Vec::new(),
            class: None,
            test: None,
            strays: Vec::new(),
            clock: (Instant::now(), run.timeout.map(|it| it.max(SHORTEST_LIMIT_FOR_LOADING))),
            is_done: false,
            finished: 0,
        };
        let (mut namesakes, mut chosen) = (HashMap::new(), Vec::new());
        while let Some(event) = session.next()? {
            match event {
                Event::Found { class, name } => {
                    let name = TestName { class, method: name };
                    let earlier: &mut usize = namesakes.entry(name.clone()).or_default();
                    let key = (name, mem::replace(earlier, *earlier + 1));
                    let is_wanted = wants(&key);
                    session.process.answer(is_wanted)?;
                    chosen.extend(is_wanted.then(|| key.clone()));
                    session.found.push(key);
                }
                Event::Listed => {
                    session.close_class();
                    return Ok(Some((session, chosen)));
                }
                // Tests that a bundle runs while it loads are reported like any others.
                event => session.handle(event)?,
            }
        }
        Ok(None)
    }

    /// Runs classes until none is left or the host dies. Says how many planned tests it settled.
    pub fn run(mut self) -> Result<usize> {
        self.restart_clock();
        self.process.answer(true)?;
        while let Some(event) = self.next()? {
            self.handle(event)?;
        }
        Ok(self.finished)
    }

    /// `None` once the host has ended, and its end has been reported.
    fn next(&mut self) -> Result<Option<Event>> {
        let (diagnosis, pid) = (self.run.diagnosis, self.process.id());
        let (since, limit) = self.clock;
        let news = self.process.next(limit.and_then(|limit| since.checked_add(limit)))?;
        let output;
        let failure = match news {
            News::Event(Event::Signal { number, stack, .. }) => {
                output = self.process.take_output();
                diagnosis.crash(number, &stack, pid)
            }
            News::Event(event) => return Ok(Some(event)),
            News::Exited(status) if status.success() && self.is_done => {
                self.close_class();
                return Ok(None);
            }
            News::Exited(status) => {
                output = self.process.take_output();
                diagnosis.exit(status, &output)
            }
            News::Silence => {
                let stacks = self.process.stacks()?;
                output = self.process.take_output();
                diagnosis.hang(limit.unwrap_or_default(), &stacks, pid)
            }
        };
        self.blame(failure, output);
        Ok(None)
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        let mut answer = true;
        match (event, &mut self.test) {
            (Event::Class(name), _) => {
                self.close_class();
                answer = self.run.plan().claim(&name, self.worker);
                self.class = answer.then_some(Class { name, has_finished_a_test: false });
                self.restart_clock();
            }
            (Event::Start { place, name }, None) => self.start(place, name),
            (Event::Failure(issue), test) => {
                let failures =
                    test.as_mut().map_or(&mut self.strays, |it| &mut it.outcome.failures);
                failures.push(self.run.diagnosis.issue(issue, self.process.id()));
            }
            (Event::Expected(issue), Some(test)) => {
                test.outcome
                    .expected_failures
                    .push(self.run.diagnosis.issue(issue, self.process.id()));
            }
            (Event::Note(note), Some(test)) => test.outcome.notes.push(note),
            (Event::Skip(reason), Some(test)) => test.outcome.skip_reason = Some(reason),
            (Event::Allow(limit), Some(_)) => self.clock.1 = self.run.timeout.and(Some(limit)),
            (Event::Finish, Some(_)) => {
                let output = self.process.take_output();
                self.finish(output);
            }
            (Event::Done, _) => {
                self.close_class();
                self.is_done = true;
            }
            // Another thread can report on a test just as it finishes.
            (Event::Expected(_) | Event::Note(_) | Event::Allow(_), None) => {}
            (event, _) => bail!("the tests' process sent {event:?} out of turn"),
        }
        self.process.answer(answer)
    }

    fn restart_clock(&mut self) {
        self.clock = (Instant::now(), self.run.timeout);
    }

    fn name_in_class(&self, method: &str) -> TestName {
        let class = self.class.as_ref().map_or(&self.run.bundle.name, |it| &it.name);
        TestName { class: class.clone(), method: method.into() }
    }

    fn start(&mut self, place: Option<usize>, method: String) {
        self.report_strays();
        let key = place.and_then(|place| self.found.get(place)).cloned();
        let name = key.as_ref().map_or_else(|| self.name_in_class(&method), |key| key.0.clone());
        self.run.console.begin_test(&name);
        self.test = Some(Running { key, outcome: self.run.outcome(name), since: Instant::now() });
        self.restart_clock();
    }

    fn finish(&mut self, output: String) {
        let Some(Running { key, outcome, since }) = self.test.take() else { return };
        if let Some(key) = key {
            self.settle(&key);
            self.class.iter_mut().for_each(|class| class.has_finished_a_test = true);
        }
        self.run.console.record(Outcome { output, duration: since.elapsed(), ..outcome });
        self.restart_clock();
    }

    fn settle(&mut self, key: &Key) {
        self.run.plan().finish(key);
        self.finished += 1;
    }

    fn report_strays(&mut self) {
        let output = self.process.take_output();
        self.report_outside(output);
    }

    fn report_outside(&mut self, output: String) {
        if self.strays.is_empty() {
            return self.run.console.pass_on(&output);
        }
        let failures = mem::take(&mut self.strays);
        self.run.console.record(Outcome {
            failures,
            output,
            ..self.run.outcome(self.name_in_class(OUTSIDE))
        });
    }

    /// Gives up the tests of the present class that have not run.
    fn abandon_class(&mut self, reason: &str) {
        let Some(class) = self.class.take() else { return };
        let left = self.run.plan().pending_in(&class.name);
        for key in left {
            self.settle(&key);
            // A suite that makes its tests as it runs was listed under its own name.
            if key.0.method != class.name {
                self.run.console.record(Outcome {
                    skip_reason: Some(reason.into()),
                    ..self.run.outcome(key.0)
                });
            }
        }
        self.run.console.end_class(&class.name);
    }

    fn close_class(&mut self) {
        self.report_strays();
        self.abandon_class("its suite did not run it");
    }

    /// Reports the host's death as a failure of whatever it was doing.
    fn blame(&mut self, failure: Failure, output: String) {
        if let Some(test) = &mut self.test {
            test.outcome.failures.push(failure);
            self.finish(output);
        } else {
            self.strays.push(failure);
            self.report_outside(output);
        }
        // If the class's set-up is the cause, a new process would only die of it again.
        let is_over = |class: &Class| {
            !class.has_finished_a_test || self.run.plan().pending_in(&class.name).is_empty()
        };
        if self.class.as_ref().is_some_and(is_over) {
            self.abandon_class("the process died before it");
        }
    }
}
