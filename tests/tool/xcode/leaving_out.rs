//! What cannot be built here.

use super::project::Project;
use super::{assert_says, build_and_run, printing, sandbox, testing};
use crate::sandbox::Expect;

#[test]
fn each_thing_is_named_with_its_reason_and_the_rest_is_tested() {
    let guarded = "#if TARGET_OS_IPHONE\n#import <UIKit/UIKit.h>\n#endif";
    let sandbox = sandbox(&[
        (".gitmodules", "[submodule \"Mock\"]\n\tpath = Vendor/Mock\n"),
        ("Store.h", "#import <CoreData/CoreData.h>\n@interface Store : NSManagedObject @end\n"),
        ("Store.m", "#import \"Store.h\"\n"),
        ("Guarded.m", &testing(guarded, "Guarded", "")),
        ("Template.m", &testing("#import <UIKit/UIKit.h>", "Template", "")),
        ("Mocked.m", "#import <Mock/Mock.h>\n"),
        ("Bridged.m", "#import \"Tests-Swift.h\"\n"),
        ("Logged.m", "#import <asl.h>\n"),
        (
            "random.c",
            "#include <Security/Security.h>\nint draw(int *it) { return SecRandomCopyBytes(0, 4, it); }\n",
        ),
        ("Slow.m", "#error skipped\n"),
    ]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.target("Modern", "Modern.xctest").sources(&["a.swift", "b.swift"]);
    (project.target("Tests", "Tests.xctest").resources(&["Model.xcdatamodeld"])).sources(&[
        "c.swift",
        "Vendor/Mock/m.m",
        "Slow.m",
        "Store.m",
        "Guarded.m",
        "Template.m",
        "Mocked.m",
        "Bridged.m",
        "Logged.m",
        "random.c",
    ]);
    project.write();
    let expected = "\
        Building P.xcodeproj (macOS, Debug): Modern, Tests\n\
        Leaving out the target Modern: Swift cannot be built here\n\
        Leaving out Model.xcdatamodeld: a Core Data model needs Xcode\n\
        Leaving out c.swift: Swift cannot be built here\n\
        Leaving out Vendor/Mock/m.m: it is in the missing submodule Mock (`git submodule update --init --recursive`)\n\
        Leaving out Slow.m: skipped by --skip\n\
        Leaving out Store.m: needs CoreData (cannot find interface declaration for 'NSManagedObject'[..])\n\
        Leaving out Mocked.m: needs Mock, which is in the missing submodule Mock [..]\n\
        Leaving out Bridged.m: needs Tests-Swift.h, which comes from Swift\n\
        Leaving out Logged.m: needs <asl.h>, which only a Mac has\n\
        Compiled 3 files [..]\n...\n[..]2 passed[..]9 [..]left out[..]";
    assert_says(&sandbox.oxobjc("test --skip Slow.m").outcome(), 0, expected);
    let nothing = sandbox.oxobjc("test --target Modern").outcome();
    assert_says(&nothing, 2, "oxobjc: there is nothing that can be built here");
}

#[test]
fn a_test_for_ios_may_use_uikit_with_no_import() {
    let sandbox = sandbox(&[
        ("View.m", &testing("", "View", "[UIView new];")),
        ("Plain.m", &testing("", "Plain", "/* no UIView */")),
    ]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project
        .target("Tests", "Tests.xctest")
        .sources(&["View.m", "Plain.m"])
        .set("SDKROOT", "iphoneos");
    project.write();
    let expected =
        "Leaving out View/test[..]: needs UIKit ([..]'UIView'[..])\n...\n[..]1 passed[..]";
    assert_says(&sandbox.oxobjc("test").outcome(), 0, expected);
}

#[test]
fn a_test_for_the_mac_may_use_appkit_with_no_import() {
    let sandbox = sandbox(&[
        (
            "Colour.m",
            &testing("", "Colour", "XCTAssertEqual([[NSColor redColor] redComponent], 1);"),
        ),
        ("Drawing.m", &testing("", "Drawing", "CGContextRef context;")),
    ]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.target("Tests", "Tests.xctest").sources(&["Colour.m", "Drawing.m"]);
    project.write();
    let expected = "Leaving out Drawing/testIt: needs CoreGraphics ([..])\n...\n1 passed[..]";
    assert_says(&sandbox.oxobjc("test").outcome(), 0, expected);
}

#[test]
fn tests_that_need_only_foundation_outlive_the_rest_of_their_file() {
    let mixed = "#import <XCTest/XCTest.h>\n#import <CoreData/CoreData.h>\n\
        @interface Record : NSManagedObject @end\n@implementation Record @end\n\
        @interface Mixed : XCTestCase @end\n@implementation Mixed\n\
        - (void)testRecord { XCTAssertNotNil([Record new]); }\n\
        - (void)testPlain { XCTAssertEqual(1, 2); }\n@end\n";
    let layers = "#import <XCTest/XCTest.h>\n@interface Layers : XCTestCase @end\n\
        @implementation Layers\n- (void)testLayer { [CALayer new]; }\n- (void)testPlain {}\n@end\n";
    let sandbox = sandbox(&[("Mixed.m", mixed), ("Layers.m", layers)]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project.target("Tests", "Tests.xctest").sources(&["Mixed.m", "Layers.m"]);
    project.write();
    let expected = "\
        Leaving out Layers/testLayer: needs QuartzCore ([..]'CALayer'[..])\n\
        Leaving out Mixed/testRecord: needs CoreData ([..])\n...\n\
        [..]Mixed.m:8: [..]\n...\n1 passed, 1 failed, 2 left out[..]";
    assert_says(&sandbox.oxobjc("test").outcome(), 1, expected);
    sandbox.write("Mixed.m", mixed.replace("1, 2", "2, 2"));
    assert_says(&sandbox.oxobjc("test").outcome(), 0, "2 passed, 2 left out[..]");
}

#[test]
fn a_fresh_clone_builds_without_its_shared_settings_or_its_installed_pods() {
    let podspec = "Pod::Spec.new do |s|\n  s.source_files = 'Other/*.h', # and\n    'Kit/**/*.{h,m}'\n\
        s.exclude_files = 'Kit/Old'\n  s.library = 'z'\n  s.compiler_flags = '-arch arm64 -DA=3'\n\
        s.public_header_files = 'Other/*', 'Kit/One.h'\n\
        s.pod_target_xcconfig = { 'X' => 'Y',\n 'GCC_PREPROCESSOR_DEFINITIONS' => '$(inherited) B=2' }\n  s.test_spec do |t|\n    t.source_files = 'Spec/*'\n  end\nend\n";
    let main = printing(
        "@import Kit;\n#import \"Two.h\"",
        "\"%d%d%d\", one(), TWO, __has_feature(objc_arc)",
    );
    let sandbox = sandbox(&[
        ("Kit.podspec", podspec),
        ("Kit/One.h", "int one(void);\n"),
        (
            "Kit/a/one.m",
            "#include <zlib.h>\nint one(void) { return __has_feature(objc_arc) * (A - B) + crc32(0, 0, 0); }\n",
        ),
        ("Kit/Inner.h", "#error not public\n"),
        ("Kit/Old/old.m", "#error excluded\n"),
        ("Spec/spec.m", "#error a test\n"),
        ("Other/Two.h", "#define TWO 2\n"),
        (
            "Example/Podfile",
            "target 'tool' do\n  pod 'Kit', :path => '../'\n  pod 'Far', '~> 1'\nend\n",
        ),
        ("Example/far.m", "#import <Far/Far.h>\n"),
        ("Example/main.m", &(main + "NSObject *fromThePrefixHeader;\n")),
    ]);
    let mut project = Project::new(&sandbox, "Example/P.xcodeproj");
    (project.target("tool", "tool").sources(&["main.m", "far.m"]))
        .script("[CP] Check Pods Manifest.lock", "exit 1", &[], &[])
        .script("Test", "# Run them.\n\"${SYSTEM_DEVELOPER_DIR}/Tools/RunUnitTests\"\n", &[], &[])
        .script("Embed", "/usr/local/bin/carthage copy-frameworks", &[], &[])
        .set(
            "GCC_PREFIX_HEADER",
            "$(SYSTEM_LIBRARY_DIR)/Frameworks/Foundation.framework/Headers/Foundation.h",
        );
    project
        .xcconfig("project Debug", "Shared.xcconfig")
        .xcconfig("tool Debug", "Pods/tool.xcconfig")
        .write();
    let expected = "Leaving out Example/Shared.xcconfig: it is missing\n\
        Leaving out Example/Pods/tool.xcconfig: it has not been fetched by `pod install`\n\
        Leaving out Example/far.m: needs Far, which has not been fetched by `pod install`";
    assert_says(&sandbox.oxobjc("build").outcome(), 0, expected);
    assert_eq!(build_and_run(&sandbox, ""), "121");
}

#[test]
fn a_mistake_is_an_error_and_is_never_left_out() {
    let sandbox = sandbox(&[
        ("typo.m", "#import \"Fooo.h\"\n"),
        ("link.c", "void gone(void);\nvoid f(void) { gone(); }\n"),
    ]);
    let mut project = Project::new(&sandbox, "P.xcodeproj");
    project
        .target("Kit", "Kit.framework")
        .sources(&["deleted.m", "typo.m", "link.c"])
        .links(&["IOKit.framework"]);
    project.write();
    for (skips, expected) in [
        (
            "",
            "oxobjc: in the target Kit: [..]/deleted.m is missing; `--skip deleted.m` leaves it out",
        ),
        (
            "--skip deleted.m",
            "[..]'Fooo.h' file not found\n...\noxobjc: the build failed at: Compiling typo.m",
        ),
        ("--skip *.m", "[..]gone[..]\n...\noxobjc: the project links what is not here: IOKit"),
    ] {
        assert_says(&sandbox.oxobjc(&format!("build {skips}")).outcome(), 1, expected);
    }
}
