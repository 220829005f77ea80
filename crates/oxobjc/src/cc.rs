//! `oxobjc cc`: the compiler, with the flags for one ABI and for this runtime.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::abi::Abi;
use crate::arguments::Request;
use crate::compiler::{Compiler, Family};
use crate::foundation::Foundation;
use crate::installation::Installation;
use crate::words::{Word, joined};
use crate::{advice, archives, ivar_offsets, link};

/// Compile and link for oxobjc
///
/// Runs clang or gcc with the flags for the ABI, and passes ARGS on. What it links
/// runs with no environment set. ARC is off unless ARGS has -fobjc-arc. $OBJC names
/// another compiler.
#[derive(Args)]
#[command(verbatim_doc_comment)]
pub struct Cc {
    /// The ABI to compile for
    #[arg(long, value_enum, default_value_t)]
    abi: Abi,
    /// The compiler's arguments
    #[arg(required = true, allow_hyphen_values = true, trailing_var_arg = true)]
    args: Vec<OsString>,
}

impl Cc {
    pub fn execute(self) -> Result<ExitCode> {
        compile(self.abi, &self.args)
    }
}

/// Runs the compiler on `arguments`, and gives its exit status.
pub fn compile(abi: Abi, arguments: &[OsString]) -> Result<ExitCode> {
    let is_ours =
        |argument: &OsString| argument.to_string_lossy().split('=').next() == Some("--abi");
    ensure!(!arguments.iter().any(is_ours), "`--abi` goes before the compiler's arguments");
    let installation = Installation::locate()?;
    let job = Job {
        compiler: Compiler::choose(&abi.recipe())?,
        request: Request::parse(arguments),
        foundation: (abi == Abi::Foundation).then(Foundation::locate).transpose()?,
        installation,
        abi,
    };
    if !job.request.links() {
        return Ok(crate::exit_code_of(run_with_advice(job.command(arguments))?));
    }
    job.request.archives().for_each(archives::warn_of_lost_categories);
    let status = match abi {
        Abi::Foundation => job.link_with_ivar_offsets(arguments)?,
        _ => run_with_advice(job.command(arguments))?,
    };
    Ok(crate::exit_code_of(status))
}

struct Job {
    abi: Abi,
    compiler: Compiler,
    installation: Installation,
    foundation: Option<Foundation>,
    request: Request,
}

impl Job {
    fn command(&self, arguments: &[OsString]) -> Command {
        let Self { compiler, installation, foundation, request, .. } = self;
        let recipe = self.abi.recipe();
        let mut command = compiler.command();
        // C code needs cleanups too, for an exception to pass through it.
        let common_flags = [
            "-fexceptions".into(),
            joined("-I", &installation.headers),
            joined("-D", recipe.header_macro),
        ];
        match compiler.family {
            Family::Clang => command
                .arg("--start-no-unused-arguments")
                // Objects are aligned to 16 bytes, whatever their ivars' types ask for.
                .arg("-fmax-type-align=16")
                .args(recipe.clang_flags)
                // A driver for C would call this unused, but for a mention here.
                .args(request.has("-static-libstdc++").then_some("-static-libstdc++"))
                .args(common_flags)
                .args(foundation.iter().map(|base| joined("-isystem", &base.headers)))
                .arg("--end-no-unused-arguments"),
            Family::Gcc => command
                .arg(joined("-specs=", installation.libraries.join("gcc.specs")))
                .args(common_flags),
        };
        if io::stderr().is_terminal() {
            command.arg("-fdiagnostics-color");
        }
        if request.links() {
            link::add_runtime(&mut command, compiler, installation, request);
        }
        command.args(arguments);
        if recipe.has_arc && request.defers_arc_to_lto() && !compiler.has_lto_for_arc() {
            command.arg("-fno-lto");
        }
        if request.links() {
            if let Some(foundation) = foundation {
                foundation.link(&mut command);
            }
            link::add_last_libraries(&mut command, request);
        }
        command
    }

    /// Links with a table of the ivar offsets that `arguments` would hide.
    fn link_with_ivar_offsets(&self, arguments: &[OsString]) -> Result<ExitStatus> {
        let scratch =
            tempfile::tempdir().context("cannot make a temporary folder (see $TMPDIR)")?;
        let [input, rehearsed] = ["input", "rehearsed"].map(|name| scratch.path().join(name));
        let mut command = self.command(arguments);
        if let Some(rehearsal) = ivar_offsets::rehearsal(arguments, scratch.path())? {
            let mut rehearsal = self.command(&rehearsal);
            if self.request.reads_standard_input() {
                io::copy(&mut io::stdin(), &mut File::create(&input)?)?;
                rehearsal.stdin(File::open(&input)?);
                command.stdin(File::open(&input)?);
            }
            // If it fails, so will the real link, which says why.
            rehearsal.arg("-o").arg(&rehearsed).output().context("cannot run the compiler")?;
            let assembler = self.compiler.for_toolchain(&self.request);
            let table = ivar_offsets::table_for(&rehearsed, &self.installation, assembler)?;
            command.args(table.map(|table| Word::Linker(table.into()).to_argument()));
        }
        let status = run_with_advice(command)?;
        if status.success() {
            ivar_offsets::refuse_hidden(self.request.output())?;
        }
        Ok(status)
    }
}

/// Relays the compiler's diagnostics as they come, then adds the advice that they call for.
fn run_with_advice(mut command: Command) -> Result<ExitStatus> {
    let child = command.stderr(Stdio::piped()).spawn();
    let mut child =
        child.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let mut advice = BTreeSet::new();
    for line in BufReader::new(child.stderr.take().expect("stderr is piped")).split(b'\n') {
        let mut line = line?;
        advice.extend(advice::for_diagnostic(&String::from_utf8_lossy(&line)));
        line.push(b'\n');
        // A closed standard error is no reason to abandon the compiler.
        let _ = io::stderr().write_all(&line);
    }
    let status = child.wait()?;
    for advice in advice {
        eprintln!("oxobjc: {advice}");
    }
    Ok(status)
}
