//! Build settings, and projects that are malformed.

use std::fs;

use serde_json::json;

use super::project::Project;
use super::{build_and_run, printing, sandbox};
use crate::sandbox::{Expect, Sandbox};

fn tool(sandbox: &Sandbox) -> Project<'_> {
    let mut project = Project::new(sandbox, "P.xcodeproj");
    project.target("tool", "tool").sources(&["main.m"]);
    project
}

#[test]
fn each_layer_inherits_from_those_below() {
    let sandbox = sandbox(&[
        ("main.m", &printing("#define S(x) #x\n#define T(x) S(x)", "T(PATH)")),
        ("Config/Base.xcconfig", "\u{feff}WAY = base // first\r\nWAY[sdk=iphoneos*] = phone\r\n"),
        (
            "Config/Project.xcconfig",
            "#include \"base.xcconfig\"\n#include? \"Local.xcconfig\"\nWAY = $(WAY)_shared;\n",
        ),
        ("Target.xcconfig", "WAY[sdk=macosx*][config=Debug] = $(inherited)_mac\n"),
    ]);
    let mut project = tool(&sandbox);
    (project
        .xcconfig("project Debug", "Config/Project.xcconfig")
        .xcconfig("tool Debug", "Target.xcconfig"))
    .set("project Debug", "WAY", "$(inherited)_project")
    .set("tool Debug", "WAY", "$(inherited)_$(TARGET_NAME:upper)")
    .set("tool Debug", "GCC_PREPROCESSOR_DEFINITIONS", "PATH=$(WAY)")
    .set("tool Release", "OTHER_CFLAGS", "-DPATH=$(CONFIGURATION)")
    .write();
    assert_eq!(
        build_and_run(&sandbox, "WAY=$(inherited)_user"),
        "base_shared_project_mac_TOOL_user"
    );
    assert_eq!(build_and_run(&sandbox, "P.xcodeproj --configuration Release"), "Release");
}

#[test]
fn what_only_a_mac_takes_is_dropped_and_a_file_has_its_own_flags() {
    let main =
        printing("int manual(void);\n#warning mild", "\"%d%d\", __has_feature(objc_arc), manual()");
    let manual = "#include <string.h>\nint manual(void) { return __has_feature(objc_arc) + *strdup(\"\"); }\n";
    let sandbox =
        sandbox(&[("main.m", &main), ("manual.m", manual), ("Phone_ios.m", "#error excluded\n")]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    (project.target("tool", "tool").sources(&["main.m", "Phone_ios.m"]))
        .files("Sources", &["manual.m"], json!({"COMPILER_FLAGS": "-fno-objc-arc"}))
        .set("CLANG_ENABLE_OBJC_ARC", "YES")
        .set("GCC_C_LANGUAGE_STANDARD", "c99")
        .set("GCC_TREAT_WARNINGS_AS_ERRORS", "YES")
        .set("EXCLUDED_SOURCE_FILE_NAMES", "*_ios.m")
        .set("CONFIGURATION_BUILD_DIR", "$(SRCROOT)/build")
        .set(
            "OTHER_CFLAGS",
            "-Werror -arch arm64e -isysroot $(SDKROOT)/x -mmacosx-version-min=10.9 -fembed-bitcode \
             -Xclang -fexperimental-optimized-noescape",
        );
    project.write();
    let file = "P.xcodeproj/project.pbxproj";
    sandbox.write(file, fs::read_to_string(sandbox.path(file)).unwrap().replace('\n', "\r"));
    assert_eq!(build_and_run(&sandbox, ""), "10");
    assert!(!sandbox.path("build").exists());
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, fragment: &str) {
    let outcome = sandbox.oxobjc("build").outcome();
    let is_one_line = outcome.stderr.lines().count() == 1 && outcome.stderr.contains(fragment);
    assert!(is_one_line && outcome.status.code() == Some(1), "{outcome:?}");
}

#[test]
fn a_malformed_project_gets_one_line() {
    let sandbox = sandbox(&[("main.m", "")]);
    let deep = format!("{{ objects = {}", "(".repeat(1_000_000));
    for (text, fragment) in [
        ("", "project.pbxproj is malformed: "),
        (
            "{\n objects = {\n a = \"b; };",
            "project.pbxproj is malformed: it is not a property list",
        ),
        ("{\n<<<<<<< HEAD\n}", "is malformed: line 2 has a merge conflict"),
        ("{ objects = {}; rootObject = A; }", "is malformed: it has no root object"),
        (&deep, "is malformed: it is not a property list"),
    ] {
        sandbox.write("P.xcodeproj/project.pbxproj", text);
        assert_refused(&sandbox, fragment);
    }
}

#[test]
fn circles_and_explosions_are_refused() {
    let sandbox = sandbox(&[("main.m", ""), ("A.xcconfig", "#include \"B.xcconfig\"")]);
    tool(&sandbox).xcconfig("tool Debug", "A.xcconfig").write();
    sandbox.write("B.xcconfig", "#include \"./A.xcconfig\"");
    assert_refused(&sandbox, "A.xcconfig includes itself");
    sandbox.write("B.xcconfig", "OTHER_CFLAGS = x$(inherited)$(inherited)\n".repeat(99));
    assert_refused(
        &sandbox,
        "in the target tool: cannot expand $(OTHER_CFLAGS): it grows past 16 MiB",
    );
    sandbox.write("B.xcconfig", "\nwhat is this\n");
    assert_refused(&sandbox, "B.xcconfig: line 2: expected NAME = VALUE");

    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.push("group", "children", "group");
    project.target("a", "a").depends_on("b");
    project.target("b", "b").depends_on("a");
    project.write();
    assert_refused(&sandbox, "targets depend on one another: a -> b -> a");

    tool(&sandbox).set("tool Debug", "PRODUCT_NAME", "../../main.m").write();
    assert_refused(&sandbox, "is no place for a product");
}
