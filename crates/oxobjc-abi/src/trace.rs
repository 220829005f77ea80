//! The file through which a traced program reports to `oxobjc trace`: a header, then spans.
//!
//! The runtime maps it and writes in place, so what it has recorded survives a crash.

use std::sync::atomic::AtomicU64;

/// Names the file, which the tool has made [`SIZE`] bytes long.
pub const VARIABLE: &str = "OXOBJC_TRACE_FILE";
pub const MAX_SPANS: usize = 1 << 20;
pub const SIZE: usize = size_of::<Header>() + MAX_SPANS * size_of::<Span>();

#[repr(C)]
pub struct Header {
    /// The first process to load the runtime. No other is traced.
    pub process: AtomicU64,
    /// When the tool started the command, in nanoseconds of `CLOCK_MONOTONIC`.
    pub origin: AtomicU64,
    /// When that process first ran any of the runtime's code.
    pub linked: AtomicU64,
    /// How many spans have begun, which may be more than there is room for.
    pub spans: AtomicU64,
    pub classes_realized: AtomicU64,
    /// What the runtime holds for its own tables.
    pub bytes: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Activity {
    Map,
    Load,
    Initialize,
    Constructor,
    /// The moment at which the program's last constructor has returned.
    Main,
}

impl Activity {
    pub const ALL: [Self; 5] =
        [Self::Map, Self::Load, Self::Initialize, Self::Constructor, Self::Main];
}

/// Times are nanoseconds since the header's origin, and are 0 until they have come.
#[repr(C)]
pub struct Span {
    pub start: u64,
    pub end: u64,
    pub thread: u64,
    /// The position in [`Activity::ALL`].
    pub activity: u64,
    /// For a constructor, its address in the file that `name` is the path of.
    pub address: u64,
    /// Padded with zeroes. A longer name keeps its end.
    pub name: [u8; 224],
}
