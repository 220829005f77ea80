//! Holds lookup, reflection and the order of `+load` to a plain model, on random hierarchies,
//! categories and changes at run time. `MODEL_SEEDS=1..50` tries more than the usual two.

mod script;
mod world;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use oxobjc_tests::{ABIS, Build, Source, Stage, repository, run};
use script::Script;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};
use world::{IMAGES, Unit, World};

const SCRIPTS_PER_WORLD: u64 = 25;
const STEPS_PER_IMAGE: usize = 600;

fn seeds() -> Result<Range<u64>> {
    let text = env::var("MODEL_SEEDS").unwrap_or("0..2".into());
    let (first, end) = text.split_once("..").context("MODEL_SEEDS is not A..B")?;
    Ok(first.parse()?..end.parse()?)
}

/// Each `+load` of the image runs once: classes before categories, and after their superclasses.
fn check_loads(units: &[Unit], loads: &[&str]) -> Result<()> {
    let position = |unit: &Unit| loads.iter().position(|line| *line == unit.load_line());
    let loading = || units.iter().filter(|unit| unit.has_load);
    ensure!(
        loading().count() == loads.len() && loading().all(|unit| position(unit).is_some()),
        "these are not the image's +load methods: {loads:?}"
    );
    let classes = || units.iter().filter(|unit| unit.superclass.is_some());
    let above = |unit: &&Unit| classes().find(|it| Some(it.class) == unit.superclass);
    for unit in loading() {
        let earlier: Vec<_> = match unit.superclass {
            Some(_) => std::iter::successors(above(&unit), above).collect(),
            None => classes().collect(),
        };
        ensure!(
            earlier.iter().all(|it| position(it) < position(unit)),
            "{} comes too soon in {loads:?}",
            unit.load_line()
        );
    }
    Ok(())
}

fn check_script(interpreter: &Path, directory: &Path, world: &World, seed: u64) -> Result<()> {
    let script = Script::new(world, seed, STEPS_PER_IMAGE);
    let text: String = script.lines.iter().map(|it| it.0.clone() + "\n").collect();
    fs::write(directory.join("script"), text)?;
    let mut command = Command::new(interpreter);
    let output = run(command.arg("script").current_dir(directory))?.success()?;

    let mut output = output.lines().peekable();
    let mut images = world.images.iter();
    for (line, answer) in &script.lines {
        if line.starts_with("open") {
            let loads = std::iter::from_fn(|| output.next_if(|it| it.starts_with("+load")));
            check_loads(images.next().context("an image")?, &Vec::from_iter(loads))?;
        }
        let actual = output.next().unwrap_or_default();
        ensure!(
            actual == format!("{line}: {answer}"),
            "the runtime says `{actual}`, and the model {answer}"
        );
    }
    Ok(())
}

#[test]
fn the_runtime_agrees_with_the_model() -> Result<()> {
    let stage = Stage::find()?;
    let source = Source::read(&repository().join("tests/model/interpreter.m"))?;
    for abi in ABIS {
        if !source.runs_on(abi)? {
            continue;
        }
        let interpreter = Build::new(&stage, "model/interpreter", abi, "-O0")?.program(&source)?;
        for seed in seeds()? {
            let mut random = Rng::with_seed(seed);
            let world = World::new(&mut random);
            let build = Build::new(&stage, &format!("model/{seed}"), abi, "-O0")?;
            let directory = build.directory();
            for image in 0..IMAGES {
                let path = directory.join(format!("image{image}.m"));
                fs::write(&path, world.source(image, &mut random)?)?;
                build.library(&Source::read(&path)?)?;
            }
            for _ in 0..SCRIPTS_PER_WORLD {
                check_script(&interpreter, directory, &world, random.u64(..))
                    .with_context(|| format!("{}/script", directory.display()))?;
            }
        }
    }
    Ok(())
}
