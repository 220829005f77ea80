//! Any text reads as property attributes, which can be looked up and built into text again.
#![no_main]

use oxobjc_abi::attributes::{build, parse, value_of};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let read: usize = parse(text).map(|it| it.name.len() + it.value.len()).sum();
    assert!(read <= text.len());
    if let Some(first) = parse(text).next() {
        assert_eq!(value_of(text, first.name), Some(first.value));
    }
    assert!((read..=text.len() + parse(text).count()).contains(&build(parse(text)).len()));
});
