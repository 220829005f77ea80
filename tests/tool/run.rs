//! `oxobjc run`, on sources and on programs.

use std::os::unix::process::ExitStatusExt;

use crate::sandbox::{Expect, HELLO, Sandbox};

#[test]
fn sources_get_what_follows_the_dashes() {
    let sandbox = Sandbox::new();
    for abi in ["", "--abi gcc"] {
        let mut run = sandbox.oxobjc(&format!("run {abi} -O2 plain.m -- --help -- x.m"));
        let output = run.arg("two words").succeeds();
        assert_eq!(output, "[--help][--][x.m][two words]plain 1\n");
    }
}

#[test]
fn several_sources_make_one_program() {
    let sandbox = Sandbox::new();
    let early = "#include <stdio.h>\n__attribute__((constructor)) void f(void) { puts(\"C\"); }";
    let mut run = sandbox.oxobjc("run hello.m");
    let output = run.arg(sandbox.write("a part.c", early)).succeeds();
    assert_eq!(output, HELLO.replace("loaded\n", "loaded\nC\n"));
}

#[test]
fn objective_cxx_runs() {
    let output = Sandbox::new().oxobjc("run strings.mm").succeeds();
    assert_eq!(output, "thrown by a method\n");
}

#[test]
fn arc_is_on_unless_turned_off() {
    let sandbox = Sandbox::new();
    let source = "int main(void) { return ^{ return 10 + __has_feature(objc_arc); }(); }";
    sandbox.write("arc.m", source);
    for (command, status) in
        [("run arc.m", 11), ("run -fno-objc-arc arc.m", 10), ("run arc.m -fno-objc-arc", 10)]
    {
        sandbox.oxobjc(command).fails_saying(status, "");
    }
}

#[test]
fn a_source_that_stops_compiling_does_not_run_its_old_program() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.oxobjc("run hello.m").succeeds(), HELLO);
    sandbox.write("hello.m", "#error broken\n");
    let outcome = sandbox.oxobjc("run hello.m").outcome();
    assert_eq!((outcome.status.code(), &*outcome.stdout), (Some(1), ""));
    assert!(outcome.stderr.contains("error: broken"), "{outcome:?}");
}

#[test]
fn exit_status_and_signals_pass_through() {
    let sandbox = Sandbox::new();
    let source = "#include <signal.h>\nint main(void) { return raise(SIGPIPE); }";
    sandbox.write("pipe.m", source);
    let status = sandbox.oxobjc("run pipe.m").outcome().status;
    assert_eq!(status.signal(), Some(libc::SIGPIPE));

    let shell = |line| sandbox.oxobjc("run sh -c").arg(line).outcome().status;
    assert_eq!(shell("exit 37").code(), Some(37));
    assert_eq!(shell("kill -TERM $$").signal(), Some(libc::SIGTERM));
}

#[test]
fn a_program_gets_its_arguments_untouched() {
    let sandbox = Sandbox::new();
    let mut run = sandbox.oxobjc("run printf [%s] --help -- a.m --abi gcc");
    assert_eq!(run.succeeds(), "[--help][--][a.m][--abi][gcc]");
}

#[test]
fn the_runtime_goes_in_front_of_the_library_path() {
    let sandbox = Sandbox::new();
    let ours = sandbox.stage.library_dir().canonicalize().unwrap();
    for (before, rest) in [("", ""), ("/a:/b", ":/a:/b")] {
        let mut run = sandbox.oxobjc("run printenv LD_LIBRARY_PATH");
        let after = run.env("LD_LIBRARY_PATH", before).succeeds();
        assert_eq!(after, format!("{}{rest}\n", ours.display()));
    }
}

#[test]
fn a_program_keeps_its_own_libdispatch() {
    let sandbox = Sandbox::new();
    sandbox.write("theirs.c", "int theirs(void) { return 0; }");
    sandbox.write("main.c", "int theirs(void); int main(void) { return theirs(); }");
    sandbox.command("cc", "-shared -fPIC theirs.c -o libdispatch.so").succeeds();
    sandbox.command("cc", "main.c -L. -ldispatch -Wl,--enable-new-dtags,-rpath,$ORIGIN").succeeds();
    sandbox.oxobjc("run ./a.out").succeeds();
}

#[test]
fn what_cannot_run_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "");
    for (command, status, fragment) in [
        ("run absent-program", 127, "cannot run absent-program"),
        ("run ./notes.txt", 126, "Permission denied"),
        ("run absent.m", 1, "absent.m"),
        ("run -O2", 1, "no source file"),
        ("run -c hello.m", 1, "no program to run"),
        ("run --abi gcc ls", 1, "`--abi` is for source files"),
    ] {
        sandbox.oxobjc(command).fails_saying(status, fragment);
    }
}
