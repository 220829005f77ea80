//! Each example prints what the file beside it says.

use std::fs;

use oxobjc_tests::{compare, repository};

use crate::sandbox::{Expect, Sandbox};

#[test]
fn examples_print_what_they_promise() {
    let sandbox = Sandbox::new();
    let files = fs::read_dir(repository().join("examples")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let sources: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "m")).collect();
    assert!(!sources.is_empty());
    for source in sources {
        let outcome = sandbox.oxobjc("run -Wall -Werror").arg(&source).outcome();
        let expected = fs::read_to_string(source.with_extension("out")).unwrap();
        let checked = outcome.success().and_then(|text| compare(&expected, &text));
        checked.unwrap_or_else(|error| panic!("{}: {error}", source.display()));
    }
}

#[test]
fn the_runtime_tells_its_side_of_the_lifecycle() {
    let sandbox = Sandbox::new();
    let mut cc = sandbox.oxobjc("cc -fobjc-arc -o lifecycle");
    cc.arg(repository().join("examples/lifecycle.m")).succeeds();
    assert_eq!(sandbox.program("lifecycle").outcome().stderr, "");
    for (option, subject) in [
        ("OBJC_PRINT_LOAD_METHODS", "AudioPlugin(Effects) load"),
        ("OBJC_PRINT_CLASS_SETUP", "Greeter"),
        ("OBJC_PRINT_INITIALIZE_METHODS", "Greeter initialize"),
        ("OBJC_PRINT_REPLACED_METHODS", "Greeter greeting"),
    ] {
        let log = sandbox.program("lifecycle").env(option, "YES").outcome();
        assert!(log.stderr.contains(subject), "{option}: {log:?}");
    }
}
