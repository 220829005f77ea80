//! A descriptor that the program has lent, and what can be learnt of it without waiting.
#![allow(unsafe_code)]

use std::ffi::c_int;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::{AsFd, BorrowedFd, RawFd};
use rustix::io::{ioctl_fionread, retry_on_intr};
use rustix::net::sockopt::socket_send_buffer_size;
use rustix::pipe::fcntl_getpipe_size;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Read,
    Write,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Descriptor(RawFd);

impl Descriptor {
    /// # Safety
    /// It stays open for as long as the result, or a copy, is used.
    pub unsafe fn new(number: RawFd) -> Option<Self> {
        (number >= 0).then_some(Self(number))
    }

    pub fn number(self) -> RawFd {
        self.0
    }

    /// It also is at the end, and after an error, since neither would wait.
    pub fn is_ready(self, direction: Direction) -> bool {
        let wanted = match direction {
            Direction::Read => PollFlags::IN,
            Direction::Write => PollFlags::OUT,
        };
        let mut polled = [PollFd::new(&self, wanted)];
        let _ = retry_on_intr(|| poll(&mut polled, Some(&Timespec::default())));
        polled[0].revents().intersects(wanted | PollFlags::HUP | PollFlags::ERR)
    }

    /// `None` for what does not count its bytes, such as a listening socket.
    pub fn unread(self) -> Option<usize> {
        ioctl_fionread(self).ok().map(|bytes| bytes as usize)
    }

    /// The free part of a pipe's or a socket's buffer.
    pub fn room(self) -> Option<usize> {
        let Ok(size) = socket_send_buffer_size(self) else {
            return fcntl_getpipe_size(self).ok()?.checked_sub(self.unread()?);
        };
        let mut unsent: c_int = 0;
        // SAFETY: this request writes one int, or fails and writes nothing.
        unsafe { libc::ioctl(self.0, libc::TIOCOUTQ, &mut unsent) };
        // Linux reports twice the size, having set half aside for its own records.
        (size / 2).checked_sub(unsent as usize)
    }
}

impl AsFd for Descriptor {
    fn as_fd(&self) -> BorrowedFd<'_> {
        // SAFETY: `new` refused -1, and was promised that the descriptor is open.
        unsafe { BorrowedFd::borrow_raw(self.0) }
    }
}
