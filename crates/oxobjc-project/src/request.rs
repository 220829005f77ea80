//! What the user has asked for.

use std::cell::Cell;
use std::mem;

use anyhow::{Context, Result, bail};
use camino::{Utf8Path, Utf8PathBuf};

use crate::disk::{self, absolute};
use crate::flags::{self, Flag};
use crate::model::{Build, Content};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Libraries, frameworks and tools.
    #[default]
    Products,
    Tests,
}

#[derive(Default)]
pub struct Request {
    pub goal: Goal,
    /// The absolute folder that relative paths start from.
    pub current: Utf8PathBuf,
    /// A project, or files and folders, among compiler flags and `SETTING=VALUE`.
    pub words: Vec<String>,
    pub targets: Vec<String>,
    pub scheme: Option<String>,
    pub configuration: Option<String>,
    /// Files, folders, targets and scripts to leave out.
    pub skip: Vec<String>,
    /// The folder that holds a build folder for each project.
    pub cache: Utf8PathBuf,
    /// A build folder to use instead.
    pub folder: Option<Utf8PathBuf>,
    /// Such as `-address`: keeps an instrumented build apart from the plain one.
    pub variant: String,
}

/// A request's words, sorted.
#[derive(Default)]
pub struct Arguments {
    pub paths: Vec<Utf8PathBuf>,
    pub settings: Vec<(String, String)>,
    pub compile: Vec<String>,
    pub link: Vec<String>,
    pub frameworks: Vec<String>,
}

impl Request {
    pub(crate) fn arguments(&self) -> Result<Arguments> {
        let mut arguments = Arguments::default();
        for flag in flags::parse(&self.words) {
            let flag = flag.anchored(&self.current);
            match flag {
                Flag { name: "", value } => arguments.add_operand(&value, &self.current)?,
                Flag { name: "-framework", value } => arguments.frameworks.push(value),
                _ if flag.is_for_linker() => arguments.link.extend(flag.words()),
                _ => {
                    arguments.compile.extend(flag.words());
                    arguments.link.extend(flag.words());
                }
            }
        }
        Ok(arguments)
    }

    /// The build folder for the sources that `identity` stands for.
    pub(crate) fn folder_for(
        &self,
        name: &str,
        identity: &str,
        configuration: &str,
    ) -> Utf8PathBuf {
        match &self.folder {
            Some(folder) => absolute(&self.current, folder),
            None => {
                let project = format!("{}-{}", disk::plain_name(name), disk::digest(identity));
                self.cache.join(project).join(disk::plain_name(configuration) + &self.variant)
            }
        }
    }
}

impl Arguments {
    fn add_operand(&mut self, word: &str, current: &Utf8Path) -> Result<()> {
        let path = absolute(current, word);
        let is_name = |name: &str| name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        match word.split_once('=') {
            Some((name, value)) if is_name(name) && !path.exists() => {
                self.settings.push((name.into(), value.into()));
            }
            _ => {
                path.metadata().with_context(|| format!("cannot read {word}"))?;
                match path.extension() {
                    Some("a" | "o" | "so") => self.link.push(path.into()),
                    _ => self.paths.push(path),
                }
            }
        }
        Ok(())
    }
}

const SKIPPED: &str = "skipped by --skip";

/// The values of `--skip`. Each must match something, or a slip of the hand would go unnoticed.
pub struct Skips<'a>(Vec<Skip<'a>>);

struct Skip<'a> {
    text: &'a str,
    path: Utf8PathBuf,
    pattern: Option<glob::Pattern>,
    has_matched: Cell<bool>,
}

impl<'a> Skips<'a> {
    pub fn new(request: &'a Request) -> Self {
        let skip = |text: &'a String| Skip {
            text,
            path: absolute(&request.current, text),
            pattern: glob::Pattern::new(&format!("**/{text}")).ok(),
            has_matched: Cell::new(false),
        };
        Self(request.skip.iter().map(skip).collect())
    }

    fn any(&self, matches: impl Fn(&Skip<'_>) -> bool) -> bool {
        let matching = self.0.iter().filter(|skip| matches(skip));
        matching.inspect(|skip| skip.has_matched.set(true)).count() > 0
    }

    /// Why a target or a script is left out, if it is.
    pub fn of_name(&self, name: &str) -> Option<&'static str> {
        self.any(|skip| skip.text == name).then_some(SKIPPED)
    }

    /// Why a file is left out, if it is. It is named by its path, its path's end or its folder.
    pub fn of_file(&self, file: &Utf8Path) -> Option<&'static str> {
        let matches = |skip: &Skip<'_>| {
            file.starts_with(&skip.path)
                || file.ends_with(skip.text)
                || skip.pattern.as_ref().is_some_and(|it| it.matches(file.as_str()))
        };
        self.any(matches).then_some(SKIPPED)
    }

    pub fn apply(&self, build: &mut Build) -> Result<()> {
        for target in &mut build.targets {
            // What is left out anyway may be named too.
            for left_out in &target.left_out {
                self.of_file(Utf8Path::new(&left_out.what));
            }
            for source in mem::take(&mut target.sources) {
                match self.of_file(&source.path) {
                    Some(reason) => target.leave_out_source(&source.path, reason),
                    None => target.sources.push(source),
                }
            }
            for file in mem::take(&mut target.files) {
                match &file.content {
                    Content::Copy(from) if self.of_file(from).is_some() => {
                        target.leave_out(from, SKIPPED);
                    }
                    _ => target.files.push(file),
                }
            }
            for script in mem::take(&mut target.scripts) {
                match self.of_name(&script.name) {
                    Some(reason) => target.leave_out(format!("the script {}", script.name), reason),
                    None => target.scripts.push(script),
                }
            }
        }
        match self.0.iter().find(|skip| !skip.has_matched.get()) {
            Some(skip) => {
                bail!("--skip {}: the build has no such file, target or script", skip.text)
            }
            None => Ok(()),
        }
    }
}
