//! The installed tree under test.

use crate::{Abi, processor};
use anyhow::{Context, Result};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The top of the source tree.
pub fn repository() -> &'static Path {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
    tests.parent().expect("the crate lies in the repository")
}

/// A tree laid out as `make install` does.
#[derive(Clone)]
pub struct Stage {
    prefix: PathBuf,
}

impl Stage {
    /// `$OXOBJC_STAGE`, from the top of the source tree, or else `target/stage-dev`.
    pub fn find() -> Result<Stage> {
        let chosen = env::var_os("OXOBJC_STAGE").unwrap_or("target/stage-dev".into());
        let stage = Stage { prefix: repository().join(chosen) };
        let tool = stage.tool();
        tool.metadata().with_context(|| {
            let tool = tool.display();
            format!("no {tool}: run `make PROFILE=dev`, or set OXOBJC_STAGE")
        })?;
        Ok(stage)
    }

    pub fn prefix(&self) -> &Path {
        &self.prefix
    }

    pub fn tool(&self) -> PathBuf {
        self.prefix.join("bin/oxobjc")
    }

    pub fn library_dir(&self) -> PathBuf {
        self.prefix.join("lib/oxobjc")
    }

    pub fn include_dir(&self) -> PathBuf {
        self.prefix.join("include/oxobjc")
    }

    /// `oxobjc cc` for `abi`, awaiting the compiler's arguments.
    pub fn cc(&self, abi: &Abi) -> Command {
        let mut command = Command::new(self.tool());
        command.arg("cc").args(abi.cc);
        processor::aim(&mut command, abi);
        command
    }

    /// A directory for one test's files, which outlives the run so that builds can be reused.
    pub fn work_dir(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let stage = self.prefix.file_name().unwrap_or_default();
        let directory = repository().join("target/tests").join(stage).join(name);
        std::fs::create_dir_all(&directory)?;
        Ok(directory)
    }
}
