//! The `oxobjc` command: compiles Objective-C for the runtime, and runs programs on it.

mod abi;
mod advice;
mod archives;
mod arguments;
mod build;
mod bundle;
mod cc;
mod compiler;
mod debug_info;
mod foundation;
mod frameworks;
mod generate;
mod inspect;
mod installation;
mod ivar_offsets;
mod link;
mod page;
mod run;
mod sdk;
mod sdk_flags;
mod terminal;
mod test;
mod trace;
mod words;

use std::env;
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitCode, ExitStatus};

use clap::{CommandFactory, Parser};

/// Compiles and runs Objective-C programs on the oxobjc runtime
#[derive(Parser)]
#[command(version)]
enum Cli {
    Cc(cc::Cc),
    Run(run::Run),
    Test(test::Test),
    Build(build::Build),
    Inspect(inspect::Inspect),
    Check(inspect::Check),
    Diff(inspect::Diff),
    Trace(trace::Trace),
    Sdk(sdk::Sdk),
    Prefix(installation::Prefix),
    Generate(generate::Generate),
}

/// A child's status, as a shell would give it.
fn exit_code_of(status: ExitStatus) -> ExitCode {
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    code.map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8))
}

fn main() -> ExitCode {
    let line = build::options_first(&Cli::command(), env::args_os().collect());
    let outcome = match Cli::parse_from(line) {
        Cli::Cc(command) => command.execute(),
        Cli::Run(command) => command.execute(),
        Cli::Test(command) => command.execute(),
        Cli::Build(command) => command.execute(),
        Cli::Inspect(command) => command.execute(),
        Cli::Check(command) => command.execute(),
        Cli::Diff(command) => command.execute(),
        Cli::Trace(command) => command.execute(),
        Cli::Sdk(command) => command.execute(),
        Cli::Prefix(command) => command.execute(),
        Cli::Generate(command) => command.execute(Cli::command()),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("oxobjc: {error:#}");
        ExitCode::FAILURE
    })
}
