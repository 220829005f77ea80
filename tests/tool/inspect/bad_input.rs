//! What cannot be read gets one line that says why.

use super::*;

#[track_caller]
fn assert_refused(sandbox: &Sandbox, paths: &str, reason: &str) {
    let outcome = sandbox.oxobjc(&format!("inspect {paths}")).outcome();
    let is_one_line = outcome.stdout.is_empty() && outcome.stderr.lines().count() == 1;
    let is_refused = outcome.status.code() == Some(2) && outcome.stderr.contains(reason);
    assert!(is_one_line && is_refused, "{paths}: {outcome:?}");
}

#[test]
fn foreign_files() {
    let sandbox = darwin_application();
    sandbox.write("empty", "");
    sandbox.script("script", "true");
    sandbox.write("hollow.app/Info.plist", "");
    sandbox.command("mkfifo", "pipe").succeeds();
    sandbox.command("zip", "-q other.zip app.m").succeeds();
    sandbox.command("zip", "-q -P word locked.ipa app.m").succeeds();
    sandbox.command("cp", "Demo.app/Demo second").succeeds();
    for flags in [
        "-target i386-linux -o old.o",
        "-target riscv64-linux -o riscv.o",
        "-target aarch64-linux -o arm.o",
        "-flto -o bitcode.o",
    ] {
        sandbox.command(listed_clang(), &format!("-w -c app.m {flags}")).succeeds();
    }
    for (paths, reason) in [
        ("empty", "it is empty"),
        ("script", "it is a script"),
        ("app.m", "not an ELF or Mach-O file"),
        ("pipe", "not an ordinary file"),
        ("hollow.app", "not a bundle with a binary"),
        ("other.zip", "no Payload/NAME.app, and no other app"),
        ("locked.ipa", "encrypted with a password"),
        ("old.o", "32-bit"),
        ("riscv.o", "another processor"),
        ("bitcode.o", "LLVM bitcode"),
        ("/bin/true", "no Objective-C classes or categories"),
        ("Demo.app arm.o", "never share a process"),
        ("Demo.app second", "both programs"),
    ] {
        assert_refused(&sandbox, paths, reason);
    }
}

#[test]
fn an_encrypted_binary() {
    let sandbox = darwin_application();
    Darwin(&sandbox, "arm64", "-encryptable").link("store", "-dylib shapes.o Kit");
    let mut bytes = fs::read(sandbox.path("store")).unwrap();
    let command = bytes.windows(8).position(|start| start == [0x2c, 0, 0, 0, 24, 0, 0, 0]);
    bytes[command.unwrap() + 16] = 1;
    sandbox.write("store", bytes);
    assert_refused(&sandbox, "store", "store: it is encrypted");
}

#[test]
fn an_ipa_that_would_unpack_past_the_limit() {
    let sandbox = darwin_application();
    sandbox.command("zip", "-q big.ipa app.m kit.m").succeeds();
    let mut bytes = fs::read(sandbox.path("big.ipa")).unwrap();
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(b"PK\x01\x02") {
            bytes[at + 27] = 0xc0;
        }
    }
    sandbox.write("big.ipa", bytes);
    assert_refused(&sandbox, "big.ipa", "more than the limit of 4 GiB");
}

#[test]
fn a_class_that_inherits_from_itself() {
    let sandbox = sandbox_with_sources();
    sandbox.oxobjc("cc --abi gcc -w -c shapes.m").succeeds();
    patch(&sandbox, "shapes.o", b"\0Base\0", b"\0Twin\0");
    assert_refused(&sandbox, "shapes.o", "class Twin inherits from itself");
}

#[test]
fn cut_and_corrupt_files() {
    let sandbox = darwin_application();
    sandbox.oxobjc("cc --abi gcc -w -s -shared -fPIC shapes.m -o gcc.so").succeeds();
    sandbox.command("ar", "rcS all.a shapes.o").succeeds();
    sandbox.command("mkdir", "Payload").succeeds();
    sandbox.command("cp", "-r Demo.app Payload").succeeds();
    sandbox.command("zip", "-qr Demo.ipa Payload").succeeds();
    let mut random = fastrand::Rng::with_seed(8);
    for file in ["Demo.app/Demo", "gcc.so", "all.a", "Demo.ipa"] {
        let whole = fs::read(sandbox.path(file)).unwrap();
        for length in [10, 100, whole.len() / 2, whole.len() - 9] {
            sandbox.write("cut", &whole[..length]);
            assert_refused(&sandbox, "cut", "truncated");
        }
        let used = Vec::from_iter((0..whole.len()).filter(|&at| whole[at] != 0));
        for _ in 0..40 {
            let mut bytes = whole.clone();
            (0..6).for_each(|_| bytes[used[random.usize(..used.len())]] = random.u8(..));
            sandbox.write("corrupt", bytes);
            let outcome = sandbox.oxobjc("inspect corrupt --html page").outcome();
            let ending = (outcome.status.code(), outcome.stderr.lines().count());
            assert!(matches!(ending, (Some(0), 0) | (Some(2), 1)), "{file}: {outcome:?}");
        }
    }
}
