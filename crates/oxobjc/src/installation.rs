//! Where the runtime and its headers are: at fixed places relative to this executable.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

pub struct Installation {
    pub libraries: PathBuf,
    pub headers: PathBuf,
}

impl Installation {
    pub fn locate() -> Result<Self> {
        let tool = env::current_exe().context("cannot find this executable")?;
        let prefix = tool.ancestors().nth(2).unwrap_or(&tool);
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
        Ok(Self {
            libraries,
            headers: prefix.join("include/oxobjc"),
        })
    }
}
