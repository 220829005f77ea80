//! The `oxobjc` command: compiles Objective-C for the runtime, and runs programs on it.

mod abi;
mod advice;
mod arguments;
mod cc;
mod compiler;
mod foundation;
mod installation;
mod page;
mod run;
mod terminal;
mod trace;

use std::process::ExitCode;

use clap::Parser;

/// Compiles and runs Objective-C programs on the oxobjc runtime
#[derive(Parser)]
#[command(version)]
enum Cli {
    Cc(cc::Cc),
    Run(run::Run),
    Trace(trace::Trace),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse() {
        Cli::Cc(command) => command.execute(),
        Cli::Run(command) => command.execute(),
        Cli::Trace(command) => command.execute(),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("oxobjc: {error:#}");
        ExitCode::FAILURE
    })
}
