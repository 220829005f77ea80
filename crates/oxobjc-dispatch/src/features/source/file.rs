//! Watching regular files and folders, which epoll does not take.

use std::mem;

use rustix::fs::inotify::{ReadFlags, WatchFlags};
use rustix::fs::{FileType, Stat, fstat, tell};
use rustix::io::Result;

use super::watch::{NewWaker, Outlook, Probe, nonzero};
use crate::features::events::descriptor::Descriptor;
use crate::features::events::files::FileWatch;

// `DISPATCH_VNODE_DELETE` and the rest.
const DELETE: usize = 0x1;
const WRITE: usize = 0x2;
const EXTEND: usize = 0x4;
const ATTRIBUTES: usize = 0x8;
const LINK: usize = 0x10;
const RENAME: usize = 0x20;
const REVOKE: usize = 0x40;

const ENTRIES: WatchFlags = WatchFlags::CREATE.union(WatchFlags::DELETE).union(WatchFlags::MOVE);

/// It leads to the file itself, whatever has become of its name.
fn path_of(descriptor: Descriptor) -> String {
    format!("/proc/self/fd/{}", descriptor.number())
}

fn is_folder(status: &Stat) -> bool {
    FileType::from_raw_mode(status.st_mode).is_dir()
}

/// A read source on a regular file. It reports the end once, and then waits for the file to grow.
pub struct FileReader {
    descriptor: Descriptor,
    /// The position at which the end was reported, if that was the last event.
    end: Option<u64>,
    growth: Option<FileWatch>,
}

impl FileReader {
    pub fn new(descriptor: Descriptor) -> Option<Self> {
        let is_file = FileType::from_raw_mode(fstat(descriptor).ok()?.st_mode).is_file();
        is_file.then_some(Self { descriptor, end: None, growth: None })
    }

    /// The position and the bytes after it, unless there is nothing new to say. The position tells
    /// whether a file of /proc, which claims to be empty, is being read.
    fn news(&self) -> Result<Option<(u64, u64)>> {
        let position = tell(self.descriptor)?;
        let unread = (fstat(self.descriptor)?.st_size as u64).saturating_sub(position);
        Ok((unread > 0 || self.end != Some(position)).then_some((position, unread)))
    }
}

impl Probe for FileReader {
    fn arm(&mut self, waker: NewWaker) -> Result<Outlook> {
        if self.end.is_some() && self.growth.is_none() {
            let path = path_of(self.descriptor);
            self.growth = Some(FileWatch::new(&path, WatchFlags::MODIFY, waker())?);
        }
        Ok(if self.news()?.is_some() { Outlook::Ready } else { Outlook::Waiting })
    }

    fn take_event(&mut self) -> Option<usize> {
        self.growth.as_ref().map(FileWatch::take_events);
        let (position, unread) = self.news().ok()??;
        self.end = (unread == 0).then_some(position);
        Some(unread as usize)
    }
}

/// A vnode source. inotify says less than a Mac does, so the file's status fills in the rest.
pub struct FileChanges {
    descriptor: Descriptor,
    mask: usize,
    watched: Option<(FileWatch, Stat)>,
    /// A folder that is held open hears nothing of its own removal, but its parent does.
    parent: Option<FileWatch>,
}

impl FileChanges {
    pub fn new(descriptor: Descriptor, mask: usize) -> Self {
        Self { descriptor, mask, watched: None, parent: None }
    }
}

impl Probe for FileChanges {
    fn arm(&mut self, waker: NewWaker) -> Result<Outlook> {
        let path = || path_of(self.descriptor);
        let (_, status) = match &mut self.watched {
            Some(watched) => watched,
            none => {
                let status = fstat(self.descriptor)?;
                let wanted =
                    WatchFlags::MODIFY | WatchFlags::ATTRIB | WatchFlags::MOVE_SELF | ENTRIES;
                none.insert((FileWatch::new(&path(), wanted, waker())?, status))
            }
        };
        if is_folder(status) && self.mask & DELETE != 0 && self.parent.is_none() {
            self.parent = FileWatch::new(&(path() + "/.."), ENTRIES, waker()).ok();
        }
        // It may have gone before the watches began.
        let is_unnoticed = status.st_nlink > 0 && fstat(self.descriptor)?.st_nlink == 0;
        Ok(if is_unnoticed { Outlook::Ready } else { Outlook::Waiting })
    }

    fn take_event(&mut self) -> Option<usize> {
        let (watch, status) = self.watched.as_mut()?;
        self.parent.as_ref().map(FileWatch::take_events);
        let events = watch.take_events();
        if events.contains(ReadFlags::MOVE_SELF) {
            self.parent = None;
        }
        let old = mem::replace(status, fstat(self.descriptor).unwrap_or(*status));
        nonzero(changes(events, &old, status) & self.mask)
    }
}

fn changes(events: ReadFlags, old: &Stat, new: &Stat) -> usize {
    let access = |status: &Stat| (status.st_mode, status.st_uid, status.st_gid);
    let is_relinked = new.st_nlink != old.st_nlink;
    let is_touched = events.contains(ReadFlags::ATTRIB) && !is_relinked;
    let is_cut = !is_folder(new) && new.st_size < old.st_size;
    let has_grown = !is_folder(new) && new.st_size > old.st_size;
    let findings = [
        // A folder's links are its subfolders.
        (DELETE, new.st_nlink < old.st_nlink && (new.st_nlink == 0 || !is_folder(new))),
        (WRITE, has_grown || events.bits() & (WatchFlags::MODIFY | ENTRIES).bits() != 0),
        (EXTEND, has_grown),
        (ATTRIBUTES, is_touched || is_cut || access(old) != access(new)),
        (LINK, is_relinked),
        (RENAME, events.contains(ReadFlags::MOVE_SELF)),
        (REVOKE, events.contains(ReadFlags::UNMOUNT)),
    ];
    findings.iter().filter(|(_, holds)| *holds).map(|(flag, _)| flag).sum()
}
