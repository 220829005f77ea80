//! What libobjc2 exports beyond the other two runtimes.

mod slot;
