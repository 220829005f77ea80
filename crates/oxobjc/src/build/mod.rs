//! `oxobjc build`, and the building that `oxobjc test` starts with.

mod order;
mod progress;

use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use camino::Utf8PathBuf;
use clap::Args;
use oxobjc_project::{Goal, Plan, Request, Toolchain};
pub use oxobjc_project::{LeftOut, TestChoice};

pub use self::order::options_first;
use self::progress::Progress;
use crate::installation::Installation;
use crate::sdk::Library;
use crate::terminal::Printable;
use crate::{cc, frameworks};

/// Build an Xcode project's libraries, frameworks and tools
///
/// With no PATH, takes the project in or below this folder. With files and folders
/// in place of a project, builds a program if one has main, and else a library.
/// Prints each product's path. What cannot be built here is named, and left out.
#[derive(Args)]
#[command(verbatim_doc_comment)]
pub struct Build {
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
pub struct Options {
    /// A project or a workspace, or files and folders; compiler flags; SETTING=VALUE
    #[arg(value_name = "PATH|FLAG", allow_hyphen_values = true)]
    words: Vec<String>,
    /// Take this target; may be repeated [default: those for macOS, or else for iOS]
    #[arg(long, value_name = "NAME")]
    target: Vec<String>,
    /// Take this scheme's targets
    #[arg(long, value_name = "NAME")]
    scheme: Option<String>,
    /// The project's configuration [default: the scheme's, or Debug]
    #[arg(long, value_name = "NAME")]
    configuration: Option<String>,
    /// Leave out this file, folder, target or script; may be repeated
    #[arg(long, value_name = "FILE")]
    skip: Vec<String>,
    /// Build with clang's sanitizers
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = ["address", "thread", "undefined"])]
    pub sanitize: Vec<String>,
    /// Count the lines that run
    #[arg(long)]
    pub coverage: bool,
    /// Where to build [default: below $XDG_CACHE_HOME/oxobjc/build]
    #[arg(long, value_name = "FOLDER")]
    build_folder: Option<Utf8PathBuf>,
}

pub struct Built {
    pub folder: PathBuf,
    pub bundles: Vec<TestBundle>,
    /// Every shared object that was linked.
    pub images: Vec<PathBuf>,
    pub left_out: Vec<LeftOut>,
}

pub struct TestBundle {
    pub name: String,
    /// The folder `NAME.xctest`.
    pub path: PathBuf,
    pub choice: TestChoice,
}

impl Build {
    pub fn execute(self) -> Result<ExitCode> {
        let plan = self.options.build(Goal::Products)?;
        plan.products().for_each(|product| println!("{}", Printable(product.path)));
        let left_out = match plan.left_out.len() {
            0 => String::new(),
            count => format!(", with {count} left out"),
        };
        eprintln!("Built in {}{left_out}", Printable(&plan.build().folder));
        Ok(ExitCode::SUCCESS)
    }
}

impl Options {
    pub fn build_tests(&self) -> Result<Built> {
        let plan = self.build(Goal::Tests)?;
        let bundles = plan.products().filter_map(|it| {
            Some(TestBundle {
                choice: it.tests?.clone(),
                name: it.name.into(),
                path: it.path.into(),
            })
        });
        Ok(Built {
            folder: plan.build().folder.clone().into(),
            bundles: bundles.collect(),
            images: plan.products().filter_map(|it| it.image.map(Into::into)).collect(),
            left_out: plan.left_out.clone(),
        })
    }

    fn build(&self, goal: Goal) -> Result<Plan> {
        let build = oxobjc_project::read(&self.request(goal)?)?;
        eprintln!("Building {}", Printable(&build.title));
        let plan = build.plan(&toolchain()?)?;
        for left_out in &plan.left_out {
            eprintln!("Leaving out {}", Printable(left_out));
        }
        if plan.is_empty() {
            bail!("there is nothing that can be built here");
        }
        let mut progress = Progress::new(&plan, goal);
        let outcome = plan.run(&mut |event| progress.show(event));
        progress.finish(outcome.is_ok())?;
        outcome.map(|()| plan)
    }

    fn request(&self, goal: Goal) -> Result<Request> {
        let (mut words, mut variant) = (self.words.clone(), String::new());
        for name in &self.sanitize {
            words.extend([format!("-fsanitize={name}"), "-fno-omit-frame-pointer".into()]);
            variant += &format!("-{name}");
        }
        if self.coverage {
            // Counters that live in the profile's file survive a test that crashes.
            let relocation = ["-mllvm", "-runtime-counter-relocation"];
            let flags = ["-fprofile-instr-generate", "-fcoverage-mapping"];
            words.extend(flags.into_iter().chain(relocation).map(String::from));
            variant += "-coverage";
        }
        let cache =
            dirs::cache_dir().context("no cache folder to build in; set $XDG_CACHE_HOME")?;
        Ok(Request {
            goal,
            current: env::current_dir().context("cannot find the current folder")?.try_into()?,
            words,
            targets: self.target.clone(),
            scheme: self.scheme.clone(),
            configuration: self.configuration.clone(),
            skip: self.skip.clone(),
            cache: cache.join("oxobjc/build").try_into()?,
            folder: self.build_folder.clone(),
            variant,
        })
    }
}

/// ninja runs clang itself to compile. It links through `oxobjc cc`, since links are few.
fn toolchain() -> Result<Toolchain> {
    let installation = Installation::locate()?;
    let compiler = cc::for_foundation(&installation)?;
    let text =
        |word: &OsStr| Ok(word.to_str().with_context(|| format!("{word:?} is not UTF-8"))?.into());
    let words = [compiler.get_program()].into_iter().chain(compiler.get_args());
    // The command must be the same on a terminal and off it, or all would be built again.
    let words = words.filter(|&word| word != "-fdiagnostics-color");
    // The overlay is built again after any change to a header.
    let overlay = installation.libraries.join(Library::Foundation.script());
    Ok(Toolchain {
        version: format!("{:?}", overlay.metadata()?.modified()?),
        compiler: words.map(text).collect::<Result<_>>()?,
        linker: vec![text(env::current_exe()?.as_os_str())?, "cc".into()],
        frameworks: frameworks::installed(&installation).map(String::from).collect(),
    })
}
