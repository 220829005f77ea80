//! A timer source's schedule.

use super::watch::{NewWaker, Outlook};
use crate::base::clock::Deadline;
use crate::features::events::timers::{Alarm, Leeway};

pub struct Timer {
    next: Deadline,
    interval: u64,
    leeway: Leeway,
    alarm: Option<Alarm>,
}

impl Timer {
    pub fn new() -> Self {
        Self { next: Deadline::Never, interval: 1, leeway: Leeway::new(0), alarm: None }
    }

    pub fn set(&mut self, start: Deadline, interval: u64, leeway: u64) {
        (self.next, self.interval) = (start, interval.max(1));
        self.leeway = Leeway::new(leeway.min(self.interval / 2));
    }

    pub fn arm(&mut self, waker: NewWaker) -> Outlook {
        let Deadline::At(clock, time) = self.next else {
            self.alarm = None;
            return Outlook::Waiting;
        };
        // A timeout is put off far more often than it fires, and then keeps its early alarm.
        if !self.alarm.as_ref().is_some_and(|it| it.is_in_time_for(clock, time, self.leeway)) {
            if self.next.has_passed() {
                return Outlook::Ready;
            }
            self.alarm = Some(Alarm::new(clock, time, self.leeway, waker()));
        }
        Outlook::Waiting
    }

    /// Counts from the clock, so no firing is lost while the source is suspended or its queue busy.
    pub fn take_event(&mut self) -> Option<usize> {
        self.alarm = None;
        let Deadline::At(clock, time) = self.next else { return None };
        let firings = clock.now().checked_sub(time)? / self.interval + 1;
        let next = i128::from(time) + i128::from(firings) * i128::from(self.interval);
        self.next = Deadline::at(clock, next);
        Some(firings as usize)
    }
}
