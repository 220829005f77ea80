//! gdb finds the sender from anywhere inside a send, and both it and lldb show objects.

use crate::sandbox::{Expect, Sandbox, listed_clang};

const BUILDS: [&str; 3] = ["", "-gdwarf-4", "-DWITH_FOUNDATION -framework Foundation"];

/// The backtraces that a gdb script prints for `fixtures/backtrace.m`.
fn backtraces(script: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.oxobjc("cc -g -O0 -Wl,-z,now backtrace.m -o program").succeeds();
    sandbox.write("script", script);
    let log = sandbox.command("gdb", "-nx -batch -x script program").succeeds();
    log.split("\n#0 ").skip(1).map(String::from).collect()
}

#[track_caller]
fn assert_reaches_main(backtrace: &str) {
    let frames = backtrace.lines().filter(|line| line.starts_with('#'));
    let outermost: Vec<_> = frames.rev().take(2).collect();
    let is_whole = matches!(outermost[..], [main, sender] if main.contains(" main ") && sender.contains(" sender "));
    assert!(is_whole, "{backtrace}");
}

#[test]
fn from_initialize_under_a_cache_miss() {
    let all = backtraces("break backtrace.m:6\nrun\nbacktrace\n");
    assert_eq!(all.len(), 1);
    assert_reaches_main(&all[0]);
}

/// The first send misses the cache and the second hits it. Calls into Rust are stepped over.
#[test]
fn from_every_instruction_of_a_miss_and_a_hit() {
    let send = "
        continue
        tbreak objc_msgSend
        continue
        while $pc != $method
            backtrace
            nexti
        end";
    let start = "start\nbreak sender\ninfo line backtrace.m:7\nset $method = $_";
    let all = backtraces(&[start, send, send].concat());
    assert!(all.len() > 50, "{all:?}");
    all.iter().for_each(|backtrace| assert_reaches_main(backtrace));
}

/// Stops in a method of `fixtures/ivars.m`, and gives the lines that the commands print.
fn session(flags: &str, commands: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.oxobjc(&format!("cc -g -fobjc-arc {flags} ivars.m shape.m -o program")).succeeds();
    // As in a release. A development build has DWARF with no types, and gdb calls by what it says.
    let runtime = sandbox.stage.library_dir().join("liboxobjc.so.0");
    sandbox.command("objcopy", "--strip-debug").arg(runtime).arg("runtime.so").succeeds();
    // Foundation must stay ahead of the runtime.
    let base = if flags.contains("Foundation") { "liboxobjc-base.so.1.31" } else { "" };
    let start = format!(
        "set environment LD_PRELOAD {base}:./runtime.so\nset startup-with-shell off\n\
        break -[Square scale:by:]\nrun\necho @@\\n\n"
    );
    sandbox.write("script", start + commands);
    let log = sandbox.command("gdb", "-nx -batch -x script program").succeeds();
    let lines = log.split_once("@@\n").expect(&log).1.lines();
    lines
        .map(|line| {
            line.strip_prefix('$')
                .and_then(|it| it.split_once(" = "))
                .map_or(line, |it| it.1)
                .into()
        })
        .collect()
}

/// The superclass is larger than its header says, so the ivars move, and to past a byte's range.
#[test]
fn ivars_need_no_setting_up() {
    let commands = "p _sides\np self->_origin\np _depth\np pair\np *self\n";
    for flags in BUILDS {
        let lines = session(flags, commands);
        assert_eq!(lines[..4], ["4", "{x = 6, y = 7}", "5", "{left = 1, right = 2}"], "{flags}");
        assert!(lines[4].contains("_sides = 4") && lines[4].contains("_area = 2.5"), "{lines:?}");
    }
}

/// gdb 13 cannot call a function in any program on a processor with more registers than it knows.
fn gdb_can_call() -> bool {
    let sandbox = Sandbox::new();
    sandbox.write("script", "set breakpoint pending on\nbreak exit\nrun\np (int)getpid()\n");
    let outcome = sandbox.command("gdb", "-nx -batch -x script /bin/true").outcome();
    !outcome.stderr.contains("Couldn't write extended state status")
}

#[test]
fn descriptions_need_no_setting_up() {
    if !gdb_can_call() {
        return eprintln!("skipped: this gdb cannot call functions on this processor");
    }
    for flags in BUILDS {
        assert_eq!(session(flags, "po self\npo _name\n"), ["a square", "Ann"], "{flags}");
    }
}

#[test]
fn lldb_breaks_on_a_method_and_shows_ivars_and_descriptions() {
    let sandbox = Sandbox::new();
    sandbox.oxobjc("cc -g -fobjc-arc ivars.m shape.m -o program").succeeds();
    let script = "b -[Square scale:by:]\nrun\nexpr -- _origin\np [self area]\n\
        p (char *)_NSPrintForDebugger(self)\n";
    sandbox.write("script", script);
    let lldb = listed_clang().replace("clang", "lldb");
    let log = sandbox.command(lldb, "--no-lldbinit --batch --source script program").succeeds();
    for expected in ["(x = 6, y = 7)", "(double) 2.5", "\"a square\""] {
        assert!(log.contains(expected), "{log}");
    }
}

/// gdb writes out all that a process has mapped, used or not.
#[test]
fn a_core_file_is_small_and_has_the_objects() {
    let sandbox = Sandbox::new();
    sandbox.oxobjc("cc -g -fobjc-arc ivars.m shape.m -o program").succeeds();
    sandbox.write("script", "break -[Square scale:by:]\nrun\ngcore dump\n");
    // The limit is in blocks of 512 bytes, and keeps a failure from filling the disk.
    sandbox.write("limited", "ulimit -f 131072 && exec gdb -nx -batch -x script program");
    sandbox.command("sh", "limited").succeeds();
    let size = sandbox.path("dump").metadata().expect("gdb wrote a core file").len();
    assert!(size < 16 << 20, "{size} bytes");
    sandbox.write("script", "p _depth\n");
    let log = sandbox.command("gdb", "-nx -batch -x script program dump").succeeds();
    assert!(log.ends_with("$1 = 5\n"), "{log}");
}
