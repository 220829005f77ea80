//! gdb finds the sender from anywhere inside a send.

use crate::sandbox::{Expect, Sandbox};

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
