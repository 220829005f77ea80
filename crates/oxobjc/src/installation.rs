//! Where the runtime and its headers are: in the tree that this executable is part of, or in the
//! one that it carries.

use std::env;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::bundle;

/// Print the folder that holds lib/oxobjc, lib/pkgconfig and include/oxobjc
#[derive(Args)]
pub struct Prefix;

impl Prefix {
    pub fn execute(self) -> Result<ExitCode> {
        let prefix = Installation::locate()?.prefix;
        io::stdout().write_all(&[prefix.as_os_str().as_bytes(), b"\n"].concat())?;
        Ok(ExitCode::SUCCESS)
    }
}

pub struct Installation {
    prefix: PathBuf,
    pub libraries: PathBuf,
    pub headers: PathBuf,
}

impl Installation {
    pub fn locate() -> Result<Self> {
        let prefix = match bundle::prefix()? {
            Some(prefix) => prefix,
            None => {
                let tool = env::current_exe().context("cannot find this executable")?;
                tool.ancestors().nth(2).unwrap_or(&tool).to_owned()
            }
        };
        let libraries = prefix.join("lib/oxobjc");
        ensure!(
            libraries.join("liboxobjc.so.0").exists(),
            "the runtime is not in {}; `make install` puts it there, beside the tool",
            libraries.display()
        );
        // ld.so would search the wrong folders, and find the stock runtime or none.
        ensure!(
            !libraries.to_string_lossy().contains([':', ';']),
            "the runtime cannot be loaded from {}: a library path cannot hold `:` or `;`",
            libraries.display()
        );
        Ok(Self { libraries, headers: prefix.join("include/oxobjc"), prefix })
    }

    /// Some of these wrap the C library's, so the GNU ABIs and GNUstep's own build go without.
    pub fn darwin_headers(&self) -> PathBuf {
        self.headers.join("darwin")
    }
}
