//! `oxobjc inspect` and `oxobjc check`.

mod apple_binaries;
mod bad_input;
mod check;
mod containers;
mod diff;
mod elf;
mod gate;
mod headers;
mod ios;
mod libraries;
mod macho;
mod merged;
mod page;
mod predictions;
mod unused;

use std::fs;
use std::path::Path;
use std::process::Command;

use oxobjc_tests::repository;
use serde_json::{Value, json};

use crate::sandbox::{Expect, Sandbox, listed_clang};

fn sandbox_with_sources() -> Sandbox {
    let sandbox = Sandbox::new();
    for source in fs::read_dir(repository().join("tests/tool/inspect/fixtures")).unwrap() {
        let source = source.unwrap();
        fs::copy(source.path(), sandbox.path("").join(source.file_name())).unwrap();
    }
    sandbox
}

fn json(command: &mut Command) -> Value {
    serde_json::from_str(&command.arg("--json").succeeds()).unwrap()
}

fn list<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().unwrap()
}

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap()
}

fn file_name(path: &str) -> &str {
    Path::new(path).file_name().unwrap().to_str().unwrap()
}

/// `Class` or `Class(Category)` for each call of `+load`.
fn loads(report: &Value) -> Vec<String> {
    let name = |load: &Value| match load["category"].as_str() {
        Some(category) => format!("{}({category})", text(load, "class")),
        None => text(load, "class").to_owned(),
    };
    list(report, "load_order").iter().map(name).collect()
}

/// Each collision as `Class selector: winner > loser`, with `own` for the class itself.
fn collisions(report: &Value) -> Vec<String> {
    let describe = |found: &Value| {
        let rivals = [&found["winner"]].into_iter().chain(list(found, "losers"));
        let rivals = rivals.map(|rival| rival["category"].as_str().unwrap_or("own"));
        let rivals = Vec::from_iter(rivals).join(" > ");
        format!("{} {}: {rivals}", text(found, "class"), text(found, "selector"))
    };
    list(report, "collisions").iter().map(describe).collect()
}

/// What holds for the application in `fixtures/`, whichever way it is built.
#[track_caller]
fn assert_is_the_application(report: &Value) {
    assert_eq!(loads(report), ["Shape", "Shape(Paint)", "Square", "Base(App)"]);
    assert_eq!(
        collisions(report),
        ["Base shared: App > Shapes", "Shape draw: App > Paint > own", "Shape area: Paint > own"]
    );
    let duplicates = list(report, "duplicates").iter().map(|found| text(found, "class"));
    assert_eq!(Vec::from_iter(duplicates), ["Twin"]);
    let reason = |name| {
        let mut classes = list(report, "classes").iter();
        classes.find(|class| class["name"] == name).unwrap()["reason"].as_str()
    };
    assert_eq!(
        ["Square", "Polygon", "Twin"].map(reason),
        [Some("has +load"), Some("is the superclass of Square"), None]
    );
}

/// Builds Mach-O files for one architecture, with these flags for the linker.
struct Darwin<'a>(&'a Sandbox, &'a str, &'a str);

impl Darwin<'_> {
    fn compile(&self, name: &str) {
        let flags = format!("-target {}-apple-macos13 -w -c {name}.m", self.1);
        self.0.command(listed_clang(), &flags).succeeds();
    }

    fn link(&self, output: &str, arguments: &str) {
        fs::create_dir_all(self.0.path(output).parent().unwrap()).unwrap();
        let Self(sandbox, arch, flags) = self;
        let linker = listed_clang().replace("clang", "ld64.lld");
        let line = format!("-arch {arch} -platform_version macos 13.0 13.0 {flags} {arguments}");
        sandbox.command(linker, &line).args(["-o", output]).succeeds();
    }

    /// `Demo.app`, which needs a system library that is not there.
    fn application(&self) {
        ["kit", "shapes", "paint", "app"].iter().for_each(|name| self.compile(name));
        self.link("Kit", "-dylib kit.o -install_name /System/Kit");
        let shapes = "Demo.app/Frameworks/Shapes.framework/Shapes";
        self.link(shapes, "-dylib shapes.o Kit -install_name @rpath/Shapes.framework/Shapes");
        let paint = "Demo.app/Frameworks/libPaint.dylib";
        self.link(
            paint,
            &format!("-dylib paint.o Kit {shapes} -install_name @rpath/libPaint.dylib"),
        );
        let rpath = "-rpath @executable_path/Frameworks";
        self.link("Demo.app/Demo", &format!("app.o {paint} {shapes} Kit {rpath}"));
    }
}

fn darwin_application() -> Sandbox {
    let sandbox = sandbox_with_sources();
    Darwin(&sandbox, "arm64", "-fixup_chains").application();
    sandbox
}

/// Replaces the first `old` in a file with `new`, which is as long.
fn patch(sandbox: &Sandbox, file: &str, old: &[u8], new: &[u8]) {
    let mut bytes = fs::read(sandbox.path(file)).unwrap();
    let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
    bytes[at..at + old.len()].copy_from_slice(new);
    sandbox.write(file, bytes);
}
