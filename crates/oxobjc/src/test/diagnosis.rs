//! Turns what is known of a failure, a crash or a hang into words and a place in the sources.

use std::env;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use super::event::Issue;
use super::outcome::{Failure, Location};
use super::symbols::{self, Frame, Symbols};

/// After a runaway recursion, the rest are more of the same.
const LONGEST_BACKTRACE: usize = 24;

pub struct Diagnosis {
    /// What was built from the user's sources.
    images: Vec<PathBuf>,
    current_folder: PathBuf,
}

impl Diagnosis {
    pub fn new(images: &[PathBuf]) -> Self {
        Self {
            images: images.iter().filter_map(|it| it.canonicalize().ok()).collect(),
            current_folder: env::current_dir().unwrap_or_default(),
        }
    }

    pub fn issue(&self, issue: Issue, pid: u32) -> Failure {
        let mut failure = Failure { message: issue.text, ..Failure::default() };
        if let Some((file, line)) = issue.location {
            failure.location = Some(self.shortened(Location { file: file.into(), line }));
            return failure;
        }
        let symbols = Symbols::of_process(pid);
        let frames =
            self.frames(symbols.calls(&issue.stack).filter(|(image, _)| self.is_users(image)));
        failure.location = self.place_in(&frames);
        if frames.len() > 1 {
            failure.backtrace = lines(&frames);
        }
        failure
    }

    pub fn crash(&self, signal: i32, stack: &[u64], pid: u32) -> Failure {
        self.with_stacks(format!("crashed with {}", signal_name(signal)), &[stack.into()], pid)
    }

    pub fn hang(&self, limit: Duration, stacks: &[Vec<u64>], pid: u32) -> Failure {
        let message = format!("timed out after {} s (see --timeout)", limit.as_secs_f64());
        self.with_stacks(message, stacks, pid)
    }

    pub fn exit(&self, status: ExitStatus, output: &str) -> Failure {
        let sanitizer = output.lines().rev().find_map(|line| line.strip_prefix("SUMMARY: "));
        let message = match (sanitizer, status.signal()) {
            (Some(summary), _) => summary.into(),
            (None, Some(signal)) => format!("was killed by {}", signal_name(signal)),
            (None, None) => {
                format!("the process exited with status {}", status.code().unwrap_or_default())
            }
        };
        Failure { message, is_fatal: true, ..Failure::default() }
    }

    fn with_stacks(&self, message: String, stacks: &[Vec<u64>], pid: u32) -> Failure {
        let mut failure = Failure { message, is_fatal: true, ..Failure::default() };
        let symbols = Symbols::of_process(pid);
        for (index, stack) in stacks.iter().enumerate() {
            if index > 0 && !symbols.calls(stack).any(|(image, _)| self.is_users(image)) {
                continue;
            }
            // XCTest's own frames are many and tell nothing, unless the fault is there.
            let calls = symbols.calls(stack).enumerate();
            let calls = calls.filter(|&(depth, (image, _))| depth == 0 || !is_xctest(image));
            let mut frames = self.frames(calls.map(|(_, call)| call));
            // What lies outside the user's outermost frame is the same for every test.
            if let Some(last) = frames.iter().rposition(|frame| self.is_users(&frame.image)) {
                frames.truncate(last + 1);
            }
            failure.location = failure.location.or_else(|| self.place_in(&frames));
            failure.backtrace.extend((index > 0).then(|| format!("thread {}:", index + 1)));
            failure.backtrace.extend(lines(&frames));
        }
        failure
    }

    fn frames<'a>(&self, calls: impl IntoIterator<Item = (&'a Path, u64)>) -> Vec<Frame> {
        let mut frames = symbols::frames(calls);
        for frame in &mut frames {
            frame.location = frame.location.take().map(|it| self.shortened(it));
        }
        frames
    }

    fn is_users(&self, image: &Path) -> bool {
        self.images.iter().any(|it| it == image)
    }

    fn place_in(&self, frames: &[Frame]) -> Option<Location> {
        frames
            .iter()
            .filter(|frame| self.is_users(&frame.image))
            .find_map(|frame| frame.location.clone())
    }

    fn shortened(&self, location: Location) -> Location {
        let file = location.file.strip_prefix(&self.current_folder).unwrap_or(&location.file);
        Location { file: file.into(), ..location }
    }
}

fn is_xctest(image: &Path) -> bool {
    image.file_name().is_some_and(|it| it.to_string_lossy().starts_with("liboxobjc-xctest."))
}

fn lines(frames: &[Frame]) -> Vec<String> {
    let shown = frames.iter().take(LONGEST_BACKTRACE).enumerate();
    let more = (frames.len() > LONGEST_BACKTRACE).then(|| "...".into());
    shown.map(|(index, frame)| format!("#{index:<2} {frame}")).chain(more).collect()
}

fn signal_name(number: i32) -> String {
    signal_hook::low_level::signal_name(number)
        .map_or_else(|| format!("signal {number}"), String::from)
}
