//! The runtime can arrive by `dlopen`, and it outlives `dlclose`.

use anyhow::Result;
use oxobjc_tests::{ABIS, Build, Source, Stage, compare, repository, run};
use std::process::Command;

#[test]
fn a_thread_outlives_the_last_dlclose() -> Result<()> {
    let stage = Stage::find()?;
    let sources = repository().join("tests/unloading");
    let host = stage.work_dir("unloading")?.join("host");
    // The system's compiler, because `oxobjc cc` would link the runtime in.
    let mut cc = Command::new("cc");
    cc.args(["-Wall", "-Werror", "-pthread", "-o"]).arg(&host);
    run(cc.arg(sources.join("host.c")))?.success()?;

    let plugin = Source::read(&sources.join("plugin.m"))?;
    for abi in ABIS {
        if plugin.runs_on(abi)? {
            let library = Build::new(&stage, "unloading", abi, "-O2")?.library(&plugin)?;
            let output = run(Command::new(&host).arg(library))?.success()?;
            compare("closed\nreleased at thread exit\n", &output)?;
        }
    }
    Ok(())
}

#[test]
fn python_opens_and_closes_the_runtime() -> Result<()> {
    let mut python = Command::new("python3");
    python.arg(repository().join("tests/unloading/from_python.py"));
    python.arg(Stage::find()?.library_dir().join("liboxobjc.so.0"));
    let expected = "dlclose gives 0\n\
        the class is still there: True\n\
        a new instance has a count of 1\n";
    compare(expected, &run(&mut python)?.success()?)
}

/// A library that is opened late gets what is left of glibc's spare static TLS, which may be little.
#[test]
fn the_runtime_has_one_thread_local_variable() -> Result<()> {
    let mut readelf = Command::new("readelf");
    readelf.args(["--wide", "--syms"]).arg(Stage::find()?.library_dir().join("liboxobjc.so.0"));
    let symbols = run(&mut readelf)?.success()?;
    let ours = symbols.lines().filter(|line| line.contains(" TLS ") && line.contains("oxobjc"));
    let names: Vec<_> = ours.filter_map(|line| line.split_whitespace().last()).collect();
    assert_eq!(names, ["oxobjc_thread"]);
    Ok(())
}
