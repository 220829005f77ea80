//! What `oxobjc cc` adds to a link.

use std::process::Command;

use crate::abi::Abi;
use crate::arguments::Request;
use crate::compiler::Compiler;
use crate::installation::Installation;
use crate::words::joined;

/// The runtime goes first, so that its block functions come before those of GNUstep Base.
pub fn add_runtime(
    command: &mut Command,
    compiler: &Compiler,
    installation: &Installation,
    request: &Request,
) {
    command.arg(joined("-L", &installation.libraries));
    if request.is_static() {
        // No search path, which would crash a static PIE in glibc's start-up.
        let has_chosen = request.driver_is_static() || request.has("-pie");
        command.arg(if has_chosen { "-Wl,-Bstatic" } else { "-static" });
    } else {
        // DT_RPATH, unlike DT_RUNPATH, also serves the libraries that ask for libobjc.so.4.
        command.args(["-Wl,--disable-new-dtags", "-Xlinker"]);
        command.arg(joined("-rpath=", &installation.libraries));
    }
    // Otherwise lld's --gc-sections drops the lists of classes. gold keeps them, and has no such flag.
    if !uses_gold(compiler, request) {
        command.arg("-Wl,-z,nostart-stop-gc");
    }
    command.arg("-lobjc");
}

/// The libraries that must follow the code that uses them.
pub fn add_last_libraries(command: &mut Command, abi: Abi, request: &Request) {
    // -lobjc names this archive too, but it came before the objects.
    command.arg("-l:liboxobjc-ivars.a");
    // An object file does not say that it holds C++, so the linker decides.
    command.arg("-Wl,--push-state,--as-needed");
    if !request.has("-nostdlib++") {
        let library = if request.uses_libcxx { "-lc++" } else { "-lstdc++" };
        if request.has("-static-libstdc++") {
            command.args(["-Wl,--push-state,-Bstatic", library, "-Wl,--pop-state"]);
        } else {
            command.arg(library);
        }
    }
    // The shared runtime unwinds with libgcc_s, and a second unwinder would abort on its frames.
    if request.has("-static-libgcc") && !request.is_static() {
        command.args(["-lgcc", "-l:libgcc_s.so.1"]);
    }
    // Without Darwin's headers, a configure script must not find the functions that they declare.
    let system = if abi.has_darwin_headers() { "-lSystem" } else { "-ldispatch" };
    command.args((!request.is_static()).then_some(system));
    command.args(["-lm", "-Wl,--pop-state"]);
}

/// Only the linker itself can say, since gold may go by any name, `ld` included.
fn uses_gold(compiler: &Compiler, request: &Request) -> bool {
    let answer = compiler.for_toolchain(request).args(["-nostdlib", "-Wl,--version"]).output();
    answer.is_ok_and(|answer| answer.stdout.starts_with(b"GNU gold"))
}
