//! Headers, libraries, resources and scripts.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::project::Project;
use super::{assert_says, build_and_run, printing, sandbox, testing};
use crate::sandbox::Expect;

#[test]
fn headers_are_found_in_every_way_that_xcode_finds_them() {
    let imports = "@import Kit;\n#import <Kit/Inner.h>\n#import \"Far.h\"\n#import \"sub/WRONG.h\"\n\
        #import <Deep.h>\n#import <string.h>";
    let sandbox = sandbox(&[
        ("Kit/Kit.h", "int kit(void);\nextern double KitVersionNumber;\n"),
        ("Kit/Inner.h", "#define INNER 2\n"),
        ("Kit/kit.m", "#import <Kit/Kit.h>\nint kit(void) { return 1; }\n"),
        ("Else/where/Far.h", "#define FAR 3\n"),
        ("Else/String.h", "#error this is not the system's\n"),
        ("Tool/Sub/Wrong.h", "#define WRONG 4\n"),
        ("Vendor/a/b/Deep.h", "#define DEEP 5\n"),
        ("Tool/Prefix.pch", "#define PREFIX 6\n"),
        (
            "Tool/main.m",
            &printing(
                imports,
                "\"%d%d%d%d%d%d %g\", kit(), INNER, FAR, WRONG, DEEP, PREFIX, KitVersionNumber",
            ),
        ),
    ]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.file("Else/where/Far.h");
    project.file("Else/String.h");
    (project.target("Kit", "Kit.framework").sources(&["KIT/Kit.m"]))
        .headers("Public", &["Kit/Kit.h"])
        .headers("Private", &["Kit/Inner.h"])
        .set("DEFINES_MODULE", "YES")
        .set("VERSIONING_SYSTEM", "apple-generic")
        .set("CURRENT_PROJECT_VERSION", "7.5.1");
    (project.target("tool", "tool").sources(&["Tool/main.m"]).links(&["Kit.framework"]))
        .set("HEADER_SEARCH_PATHS", "$(SRCROOT)/vendor/**")
        .set("GCC_PREFIX_HEADER", "Tool/prefix.pch");
    project.write();
    assert_eq!(build_and_run(&sandbox, ""), "123456 7.5");

    sandbox.write("Kit/Inner.h", "#define INNER 0\n");
    assert_eq!(build_and_run(&sandbox, ""), "103456 7.5");
}

#[test]
fn a_static_library_in_another_project_keeps_its_categories_and_its_libraries() {
    let category = "#import <objc/NSObject.h>\n#import <zlib.h>\n@implementation NSObject (Sum)\n\
        + (long)sum { return crc32(0, (const Bytef *)\"a\", 1); }\n@end\n";
    let declaration = "#import <objc/NSObject.h>\n@interface NSObject (Sum)\n+ (long)sum;\n@end";
    let main = printing(declaration, "\"%lx\", [NSObject sum]");
    let sandbox = sandbox(&[("Sub/sum.m", category), ("main.m", &main)]);
    let mut library = Project::new(&sandbox, "Sub/Sub.xcodeproj");
    library
        .target("Sum", "libSum.a")
        .sources(&["sum.m"])
        .links(&["libz.1.tbd", "libunheard-of.dylib"]);
    library.write();
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.file("Sub/Sub.xcodeproj");
    (project
        .target("tool", "tool")
        .sources(&["main.m"])
        .links(&["libSum.a", "CoreData.framework"]))
    .set("OTHER_LDFLAGS", "-ObjC -dead_strip -Wl,-no_compact_unwind -weak_framework UIKit -lc++");
    project.write();
    assert_eq!(build_and_run(&sandbox, ""), "e8b7be43");
}

#[test]
fn a_hosted_test_sees_its_application_and_resources_come_and_go() {
    let body = r#"NSBundle *bundle = [NSBundle bundleForClass:self.class];
        XCTAssertEqual(answer(), 42);
        XCTAssertEqualObjects(bundle.infoDictionary[@"Greeting"], @"<Tests> & more");
        XCTAssertNotNil([bundle pathForResource:@"b" ofType:@"txt" inDirectory:@"Folder"]);
        XCTAssertNotNil([bundle URLForResource:@"Folder/b" withExtension:@"txt"]);
        XCTAssertNotNil([bundle URLForResource:@"Folder" withExtension:nil]);
        NSBundle *host = [NSBundle bundleForClass:NSClassFromString(@"Host")];
        XCTAssertEqualObjects(host.bundlePath.lastPathComponent, @"App.app");
        XCTAssertNotNil([bundle pathForResource:@"c" ofType:@"txt" inDirectory:@"Art.bundle/Resources"]);
        XCTAssertNotNil([bundle pathForResource:@"a" ofType:@"txt"], @"lost a");"#;
    let sandbox = sandbox(&[
        ("app.c", "int answer(void) { return 42; }\nint main(void) { return 1; }\n"),
        ("Host.m", "#import <Foundation/Foundation.h>\n@implementation Host : NSObject @end\n"),
        ("Tests.m", &testing("int answer(void);", "Hosted", body)),
        ("Info.plist", "{ Greeting = \"<$(PRODUCT_NAME)> & more\"; }"),
        ("Data/a.txt", ""),
        ("Data/Folder/b.txt", ""),
        ("c.txt", ""),
    ]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.target("App", "App.app").sources(&["app.c", "Host.m"]);
    project.target("Art", "Art.bundle").resources(&["c.txt"]);
    (project.target("Tests", "Tests.xctest").sources(&["Tests.m"]))
        .resources(&["Data/a.txt", "Data/Folder", "Art.bundle"])
        .set("INFOPLIST_FILE", "Info.plist")
        .set("TEST_HOST", "$(BUILT_PRODUCTS_DIR)/App.app/Contents/MacOS/App");
    project.write();
    assert_says(&sandbox.oxobjc("test").outcome(), 0, "[..]1 passed[..]");
    assert_says(&sandbox.oxobjc("test --skip a.txt").outcome(), 1, "[..]lost a[..]");
}

#[test]
fn scripts_are_shown_and_run_when_xcode_would_run_them() {
    let main = printing("#include \"made.h\"\nextern int made;", "\"%d %d\", MADE, made");
    let sandbox = sandbox(&[("main.c", &main), ("number", "1"), ("other", "2")]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    let source =
        json!({"isa": "PBXFileReference", "path": "made.c", "sourceTree": "DERIVED_FILE_DIR"});
    project.add("made.c", source);
    let declared = r#"echo "int made = $(< "$SCRIPT_INPUT_FILE_0");" > "$SCRIPT_OUTPUT_FILE_0""#;
    let undeclared = r##"echo "#define MADE $(cat number)" > "$DERIVED_FILE_DIR/made.h""##;
    (project.target("tool", "tool"))
        .script("Declared", declared, &["$(SRCROOT)/other"], &["$(DERIVED_FILE_DIR)/made.c"])
        .script("Always", undeclared, &[], &[])
        .sources(&["main.c", "made.c"])
        .script(
            "After",
            r#""$BUILT_PRODUCTS_DIR/$EXECUTABLE_PATH"; echo " in $CONFIGURATION"; test ! -e stop"#,
            &[],
            &[],
        );
    project.write();
    let shown = format!(
        "Running the script Declared:\n    {declared}\nRunning the script Always:\n...\n1 2 in Debug"
    );
    assert_says(&sandbox.oxobjc("build").outcome(), 0, &shown);

    sandbox.write("number", "3");
    assert_says(
        &sandbox.oxobjc("build").outcome(),
        0,
        "Building [..]\nRunning the script Always:\n...\n3 2 in Debug",
    );
    sandbox.write("other", "4");
    sandbox.write("stop", "");
    let failure = "3 4 in Debug\noxobjc: the script After failed (exit status: 1); `--skip After` leaves it out";
    assert_says(&sandbox.oxobjc("build").outcome(), 1, failure);
    assert_says(
        &sandbox.oxobjc("build --skip After").outcome(),
        0,
        "Built in [..], with 1 left out",
    );
}

#[test]
fn a_synchronized_folder_gives_its_files_but_for_the_exceptions() {
    let sandbox = sandbox(&[
        ("Code/main.c", &printing("#include \"b.h\"", "\"%d\", b()")),
        ("Code/Below/b.h", "int b(void);\n"),
        ("Code/Below/b.c", "int c(void);\nint b(void) { return FLAG + c(); }\n"),
        ("Code/not.c", "#error excepted\n"),
        ("Code/phone.c", "#error for another platform\n"),
        ("Other/c.c", "int c(void) { return 2; }\n"),
        ("Other/d.c", "#error not a member\n"),
    ]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.target("tool", "tool").sources(&[]);
    for (folder, exception) in [("Code", "not.c"), ("Other", "c.c")] {
        let set = json!({
            "isa": "PBXFileSystemSynchronizedBuildFileExceptionSet", "target": "tool", "membershipExceptions": [exception],
            "additionalCompilerFlagsByRelativePath": {"Below/b.c": "-DFLAG=40"},
            "platformFiltersByRelativePath": {"phone.c": ["ios"]},
        });
        let group = json!({"isa": "PBXFileSystemSynchronizedRootGroup", "path": folder, "exceptions": [exception]});
        project.add(exception, set).add(folder, group).push("group", "children", folder);
    }
    project.push("tool", "fileSystemSynchronizedGroups", "Code");
    project.write();
    assert_eq!(build_and_run(&sandbox, ""), "42");
}

#[test]
fn names_and_settings_stay_text() {
    let folder = "it's $(touch x) `touch x` ; a|b: #é";
    let file = "-a $x & \"b\".c";
    let sandbox =
        sandbox(&[(&format!("{folder}/{file}"), &printing("#include <h.h>", "\"%s\", TEXT"))]);
    sandbox.write(&format!("{folder}/inc/h.h"), "");
    let mut project = Project::new(&sandbox, &format!("{folder}/a;b.xcodeproj"));
    (project.target("$t; touch x", "a b|c").sources(&[file]))
        .set("HEADER_SEARCH_PATHS", "$(SRCROOT)/inc")
        .set("GCC_PREPROCESSOR_DEFINITIONS", r#"'TEXT="`touch x`; > $ #"'"#);
    project.write();
    assert_eq!(build_and_run(&sandbox, "--build-folder out"), "`touch x`; > $ #");
    assert!(super::dates(&sandbox.path(""), "**/x").is_empty());

    let database = fs::read(sandbox.path("out/compile_commands.json")).unwrap();
    let database: Value = serde_json::from_slice(&database).unwrap();
    assert!(Path::new(database[0]["file"].as_str().unwrap()).ends_with(file));
    let mut words =
        database[0]["arguments"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    sandbox.command(words.next().unwrap(), "").args(words).succeeds();
}

#[test]
fn tests_may_have_the_name_of_their_framework_and_import_libxml2() {
    let body = "XCTAssertEqual(length(), 3); xmlNodePtr node;";
    let sandbox = sandbox(&[
        (
            "kit.c",
            "#include <libxml/tree.h>\nint length(void) { return xmlStrlen(BAD_CAST \"abc\"); }\n",
        ),
        ("Tests.m", &testing("@import libxml2.tree;\nint length(void);", "Tests", body)),
    ]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.target("Kit", "Kit.framework").sources(&["kit.c"]).links(&["libxml2.tbd"]);
    project.target("Tests", "Kit.xctest").sources(&["Tests.m"]).links(&["Kit.framework"]);
    project.write();
    assert_says(&sandbox.oxobjc("test").outcome(), 0, "1 passed[..]");
}
