//! The packages that GNUstep's build needs, checked before any time is spent on it.

use std::process::Command;

use anyhow::{Result, ensure};

use super::{Part, files};
use crate::compiler::find_on_path;
use crate::installation::Installation;

pub fn check(installation: &Installation, parts: &[Part]) -> Result<()> {
    let list = files::read_text(&installation.libraries.join("packages.txt"))?;
    let mut missing = Vec::new();
    for line in list.lines() {
        // The package's sign is a program or a pkg-config module, on any distribution.
        let [jobs, package, .., "#", sign] = Vec::from_iter(line.split_whitespace())[..] else {
            continue;
        };
        let is_needed = |part: &Part| jobs.split(',').any(|job| job == part.lower_case());
        if parts.iter().any(is_needed) && !is_present(sign) {
            missing.push(package);
        }
    }
    let missing = missing.join(" ");
    let parts = Vec::from_iter(parts.iter().map(Part::to_string)).join(" and ");
    ensure!(
        missing.is_empty(),
        "building {parts} needs packages that are missing; on Debian or Ubuntu, run\n  \
         sudo apt install {missing}"
    );
    Ok(())
}

fn is_present(sign: &str) -> bool {
    match sign.strip_suffix(".pc") {
        Some(module) => files::run(Command::new("pkg-config").args(["--exists", module])).is_ok(),
        None => find_on_path(sign).is_some(),
    }
}
