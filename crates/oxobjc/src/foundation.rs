//! The installed GNUstep Base, which `--abi foundation` builds against.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::sdk::Part;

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

    pub fn has(&self, part: Part) -> bool {
        self.headers.join(part.to_string()).is_dir()
    }
}

/// The installed GNUstep, which must have this part.
pub fn require(part: Part) -> Result<Foundation> {
    let base = Foundation::locate()?;
    ensure!(base.has(part), "AppKit is not installed; run `sudo apt install libgnustep-gui-dev`");
    Ok(base)
}
