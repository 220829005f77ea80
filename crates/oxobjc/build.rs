//! Builds the runtime and headers that the tool carries, since `cargo install` installs nothing
//! but executables. The Makefile does the work.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// What the Makefile reads, from the top of the source tree.
const SOURCES: [&str; 8] =
    ["Cargo.lock", "Cargo.toml", "Makefile", "crates", "include", "overlay", "packaging", "tests"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let output = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    // Checking and testing the workspace must not wait for a release build of the runtime.
    let archive = if cfg!(feature = "bundled") && env::var("PROFILE")? == "release" {
        make_archive(&output.join("tree"))?
    } else {
        Vec::new()
    };
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&archive);
    println!("cargo::rustc-env=BUNDLE_HASH={hash:016x}");
    Ok(fs::write(output.join("bundle.tar"), archive)?)
}

/// Works in a folder of links, because the sources are not a build script's to write in.
fn make_archive(tree: &Path) -> Result<Vec<u8>> {
    ensure!(
        env::var("TARGET")? == env::var("HOST")?,
        "the bundled runtime cannot be cross-built; pass --no-default-features"
    );
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    fs::create_dir_all(tree)?;
    for name in SOURCES {
        println!("cargo::rerun-if-changed={}", top.join(name).display());
        if !tree.join(name).is_symlink() {
            symlink(top.join(name), tree.join(name))?;
        }
    }
    let status = Command::new("make")
        .args(["CRATES=oxobjc-runtime", "target/release/bundle.tar"])
        .current_dir(tree)
        // The cargo that runs this script holds the lock on any folder that the user has set.
        .env("CARGO_BUILD_BUILD_DIR", "target")
        .status()
        .context("cannot run make, which builds the runtime")?;
    ensure!(status.success(), "building the runtime failed: {status}");
    Ok(fs::read(tree.join("target/release/bundle.tar"))?)
}
