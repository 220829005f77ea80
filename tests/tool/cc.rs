//! The command line, `oxobjc cc`, and the choice of compiler.

use std::fs;

use crate::sandbox::{Expect, HELLO, Sandbox, runtime_in, runtimes_of};

#[test]
fn help_and_version() {
    let sandbox = Sandbox::new();
    let version = format!("oxobjc {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(sandbox.oxobjc("--version").succeeds(), version);
    for (command, fragment) in [
        ("--help", "Compile and link"),
        ("cc --help", "- gcc:"),
        ("run --help", "oxobjc run <PROGRAM>"),
    ] {
        let help = sandbox.oxobjc(command).succeeds();
        assert!(help.contains(fragment), "{help}");
    }
}

#[test]
fn wrong_command_lines_are_explained() {
    let sandbox = Sandbox::new();
    for (command, status, fragment) in [
        ("", 2, "Usage:"),
        ("compile hello.m", 2, "'compile'"),
        ("cc", 2, "<ARGS>"),
        ("cc --abi next hello.m", 2, "possible values: apple"),
        ("cc hello.m --abi=gcc", 1, "`--abi` goes before"),
        ("cc absent.m", 1, "absent.m"),
    ] {
        sandbox.oxobjc(command).fails_saying(status, fragment);
    }
}

#[test]
fn what_it_links_runs_on_oxobjc_with_no_environment() {
    let sandbox = Sandbox::new();
    for abi in ["apple", "gcc"] {
        let mut cc = sandbox.oxobjc(&format!("cc --abi {abi} -Wall -Werror"));
        cc.arg(sandbox.path("plain.m")).arg("-o").arg("a program");
        cc.succeeds();
        assert_eq!(sandbox.program("a program").succeeds(), "plain 1\n");
        assert_eq!(
            runtimes_of(&mut sandbox.program("a program")),
            [runtime_in(sandbox.stage.prefix())]
        );
    }
}

#[test]
fn no_flag_of_ours_draws_a_warning() {
    let sandbox = Sandbox::new();
    for source in ["a.m", "a.mm", "a.c", "a.cc", "a.h"] {
        sandbox.write(source, "int answer(void);\n");
    }
    sandbox.write("a.S", ".text\n");
    sandbox.write("response", "-c 'a.m'\n");
    for abi in ["apple", "gcc"] {
        for job in [
            "-c a.m a.mm a.c a.cc a.S",
            "-E a.m a.c",
            "-S a.m a.mm",
            "-MM a.m",
            "-fsyntax-only a.m",
            "-x objective-c-header a.h -o a.pch",
            "@response",
            "-shared a.o -o a.so",
        ] {
            let mut cc = sandbox.oxobjc(&format!("cc --abi {abi} -Wall -Werror {job}"));
            let outcome = cc.outcome();
            let quiet = outcome.status.success() && outcome.stderr.is_empty();
            assert!(quiet, "{abi} {job}: {outcome:?}");
        }
    }
}

#[test]
fn questions_about_the_compiler_link_nothing() {
    let sandbox = Sandbox::new();
    assert!(sandbox.oxobjc("cc --version").succeeds().contains("clang"));
    sandbox.oxobjc("cc -v").succeeds();
    sandbox.oxobjc("cc --abi gcc -v").succeeds();
}

#[test]
fn the_users_flags_win_and_arc_is_off_unless_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("arc.m", "__has_feature(objc_arc) __has_feature(blocks)");
    sandbox.write("standard.m", "__STDC_VERSION__");
    for (arguments, expected) in [
        ("-E -P arc.m", "0 1"),
        ("-E -P -fobjc-arc -fno-blocks arc.m", "1 0"),
        ("--abi gcc -E -P standard.m", "201710L"),
        ("--abi gcc -E -P -std=c99 standard.m", "199901L"),
    ] {
        let output = sandbox.oxobjc(&format!("cc {arguments}")).succeeds();
        assert_eq!(output.trim(), expected, "{arguments}");
    }
}

#[test]
fn libstdcxx_is_linked_only_where_it_is_used() {
    let sandbox = Sandbox::new();
    for abi in ["apple", "gcc"] {
        for job in ["-c strings.mm", "strings.o -o strings", "plain.m -o plain"] {
            sandbox.oxobjc(&format!("cc --abi {abi} {job}")).succeeds();
        }
        let output = sandbox.program("strings").succeeds();
        assert_eq!(output, "thrown by a method\n");
        let libraries = sandbox.command("ldd", "plain").succeeds();
        assert!(!libraries.contains("libstdc++"), "{libraries}");
    }
}

#[test]
fn literals_that_need_a_foundation_say_what_to_import() {
    let sandbox = Sandbox::new();
    for literal in ["@[]", "@{}", "@1", "@(\"text\")"] {
        sandbox.write("a.m", format!("id make(void) {{ return {literal}; }}"));
        let advice = "#import <Foundation/Foundation.h>";
        sandbox.oxobjc("cc -c a.m").fails_saying(1, advice);
    }
}

#[test]
fn a_missing_compiler_names_its_package() {
    let sandbox = Sandbox::new();
    for (abi, advice) in [("apple", "apt install clang"), ("gcc", "apt install gobjc")] {
        let mut cc = sandbox.oxobjc(&format!("cc --abi {abi} plain.m"));
        cc.env("PATH", sandbox.path("bin")).env_remove("OBJC");
        cc.fails_saying(1, advice);
    }
    // A gcc that cannot find its parts is what a machine without gobjc has.
    let mut cc = sandbox.oxobjc("cc --abi gcc plain.m");
    cc.env("GCC_EXEC_PREFIX", sandbox.path("absent/"));
    cc.fails_saying(1, "apt install gobjc");
}

#[test]
fn clang_is_found_under_its_versioned_names() {
    let sandbox = Sandbox::new();
    let chosen_among = |names: &[&str]| {
        for name in names {
            sandbox.script(&format!("bin/{name}"), &format!("echo {name}"));
        }
        let mut cc = sandbox.oxobjc("cc -c plain.m");
        cc.env("PATH", sandbox.path("bin")).env_remove("OBJC");
        cc.succeeds()
    };
    let versions = ["clang-9", "clang-21", "clang-14", "clang-format-30"];
    assert_eq!(chosen_among(&versions), "clang-21\n");
    assert_eq!(chosen_among(&["clang"]), "clang\n");
}

#[test]
fn objc_names_the_compiler() {
    let sandbox = Sandbox::new();
    let cc = |compiler: &str| {
        let mut cc = sandbox.oxobjc("cc -c plain.m");
        cc.env("OBJC", compiler);
        cc
    };
    let spaced = sandbox.script("my clang", "echo clang \"$1\"");
    let spaced = spaced.to_str().unwrap();
    assert!(cc(spaced).succeeds().starts_with("clang --"));
    assert_eq!(cc(&format!("'{spaced}' -O3")).succeeds(), "clang -O3\n");
    cc("absent-cc").fails_saying(1, "cannot run $OBJC, \"absent-cc\"");
    cc("'clang").fails_saying(1, "$OBJC is not a command");
    cc("gcc").fails_saying(1, "only clang emits this ABI");

    sandbox.script("picky", "[ \"$1\" = --version ] && echo clang || exit 42");
    cc("./picky").fails_saying(42, "");
}

#[test]
fn it_serves_as_the_objc_of_make() {
    let sandbox = Sandbox::new();
    let compiler = format!("OBJC='{}' cc", sandbox.stage.tool().display());
    sandbox.command("make", "hello").arg(compiler).succeeds();
    assert_eq!(sandbox.program("hello").succeeds(), HELLO);
}

#[test]
fn a_tool_without_its_runtime_says_where_it_looked() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("bin")).unwrap();
    // Copied by a child, so that no other test's fork holds the file open for writing.
    let mut copy = sandbox.command("cp", "-t bin");
    copy.arg(sandbox.stage.tool()).succeeds();
    let mut cc = sandbox.command(sandbox.path("bin/oxobjc"), "cc hello.m");
    cc.fails_saying(1, sandbox.path("lib/oxobjc").to_str().unwrap());
}
