//! What Objective-C compilers emit, and the rules for loading it. Nothing here has state.

pub mod attributes;
pub mod encoding;
pub mod lsda;
