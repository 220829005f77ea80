//! Builds Objective-C programs with a staged `oxobjc cc` and runs them. See `tests/README.md`.

mod abi;
mod build;
mod cache;
mod expect;
mod processor;
mod run;
mod source;
mod stage;

pub use abi::{ABIS, Abi};
pub use build::Build;
pub use expect::{check_program, compare};
pub use processor::run_program;
pub use run::{Outcome, run};
pub use source::Source;
pub use stage::{Stage, repository};
