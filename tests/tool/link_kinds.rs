//! Partial and static links, and the choice of linker and libraries, however they are spelled.

use std::os::unix::fs::symlink;

use crate::sandbox::{Expect, HELLO, Sandbox, listed_clang};

fn needs_of(sandbox: &Sandbox, file: &str) -> String {
    sandbox.command("readelf", &format!("--dynamic {file}")).succeeds()
}

#[test]
fn a_partial_link_gets_no_runtime() {
    let sandbox = Sandbox::new();
    sandbox.write("inner", "-Xlinker --relocatable");
    sandbox.write("outer", "@inner");
    sandbox.write("for-linker", "-O1 -r");
    sandbox.oxobjc("cc -c hello.m").succeeds();
    for spelling in [
        "-r",
        "-Wl,-O1,-r",
        "-Wl,-i",
        "-Wl,-Ur",
        "-Wl,-reloc",
        "--for-linker=-r",
        "--for-linker -r",
        "@outer",
        "-Wl,@for-linker",
    ] {
        sandbox.oxobjc(&format!("cc -nostdlib -no-pie {spelling} hello.o -o part.o")).succeeds();
        let symbols = sandbox.command("nm", "part.o").succeeds();
        assert!(symbols.contains(" U objc_msgSend\n"), "{spelling}");
        assert!(!symbols.contains("__oxobjc_image"), "{spelling}");
    }
    sandbox.oxobjc("cc part.o").succeeds();
    assert_eq!(sandbox.program("a.out").succeeds(), HELLO);
}

#[test]
fn a_response_file_that_includes_itself_is_the_compilers_to_report() {
    let sandbox = Sandbox::new();
    sandbox.write("loop", "@loop");
    sandbox.oxobjc("cc -c plain.m @loop").fails_saying(1, "loop");
}

#[test]
fn a_static_program_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("response", "-static-pie");
    for (abi, source, expected) in [("apple", "hello.m", HELLO), ("gcc", "plain.m", "plain 1\n")] {
        sandbox.oxobjc(&format!("cc --abi {abi} -fPIE -c {source} -o a.o")).succeeds();
        for spelling in ["--static", "-static-pie", "@response", "-Wl,-static"] {
            sandbox.oxobjc(&format!("cc --abi {abi} {spelling} a.o")).succeeds();
            assert_eq!(sandbox.program("a.out").succeeds(), expected, "{abi} {spelling}");
            assert!(!needs_of(&sandbox, "a.out").contains("NEEDED"), "{abi} {spelling}");
        }
    }
}

#[test]
fn a_few_static_libraries_leave_the_runtime_shared() {
    let sandbox = Sandbox::new();
    sandbox.oxobjc("cc -c hello.m").succeeds();
    for flags in ["-Wl,-Bstatic,-ldl,-Bdynamic", "-Wl,--push-state,-static -ldl -Wl,--pop-state"] {
        sandbox.oxobjc(&format!("cc hello.o {flags}")).succeeds();
        assert!(needs_of(&sandbox, "a.out").contains("[liboxobjc.so.0]"), "{flags}");
    }
}

#[test]
fn gold_is_known_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("tools/keep", "");
    let gold = sandbox.command("which", "ld.gold").succeeds();
    symlink(gold.trim(), sandbox.path("tools/ld")).unwrap();
    sandbox.write("gold.cfg", "-fuse-ld=gold");
    for (abi, choice, compiler) in [
        ("apple", "--ld-path=tools/ld", ""),
        ("apple", "--config ./gold.cfg", ""),
        ("apple", "-Btools", ""),
        ("gcc", "-B tools", ""),
        ("gcc", "", "gcc -fuse-ld=gold"),
    ] {
        let mut cc = sandbox.oxobjc(&format!("cc --abi {abi} {choice} plain.m"));
        cc.env("OBJC", compiler).succeeds();
        assert_eq!(sandbox.program("a.out").succeeds(), "plain 1\n");
        let notes = sandbox.command("readelf", "-n a.out").succeeds();
        assert!(notes.contains("gold-version"), "{choice} {compiler:?}");
    }
}

#[test]
fn libstdcxx_and_libgcc_can_be_static() {
    let sandbox = Sandbox::new();
    let both_ways = "destructor\nobject\ndestructor\nerror\n";
    for (abi, source, expected) in [
        ("apple", "unwinding.mm", both_ways),
        ("gnustep", "unwinding.mm", both_ways),
        ("gcc", "strings.mm", "thrown by a method\n"),
    ] {
        sandbox.oxobjc(&format!("cc --abi {abi} -c {source} -o a.o")).succeeds();
        for flags in ["-static-libstdc++", "-static-libgcc", "-static-libgcc -static-libstdc++"] {
            sandbox.oxobjc(&format!("cc --abi {abi} -Werror {flags} a.o")).succeeds();
            assert_eq!(sandbox.program("a.out").succeeds(), expected, "{abi} {flags}");
            let is_shared = needs_of(&sandbox, "a.out").contains("[libstdc++");
            assert_eq!(is_shared, !flags.contains("libstdc++"), "{abi} {flags}");
        }
    }
}

#[test]
fn the_cxx_library_is_the_one_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.oxobjc("cc -c strings.mm").succeeds();
    let link = |flag: &str| sandbox.oxobjc(&format!("cc -### {flag} strings.o")).outcome().stderr;
    let with_libcxx = link("-stdlib=libc++");
    assert!(with_libcxx.contains("\"-lc++\"") && !with_libcxx.contains("-lstdc++"));
    assert!(link("-stdlib=libc++ -stdlib=libstdc++").contains("\"-lstdc++\""));
    sandbox.oxobjc("cc -nostdlib++ strings.o").fails_saying(1, "undefined");
}

#[test]
fn an_image_keeps_its_control_flow_protection() {
    let sandbox = Sandbox::new();
    let (flag, properties) = if cfg!(target_arch = "x86_64") {
        ("-fcf-protection", "IBT, SHSTK")
    } else {
        ("-mbranch-protection=standard", "BTI, PAC")
    };
    for linker in ["bfd", "gold", "lld"] {
        // Not every distribution marks the C library's start files.
        let link = format!("cc {flag} -fuse-ld={linker} -shared -fPIC -nostdlib hello.m -o a.so");
        sandbox.oxobjc(&link).env("OBJC", listed_clang()).succeeds();
        let notes = sandbox.command("readelf", "-n a.so").succeeds();
        assert!(notes.contains(properties) && notes.contains("oxobjc"), "{linker}: {notes}");
    }
}
