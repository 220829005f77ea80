//! Debian's own lsar, unar and plparse do on oxobjc what they do on the stock runtime.

use std::fs;
use std::process::Command;

use crate::sandbox::{Expect, Sandbox, runtime_in, runtimes_of};

/// Each archive, and the command that packs the folder `tree` into it.
const ARCHIVES: [(&str, &str, &str); 6] = [
    ("a.zip", "zip", "-qr a.zip tree"),
    ("bzip2.zip", "zip", "-qr -Z bzip2 bzip2.zip tree"),
    ("a.tar", "tar", "-cf a.tar tree"),
    ("a.tar.gz", "tar", "-czf a.tar.gz tree"),
    ("a.tar.bz2", "tar", "-cjf a.tar.bz2 tree"),
    ("a.tar.xz", "tar", "-cJf a.tar.xz tree"),
];
const FILES_IN_TREE: usize = 40;

fn sandbox_with_tree() -> Sandbox {
    let sandbox = Sandbox::new();
    for index in 0..FILES_IN_TREE {
        let text: String = (0..index * index * 5).map(|n| format!("{} ", n * n)).collect();
        sandbox.write(&format!("tree/part {}/é{index}.txt", index % 7), text);
    }
    sandbox
}

/// `line` on the stock runtime, then on oxobjc.
fn on_each_runtime(sandbox: &Sandbox, line: &str) -> [Command; 2] {
    let mut commands = [sandbox.command("env", line), sandbox.oxobjc(&format!("run {line}"))];
    // Keeps GNUstep's defaults out of the home folder.

    let configuration = sandbox.write("GNUstep.conf", "GNUSTEP_USER_DEFAULTS_DIR=:INTERNAL:\n");
    for command in &mut commands {
        command.env("GNUSTEP_CONFIG_FILE", &configuration);
        command.env("LC_ALL", "C.UTF-8");
    }
    commands
}

/// The exit status and the text of both streams, on which the two runtimes must agree.
#[track_caller]
fn same_on_both(sandbox: &Sandbox, line: &str) -> (i32, String) {
    let [stock, ours] = on_each_runtime(sandbox, line).map(|mut command| {
        let outcome = command.outcome();
        let status = outcome.status.code();
        let status = status.unwrap_or_else(|| panic!("{command:?}: {outcome:?}"));
        let text = outcome.stdout + &outcome.stderr;
        // lsar prints these links between entries as addresses, which differ from run to run.
        let lines = text.lines().filter(|line| !line.contains("SolidEntry\":"));
        (status, lines.collect::<Vec<_>>().join("\n"))
    });
    assert_eq!(ours, stock, "{line}");
    ours
}

#[test]
fn oxobjc_is_mapped_and_the_stock_runtime_is_not() {
    let sandbox = Sandbox::new();
    let oxobjc = runtime_in(sandbox.stage.prefix());
    for line in ["lsar --version", "unar --version", "plparse absent"] {
        let commands = on_each_runtime(&sandbox, line);
        let [stock, ours] = commands.map(|mut command| runtimes_of(&mut command));
        assert!(stock.len() == 1 && stock[0] != oxobjc, "{line}: {stock:?}");
        assert_eq!(ours, [oxobjc.as_path()], "{line}");
    }
}

#[test]
fn lsar_lists_and_tests_archives() {
    let sandbox = sandbox_with_tree();
    for (archive, packer, arguments) in ARCHIVES {
        sandbox.command(packer, arguments).succeeds();
        for option in ["", "-long", "-json", "-test"] {
            let (status, text) = same_on_both(&sandbox, &format!("lsar {option} {archive}"));
            let listed = text.matches(".txt").count();
            assert_eq!((status, listed), (0, FILES_IN_TREE), "{text}");
        }
    }
}

#[test]
fn unar_extracts_what_was_packed() {
    let sandbox = sandbox_with_tree();
    for (archive, packer, arguments) in ARCHIVES {
        sandbox.command(packer, arguments).succeeds();
        let commands = on_each_runtime(&sandbox, &format!("unar -o out {archive}"));
        let [stock, ours] = commands.map(|mut command| {
            let report = command.succeeds();
            sandbox.command("diff", "-r tree out/tree").succeeds();
            fs::remove_dir_all(sandbox.path("out")).unwrap();
            report
        });
        assert_eq!(ours, stock, "{archive}");
    }
}

/// The Unarchiver reports these by throwing and catching exceptions.
#[test]
fn damaged_and_locked_archives_are_refused_alike() {
    let sandbox = sandbox_with_tree();
    sandbox.command("zip", "-qr -P word a.zip tree").succeeds();
    assert_eq!(same_on_both(&sandbox, "lsar -test -p word a.zip").0, 0);
    assert_ne!(same_on_both(&sandbox, "lsar -test -p wrong a.zip").0, 0);

    sandbox.command("tar", "-cjf a.tar.bz2 tree").succeeds();
    let whole = fs::read(sandbox.path("a.tar.bz2")).unwrap();
    sandbox.write("cut.tar.bz2", &whole[..whole.len() / 2]);
    assert_ne!(same_on_both(&sandbox, "lsar -test cut.tar.bz2").0, 0);
}

/// plparse exits with 0 whatever it finds, so only its words show that it accepted a file.
#[test]
fn plparse_reads_property_lists() {
    let sandbox = Sandbox::new();
    let entries = (0..500).map(|n| format!("key{n} = ({n}, \"a b\", <0fa1>, {{ x = y; }});\n"));
    sandbox.write("text.plist", format!("{{{}}}", entries.collect::<String>()));
    sandbox.write("array.plist", "(<*I3>, <*R2.5>, <*BY>, word)");
    sandbox.write("broken.plist", "{ key = (1, 2; }");
    sandbox.write(
        "xml.plist",
        "<?xml version=\"1.0\"?>\n<plist version=\"1.0\"><dict><key>k</key><array>\
         <integer>1</integer><true/><data>AAEC</data></array></dict></plist>",
    );
    for (file, verdict) in [
        ("text.plist", "a dictionary"),
        ("array.plist", "an array"),
        ("xml.plist", "a dictionary"),
        ("broken.plist", "Parse failed at line 1"),
    ] {
        let (_, text) = same_on_both(&sandbox, &format!("plparse {file}"));
        assert!(text.contains(verdict), "{file}: {text}");
    }
}
