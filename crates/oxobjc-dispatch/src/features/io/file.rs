//! The descriptor under a conduit: one that the program has lent, or one opened from a path.

use std::ffi::{CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::OnceLock;

use rustix::fd::{AsRawFd, OwnedFd};
use rustix::fs::{self, FileType, Mode, OFlags, Stat};
use rustix::io::{Errno, Result, retry_on_intr};

use crate::features::events::descriptor::Descriptor;

pub struct File {
    kind: FileType,
    source: Source,
}

enum Source {
    Lent(Descriptor),
    Path { path: CString, flags: OFlags, mode: Mode, opened: OnceLock<Result<OwnedFd>> },
}

impl File {
    pub fn lent(descriptor: Descriptor, status: &Stat) -> Result<Self> {
        Self::new(FileType::from_raw_mode(status.st_mode), Source::Lent(descriptor))
    }

    /// Checks what it can without opening it.
    pub fn at(path: CString, flags: OFlags, mode: Mode) -> Result<Self> {
        let kind = match fs::stat(&path) {
            Err(error) if flags.contains(OFlags::CREATE) => {
                fs::stat(Path::new(OsStr::from_bytes(path.as_bytes())).parent().ok_or(error)?)?;
                FileType::RegularFile
            }
            status => FileType::from_raw_mode(status?.st_mode),
        };
        Self::new(kind, Source::Path { path, flags, mode, opened: OnceLock::new() })
    }

    fn new(kind: FileType, source: Source) -> Result<Self> {
        if kind.is_dir() { Err(Errno::ISDIR) } else { Ok(Self { kind, source }) }
    }

    /// The same path, to be opened again.
    pub fn reopened(&self) -> Option<Self> {
        let Source::Path { path, flags, mode, .. } = &self.source else { return None };
        let source = Source::Path {
            path: path.clone(),
            flags: *flags,
            mode: *mode,
            opened: OnceLock::new(),
        };
        Some(Self { kind: self.kind, source })
    }

    /// Its reads and writes share one position, and never say that they would wait.
    pub fn is_on_disk(&self) -> bool {
        self.kind.is_file() || self.kind.is_block_device()
    }

    pub fn position(&self) -> Result<u64> {
        match self.source {
            Source::Lent(descriptor) => fs::tell(descriptor),
            _ if self.kind.is_fifo() || self.kind.is_socket() => Err(Errno::SPIPE),
            _ => Ok(0),
        }
    }

    pub fn open(&self) -> Result<Descriptor> {
        if let Source::Path { path, flags, mode, opened } = &self.source {
            let mut flags = *flags | OFlags::CLOEXEC;
            flags.set(OFlags::NONBLOCK, !self.is_on_disk());
            let open = || retry_on_intr(|| fs::open(path, flags, *mode));
            opened.get_or_init(open).as_ref().map_err(|error| *error)?;
        }
        self.descriptor().ok_or(Errno::BADF)
    }

    /// Does nothing to one that was lent.
    pub fn close(&mut self) {
        if let Source::Path { opened, .. } = &mut self.source {
            opened.take();
        }
    }

    #[allow(unsafe_code)]
    pub fn descriptor(&self) -> Option<Descriptor> {
        match &self.source {
            Source::Lent(descriptor) => Some(*descriptor),
            // SAFETY: it is closed with the conduit, and whatever keeps a copy also holds that.
            Source::Path { opened, .. } => unsafe {
                Descriptor::new(opened.get()?.as_ref().ok()?.as_raw_fd())
            },
        }
    }
}
