//! Writes ninja's language, in which every path and every word stays text.

use std::fmt::Write;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use camino::Utf8Path;

use crate::disk;

pub const NOT_INSTALLED: &str = "cannot run ninja; install it with `sudo apt install ninja-build`";

pub struct Ninja(String);

impl Ninja {
    /// `rules` is written as it is.
    pub fn new(rules: &str) -> Self {
        // A path has no escape for `|`, but may hold a variable.
        Self(format!("# Written by oxobjc before each build.\nbar = |\n{rules}"))
    }

    /// A variable for the whole file, which holds words for the shell.
    pub fn words(&mut self, name: &str, words: &[String]) -> Result<()> {
        Ok(writeln!(self.0, "{name} = {}", shell(words)?)?)
    }

    /// `inputs` are the rule's `$in`, and it also depends on `others`. The variables' values come
    /// from [`text`] or [`shell`].
    pub fn edge(
        &mut self,
        output: &Utf8Path,
        rule: &str,
        [inputs, others]: [&[&Utf8Path]; 2],
        variables: &[(&str, String)],
    ) -> Result<()> {
        write!(self.0, "build {}: {rule}", path(output)?)?;
        for (opening, paths) in [("", inputs), (" |", others)] {
            self.0 += if paths.is_empty() { "" } else { opening };
            for input in paths {
                write!(self.0, " {}", path(input)?)?;
            }
        }
        for (name, value) in variables {
            write!(self.0, "\n  {name} = {value}")?;
        }
        Ok(writeln!(self.0)?)
    }

    pub fn write(&self, folder: &Utf8Path) -> Result<()> {
        disk::write_if_changed(&folder.join("build.ninja"), &self.0)
    }
}

/// ninja, for the file that was written in `folder`.
pub fn command(folder: &Utf8Path) -> Command {
    let mut command = Command::new("ninja");
    command.current_dir(folder).stdin(Stdio::null());
    command
}

pub fn text(text: &str) -> Result<String> {
    ensure!(!text.contains(['\n', '\r', '\0']), "ninja cannot build with a line break in {text:?}");
    Ok(text.replace('$', "$$"))
}

pub fn shell(words: &[String]) -> Result<String> {
    words.iter().try_for_each(|word| text(word).map(drop))?;
    text(&shlex::try_join(words.iter().map(String::as_str))?)
}

fn path(path: &Utf8Path) -> Result<String> {
    Ok(text(path.as_str())?.replace(' ', "$ ").replace(':', "$:").replace('|', "${bar}"))
}
