//! Runs every program in `programs/` on every ABI that can express it, at each optimization level.

use anyhow::{Context, Result};
use libtest_mimic::{Arguments, Trial};
use oxobjc_tests::{Abi, Build, Source, Stage, check_program, repository};
use std::path::Path;
use std::sync::Arc;

fn main() -> Result<()> {
    let programs = repository().join("tests/programs");
    let pattern = glob::Pattern::escape(&programs.to_string_lossy()) + "/*/*";
    let mut trials = Vec::new();
    for path in glob::glob(&pattern)? {
        let path = path?;
        let extension = path.extension().unwrap_or_default();
        if extension == "m" || extension == "mm" || extension == "c" {
            let name = path.strip_prefix(&programs)?.with_extension("");
            let name = name.to_string_lossy();
            trials.extend(trials_of(&name, &path).with_context(|| name.into_owned())?);
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}

fn trials_of(name: &str, path: &Path) -> Result<Vec<Trial>> {
    let source = Arc::new(Source::read(path)?);
    let mut trials = Vec::new();
    for abi in Abi::candidates(&source) {
        if !source.runs_on(abi)? {
            continue;
        }
        for &level in abi.levels {
            let title = format!("{name}/{}{level}", abi.name);
            let (name, source) = (name.to_owned(), Arc::clone(&source));
            let test =
                move || check_program(&Build::new(&Stage::find()?, &name, abi, level)?, &source);
            trials.push(Trial::test(title, move || Ok(test().map_err(|e| format!("{e:#}"))?)));
        }
    }
    if trials.is_empty() {
        let unmet = || Err("no ABI meets this program's needs on this machine".into());
        trials.push(Trial::test(name, unmet).with_ignored_flag(true));
    }
    Ok(trials)
}
