//! `oxobjc sdk`, with small archives and a recipe that stand in for GNUstep's.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::net::TcpListener;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread;

use crate::sandbox::{Expect, Sandbox};

const LIB: &str = "my tree/lib/oxobjc";

/// Each archive holds a header, and the commands that its build runs first.
const RECIPE: &str = r#"set -e
    echo "== Compiling $1"
    . ./"fake-$1"/steps
    part=$SDK_PREFIX/lib/oxobjc/sdk/$1
    mkdir -p "$part/lib" "$part/include/$1"
    cp "fake-$1/header" "$part/include/$1/$1.h""#;

const PROGRAM: &str = r#"#import <Foundation/Foundation.h>
    #include <stdio.h>
    int overlay(void);
    int main(void) { printf("%d %d", VERSION, overlay()); }"#;

/// An installation with no SDK, and a folder of archives for it.
struct Tree(Sandbox);

impl Tree {
    fn new() -> Self {
        let tree = Self(Sandbox::new());
        let copy = r#"mkdir -p "$1" "$1/../../bin" archives && cd "$1" && ln -s "$0/include" ../.. &&
            cp "$0/bin/oxobjc" ../../bin && cd "$0/lib/oxobjc" && cp -R --parents -t "$OLDPWD" \
            $(find lib* -maxdepth 0 ! -lname 'sdk/*' ! -name '*-system-*' ! -name liboxobjc.a) \
            *start.o pkgconfig overlay/anchor.c"#;
        tree.0.command("sh", "-c").arg(copy).arg(tree.0.stage.prefix()).arg(LIB).succeeds();
        tree.0.script(&format!("{LIB}/recipe/build"), RECIPE);
        tree.write("packages.txt", "");
        tree.write("overlay/Foundation/a.m", "int overlay(void) { return 7; }");
        tree.release(1, "");
        tree
    }

    fn write(&self, name: &str, text: &str) {
        self.0.write(&format!("{LIB}/{name}"), text);
    }

    /// Makes and pins the archives of a version, whose builds run `steps`.
    fn release(&self, version: u32, steps: &str) {
        let mut pins = String::new();
        for part in ["Foundation", "AppKit"] {
            let archive = format!("archives/fake-{part}-{version}.tar.gz");
            self.0.write("source/header", format!("#define VERSION {version}\n"));
            self.0.write(
                "source/steps",
                format!("cd '{}'\n{steps}\ncd -", self.0.path("").display()),
            );
            self.0.command("tar", &format!("czf {archive} source")).succeeds();
            let sum = self.0.command("sha256sum", &archive).succeeds();
            pins += &format!("{part} fake-{part} {version} {} file:///absent\n", &sum[..64]);
        }
        self.write("recipe/sources.txt", &pins);
    }

    fn oxobjc(&self, arguments: &str) -> Command {
        let mut command = self.0.command(self.0.path("my tree/bin/oxobjc"), arguments);
        command.env("OXOBJC_SDK_SOURCES", "archives");
        command
    }

    /// The version of the header and the overlay's answer, as a new program sees them.
    #[track_caller]
    fn answers(&self) -> String {
        self.0.write("a.m", PROGRAM);
        self.oxobjc("cc a.m -framework Foundation").succeeds();
        self.0.program("a.out").succeeds()
    }

    fn files(&self) -> String {
        let list = "find 'my tree' ! -type d ! -name '*system*' | sort";
        self.0.command("sh", "-c").arg(list).succeeds()
    }

    /// Starts an installation, and returns once it has said `fragment`.
    fn install_until(&self, fragment: &str) -> (Child, Lines<BufReader<ChildStderr>>) {
        let mut command = self.oxobjc("sdk install Foundation");
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(fragment)));
        (child, lines)
    }
}

#[test]
fn parts_are_installed_shown_and_removed_separately() {
    let tree = Tree::new();
    let before = tree.files();
    let status = || tree.oxobjc("sdk status").succeeds();
    assert_eq!(status(), "Foundation: not installed\nAppKit: not installed\n");

    let progress = tree.oxobjc("sdk install foundation").outcome().stderr;
    assert!(progress.contains("Fetching fake-Foundation 1\noxobjc: Compiling Foundation\n"));
    assert_eq!(tree.answers(), "1 7");
    assert!(status().starts_with("Foundation: fake-Foundation 1, in /"));
    assert!(status().ends_with("\nAppKit: not installed\n"));
    let with_foundation = tree.files();

    tree.oxobjc("sdk install").succeeds();
    tree.oxobjc("cc a.m -framework Cocoa").succeeds();
    assert_eq!(tree.0.program("a.out").succeeds(), "1 7");
    tree.oxobjc("sdk remove AppKit").succeeds();
    assert_eq!(tree.files(), with_foundation);
    tree.oxobjc("sdk install AppKit").succeeds();
    tree.oxobjc("sdk remove Foundation").succeeds();
    assert_eq!(tree.files(), before);
}

#[test]
fn a_missing_part_is_named_or_on_a_terminal_offered() {
    let tree = Tree::new();
    tree.0.write("a.m", PROGRAM);
    for command in ["cc -c a.m", "cc a.m -framework Foundation", "run a.m"] {
        tree.oxobjc(command).fails_saying(1, "run `oxobjc sdk install Foundation`");
    }
    let on_terminal = |answer| {
        let line =
            format!("echo {answer} | script -qec \"'my tree/bin/oxobjc' run a.m\" /dev/null");
        tree.0.command("sh", "-c").arg(line).env("OXOBJC_SDK_SOURCES", "archives").outcome()
    };
    let declined = on_terminal("n");
    assert!(!declined.status.success() && declined.stdout.contains("[Y/n]"), "{declined:?}");
    assert!(on_terminal("y").success().unwrap().ends_with("1 7"));
    tree.oxobjc("cc a.m -framework AppKit").fails_saying(1, "run `oxobjc sdk install AppKit`");
}

#[test]
fn gnustep_is_built_once_whatever_happens_to_the_overlay() {
    let tree = Tree::new();
    tree.release(1, "echo built >> builds");
    tree.oxobjc("sdk install Foundation").succeeds();
    tree.write("overlay/include/answer.h", "#define ANSWER 8\n");
    let source = "//! flags: -fobjc-arc\n#include <answer.h>
        int overlay(void) { return ANSWER + __has_feature(objc_arc); }";
    tree.write("overlay/Foundation/a.m", source);
    assert!(tree.oxobjc("sdk status").succeeds().starts_with("Foundation: out of date"));
    tree.oxobjc("sdk install Foundation").succeeds();
    assert_eq!(tree.answers(), "1 9");

    tree.write("overlay/include/answer.h", "#define ANSWER 6\n");
    tree.oxobjc("sdk install Foundation").succeeds();
    assert_eq!(tree.answers(), "1 7");
    let objects = || tree.0.command("ls", "cache/oxobjc/sdk/overlay").succeeds();
    let before = objects();
    tree.write("overlay/include/unread.h", "");
    tree.oxobjc("sdk install Foundation").succeeds();
    assert_eq!(objects(), before);

    tree.write("overlay/Foundation/b.m", "static int idle;");
    tree.oxobjc("sdk install Foundation").fails_saying(1, "unused variable 'idle'");
    assert_eq!(tree.answers(), "1 7");

    tree.write("overlay/Foundation/b.m", "");
    tree.oxobjc("sdk remove").succeeds();
    fs::remove_dir_all(tree.0.path("archives")).unwrap();
    tree.oxobjc("sdk install Foundation").succeeds();
    assert_eq!(fs::read_to_string(tree.0.path("builds")).unwrap(), "built\n");
}

#[test]
fn the_overlay_serves_the_systems_foundation_too() {
    let tree = Tree::new();
    tree.write("overlay/include/Foundation/Foundation.h", "#define VERSION 5\n");
    tree.0.write("a.m", PROGRAM);
    assert_eq!(tree.oxobjc("run --abi foundation a.m").succeeds(), "5 7");
}

#[test]
fn each_failure_is_explained_and_leaves_the_old_version_whole() {
    let tree = Tree::new();
    tree.oxobjc("sdk install Foundation").succeeds();
    let before = tree.files();
    let fails_saying = |fragment| {
        tree.oxobjc("sdk install").fails_saying(1, fragment);
        assert_eq!((tree.files(), tree.answers()), (before.clone(), "1 7".into()));
    };
    tree.release(2, "");
    tree.0.write("archives/fake-Foundation-2.tar.gz", "");
    fails_saying("fake-Foundation-2.tar.gz: its SHA-256 is e3b0c44298fc");
    fs::remove_file(tree.0.path("archives/fake-Foundation-2.tar.gz")).unwrap();
    fails_saying(
        "cannot get fake-Foundation 2:\n  archives/fake-Foundation-2.tar.gz: No such file",
    );

    tree.release(3, "echo the compiler is sad; exit 1");
    fails_saying("Foundation.log, ends:\n  == Compiling Foundation\n  the compiler is sad");
    let packages = "foundation libone-dev | other # oxobjc-absent.pc
        test,appkit two # oxobjc-absent
        foundation dash # sh
        test three # oxobjc-absent";
    tree.write("packages.txt", packages);
    fails_saying("sudo apt install libone-dev two\n");

    tree.write("packages.txt", "");
    tree.release(4, "");
    tree.oxobjc("sdk install").succeeds();
    assert_eq!(tree.answers(), "4 7");
}

#[test]
fn an_interrupted_build_stops_and_leaves_the_old_version_whole() {
    let tree = Tree::new();
    tree.oxobjc("sdk install Foundation").succeeds();
    tree.release(2, "echo $TMPDIR > work; echo '== Sleeping'; sleep 600");
    let (mut tool, mut lines) = tree.install_until("Sleeping");
    tree.0.command("sh", "-c").arg(format!("kill -TERM {}", tool.id())).succeeds();
    assert_eq!(lines.next().unwrap().unwrap(), "oxobjc: the build was interrupted");
    assert_eq!(tool.wait().unwrap().code(), Some(1));
    assert!(!fs::exists(fs::read_to_string(tree.0.path("work")).unwrap().trim()).unwrap());
    assert_eq!(tree.answers(), "1 7");
}

#[test]
fn a_second_build_waits_for_the_first_and_takes_its_result() {
    let tree = Tree::new();
    tree.0.command("mkfifo", "gate").succeeds();
    tree.release(1, "mkdir only-once; cat gate");
    let first = tree.install_until("Compiling Foundation");
    let second = tree.install_until("waiting for another oxobjc");
    fs::write(tree.0.path("gate"), "").unwrap();
    for (mut tool, _lines) in [first, second] {
        assert!(tool.wait().unwrap().success());
    }
    assert_eq!(tree.answers(), "1 7");
}

#[test]
fn archives_come_from_apts_mirror_or_else_from_upstream() {
    let tree = Tree::new();
    let archive = |part| fs::read(tree.0.path(&format!("archives/fake-{part}-1.tar.gz"))).unwrap();
    let served = [
        (
            "/debian/pool/main/g/fake-Foundation/fake-Foundation_1.orig.tar.gz",
            archive("Foundation"),
        ),
        ("/debian/pool/main/g/fake-AppKit/fake-AppKit_1.orig.tar.gz", b"repacked".to_vec()),
        ("/upstream/fake-AppKit-1.tar.gz", archive("AppKit")),
    ];
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", server.local_addr().unwrap());
    let serving = thread::spawn(move || {
        for (path, body) in served {
            let (mut stream, _) = server.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            assert_eq!(request[0], format!("GET {path} HTTP/1.1"));
            let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", body.len());
            stream.write_all(&[head.as_bytes(), &body].concat()).unwrap();
        }
    });
    let pins = fs::read_to_string(tree.0.path(&format!("{LIB}/recipe/sources.txt"))).unwrap();
    tree.write(
        "recipe/sources.txt",
        &pins.replace("file:///absent", &format!("{address}/upstream")),
    );
    tree.0.script("bin/apt-get", &format!("echo {address}/debian/"));
    let mut install = tree.oxobjc("sdk install");
    install.env("PATH", tree.0.path_with("bin")).env("no_proxy", "127.0.0.1");
    install.env_remove("OXOBJC_SDK_SOURCES").succeeds();
    serving.join().unwrap();
    assert_eq!(tree.answers(), "1 7");
}
