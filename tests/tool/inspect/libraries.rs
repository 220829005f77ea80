//! Which libraries a process gets, and when: static ones, missing ones, and those of another platform.

use super::ios::*;
use super::*;

const LOAD: &str = "+ (void)load {}";
const PAY: &str = "library @rpath/Pay.framework/Pay";

fn with_pay() -> Ios {
    let ios = Ios::new();
    ios.compile("pay", &class("Pay", LOAD));
    ios.framework("Pay.framework", "pay.o");
    ios
}

#[test]
fn static_libraries_are_linked_together_after_the_dynamic_ones() {
    let ios = with_pay();
    for name in ["Ads", "Maps"] {
        ios.compile(name, &(class(name, LOAD) + &category("NSString", name, LOAD)));
    }
    ios.archive("libAds.a", "Ads.o");
    ios.sandbox.write("empty.a", "!<arch>\n");
    let paths = "empty.a libAds.a Pay.framework Maps.o";
    let report = ios.inspect(paths);
    assert_eq!(loads(&report), ["Pay", "Ads", "Maps", "NSString(Ads)", "NSString(Maps)"]);
    assert!(list(&report, "images").iter().all(|image| image["in_launch"] == true));
    ios.program("linked", "Ads.o Maps.o Pay.framework/Pay -rpath @executable_path");
    assert_eq!(loads(&ios.inspect("linked")), loads(&report));

    assert_eq!(ios.not_examined(paths, "empty_archive"), ["empty.a"]);
    assert_eq!(ios.not_examined("empty.a", "empty_archive"), ["empty.a"]);
}

#[test]
fn a_finding_in_a_static_library_names_its_members() {
    let ios = Ios::new();
    ios.compile("north", &(trimming("Alpha") + &class("Twin", "")));
    ios.compile("south", &(trimming("Beta") + &class("Twin", "")));
    ios.archive("lib.a", "north.o south.o");
    let report = ios.inspect("lib.a");
    assert_eq!(report["collisions"][0]["winner"]["member"], "south.o");
    assert_eq!(report["duplicates"][0]["members"], json!(["north.o", "south.o"]));
    let shown = ios.sandbox.oxobjc("check lib.a").outcome().stdout;
    assert!(shown.contains("loses  NSString(Alpha) in lib.a(north.o)"), "{shown}");
}

#[test]
fn a_framework_that_dyld_would_not_find_fails() {
    let ios = with_pay();
    let absence = || {
        assert_eq!(ios.findings("Demo.app"), [PAY]);
        column(&ios.inspect("Demo.app"), "unseen", "absence").pop().unwrap()
    };
    // What lies beside the app, or in the folder where it was built, is not on the device.
    ios.app("Demo.app", "Pay.framework/Pay -rpath @executable_path/.. -rpath .");
    assert_eq!(absence(), "missing");
    assert_eq!(ios.findings("Demo.app Pay.framework"), NONE);

    ios.archive("Demo.app/Frameworks/Pay.framework/Pay", "pay.o");
    assert_eq!(absence(), "static");
    ios.run("cp", "-r Pay.framework Demo.app/Frameworks");
    assert_eq!(ios.findings("Demo.app"), NONE);
    ios.program("Demo.app/Demo", "Pay.framework/Pay");
    assert_eq!(absence(), "off_search_path");
}

#[test]
fn an_embedded_version_that_lacks_a_symbol_fails() {
    let ios = Ios::new();
    let declarations =
        "void pay(void), payLater(void); __attribute__((weak_import)) void tip(void);";
    let uses = "@interface Pay : NSObject @end void use(void) { pay(); payLater(); tip(); }";
    ios.compile(
        "demo",
        &format!("{declarations} {uses} {}", category("Pay", "Demo", "- (void)a {}")),
    );
    ios.compile("old", "void pay(void) {}");
    ios.compile("new", &(class("Pay", "") + "void payLater(void) {} void tip(void) {}"));
    let bundle = "Demo.app/Frameworks/Pay.framework";
    for flags in ["-no_fixup_chains", "-fixup_chains"] {
        let pay = ios.framework(bundle, &format!("old.o new.o {flags}"));
        ios.app("Demo.app", &format!("demo.o {pay} {flags}"));
        assert_eq!(ios.findings("Demo.app"), NONE);
        ios.framework(bundle, &format!("old.o {flags}"));
        assert_eq!(ios.findings("Demo.app"), ["symbol _OBJC_CLASS_$_Pay", "symbol _payLater"]);
    }
    let core = ios.framework("Demo.app/Frameworks/Core.framework", "new.o");
    ios.framework(bundle, &format!("old.o -reexport_library {core}"));
    assert_eq!(ios.findings("Demo.app"), NONE);
}

#[test]
fn what_may_be_absent_or_supplied_passes() {
    let ios = with_pay();
    ios.stub("swift.tbd", "@rpath/libswiftCore.dylib");
    ios.app("Demo.app", "-weak_library Pay.framework/Pay swift.tbd");
    ios.framework("Kit.framework", "Pay.framework/Pay");
    ios.app("Share.appex", "Pay.framework/Pay -rpath @executable_path/../../Frameworks");
    for path in ["Demo.app", "Kit.framework", "Share.appex"] {
        assert_eq!(ios.findings(path), NONE);
        assert_eq!(ios.not_examined(path, "unseen_library"), ["Pay"]);
    }
}

#[test]
fn only_a_mac_may_have_a_library_installed() {
    for (platform, findings) in
        [("ios", &["library /usr/local/lib/libx.dylib"][..]), ("macos", &[])]
    {
        let ios = Ios { platform, ..Ios::new() };
        ios.stub("x.tbd", "/usr/local/lib/libx.dylib");
        ios.app("Demo.app", "x.tbd");
        assert_eq!(ios.findings("Demo.app"), findings);
    }
}

#[test]
fn an_embedded_copy_that_is_never_loaded_is_no_duplicate() {
    let ios = with_pay();
    ios.app("Static.app", "pay.o");
    ios.archive("Static.app/Frameworks/Pay.framework/Pay", "pay.o");
    assert_eq!(ios.findings("Static.app"), NONE);
    assert_eq!(ios.not_examined("Static.app", "never_loaded"), ["Pay"]);

    let pay = ios.framework("Twice.app/Frameworks/Pay.framework", "pay.o");
    ios.framework("Twice.app/Frameworks/Kit.framework", &pay);
    ios.framework("Twice.app/Frameworks/Kit.framework/Frameworks/Pay.framework", "pay.o");
    ios.app("Twice.app", &pay);
    assert_eq!(ios.findings("Twice.app"), NONE);
    assert_eq!(ios.not_examined("Twice.app", "second_copy"), ["Pay"]);
}

#[test]
fn the_flags_of_a_dylib_use_command_are_obeyed() {
    let ios = with_pay();
    ios.compile("demo", &class("Demo", LOAD));
    let pay = ios.framework("Demo.app/Frameworks/Pay.framework", "pay.o");
    // lld cannot write the command, but the padding after the name has room for its flags.
    let link_with = |flags: u32| {
        let demo = ios.app("Demo.app", &format!("demo.o {pay}"));
        let name = b"@rpath/Pay.framework/Pay\0";
        let mut bytes = fs::read(ios.sandbox.path(&demo)).unwrap();
        let at = bytes.windows(name.len()).position(|it| it == name).unwrap() - 16;
        let fields = [28, 0x1a74_1800, 0, 0, flags].into_iter().flat_map(u32::to_le_bytes);
        bytes.splice(at..at + 20 + name.len(), fields.chain(*name));
        ios.sandbox.write(&demo, bytes);
        loads(&ios.inspect("Demo.app"))
    };
    let (weak, upward, delayed) = (1, 4, 8);
    assert_eq!(link_with(0), ["Pay", "Demo"]);
    assert_eq!(link_with(upward), ["Demo", "Pay"]);
    assert_eq!(link_with(delayed), ["Demo", "Pay"]);
    assert_eq!(ios.findings("--launch Demo.app"), ["+[Demo load] in Demo"]);
    link_with(weak);
    ios.run("rm", "-r Demo.app/Frameworks");
    assert_eq!(ios.findings("Demo.app"), NONE);
}

#[test]
fn a_device_and_a_simulator_never_share_a_process() {
    let mut ios = with_pay();
    ios.app("Demo.app", "Pay.framework/Pay");
    ios.platform = "ios-simulator";
    ios.compile("other", &class("Pay", ""));
    ios.framework("Demo.app/Frameworks/Pay.framework", "other.o");
    ios.archive("mixed.a", "pay.o other.o");
    for path in ["Demo.app", "Demo.app/Demo", "pay.o other.o", "mixed.a"] {
        ios.sandbox
            .oxobjc("check")
            .args(path.split(' '))
            .fails_saying(2, "built for ios-simulator");
    }
}

#[test]
fn a_framework_with_no_objective_c_passes() {
    let ios = Ios::new();
    ios.compile("sum", "int sum(int a, int b) { return a + b; }");
    ios.framework("Sum.framework", "sum.o");
    assert_eq!(ios.findings("--launch Sum.framework"), NONE);
}
