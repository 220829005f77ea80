//! `--abi foundation`: linking for it, and running on it.

use crate::sandbox::{Expect, Sandbox};

#[test]
fn a_missing_package_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.m", "#import <Foundation/Foundation.h>\n");
    let config = sandbox.script("bin/gnustep-config", "echo /nonexistent");
    let path = format!("{}:/usr/bin", config.parent().unwrap().display());
    for command in ["run --abi foundation a.m", "cc --abi foundation -c a.m"] {
        let mut command = sandbox.oxobjc(command);
        command.env("PATH", &path).fails_saying(1, "apt install libgnustep-base-dev");
    }
}

#[test]
fn a_plugin_has_blocks_and_weak_references_in_a_program_that_links_base_first() {
    let sandbox = Sandbox::new();
    // NSBundle has a -release of its own, and NSArray calls its block from inside Base.
    let plugin = "#import <Foundation/Foundation.h>
        static __weak id current;
        static int was_nil;
        @interface Theme : NSBundle @end
        @implementation Theme
        - (void)dealloc { was_nil = current == nil; }
        @end
        static NSArray *adders(NSNumber *term) { return @[ ^(int n) { return n + term.intValue; } ]; }
        int answer(void) {
            @autoreleasepool {
                Theme *theme = [[Theme alloc] initWithPath:@\"/usr/include\"];
                current = theme;
            }
            @autoreleasepool {
                __block int sum = 0;
                [adders(@40) enumerateObjectsUsingBlock:^(id block, NSUInteger _, BOOL *stop) {
                    if ([block isKindOfClass:[NSObject class]]) sum += ((int (^)(int))block)(1);
                }];
                return sum + was_nil;
            }
        }";
    let host = "#include <dlfcn.h>
        int main(void) {
            int (*answer)(void) = dlsym(dlopen(\"./plugin.so\", RTLD_NOW), \"answer\");
            return answer();
        }";
    sandbox.write("plugin.m", plugin);
    sandbox.write("host.c", host);
    sandbox.command("gcc", "host.c -o host -Wl,--no-as-needed -lgnustep-base").succeeds();
    for binding in ["now", "lazy"] {
        let flags = format!("-fobjc-arc -shared -fPIC -Wl,-z,{binding} plugin.m -o plugin.so");
        sandbox.oxobjc(&format!("cc --abi foundation {flags}")).succeeds();
        for preloaded in ["", "liboxobjc.so.0"] {
            let outcome =
                sandbox.oxobjc(&format!("run env LD_PRELOAD={preloaded} ./host")).outcome();
            assert_eq!((outcome.status.code(), &*outcome.stderr), (Some(42), ""));
        }
    }
}

#[test]
fn base_is_known_under_any_file_name() {
    let sandbox = Sandbox::new();
    let source = "#import <Foundation/Foundation.h>
        int main(void) {
            __weak id weak;
            @autoreleasepool {
                id strong = [NSMutableArray array];
                weak = strong;
                if (!weak) return 1;
            }
            return weak ? 2 : 42;
        }";
    sandbox.write("a.m", source);
    sandbox.oxobjc("cc --abi foundation -fobjc-arc a.m").succeeds();
    // A preloaded copy has the soname that the program asks for.
    let base = sandbox.command("gcc", "-print-file-name=libgnustep-base.so").succeeds();
    std::fs::copy(base.trim(), sandbox.path("bundled.so")).unwrap();
    sandbox.oxobjc("run env LD_PRELOAD=./bundled.so ./a.out").fails_saying(42, "");
}

#[test]
fn the_overlay_precedes_base_and_does_not_name_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.m", "int main(void) {}");
    sandbox.oxobjc("cc --abi foundation a.m -lgnustep-base").succeeds();
    let overlay = "liboxobjc-system-foundation.so.0";
    let needed = sandbox.command("readelf", "-d a.out").succeeds();
    assert!(needed.split_once(overlay).unwrap().1.contains("libgnustep-base"), "{needed}");
    // A bundler that renames Base would otherwise leave two in the process.
    let mut readelf = sandbox.command("readelf", "-d");
    assert!(!readelf.arg(sandbox.stage.library_dir().join(overlay)).succeeds().contains("-base"));
}
