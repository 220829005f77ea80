//! Files and folders with no project.

use super::{assert_says, build_and_run, printing, sandbox, testing};
use crate::sandbox::Expect;

#[test]
fn a_package_is_tested_from_its_folders() {
    let body = r#"XCTAssertEqual(one() + TWO, THREE);
        XCTAssertNotNil([[NSBundle bundleForClass:self.class] pathForResource:@"a" ofType:@"json"]);"#;
    let sandbox = sandbox(&[
        ("Sources/Kit/include/One.h", "int one(void);\n"),
        (
            "Sources/Kit/one.m",
            "#import <Kit/One.h>\nint one(void) { return __has_feature(objc_arc); }\n",
        ),
        ("Sources/Other/Two.h", "#define TWO 2\n"),
        ("Tests/Fixtures/a.json", "{}"),
        ("Tests/Tests.m", &testing("#import <Kit/One.h>\n#import \"Two.h\"", "Tests", body)),
    ]);
    let outcome = sandbox.oxobjc("test Sources -D THREE=3 Tests --filter Tests/testIt").outcome();
    assert_says(&outcome, 0, "[..]1 passed[..]");
}

#[test]
fn files_make_a_program_if_one_has_main_and_else_a_library() {
    let sandbox = sandbox(&[
        ("Kit/Kit.h", "int kit(void);\n"),
        (
            "Kit/kit.c",
            "#include <zlib.h>\n#include <n.h>\nint kit(void) { return N + crc32(0, 0, 0); }\n",
        ),
        ("include/n.h", "#define N 5\n"),
        ("show.m", &printing("@import Kit;", "\"%d\", kit()")),
    ]);
    assert_eq!(build_and_run(&sandbox, "show.m Kit/kit.c -Iinclude -lz"), "5");
    assert_says(
        &sandbox.oxobjc("build Kit -I include -lz").outcome(),
        0,
        "[..]/products/lib[..].so",
    );
    sandbox.oxobjc("build include").fails_saying(1, "there is no source file");
}
