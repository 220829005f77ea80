//! How tests are chosen, run and reported.

use std::fs;

use super::{assert_failures_are_as_marked, assert_shows, class, with_fixture};
use crate::sandbox::{Expect, Sandbox};

fn with_classes(classes: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "t.m",
        classes.iter().map(|(name, methods)| class(name, methods)).collect::<String>(),
    );
    sandbox
}

#[test]
fn a_death_fails_one_test_and_the_rest_run() {
    let sandbox = with_fixture("dying.m");
    for options in ["", "--workers 3 --exclude testHang"] {
        let outcome = sandbox.oxobjc(&format!("test dying.m {options}")).outcome();
        let shows = |pattern| assert_shows(&outcome, 1, pattern);
        shows(
            "FAIL Dying/testAbort\n...\n      #[..] -[Dying testAbort] at dying.m:[..]\n  | last words",
        );
        shows("FAIL Dying/testExit\n  the process exited with status 0");
        shows("      #0  readThrough at dying.m:5\n      #1  -[Dying testFault] at dying.m:[..]");
        shows("FAIL DyingEarly/(outside any test)");
        if options.is_empty() {
            assert_failures_are_as_marked("dying.m", &outcome);
            shows("      thread 2:\n...\n      #[..] -[Dying waitFor:] at [..]");
            shows("3 passed, 6 failed, 2 skipped in [..]");
        } else {
            shows("3 passed, 5 failed, 2 skipped in [..]");
        }
    }
}

#[test]
fn an_exception_on_another_thread_is_named() {
    let methods = r#"
        - (void)raise { [NSException raise:@"Loose" format:@"why"]; }
        - (void)testA { [NSThread detachNewThreadSelector:@selector(raise) toTarget:self withObject:nil]; pause(); }
        - (void)testB {}"#;
    let outcome = with_classes(&[("T", methods)]).oxobjc("test t.m").outcome();
    assert_shows(
        &outcome,
        1,
        "FAIL T/testA\n  t.m:5: uncaught Loose: why\n...\n1 passed, 1 failed in [..]",
    );
}

#[test]
fn a_failure_after_its_test_still_fails_the_run() {
    let methods = "static id earlier;\n- (void)testA { earlier = self; }\n+ (void)tearDown { _XCTPrimitiveFail(earlier); }";
    let outcome = with_classes(&[("T", methods)]).oxobjc("test t.m").outcome();
    assert_shows(&outcome, 1, "  t.m:6: after -[T testA] had finished: failed");
}

#[test]
fn filters() {
    let both = "- (void)testEmpty {} - (void)testEmptyList {} - (void)testFull {}";
    let sandbox = with_classes(&[("Parser", both), ("Writer", both)]);
    let list = |options: &[&str]| {
        sandbox.oxobjc("test t.m --list").args(options).succeeds().replace('\n', " ")
    };
    assert_eq!(list(&["--filter", "Parser/testEmpty*"]), "Parser/testEmpty Parser/testEmptyList ");
    assert_eq!(list(&["--filter", "testFull"]), "Parser/testFull Writer/testFull ");
    assert_eq!(list(&["--filter", "Writer", "--exclude", "*Empty*"]), "Writer/testFull ");
    assert_eq!(
        list(&["--filter", "-[Parser testFull]", "--filter", "*/Writer/testEmpty()"]),
        "Parser/testFull Writer/testEmpty "
    );
    assert_shows(&sandbox.oxobjc("test t.m --filter Parser").outcome(), 0, "3 passed in [..]");
    sandbox.oxobjc("test t.m --filter Pars").fails_saying(2, "no test matches");
    sandbox.oxobjc("test t.m --debug").fails_saying(2, "6 are chosen");
}

#[test]
fn status_2_means_that_nothing_ran() {
    with_classes(&[("T", "")]).oxobjc("test t.m").fails_saying(2, "no test was found");
    let broken = with_classes(&[("T", "- (void)testA { nonsense }")]);
    broken.write("old.xml", "<testcase/>");
    assert_eq!(broken.oxobjc("test t.m --junit old.xml").outcome().status.code(), Some(2));
    assert!(!fs::read_to_string(broken.path("old.xml")).unwrap().contains("testcase"));
    let outcome = with_classes(&[("T", "+ (void)load { abort(); } - (void)testA {}")])
        .oxobjc("test t.m")
        .outcome();
    assert_shows(&outcome, 2, "  t.m:4: crashed with SIGABRT");
}

/// Each opens one end of a pipe, which waits for the other.
#[test]
fn classes_run_at_the_same_time() {
    let open = |mode| format!(r#"- (void)testMeet {{ XCTAssert(fopen("meeting", "{mode}")); }}"#);
    let sandbox = with_classes(&[("Reader", &open("r")), ("Writer", &open("w"))]);
    sandbox.command("mkfifo", "meeting").succeeds();
    assert_shows(&sandbox.oxobjc("test t.m --workers 2").outcome(), 0, "2 passed in [..]");
    assert_shows(
        &sandbox.oxobjc("test t.m --timeout 0.2 --filter Reader").outcome(),
        1,
        "[..]timed out after 0.2 s[..]",
    );
}

#[test]
fn text_stays_text_and_a_partial_run_says_so() {
    let methods = r#"
        - (void)testFails { fwrite("]]>\0\xff\x1b[2J", 9, 1, stdout); XCTFail(@"<a b=\"&\">\n\x01é"); }
        - (void)testCrashes { abort(); }
        - (void)testSkips { XCTSkip(@"<why>"); }
        - (void)testPasses {}"#;
    let sandbox = with_classes(&[("T", methods)]);
    sandbox.write("other.m", "does not compile");
    let outcome = sandbox.oxobjc("test t.m other.m --skip other.m --junit out/junit.xml").outcome();
    assert_shows(
        &outcome,
        1,
        "Left out: [..]other.m[..]\n1 passed, 2 failed, 1 skipped, 1 left out in [..]",
    );
    assert!(!outcome.stdout.contains('\x1b'));

    let script = r#"
import xml.etree.ElementTree as tree
root = tree.parse("out/junit.xml").getroot()
assert [root.get(it) for it in ("tests", "failures", "errors", "skipped")] == ["5", "1", "1", "2"]
case = root.find(".//testcase[@name='testFails']")
assert (case.get("classname"), case.get("file"), case.get("line")) == ("T", "t.m", "5")
assert case.find("failure").get("message") == 'failed - <a b="&">\n\\u{1}é', case.find("failure").attrib
assert case.find("system-out").text == "]]>\\u{0}\ufffd\\u{1b}[2J"
assert root.find(".//skipped").get("message") == "<why>"
"#;
    sandbox.command("python3", "-c").arg(script).succeeds();
}

#[test]
fn address_sanitizer_fails_the_test_that_it_stops() {
    let methods = "- (void)testA { char *it = malloc(1); free(it); *it = 1; }\n- (void)testB {}";
    let outcome = with_classes(&[("T", methods)]).oxobjc("test t.m --sanitize address").outcome();
    assert_shows(
        &outcome,
        1,
        "FAIL T/testA\n  AddressSanitizer: heap-use-after-free [..]t.m:4[..]\n...\n1 passed, 1 failed in [..]",
    );
}

#[test]
fn thread_sanitizer_passes_a_block_and_a_wait() {
    let methods = r#"- (void)testA {
        XCTestExpectation *done = [self expectationWithDescription:@"done"];
        dispatch_async(dispatch_get_global_queue(0, 0), ^{ [done fulfill]; });
        [self waitForExpectations:@[ done ]];
    }"#;
    let outcome = with_classes(&[("T", methods)]).oxobjc("test t.m --sanitize thread").outcome();
    assert_shows(&outcome, 0, "1 passed in [..]");
}

#[test]
fn coverage_survives_a_crash() {
    let methods = "- (void)testA { abort(); }\n- (void)testB {}\n- (void)unused {}";
    let sandbox = with_classes(&[("T", methods)]);
    assert_shows(
        &sandbox.oxobjc("test t.m --lcov lcov.info").outcome(),
        1,
        "Covered 2 of 3 lines (66.7%): lcov.info",
    );
    assert!(
        fs::read_to_string(sandbox.path("lcov.info")).unwrap().contains("DA:4,1\nDA:5,1\nDA:6,0\n")
    );
}

#[test]
fn the_debugger_stops_at_the_test_and_at_its_failure() {
    let sandbox =
        with_classes(&[("T", "- (void)testA { abort(); }\n- (void)testB {\nXCTFail(); }")]);
    let commands = sandbox.write("commands", "continue\nbacktrace\ncontinue\n");
    let mut debug = sandbox.command("sh", "-c");
    debug
        .arg(r#""$0" test t.m --debug --filter testB < "$1""#)
        .arg(sandbox.stage.tool())
        .arg(commands);
    let pattern = "6\tXCTFail(); }\n...\nBreakpoint 2, [..]\n...\n#[..] -[T testB] [..]\n...\n-[T testB]: FAILED";
    assert_shows(&debug.outcome(), 0, pattern);
}

#[test]
fn the_temporary_folder_is_also_below_private() {
    let test = r#"- (void)testIt {
        NSString *folder = [@"/tmp/oxobjc-" stringByAppendingString:NSUUID.UUID.UUIDString];
        NSString *private = [@"/private" stringByAppendingString:folder];
        NSFileManager *files = NSFileManager.defaultManager;
        XCTAssertTrue([files createDirectoryAtPath:private withIntermediateDirectories:YES attributes:nil error:NULL]);
        XCTAssertTrue([NSData.data writeToFile:[private stringByAppendingString:@"/a"] atomically:YES]);
        XCTAssertEqualObjects([files contentsOfDirectoryAtPath:folder error:NULL], @[ @"a" ]);
        XCTAssertTrue([files removeItemAtPath:private error:NULL]);
        XCTAssertFalse([files fileExistsAtPath:folder]);
    }"#;
    let sandbox = Sandbox::new();
    sandbox.write("Paths.m", class("Paths", test));
    assert_shows(&sandbox.oxobjc("test Paths.m").outcome(), 0, "1 passed[..]");
}
