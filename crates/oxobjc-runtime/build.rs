//! Sets how the shared library is linked.

#[path = "../link_args.rs"]
mod link_args;

/// Empty libraries that the Makefile installs beside this one. Their SONAMEs are those of the
/// runtimes that this one stands in for: GCC's and libobjc2.
const ALIASES: [&str; 2] = ["liboxobjc-gcc.so.0", "liboxobjc-gnustep.so.0"];

fn main() -> std::io::Result<()> {
    link_args::name("liboxobjc.so.0");
    // Programs compare these, and in one that is not position-independent they are its PLT entries.
    link_args::add("-Wl,--export-dynamic-symbol=_objc_msgForward*");
    // ld.so answers a request for either old name with the alias that it has loaded, and that needs
    // this runtime. Links to this file would do the same, but ldd would not list them for bundling.
    link_args::need(&ALIASES)
}
