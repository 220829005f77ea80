//! `-framework`, and programs on the real Foundation and AppKit for Apple's ABI.

use std::fs;
use std::process::Command;

use crate::sandbox::{Expect, Sandbox, listed_clang};

/// Prints BOOL's encoding, and a string that only Base's resources can give.
const PROGRAM: &str = r#"int main(void) {
    @autoreleasepool {
        NSBundle *base = [NSBundle bundleForLibrary:@"gnustep-base"];
        NSString *languages = [base pathForResource:@"English" ofType:nil inDirectory:@"Languages"];
        NSArray *days = [NSDictionary dictionaryWithContentsOfFile:languages][NSWeekDayNameArray];
        printf("%s %s", @encode(BOOL), [days[1] UTF8String]);
    }
}"#;

fn importing(header: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.m", format!("#import <{header}>\n{PROGRAM}"));
    sandbox
}

/// The names of the libraries that `command` starts, but for their versions.
fn started_by(command: &mut Command) -> Vec<String> {
    let outcome = command.env("LD_DEBUG", "libs").outcome();
    assert!(outcome.status.success(), "{outcome:?}");
    let paths = outcome.stderr.lines().filter_map(|line| line.split_once("calling init: "));
    let names = paths.filter_map(|(_, path)| path.rsplit('/').next()?.split('.').next());
    let is_of_note = |name: &&str| {
        ["-base", "-gui", "-foundation", "-appkit"].iter().any(|end| name.ends_with(end))
    };
    let mut names = Vec::from_iter(names.filter(is_of_note).map(String::from));
    names.sort();
    names
}

const FOUNDATION: &[&str] = &["liboxobjc-base", "liboxobjc-foundation"];
const APPKIT: &[&str] =
    &["liboxobjc-appkit", "liboxobjc-base", "liboxobjc-foundation", "liboxobjc-gui"];

#[test]
fn each_framework_links_itself_its_needs_and_their_overlays() {
    for (name, libraries) in [("Foundation", FOUNDATION), ("AppKit", APPKIT), ("Cocoa", APPKIT)] {
        let sandbox = importing(&format!("{name}/{name}.h"));
        sandbox.oxobjc("cc -fobjc-arc -Wall -Werror -c a.m").succeeds();
        sandbox.oxobjc(&format!("cc -Werror -Wl,--as-needed a.o -framework {name}")).succeeds();
        assert_eq!(sandbox.program("a.out").succeeds(), "c Monday");
        assert_eq!(started_by(&mut sandbox.program("a.out")), libraries);
    }
}

#[test]
fn a_framework_may_be_named_as_on_a_mac_or_as_a_library() {
    let sandbox = importing("Foundation/Foundation.h");
    sandbox.oxobjc("cc -Werror -c a.m -framework Foundation").succeeds();
    sandbox.write("flags", "-framework Foundation -o 'a b'");
    std::os::unix::fs::symlink(sandbox.stage.library_dir(), sandbox.path("lib")).unwrap();
    for flags in [
        "-Wl,-framework,Foundation",
        "-weak_framework Foundation",
        "-lFoundation",
        "lib/libFoundation.so",
    ] {
        sandbox.oxobjc(&format!("cc a.o {flags}")).succeeds();
        assert_eq!(sandbox.program("a.out").succeeds(), "c Monday");
    }
    sandbox.oxobjc("cc a.o @flags").succeeds();
    assert_eq!(sandbox.program("a b").succeeds(), "c Monday");
}

#[test]
fn an_import_brings_a_framework_that_is_not_named() {
    let sandbox = Sandbox::new();
    // Nothing here names a symbol that the runtime lacks.
    let program = r#"int main(void) { @autoreleasepool { return @"42".intValue - 42; } }"#;
    for (name, libraries) in [("Foundation", FOUNDATION), ("Cocoa", APPKIT)] {
        sandbox.write("a.m", format!("#import <{name}/{name}.h>\n{program}"));
        sandbox.oxobjc("cc -c a.m").succeeds();
        for linker in ["", "-fuse-ld=lld -Wl,--gc-sections"] {
            assert_eq!(sandbox.oxobjc(&format!("cc a.o {linker}")).outcome().stderr, "");
            assert_eq!(started_by(&mut sandbox.program("a.out")), libraries);
        }
    }
    let mut from_input = sandbox.command("sh", "-c");
    from_input.arg(r#""$0" cc -x objective-c - < a.m"#).arg(sandbox.stage.tool());
    from_input.fails_saying(1, "link with `-framework Foundation`");
}

#[test]
fn the_runtimes_root_class_may_be_imported_before_foundation() {
    let sandbox = importing("objc/Protocol.h>\n#import <Foundation/Foundation.h");
    for flags in ["", "-framework Foundation", "--abi foundation -include objc/NSObject.h"] {
        let outcome = sandbox.oxobjc(&format!("cc {flags} -Wall -Werror -c a.m")).outcome();
        assert_eq!(outcome.stderr, "");
    }
    assert_eq!(sandbox.oxobjc("run a.m").succeeds(), "c Monday");
    sandbox.write("b.m", "#import <objc/NSObject.h>\ntypedef int NSString;\nint main(void) {}");
    assert_eq!(started_by(&mut sandbox.oxobjc("run b.m")), [""; 0]);
}

#[test]
fn what_cannot_be_linked_is_explained() {
    let sandbox = importing("Foundation/Foundation.h");
    let lacked = "oxobjc: there is no framework Metal; the frameworks are AppKit, Cocoa, \
        CoreFoundation, CoreGraphics, Foundation, XCTest\n";
    for command in ["cc a.m -framework Metal", "run a.m -framework Metal"] {
        assert_eq!(sandbox.oxobjc(command).outcome().stderr, lacked);
    }
    for (command, advice) in [
        ("cc a.m -framework", "`-framework` needs a name"),
        ("cc --abi foundation a.m -framework XCTest", "XCTest needs `--abi apple`"),
        ("cc -static a.m -framework Foundation", "cannot be in a static link"),
        ("cc --abi gcc a.m -framework Foundation", "`-framework` needs `--abi apple`"),
        ("cc --abi gnustep -c a.m", "Foundation needs `--abi apple` or `--abi foundation`"),
    ] {
        sandbox.oxobjc(command).fails_saying(1, advice);
    }
}

#[test]
fn run_links_what_the_preprocessor_imports() {
    let sandbox = importing("Model.h");
    for (header, libraries) in [("Foundation/Foundation.h", FOUNDATION), ("Cocoa/Cocoa.h", APPKIT)]
    {
        sandbox.write(
            "own/Model.h",
            format!("#if __has_include(<{header}>)\n#import <{header}>\n#endif\n"),
        );
        assert_eq!(started_by(&mut sandbox.oxobjc("run -Werror -I own a.m -lm")), libraries);
    }
    sandbox.write("own/Model.h", "#import <Foundation/Foundation.h>\n");
    let debians = started_by(&mut sandbox.oxobjc("run --abi foundation -I own a.m"));
    assert_eq!(debians, ["libgnustep-base", "liboxobjc-system-foundation"]);

    let mentions_it = "// #import <Foundation/Foundation.h>
        #if 0
        #import <AppKit/AppKit.h>
        #endif
        int main(void) {}";
    sandbox.write("b.m", mentions_it);
    assert_eq!(started_by(&mut sandbox.oxobjc("run b.m")), [""; 0]);
}

#[test]
fn pkg_config_brings_the_overlays_even_if_unused_libraries_are_dropped() {
    let sandbox = importing("AppKit/AppKit.h");
    let line = "eval \"$0 -Wall -Werror -Wl,--as-needed $1 a.m $(pkg-config --cflags --libs oxobjc-appkit)\"";
    std::os::unix::fs::symlink(sandbox.stage.prefix(), sandbox.path("my tree")).unwrap();
    for linker in ["", "-fuse-ld=lld -Wl,--gc-sections"] {
        let mut shell = sandbox.command("sh", "-c");
        shell.args([line, listed_clang(), linker]);
        shell.env("PKG_CONFIG_PATH", sandbox.path("my tree/lib/pkgconfig")).succeeds();
        let mut started = started_by(&mut sandbox.program("a.out"));
        started.dedup();
        assert_eq!(started, APPKIT);
    }
}

#[test]
fn dispatch_and_darwins_functions_need_no_flag_and_no_foundation() {
    let sandbox = Sandbox::new();
    let program = r#"#include <dispatch/dispatch.h>
        #include <mach/mach_time.h>
        #include <stdio.h>
        int main(void) {
            dispatch_sync(dispatch_queue_create(NULL, NULL), ^{ printf("%d", !mach_absolute_time()); });
        }"#;
    for source in ["a.c", "a.m"] {
        sandbox.write(source, program);
        assert_eq!(started_by(&mut sandbox.oxobjc(&format!("run {source}"))), [""; 0]);
    }
    sandbox.oxobjc("cc a.c -ldispatch").succeeds();
    assert_eq!(sandbox.program("a.out").succeeds(), "0");
    let line = "eval \"$0 a.c $(pkg-config --cflags --libs oxobjc) -o by-hand\"";
    let mut shell = sandbox.command("sh", "-c");
    shell.args([line, listed_clang()]);
    shell.env("PKG_CONFIG_PATH", sandbox.stage.prefix().join("lib/pkgconfig")).succeeds();
    assert_eq!(sandbox.program("by-hand").succeeds(), "0");
}

#[test]
fn the_settings_of_debians_gnustep_are_ignored() {
    let sandbox = importing("Foundation/Foundation.h");
    sandbox.oxobjc("cc a.m -framework Foundation").succeeds();
    let settings = sandbox.write("GNUstep.conf", "GNUSTEP_SYSTEM_LIBRARY=/absent\n");
    assert_eq!(
        sandbox.program("a.out").env("GNUSTEP_CONFIG_FILE", settings).succeeds(),
        "c Monday"
    );
}

#[test]
fn an_application_runs_with_its_helpers_after_the_tree_has_moved() {
    let sandbox = Sandbox::new();
    sandbox.make("install", "root", "/opt");
    let build = "cc -fobjc-arc window.m -framework Cocoa -Wl,-rpath,$ORIGIN/moved/lib/oxobjc";
    sandbox.command(sandbox.path("root/opt/bin/oxobjc"), build).succeeds();
    fs::rename(sandbox.path("root/opt"), sandbox.path("moved")).unwrap();

    // With a temporary folder of its own it starts helpers of its own, which leave when it does.
    let session = r#"cd / && env -i DISPLAY=$DISPLAY XAUTHORITY="$XAUTHORITY" TMP="$0" "$0/a.out""#;
    let mut xvfb = sandbox.command("xvfb-run", "--auto-servernum sh -c");
    let printed = xvfb.arg(session).arg(sandbox.path("")).succeeds();
    let sdk = sandbox.path("moved/lib/oxobjc/sdk").canonicalize().unwrap();
    let helpers = ["Foundation/bin/gdnc", "AppKit/bin/gpbs", "AppKit/bin/make_services"];
    let helpers = helpers.map(|helper| format!("{}\n", sdk.join(helper).display())).concat();
    assert_eq!(printed, format!("drew 1 0 0\npasted Copy\n{helpers}"));
    // Debian's programs look for their helpers one folder up.
    let ports = sandbox.command("find", ". -name NSMessagePort").succeeds();
    assert!(ports.ends_with("/oxobjc/NSMessagePort\n") && ports.lines().count() == 1, "{ports}");
}
