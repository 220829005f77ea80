//! The examples for CMake and gnustep-make, and what clangd makes of the former.

use std::fs;

use oxobjc_tests::repository;

use crate::sandbox::{Expect, Sandbox, listed_clang, runtime_in, runtimes_of};

fn sandbox_with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut copy = sandbox.command("cp", "-R -t .");
    copy.arg(repository().join("examples")).succeeds();
    sandbox
}

#[track_caller]
fn assert_runs_as_promised(sandbox: &Sandbox, folder: &str, example: &str) {
    let program = || sandbox.program(&format!("{folder}/{example}"));
    let promise = sandbox.path(&format!("examples/{example}.out"));
    assert_eq!(program().succeeds(), fs::read_to_string(promise).unwrap());
    let ours = runtime_in(sandbox.stage.prefix());
    assert_eq!(runtimes_of(&mut program()), [ours]);
}

fn cmake(sandbox: &Sandbox, folder: &str) {
    let mut configure = sandbox.command("cmake", &format!("-S {folder} -B build"));
    configure.env("CMAKE_PREFIX_PATH", sandbox.stage.prefix());
    configure.env("OBJC", listed_clang()).succeeds();
    sandbox.command("cmake", "--build build").succeeds();
}

#[test]
fn cmake_builds_on_foundation() {
    let sandbox = sandbox_with_examples();
    cmake(&sandbox, "examples/foundation");
    assert_runs_as_promised(&sandbox, "build", "orders");
}

#[test]
fn cmake_builds_an_example_that_clangd_understands() {
    let sandbox = sandbox_with_examples();
    cmake(&sandbox, "examples/cmake");
    assert_runs_as_promised(&sandbox, "build", "lifecycle");

    let clangd = listed_clang().replace("clang", "clangd");
    let check = "--check=examples/lifecycle.m --check-locations=0 --compile-commands-dir=build";
    sandbox.command(&clangd, check).succeeds();
    fs::remove_file(sandbox.path("build/compile_commands.json")).unwrap();
    let mut unaided = sandbox.command(&clangd, check);
    unaided.fails_saying(3, "file not found");
}

#[test]
fn gnustep_make_builds_with_arc_on_either_foundation() {
    let sandbox = sandbox_with_examples();
    let path = sandbox.path_with(sandbox.stage.prefix().join("bin"));
    for (folder, example, base) in [
        ("examples/gnustep-make", "word_count", "libgnustep-base"),
        ("examples/foundation", "orders", "liboxobjc-base"),
    ] {
        let mut make = sandbox.command("make", &format!("-C {folder}"));
        // The make that started the tests must not pass its own settings on.
        make.env_remove("MAKEFLAGS").env("PATH", &path).succeeds();
        assert_runs_as_promised(&sandbox, &format!("{folder}/obj"), example);
        let needed = sandbox.command("readelf", &format!("-d {folder}/obj/{example}")).succeeds();
        assert!(needed.contains(base) && needed.matches("-base").count() == 1, "{needed}");
    }
}
