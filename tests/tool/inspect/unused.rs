//! `oxobjc inspect --unused`.

use super::*;

const DEAD_METHODS: [&str; 5] =
    ["deadExtra", "deadLong:", "deadShort", "deadValue", "setDeadValue:"];

fn names<'a>(report: &'a Value, list_name: &str, key: &str) -> Vec<&'a str> {
    let mut names = Vec::from_iter(list(report, list_name).iter().map(|item| text(item, key)));
    names.sort();
    names
}

#[track_caller]
fn assert_finds_the_dead(sandbox: &Sandbox, file: &str, build: &str) {
    let report = json(sandbox.oxobjc("inspect --unused").arg(file));
    assert_eq!(report["schema_version"], 1);
    assert_eq!(names(&report, "classes", "class"), ["DeadClass"], "{build}");
    assert_eq!(names(&report, "methods", "selector"), DEAD_METHODS, "{build}");
    let size = |selector: &str| {
        let method = list(&report, "methods").iter().find(|it| it["selector"] == selector);
        method.unwrap()["bytes"].as_u64().unwrap()
    };
    let (short, long) = (size("deadShort"), size("deadLong:"));
    assert!(12 < short && short < long && long < 300, "{build}: {short} and {long}");
}

/// Relative lists give every method a selector reference, so only the code tells which are sent.
#[test]
fn the_same_is_unused_in_every_kind_of_mach_o() {
    let sandbox = sandbox_with_sources();
    for (arch, level, flags) in [
        ("arm64", "-O0", "-no_fixup_chains"),
        ("arm64", "-O0", "-fixup_chains -objc_relative_method_lists"),
        ("arm64", "-Oz", "-fixup_chains -objc_relative_method_lists"),
        ("x86_64", "-O2", "-fixup_chains"),
    ] {
        let compile = format!("-target {arch}-apple-macos13 {level} -w -c unused.m");
        sandbox.command(listed_clang(), &compile).succeeds();
        Darwin(&sandbox, arch, flags).link("app", "unused.o -undefined dynamic_lookup -x");
        for file in ["app", "unused.o"] {
            assert_finds_the_dead(&sandbox, file, &format!("{file} {arch} {level} {flags}"));
        }
    }
}

#[test]
fn the_same_is_unused_on_every_abi_of_elf() {
    let sandbox = sandbox_with_sources();
    for flags in [
        "--abi apple -s",
        "--abi apple -O2 -fno-pic -no-pie",
        "--abi gcc -O2",
        "--abi gnustep -shared -fPIC",
    ] {
        sandbox.oxobjc(&format!("cc {flags} -w unused.m -o app")).succeeds();
        assert_finds_the_dead(&sandbox, "app", flags);
    }
    sandbox.oxobjc("cc -w -c unused.m").succeeds();
    sandbox.oxobjc("inspect --unused unused.o").fails_saying(2, "only once it is linked");
}

#[test]
fn a_use_in_another_image_counts_and_what_cannot_be_known_is_said() {
    let sandbox = sandbox_with_sources();
    sandbox.write(
        "client.m",
        "@interface DeadClass + (id)make; - (void)deadShort; @end
        @interface UIView @end @interface Panel : UIView @end
        @implementation Panel - (void)layoutSubviews {} @end
        int main(void) { [[DeadClass make] deadShort]; return ![Panel make]; }",
    );
    let darwin = Darwin(&sandbox, "arm64", "-fixup_chains -undefined dynamic_lookup");
    ["unused", "client"].iter().for_each(|name| darwin.compile(name));
    darwin.link("libKit.dylib", "-dylib unused.o -install_name @loader_path/libKit.dylib");
    darwin.link("app", "client.o libKit.dylib");

    let report = json(&mut sandbox.oxobjc("inspect --unused app"));
    assert!(list(&report, "classes").is_empty());
    let methods = names(&report, "methods", "selector");
    assert!(methods.contains(&"partOfItsClass") && !methods.contains(&"deadShort"), "{methods:?}");
    assert_eq!(names(&report, "possible_overrides", "selector"), ["layoutSubviews"]);

    let alone = sandbox.oxobjc("inspect --unused libKit.dylib").succeeds();
    for words in [
        "  DeadClass in libKit",
        "  -[Live(Extra) deadExtra] in",
        "Only a run can",
        "No program was named",
    ] {
        assert!(alone.contains(words), "{alone}");
    }
}

#[test]
fn a_name_in_a_storyboard_counts_in_a_folder_and_in_an_ipa() {
    let sandbox = sandbox_with_sources();
    let darwin = Darwin(&sandbox, "arm64", "-fixup_chains -undefined dynamic_lookup");
    darwin.compile("unused");
    darwin.link("Payload/Demo.app/Demo", "unused.o");
    sandbox.write("Payload/Demo.app/Main.storyboardc/scene", "YDeadClassYdeadValueYdeadShort");
    sandbox.write("Payload/Demo.app/notes.txt", "deadExtra");
    sandbox.command("zip", "-qr Demo.ipa Payload").succeeds();
    for path in ["Payload/Demo.app", "Payload/Demo.app/Demo", "Demo.ipa"] {
        let report = json(sandbox.oxobjc("inspect --unused").arg(path));
        assert!(list(&report, "classes").is_empty(), "{path}");
        let methods = names(&report, "methods", "selector");
        assert_eq!(methods, ["deadExtra", "deadLong:", "partOfItsClass"], "{path}");
    }
}
