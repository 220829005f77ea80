//! The installed GNUstep Base, which `--abi foundation` builds against.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::abi::Abi;
use crate::compiler::Compiler;

/// The header folders whose use means that a program is written for Foundation.
const FRAMEWORKS: [&str; 3] = ["Foundation", "AppKit", "Cocoa"];

pub struct Foundation {
    pub headers: PathBuf,
}

impl Foundation {
    pub fn locate() -> Result<Self> {
        let answer =
            Command::new("gnustep-config").arg("--variable=GNUSTEP_SYSTEM_HEADERS").output();
        answer
            .ok()
            .map(|answer| PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim_end()))
            .filter(|headers| headers.join("Foundation/Foundation.h").is_file())
            .map(|headers| Self { headers })
            .context("Foundation is not installed; run `sudo apt install libgnustep-base-dev`")
    }

    /// Base, and AppKit for a program that uses its classes.
    pub fn link(&self, command: &mut Command) {
        command.arg("-Wl,--push-state,--as-needed");
        if self.headers.join("AppKit").is_dir() {
            command.arg("-lgnustep-gui");
        }
        command.args(["-Wl,--no-as-needed", "-lgnustep-base", "-Wl,--pop-state"]);
        // The runtime finds by name the ivar offsets that no table has.
        command.arg("-Wl,--export-dynamic");
    }
}

/// Whether the sources among these compiler arguments import Foundation or AppKit.
///
/// The preprocessor answers, so an import in a project's own header counts and one in a comment
/// does not. Errors are left for the compilation itself to report.
pub fn is_imported(arguments: &[OsString]) -> Result<bool> {
    let listing = Compiler::choose(&Abi::Apple.recipe())?
        .command()
        .args(arguments)
        .args(["-M", "-MG", "-MF", "-"])
        .stdin(Stdio::null())
        .output()
        .context("cannot run the compiler")?;
    let listing = String::from_utf8_lossy(&listing.stdout);
    // A header that is not on the search path is listed just as the source names it.
    Ok(listing
        .split_whitespace()
        .filter_map(|header| header.split_once('/'))
        .any(|(folder, file)| FRAMEWORKS.contains(&folder) && file.ends_with(".h")))
}
