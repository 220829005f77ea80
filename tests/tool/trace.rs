//! `oxobjc trace`.

use std::fs;

use serde_json::Value;

use crate::sandbox::{Expect, Sandbox};

fn built(abi: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.oxobjc(&format!("cc --abi {abi} slow_launch.m -o slow")).succeeds();
    sandbox
}

fn read_trace(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&fs::read(sandbox.path(name)).unwrap()).unwrap()
}

/// When the event of this name starts and ends.
fn bounds(trace: &Value, name: &str) -> (f64, f64) {
    let event = trace["traceEvents"].as_array().unwrap().iter().find(|it| it["name"] == name);
    let event = event.unwrap_or_else(|| panic!("no {name} in {trace}"));
    let [start, duration] = ["ts", "dur"].map(|key| event[key].as_f64().unwrap());
    (start, start + duration)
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

        let trace = read_trace(&sandbox, "slow.trace.json");
        let [image, load, initialize] =
            ["mapping ./slow", "+[Outer load]", "+[Inner initialize]"].map(|it| bounds(&trace, it));
        assert!(
            image.0 <= load.0
                && load.0 <= initialize.0
                && initialize.1 <= load.1
                && load.1 <= image.1
        );
        assert!(initialize.1 - initialize.0 >= 20_000.0, "{abi}: shorter than its sleep");
        assert!(trace["otherData"]["main_us"].as_f64().unwrap() >= image.1, "{abi}");
        assert_eq!(trace["otherData"]["classes_realized"], 2, "{abi}");
        assert!(trace["otherData"]["runtime_bytes"].as_u64().unwrap() > 0);
    }
}

/// A C library that knows nothing of the runtime, a plug-in, and the program's own C++.
#[test]
fn each_constructor_is_named_and_main_follows_them() {
    let sandbox = Sandbox::new();
    let library = |function: &str| {
        format!(
            "int usleep(unsigned);\n__attribute__((constructor)) static void {function}(void) {{ usleep(20000); }}"
        )
    };
    sandbox.write("early.c", library("early"));
    sandbox.write("plugin.c", library("plugged"));
    sandbox.command("cc", "-shared -fPIC early.c -o libearly.so").succeeds();
    sandbox.command("cc", "-shared -fPIC plugin.c -o plugin.so").succeeds();
    sandbox.write(
        "app.mm",
        r#"#include <dlfcn.h>
        #include <objc/runtime.h>
        static int seen;
        __attribute__((constructor)) void opener(int count, char **) { seen = count; dlopen("./plugin.so", RTLD_NOW); }
        extern "C" __attribute__((constructor)) void after(void) { seen *= 10; }
        int main(void) { return objc_getClass("NSObject") ? seen : 0; }"#,
    );
    for flags in ["-pie", "-no-pie -Wl,-z,norelro"] {
        let link = "-lobjc -Wl,--no-as-needed ./libearly.so -o app";
        sandbox.oxobjc(&format!("cc app.mm {flags} {link}")).succeeds();
        // The shell has constructors too, which are left out.
        let mut command = sandbox.oxobjc("trace -o app.json sh -c");
        command.arg("./app a b").fails_saying(30, " ms  until main\n");

        let trace = read_trace(&sandbox, "app.json");
        let [early, opener, plugged, after] = [
            "early in libearly.so",
            "opener(int, char**) in app",
            "plugged in plugin.so",
            "after in app",
        ]
        .map(|name| bounds(&trace, &format!("constructor {name}")));
        let [linked, main] =
            ["linked_us", "main_us"].map(|key| trace["otherData"][key].as_f64().unwrap());
        let times = [early.0, early.1, opener.0, plugged.0, plugged.1, opener.1, after.0, main];
        assert!(linked <= early.0 && times.is_sorted(), "{times:?}");
        assert!(early.1 - early.0 >= 20_000.0 && plugged.1 - plugged.0 >= 20_000.0);
    }

    sandbox.command("strip", "libearly.so").succeeds();
    let report = sandbox.oxobjc("trace --top 1000 ./app").outcome().stderr;
    let mut lines = report.lines().filter(|line| line.ends_with(" in libearly.so")).peekable();
    assert!(lines.peek().is_some() && lines.all(|it| it.contains("constructor 0x")), "{report}");
}

#[test]
fn a_crash_names_the_method_that_was_running() {
    let sandbox = built("apple");
    let mut crashing = sandbox.oxobjc("trace ./slow");
    crashing
        .env("CRASH", "1")
        .fails_saying(128 + libc::SIGABRT, "+[Outer(Risky) load] (did not finish)");
    crashing.fails_saying(128 + libc::SIGABRT, "until main, which was not reached");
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
