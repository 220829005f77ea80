//! ARC code finds the ivars of classes that gcc compiled, whatever its link hides.

use std::fs::File;
use std::process::Command;

use crate::sandbox::{Expect, Sandbox, listed_clang};

const HIDING: &str = "-Wl,--version-script,hides.map";

/// Leaves all optimizing to the link, which every clang can do for ARC code.
const BITCODE: &str = "-flto -O0 -Xclang -disable-O0-optnone";

/// A class of a library that no list knows.
const GAUGE: &str = "#import <Foundation/NSObject.h>
    @interface Gauge : NSObject { @public long unused, level; } @end\n";

fn sandbox_with(source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.m", source);
    sandbox.write("main.c", "int answer(void); int main(void) { return answer(); }");
    sandbox.write("hides.map", "V1 { global: answer; local: *; };");
    sandbox
}

fn cc(sandbox: &Sandbox, arguments: &str) -> Command {
    let mut cc = sandbox.oxobjc(&format!("cc --abi foundation -fobjc-arc -fPIC {arguments}"));
    cc.env("OBJC", listed_clang());
    cc
}

#[track_caller]
fn assert_answers(sandbox: &Sandbox, link: &str) {
    let mut program = sandbox.program("a.out");
    let outcome = program.env("LD_LIBRARY_PATH", ".").outcome();
    assert_eq!(outcome.status.code(), Some(41), "{link}: {outcome:?}");
}

fn sandbox_with_gauge() -> Sandbox {
    let user = "int answer(void) { Gauge *gauge = [Gauge new]; return gauge->level; }";
    let sandbox = sandbox_with(&format!("{GAUGE}{user}"));
    let class = "@implementation Gauge - (id)init { level = 41; return self; } @end";
    sandbox.write("gauge.m", format!("{GAUGE}{class}"));
    let headers = sandbox.command("gnustep-config", "--variable=GNUSTEP_SYSTEM_HEADERS").succeeds();
    let library = "-shared -fPIC gauge.m -lgnustep-base -o libgauge.so";
    sandbox.command("gcc", &format!("-I{headers} {library}")).succeeds();
    sandbox
}

#[test]
fn the_tool_shows_the_runtime_any_librarys_offsets() {
    let sandbox = sandbox_with_gauge();
    for optimization in ["-O2", BITCODE] {
        cc(&sandbox, &format!("{optimization} -c a.m")).succeeds();
        sandbox.command("ar", "rc liba.a a.o").succeeds();
        for flags in [
            "a.o -no-pie -Wl,--hash-style=sysv,--gc-sections -s",
            &format!("a.o {HIDING}"),
            &format!("a.o {HIDING} -s -fuse-ld=gold"),
            &format!("a.o {HIDING} -s -fuse-ld=lld -Wl,--gc-sections"),
            "liba.a -Wl,--exclude-libs=ALL -s -fuse-ld=lld",
        ] {
            let link = format!("-O2 -flto main.c {flags} -L. -lgauge");
            cc(&sandbox, &link).succeeds();
            assert_answers(&sandbox, &link);
        }
    }
}

#[test]
fn so_it_does_for_a_library_compiled_from_standard_input() {
    let sandbox = sandbox_with_gauge();
    let link = format!("-shared -s {HIDING} -x objective-c - -L. -lgauge -o liba.so");
    let status = cc(&sandbox, &link).stdin(File::open(sandbox.path("a.m")).unwrap()).status();
    assert!(status.unwrap().success());
    let exports = sandbox.command("nm", "--dynamic --defined-only liba.so").succeeds();
    assert!(!exports.contains("ivar"), "{exports}");
    cc(&sandbox, "main.c -L. -la -lgauge").succeeds();
    assert_answers(&sandbox, &link);
}

#[test]
fn a_hidden_ivar_that_the_class_lacks_stops_the_program() {
    let sandbox = sandbox_with_gauge();
    let user = "int answer(void) { return [Gauge new]->depth; }";
    sandbox.write("a.m", GAUGE.replace("level", "depth") + user);
    cc(&sandbox, &format!("main.c a.m {HIDING} -s -L. -lgauge")).succeeds();
    let outcome = sandbox.program("a.out").env("LD_LIBRARY_PATH", ".").outcome();
    assert!(outcome.stderr.contains("uses the ivar depth of Gauge"), "{outcome:?}");
}

#[test]
fn a_linker_script_that_hides_an_offset_is_refused() {
    let sandbox = sandbox_with_gauge();
    sandbox.write("hides.ld", "VERSION { { local: *; }; }");
    let mut link = cc(&sandbox, "main.c a.m hides.ld -L. -lgauge");
    link.fails_saying(1, "uses the ivar Gauge.level");
    assert!(!sandbox.path("a.out").exists());
}

#[test]
fn gnusteps_offsets_survive_a_link_without_the_tool() {
    let sandbox = sandbox_with(
        "#import <Foundation/NSThread.h>
        int answer(void) {
            NSThread *thread = [NSThread new];
            [thread cancel];
            return 40 + thread->_cancelled;
        }",
    );
    let libraries = sandbox.stage.library_dir();
    let clang = |arguments: &str| {
        let mut clang = sandbox.command(listed_clang(), arguments);
        clang.args(["-Xlinker", "-rpath", "-Xlinker"]).arg(&libraries).arg("-L").arg(&libraries);
        clang
    };
    for optimization in ["-O2", BITCODE] {
        cc(&sandbox, &format!("{optimization} -fvisibility=hidden -c a.m")).succeeds();
        for flags in ["", "-s -fuse-ld=gold", &format!("{HIDING} -s -fuse-ld=lld")] {
            let link = format!("-O2 -flto {flags} main.c a.o -lobjc -lgnustep-base");
            clang(&link).succeeds();
            assert_answers(&sandbox, &link);
        }
    }
    cc(&sandbox, "-c a.m").succeeds();
    clang("main.c -lobjc a.o -lgnustep-base").fails_saying(1, "NSThread._cancelled");
    // Only what an object uses brings the table in.
    let needs = sandbox.command("nm", "--undefined-only a.o").succeeds();
    assert_eq!(needs.matches("__objc_ivar_offset_value_").count(), 1);
}
