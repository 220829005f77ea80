//! `oxobjc sdk`: Foundation and AppKit for Apple's ABI, which are GNUstep and our overlay.
//!
//! Each part is one folder, `lib/oxobjc/sdk/PART`, so that it can be replaced in one step. Links in
//! `lib/oxobjc` lead to its libraries, since that is the only folder that a program knows.

mod files;
mod gnustep;
mod install;
mod library;
mod objects;
pub mod overlay;
mod part;
mod requirements;
mod sources;
mod watch;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};

use crate::foundation::Foundation;
use crate::installation::Installation;
use install::Installer;
pub use library::Library;
pub use part::Part;

/// Install, show or remove Foundation and AppKit for Apple's ABI
#[derive(Args)]
pub struct Sdk {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Fetch, verify and build whatever is missing or out of date
    Install {
        /// AppKit brings Foundation [default: both]
        #[arg(value_enum, ignore_case = true)]
        part: Option<Part>,
        /// Take the source archives from this folder or URL only
        /// [default: the machine's Debian mirror, then upstream]
        #[arg(long, value_name = "PLACE", env = "OXOBJC_SDK_SOURCES")]
        from: Option<PathBuf>,
        /// Keep archives and finished builds here [default: ~/.cache/oxobjc/sdk]
        #[arg(long, value_name = "FOLDER")]
        cache: Option<PathBuf>,
    },
    /// Say which parts are installed
    Status,
    /// Remove a part from the installation
    Remove {
        /// Foundation takes AppKit with it [default: both]
        #[arg(value_enum, ignore_case = true)]
        part: Option<Part>,
    },
}

impl Sdk {
    pub fn execute(self) -> Result<ExitCode> {
        let installation = Installation::locate()?;
        match self.action {
            Action::Install { part, from, cache } => {
                let installer = Installer::new(&installation, cache, from)?;
                installer.install(part.unwrap_or(Part::AppKit))?;
            }
            Action::Status => print_status(&installation)?,
            Action::Remove { part } => {
                install::remove(&installation, part.unwrap_or(Part::Foundation))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn print_status(installation: &Installation) -> Result<()> {
    for part in Part::ALL {
        let folder = part.folder(installation);
        if !part.is_installed(installation) {
            println!("{part}: not installed");
        } else if install::is_current(installation, part)? {
            let sources = sources::of(installation, part)?;
            let sources = Vec::from_iter(sources.iter().map(ToString::to_string)).join(", ");
            println!("{part}: {sources}, in {}", folder.display());
        } else {
            println!("{part}: out of date, in {}; run `oxobjc sdk install`", folder.display());
        }
    }
    Ok(())
}

/// Offers to build a missing part, if someone is there to answer.
pub fn require(installation: &Installation, part: Part) -> Result<()> {
    if part.is_installed(installation) {
        return Ok(());
    }
    if io::stdin().is_terminal() && io::stderr().is_terminal() && files::can_write(installation) {
        eprint!("oxobjc: {part} is not installed. Fetch and build it, in a few minutes? [Y/n] ");
        let mut answer = String::new();
        let has_answered =
            io::stdin().read_line(&mut answer).context("cannot read the answer")? > 0;
        if has_answered && ["", "y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
            let from = std::env::var_os("OXOBJC_SDK_SOURCES").map(PathBuf::from);
            return Installer::new(installation, None, from)?.install(part);
        }
    }
    bail!("{}", how_to_install(installation, part))
}

pub fn how_to_install(installation: &Installation, part: Part) -> String {
    let sudo = if files::can_write(installation) { "" } else { "sudo " };
    format!("{part} is not installed; run `{sudo}oxobjc sdk install {part}`")
}

/// The soname of the part's overlay for the system's GNUstep, which is compiled now if need be.
/// Programs work without it as they always have, so its lack is only a warning.
pub fn system_overlay(
    installation: &Installation,
    part: Part,
    base: &Foundation,
) -> Option<String> {
    let overlay = overlay::Overlay::on_system(installation, part, base).ok()?;
    let installer = Installer::new(installation, None, None);
    let outcome = installer.and_then(|installer| installer.update_system_overlay(part, base));
    if overlay.library().exists() {
        return Some(overlay.soname());
    }
    let remedy = format!("`sudo oxobjc sdk install {part}` adds it");
    let reason =
        if files::can_write(installation) { format!("{:#}", outcome.err()?) } else { remedy };
    eprintln!("oxobjc: warning: linking without the overlay for {part}: {reason}");
    None
}
