//! Builds an Xcode project, or loose files, with ninja.
//!
//! 1. [`read`] turns a [`Request`] into a [`Build`], whose targets say nothing of Xcode. It writes nothing.
//! 2. [`Build::plan`] lays out the headers, finds what cannot be built here, and writes `build.ninja`.
//! 3. [`Plan::run`] runs ninja and the project's scripts, and copies the resources.

#![forbid(unsafe_code)]

mod apple;
mod commands;
mod disk;
mod flags;
mod header_map;
mod imports;
mod loose;
mod model;
mod ninja;
mod obstacles;
mod placing;
mod plan;
mod request;
mod run;
mod trimming;
mod xcode;

use anyhow::Result;

pub use commands::Toolchain;
pub use model::{Build, LeftOut, TestChoice};
pub use plan::{Plan, Product};
pub use request::{Goal, Request};
pub use run::Event;

/// Finds what the request names, and works out its targets.
pub fn read(request: &Request) -> Result<Build> {
    let arguments = request.arguments()?;
    let skips = request::Skips::new(request);
    let mut build = match xcode::place_to_look(request, &arguments.paths)? {
        Some(place) => xcode::read(&place, request, &arguments, &skips)?,
        None => loose::read(request, &arguments)?,
    };
    for target in &mut build.targets {
        target.flags.user.splice(..0, arguments.compile.iter().cloned());
        target.linking.flags.extend_from_slice(&arguments.link);
        target.linking.frameworks.extend(arguments.frameworks.iter().cloned());
    }
    skips.apply(&mut build)?;
    Ok(build)
}
