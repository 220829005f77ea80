//! What Xcode hands over: bundles, extensions, `.xcframework`, `.xcarchive` and zip archives.

use super::ios::*;
use super::*;

const CLASH: [&str; 1] = ["-[NSString trimmed] from Alpha, Beta"];

fn with_clash() -> Ios {
    let ios = Ios::new();
    ios.compile("clash", &(trimming("Alpha") + &trimming("Beta")));
    ios.compile("clean", &class("Clean", ""));
    ios
}

#[test]
fn the_property_list_names_the_binary() {
    let ios = with_clash();
    ios.program("Demo.app/Runner", "clash.o");
    ios.program("Demo.app/Demo", "clean.o");
    for form in ["XML", "BINARY"] {
        ios.plist("Demo.app/Info.plist", form, json!({"CFBundleExecutable": "Runner"}));
        assert_eq!(ios.findings("Demo.app"), CLASH);
        assert_eq!(ios.not_examined("Demo.app", "unlinked"), ["Demo"]);
    }
    for (name, error) in [("Gone", "Gone, is not in it"), ("../clash.o", "leads out of the bundle")]
    {
        ios.plist("Demo.app/Info.plist", "XML", json!({"CFBundleExecutable": name}));
        ios.sandbox.oxobjc("check Demo.app").fails_saying(2, error);
    }
    ios.sandbox.write("Demo.app/Info.plist", "<plist><dict>");
    assert_eq!(ios.not_examined("Demo.app", "ignored"), ["Info.plist"]);
}

#[test]
fn archives_are_entered_and_what_the_finder_adds_is_ignored() {
    let ios = with_clash();
    let app = "Demo.xcarchive/Products/Applications/Demo.app";
    ios.app(app, "clash.o");
    for path in [
        format!("{app}/._Demo"),
        format!("{app}/Frameworks/._libKit.dylib"),
        format!("__MACOSX/{app}/x"),
    ] {
        ios.sandbox.write(&path, b"\0\x05\x16\x07\0\x02\0\0Mac OS X        ");
    }
    ios.run("cp", &format!("-r {app} ."));
    ios.run("zip", "-qr app.zip Demo.app __MACOSX");
    ios.run("zip", "-qr archive.zip Demo.xcarchive");
    for path in ["Demo.app", "Demo.xcarchive", "app.zip", "archive.zip", "app.zip/Demo.app/Demo"] {
        assert_eq!(ios.findings(path), CLASH, "{path}");
    }
}

#[test]
fn the_links_in_a_zipped_mac_app_are_followed() {
    let ios = Ios { platform: "macos", ..Ios::new() };
    let kit = "Demo.app/Contents/Frameworks/Kit.framework";
    ios.compile("clash", &(trimming("Alpha") + &trimming("Beta")));
    ios.link(
        &format!("{kit}/Versions/B/Kit"),
        "-dylib clash.o -install_name @rpath/Kit.framework/Kit",
    );
    ios.run("ln", &format!("-s B {kit}/Versions/Current"));
    ios.run("ln", &format!("-s Versions/Current/Kit {kit}/Kit"));
    ios.run("ln", &format!("-s .. {kit}/Frameworks"));
    ios.program(
        "Demo.app/Contents/MacOS/Demo",
        &format!("{kit}/Kit -rpath @executable_path/../Frameworks"),
    );
    ios.run("zip", "-qry Demo.zip Demo.app");
    for path in ["Demo.app", "Demo.zip"] {
        assert_eq!(ios.findings(path), CLASH, "{path}");
        assert_eq!(ios.not_examined(path, "unlinked"), NONE);
    }
}

#[test]
fn an_xcframework_gives_the_library_for_the_platform() {
    let mut ios = with_clash();
    ios.framework("Kit.xcframework/device/Kit.framework", "clash.o");
    ios.platform = "ios-simulator";
    ios.compile("clean", &class("Clean", ""));
    ios.archive("Kit.xcframework/simulator/libKit.a", "clean.o");
    ios.app("Demo.app", "");
    let mut slices =
        [("simulator", "libKit.a"), ("device", "Kit.framework")].map(|(name, path)| {
            json!({"LibraryIdentifier": name, "LibraryPath": path, "SupportedPlatform": "ios",
            "SupportedArchitectures": ["arm64"]})
        });
    slices[0]["SupportedPlatformVariant"] = "simulator".into();
    ios.plist("Kit.xcframework/Info.plist", "XML", json!({"AvailableLibraries": slices}));

    assert_eq!(ios.findings("Kit.xcframework"), CLASH);
    assert_eq!(ios.not_examined("Kit.xcframework", "other_slices"), ["Kit.xcframework"]);
    for paths in ["Kit.xcframework --platform ios-simulator", "Demo.app Kit.xcframework"] {
        assert_eq!(column(&ios.inspect(paths), "classes", "name"), ["Clean"]);
    }
    let mut command = ios.sandbox.oxobjc("check Kit.xcframework --platform tvos");
    command.fails_saying(2, "library for tvos, only simulator, device");
}

#[test]
fn each_extension_is_checked_as_a_process_of_its_own() {
    let ios = with_clash();
    ios.compile("alpha", &(trimming("Alpha") + &class("Kit", "+ (void)load {}")));
    ios.compile("beta", &trimming("Beta"));
    let kit = ios.framework("Payload/Demo.app/Frameworks/Kit.framework", "alpha.o");
    ios.app("Payload/Demo.app", &format!("clean.o {kit}"));
    let flags = format!("clean.o beta.o {kit} -rpath @executable_path/../../Frameworks");
    ios.app("Payload/Demo.app/PlugIns/Share.appex", &flags);
    ios.sandbox.write("Payload/Demo.app/Watch/Watch.app/Watch", [0xce, 0xfa, 0xed, 0xfe].repeat(9));
    ios.run("zip", "-qr Demo.ipa Payload");

    let result = ios.check("--launch Demo.ipa");
    assert_eq!(column(&result, "findings", "accept"), [CLASH[0], "+[Kit load] in Kit"]);
    let processes = list(&result, "findings").iter().map(|it| list(it, "processes").len());
    assert_eq!(Vec::from_iter(processes), [1, 2]);
    assert_eq!(ios.not_examined("Demo.ipa", "other_processor"), ["Watch.app"]);

    assert!(
        column(&ios.inspect("Demo.ipa"), "not_examined", "kind").contains(&"other_process".into())
    );
    assert_eq!(collisions(&ios.inspect("Demo.ipa/Payload/Demo.app/PlugIns/Share.appex")).len(), 1);
    ios.sandbox.write("Payload/Demo.app/PlugIns/Share.appex/Share", "cut");
    assert_eq!(ios.findings("Payload/Demo.app"), ["unreadable Share.appex"]);
}

#[test]
fn a_framework_whose_binary_cannot_be_chosen_fails() {
    let ios = with_clash();
    ios.app("Demo.app", "clean.o");
    for name in ["One", "Two"] {
        ios.link(&format!("Demo.app/Frameworks/Odd.framework/{name}"), "-dylib clash.o");
    }
    ios.sandbox.write("Demo.app/Frameworks/Pictures.framework/a.png", "");
    assert_eq!(ios.findings("Demo.app"), ["unreadable Odd.framework"]);
    assert_eq!(ios.not_examined("Demo.app", "no_binary"), ["Pictures.framework"]);
}

#[test]
fn a_bundle_is_known_by_its_list_when_it_has_lost_its_name() {
    let ios = with_clash();
    ios.stub("pay.tbd", "@rpath/libPay.dylib");
    ios.app("Demo.app", "clash.o");
    ios.app("Demo.app/PlugIns/Share.appex", "pay.tbd -rpath @executable_path/../../Frameworks");
    ios.plist("Demo.app/Info.plist", "XML", json!({"CFBundleExecutable": "Demo"}));
    ios.run("mv", "Demo.app download");
    ios.sandbox.command("sh", "-c").args(["cd download && zip -qr ../app.zip ."]).succeeds();
    for path in ["download", "app.zip"] {
        assert_eq!(ios.findings(path), ["library @rpath/libPay.dylib", CLASH[0]], "{path}");
    }

    ios.framework("sdk/device/Kit.framework", "clash.o");
    ios.framework("sdk/other/Kit.framework", "clash.o");
    let slice = json!({"LibraryIdentifier": "device", "LibraryPath": "Kit.framework",
        "SupportedPlatform": "ios", "SupportedArchitectures": ["arm64"]});
    ios.plist("sdk/Info.plist", "XML", json!({"AvailableLibraries": [slice]}));
    assert_eq!(ios.findings("sdk"), CLASH);
}

#[test]
fn no_code_in_a_folder_or_an_archive_is_passed_over_in_silence() {
    let ios = with_clash();
    ios.app("products/Demo.app", "clash.o");
    ios.app("products/Share.appex", "clean.o");
    ios.program("products/bin/tool", "clean.o");
    ios.run("zip", "-qr Demo.ipa products");
    for path in ["products", "Demo.ipa"] {
        assert_eq!(ios.findings(path), CLASH);
        assert_eq!(ios.not_examined(path, "other_process"), ["Share.appex"]);
        assert_eq!(ios.not_examined(path, "unlinked"), ["tool"]);
    }

    ios.program("symbols/bin/tool", "clash.o");
    ios.run(&llvm("dsymutil"), "symbols/bin/tool -o symbols/tool.dSYM");
    ios.sandbox.oxobjc("check symbols").fails_saying(2, "no binary to read");

    ios.run("zip", "-q outer.zip Demo.ipa");
    ios.sandbox.oxobjc("check outer.zip").fails_saying(2, "inside another");
    ios.link("Tool.xcarchive/Products/usr/lib/libKit.dylib", "-dylib clean.o");
    ios.run("zip", "-qr outer.zip Tool.xcarchive/Products/usr/lib");
    assert_eq!(ios.findings("outer.zip"), ["unreadable Demo.ipa"]);
    ios.program("Tool.xcarchive/Products/usr/bin/tool", "clash.o");
    assert_eq!(ios.findings("Tool.xcarchive"), CLASH);
}

#[test]
fn an_extension_fails_behind_a_link_or_when_it_cannot_run() {
    let mut ios = with_clash();
    ios.app("Demo.app", "clean.o");
    ios.app("Linked.appex", "clash.o");
    ios.sandbox.write("Demo.app/Watch/Hollow.app/Info.plist", "");
    ios.platform = "ios-simulator";
    ios.app("Demo.app/PlugIns/Simulated.appex", "");
    ios.run("ln", "-s ../../Linked.appex Demo.app/PlugIns");
    assert_eq!(
        ios.findings("Demo.app"),
        ["unreadable Simulated.appex", "unreadable Hollow.app", CLASH[0]]
    );
}

#[test]
fn a_framework_that_an_extension_shares_is_reported_once_by_any_path() {
    let ios = with_clash();
    let kit = ios.framework("Demo.app/Frameworks/Kit.framework", "clash.o");
    ios.app("Demo.app", &kit);
    ios.app(
        "Demo.app/PlugIns/Share.appex",
        &format!("{kit} -rpath @executable_path/../../Frameworks"),
    );
    for path in ["./Demo.app", "Demo.app/", "Demo.app/PlugIns/.."] {
        assert_eq!(ios.findings(path), CLASH, "{path}");
    }
}
