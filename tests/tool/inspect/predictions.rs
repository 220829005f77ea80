//! What `inspect` predicts is what the runtime does.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use oxobjc_tests::{Abi, Build, Source, Stage};

use super::*;

/// Those that open plug-ins of their own accord, or that the probe cannot enter.
const UNPREDICTABLE: [&str; 4] = ["//! plugin:", "-static", "//! signal:", "//! env:"];

struct Probe(Sandbox);

impl Probe {
    fn new() -> Self {
        let sandbox = sandbox_with_sources();
        let mut command =
            sandbox.command("gcc", "-shared -fPIC -Wall -Werror probe.c -o probe.so -I");
        command.arg(sandbox.stage.include_dir()).succeeds();
        Self(sandbox)
    }

    /// Launches the program, holds the report to what happens, and returns the report.
    fn compare(&self, program: &Path) -> Option<Value> {
        let outcome = self.0.oxobjc("inspect --json").arg(program).outcome();
        if outcome.stderr.contains("no Objective-C classes or categories") {
            return None;
        }
        let report: Value = serde_json::from_str(&outcome.success().unwrap()).unwrap();
        let side = |found: &Value| {
            if found["class_method"] == true { '+' } else { '-' }
        };
        let method =
            |found: &Value| format!("{} {}", text(found, "class"), text(found, "selector"));
        let found = list(&report, "collisions");
        let questions: String =
            found.iter().map(|found| format!("{} {}\n", side(found), method(found))).collect();

        let mut command = self.0.command(program, "");
        // The sandbox's path has a space, which LD_PRELOAD would split at.
        command.env("LD_PRELOAD", "./probe.so").env("LD_LIBRARY_PATH", self.0.stage.library_dir());
        command.env("QUESTIONS", self.0.write("questions", questions));
        command.env("OBJC_PRINT_LOAD_METHODS", "YES").env("OBJC_PRINT_REPLACED_METHODS", "YES");
        let outcome = command.outcome();
        assert!(outcome.status.success(), "{program:?}: {outcome:?}");
        let log = outcome.stderr;
        assert!(log.contains("launched\n"), "{program:?}: {log}");
        let after =
            |tag: &'static str| log.lines().filter_map(move |line| Some(line.split_once(tag)?.1));

        let called = after("LOAD: +[").map(|rest| rest.trim_end_matches(" load]"));
        // The runtime's own NSObject has an empty +load, which is in no file's records.
        let has_own_root = list(&report, "classes").iter().any(|class| class["name"] == "NSObject");
        let called = called.filter(|&name| has_own_root || name != "NSObject");
        assert_eq!(loads(&report), Vec::from_iter(called), "{program:?}");

        let real = |path: &str| PathBuf::from(path).canonicalize().unwrap();
        let winners = found.iter().map(|found| real(text(&found["winner"], "image")));
        assert_eq!(
            Vec::from_iter(winners),
            Vec::from_iter(after("ANSWER: ").map(real)),
            "{program:?}"
        );

        let mut predicted = BTreeSet::new();
        for found in found {
            let rivals =
                Vec::from_iter([&found["winner"]].into_iter().chain(list(found, "losers")));
            let name = |rival: &Value| {
                rival["category"]
                    .as_str()
                    .map_or("the class".into(), |name| format!("category {name}"))
            };
            for pair in rivals.windows(2) {
                predicted.insert(format!(
                    "{}[{}] of {} by {}",
                    side(found),
                    method(found),
                    name(pair[1]),
                    name(pair[0])
                ));
            }
        }
        // The methods of the runtime's own classes are in no file's records.
        let defined: BTreeSet<_> =
            list(&report, "classes").iter().map(|class| text(class, "name")).collect();
        let is_visible = |line: &&str| {
            !line.contains(" of the class ")
                || defined.contains(line[2..].split(' ').next().unwrap())
        };
        let replaced = after("REPLACED: ").filter(is_visible).map(str::to_owned);
        assert_eq!(predicted, BTreeSet::from_iter(replaced), "{program:?}");
        Some(report)
    }

    /// As `compare`, for a program in `launches/`.
    fn launch(&self, name: &str, abi: &str) -> Value {
        let name = format!("inspect/launches/{name}");
        let source = Source::read(&repository().join(format!("tests/tool/{name}.m"))).unwrap();
        let build = Build::new(&self.0.stage, &name, Abi::named(abi).unwrap(), "-O2").unwrap();
        self.compare(&build.program(&source).unwrap()).unwrap()
    }
}

#[test]
fn for_the_test_programs() {
    let (probe, stage) = (Probe::new(), Stage::find().unwrap());
    let programs = repository().join("tests/programs");
    let mut seen = BTreeMap::<_, (usize, usize)>::new();
    for area in ["load", "mixed"] {
        for entry in fs::read_dir(programs.join(area)).unwrap() {
            let path = entry.unwrap().path();
            let is_predictable =
                |text: String| !UNPREDICTABLE.iter().any(|word| text.contains(word));
            if path.extension().is_none_or(|end| end != "m")
                || !fs::read_to_string(&path).is_ok_and(is_predictable)
            {
                continue;
            }
            let source = Source::read(&path).unwrap();
            let name = path.strip_prefix(&programs).unwrap().with_extension("");
            for abi in Abi::candidates(&source).filter(|abi| source.runs_on(abi).unwrap()) {
                let build = Build::new(&stage, name.to_str().unwrap(), abi, "-O2").unwrap();
                if let Some(report) = probe.compare(&build.program(&source).unwrap()) {
                    let totals = seen.entry(abi.name).or_default();
                    totals.0 += list(&report, "load_order").len();
                    totals.1 += list(&report, "collisions").len();
                }
            }
        }
    }
    for abi in oxobjc_tests::ABIS {
        let (loads, collisions) = seen[abi.name];
        assert!(loads >= 10 && collisions >= 3, "too little was compared: {seen:?}");
    }
    println!("+load calls and collisions compared: {seen:?}");
}

#[test]
fn when_a_gnu_constructor_maps_the_apple_images() {
    let report = Probe::new().launch("mapped_first", "apple");
    assert_eq!(collisions(&report), ["Shared draw: Library > Program"]);
    let program = list(&report, "images").last().unwrap();
    assert_eq!(list(&report, "duplicates")[0]["winner"], program["path"]);
}

#[test]
fn when_an_apple_constructor_lets_waiting_calls_go() {
    let report = Probe::new().launch("held_back", "gcc");
    assert_eq!(loads(&report), ["Between", "Held", "Held(Too)", "Late", "Orphan"]);
}

#[test]
fn when_a_duplicate_class_has_load() {
    let probe = Probe::new();
    let calls = |abi| loads(&probe.launch("duplicate", abi)).len();
    assert_eq!(["gcc", "gnustep-1", "gnustep"].map(calls), [1, 2, 2]);
}

#[test]
fn for_debians_text_edit() {
    let report = Probe::new().compare(Path::new("/usr/bin/TextEdit")).unwrap();
    let counts = ["classes", "load_order", "collisions"].map(|key| list(&report, key).len());
    assert!(counts[0] > 500 && counts[1] > 1 && counts[2] > 0, "{counts:?}");
    println!("classes, +load calls and collisions: {counts:?}");
}
