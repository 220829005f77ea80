//! `oxobjc cc`: the compiler, with the flags for one ABI and for this runtime.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::abi::Abi;
use crate::arguments::Request;
use crate::compiler::{Compiler, Family};
use crate::foundation::Foundation;
use crate::installation::Installation;
use crate::words::joined;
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
    let recipe = abi.recipe();
    let compiler = Compiler::choose(&recipe)?;
    let request = Request::parse(arguments);
    let foundation = (abi == Abi::Foundation).then(Foundation::locate).transpose()?;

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
        link::add_runtime(&mut command, &compiler, &installation, &request);
        request.archives().for_each(archives::warn_of_lost_categories);
    }
    command.args(arguments);
    if request.links() {
        if let Some(foundation) = foundation {
            foundation.link(&mut command);
        }
        link::add_standard_libraries(&mut command, &request);
    }
    let status = run_with_advice(command)?;
    if status.success() && request.links() && abi == Abi::Foundation {
        ivar_offsets::refuse_hidden(request.output())?;
    }
    Ok(crate::exit_code_of(status))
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
