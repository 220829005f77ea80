//! `oxobjc diff`.

use super::*;

const SYSTEM: &str = "@interface Base @end\n";

fn class(name: &str, methods: &str) -> String {
    format!("@interface {name} : Base @end @implementation {name} {methods} @end\n")
}

fn category(name: &str, methods: &str) -> String {
    format!("@implementation Base ({name}) {methods} @end\n")
}

/// An app of one library and one program, in a folder of its own.
fn build(sandbox: &Sandbox, program: &str, library: &[String], own: &[String]) {
    let darwin = Darwin(sandbox, "arm64", "-fixup_chains -undefined dynamic_lookup");
    sandbox.write("sdk.m", SYSTEM.to_owned() + &library.concat());
    sandbox.write("own.m", SYSTEM.to_owned() + &own.concat() + "int main(void) { return 0; }");
    ["sdk", "own"].iter().for_each(|name| darwin.compile(name));
    let library = Path::new(program).with_file_name("Kit").display().to_string();
    darwin.link(&library, "-dylib sdk.o -install_name @loader_path/Kit");
    darwin.link(program, &format!("own.o {library}"));
}

fn two_builds() -> Sandbox {
    let sandbox = Sandbox::new();
    let (load, trim) = ("+ (void)load {}", "- (void)trim {}");
    let constructor = |name| format!("__attribute__((constructor)) void {name}(void) {{}}\n");
    let [first, second, third] = ["First", "Second", "Third"].map(|name| class(name, load));
    build(
        &sandbox,
        "old/App-1",
        &[
            first.clone(),
            second.clone(),
            third.clone(),
            class("Gone", load),
            class("Twin", ""),
            category("Kit", trim),
        ],
        &[class("Own", load), constructor("kept")],
    );
    build(
        &sandbox,
        "new/App-2",
        &[second, third, first, class("Twin", ""), category("Kit", trim), constructor("tracker")],
        &[
            class("Own", load),
            constructor("kept"),
            class("Twin", ""),
            category("App", &[load, trim].concat()),
        ],
    );
    sandbox
}

#[test]
fn each_change_to_the_launch_and_the_winners_is_listed() {
    let expected = "\
--- old/App-1 (arm64)
+++ new/App-2 (arm64)

                                    old      new    added  removed  changed
Winners                                                                   1
Images                                2        2
+load methods                         5        5        1        1        1
Static initializers                   1        2        1
Non-lazy classes                      5        4                 1
Methods defined more than once        0        1        1
Duplicate classes                     0        1        1
Categories                            1        2        1
Classes                               6        6        1        1

Winners
  ! -[Base trim]: now Base(App) in App-2; was Base(Kit) in Kit

+load methods
  + +[Base(App) load] in App-2
  ! +[First load]: now number 3; was number 1
  - +[Gone load] in Kit

Static initializers
  + tracker in Kit

Non-lazy classes
  - Gone in Kit: has +load

Methods defined more than once
  + -[Base trim]: Base(App) in App-2 wins over Base(Kit) in Kit

Duplicate classes
  + Twin: the name means the one in Kit; also in App-2

Categories
  + Base(App) in App-2

Classes
  + Twin in App-2
  - Gone in Kit
";
    let sandbox = two_builds();
    assert_eq!(sandbox.oxobjc("diff old/App-1 new/App-2").succeeds(), expected);
    assert!(sandbox.oxobjc("diff new/App-2 ./new/App-2").succeeds().contains("Nothing changes"));
    sandbox.oxobjc("diff old/App-1 absent").fails_saying(2, "absent");

    let back = json(&mut sandbox.oxobjc("diff new/App-2 old/App-1"));
    assert_eq!(back["schema_version"], 1);
    assert_eq!(back["old"]["counts"]["initializers"], 2);
    let winner = &back["winners"]["changed"][0];
    assert_eq!([&winner["old"]["category"], &winner["new"]["category"]], ["App", "Kit"]);
    assert_eq!(back["loads"]["added"][0]["class"], "Gone");
    assert_eq!(back["duplicates"]["removed"][0]["name"], "Twin");
}

#[test]
fn markdown_keeps_names_in_fences_and_fits_a_comment() {
    let sandbox = Sandbox::new();
    let many = (0..2000).map(|number| class(&format!("Generated{number}"), ""));
    let odd = class("AAAAAAAAAAAA", "+ (void)load {}");
    build(&sandbox, "old/App", &[], &[class("Own", "")]);
    build(&sandbox, "new/App", &Vec::from_iter(many), &[odd]);
    patch(&sandbox, "new/App", b"AAAAAAAAAAAA\0", b"\n```\n<b>@all\0");

    let markdown = sandbox.oxobjc("diff --markdown old/App new/App").succeeds();
    assert!(markdown.contains(r"+ +[\u{a}```\u{a}<b>@all load] in App"), "{markdown}");
    let mut is_fenced = false;
    for line in markdown.lines() {
        is_fenced ^= line.trim_start().starts_with("```");
        assert!(is_fenced || !line.contains("@all") && !line.contains("App"), "{line}");
    }
    assert!(!is_fenced && markdown.len() < 10_000 && markdown.contains(" more, "), "{markdown}");
    assert!(markdown.contains("| Classes | 1 | 2001 | 2001 | 1 |  |"), "{markdown}");
}

#[test]
fn a_category_that_is_only_merged_is_said_to_be() {
    let sandbox = Sandbox::new();
    let source = [SYSTEM, &category("One", "- (void)trim {}"), &category("Two", "- (void)trim {}")];
    sandbox.write("kit.m", source.concat());
    for (file, flag) in
        [("apart", "-no_objc_category_merging"), ("merged", "-objc_category_merging")]
    {
        let darwin = Darwin(&sandbox, "arm64", flag);
        darwin.compile("kit");
        darwin.link(file, "-dylib kit.o -undefined dynamic_lookup");
    }
    let changes = json(&mut sandbox.oxobjc("diff apart merged"));
    let removed = list(&changes["categories"], "removed");
    assert_eq!(removed.len(), 2, "{changes}");
    assert!(removed.iter().all(|it| it["detail"] == "the linker now merges it"), "{changes}");
    assert_eq!(
        changes["collisions"],
        serde_json::json!({"added": [], "removed": [], "changed": []})
    );
}

#[test]
fn extensions_are_compared_too_and_so_are_missing_symbols() {
    let ios = ios::Ios::new();
    ios.compile("kit", &(ios::class("Kit", "") + "void pay(void) {}"));
    ios.compile("less", &ios::class("Kit", ""));
    ios.compile("user", "void pay(void); void buy(void) { pay(); }");
    ios.compile("quiet", &ios::class("Share", ""));
    ios.compile("eager", &ios::class("Share", "+ (void)load {}"));
    for (app, share) in [("Old.app", "quiet.o"), ("New.app", "eager.o")] {
        let kit = ios.framework(&format!("{app}/Frameworks/Kit.framework"), "kit.o");
        ios.app(app, &format!("user.o {kit}"));
        let flags = format!("{share} {kit} -rpath @executable_path/../../Frameworks");
        ios.app(&format!("{app}/PlugIns/Share.appex"), &flags);
    }
    ios.framework("New.app/Frameworks/Kit.framework", "less.o");
    ios.app("New.app/PlugIns/Widget.appex", "eager.o");

    let shown = ios.sandbox.oxobjc("diff Old.app ./New.app").succeeds();
    for part in [
        "Missing symbols\n  + _pay in Kit\n\n",
        "+load methods\n  + Share.appex: +[Share load] in Share\n  + Widget.appex: +[Share load] in Widget\n\n",
    ] {
        assert!(shown.contains(part) && !shown.contains("Not examined"), "{shown}");
    }
    let back = json(&mut ios.sandbox.oxobjc("diff New.app Old.app"));
    assert_eq!(ios::column(&back["classes"], "removed", "process"), ["Widget.appex"]);
    assert_eq!(back["old"]["counts"]["classes"], 3);
}
