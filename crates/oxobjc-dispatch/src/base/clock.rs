//! Points in time, and how `dispatch_time_t` holds them.

use std::time::Duration;

use rustix::time::{ClockId, Timespec, clock_gettime};

const NANOSECONDS_PER_SECOND: u64 = 1_000_000_000;
/// The top two bits of a `dispatch_time_t` choose its clock. Anything later is never.
const LATEST: u64 = (1 << 62) - 1;
/// Smaller numbers have meanings of their own: now and never.
const EARLIEST: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// Counts from the machine's start, and stops while it sleeps.
    Uptime,
    /// Counts from 1970, and may be set.
    Wall,
}

impl Clock {
    pub fn id(self) -> ClockId {
        match self {
            Self::Uptime => ClockId::Monotonic,
            Self::Wall => ClockId::Realtime,
        }
    }

    /// In nanoseconds.
    pub fn now(self) -> u64 {
        let now = clock_gettime(self.id());
        now.tv_sec as u64 * NANOSECONDS_PER_SECOND + now.tv_nsec as u64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deadline {
    /// A reading of the clock, in nanoseconds.
    At(Clock, u64),
    Never,
}

impl Deadline {
    /// Saturates at both ends.
    pub fn at(clock: Clock, nanoseconds: i128) -> Self {
        match nanoseconds.max(EARLIEST.into()).try_into() {
            Ok(nanoseconds @ ..LATEST) => Self::At(clock, nanoseconds),
            _ => Self::Never,
        }
    }

    pub fn after(delay: Duration) -> Self {
        Self::at(Clock::Uptime, i128::from(Clock::Uptime.now()) + delay.as_nanos() as i128)
    }

    pub fn plus(self, nanoseconds: i64) -> Self {
        match self {
            Self::At(clock, time) => Self::at(clock, i128::from(time) + i128::from(nanoseconds)),
            Self::Never => self,
        }
    }

    pub fn has_passed(self) -> bool {
        matches!(self, Self::At(clock, time) if time <= EARLIEST || time <= clock.now())
    }
}

#[cfg_attr(test, allow(dead_code))]
pub fn timespec(nanoseconds: u64) -> Timespec {
    Timespec {
        tv_sec: (nanoseconds / NANOSECONDS_PER_SECOND) as _,
        tv_nsec: (nanoseconds % NANOSECONDS_PER_SECOND) as _,
    }
}

/// `dispatch_time_t`. A time on the wall's clock is negated.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Time(u64);

impl Time {
    pub const NOW: Self = Self(0);
    pub const WALL_NOW: Self = Self(!1);
    pub const FOREVER: Self = Self(!0);

    /// Reads the clock if it means now.
    pub fn deadline(self) -> Deadline {
        match self {
            Self::NOW => Deadline::At(Clock::Uptime, Clock::Uptime.now()),
            Self::WALL_NOW => Deadline::At(Clock::Wall, Clock::Wall.now()),
            Self::FOREVER => Deadline::Never,
            Self(time) if time.cast_signed() < 0 => {
                Deadline::at(Clock::Wall, time.wrapping_neg().into())
            }
            Self(time) => Deadline::at(Clock::Uptime, time.into()),
        }
    }

    /// For a wait, to which now is as good as long ago, and cheaper.
    #[inline]
    pub fn timeout(self) -> Deadline {
        if self == Self::NOW { Deadline::At(Clock::Uptime, EARLIEST) } else { self.deadline() }
    }
}

impl From<Deadline> for Time {
    fn from(deadline: Deadline) -> Self {
        match deadline {
            Deadline::At(Clock::Uptime, time) => Self(time),
            Deadline::At(Clock::Wall, time) => Self(time.wrapping_neg()),
            Deadline::Never => Self::FOREVER,
        }
    }
}
