//! ELF files of each ABI, stripped and in archives.

use super::*;

/// The application's images, with these flags for `oxobjc cc`.
fn build(flags: &str) -> Sandbox {
    let sandbox = sandbox_with_sources();
    let kit = fs::read_to_string(sandbox.path("kit.m")).unwrap();
    sandbox.write("kit.m", kit.replace("void *_objc", "// "));
    let link = "-w -s -L. -Wl,--no-as-needed,-rpath,$ORIGIN";
    for rest in [
        "-shared -fPIC kit.m -o libkit.so",
        "-shared -fPIC shapes.m -lkit -o libshapes.so",
        "-shared -fPIC paint.m -lshapes -lkit -o libpaint.so",
        "app.m -lpaint -lshapes -lkit -o app",
    ] {
        sandbox.oxobjc(&format!("cc {flags} {link} {rest}")).succeeds();
    }
    sandbox
}

#[test]
fn stripped_images_are_followed_through_their_dependencies() {
    for flags in
        ["--abi apple", "--abi gcc", "--abi gnustep", "--abi gcc -O2 -Wl,-z,pack-relative-relocs"]
    {
        let sandbox = build(flags);
        let report = json(&mut sandbox.oxobjc("inspect app"));
        assert_is_the_application(&report);
        assert!(list(&report, "unseen").is_empty(), "{report}");

        fs::remove_file(sandbox.path("libpaint.so")).unwrap();
        let report = json(&mut sandbox.oxobjc("inspect app"));
        assert_eq!(report["unseen"][0]["name"], "libpaint.so");
        assert_eq!(loads(&report), ["Shape", "Square", "Base(App)"]);
    }
}

#[test]
fn static_libraries_of_each_abi_are_read() {
    for abi in ["apple", "gcc", "gnustep"] {
        let sandbox = sandbox_with_sources();
        sandbox.oxobjc(&format!("cc --abi {abi} -w -c shapes.m paint.m app.m")).succeeds();
        sandbox.command("ar", "rc all.a shapes.o paint.o app.o").succeeds();
        let report = json(&mut sandbox.oxobjc("inspect all.a"));
        assert_eq!(collisions(&report)[1], "Shape draw: App > Paint > own", "{abi}");
        assert_eq!(loads(&report).len(), 4, "{abi}");
    }
}

#[test]
fn a_static_executable_needs_no_symbols() {
    let sandbox = sandbox_with_sources();
    let stubs = "void __objc_exec_class(void *module) {} int __objc_class_name_Protocol;";
    sandbox.write("stubs.c", stubs);
    sandbox.command("gcc", "-w -s -static -fno-pie kit.m shapes.m app.m stubs.c -o app").succeeds();
    assert_eq!(loads(&json(&mut sandbox.oxobjc("inspect app"))), ["Shape", "Square", "Base(App)"]);
}

#[test]
fn a_plug_in_is_opened_after_the_program_wherever_it_is_named() {
    let sandbox = build("--abi gcc");
    sandbox.write(
        "late.m",
        "#include \"shapes.h\"\n@implementation Shape (Late)\n- (void)draw {}\n@end",
    );
    sandbox.oxobjc("cc --abi gcc -w -shared -fPIC late.m -o late.so").succeeds();
    let report = json(&mut sandbox.oxobjc("inspect late.so app"));
    assert_eq!(collisions(&report)[1], "Shape draw: Late > App > Paint > own");
}
