//! The harness itself fails when it should, and never runs a stale build.

use anyhow::Result;
use oxobjc_tests::{Abi, Build, Source, Stage, check_program};
use std::fs;

/// Writes the files, and reports what the harness has against the first, which is the program.
fn complaint(name: &str, files: &[(&str, &str)]) -> Result<String> {
    let name = format!("harness/{name}");
    let build = Build::new(&Stage::find()?, &name, Abi::named("gcc")?, "-O0")?;
    for (file, text) in files {
        fs::write(build.directory().join(file), text)?;
    }
    let result = Source::read(&build.directory().join(files[0].0))
        .and_then(|source| check_program(&build, &source));
    Ok(result.err().map_or(String::new(), |e| format!("{e:#}")))
}

#[test]
fn each_kind_of_difference_is_reported() -> Result<()> {
    for (header, body, expected) in [
        ("", "CHECK(1 == 2);", "exit status: 1"),
        ("", "say(\"extra\");", "stdout differs"),
        ("", "fputs(\"extra\", stderr);", "stderr differs"),
        ("", "abort();", "SIGABRT"),
        ("", "int unused;", "unused variable"),
        ("//! signal: SIGABRT", "", "not signal 6"),
        ("//! signal: SIGSEGV", "abort();", "not signal 11"),
        ("//! flag: -O1", "", "main.c:1: unknown key `flag`"),
        ("//! library:", "", "main.c:1: `library` has no value"),
    ] {
        let text = format!("{header}\n#include \"test.h\"\nint main(void) {{ {body} }}\n");
        let complaint = complaint("differences", &[("main.c", &text)])?;
        assert!(complaint.contains(expected), "{text}\n{complaint}");
    }
    Ok(())
}

#[test]
fn a_changed_header_is_rebuilt() -> Result<()> {
    let program = "#include \"status.h\"\nint main(void) { return STATUS; }\n";
    let with = |header| complaint("header", &[("main.c", program), ("status.h", header)]);
    assert_eq!(with("#define STATUS 0")?, "");
    assert!(with("#define STATUS 3")?.contains("exit status: 3"));
    assert_eq!(with("#define STATUS 0")?, "");
    Ok(())
}
