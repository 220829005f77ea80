//! Mach-O files from lld, and the bundles and archives that hold them.

use std::fs;

use super::*;

#[test]
fn every_kind_of_fixup_and_method_list_gives_the_same_report() {
    for (arch, flags) in [
        ("arm64", "-no_fixup_chains"),
        ("arm64", "-fixup_chains"),
        ("arm64", "-fixup_chains -objc_relative_method_lists"),
        ("x86_64", "-no_fixup_chains"),
        ("x86_64", "-fixup_chains"),
    ] {
        let sandbox = sandbox_with_sources();
        Darwin(&sandbox, arch, flags).application();
        let report = json(&mut sandbox.oxobjc("inspect Demo.app/Demo"));
        assert_is_the_application(&report);
        assert_eq!(report["arch"], arch);
        let unseen = list(&report, "unseen").iter().map(|unseen| text(unseen, "name"));
        assert_eq!(Vec::from_iter(unseen), ["/System/Kit"]);
    }
}

#[test]
fn bundles_and_ipas_are_entered() {
    let sandbox = darwin_application();
    fs::create_dir(sandbox.path("Payload")).unwrap();
    fs::rename(sandbox.path("Demo.app"), sandbox.path("Payload/Mon café.app")).unwrap();
    sandbox.command("zip", "-qr packed.ipa Payload").succeeds();
    sandbox.command("zip", "-qr0 stored.ipa Payload").succeeds();
    for path in ["Payload/Mon café.app", "Payload/Mon café.app/", "packed.ipa", "./stored.ipa"] {
        assert_is_the_application(&json(sandbox.oxobjc("inspect").arg(path)));
    }
    let framework = "Payload/Mon café.app/Frameworks/Shapes.framework";
    assert_eq!(loads(&json(sandbox.oxobjc("inspect").arg(framework))), ["Shape"]);
}

#[test]
fn arch_chooses_from_a_universal_file() {
    let sandbox = sandbox_with_sources();
    let (mut header, mut slices) = (vec![0xcafe_babe, 2], Vec::new());
    for (arch, cpu, source) in
        [("x86_64", [0x100_0007, 3], "paint"), ("arm64", [0x100_000c, 0], "shapes")]
    {
        Darwin(&sandbox, arch, "").compile(source);
        let object = fs::read(sandbox.path(&format!("{source}.o"))).unwrap();
        header.extend([cpu[0], cpu[1], 48 + slices.len() as u32, object.len() as u32, 0]);
        slices.extend(object);
    }
    sandbox.write(
        "fat",
        Vec::from_iter(header.iter().flat_map(|word: &u32| word.to_be_bytes()).chain(slices)),
    );
    assert_eq!(loads(&json(&mut sandbox.oxobjc("inspect fat"))), ["Shape"]);
    assert_eq!(loads(&json(&mut sandbox.oxobjc("inspect fat --arch x86_64"))), ["Shape(Paint)"]);
    let mut command = sandbox.oxobjc("inspect fat --arch arm64e");
    command.fails_saying(2, "fat: it has no arm64e code, only arm64, x86_64");
}

#[test]
fn a_static_library_is_one_image() {
    for arch in ["arm64", "arm64e", "x86_64"] {
        let sandbox = sandbox_with_sources();
        ["shapes", "paint", "app"].iter().for_each(|name| Darwin(&sandbox, arch, "").compile(name));
        sandbox.command("ar", "rcS all.a shapes.o paint.o app.o").succeeds();
        let report = json(&mut sandbox.oxobjc("inspect all.a"));
        assert_eq!(loads(&report), ["Shape", "Square", "Shape(Paint)", "Base(App)"]);
        assert_eq!(collisions(&report)[1], "Shape draw: App > Paint > own");
    }
}

#[test]
fn swift_names_and_stubs_are_understood() {
    let sandbox = sandbox_with_sources();
    let darwin = Darwin(&sandbox, "arm64", "-fixup_chains");
    darwin.compile("swift");
    darwin.link("swift.dylib", "-dylib swift.o -undefined dynamic_lookup");
    for file in ["swift.o", "swift.dylib"] {
        let report = json(sandbox.oxobjc("inspect").arg(file));
        assert_eq!(report["classes"][0]["name"], "Drawing.Circle");
        assert_eq!(report["categories"][0]["class"], "Resilient");
    }
    let shown = sandbox.oxobjc("inspect swift.dylib --class _TtC7Drawing6Circle").succeeds();
    assert!(shown.starts_with("Drawing.Circle in swift.dylib"), "{shown}");
}

#[test]
fn a_class_is_shown_with_the_origin_of_each_method() {
    let sandbox = darwin_application();
    let expected = "\
Shape in Shapes
  non-lazy: has +load

Superclasses
  Base  imported

Instance variables
  sides

Categories, in the order that they are attached
  Paint  libPaint.dylib
  App    Demo

Protocols
  Drawable  Shape in Shapes

Methods
  -area  Shape(Paint) in libPaint.dylib; hides Shape in Shapes
  -draw  Shape(App) in Demo; hides Shape(Paint) in libPaint.dylib, Shape in Shapes
  -make  Shape(Paint) in libPaint.dylib
  +load  Shape(Paint) in libPaint.dylib
  +load  Shape in Shapes
  +make  Shape in Shapes
";
    assert_eq!(sandbox.oxobjc("inspect Demo.app --class Shape").succeeds(), expected);
    let mut command = sandbox.oxobjc("inspect Demo.app --class square");
    command.fails_saying(2, "no class is named square; try Square");
}

#[test]
fn names_stay_text_in_the_terminal_and_on_the_page() {
    let sandbox = darwin_application();
    patch(&sandbox, "Demo.app/Demo", b"Polygon\0", b"<u>\x1b[2J\0");
    let shown = sandbox.oxobjc("inspect Demo.app --html page.html").succeeds();
    assert!(shown.contains(r"<u>\u{1b}[2J") && !shown.contains('\x1b'), "{shown}");
    let page = fs::read_to_string(sandbox.path("page.html")).unwrap();
    assert!(page.contains("&#60;u&#62;") && !page.contains("<u>"), "{page}");
}
