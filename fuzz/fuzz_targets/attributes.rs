//! Any text reads as property attributes, which can be built into text again.
#![no_main]

use oxobjc_abi::attributes::{build, parse};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let read: usize = parse(text).map(|it| it.name.len() + it.value.len()).sum();
    assert!(read <= text.len());
    assert!((read..=text.len() + parse(text).count()).contains(&build(parse(text)).len()));
});
