//! What libobjc2 exports beyond the other two runtimes.

mod collector;
mod counts;
mod runtime;
mod slot;
mod unsupported;
