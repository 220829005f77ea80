//! The examples for CMake and gnustep-make, and what clangd makes of the former.

use std::{env, fs};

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

#[test]
fn cmake_builds_an_example_that_clangd_understands() {
    let sandbox = sandbox_with_examples();
    let mut configure = sandbox.command("cmake", "-S examples/cmake -B build");
    configure.env("CMAKE_PREFIX_PATH", sandbox.stage.prefix());
    configure.env("OBJC", listed_clang()).succeeds();
    sandbox.command("cmake", "--build build").succeeds();
    assert_runs_as_promised(&sandbox, "build", "lifecycle");

    let clangd = listed_clang().replace("clang", "clangd");
    let check = "--check=examples/lifecycle.m --check-locations=0 --compile-commands-dir=build";
    sandbox.command(&clangd, check).succeeds();
    fs::remove_file(sandbox.path("build/compile_commands.json")).unwrap();
    let mut unaided = sandbox.command(&clangd, check);
    unaided.fails_saying(3, "file not found");
}

#[test]
fn gnustep_make_builds_an_example_with_arc() {
    let sandbox = sandbox_with_examples();
    let mut path = sandbox.stage.prefix().join("bin:").into_os_string();
    path.push(env::var_os("PATH").unwrap());
    let mut make = sandbox.command("make", "-C examples/gnustep-make");
    // The make that started the tests must not pass its own settings on.
    make.env_remove("MAKEFLAGS").env("PATH", path).succeeds();
    assert_runs_as_promised(&sandbox, "examples/gnustep-make/obj", "word_count");
}
