//! Watching for a descriptor to be ready.

use rustix::io::{Errno, Result};

use super::watch::{NewWaker, Outlook, Probe};
use crate::features::events::descriptor::{Descriptor, Direction};
use crate::features::events::poller::Wait;

pub struct Stream {
    descriptor: Descriptor,
    direction: Direction,
    wait: Option<Wait>,
}

impl Stream {
    pub fn new(descriptor: Descriptor, direction: Direction) -> Self {
        Self { descriptor, direction, wait: None }
    }
}

impl Probe for Stream {
    fn arm(&mut self, waker: NewWaker) -> Result<Outlook> {
        match Wait::new(self.descriptor, self.direction, waker()) {
            Err(Errno::PERM) => return Ok(Outlook::Ready),
            wait => self.wait = Some(wait?),
        }
        Ok(Outlook::Waiting)
    }

    /// Another reader may have come since the wake-up, and programs take 0 bytes to mean the end.
    fn take_event(&mut self) -> Option<usize> {
        let Self { descriptor, direction, .. } = *self;
        let is_ready = || descriptor.is_ready(direction);
        match direction {
            Direction::Read => match descriptor.unread() {
                Some(0) => is_ready().then(|| descriptor.unread().unwrap_or(0)),
                None => is_ready().then_some(1),
                bytes => bytes,
            },
            Direction::Write => is_ready().then(|| descriptor.room().unwrap_or(1).max(1)),
        }
    }
}
