//! The flags that make compiled code agree with the runtime, from the tool and from pkg-config.

use std::process::Command;

use crate::sandbox::{Expect, Sandbox, listed_clang};

/// The compiler with the flags of a pkg-config package.
fn with_package(sandbox: &Sandbox, package: &str, arguments: &str) -> Command {
    let flags = format!("$(pkg-config --cflags --libs {package})");
    let mut shell = sandbox.command("sh", "-c");
    shell.arg(format!("eval \"{} {arguments} {flags}\"", listed_clang()));
    shell.env("PKG_CONFIG_PATH", sandbox.stage.prefix().join("lib/pkgconfig"));
    shell
}

#[test]
#[cfg(target_arch = "x86_64")]
fn no_code_trusts_an_ivar_to_be_aligned_beyond_its_object() {
    let sandbox = Sandbox::new();
    let source = "typedef float Lanes __attribute__((vector_size(32)));
        __attribute__((objc_root_class)) @interface Mixer { Class isa; Lanes sum, term; } @end
        @implementation Mixer - (void)mix { sum += term; } @end";
    sandbox.write("a.m", source);
    let compile = "-O2 -mavx -c a.m";
    let by_tool = ["apple", "gcc", "gnustep", "foundation"]
        .map(|abi| sandbox.oxobjc(&format!("cc --abi {abi} {compile}")));
    let by_hand = ["oxobjc", "oxobjc-gnustep"].map(|name| with_package(&sandbox, name, compile));
    for mut compiler in by_tool.into_iter().chain(by_hand) {
        compiler.succeeds();
        let code = sandbox.command("objdump", "-d a.o").succeeds();
        assert!(code.contains("vmovups") && !code.contains("vmovaps"), "{compiler:?}\n{code}");
    }
}

#[test]
fn blocks_are_typed_as_on_darwin() {
    let sandbox = Sandbox::new();
    let source = "#import <objc/NSObject.h>
        #include <stdio.h>
        const char *_Block_signature(void *);
        int main(void) {
            void (^narrower)(id) = ^(id<NSObject> object) {};
            puts(_Block_signature(narrower));
            puts(_Block_signature(^(NSObject *object, int (^callback)(char)) {}));
        }";
    sandbox.write("a.m", source);
    for mut compiler in [sandbox.oxobjc("cc a.m"), with_package(&sandbox, "oxobjc", "a.m")] {
        compiler.succeeds();
        let signatures = "v16@?0@\"<NSObject>\"8\nv24@?0@\"NSObject\"8@?<i@?c>16\n";
        assert_eq!(sandbox.program("a.out").succeeds(), signatures);
    }
}

#[test]
fn optimized_arc_code_links_under_lto() {
    let sandbox = Sandbox::new();
    let source = "#import <objc/NSObject.h>
        int main(void) { NSObject *object = [NSObject new]; return 7 + ![[object self] self]; }";
    sandbox.write("a.m", source);
    for jobs in [&["-flto a.m"][..], &["-flto=thin -c a.m", "-flto=thin -fuse-ld=lld a.o"]] {
        for job in jobs {
            let mut cc = sandbox.oxobjc(&format!("cc -fobjc-arc -O2 {job}"));
            cc.env("OBJC", listed_clang()).succeeds();
        }
        sandbox.program("a.out").fails_saying(7, "");
    }
}
