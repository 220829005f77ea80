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
                link.arg(sandbox.path("hello"))
                    .env("OBJC", clang)
                    .succeeds();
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
        for (source, expected) in [
            ("plain.m", "plain 1\n"),
            ("strings.mm", "thrown by a method\n"),
        ] {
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
