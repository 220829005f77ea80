//! Finds, before the build, the sources that import what is not here.
//!
//! A scan of the imports names the suspects. An import may be under an `#if`, so the preprocessor
//! then tries each suspect. Xcode's templates import UIKit into files that never use it, so a file
//! that lacks one of Apple's frameworks is tried again with Foundation standing in for it.
//! If a file of tests still fails, the declarations that fail are blanked in a copy, until it builds.
//! ninja runs the trials, and so keeps their results until a file changes.

use std::collections::BTreeMap;
use std::{fs, mem};

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use crate::commands::{self, Toolchain};
use crate::imports::{Graph, Import, Scanner, SearchPath};
use crate::model::{Build, Kind, Source, Target};
use crate::ninja::{self, Ninja};
use crate::{apple, disk, trimming};

const RULES: &str = "
rule try
  command = $compiler $flags -fno-caret-diagnostics -fno-color-diagnostics $in 2> $out || true
";

const APPKIT: &str = "AppKit/AppKit.h";
const PREPROCESS: &[&str] = &["-E", "-o", "/dev/null"];
const COMPILE: &[&str] = &[
    "-fsyntax-only",
    "-ferror-limit=0",
    "-Werror=implicit-function-declaration",
    "-Werror=objc-method-access",
];
/// Each blanks what used the declarations that the last one blanked.
const MOST_TRIMS: usize = 10;

/// Why a missing import is no mistake in the source, if it is not.
fn excuse(target: &Target, import: &Import) -> Option<String> {
    let module = import.module();
    if let Some(reason) = target.absent.get(module.trim_end_matches(".h")) {
        Some(format!("needs {}, which {reason}", module.trim_end_matches(".h")))
    } else if import.header().ends_with("-Swift.h") {
        Some(format!("needs {}, which comes from Swift", import.header()))
    } else if let Import::Angled(name) = import
        && apple::is_system_header(name)
    {
        Some(format!("needs <{name}>, which only a Mac has"))
    } else {
        apple::is_framework(module).then(|| format!("needs {module}"))
    }
}

struct Suspect {
    target: usize,
    source: usize,
    /// The project's files that it may read.
    inputs: Vec<Utf8PathBuf>,
    /// The imports that Foundation is standing in for.
    replaced: Vec<Import>,
    /// It has a name of a framework that XCTest imports on a Mac, so no import may lead to it.
    names_implied: bool,
    trimmed: Option<TrimmedSource>,
}

/// A source that the compiler reads from a copy, in which some declarations are blank.
#[derive(Default)]
struct TrimmedSource {
    /// Why the first declaration failed.
    reason: String,
    copies: Vec<Utf8PathBuf>,
    /// Each with its reason.
    lost_tests: Vec<(String, String)>,
}

impl Suspect {
    /// The flags that have the compiler read the latest copy, under the source's own name.
    fn copy_flags(&self, source: &Source) -> Vec<String> {
        let copy = self.trimmed.as_ref().and_then(|trimmed| trimmed.copies.last());
        let flags = copy.map(|copy| {
            ["-Xclang", "-remap-file", "-Xclang", &format!("{};{copy}", source.path)]
                .map(String::from)
        });
        flags.into_iter().flatten().collect()
    }

    /// Blanks what the report complains of. False if the file cannot be saved that way.
    fn trim(&mut self, target: &Target, reason: &str, report: &str) -> Result<bool> {
        let path = &target.sources[self.source].path;
        let trimmed = self.trimmed.get_or_insert_with(|| TrimmedSource {
            reason: reason.into(),
            ..TrimmedSource::default()
        });
        // The flag that names the copy has no way to quote a semicolon.
        if target.kind != Kind::Tests
            || trimmed.copies.len() == MOST_TRIMS
            || path.as_str().contains(';')
        {
            return Ok(false);
        }
        let located = |line| error_in(path, line);
        let (places, errors): (Vec<_>, Vec<_>) = report.lines().filter_map(located).unzip();
        let text = fs::read(trimmed.copies.last().unwrap_or(path))
            .with_context(|| format!("cannot read {path}"))?;
        let Some(result) = trimming::trim(&text, &places) else { return Ok(false) };
        let need = trimmed.reason.split(" (").next().unwrap_or_default();
        let explain =
            |(test, error): (String, usize)| (test, format!("{need} ({})", errors[error]));
        trimmed.lost_tests.extend(result.lost_tests.into_iter().map(explain));
        let copy = target.folder.join("trimmed").join(disk::digest(&result.text));
        disk::write_if_changed(&copy, result.text)?;
        trimmed.copies.push(copy);
        Ok(true)
    }

    /// For a source that now builds.
    fn settle(self, target: &mut Target) {
        let source = &mut target.sources[self.source];
        source.flags.extend(self.copy_flags(source));
        let path = source.path.clone();
        if let Some(TrimmedSource { reason, lost_tests, .. }) = self.trimmed {
            if lost_tests.is_empty() {
                target.leave_out(format!("part of {}", disk::name(&path)), reason);
            }
            lost_tests.into_iter().for_each(|(test, reason)| target.leave_out(test, reason));
        }
    }
}

/// The line, the column and the words of an error in this file.
fn error_in<'a>(path: &Utf8Path, line: &'a str) -> Option<((usize, usize), &'a str)> {
    let (place, error) = line.strip_prefix(path.as_str())?.split_once(": error: ")?;
    let (line, column) = place.strip_prefix(':')?.split_once(':')?;
    Some(((line.parse().ok()?, column.parse().ok()?), error.split(" [-W").next()?))
}

/// Leaves out the sources that cannot be built. Also settles the other things that depend on
/// imports: headers named in the wrong case, modules, and the frameworks to link.
pub fn leave_out(build: &mut Build, toolchain: &Toolchain) -> Result<()> {
    let mut scanner = Scanner::default();
    let mut suspects = Vec::new();
    for (index, target) in build.targets.iter_mut().enumerate() {
        let flags = [&target.flags.all, &target.flags.c, &target.flags.user].map(|it| &it[..]);
        let search = SearchPath::new(&flags.concat(), &toolchain.compiler, &build.header_maps);
        let sources = target.sources.iter().map(|source| &*source.path);
        let graph = scanner.scan(sources.chain(target.flags.prefix_header.as_deref()), &search);
        suspects.extend(suspects_of(index, target, &graph));
        disk::write_if_changed(&commands::respelled_headers(target), graph.respelled.to_bytes())?;
        if graph.uses_modules {
            // Coming first, it gives way to a setting or a flag that says otherwise.
            target.flags.all.insert(0, "-fmodules".into());
        }
        // Modules link what they import, so a project need not list its frameworks.
        let imported = graph.frameworks.intersection(&toolchain.frameworks);
        target.linking.frameworks.extend(imported.cloned());
    }

    let mut reasons = BTreeMap::new();
    let mut round = 0;
    while !suspects.is_empty() {
        let reports = try_all(build, &suspects, round, toolchain)?;
        round += 1;
        for (mut suspect, report) in mem::take(&mut suspects).into_iter().zip(reports) {
            let target = &mut build.targets[suspect.target];
            match judge(target, &suspect, &report, toolchain) {
                Verdict::Builds => suspect.settle(target),
                Verdict::LeftOut(reason) if suspect.trim(target, &reason, &report)? => {
                    suspects.push(suspect);
                }
                Verdict::LeftOut(reason) => {
                    let reason = suspect.trimmed.map_or(reason, |trimmed| trimmed.reason);
                    reasons.insert((suspect.target, suspect.source), reason);
                }
                Verdict::TryWithAppKit => {
                    target.sources[suspect.source].flags.extend(["-include".into(), APPKIT.into()]);
                    target.linking.frameworks.insert("AppKit".into());
                    suspects.push(suspect);
                }
                Verdict::TryWithout(import) => {
                    let folder = write_stand_in(&build.folder, &import)?;
                    target.sources[suspect.source]
                        .flags
                        .extend(["-idirafter".into(), folder.into()]);
                    suspect.replaced.push(import);
                    suspects.push(suspect);
                }
            }
        }
    }

    for (index, target) in build.targets.iter_mut().enumerate() {
        for (position, source) in mem::take(&mut target.sources).into_iter().enumerate() {
            match reasons.get(&(index, position)) {
                Some(reason) => target.leave_out_source(&source.path, reason),
                None => target.sources.push(source),
            }
        }
    }
    Ok(())
}

fn suspects_of(index: usize, target: &Target, graph: &Graph) -> Vec<Suspect> {
    let doubtful = graph.files_that_miss(|import| excuse(target, import).is_some());
    let suspect = |(position, source): (usize, &Source)| {
        let roots = [&*source.path].into_iter().chain(target.flags.prefix_header.as_deref());
        let names_implied = (target.assumes_uikit || target.kind == Kind::Tests)
            && disk::read_text(&source.path)
                .is_ok_and(|it| apple::implied_framework(&it, target.assumes_uikit).is_some());
        (names_implied || roots.clone().any(|root| doubtful.contains(root))).then(|| {
            let inputs = graph.reached_from(roots).into_iter().filter(|it| it.exists());
            let inputs = inputs.map(Into::into).collect();
            Suspect {
                target: index,
                source: position,
                inputs,
                replaced: Vec::new(),
                names_implied,
                trimmed: None,
            }
        })
    };
    // A script may have yet to write a source.
    target.sources.iter().enumerate().filter(|it| it.1.path.exists()).filter_map(suspect).collect()
}

/// What the compiler says of each suspect.
fn try_all(
    build: &Build,
    suspects: &[Suspect],
    round: usize,
    toolchain: &Toolchain,
) -> Result<Vec<String>> {
    let folder = build.folder.join(format!("trials/{round}"));
    let mut ninja = Ninja::new(RULES);
    let mut reports = Vec::new();
    for suspect in suspects {
        let target = &build.targets[suspect.target];
        let source = &target.sources[suspect.source];
        let report = folder.join(
            disk::plain_name(disk::name(&source.path))
                + &disk::digest((&target.folder, &source.path)),
        );
        let mut flags = [source.flags.clone(), suspect.copy_flags(source)].concat();
        flags.extend(
            if round == 0 && !suspect.names_implied { PREPROCESS } else { COMPILE }
                .iter()
                .map(|&it| it.into()),
        );
        let compiler = commands::compile(build, target, source.language, toolchain);
        let variables = [("compiler", ninja::shell(&compiler)?), ("flags", ninja::shell(&flags)?)];
        let inputs: Vec<&Utf8Path> = suspect.inputs.iter().map(AsRef::as_ref).collect();
        ninja.edge(&report, "try", [&[&source.path], &inputs], &variables)?;
        reports.push(report);
    }
    ninja.write(&folder)?;
    let output = ninja::command(&folder).output().context(ninja::NOT_INSTALLED)?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    let read = |report: &Utf8PathBuf| Ok(String::from_utf8_lossy(&fs::read(report)?).into_owned());
    reports.iter().map(read).collect()
}

enum Verdict {
    /// Or it has a mistake of its own, which the build will report.
    Builds,
    TryWithout(Import),
    TryWithAppKit,
    LeftOut(String),
}

fn judge(target: &Target, suspect: &Suspect, report: &str, toolchain: &Toolchain) -> Verdict {
    let replaced = &suspect.replaced;
    let mut errors = report.lines().filter_map(|line| Some(line.split_once(" error: ")?.1));
    let missing = errors.clone().find_map(missing_import);
    if let Some(import) = missing.filter(|import| !replaced.contains(import))
        && let Some(reason) = excuse(target, &import)
    {
        let is_plain = !import.header().contains("..");
        return match apple::is_framework(import.module()) && is_plain {
            true => Verdict::TryWithout(import),
            false => Verdict::LeftOut(reason),
        };
    }
    let has_appkit = target.sources[suspect.source].flags.iter().any(|it| it == APPKIT);
    match errors.next() {
        Some(error) if !replaced.is_empty() => {
            let mut names: Vec<_> = replaced.iter().map(Import::module).collect();
            names.dedup();
            Verdict::LeftOut(format!("needs {} ({error})", names.join(" or ")))
        }
        Some(error) if suspect.trimmed.is_some() => Verdict::LeftOut(error.into()),
        Some(error) if suspect.names_implied => {
            match apple::implied_framework(error, target.assumes_uikit) {
                Some("AppKit") if has_appkit => Verdict::Builds,
                Some("AppKit") if toolchain.frameworks.contains("AppKit") => Verdict::TryWithAppKit,
                Some(name) => Verdict::LeftOut(format!("needs {name} ({error})")),
                None => Verdict::Builds,
            }
        }
        _ => Verdict::Builds,
    }
}

fn missing_import(error: &str) -> Option<Import> {
    if let Some(rest) = error.strip_prefix("module '") {
        return Some(Import::Module(rest.strip_suffix("' not found")?.into()));
    }
    Some(Import::Angled(error.strip_prefix('\'')?.split_once("' file not found")?.0.into()))
}

/// Gives a folder in which the import finds only what Foundation brings.
fn write_stand_in(build: &Utf8Path, import: &Import) -> Result<Utf8PathBuf> {
    let module = import.module();
    let folder = build.join("stand-ins").join(module);
    let header = "#include <Security/SecRandom.h>\n#ifdef __OBJC__\n#import <Foundation/Foundation.h>\n#endif\n";
    for import in [import, &Import::Module(module.into())] {
        disk::write_if_changed(&folder.join(import.header()), header)?;
    }
    let map = format!("module {module} {{ header \"{module}.h\" export * }}\n");
    disk::write_if_changed(&folder.join(module).join("module.modulemap"), map)?;
    Ok(folder)
}
