//! Xcode projects and loose files, under `oxobjc build` and `oxobjc test`.

mod building;
mod choosing;
mod leaving_out;
mod loose;
mod project;
mod settings;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use oxobjc_tests::{Outcome, compare, repository};

use crate::sandbox::{Expect, Sandbox};

/// With none of the usual fixtures.
fn sandbox(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for fixture in fs::read_dir(sandbox.path("")).unwrap() {
        fs::remove_file(fixture.unwrap().path()).unwrap();
    }
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

/// A program that prints these arguments of `printf`, and starts with `imports`.
fn printing(imports: &str, arguments: &str) -> String {
    format!("{imports}\n#include <stdio.h>\nint main(void) {{ printf({arguments}); }}\n")
}

/// A file with a test class, whose one test has this body.
fn testing(imports: &str, class: &str, body: &str) -> String {
    format!(
        "{imports}\n#import <XCTest/XCTest.h>\n@interface {class} : XCTestCase @end\n\
         @implementation {class}\n- (void)testIt {{ {body} }}\n@end\n"
    )
}

/// Runs `oxobjc build`, and gives what its last product prints.
#[track_caller]
fn build_and_run(sandbox: &Sandbox, arguments: &str) -> String {
    let products = sandbox.oxobjc(&format!("build {arguments}")).succeeds();
    sandbox.program(products.lines().last().unwrap()).succeeds()
}

/// `pattern` is as for `compare`, and may match anywhere in the standard error and then the output.
#[track_caller]
fn assert_says(outcome: &Outcome, status: i32, pattern: &str) {
    let text = format!("{}{}", outcome.stderr, outcome.stdout);
    let is_said = compare(&format!("...\n{pattern}\n...\n"), &text).is_ok();
    assert!(
        is_said && outcome.status.code() == Some(status),
        "{}, and wanted:\n{pattern}\n\n{text}",
        outcome.status
    );
}

/// When each file that matches a pattern below `folder` was written.
fn dates(folder: &Path, pattern: &str) -> BTreeMap<PathBuf, SystemTime> {
    let pattern = format!("{}/{pattern}", glob::Pattern::escape(folder.to_str().unwrap()));
    let files = glob::glob(&pattern).unwrap().map(Result::unwrap);
    files.map(|file| (file.clone(), file.metadata().unwrap().modified().unwrap())).collect()
}

#[test]
fn the_example_passes_and_only_an_edited_file_is_compiled_again() {
    let sandbox = sandbox(&[]);
    sandbox.command("cp", "-R").arg(repository().join("examples/xcode")).arg(".").succeeds();
    let sources = dates(&sandbox.path("xcode"), "**/*");
    let outcome = sandbox.oxobjc("test").outcome();
    let start = "Building xcode/Glossary.xcodeproj (macOS, Debug, scheme Glossary): GlossaryTests\nCompiled 2 files in [..] s";
    assert_says(&outcome, 0, &format!("{start}\n...\n[..]3 passed[..]"));
    assert_eq!(dates(&sandbox.path("xcode"), "**/*"), sources);

    let objects = || dates(&sandbox.path("cache"), "**/*.o");
    let before = objects();
    sandbox.oxobjc("test").succeeds();
    assert_eq!(objects(), before);

    let source = sandbox.path("xcode/Glossary/GLGlossary.m");
    let edited =
        fs::read_to_string(&source).unwrap().replace("_meanings[term.lowercaseString];", "nil;");
    fs::write(source, edited).unwrap();
    assert_says(
        &sandbox.oxobjc("test").outcome(),
        1,
        "Compiled 1 file in [..] s\n...\n[..]2 failed[..]",
    );
    let rebuilt: Vec<_> =
        objects().into_iter().filter(|(file, date)| before[file] != *date).collect();
    assert!(
        matches!(&rebuilt[..], [(only, _)] if only.to_string_lossy().contains("GLGlossary")),
        "{rebuilt:?}"
    );
}
