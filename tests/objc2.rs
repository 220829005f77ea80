//! The program in `objc2/` uses the runtime through the `objc2` crate, as a Rust user would.

use anyhow::{Result, ensure};
use oxobjc_tests::{Abi, Stage, compare, repository, run};
use std::process::Command;

#[test]
fn a_class_defined_in_rust_takes_messages() -> Result<()> {
    let stage = Stage::find()?;
    let target = stage.work_dir("objc2")?;

    // The crate links to the `NSObject` of a Foundation, for which the tests' root class stands in.
    let mut cc = stage.cc(Abi::named("gnustep")?);
    cc.args(["-shared", "-fPIC", "-DRoot=NSObject", "-DHAS_TEST_ROOT"]);
    cc.arg(repository().join("tests/support/root.m"));
    run(cc.arg("-o").arg(target.join("libroot.so")))?.success()?;

    let mut flags = vec!["-lroot".to_owned()];
    for folder in [&target, &stage.library_dir()].map(|folder| folder.display()) {
        flags.extend([format!("-L{folder}"), format!("-Clink-arg=-Wl,-rpath,{folder}")]);
    }
    let built = Command::new(env!("CARGO"))
        .current_dir(repository().join("tests/objc2"))
        .args(["build", "--locked", "--quiet", "--target-dir"])
        .arg(&target)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .status()?;
    ensure!(built.success(), "cargo: {built}");

    let mut program = Command::new(target.join("debug/objc2-on-oxobjc"));
    let output = run(&mut program)?.success()?;
    let expected = "Counter : NSObject\nsum 42\ndropped at 84\ndropped at 42\n";
    compare(expected, &output)
}
