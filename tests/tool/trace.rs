//! `oxobjc trace`.

use std::fs;

use serde_json::Value;

use crate::sandbox::{Expect, Sandbox};

fn built(abi: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.oxobjc(&format!("cc --abi {abi} slow_launch.m -o slow")).succeeds();
    sandbox
}

#[test]
fn each_step_of_a_launch_is_recorded_on_every_abi() {
    for abi in ["apple", "gcc", "gnustep"] {
        let sandbox = built(abi);
        let outcome = sandbox.oxobjc("trace ./slow").outcome();
        assert_eq!(outcome.status.code(), Some(7), "{outcome:?}");
        for line in ["mapping, 1 image\n", "+initialize, 1 call\n", "+[Outer(Risky) load]\n"] {
            assert!(outcome.stderr.contains(line), "{abi}: {outcome:?}");
        }
        assert!(!outcome.stderr.contains("OnlyInChild"), "{abi}: {outcome:?}");

        let trace: Value =
            serde_json::from_slice(&fs::read(sandbox.path("slow.trace.json")).unwrap()).unwrap();
        let bounds = |name: &str| {
            let event =
                trace["traceEvents"].as_array().unwrap().iter().find(|event| event["name"] == name);
            let [start, duration] = ["ts", "dur"].map(|key| event.unwrap()[key].as_f64().unwrap());
            (start, start + duration)
        };
        let [image, load, initialize] =
            ["mapping ./slow", "+[Outer load]", "+[Inner initialize]"].map(bounds);
        assert!(
            image.0 <= load.0
                && load.0 <= initialize.0
                && initialize.1 <= load.1
                && load.1 <= image.1
        );
        assert!(initialize.1 - initialize.0 >= 20_000.0, "{abi}: shorter than its sleep");
        assert_eq!(trace["otherData"]["classes_realized"], 2, "{abi}");
        assert!(trace["otherData"]["runtime_bytes"].as_u64().unwrap() > 0);
    }
}

#[test]
fn a_crash_names_the_method_that_was_running() {
    let sandbox = built("apple");
    let mut crashing = sandbox.oxobjc("trace ./slow");
    crashing
        .env("CRASH", "1")
        .fails_saying(128 + libc::SIGABRT, "+[Outer(Risky) load] (did not finish)");
}

#[test]
fn a_name_stays_text_in_the_page_and_the_terminal() {
    let sandbox = built("apple");
    let name = "<b>\u{1b}[2J";
    fs::rename(sandbox.path("slow"), sandbox.path(name)).unwrap();
    let outcome =
        sandbox.oxobjc("trace -o out.json --html page.html").arg(format!("./{name}")).outcome();
    assert!(outcome.stderr.contains(r"mapping ./<b>\u{1b}[2J"), "{outcome:?}");
    let page = fs::read_to_string(sandbox.path("page.html")).unwrap();
    assert!(
        page.contains(r"mapping ./&#60;b&#62;\u{1b}[2J") && page.contains("+[Inner initialize]")
    );
}

#[test]
fn a_program_that_cannot_be_traced_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.oxobjc("trace true").fails_saying(1, "true did not load oxobjc");
    sandbox.oxobjc("trace ./absent").fails_saying(127, "cannot run ./absent");
}
