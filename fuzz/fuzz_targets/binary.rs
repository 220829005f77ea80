//! Any bytes are refused as a binary or a zip archive, or give reports that agree with themselves.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for report in oxobjc_inspect::inspect_bytes(bytes, Default::default()).unwrap_or_default() {
        for load in &report.load_order {
            assert_eq!(report.method(load.body).selector, "load");
        }
        for collision in &report.collisions {
            let rivals = Vec::from_iter(collision.method.rivals().map(|body| report.origin(body)));
            assert!(rivals.iter().all(|rival| rival.class == report.name_of(&collision.class)));
            assert!(rivals.iter().filter(|rival| rival.category.is_none()).count() <= 1);
        }
    }
});
