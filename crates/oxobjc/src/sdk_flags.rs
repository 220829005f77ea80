//! What Foundation and AppKit add to a compiler's command line.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::abi::Abi;
use crate::arguments::Request;
use crate::foundation;
use crate::frameworks::Libraries;
use crate::installation::Installation;
use crate::sdk::{self, Library, Part, overlay};
use crate::words::joined;

#[derive(Default)]
pub struct SdkFlags {
    headers: Vec<PathBuf>,
    /// The program will have a Foundation, whose `NSObject` then stands for the runtime's.
    has_foundation: bool,
    pub before_runtime: Vec<String>,
    pub after_runtime: Vec<String>,
    pub after_inputs: Vec<String>,
}

impl SdkFlags {
    /// `named` is what `-framework` has asked for.
    pub fn new(
        abi: Abi,
        named: &Libraries,
        installation: &Installation,
        request: &Request,
    ) -> Result<Self> {
        let mut flags = match abi {
            Abi::Apple => Self::on_apple_abi(named, installation, request)?,
            Abi::Foundation => Self::on_system(named, installation, request)?,
            _ if named.is_empty() => Self::default(),
            _ => bail!("`-framework` needs `--abi apple` or `--abi foundation`"),
        };
        if !flags.headers.is_empty() {
            flags.headers.insert(0, overlay::headers(installation));
        }
        if abi.has_darwin_headers() {
            flags.headers.push(installation.darwin_headers());
        }
        Ok(flags)
    }

    pub fn header_flags(&self) -> impl Iterator<Item = OsString> {
        let folders = self.headers.iter().map(|folder| joined("-isystem", folder));
        folders.chain(self.has_foundation.then(|| "-DOXOBJC_FOUNDATION".into()))
    }

    fn on_apple_abi(
        named: &Libraries,
        installation: &Installation,
        request: &Request,
    ) -> Result<Self> {
        let installed = Part::ALL.into_iter().filter(|part| part.is_installed(installation));
        // pkg-config, CMake and gnustep-make name them as libraries.
        let mut libraries = named.clone();
        let present = installed.clone().flat_map(Part::libraries);
        libraries.extend(present.filter(|library| request.names_library(&library.to_string())));
        let mut before_runtime = Vec::new();
        if let Some(last) = libraries.last() {
            ensure!(
                !(request.links() && request.is_static()),
                "{last} is a shared library, and cannot be in a static link"
            );
            sdk::require(installation, last.part())?;
            // Foundation's NSObject must come before the runtime's.
            before_runtime = always_needed(libraries.iter().rev().map(|it| format!("-l{it}")));
        }
        let headers = installed.map(|part| part.folder(installation).join("include")).collect();
        let has_foundation = !libraries.is_empty();
        Ok(Self { headers, has_foundation, before_runtime, ..Self::default() })
    }

    fn on_system(
        named: &Libraries,
        installation: &Installation,
        request: &Request,
    ) -> Result<Self> {
        ensure!(!named.contains(&Library::XCTest), "XCTest needs `--abi apple`");
        let part = named.last().map_or(Part::Foundation, |library| library.part());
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
        let headers = vec![base.headers];
        Ok(Self { headers, has_foundation: true, after_runtime, after_inputs, ..Self::default() })
    }
}

fn always_needed(libraries: impl IntoIterator<Item = String>) -> Vec<String> {
    let opening = ["-Wl,--push-state,--no-as-needed".into()].into_iter();
    opening.chain(libraries).chain(["-Wl,--pop-state".into()]).collect()
}
