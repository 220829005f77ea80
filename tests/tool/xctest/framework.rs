//! What tests can call.

use oxobjc_tests::compare;

use super::{assert_failures_are_as_marked, assert_shows, class, fixture, with_fixture};
use crate::sandbox::{Expect, Sandbox};

#[test]
fn assertions_give_their_values_and_lines() {
    let outcome = with_fixture("assertions.m").oxobjc("test assertions.m -Wall -Werror").outcome();
    assert_failures_are_as_marked("assertions.m", &outcome);
    assert_shows(&outcome, 1, "2 passed, 9 failed, 1 skipped in [..]");
}

#[test]
fn assertions_compile_as_cxx_and_without_arc() {
    let sandbox = with_fixture("assertions.m");
    sandbox.oxobjc("cc -fsyntax-only -Wall -Werror -x objective-c++ assertions.m").succeeds();
}

#[test]
fn what_set_up_autoreleases_lasts_until_tear_down_has_run() {
    let methods = r"static __weak id fixture;
- (void)setUp { XCTAssertNil(fixture); fixture = [[NSObject new] autorelease]; }
- (void)tearDown { XCTAssertNotNil(fixture); }
- (void)testFirst { XCTAssertNotNil(fixture); }
- (void)testSecond { XCTAssertNotNil(fixture); }";
    let sandbox = Sandbox::new();
    sandbox.write("pool.m", class("Pool", methods));
    let outcome = sandbox.oxobjc("test pool.m -fno-objc-arc -fobjc-weak").outcome();
    assert_shows(&outcome, 0, "2 passed in [..]");
}

#[test]
fn waits_and_measurements() {
    let outcome = with_fixture("waiting.m").oxobjc("test waiting.m").outcome();
    assert_failures_are_as_marked("waiting.m", &outcome);
    assert_shows(
        &outcome,
        1,
        "ok   Measuring/testBlock\n  measured time: mean [..] s, standard deviation [..], of 10 runs",
    );
    assert_shows(&outcome, 1, "  measured processor time: [..] of 3 runs");
    assert_shows(&outcome, 1, "13 passed, 6 failed in [..]");
}

#[test]
fn a_program_that_links_it_runs_each_step_in_order() {
    let sandbox = with_fixture("order.m");
    sandbox.oxobjc("cc -fobjc-arc order.m -framework XCTest -o order").succeeds();
    let outcome = sandbox.program("order").outcome();
    compare(&fixture("order.out"), &outcome.stdout).unwrap();
    assert_eq!(outcome.status.code(), Some(1));
    assert_shows(
        &sandbox.command(sandbox.path("order"), "-XCTest Forms/testKnown").outcome(),
        0,
        "All tests has 1",
    );
    assert_shows(
        &sandbox.command(sandbox.path("order"), "-XCTest Nothing").outcome(),
        2,
        "xctest: no test was found",
    );

    // Tests that share a name are each counted, and go to a second process intact.
    assert_shows(
        &sandbox.oxobjc("test order.m --workers 3").outcome(),
        1,
        "7 passed (1 with expected failures), 2 failed, 3 skipped in [..]",
    );
}

#[test]
fn a_bundle_has_its_resources() {
    let sandbox = Sandbox::new();
    sandbox.write("Tests/greeting.txt", "hello");
    let methods = r#"
        - (void)testResource {
            NSBundle *bundle = [NSBundle bundleForClass:self.class];
            NSURL *url = [bundle URLForResource:@"greeting" withExtension:@"txt"];
            XCTAssertEqualObjects([NSString stringWithContentsOfURL:url encoding:NSUTF8StringEncoding error:NULL], @"hello");
            XCTAssertEqual([bundle classNamed:@"Bundled"], self.class);
            XCTAssertEqual([NSBundle bundleWithIdentifier:bundle.bundleIdentifier], bundle);
        }"#;
    sandbox.write("Tests/Bundled.m", class("Bundled", methods));
    assert_shows(&sandbox.oxobjc("test Tests").outcome(), 0, "1 passed in [..]");
}

#[test]
fn a_principal_class_is_made_and_a_framework_is_a_bundle() {
    let sandbox = Sandbox::new();
    let info = |key, value| {
        format!(
            "<?xml version='1.0'?><plist><dict><key>{key}</key><string>{value}</string></dict></plist>"
        )
    };
    sandbox
        .write("Kit.framework/Resources/Info.plist", info("CFBundleIdentifier", "org.example.Kit"));
    sandbox.write("T.xctest/Resources/Info.plist", info("NSPrincipalClass", "Kit"));
    let kit = r#"
        #import <Foundation/Foundation.h>
        @interface Kit : NSObject @end
        @implementation Kit
        - (id)init { puts("principal"); return [super init]; }
        @end"#;
    let methods = r#"
        - (void)testKit {
            NSBundle *kit = [NSBundle bundleWithIdentifier:@"org.example.Kit"];
            XCTAssertEqual([NSBundle bundleForClass:NSClassFromString(@"Kit")], kit);
            XCTAssert([kit.resourcePath hasSuffix:@"/Kit.framework/Resources"]);
            XCTAssert([kit.executablePath hasSuffix:@"/Kit.framework/Kit"]);
        }"#;
    sandbox.write("kit.m", kit);
    sandbox.write("t.m", class("T", methods));
    sandbox
        .oxobjc("cc -shared -fPIC kit.m -framework Foundation -Wl,-soname,Kit -o Kit.framework/Kit")
        .succeeds();
    let link = "-Wl,--no-as-needed Kit.framework/Kit -Wl,-rpath,$ORIGIN/../Kit.framework";
    sandbox
        .oxobjc(&format!("cc -shared -fPIC t.m -framework XCTest {link} -o T.xctest/T"))
        .succeeds();
    sandbox.oxobjc("cc -xc /dev/null -framework XCTest -o host").succeeds();
    let shown =
        sandbox.program("host").env("XCTestBundlePath", sandbox.path("T.xctest")).succeeds();
    assert_eq!(shown, "principal\n-[T testKit]: passed\n");
}

#[test]
fn attachments_are_kept_for_a_failure_or_on_request() {
    let sandbox = Sandbox::new();
    let methods = r#"
        - (void)attach:(NSString *)text lifetime:(XCTAttachmentLifetime)lifetime {
            XCTAttachment *it = [XCTAttachment attachmentWithString:text];
            it.lifetime = lifetime;
            [self addAttachment:it];
        }
        - (void)testA { [self attach:@"dropped" lifetime:XCTAttachmentLifetimeDeleteOnSuccess]; }
        - (void)testB { [self attach:@"failed" lifetime:XCTAttachmentLifetimeDeleteOnSuccess]; XCTFail(); }
        - (void)testC { [self attach:@"kept" lifetime:XCTAttachmentLifetimeKeepAlways]; }"#;
    sandbox.write("t.m", class("T", methods));
    let shown = sandbox.oxobjc("test t.m").outcome().stdout;
    let files = shown.lines().filter_map(|line| line.strip_prefix("  attached "));
    assert_eq!(
        Vec::from_iter(files.map(|it| std::fs::read_to_string(it).unwrap())),
        ["failed", "kept"]
    );
}
