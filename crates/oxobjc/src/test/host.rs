//! The program that loads a bundle. Its `main` is in the XCTest library, so it is only a link, which
//! is made here because a sanitizer's runtime must be in the program itself.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};

use crate::abi::Abi;
use crate::build::{Built, TestBundle};
use crate::cc;
use crate::installation::Installation;

/// The user's own options come after these, and so prevail.
const SANITIZER_OPTIONS: [(&str, &str); 3] = [
    // Test cases are never freed, and Foundation keeps much else.
    ("ASAN_OPTIONS", "detect_leaks=0"),
    // Otherwise a finding would be printed, and the test would pass.
    ("UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1"),
    // It cannot see the runtime's locks, so it would find races in what XCTest and Foundation call.
    ("TSAN_OPTIONS", "halt_on_error=1:ignore_noninstrumented_modules=1"),
];

pub struct Host {
    program: PathBuf,
    pub environment: Vec<(&'static str, OsString)>,
}

impl Host {
    pub fn prepare(built: &Built, sanitizers: &[String]) -> Result<Self> {
        let modified = |path: PathBuf| path.metadata().and_then(|it| it.modified());
        let inputs = (
            Installation::locate()?.libraries,
            modified(env::current_exe()?)?,
            env::var_os("OBJC"),
            sanitizers,
        );
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one(inputs);
        let folder = built.folder.join(format!("hosts/{key:016x}"));
        let program = folder.join("xctest");
        if !program.exists() {
            fs::create_dir_all(&folder)?;
            let partial = tempfile::NamedTempFile::new_in(&folder)?.into_temp_path();
            let mut arguments =
                Vec::from(["-xc", "/dev/null", "-framework", "XCTest", "-o"].map(OsString::from));
            arguments.push(partial.as_os_str().into());
            arguments.extend(sanitizers.iter().map(|it| format!("-fsanitize={it}").into()));
            if !sanitizers.is_empty() {
                // Otherwise clang leaves out the part of a sanitizer that C++ calls, and does not
                // export the part that Objective-C's blocks call.
                arguments.extend(["-fsanitize-link-c++-runtime", "-rdynamic"].map(OsString::from));
            }
            ensure!(
                cc::compile(Abi::Apple, &arguments)? == ExitCode::SUCCESS,
                "cannot link the program that runs the tests"
            );
            partial.persist(&program)?;
        }

        let attachments = built.folder.join("attachments");
        if attachments.exists() {
            fs::remove_dir_all(&attachments)?;
        }
        let mut environment = vec![("OXOBJC_TEST_ATTACHMENTS", attachments.into())];
        if !sanitizers.is_empty() {
            environment.extend(SANITIZER_OPTIONS.map(|(name, ours)| {
                (
                    name,
                    OsString::from_iter([
                        ours.into(),
                        ":".into(),
                        env::var_os(name).unwrap_or_default(),
                    ]),
                )
            }));
        }
        Ok(Self { program, environment })
    }

    pub fn command(&self, bundle: &TestBundle) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(&bundle.choice.arguments)
            .envs(self.environment.iter().cloned())
            .envs(bundle.choice.environment.iter().cloned());
        // Xcode sets both, and code looks for them to learn that it is under test.
        command.env("XCTestBundlePath", &bundle.path).env("XCTestConfigurationFilePath", "");
        command
    }
}
