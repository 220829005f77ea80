//! `@import`, and `-fmodules` as Xcode sets it.

use crate::sandbox::{Expect, Sandbox};

const MAIN: &str = r#"
int main(void) {
    @autoreleasepool {
        printf("%s %lu", @"boxed".UTF8String, @(NSMakeRange(1, strlen("abc"))).rangeValue.length);
    }
}"#;

#[test]
fn an_import_needs_no_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("a.m", format!("@import Foundation;{MAIN}"));
    for abi in ["apple", "foundation"] {
        let output = sandbox.oxobjc(&format!("run --abi {abi} -Wall -Werror a.m")).succeeds();
        assert_eq!(output, "boxed 3");
    }
    sandbox.oxobjc("cc -fno-modules -c a.m").fails_saying(1, "modules are disabled");
}

#[test]
fn modules_and_headers_mix_in_any_order() {
    let sandbox = Sandbox::new();
    let headers = "#import <objc/runtime.h>\n#import <objc/NSObject.h>\n#include <pthread.h>\n\
        #include <dispatch/dispatch.h>\n#import <Foundation/NSArray.h>\n";
    let modules = "@import Darwin.C.stdio; @import ObjectiveC.runtime; @import Dispatch;\n\
        @import os.log; @import CommonCrypto; @import CoreFoundation; @import CoreGraphics;\n\
        @import Foundation.NSString; @import Cocoa;\n";
    sandbox.write("a.m", format!("{headers}{modules}{MAIN}"));
    sandbox.write("b.m", format!("{modules}{headers}NSWindow *window; os_log_t journal;"));
    sandbox.oxobjc("cc -fmodules -fobjc-arc -Wall -Werror a.m b.m -framework Cocoa").succeeds();
    assert_eq!(sandbox.program("a.out").succeeds(), "boxed 3");
}

#[test]
fn a_framework_of_ones_own_passes_foundation_on() {
    let sandbox = Sandbox::new();
    sandbox.write("Shop/module.modulemap", r#"module Shop { umbrella header "Shop.h" export * }"#);
    sandbox.write(
        "Shop/Shop.h",
        "#import <Foundation/Foundation.h>\n@protocol Shop <NSCopying>\n@end",
    );
    sandbox.write("a.m", format!("@import Shop;\nid<Shop> shop;{MAIN}"));
    assert_eq!(sandbox.oxobjc("run -fmodules -I. -Wall -Werror a.m").succeeds(), "boxed 3");
}

#[test]
fn the_runtime_can_be_imported_without_foundation() {
    let sandbox = Sandbox::new();
    let main = r#"int main(void) { printf("%s", object_getClassName([NSObject new])); }"#;
    sandbox.write("a.m", format!("@import ObjectiveC; @import Darwin;\n{main}"));
    assert_eq!(sandbox.oxobjc("run a.m").succeeds(), "NSObject");
}
