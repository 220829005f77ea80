//! Holds the source of the runtime and of dispatch to its shape: imports only go down, and each file asks for `unsafe` itself.

use std::fs;

use oxobjc_tests::repository;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// From the bottom up. A module may use itself and those before it. A layer's own name stands for what
/// its `mod.rs` exports.
type Layers = &'static [&'static str];

const CRATES: [(&str, Layers); 2] = [("oxobjc-runtime", RUNTIME), ("oxobjc-dispatch", DISPATCH)];

const RUNTIME: Layers = &[
    "base::control",
    "base::cpu",
    "base::log",
    "base::options",
    "base::errno",
    "base::atomic_option",
    "base::c_memory",
    "base::allocator",
    "base::loom_shims",
    "base::thread",
    "base::sync",
    "base::tables",
    "base::thread_local",
    "base::elf",
    "base::timeline",
    "base",
    "records",
    "core",
    "features::builtin",
    "features::blocks",
    "features::exceptions",
    "features::foundation",
    "features",
    "load",
    "api",
    "models",
];

const DISPATCH: Layers = &[
    "base",
    "core",
    "features::data",
    "features::events",
    "features::source",
    "features::io",
    "features",
    "api",
    "models",
];

type ModulePath = Vec<String>;

fn height(layers: Layers, path: &[String]) -> usize {
    let contains =
        |module: &&str| module.split("::").eq(path.iter().take(module.split("::").count()));
    layers.iter().position(contains).unwrap_or_else(|| panic!("{path:?} is in no layer"))
}

/// Every path that starts with `crate` or `super`, in a `use`, in code or in a macro, made absolute.
fn paths_in(tokens: TokenStream, module: &[String], found: &mut Vec<ModulePath>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let continues_path = index > 1 && after_separator(&tokens[index - 2..]).is_some();
        // Alone, either word is a visibility.
        let starts_path = !continues_path && after_separator(&tokens[index + 1..]).is_some();
        match token {
            TokenTree::Group(group) => paths_in(group.stream(), module, found),
            TokenTree::Ident(word) if starts_path && (word == "crate" || word == "super") => {
                follow(&tokens[index..], module.to_vec(), found);
            }
            _ => {}
        }
    }
}

fn after_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let is_colon = |token: &TokenTree| matches!(token, TokenTree::Punct(it) if it.as_char() == ':');
    tokens.split_at_checked(2).filter(|(two, _)| two.iter().all(is_colon)).map(|(_, rest)| rest)
}

fn follow(tokens: &[TokenTree], mut path: ModulePath, found: &mut Vec<ModulePath>) {
    match tokens.first() {
        Some(TokenTree::Ident(word)) => {
            match word.to_string().as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                name => path.push(name.into()),
            }
            match after_separator(&tokens[1..]) {
                Some(rest) => follow(rest, path, found),
                None => found.push(path),
            }
        }
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
            let items: Vec<_> = group.stream().into_iter().collect();
            let is_comma =
                |token: &TokenTree| matches!(token, TokenTree::Punct(it) if it.as_char() == ',');
            for item in items.split(is_comma).filter(|item| !item.is_empty()) {
                follow(item, path.clone(), found);
            }
        }
        _ => found.push(path),
    }
}

fn upward_imports(layers: Layers, module: &[String], text: &str) -> Vec<String> {
    let mut paths = Vec::new();
    paths_in(text.parse().expect("the source is Rust"), module, &mut paths);
    paths.retain(|path| height(layers, path) > height(layers, module));
    paths.iter().map(|path| format!("{} uses {}", module.join("::"), path.join("::"))).collect()
}

/// Each file's module and text, but for the crate's root.
fn sources(package: &str) -> Vec<(ModulePath, String)> {
    let mut folders = vec![(repository().join("crates").join(package).join("src"), Vec::new())];
    let mut sources = Vec::new();
    while let Some((folder, module)) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let mut inner = module.clone();
            inner.extend((name != "mod").then(|| name.to_owned()));
            if path.is_dir() {
                folders.push((path, inner));
            } else if name != "lib" {
                sources.push((inner, fs::read_to_string(path).unwrap()));
            }
        }
    }
    assert!(sources.len() > RUNTIME.len());
    sources
}

#[test]
fn imports_only_go_down() {
    for (package, layers) in CRATES {
        let in_file = |(module, text): (ModulePath, String)| upward_imports(layers, &module, &text);
        let upward = Vec::from_iter(sources(package).into_iter().flat_map(in_file));
        assert!(upward.is_empty(), "in {package}:\n{}", upward.join("\n"));
    }
}

#[test]
fn an_upward_import_is_found_however_it_is_spelled() {
    let module = ["base", "sync", "lock"].map(String::from);
    for text in [
        "use crate::core::class::Class;",
        "use crate::{base::cpu, load};",
        "use super::super::{cpu, timeline as clock};",
        "use crate::base::*;",
        "fn f() { g(|| crate::api::process::start()) }",
        "macro_rules! m { () => { $crate::records::Abi::Gcc } }",
    ] {
        assert_eq!(upward_imports(RUNTIME, &module, text).len(), 1, "{text}");
    }
    let allowed = "use super::{Latch, super::thread}; // crate::core\npub(crate) fn f() {}";
    assert_eq!(upward_imports(RUNTIME, &module, allowed), [""; 0]);
}

#[test]
fn no_module_inherits_leave_to_be_unsafe() {
    for (module, text) in CRATES.iter().flat_map(|(package, _)| sources(package)) {
        let has_children = text
            .lines()
            .any(|line| line.contains("mod ") && line.ends_with(';') && !line.starts_with("//"));
        assert!(!(has_children && text.contains("#![allow(unsafe_code)]")), "{module:?}");
    }
}
