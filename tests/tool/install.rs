//! `make install`, `make uninstall`, and using what they leave.

use std::fs;

use oxobjc_tests::repository;

use crate::sandbox::{Expect, HELLO, Sandbox, listed_clang, runtime_in, runtimes_of};

#[test]
fn an_installed_tree_works_wherever_it_is_moved() {
    let sandbox = Sandbox::new();
    sandbox.make("install", "root", "/opt/my tools");
    let moved = sandbox.path("moved, here");
    fs::rename(sandbox.path("root/opt/my tools"), &moved).unwrap();
    std::os::unix::fs::symlink(moved.join("bin/oxobjc"), sandbox.path("link")).unwrap();
    let oxobjc = |arguments| sandbox.command(sandbox.path("link"), arguments);

    assert_eq!(oxobjc("run hello.m").succeeds(), HELLO);
    for command in ["run hello.m", "run --abi gcc plain.m", "run lsar --version"] {
        assert_eq!(runtimes_of(&mut oxobjc(command)), [runtime_in(&moved)]);
    }
    let prefix = oxobjc("prefix").succeeds();
    assert!(prefix.ends_with("/moved, here\n"), "{prefix}");
    let headers = oxobjc("cc -M hello.m").succeeds();
    assert!(headers.contains("here/include/oxobjc/objc/"), "{headers}");

    fs::rename(moved, sandbox.path("a:b")).unwrap();
    let mut cc = sandbox.command(sandbox.path("a:b/bin/oxobjc"), "cc hello.m");
    cc.fails_saying(1, "a library path cannot hold `:`");
}

#[test]
fn uninstall_removes_all_that_was_installed_and_nothing_else() {
    let sandbox = Sandbox::new();
    let files = || sandbox.command("find", "root ! -type d").succeeds();
    sandbox.write("root/usr/lib/pkgconfig/other.pc", "");
    sandbox.make("install", "root", "/usr");
    sandbox.make("install", "root", "/usr");
    let installed = files();
    assert!(installed.contains("/lib/oxobjc/libobjc.so.4.6\n"));
    // Nothing may land where the dynamic linker or a compiler looks by default.
    for file in installed.lines() {
        assert!(file.contains("oxobjc") || file.ends_with(".pc"), "{file}");
    }
    sandbox.make("uninstall", "root", "/usr");
    assert_eq!(files(), "root/usr/lib/pkgconfig/other.pc\n");
}

#[test]
fn plain_clang_builds_with_pkg_config() {
    let sandbox = Sandbox::new();
    sandbox.make("install", "root", "/opt");
    let prefix = sandbox.path("root/opt");
    for extra in ["", "-fuse-ld=lld -Wl,--gc-sections"] {
        // As make would run it: the shell reads pkg-config's quoting.
        let line = "eval \"$0 -Werror hello.m $(pkg-config --cflags --libs oxobjc) $1 -o hello\"";
        let mut shell = sandbox.command("sh", "-c");
        shell.args([line, listed_clang(), extra]);
        let shell = shell.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
        shell.succeeds();
        assert_eq!(sandbox.program("hello").succeeds(), HELLO);
        let runtimes = runtimes_of(&mut sandbox.program("hello"));
        assert_eq!(runtimes, [runtime_in(&prefix)]);
    }
}

#[test]
fn the_manual_and_the_completions_follow_the_command_line() {
    let sandbox = Sandbox::new();
    for (file, fragment) in [
        ("man/man1/oxobjc.1", r"oxobjc\-run(1)"),
        ("man/man1/oxobjc-cc.1", "gnustep"),
        ("bash-completion/completions/oxobjc.bash", "gnustep"),
        ("fish/vendor_completions.d/oxobjc.fish", "gnustep"),
        ("zsh/site-functions/_oxobjc", "gnustep"),
    ] {
        let text = fs::read_to_string(sandbox.stage.prefix().join("share").join(file)).unwrap();
        assert!(text.contains(fragment), "{file}");
    }
    let mut generate = sandbox.oxobjc("generate hello.m");
    generate.fails_saying(1, "cannot write under hello.m");
}

#[test]
fn the_debian_packages_have_only_files_of_their_own() {
    let sandbox = Sandbox::new();
    let mut build = sandbox.command(repository().join("packaging/build-deb"), "");
    build.arg(sandbox.stage.prefix()).arg("1.2.3");
    build.arg(sandbox.path(""));
    build.current_dir(repository()).succeeds();

    let rename = "for name in oxobjc*.deb; do mv $name ${name%%_*}.deb; done";
    sandbox.command("sh", "-c").arg(rename).succeeds();

    let control = sandbox.command("dpkg-deb", "--field oxobjc.deb").succeeds();
    // The floor is 2.34, or higher if a newer glibc has versioned what the runtime calls.
    let floor = control.split_once("Depends: libc6 (>= 2.").and_then(|(_, rest)| rest.get(..2));
    assert!(floor >= Some("34"), "{control}");
    assert!(!control.contains("libobjc4"), "{control}");
    // It has no script or trigger that could change the system.
    let parts = sandbox.command("dpkg-deb", "--info oxobjc.deb").succeeds();
    assert!(!parts.contains("inst ") && !parts.contains("triggers"), "{parts}");

    sandbox.command("dpkg-deb", "--extract oxobjc.deb root").succeeds();
    let oxobjc = |arguments| sandbox.command(sandbox.path("root/usr/bin/oxobjc"), arguments);
    let runtimes = runtimes_of(&mut oxobjc("run lsar --version"));
    assert_eq!(runtimes, [runtime_in(&sandbox.path("root/usr"))]);

    for (package, needs, missing) in [("foundation", "libicu", 2), ("appkit", "libcairo2", 1)] {
        assert_eq!(oxobjc("sdk status").succeeds().matches("not installed").count(), missing);
        let file = format!("oxobjc-{package}.deb");
        let control = sandbox.command("dpkg-deb", &format!("--field {file} Depends")).succeeds();
        assert!(control.contains(needs) && !control.contains("gnustep"), "{control}");
        sandbox.command("dpkg-deb", &format!("--extract {file} root")).succeeds();
        let copyright = sandbox.path(&format!("root/usr/share/doc/oxobjc-{package}/copyright"));
        assert!(fs::read_to_string(copyright).unwrap().contains("GENERAL PUBLIC LICENSE"));
    }
    assert_eq!(oxobjc("sdk status").succeeds().matches(": gnustep-").count(), 2);
    for file in sandbox.command("find", "root ! -type d").succeeds().lines() {
        assert!(file.contains("oxobjc"), "{file}");
    }
}
