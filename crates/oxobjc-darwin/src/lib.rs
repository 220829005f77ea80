//! What a Mac's C library has and glibc lacks. The headers in `include/darwin` declare it, and
//! define whatever is only a line long.

mod bsd;
mod c;
mod crypto;
mod images;
mod lock;
mod log;
mod objc;
