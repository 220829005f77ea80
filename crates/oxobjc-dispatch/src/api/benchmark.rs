//! `dispatch_benchmark`, which on a Mac has a manual page but no header.
#![allow(unsafe_code)]

use super::{Context, required};
use crate::base::block::Block;
use crate::base::clock::Clock;
use crate::base::job::Function;

/// In nanoseconds.
fn mean_time(count: usize, work: impl Fn()) -> u64 {
    let start = Clock::Uptime.now();
    (0..count).for_each(|_| work());
    (Clock::Uptime.now() - start).checked_div(count as u64).unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn dispatch_benchmark(count: usize, block: Option<Block<'_>>) -> u64 {
    mean_time(count, || required(block).call())
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn dispatch_benchmark_f(
    count: usize,
    context: Context,
    function: Option<Function>,
) -> u64 {
    // SAFETY: the caller pairs the function with its context.
    mean_time(count, || unsafe { context.job(function) }.run())
}
