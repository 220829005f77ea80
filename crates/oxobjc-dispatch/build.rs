//! Sets how the shared library is linked.

#[path = "../link_args.rs"]
mod link_args;

fn main() -> std::io::Result<()> {
    link_args::name("liboxobjc-dispatch.so.0");
    link_args::need(&["liboxobjc.so.0"])
}
