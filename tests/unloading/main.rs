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
