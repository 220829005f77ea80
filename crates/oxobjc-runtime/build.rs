//! Sets how the shared library is linked.

use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

/// Empty libraries that the Makefile installs beside this one. Their SONAMEs are those of the
/// runtimes that this one stands in for: GCC's and libobjc2.
const ALIASES: [&str; 2] = ["liboxobjc-gcc.so.0", "liboxobjc-gnustep.so.0"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    link_arg("-Wl,-soname,liboxobjc.so.0");
    // Data must stay interposable: an executable built by gcc holds copies of our classes.
    link_arg("-Wl,-Bsymbolic-functions");
    // Programs compare these, and in one that is not position-independent they are its PLT entries.
    link_arg("-Wl,--export-dynamic-symbol=_objc_msgForward*");
    // Thread-exit handlers and registered classes outlive any `dlclose`.
    link_arg("-Wl,-z,nodelete");

    // ld.so answers a request for either old name with the alias that it has loaded, and that needs
    // this runtime. Links to this file would do the same, but ldd would not list them for bundling.
    // DT_RPATH, unlike DT_RUNPATH, is searched before LD_LIBRARY_PATH.
    link_arg("-Wl,--disable-new-dtags,-rpath,$ORIGIN");
    link_arg("-Wl,--push-state,--no-as-needed");
    for name in ALIASES {
        link_arg(&empty_library(name)?.to_string_lossy());
    }
    link_arg("-Wl,--pop-state");
    Ok(())
}

fn link_arg(argument: &str) {
    println!("cargo::rustc-link-arg-cdylib={argument}");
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
