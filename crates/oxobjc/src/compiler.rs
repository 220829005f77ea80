//! Chooses the compiler: `$OBJC`, or else the one on the `PATH` that suits the ABI.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::abi::Recipe;
use crate::arguments::Request;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Clang,
    Gcc,
}

pub struct Compiler {
    pub family: Family,
    /// The program and its leading arguments, as in `ccache clang`. Never empty.
    words: Vec<OsString>,
}

impl Compiler {
    pub fn choose(recipe: &Recipe) -> Result<Self> {
        if let Some(compiler) = Self::from_environment()? {
            ensure!(
                compiler.family == Family::Clang || recipe.gcc_emits_it,
                "$OBJC is not clang, and only clang emits this ABI; unset it or pass `--abi gcc`"
            );
            return Ok(compiler);
        }
        let (family, name, packages) = if recipe.gcc_emits_it {
            (Family::Gcc, "gcc", "gobjc gobjc++")
        } else {
            (Family::Clang, "clang", "clang")
        };
        let program = find_on_path(name).with_context(|| {
            format!(
                "no {name} on the PATH; install it with `sudo apt install {packages}`, or set $OBJC"
            )
        })?;
        Ok(Self { family, words: vec![program.into()] })
    }

    pub fn command(&self) -> Command {
        command_of(&self.words)
    }

    /// A command for another job, with the target and the tools that `request` chooses.
    pub fn for_toolchain(&self, request: &Request) -> Command {
        let mut command = self.command();
        command.args(&request.toolchain).stdin(Stdio::null());
        command
    }

    /// Before version 20, LLVM's LTO skips the pass that lowers ARC's intrinsics, and crashes on them.
    pub fn has_lto_for_arc(&self) -> bool {
        let answer = self.command().arg("-dumpversion").output();
        let version = answer.map(|it| String::from_utf8_lossy(&it.stdout).into_owned());
        let major = version.ok().and_then(|it| it.split('.').next()?.trim().parse::<u32>().ok());
        major.is_none_or(|major| major >= 20)
    }

    fn from_environment() -> Result<Option<Self>> {
        let value = env::var_os("OBJC").unwrap_or_default();
        let words: Vec<OsString> = if Path::new(&value).is_file() {
            vec![value.clone()]
        } else {
            let words = value.to_str().and_then(shlex::split);
            let words = words.with_context(|| format!("$OBJC is not a command: {value:?}"))?;
            words.into_iter().map(OsString::from).collect()
        };
        // `make OBJC="oxobjc cc"` passes the variable on to the compiler that it names.
        if words.is_empty() || words.iter().any(|word| Path::new(word).ends_with("oxobjc")) {
            return Ok(None);
        }
        let banner = command_of(&words).arg("--version").output();
        let banner = banner.with_context(|| format!("cannot run $OBJC, {value:?}"))?;
        let family = if String::from_utf8_lossy(&banner.stdout).contains("clang") {
            Family::Clang
        } else {
            Family::Gcc
        };
        Ok(Some(Self { family, words }))
    }
}

fn command_of(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    // Without the variable, a wrapper script that calls this tool cannot recurse.
    command.args(&words[1..]).env_remove("OBJC");
    command
}

/// The program called `name`, or else the `name-VERSION` with the highest version.
pub fn find_on_path(name: &str) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
    let mut plain = folders.iter().map(|folder| folder.join(name));
    plain.find(|path| path.is_file()).or_else(|| {
        // The last of equal versions wins, and it should be the first on the PATH.
        let entries = folders.iter().rev().flat_map(fs::read_dir).flatten();
        let versioned = entries.flatten().filter_map(|entry| {
            let file = entry.file_name();
            let version = file.to_str()?.strip_prefix(name)?.strip_prefix('-')?;
            Some((version.parse::<u32>().ok()?, entry.path()))
        });
        Some(versioned.max_by_key(|&(version, _)| version)?.1)
    })
}
