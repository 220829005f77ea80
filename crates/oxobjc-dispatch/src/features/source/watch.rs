//! What a source watches.

use std::task::Waker;

use rustix::fd::{AsRawFd, OwnedFd};
use rustix::io::{Errno, Result};
use rustix::process::{Pid, PidfdFlags, pidfd_open};

use super::file::{FileChanges, FileReader};
use super::stream::Stream;
use super::timer::Timer;
use crate::features::events::descriptor::{Descriptor, Direction};
use crate::features::events::signals::{Signal, SignalWatch};

/// `DISPATCH_PROC_EXIT`.
const PROCESS_EXIT: usize = 0x8000_0000;
/// `DISPATCH_TIMER_STRICT`. Every timer here keeps to its leeway.
const STRICT_TIMER: usize = 1;

/// What `dispatch_source_type_t` points to.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum SourceType {
    DataAdd,
    DataOr,
    DataReplace,
    Timer,
    Read,
    Write,
    Signal,
    Process,
    File,
}

pub enum Watch {
    Merged { merge: fn(usize, usize) -> usize, pending: usize },
    Timer(Timer),
    Kernel(Box<dyn Probe>),
}

pub enum Outlook {
    /// There may be an event already, and no wake-up will say so.
    Ready,
    Waiting,
}

/// Makes a waker only if one is needed.
pub type NewWaker<'a> = &'a dyn Fn() -> Waker;

pub trait Probe: Send {
    /// Arranges a wake-up for the next event.
    fn arm(&mut self, waker: NewWaker) -> Result<Outlook>;

    /// The data for the event handler, unless the wake-up was a false one.
    fn take_event(&mut self) -> Option<usize>;
}

impl Watch {
    /// `descriptor` is the handle, read as one. Gives `None` if the arguments do not suit the type.
    pub fn new(
        kind: SourceType,
        handle: usize,
        descriptor: Option<Descriptor>,
        mask: usize,
    ) -> Option<Self> {
        let merged = |merge| Self::Merged { merge, pending: 0 };
        Some(match (kind, handle, mask) {
            (SourceType::DataAdd, 0, 0) => merged(usize::wrapping_add),
            (SourceType::DataOr, 0, 0) => merged(|pending, value| pending | value),
            (SourceType::DataReplace, 0, 0) => merged(|_, value| value),
            (SourceType::Timer, _, 0 | STRICT_TIMER) => Self::Timer(Timer::new()),
            (SourceType::Read, _, 0) => match FileReader::new(descriptor?) {
                Some(file) => Self::kernel(file),
                None => Self::kernel(Stream::new(descriptor?, Direction::Read)),
            },
            (SourceType::Write, _, 0) => Self::kernel(Stream::new(descriptor?, Direction::Write)),
            (SourceType::Signal, _, 0) => {
                Self::kernel(Signals { signal: Signal::new(handle)?, watch: None })
            }
            (SourceType::Process, 1.., _) if mask & PROCESS_EXIT != 0 => {
                Self::kernel(Process::Unwatched(Pid::from_raw(handle.try_into().ok()?)?))
            }
            (SourceType::File, _, 1..) => Self::kernel(FileChanges::new(descriptor?, mask)),
            _ => return None,
        })
    }

    fn kernel(probe: impl Probe + 'static) -> Self {
        Self::Kernel(Box::new(probe))
    }

    pub fn arm(&mut self, waker: NewWaker) -> Result<Outlook> {
        match self {
            Self::Merged { pending: 0, .. } => Ok(Outlook::Waiting),
            Self::Merged { .. } => Ok(Outlook::Ready),
            Self::Timer(timer) => Ok(timer.arm(waker)),
            Self::Kernel(probe) => probe.arm(waker),
        }
    }

    pub fn take_event(&mut self) -> Option<usize> {
        match self {
            Self::Merged { pending, .. } => nonzero(std::mem::take(pending)),
            Self::Timer(timer) => timer.take_event(),
            Self::Kernel(probe) => probe.take_event(),
        }
    }
}

pub(super) fn nonzero(data: usize) -> Option<usize> {
    (data != 0).then_some(data)
}

struct Signals {
    signal: Signal,
    watch: Option<SignalWatch>,
}

impl Probe for Signals {
    fn arm(&mut self, waker: NewWaker) -> Result<Outlook> {
        if self.watch.is_some() {
            return Ok(Outlook::Waiting);
        }
        self.watch = Some(SignalWatch::new(self.signal, waker()));
        // An early look finds out whether the program went on to ignore the signal.
        Ok(Outlook::Ready)
    }

    fn take_event(&mut self) -> Option<usize> {
        nonzero(self.watch.as_mut()?.take_count())
    }
}

enum Process {
    Unwatched(Pid),
    /// The stream is dropped first, while its descriptor is open.
    Running(Stream, #[allow(dead_code, reason = "it is held open")] OwnedFd),
    Gone,
    Reported,
}

impl Probe for Process {
    #[allow(unsafe_code)]
    fn arm(&mut self, waker: NewWaker) -> Result<Outlook> {
        if let Self::Unwatched(id) = *self {
            *self = match pidfd_open(id, PidfdFlags::empty()) {
                Err(Errno::SRCH) => Self::Gone,
                handle => {
                    let handle = handle?;
                    // SAFETY: only the stream has it, and the handle beside it outlives the stream.
                    let descriptor = unsafe { Descriptor::new(handle.as_raw_fd()) };
                    Self::Running(
                        Stream::new(descriptor.ok_or(Errno::BADF)?, Direction::Read),
                        handle,
                    )
                }
            };
        }
        match self {
            Self::Running(stream, _) => stream.arm(waker),
            Self::Gone => Ok(Outlook::Ready),
            _ => Ok(Outlook::Waiting),
        }
    }

    fn take_event(&mut self) -> Option<usize> {
        match self {
            Self::Running(stream, _) => _ = stream.take_event()?,
            Self::Gone => {}
            _ => return None,
        }
        *self = Self::Reported;
        Some(PROCESS_EXIT)
    }
}
