//! One running host: its events, its output, and its end.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixDatagram;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fs, mem};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionread};
use rustix::process::{Pid, PidfdFlags, pidfd_open};

use super::event::Event;

/// Of what one test prints, only the end is kept.
const LONGEST_OUTPUT: usize = 1 << 20;
const LONGEST_EVENT: usize = 256 << 10;
/// The host answers this with the stack of the thread that gets it.
const STACK_SIGNAL: i32 = libc::SIGXCPU;
const PATIENCE_FOR_STACKS: Duration = Duration::from_secs(10);

pub enum News {
    Event(Event),
    Exited(ExitStatus),
    Silence,
}

/// Dropping it kills it.
pub struct Process {
    child: Child,
    /// The end of a pipe would not do as the sign of its exit: its own children may hold that.
    exit: OwnedFd,
    channel: UnixDatagram,
    pipe: Option<PipeReader>,
    output: VecDeque<u8>,
    dropped_bytes: usize,
    buffer: Vec<u8>,
}

impl Process {
    pub fn start(mut command: Command) -> Result<Self> {
        let (channel, theirs) = UnixDatagram::pair()?;
        let (pipe, writer) = io::pipe()?;
        command.env("OXOBJC_TEST_CHANNEL", "1").stdin(OwnedFd::from(theirs));
        command.stdout(writer.try_clone()?).stderr(writer);
        let child = command
            .spawn()
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        channel.set_nonblocking(true)?;
        Ok(Self {
            exit: pidfd_open(Pid::from_child(&child), PidfdFlags::empty())
                .context("cannot watch the tests' process")?,
            child,
            channel,
            pipe: Some(pipe),
            output: VecDeque::new(),
            dropped_bytes: 0,
            buffer: vec![0; LONGEST_EVENT],
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn next(&mut self, deadline: Option<Instant>) -> Result<News> {
        loop {
            // Asked first, so that an event which was sent just before the exit is still read.
            let status = self.child.try_wait()?;
            let received = self.channel.recv(&mut self.buffer);
            let event =
                received.ok().map(|length| Event::parse(&self.buffer[..length])).transpose()?;
            self.read_output()?;
            if let Some(news) = event.map(News::Event).or(status.map(News::Exited)) {
                return Ok(news);
            }
            let left = deadline.map(|it| it.saturating_duration_since(Instant::now()));
            if left == Some(Duration::ZERO) {
                return Ok(News::Silence);
            }
            self.sleep(left)?;
        }
    }

    fn sleep(&mut self, longest: Option<Duration>) -> Result<()> {
        let mut watched =
            vec![PollFd::new(&self.exit, PollFlags::IN), PollFd::new(&self.channel, PollFlags::IN)];
        watched.extend(self.pipe.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        match poll(&mut watched, longest.and_then(|it| Timespec::try_from(it).ok()).as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if watched.get(2).is_some_and(|pipe| pipe.revents() == PollFlags::HUP) {
            self.pipe = None;
        }
        Ok(())
    }

    /// Reads only what is there now, so that a test which prints for ever still times out.
    fn read_output(&mut self) -> Result<()> {
        if let Some(pipe) = &self.pipe {
            io::copy(&mut pipe.take(ioctl_fionread(pipe)?), &mut self.output)?;
            let excess = self.output.len().saturating_sub(LONGEST_OUTPUT);
            self.output.drain(..excess);
            self.dropped_bytes += excess;
        }
        Ok(())
    }

    pub fn take_output(&mut self) -> String {
        let bytes = Vec::from(mem::take(&mut self.output));
        let text = String::from_utf8_lossy(&bytes);
        match mem::take(&mut self.dropped_bytes) {
            0 => text.into(),
            count => format!("[{count} earlier bytes are not shown]\n{text}"),
        }
    }

    pub fn answer(&self, yes: bool) -> Result<()> {
        match self.channel.send(if yes { b"y" } else { b"n" }) {
            // It has died, which `next` will report.
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::ConnectionRefused | ErrorKind::NotConnected
                ) =>
            {
                Ok(())
            }
            result => Ok(result.map(drop)?),
        }
    }

    /// The stack of each thread that will give it, the main one first.
    pub fn stacks(&mut self) -> Result<Vec<Vec<u64>>> {
        let threads =
            fs::read_dir(format!("/proc/{}/task", self.id())).into_iter().flatten().flatten();
        let threads = threads.filter(|it| !blocks_stack_signal(&it.path()));
        let threads = threads.filter_map(|it| it.file_name().to_str()?.parse().ok());
        let mut stacks = Vec::new();
        let deadline = Instant::now() + PATIENCE_FOR_STACKS;
        for asked in Vec::from_iter(threads) {
            if !self.ask_for_stack(asked) {
                continue;
            }
            loop {
                match self.next(Some(deadline))? {
                    News::Event(Event::Signal { thread, stack, .. }) if thread == asked => {
                        break stacks.push(stack);
                    }
                    News::Event(_) => {}
                    News::Exited(_) | News::Silence => return Ok(stacks),
                }
            }
        }
        Ok(stacks)
    }

    /// `kill` would not do: a thread that is still in its handler takes the signal that is meant
    /// for the next.
    #[allow(unsafe_code)]
    fn ask_for_stack(&self, thread: i32) -> bool {
        // SAFETY: the call takes three numbers, and touches no memory of this process.
        unsafe { libc::syscall(libc::SYS_tgkill, self.id(), thread, STACK_SIGNAL) == 0 }
    }
}

/// Such a thread would never answer. `thread` is its folder in `/proc`.
fn blocks_stack_signal(thread: &Path) -> bool {
    let status = fs::read_to_string(thread.join("status")).unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigBlk:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_none_or(|mask| mask >> (STACK_SIGNAL - 1) & 1 != 0)
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
