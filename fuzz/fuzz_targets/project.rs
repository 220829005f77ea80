//! Reads an Xcode project. The input is its three files, with a form feed between them.

#![no_main]

use std::{env, fs, process};

use libfuzzer_sys::fuzz_target;
use oxobjc_project::{Goal, Request};

const FILES: [&str; 3] = [
    "Glossary.xcodeproj/project.pbxproj",
    "Shared.xcconfig",
    "Glossary.xcodeproj/xcshareddata/xcschemes/Glossary.xcscheme",
];

fuzz_target!(|input: &[u8]| {
    let folder = env::temp_dir().join(format!("oxobjc-fuzz-{}", process::id()));
    for (name, text) in FILES.iter().zip(input.split(|&byte| byte == b'\x0c')) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let request = Request {
        goal: Goal::Tests,
        current: folder.clone().try_into().unwrap(),
        // The sources are not there, and would end the reading early.
        skip: vec!["*.m".into()],
        ..Request::default()
    };
    let _ = oxobjc_project::read(&request);
    fs::remove_dir_all(folder).unwrap();
});
