//! Changes to files and folders, through one inotify instance.

use std::collections::HashMap;
use std::mem::{self, MaybeUninit};
use std::sync::Arc;
use std::sync::Mutex;
use std::task::Waker;

use rustix::fd::OwnedFd;
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, Reader, WatchFlags};
use rustix::io::Result;

use super::poller;

/// A user may have only a few instances, so making it can fail, and is tried again.
static INOTIFY: Mutex<Option<Inotify>> = Mutex::new(None);

struct Inotify {
    kernel: OwnedFd,
    /// The kernel has one watch for a file, however many ask for it.
    watches: HashMap<i32, Vec<Arc<Mailbox>>>,
}

struct Mailbox {
    wanted: ReadFlags,
    events: Mutex<ReadFlags>,
    waker: Waker,
}

pub struct FileWatch {
    number: i32,
    mailbox: Arc<Mailbox>,
}

impl FileWatch {
    /// For a folder, it hears of entries that come and go, but not of changes inside them.
    pub fn new(path: &str, wanted: WatchFlags, waker: Waker) -> Result<Self> {
        poller::refuse_after_fork();
        let mut inotify = INOTIFY.lock().unwrap();
        let inotify = match &mut *inotify {
            Some(inotify) => inotify,
            none => {
                let kernel = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
                let kernel = poller::serve(Ok(kernel), read_events);
                none.insert(Inotify { kernel, watches: HashMap::new() })
            }
        };
        let number = inotify::add_watch(&inotify.kernel, path, wanted | WatchFlags::MASK_ADD)?;
        let wanted = ReadFlags::from_bits_retain(wanted.bits()) | ReadFlags::UNMOUNT;
        let mailbox = Arc::new(Mailbox { wanted, events: Mutex::new(ReadFlags::empty()), waker });
        inotify.watches.entry(number).or_default().push(mailbox.clone());
        Ok(Self { number, mailbox })
    }

    /// What has happened since the last call.
    pub fn take_events(&self) -> ReadFlags {
        mem::replace(&mut self.mailbox.events.lock().unwrap(), ReadFlags::empty())
    }
}

impl Drop for FileWatch {
    fn drop(&mut self) {
        if !poller::is_forked()
            && let Some(inotify) = &mut *INOTIFY.lock().unwrap()
            && let Some(mailboxes) = inotify.watches.get_mut(&self.number)
        {
            mailboxes.retain(|mailbox| !Arc::ptr_eq(mailbox, &self.mailbox));
            if mailboxes.is_empty() {
                inotify.watches.remove(&self.number);
                let _ = inotify::remove_watch(&inotify.kernel, self.number);
            }
        }
    }
}

fn read_events() {
    let mut wakers = Vec::new();
    if let Some(inotify) = &*INOTIFY.lock().unwrap() {
        let mut post = |mailbox: &Mailbox, news: ReadFlags| {
            let mut events = mailbox.events.lock().unwrap();
            if events.is_empty() && news.intersects(mailbox.wanted) {
                wakers.push(mailbox.waker.clone());
            }
            *events |= news & mailbox.wanted;
        };
        let changes = ReadFlags::MODIFY | ReadFlags::ATTRIB;
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let mut reader = Reader::new(&inotify.kernel, &mut buffer);
        while let Ok(event) = reader.next() {
            if event.events().contains(ReadFlags::QUEUE_OVERFLOW) {
                // Events were lost, so anything may have changed.
                inotify.watches.values().flatten().for_each(|mailbox| post(mailbox, changes));
            } else if event.file_name().is_none() || !event.events().intersects(changes) {
                let mailboxes = inotify.watches.get(&event.wd()).into_iter().flatten();
                mailboxes.for_each(|mailbox| post(mailbox, event.events()));
            }
        }
    }
    wakers.into_iter().for_each(Waker::wake);
}
