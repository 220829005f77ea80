//! Binaries that Apple's own tools built.

use super::*;

/// An image's classes, its categories, and how many of those have `+load`.
fn counts(report: &Value, image: &str) -> [usize; 3] {
    let within =
        |key| list(report, key).iter().filter(|item| file_name(text(item, "image")) == image);
    let with_load = within("load_order").filter(|load| !load["category"].is_null());
    [within("classes").count(), within("categories").count(), with_load.count()]
}

#[test]
fn have_their_known_classes_and_categories() {
    let sandbox = Sandbox::new();
    let fetched = Command::new(repository().join("tests/fetch-apple-binaries")).status();
    assert!(fetched.unwrap().success());
    let folder = repository().join("target/apple-binaries");
    let inspect =
        |path, arch| json(sandbox.oxobjc("inspect --arch").arg(arch).arg(folder.join(path)));

    for arch in ["arm64", "x86_64"] {
        let detox = inspect("Detox.framework", arch);
        assert_eq!(counts(&detox, "Detox"), [63, 26, 7]);
        assert_eq!(counts(&detox, "DetoxSync"), [23, 23, 19]);
        let mut swift = list(&detox, "classes").iter().filter(|class| class["swift"] == true);
        assert!(swift.any(|class| text(class, "name").starts_with("Detox.")));

        let pyobjc = inspect("pyobjc/objc/_objc.cpython-313-darwin.so", arch);
        assert_eq!(counts(&pyobjc, "_objc.cpython-313-darwin.so"), [22, 6, 0]);
    }
    for arch in ["arm64", "arm64e", "x86_64"] {
        assert_eq!(counts(&inspect("libOneSignal.a", arch), "libOneSignal.a"), [119, 9, 1]);
    }
    for (path, declaration) in [
        ("Detox.framework", "@interface DTXSyncManager : NSObject"),
        ("libOneSignal.a", "@interface OneSignal : NSObject"),
    ] {
        let header =
            headers::compiled_header(&sandbox, sandbox.oxobjc("inspect").arg(folder.join(path)));
        assert!(header.contains(declaration), "{path}");
    }
}
