//! The XCTest framework, and `oxobjc test`.

mod framework;
mod running;

use std::fs;

use oxobjc_tests::{Outcome, compare, repository};

use crate::sandbox::Sandbox;

fn fixture(name: &str) -> String {
    fs::read_to_string(repository().join("tests/tool/xctest/fixtures").join(name)).unwrap()
}

fn with_fixture(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, fixture(name));
    sandbox
}

/// A file with one class, `name`, whose implementation is `methods`.
fn class(name: &str, methods: &str) -> String {
    format!(
        "#import <XCTest/XCTest.h>\n@interface {name} : XCTestCase @end\n@implementation {name}\n{methods}\n@end\n"
    )
}

/// The failures that are reported in the fixture must be just those that its `//> MESSAGE` comments give.
#[track_caller]
fn assert_failures_are_as_marked(name: &str, outcome: &Outcome) {
    let text = fixture(name);
    let marked = text
        .lines()
        .zip(1..)
        .filter_map(|(line, number)| Some(format!("{number}: {}\n", line.split_once("//> ")?.1)));
    let prefix = format!("  {name}:");
    let reported =
        outcome.stdout.lines().filter_map(|line| line.strip_prefix(&prefix)?.split_once(": "));
    let mut reported =
        Vec::from_iter(reported.map(|(number, text)| (number.parse::<u32>().unwrap(), text)));
    reported.sort();
    let reported: String =
        reported.iter().map(|(number, text)| format!("{number}: {text}\n")).collect();
    if let Err(difference) = compare(&String::from_iter(marked), &reported) {
        panic!("{difference}\n{}{}", outcome.stdout, outcome.stderr);
    }
}

/// `pattern` is as for `compare`, and may match anywhere.
#[track_caller]
fn assert_shows(outcome: &Outcome, status: i32, pattern: &str) {
    let is_shown = compare(&format!("...\n{pattern}\n...\n"), &outcome.stdout).is_ok();
    let Outcome { stdout, stderr, .. } = outcome;
    assert!(
        is_shown && outcome.status.code() == Some(status),
        "{}, and wanted:\n{pattern}\n\n{stdout}{stderr}",
        outcome.status
    );
}
