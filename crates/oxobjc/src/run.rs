//! `oxobjc run`: compiles sources and runs the result, or runs an existing program on oxobjc.

use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::abi::Abi;
use crate::arguments::{Request, is_source};
use crate::installation::Installation;
use crate::{cc, frameworks};

/// Run source files, or an existing program, on oxobjc
///
/// Sources are compiled with ARC and blocks on where the ABI has them;
/// -fno-objc-arc turns ARC off. The frameworks that they import are linked.
/// An existing program gets oxobjc in place of libobjc.so.4 or libobjc.so.4.6.
/// Exit status and signals are the program's own.
#[derive(Args)]
#[command(
    verbatim_doc_comment,
    override_usage = "oxobjc run [--abi <ABI>] [FLAGS]... <FILE.m>... [-- <ARGS>...]
       oxobjc run <PROGRAM> [ARGS]..."
)]
pub struct Run {
    /// The ABI to compile for [default: apple]
    #[arg(long, value_enum)]
    abi: Option<Abi>,
    /// Compiler flags and sources, or a program; then its arguments
    #[arg(required = true, allow_hyphen_values = true, trailing_var_arg = true)]
    args: Vec<OsString>,
}

impl Run {
    pub fn execute(self) -> Result<ExitCode> {
        let first = Path::new(&self.args[0]);
        if is_source(first) || first.to_string_lossy().starts_with('-') {
            return self.run_sources();
        }
        ensure!(
            self.abi.is_none(),
            "`--abi` is for source files, and {} is not one",
            first.display()
        );
        Ok(become_program(&mut on_oxobjc(first, &self.args[1..])?))
    }

    fn run_sources(self) -> Result<ExitCode> {
        let mut halves = self.args.splitn(2, |argument| argument == "--");
        let for_compiler = halves.next().unwrap_or_default();
        let for_program = halves.next().unwrap_or_default();
        let (_, plain) = frameworks::extract(for_compiler)?;
        let request = Request::parse(&plain);
        let source = request.sources().next();
        let source = source.context("no source file (.m, .mm) among the arguments")?;
        ensure!(request.links(), "these flags make no program to run; use `oxobjc cc`");
        let abi = self.abi.unwrap_or_default();
        let has_frameworks = matches!(abi, Abi::Apple | Abi::Foundation);
        let imported = if has_frameworks {
            frameworks::imported(&Installation::locate()?, &plain)?
        } else {
            frameworks::Libraries::new()
        };

        // Linked under a private name, so that two runs at once each start a whole file.
        let program = cache_folder(abi, for_compiler)?.join(source.file_stem().unwrap_or_default());
        let partial = program.with_file_name(format!(".{}", process::id()));
        let mut arguments = Vec::from_iter(abi.recipe().has_arc.then(|| "-fobjc-arc".into()));
        arguments.extend_from_slice(for_compiler);
        arguments
            .extend(imported.iter().flat_map(|it| ["-framework".into(), it.to_string().into()]));
        arguments.extend(["-o".into(), partial.clone().into()]);
        let status = cc::compile(abi, &arguments)?;
        if status != ExitCode::SUCCESS {
            return Ok(status);
        }
        fs::rename(&partial, &program).context("the compiler wrote no program")?;
        Ok(become_program(Command::new(program).args(for_program)))
    }
}

/// The command that starts an existing program with oxobjc in place of its own runtime.
pub fn on_oxobjc(program: &Path, arguments: &[OsString]) -> Result<Command> {
    let mut path = OsString::from(Installation::locate()?.libraries);
    // An empty entry would mean the current folder.
    if let Some(rest) = env::var_os("LD_LIBRARY_PATH").filter(|rest| !rest.is_empty()) {
        path.push(":");
        path.push(rest);
    }
    let mut command = Command::new(program);
    command.args(arguments).env("LD_LIBRARY_PATH", path);
    Ok(command)
}

/// A folder for the program that this command builds, which later runs of the command reuse.
/// The program must outlive this process, which it replaces.
fn cache_folder(abi: Abi, arguments: &[OsString]) -> Result<PathBuf> {
    let command = (env::current_exe()?, env::current_dir()?, abi as u8, arguments);
    let key = BuildHasherDefault::<DefaultHasher>::new().hash_one(command);
    let cache = dirs::cache_dir().context("no cache folder to build in; set $XDG_CACHE_HOME")?;
    let folder = cache.join(format!("oxobjc/run/{key:016x}"));
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot create {} (see $XDG_CACHE_HOME)", folder.display()))?;
    Ok(folder)
}

/// Replaces this process.
fn become_program(command: &mut Command) -> ExitCode {
    let error = command.exec();
    cannot_run(command, &error)
}

/// Says why a program did not start, and gives the status that a shell would.
pub fn cannot_run(command: &Command, error: &io::Error) -> ExitCode {
    let program = command.get_program().display();
    eprintln!("oxobjc: cannot run {program}: {error}");
    ExitCode::from(match error.kind() {
        ErrorKind::NotFound => 127,
        _ => 126,
    })
}
