//! `--abi foundation`: choosing it, and linking for it.

use crate::sandbox::{Expect, Sandbox};

const PRINTS_A_LITERAL: &str = "int main(void) { puts([@[ @\"listed\" ][0] UTF8String]); }";

#[test]
fn run_chooses_it_for_what_the_preprocessor_imports() {
    let sandbox = Sandbox::new();
    sandbox.write("own/Model.h", "#import <Foundation/Foundation.h>\n");
    sandbox.write("a.m", format!("#import \"Model.h\"\n{PRINTS_A_LITERAL}"));
    assert_eq!(sandbox.oxobjc("run -I own a.m").succeeds(), "listed\n");

    let mentions_it = "// #import <Foundation/Foundation.h>
        #if 0
        #import <AppKit/AppKit.h>
        #endif
        int main(void) { return 10 + OXOBJC_ABI_APPLE; }";
    sandbox.write("b.m", mentions_it);
    sandbox.oxobjc("run b.m").fails_saying(11, "");
}

#[test]
fn a_missing_package_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.m", "#import <Foundation/Foundation.h>\n");
    let config = sandbox.script("bin/gnustep-config", "echo /nonexistent");
    let path = format!("{}:/usr/bin", config.parent().unwrap().display());
    for command in ["run a.m", "cc --abi foundation -c a.m"] {
        let mut command = sandbox.oxobjc(command);
        command.env("PATH", &path).fails_saying(1, "apt install libgnustep-base-dev");
    }
}

#[test]
fn other_abis_say_which_one_has_the_headers() {
    let sandbox = Sandbox::new();
    for (header, advice) in [
        ("Foundation/NSString.h", "pass `--abi foundation`"),
        ("AppKit/AppKit.h", "apt install libgnustep-gui-dev"),
    ] {
        sandbox.write("a.m", format!("#import <{header}>\n"));
        sandbox.oxobjc("cc -c a.m").fails_saying(1, advice);
    }
}

#[test]
fn blocks_in_a_plugin_of_a_program_that_links_base_first_need_preloading() {
    let sandbox = Sandbox::new();
    let plugin = "#import <Foundation/Foundation.h>
        static int (^adder(NSNumber *term))(int) { return ^(int n) { return n + term.intValue; }; }
        int answer(void) { @autoreleasepool { return adder(@40)(2); } }";
    let host = "#include <dlfcn.h>
        int main(int count, char **arguments) {
            int (*answer)(void) = dlsym(dlopen(\"./plugin.so\", RTLD_NOW), \"answer\");
            return count > 1 ? answer() : 0;
        }";
    sandbox.write("plugin.m", plugin);
    sandbox.write("host.c", host);
    sandbox.oxobjc("cc --abi foundation -fobjc-arc -shared -fPIC plugin.m -o plugin.so").succeeds();
    sandbox.command("gcc", "host.c -o host -Wl,--no-as-needed -lgnustep-base").succeeds();

    sandbox.oxobjc("run ./host").fails_saying(0, "set LD_PRELOAD=liboxobjc.so.0");
    let preloaded = sandbox.oxobjc("run env LD_PRELOAD=liboxobjc.so.0 ./host call").outcome();
    assert_eq!((preloaded.status.code(), &*preloaded.stderr), (Some(42), ""));
}
