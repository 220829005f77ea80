//! The start object and the libraries, under each linker.

use crate::sandbox::{Expect, HELLO, Sandbox, listed_clang};

const LINKERS: [&str; 3] = ["bfd", "gold", "lld"];

#[test]
fn no_linker_collects_the_classes_or_the_note() {
    let sandbox = Sandbox::new();
    let clang = listed_clang();
    let compile = "cc -fobjc-arc -O2 -fPIC -ffunction-sections -fdata-sections -c hello.m";
    sandbox.oxobjc(compile).succeeds();
    for linker in LINKERS {
        let link = format!("cc -fuse-ld={linker} -Wl,--gc-sections");
        // The tool has already asked for -lobjc once.
        for kind in ["-pie", "-no-pie", "-static", "-lobjc", "-shared"] {
            let command = format!("{link} hello.o {kind} -o hello");
            sandbox.oxobjc(&command).env("OBJC", clang).succeeds();
            let notes = sandbox.command("readelf", "-n hello").succeeds();
            let ours = notes.lines().filter(|line| line.starts_with("  oxobjc "));
            assert_eq!(ours.count(), 1, "{command}\n{notes}");

            let mut program = sandbox.program("hello");
            if kind == "-shared" {
                // All of the code, main included, comes from the library.
                let mut link = sandbox.oxobjc(&format!("{link} -o user"));
                link.arg(sandbox.path("hello")).env("OBJC", clang).succeeds();
                program = sandbox.program("user");
            }
            assert_eq!(program.succeeds(), HELLO, "{command}");
        }
    }
}

#[test]
fn link_time_optimization_keeps_them_too() {
    let sandbox = Sandbox::new();
    let mut run = sandbox.oxobjc("run -O2 -flto -fuse-ld=lld -Wl,--gc-sections,--icf=all hello.m");
    assert_eq!(run.env("OBJC", listed_clang()).succeeds(), HELLO);
}

#[test]
fn static_programs_run_on_both_abis() {
    let sandbox = Sandbox::new();
    for abi in ["apple", "gcc"] {
        for (source, expected) in [("plain.m", "plain 1\n"), ("strings.mm", "thrown by a method\n")]
        {
            let command = format!("cc --abi {abi} -static {source} -o program");
            sandbox.oxobjc(&command).succeeds();
            assert_eq!(sandbox.program("program").succeeds(), expected, "{command}");
            let dynamic = sandbox.command("readelf", "-d program").succeeds();
            assert!(!dynamic.contains("NEEDED"), "{dynamic}");
        }
    }
}

#[test]
fn the_archive_defines_only_what_the_shared_library_exports() {
    let sandbox = Sandbox::new();
    let symbols = |flag: &str, library: &str| {
        let mut nm = sandbox.command("nm", &format!("{flag} --defined-only -j"));
        nm.arg(sandbox.stage.library_dir().join(library)).succeeds()
    };
    let exports = symbols("--dynamic", "liboxobjc.so.0");
    assert!(exports.contains("objc_msgSend\n"));
    assert_eq!(symbols("--extern-only", "liboxobjc.a"), exports);
}

#[test]
fn a_link_that_would_lose_its_classes_fails() {
    let sandbox = Sandbox::new();
    let link = |arguments: &str| {
        let mut clang = sandbox.command(listed_clang(), arguments);
        clang.arg("-L").arg(sandbox.stage.library_dir());
        clang
    };
    for optimization in ["-O0", "-flto"] {
        let mut compile = sandbox.oxobjc(&format!("cc {optimization} -fPIC -c hello.m"));
        compile.env("OBJC", listed_clang()).succeeds();
        for kind in ["-pie", "-shared"] {
            let lld = format!("-fuse-ld=lld {kind} hello.o");
            link(&format!("{lld} -lobjc")).succeeds();
            link(&format!("{lld} -lobjc -Wl,--gc-sections")).fails_saying(1, "nostart_stop_gc");
            link(&format!("{lld} -l:liboxobjc.so.0")).fails_saying(1, "link_with_lobjc");
        }
    }
    sandbox.oxobjc("cc -fPIC -c hello.m").succeeds();
    // Code of the other ABIs has nothing to lose, and rustc links this way.
    sandbox.oxobjc("cc --abi gcc -c plain.m").succeeds();
    for linker in LINKERS {
        let collecting = format!("-fuse-ld={linker} -Wl,--gc-sections");
        link(&format!("{collecting} -shared hello.o")).fails_saying(1, "link_with_lobjc");
        link(&format!("{collecting} plain.o -lobjc")).succeeds();
    }
}

#[test]
fn an_archive_member_with_only_categories_draws_a_warning() {
    let sandbox = Sandbox::new();
    let category = "#include <stdio.h>
        __attribute__((objc_root_class)) @interface Plain @end
        @implementation Plain (Extra) + (void)load { puts(\"extra\"); } @end";
    sandbox.write("extra.m", category);
    sandbox.write("nothing.m", "");
    for abi in ["apple", "gcc", "gnustep"] {
        let cc = |arguments| sandbox.oxobjc(&format!("cc --abi {abi} {arguments}"));
        cc("-c extra.m nothing.m plain.m").succeeds();
        let mut archive = sandbox.command("ar", "rcs liball.a extra.o nothing.o plain.o");
        archive.succeeds();
        for arguments in ["liball.a", "nothing.o -L . -lall"] {
            let warnings = cc(arguments).outcome().stderr;
            assert!(warnings.contains("liball.a(extra.o)"), "{abi}: {warnings}");
            assert_eq!(warnings.lines().count(), 1, "{abi}: {warnings}");
            assert_eq!(sandbox.program("a.out").succeeds(), "plain 1\n");
        }
        let whole = cc("-Wl,--whole-archive liball.a -Wl,--no-whole-archive").outcome();
        assert_eq!(whole.stderr, "");
        assert_eq!(sandbox.program("a.out").succeeds(), "extra\nplain 1\n");
    }
}
