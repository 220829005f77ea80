//! The headers compile cleanly everywhere, and declare what the libraries have: no more and no less.

use anyhow::{Context, Result, ensure};
use oxobjc_tests::{ABIS, Abi, Build, Stage, repository, run};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ENTRY_POINTS: &str = "tests/entry-points.txt";

/// The headers that `abi` may use. They come from the source tree, because the compilers are
/// silent about those in the staged one.
fn headers(abi: &Abi) -> Result<Vec<PathBuf>> {
    let refused: &[&str] = match abi.name {
        "apple" => &["Object.h", "NXConstStr.h"],
        _ => &["NSObject.h"],
    };
    let include = repository().join("include");
    let pattern = glob::Pattern::escape(&include.to_string_lossy()) + "/**/*.h";
    let mut paths = glob::glob(&pattern)?.collect::<Result<Vec<_>, _>>()?;
    paths.retain(|path| !refused.iter().any(|name| path.ends_with(name)));
    // Those belong to another library, and have tests of their own.
    paths.retain(|path| !path.starts_with(include.join("darwin")));
    ensure!(!paths.is_empty(), "no header matches {pattern}");
    Ok(paths)
}

fn including(headers: &[impl AsRef<Path>]) -> String {
    let line = |header: &Path| format!("#include \"{}\"\n", header.display());
    headers.iter().map(|header| line(header.as_ref())).collect()
}

/// Objective-C's view of all the headers together, with `EXPORTED` before each exported symbol.
fn preprocessed(stage: &Stage, abi: &Abi, test: &str) -> Result<String> {
    let file = stage.work_dir("headers")?.join(format!("{test}.m"));
    fs::write(&file, including(&headers(abi)?))?;
    let mut command = stage.cc(abi);
    command.args(["-E", "-P", "-DOBJC_EXPORT=EXPORTED", "-DDISPATCH_EXPORT=EXPORTED"]);
    // Their parentheses would pass for a function's.
    command.args(["-D__attribute__(x)=", "-D_Atomic(x)=x"]);
    run(command.arg(file))?.success()
}

fn identifiers(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty())
}

/// The name in `T name(…);`, `T name[…];`, `T name;` or `T (*name)(…);`.
fn declared_name(declaration: &str) -> Option<&str> {
    let (before, after) = declaration.split_once(['(', '[', ';'])?;
    match after.strip_prefix('*') {
        Some(pointer) => identifiers(pointer).next(),
        None => identifiers(before).next_back(),
    }
}

/// The selector in a line such as `- (id)with:(id)a and:(id)b;` or `@property (readonly) T name;`.
fn declared_selector(line: &str) -> Option<String> {
    if line.starts_with("@property") || !line.contains(':') {
        return identifiers(line).next_back().map(str::to_owned);
    }
    let (keywords, _last_argument) = line.rsplit_once(':')?;
    let keyword = |part| Some(format!("{}:", identifiers(part).next_back()?));
    keywords.split(':').map(keyword).collect()
}

#[test]
fn each_header_compiles_alone_without_warnings() -> Result<()> {
    let stage = Stage::find()?;
    for abi in ABIS {
        let directory = stage.work_dir(format!("headers/{}", abi.name))?;
        let mut variants = vec![("c", None), ("cc", None), ("m", None), ("mm", None)];
        if abi.features.contains(&"arc") {
            variants.extend([("m", Some("-fobjc-arc")), ("mm", Some("-fobjc-arc"))]);
        }
        for (extension, arc) in variants {
            let mut command = stage.cc(abi);
            command.args(["-fsyntax-only", "-Wall", "-Wextra", "-Wundef", "-Werror"]);
            for (index, header) in headers(abi)?.iter().enumerate() {
                let file = directory.join(format!("{index}.{extension}"));
                // Twice, to try its guard.
                fs::write(&file, including(&[header, header]))?;
                command.arg(file);
            }
            let outcome = run(command.args(arc))?.success();
            outcome.with_context(|| format!("{} .{extension} {arc:?}", abi.name))?;
        }
    }
    Ok(())
}

/// Darwin's headers pass this, so portable projects use it.
#[test]
fn apple_headers_are_quiet_under_every_warning() -> Result<()> {
    let stage = Stage::find()?;
    let file = stage.work_dir("headers")?.join("everything.m");
    let names = [
        "NSObject",
        "Object",
        "Protocol",
        "objc-abi",
        "objc-class",
        "objc-exception",
        "objc-internal",
        "objc-sync",
    ];
    let headers = names.map(|name| repository().join(format!("include/objc/{name}.h")));
    fs::write(&file, including(&headers))?;
    let mut command = stage.cc(Abi::named("apple")?);
    command.args(["-fsyntax-only", "-Weverything", "-Werror"]);
    run(command.arg(file))?.success().map(drop)
}

/// A project's C files may go to gcc, and share annotated headers with its Objective-C.
#[test]
fn gcc_takes_apple_annotations() -> Result<()> {
    let file = Stage::find()?.work_dir("headers")?.join("annotated.c");
    let uses = "typedef OBJC_ENUM(char, Suit) { Clubs };\n\
        _Static_assert(sizeof(Suit) == 1 && !__has_feature(objc_arc), \"\");\n\
        id _Nullable find(OBJC_NOESCAPE void *_Nonnull key) OBJC_NOT_TAIL_CALLED;\n";
    fs::write(&file, including(&[repository().join("include/objc/objc-abi.h")]) + uses)?;
    let mut command = Command::new("gcc");
    command.args(["-fsyntax-only", "-DOXOBJC_ABI_APPLE", "-Wall", "-Werror"]);
    run(command.arg(file))?.success().map(drop)
}

#[test]
fn headers_and_exports_agree() -> Result<()> {
    let stage = Stage::find()?;
    let mut declared = BTreeSet::new();
    for abi in ABIS {
        for declaration in preprocessed(&stage, abi, "symbols")?.split("EXPORTED ").skip(1) {
            let name = declared_name(declaration).context("a declaration has a name")?;
            declared.insert(name.to_owned());
        }
    }

    let mut exported = String::new();
    for library in ["liboxobjc.so.0", "liboxobjc-dispatch.so.0"] {
        let mut nm = Command::new("nm");
        nm.args(["--dynamic", "--defined-only", "--format=just-symbols"]);
        exported += &run(nm.arg(stage.library_dir().join(library)))?.success()?;
    }
    let exported: BTreeSet<&str> = exported.lines().collect();

    let listed = fs::read_to_string(repository().join(ENTRY_POINTS))?;
    let listed = listed.lines().filter(|line| !line.starts_with('#'));
    let listed: BTreeSet<&str> = listed.flat_map(str::split_whitespace).collect();

    let mut report = String::new();
    let mut complain = |advice: &str, names: Vec<&str>| {
        if !names.is_empty() {
            report += &format!("\n{advice}:\n    {}\n", names.join("\n    "));
        }
    };
    let declared: BTreeSet<&str> = declared.iter().map(String::as_str).collect();
    complain(
        "Declared in include/ but not exported. Define each in its crate's src/api/, \
         or remove its declaration",
        Vec::from_iter(&declared - &exported),
    );
    complain(
        &format!(
            "Exported but not declared. Declare each with OBJC_EXPORT or DISPATCH_EXPORT in \
             include/, or, if only compiled code refers to it, add it to {ENTRY_POINTS}"
        ),
        Vec::from_iter(&(&exported - &declared) - &listed),
    );
    complain(
        &format!("Not exported, or declared in a header. Remove each from {ENTRY_POINTS}"),
        Vec::from_iter(&listed - &(&exported - &declared)),
    );
    ensure!(report.is_empty(), "{report}");
    Ok(())
}

#[test]
fn built_in_classes_have_the_methods_that_are_declared() -> Result<()> {
    let stage = Stage::find()?;
    for abi in ["apple", "gcc"] {
        let abi = Abi::named(abi)?;
        let (mut class, mut checks) = ("", String::new());
        let declarations = preprocessed(&stage, abi, "methods")?;
        for line in declarations.lines() {
            let getter = match line.split(' ').collect::<Vec<_>>()[..] {
                // The one protocol has the name of the class that adopts it.
                ["@interface" | "@protocol", name, ..] => {
                    class = name;
                    continue;
                }
                ["+", ..] => "class_getClassMethod",
                ["-" | "@property", ..] => "class_getInstanceMethod",
                _ => continue,
            };
            let selector = declared_selector(line).with_context(|| line.to_owned())?;
            checks += &format!(
                "if (!{getter}(objc_getClass(\"{class}\"), @selector({selector})))\n\
                 say(\"%s\", \"{class}: {}{selector}\");\n",
                &line[..1]
            );
        }
        ensure!(!checks.is_empty(), "no method was found in the headers");
        let text = format!("#include \"test.h\"\nint main(void) {{\n{checks}}}\n");
        let build = Build::new(&stage, "headers/methods", abi, "-O0")?;
        let program = build.generated_program("methods.m", &text)?;
        let missing = run(&mut Command::new(program))?.success()?;
        ensure!(missing.is_empty(), "declared but not defined:\n{missing}");
    }
    Ok(())
}
