//! Which project, targets and tests a command means.

use super::project::Project;
use super::{assert_says, build_and_run, printing, sandbox, testing};
use crate::sandbox::{Expect, Sandbox};

/// Adds a project with a program for each SDK, which prints where it is from.
fn add_project(sandbox: &Sandbox, path: &str, sdks: &[&str]) {
    let mut project = Project::new(sandbox, &format!("{path}.xcodeproj"));
    let source = sandbox.write("main.c", printing("", "NAME"));
    for sdk in sdks {
        (project.target(sdk, sdk).sources(&[source.to_str().unwrap()]).set("SDKROOT", sdk))
            .set("GCC_PREPROCESSOR_DEFINITIONS", &format!(r#"'NAME="{path} {sdk}"'"#));
    }
    project.write();
}

#[test]
fn the_library_is_preferred_to_its_demos_and_macos_to_ios() {
    let sandbox = sandbox(&[]);
    add_project(&sandbox, "Pods/Pods", &["macosx"]);
    add_project(&sandbox, "Demo", &["macosx"]);
    add_project(&sandbox, "Source/Phone", &["watchos", "iphoneos"]);
    assert_eq!(build_and_run(&sandbox, ""), "Source/Phone iphoneos");
    add_project(&sandbox, "Source/Both", &["iphoneos", "macosx"]);
    assert_eq!(build_and_run(&sandbox, ""), "Source/Both macosx");
    assert_eq!(build_and_run(&sandbox, "Source --target watchos"), "Source/Phone watchos");

    add_project(&sandbox, "Source/Rival", &["macosx"]);
    for (arguments, message) in [
        (
            "",
            "there are several projects; name one of Source/Both.xcodeproj, Source/Rival.xcodeproj",
        ),
        ("Demo.xcodeproj --target x", "no project has the target x; the targets are macosx"),
        (
            "Demo.xcodeproj --configuration x",
            "there is no configuration x; the project has Debug, Release",
        ),
        (
            "Demo.xcodeproj --scheme x",
            "there is no scheme x with a target to build; the shared schemes are none",
        ),
        ("Demo.xcodeproj --skip x.m", "--skip x.m: the build has no such file, target or script"),
        ("Absent.xcodeproj", "cannot read Absent.xcodeproj"),
    ] {
        sandbox.oxobjc(&format!("build {arguments}")).fails_saying(1, message);
    }
}

#[test]
fn a_workspace_supplies_what_a_project_links() {
    let members = r#"<Workspace><FileRef location="container:P.xcodeproj"/>
        <Group location="group:Pods"><FileRef location="group:Pods.xcodeproj"/></Group></Workspace>"#;
    let sandbox = sandbox(&[
        ("P.xcworkspace/contents.xcworkspacedata", members),
        ("main.c", &printing("int pod(void);", "\"%d\", pod()")),
        ("Pods/pod.c", "int pod(void) { return 7; }\n"),
    ]);
    let mut pods = Project::new(&sandbox, "Pods/Pods.xcodeproj");
    pods.target("Pod", "libPod.a").sources(&["pod.c"]);
    pods.write();
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.target("tool", "tool").sources(&["main.c"]).set("OTHER_LDFLAGS", "-l\"Pod\"");
    project.write();
    assert_eq!(build_and_run(&sandbox, ""), "7");
    assert_eq!(build_and_run(&sandbox, "P.xcworkspace"), "7");
}

#[test]
fn a_scheme_or_its_test_plan_says_what_runs_and_how() {
    let body =
        r#"XCTAssertEqualObjects(NSProcessInfo.processInfo.environment[@"WHERE"], @"in Release");"#;
    let tests = testing("", "Kept", body) + &testing("", "Broken", "XCTFail();");
    let scheme = |inside: &str| {
        format!(
            r#"<Scheme><TestAction buildConfiguration="Release" shouldUseLaunchSchemeArgsEnv="YES">{inside}</TestAction>
            <LaunchAction><EnvironmentVariable key="WHERE" value="in $(CONFIGURATION)" isEnabled="YES"/></LaunchAction></Scheme>"#
        )
    };
    let testable = r#"<TestableReference skipped="NO">
        <BuildableReference BlueprintIdentifier="stale" BlueprintName="Tests" ReferencedContainer="container:P.xcodeproj"/>
        <SkippedTests><Test Identifier="Broken/testIt()"/></SkippedTests></TestableReference>"#;
    let file = "P.xcodeproj/xcshareddata/xcschemes/S.xcscheme";
    let sandbox = sandbox(&[
        ("Tests.m", &tests),
        ("Off.m", "#error turned off\n"),
        (file, &scheme(testable)),
    ]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.target("Off", "Off.xctest").sources(&["Off.m"]);
    project.target("Tests", "Tests.xctest").sources(&["Tests.m"]);
    project.write();
    let narrow = testable.replace("<Test ", r#"<Test Identifier="Kept"/><Test "#);
    sandbox.write(&file.replace("S.xc", "Narrow.xc"), scheme(&narrow));
    let passes = "Building P.xcodeproj (macOS, Release, scheme S): Tests\n...\n[..]1 passed[..]";
    assert_says(&sandbox.oxobjc("test").outcome(), 0, passes);

    let plan = r#"{"defaultOptions": {"environmentVariableEntries": [{"key": "WHERE", "value": "in Release"}]},
        "testTargets": [{"selectedTests": ["Kept"], "target": {"containerPath": "container:P.xcodeproj", "name": "Tests"}},
            {"enabled": false, "target": {"containerPath": "container:P.xcodeproj", "name": "Off"}}]}"#;
    sandbox.write("All.xctestplan", plan);
    sandbox.write(file, scheme(r#"<TestPlanReference reference="container:All.xctestplan"/>"#));
    assert_says(&sandbox.oxobjc("test --scheme S").outcome(), 0, passes);
}

#[test]
fn a_package_with_no_project_is_shown_the_form_with_files() {
    let sandbox = sandbox(&[
        ("Package.swift", ""),
        ("Sources/A/a.m", ""),
        ("Tests/t.m", ""),
        ("Example/e.m", ""),
    ]);
    let advice = "does not build from Package.swift alone; name the files and folders instead, as in `oxobjc test Sources Tests`";
    sandbox.oxobjc("test").fails_saying(2, advice);
}
