//! What the build scripts of the shared libraries have in common.

use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

pub fn add(argument: &str) {
    println!("cargo::rustc-link-arg-cdylib={argument}");
}

/// Names the library, which stays loaded: its threads, handlers and classes outlive any `dlclose`.
pub fn name(soname: &str) {
    println!("cargo::rerun-if-changed=build.rs");
    add(&format!("-Wl,-soname,{soname}"));
    // Data must stay interposable: an executable built by gcc holds copies of it.
    add("-Wl,-Bsymbolic-functions");
    add("-Wl,-z,nodelete");
}

/// Has the library depend on these others, which the Makefile installs beside it.
pub fn need(sonames: &[&str]) -> io::Result<()> {
    // DT_RPATH, unlike DT_RUNPATH, is searched before LD_LIBRARY_PATH.
    add("-Wl,--disable-new-dtags,-rpath,$ORIGIN");
    add("-Wl,--push-state,--no-as-needed");
    for soname in sonames {
        add(&empty_library(soname)?.to_string_lossy());
    }
    add("-Wl,--pop-state");
    Ok(())
}

/// Linking against a library is the only way to have the linker record its name.
fn empty_library(soname: &str) -> io::Result<PathBuf> {
    // Not named after its SONAME: cargo puts OUT_DIR on the library path of tests.
    let path = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"))
        .join(format!("empty-{soname}"));
    let status = Command::new(env::var_os("RUSTC_LINKER").unwrap_or_else(|| "cc".into()))
        .args(["-shared", "-nostdlib", "-x", "assembler", "/dev/null"])
        .arg(format!("-Wl,-soname,{soname}"))
        .arg("-o")
        .arg(&path)
        .status()?;
    if !status.success() {
        return Err(io::Error::other(format!("linking {soname}: {status}")));
    }
    Ok(path)
}
