//! The processor that the programs are built for: this machine's, or AArch64 under qemu-user.

use crate::{Abi, Outcome, run};
use anyhow::Result;
use std::env;
use std::path::Path;
use std::process::Command;

/// The name of Debian's cross toolchain, and of its folder of libraries in `/usr`.
const TRIPLE: &str = "aarch64-linux-gnu";

pub fn is_emulated() -> bool {
    env::var_os("OXOBJC_EMULATE_AARCH64").is_some()
}

/// Whether the processor has a feature; none if `word` is not about the processor.
pub fn has(word: &str) -> Option<bool> {
    #[cfg(target_arch = "x86_64")]
    let (avx, avx512) = (is_x86_feature_detected!("avx"), is_x86_feature_detected!("avx512f"));
    #[cfg(not(target_arch = "x86_64"))]
    let (avx, avx512) = (false, false);
    match word {
        "native" => Some(!is_emulated()),
        "x86-64" => Some(cfg!(target_arch = "x86_64") && !is_emulated()),
        "avx" => Some(avx && !is_emulated()),
        "avx512" => Some(avx512 && !is_emulated()),
        _ => None,
    }
}

/// Has `oxobjc cc` build for the processor.
pub fn aim(cc: &mut Command, abi: &Abi) {
    if !is_emulated() {
        return;
    }
    if abi.name == "gcc" {
        cc.env("OBJC", format!("{TRIPLE}-gcc"));
    } else {
        cc.arg(format!("--target={TRIPLE}"));
    }
}

/// Runs a program on the processor, once `prepare` has set up its surroundings.
pub fn run_program(program: &Path, prepare: impl FnOnce(&mut Command)) -> Result<Outcome> {
    let mut command = Command::new(program);
    if is_emulated() {
        command = Command::new("qemu-aarch64");
        command.arg("-L").arg(format!("/usr/{TRIPLE}")).arg(program);
    }
    prepare(&mut command);
    let mut outcome = run(&mut command)?;
    let lines = outcome.stderr.split_inclusive('\n');
    outcome.stderr =
        lines.filter(|line| !line.starts_with("qemu: uncaught target signal")).collect();
    Ok(outcome)
}
