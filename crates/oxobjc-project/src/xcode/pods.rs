//! Pods whose sources are in the checkout itself.
//!
//! CocoaPods' template keeps a library's tests in an example project, whose Podfile names the library
//! by its path. `pod install` would make a framework of it, and without CocoaPods so does this.
//! A podspec is Ruby, of which only the quoted strings in a few assignments are read.

use std::collections::BTreeSet;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};

use super::absences::NO_PODS;
use super::platform::Platform;
use super::{compiling, linking};
use crate::header_map::HeaderMap;
use crate::model::{Content, Kind, Language, Source, Target, is_header, needs_apple_tool};
use crate::{disk, placing};

/// Real patterns stand for a handful.
const MOST_ALTERNATIVES: usize = 256;

/// CocoaPods puts the platform's main framework ahead of each pod's sources and headers.
const PREFIX: &str = "#ifdef __OBJC__\n#import <Foundation/Foundation.h>\n#endif\n";
const MAC_PREFIX: &str =
    "#if defined(__OBJC__) && __has_include(<AppKit/NSView.h>)\n#import <Cocoa/Cocoa.h>\n#endif\n";

pub struct Pod {
    pub name: String,
    /// Its podspec, if the Podfile gives its path.
    pub podspec: Option<Utf8PathBuf>,
}

/// The pods in the Podfile in `folder`, unless they have been installed.
pub fn not_installed(folder: &Utf8Path) -> Vec<Pod> {
    let text =
        disk::read_text(&folder.join("Podfile")).ok().filter(|_| !folder.join("Pods").exists());
    let mut seen = BTreeSet::new();
    let pod = |statement: String| {
        let name = strings(statement.strip_prefix("pod ")?).next()?.split('/').next()?.to_owned();
        let option = statement.split_once(":path").or(statement.split_once("path:"));
        let path =
            option.and_then(|(_, rest)| strings(rest).next()).map(|it| disk::absolute(folder, it));
        let podspec =
            path.map(|it| if it.is_dir() { it.join(format!("{name}.podspec")) } else { it });
        let podspec = podspec.filter(|it| it.is_file() && disk::plain_name(&name) == name);
        seen.insert(name.clone()).then_some(Pod { name, podspec })
    };
    statements(&text.unwrap_or_default()).into_iter().filter_map(pod).collect()
}

/// Lines without their comments, joined where one plainly goes on.
fn statements(text: &str) -> Vec<String> {
    let mut statements: Vec<String> = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
        let line = line.split(" #").next().unwrap_or_default().trim_end();
        match statements.last_mut().filter(|last| last.ends_with([',', '[', '=', '\\'])) {
            Some(last) => *last += line,
            None => statements.push(line.into()),
        }
    }
    statements
}

fn strings(code: &str) -> impl Iterator<Item = &str> {
    code.split(['\'', '"']).skip(1).step_by(2)
}

struct Podspec<'a> {
    folder: &'a Utf8Path,
    /// Those of the library and of its subspecs, for a Mac.
    statements: Vec<String>,
}

impl<'a> Podspec<'a> {
    fn read(path: &'a Utf8Path) -> Result<Self> {
        let mut statements = statements(&disk::read_text(path)?);
        let has_mac = statements.iter().any(|it| it.contains(".osx.") || it.contains(".macos."));
        let mut others = Vec::from([".tvos.", ".watchos.", ".visionos."].map(String::from));
        others.extend(has_mac.then(|| ".ios.".into()));
        let mut test_specs = Vec::new();
        statements.retain(|statement| {
            if let Some(variable) = statement.split('|').nth(1).map(|it| format!("{}.", it.trim()))
            {
                test_specs.retain(|known| *known != variable);
                let is_test = statement.contains(".test_spec") || statement.contains(".app_spec");
                test_specs.extend(is_test.then_some(variable));
            }
            let left = statement.split(['=', ' ']).next().unwrap_or_default();
            !others.iter().any(|it| left.contains(it))
                && !test_specs.iter().any(|it| left.starts_with(it))
        });
        Ok(Self { folder: disk::parent(path), statements })
    }

    /// What follows each mention of an attribute.
    fn values(&self, attribute: &str) -> impl Iterator<Item = &str> {
        self.statements.iter().filter_map(move |statement| {
            let (left, right) = statement.split_once(['=', ' '])?;
            (left.rsplit_once('.')?.1 == attribute).then_some(right)
        })
    }

    /// Its `compiler_flags`, and the macros among its build settings.
    fn compiler_flags(&self) -> Vec<String> {
        let words = |text| shlex::split(text).unwrap_or_default();
        let settings = self.values("pod_target_xcconfig").chain(self.values("xcconfig"));
        let is_other = |key: &&str| *key != "GCC_PREPROCESSOR_DEFINITIONS";
        let macros = settings.filter_map(|it| strings(it).skip_while(is_other).nth(1));
        let macros = macros.flat_map(words).map(|it| format!("-D{it}"));
        let flags = self.values("compiler_flags").flat_map(strings).flat_map(words);
        let is_portable = |it: &String| it.starts_with("-D") || it == "-fno-objc-arc";
        macros.chain(flags).filter(|it| is_portable(it) && !it.contains('$')).collect()
    }

    fn files(&self, attribute: &str) -> BTreeSet<Utf8PathBuf> {
        let top = glob::Pattern::escape(self.folder.as_str());
        let patterns = self.values(attribute).flat_map(strings).flat_map(alternatives);
        let found =
            patterns.flat_map(|it| glob::glob(&format!("{top}/{}", it.replace("**.", "*."))));
        let paths = found.flatten().flatten().flat_map(Utf8PathBuf::try_from);
        paths
            .flat_map(|it| if it.is_dir() { disk::leaves(&it, disk::is_package) } else { vec![it] })
            .collect()
    }
}

/// `a.h` and `a.m` for `a.{h,m}`.
fn alternatives(pattern: &str) -> Vec<String> {
    let (mut pending, mut done) = (vec![pattern.to_owned()], Vec::new());
    while let Some(pattern) = pending.pop().filter(|_| done.len() < MOST_ALTERNATIVES) {
        let parts =
            pattern.split_once('}').and_then(|(head, tail)| Some((head.rsplit_once('{')?, tail)));
        match parts {
            Some(((head, list), tail)) => {
                pending.extend(list.split(',').map(|it| format!("{head}{}{tail}", it.trim())))
            }
            None => done.push(pattern),
        }
    }
    done
}

/// The flags by which a pod's header is found by its bare name. `headers` is the map's path.
pub fn search_flags(headers: &Utf8Path) -> [String; 4] {
    ["-iquote", headers.as_str(), "-idirafter", headers.as_str()].map(Into::into)
}

/// Adds the pod's headers to `headers`, which is to be written at `headers_path`.
pub fn framework(
    name: &str,
    podspec: &Utf8Path,
    platform: Platform,
    build: &Utf8Path,
    headers: &mut HeaderMap,
    headers_path: &Utf8Path,
) -> Result<Target> {
    let spec = Podspec::read(podspec)?;
    let products = build.join("products");
    let product = products.join(format!("{name}.framework"));
    let mut target = Target {
        name: name.into(),
        kind: Kind::SharedLibrary,
        folder: build.join("objects/Pods").join(name),
        binary: product.join(name),
        product: product.clone(),
        ..Target::default()
    };
    let (private, with_arc) = (spec.files("private_header_files"), spec.files("requires_arc"));
    let (public, own_flags) = (spec.files("public_header_files"), spec.compiler_flags());
    let all_have_arc =
        with_arc.is_empty() && !spec.values("requires_arc").any(|it| it.contains("false"));
    let prefix = [PREFIX, if platform == Platform::Mac { MAC_PREFIX } else { "" }].concat();
    let mut umbrella = prefix.clone();
    for path in &spec.files("source_files") - &spec.files("exclude_files") {
        if let Some(language) = Language::of(&path) {
            let arc =
                if all_have_arc || with_arc.contains(&path) { "-fobjc-arc" } else { "-fobjc-weak" };
            target.sources.push(Source {
                path,
                language,
                flags: [&[arc.into()], &own_flags[..]].concat(),
            });
        } else if is_header(&path) {
            headers.add(disk::name(&path), &path);
            let is_public = (public.is_empty() || public.contains(&path))
                && !private.contains(&path)
                && path.extension() == Some("h");
            umbrella.extend(is_public.then(|| format!("#import \"{}\"\n", disk::name(&path))));
            let folder = if is_public { "Headers" } else { "PrivateHeaders" };
            target.place(product.join(folder).join(disk::name(&path)), Content::Link(path));
        } else if let Some(reason) = needs_apple_tool(&path) {
            target.leave_out_source(&path, reason);
        }
    }
    for path in &spec.files("resources") | &spec.files("resource") {
        target.place(product.join("Resources").join(disk::name(&path)), Content::Copy(path));
    }
    target
        .place(product.join(format!("Headers/{name}-umbrella.h")), Content::Bytes(umbrella.into()));
    let prefix_header = target.folder.join("prefix.h");
    target.place(prefix_header.clone(), Content::Bytes(prefix.into()));
    target.flags.prefix_header = Some(prefix_header);
    let module = name.replace(|it: char| !it.is_alphanumeric(), "_");
    let map = format!(
        "framework module {module} {{\n  umbrella header \"{name}-umbrella.h\"\n  export *\n  module * {{ export * }}\n}}\n"
    );
    target.place(product.join("Modules/module.modulemap"), Content::Bytes(map.into()));
    let info =
        placing::info_plist(plist::Dictionary::new(), name, &format!("org.cocoapods.{name}"))?;
    target.place(product.join("Resources/Info.plist"), info);

    let own = ["-DCOCOAPODS=1", "-F", products.as_str(), &format!("-fmodule-name={module}")]
        .map(String::from);
    let common = compiling::AS_ON_A_MAC.iter().map(|&flag| flag.into());
    target.flags.all = common.chain(own).chain(search_flags(headers_path)).collect();
    let libraries = spec.values("library").chain(spec.values("libraries")).flat_map(strings);
    target.linking.libraries = libraries.flat_map(linking::system_libraries).collect();
    let dependencies =
        spec.values("dependency").flat_map(|it| strings(it).next()?.split('/').next());
    target.absent = dependencies.map(|it| (it.into(), NO_PODS.into())).collect();
    Ok(target)
}
