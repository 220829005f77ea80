//! A folder in which one test runs its commands.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use oxobjc_tests::{Outcome, Stage, repository, run};
use tempfile::TempDir;

/// What `fixtures/hello.m` prints if neither its class nor its category was lost.
pub const HELLO: &str = "loaded\nhello from a category\n";

pub struct Sandbox {
    folder: TempDir,
    pub stage: Stage,
}

impl Sandbox {
    /// Starts with a copy of the fixtures. The path has spaces, to catch bad quoting.
    pub fn new() -> Self {
        let folder = TempDir::with_prefix("oxobjc test ").unwrap();
        for fixture in fs::read_dir(repository().join("tests/tool/fixtures")).unwrap() {
            let fixture = fixture.unwrap();
            fs::copy(fixture.path(), folder.path().join(fixture.file_name())).unwrap();
        }
        let stage = Stage::find().unwrap();
        Self { folder, stage }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn script(&self, name: &str, body: &str) -> PathBuf {
        let path = self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// `program` with the words of `arguments`, to be run here.
    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.folder.path())
            .env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    /// The `PATH` with `folder` in front.
    pub fn path_with(&self, folder: impl AsRef<Path>) -> OsString {
        let rest = env::var_os("PATH").unwrap();
        let first = self.folder.path().join(folder);
        env::join_paths([first].into_iter().chain(env::split_paths(&rest))).unwrap()
    }

    /// Runs the Makefile's `goal` on the development stage, with a folder in here as `DESTDIR`.
    pub fn make(&self, goal: &str, destination: &str, prefix: &str) {
        // Two makes at once could both stage a file that is out of date.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();
        let mut make = self.command("make", &format!("PROFILE=dev {goal}"));
        make.arg(format!("DESTDIR={}", self.path(destination).display()));
        make.arg(format!("PREFIX={prefix}"));
        make.current_dir(repository()).succeeds();
    }

    pub fn oxobjc(&self, arguments: &str) -> Command {
        self.command(self.stage.tool(), arguments)
    }

    /// A program that was built here, with no environment at all.
    pub fn program(&self, name: &str) -> Command {
        let mut command = self.command(self.path(name), "");
        command.env_clear();
        command
    }
}

/// Ways to run a command that say what the test expects of it.
pub trait Expect {
    fn outcome(&mut self) -> Outcome;

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn succeeds(&mut self) -> String {
        self.outcome().success().unwrap()
    }

    #[track_caller]
    fn fails_saying(&mut self, status: i32, fragment: &str) {
        let outcome = self.outcome();
        assert_eq!(outcome.status.code(), Some(status), "{outcome:?}");
        assert!(outcome.stderr.contains(fragment), "{outcome:?}");
    }
}

impl Expect for Command {
    #[track_caller]
    fn outcome(&mut self) -> Outcome {
        run(self).unwrap()
    }
}

/// The files of the Objective-C runtimes that the dynamic linker starts for `command`.
pub fn runtimes_of(command: &mut Command) -> Vec<PathBuf> {
    let outcome = command.env("LD_DEBUG", "libs").outcome();
    assert!(outcome.status.success(), "{outcome:?}");
    let lines = outcome.stderr.lines();
    let started = lines.filter_map(|line| Some(Path::new(line.split_once("calling init: ")?.1)));
    let runtimes = started.filter(|path| {
        let name = path.file_name().unwrap_or_default();
        name.to_string_lossy().contains("objc.so")
    });
    let files: BTreeSet<_> = runtimes.map(|path| path.canonicalize().unwrap()).collect();
    files.into_iter().collect()
}

/// The clang of `packaging/debian-packages.txt`, which unlike a newer one has its lld installed.
pub fn listed_clang() -> &'static str {
    match Command::new("clang-19").arg("--version").output() {
        Ok(_) => "clang-19",
        Err(_) => "clang",
    }
}

/// The runtime's file in the tree installed at `prefix`.
pub fn runtime_in(prefix: &Path) -> PathBuf {
    let file = prefix.join("lib/oxobjc/liboxobjc.so.0");
    file.canonicalize().unwrap()
}
