//! What Foundation and AppKit add to a compiler's command line.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::abi::Abi;
use crate::arguments::Request;
use crate::foundation;
use crate::installation::Installation;
use crate::sdk::{self, Part, overlay};
use crate::words::joined;

#[derive(Default)]
pub struct SdkFlags {
    headers: Vec<PathBuf>,
    pub before_runtime: Vec<String>,
    pub after_runtime: Vec<String>,
    pub after_inputs: Vec<String>,
}

impl SdkFlags {
    /// `part` is what `-framework` has asked for.
    pub fn new(
        abi: Abi,
        part: Option<Part>,
        installation: &Installation,
        request: &Request,
    ) -> Result<Self> {
        let mut flags = match abi {
            Abi::Apple => Self::on_apple_abi(part, installation, request)?,
            Abi::Foundation => Self::on_system(part, installation, request)?,
            _ if part.is_some() => bail!("`-framework` needs `--abi apple` or `--abi foundation`"),
            _ => Self::default(),
        };
        if !flags.headers.is_empty() {
            flags.headers.insert(0, overlay::headers(installation));
        }
        Ok(flags)
    }

    pub fn header_flags(&self) -> impl Iterator<Item = OsString> {
        self.headers.iter().map(|folder| joined("-isystem", folder))
    }

    fn on_apple_abi(
        part: Option<Part>,
        installation: &Installation,
        request: &Request,
    ) -> Result<Self> {
        let mut before_runtime = Vec::new();
        let installed = Part::ALL.into_iter().filter(|part| part.is_installed(installation));
        // pkg-config, CMake and gnustep-make name it as a library.
        let as_library = installed.clone().filter(|part| request.names_library(&part.to_string()));
        if let Some(part) = part.max(as_library.max()) {
            ensure!(
                !(request.links() && request.is_static()),
                "{part} is a shared library, and cannot be in a static link"
            );
            sdk::require(installation, part)?;
            // Foundation's NSObject must come before the runtime's.
            before_runtime = always_needed([format!("-l{part}")]);
        }
        let headers = installed.map(|part| part.folder(installation).join("include")).collect();
        Ok(Self { headers, before_runtime, ..Self::default() })
    }

    fn on_system(
        part: Option<Part>,
        installation: &Installation,
        request: &Request,
    ) -> Result<Self> {
        let part = part.unwrap_or(Part::Foundation);
        let base = foundation::require(part)?;
        let (mut after_runtime, mut after_inputs) = (Vec::new(), Vec::new());
        if request.links() {
            let overlays = part.with_needs().rev();
            let overlays = overlays.filter_map(|it| sdk::system_overlay(installation, it, &base));
            // They replace some of its functions, so must precede a Base among the user's arguments.
            after_runtime = always_needed(overlays.map(|soname| format!("-l:{soname}")));
            // A program that uses AppKit's classes gets it without asking.
            if base.has(Part::AppKit) {
                let gui = ["-Wl,--push-state,--as-needed", "-lgnustep-gui", "-Wl,--pop-state"];
                after_inputs.extend(gui.map(String::from));
            }
            let libraries =
                part.with_needs().rev().map(|it| format!("-lgnustep-{}", it.gnustep_name()));
            after_inputs.extend(always_needed(libraries));
            // The runtime finds by name the ivar offsets that no table has.
            after_inputs.push("-Wl,--export-dynamic".into());
        }
        Ok(Self { headers: vec![base.headers], after_runtime, after_inputs, ..Self::default() })
    }
}

fn always_needed(libraries: impl IntoIterator<Item = String>) -> Vec<String> {
    let opening = ["-Wl,--push-state,--no-as-needed".into()].into_iter();
    opening.chain(libraries).chain(["-Wl,--pop-state".into()]).collect()
}
