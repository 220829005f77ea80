//! One read or write, and when its handler hears of it.

use std::io::IoSlice;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Waker;

use rustix::buffer::spare_capacity;
use rustix::io::{self, Errno, Result};
use smallvec::SmallVec;

use super::file::File;
use crate::base::clock::Clock;
use crate::features::data::rope::Rope;
use crate::features::events::descriptor::{Descriptor, Direction};
use crate::features::events::poller::Wait;
use crate::features::events::signals::without_sigpipe;
use crate::features::events::timers::{Alarm, Leeway};

/// The most that one step moves, and so how soon an operation can be stopped.
const STEP: usize = 1 << 20;
/// A pipe or a socket seldom has more at once.
const SMALL_READ: usize = 1 << 16;
const REGIONS_IN_A_WRITE: usize = 64;

/// When an operation reports, before its end.
#[derive(Clone, Copy)]
pub struct Policy {
    low_water: usize,
    high_water: usize,
    /// In nanoseconds, or 0 for none.
    interval: u64,
    is_strict: bool,
    /// A read that has something ends rather than wait for more.
    takes_what_is_there: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self { low_water: STEP, takes_what_is_there: false, ..Self::WHAT_IS_THERE }
    }
}

impl Policy {
    pub const WHAT_IS_THERE: Self = Self {
        low_water: usize::MAX,
        high_water: usize::MAX,
        interval: 0,
        is_strict: false,
        takes_what_is_there: true,
    };

    pub fn set_low_water(&mut self, bytes: usize) {
        self.low_water = bytes.max(1);
        self.high_water = self.high_water.max(self.low_water);
    }

    pub fn set_high_water(&mut self, bytes: usize) {
        self.high_water = bytes.max(1);
        self.low_water = self.low_water.min(self.high_water);
    }

    pub fn set_interval(&mut self, interval: u64, is_strict: bool) {
        // Any longer is never, and would overflow a time.
        self.interval = if interval < 1 << 62 { interval } else { 0 };
        self.is_strict = is_strict;
    }
}

/// The arguments of a `dispatch_io_handler_t`.
pub struct Report {
    pub is_done: bool,
    /// What has been read since the last report, or what is still to be written.
    pub data: Option<Rope>,
    pub error: Option<Errno>,
}

pub enum Transfer {
    Read { wanted: usize, gathered: Rope },
    Write { rest: Rope },
}

impl Transfer {
    pub fn read(wanted: usize) -> Self {
        Self::Read { wanted, gathered: Rope::default() }
    }

    pub fn failure(&self, error: Errno) -> Report {
        let data = match self {
            Self::Read { .. } => None,
            Self::Write { rest } => Some(rest.clone()),
        };
        Report { is_done: true, data, error: Some(error) }
    }

    fn remaining(&self) -> usize {
        match self {
            Self::Read { wanted, .. } => *wanted,
            Self::Write { rest } => rest.len(),
        }
    }

    /// One system call, of at most `limit` bytes.
    fn advance(
        &mut self,
        descriptor: Descriptor,
        position: Option<u64>,
        limit: usize,
    ) -> Result<usize> {
        match self {
            Self::Read { wanted, gathered } => {
                let mut bytes = Vec::with_capacity(limit);
                let count = match position {
                    Some(position) => io::pread(descriptor, spare_capacity(&mut bytes), position),
                    None => io::read(descriptor, spare_capacity(&mut bytes)),
                }?;
                *gathered = gathered.concat(&Rope::new(bytes.into_boxed_slice()));
                *wanted -= count;
                Ok(count)
            }
            Self::Write { rest } => {
                let next = rest.slice(0, limit);
                let regions = next.regions().take(REGIONS_IN_A_WRITE);
                let slices: SmallVec<[_; REGIONS_IN_A_WRITE]> =
                    regions.map(|(_, bytes)| IoSlice::new(bytes)).collect();
                let count = match position {
                    Some(position) => io::pwritev(descriptor, &slices, position),
                    None => io::writev(descriptor, &slices),
                }?;
                *rest = rest.slice(count, usize::MAX);
                Ok(count)
            }
        }
    }
}

pub enum Progress {
    Moving,
    /// A wake-up has been arranged.
    Waiting,
    Done,
}

pub struct Operation {
    transfer: Transfer,
    /// `None` for the descriptor's own.
    position: Option<u64>,
    policy: Policy,
    is_stopped: Arc<AtomicBool>,
    /// The bytes moved since the last report.
    unreported: usize,
    wait: Option<Wait>,
    /// When the interval next ends.
    tick: Option<(u64, Alarm)>,
    report: Box<dyn FnMut(Report) + Send>,
}

impl Operation {
    pub fn new(
        transfer: Transfer,
        position: Option<u64>,
        policy: Policy,
        is_stopped: Arc<AtomicBool>,
        report: impl FnMut(Report) + Send + 'static,
    ) -> Self {
        let report = Box::new(report);
        Self {
            transfer,
            position,
            policy,
            is_stopped,
            unreported: 0,
            wait: None,
            tick: None,
            report,
        }
    }

    pub fn direction(&self) -> Direction {
        match self.transfer {
            Transfer::Read { .. } => Direction::Read,
            Transfer::Write { .. } => Direction::Write,
        }
    }

    pub fn end_if_stopped(&mut self) -> bool {
        let is_stopped = self.is_stopped.load(Relaxed);
        if is_stopped {
            self.fail(Errno::CANCELED);
        }
        is_stopped
    }

    pub fn step(&mut self, file: &File, waker: &dyn Fn() -> Waker) -> Progress {
        if self.end_if_stopped() {
            return Progress::Done;
        }
        self.try_step(file, waker).unwrap_or_else(|error| self.fail(error))
    }

    fn try_step(&mut self, file: &File, waker: &dyn Fn() -> Waker) -> Result<Progress> {
        let descriptor = file.open()?;
        let is_read = self.direction() == Direction::Read;
        let mut limit =
            self.transfer.remaining().min(self.policy.high_water - self.unreported).min(STEP);
        if limit == 0 {
            return Ok(self.finish());
        } else if is_read && !file.is_on_disk() {
            limit = limit.min(SMALL_READ);
        }
        let mut advance = || self.transfer.advance(descriptor, self.position, limit);
        let outcome =
            if is_read || file.is_on_disk() { advance() } else { without_sigpipe(advance) };
        let progress = match outcome {
            Ok(0) if is_read => {
                // The end of the file is a last report with no bytes.
                self.report_what_was_read();
                return Ok(self.finish());
            }
            Ok(0) => return Err(Errno::IO),
            Ok(count) => {
                self.unreported += count;
                self.position = self.position.map(|position| position + count as u64);
                Progress::Moving
            }
            Err(Errno::INTR) => Progress::Moving,
            Err(Errno::AGAIN)
                if is_read && self.policy.takes_what_is_there && self.unreported > 0 =>
            {
                return Ok(self.finish());
            }
            Err(Errno::AGAIN) => {
                self.wait = Some(Wait::new(descriptor, self.direction(), waker())?);
                Progress::Waiting
            }
            Err(error) => return Err(error),
        };
        if self.transfer.remaining() == 0 {
            return Ok(self.finish());
        }
        if self.is_time_to_report(waker) {
            self.report_progress();
        }
        Ok(progress)
    }

    /// With an interval, only that and the high-water mark cause a report.
    fn is_time_to_report(&mut self, waker: &dyn Fn() -> Waker) -> bool {
        let Policy { low_water, high_water, interval, is_strict, .. } = self.policy;
        if interval == 0 {
            return self.unreported >= low_water;
        }
        let now = Clock::Uptime.now();
        let has_ticked = self.tick.as_ref().is_some_and(|(time, _)| *time <= now);
        if has_ticked || self.tick.is_none() {
            let time = now + interval;
            self.tick = Some((time, Alarm::new(Clock::Uptime, time, Leeway::new(0), waker())));
        }
        self.unreported >= high_water || has_ticked && (is_strict || self.unreported >= low_water)
    }

    fn take_data(&mut self) -> Rope {
        self.unreported = 0;
        match &mut self.transfer {
            Transfer::Read { gathered, .. } => mem::take(gathered),
            Transfer::Write { rest } => rest.clone(),
        }
    }

    fn report_progress(&mut self) {
        let data = Some(self.take_data());
        (self.report)(Report { is_done: false, data, error: None });
    }

    fn report_what_was_read(&mut self) {
        if self.direction() == Direction::Read && self.unreported > 0 {
            self.report_progress();
        }
    }

    fn finish(&mut self) -> Progress {
        let data = (self.direction() == Direction::Read).then(|| self.take_data());
        self.end(Report { is_done: true, data, error: None })
    }

    fn fail(&mut self, error: Errno) -> Progress {
        self.report_what_was_read();
        self.end(self.transfer.failure(error))
    }

    fn end(&mut self, report: Report) -> Progress {
        // Programs close the descriptor in the last call of the handler.
        self.wait = None;
        (self.report)(report);
        Progress::Done
    }
}
