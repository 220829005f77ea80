//! Any text is refused, or reads as types whose parts lie within them and that match themselves.
#![no_main]

#[path = "../../crates/oxobjc-abi/tests/parts/mod.rs"]
mod parts;

use oxobjc_abi::encoding::Signature;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for (index, parsed) in Signature(text).types().enumerate() {
        assert!(index < text.len());
        match parsed {
            Ok(ty) => {
                parts::check_parts(ty);
                assert!(ty.matches(&ty));
            }
            Err(error) => assert!(error.offset <= text.len() && !error.to_string().is_empty()),
        }
    }
    let (left, right) = text.split_at(text.len() / 2);
    let (left, right) = (Signature(left), Signature(right));
    assert_eq!(left.matches(right), right.matches(left));
});
