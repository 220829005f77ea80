//! AddressSanitizer and Valgrind see a program's own mistakes, on the runtime as it is installed.

use anyhow::{Result, ensure};
use oxobjc_tests::{Abi, Build, Stage, repository, run};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// GCC's ABI, because gcc brings its sanitizers with it. Objects' memory is the same on every ABI.
fn build(name: &str, directives: &str) -> Result<PathBuf> {
    let text = fs::read_to_string(repository().join("tests/checkers/mistakes.m"))?;
    let build = Build::new(&Stage::find()?, name, Abi::named("gcc")?, "-O0")?;
    build.generated_program("mistakes.m", &format!("{text}{directives}"))
}

fn check_report(command: &mut Command, expected: &str) -> Result<()> {
    let report = run(command)?.stderr;
    ensure!(report.contains(expected), "no `{expected}` in:\n{report}");
    Ok(())
}

#[test]
fn address_sanitizer() -> Result<()> {
    let flags = "//! flags: -fsanitize=address\n//! link: -fsanitize=address\n";
    let program = build("checkers/asan", flags)?;
    for (mistake, expected) in [
        ("use-after-free", "heap-use-after-free"),
        ("leaks", " 25500 byte(s) leaked in 8 allocation(s)"),
    ] {
        check_report(Command::new(&program).arg(mistake), expected)?;
    }
    Ok(())
}

#[test]
fn valgrind() -> Result<()> {
    let program = build("checkers/valgrind", "")?;
    for (mistake, expected) in [
        ("use-after-free", "8 bytes inside a block of size 16 free'd"),
        ("leaks", "definitely lost: 25,500 bytes in 8 blocks"),
    ] {
        check_report(Command::new("valgrind").arg(&program).arg(mistake), expected)?;
    }
    Ok(())
}
