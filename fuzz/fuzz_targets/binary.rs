//! Any bytes are refused as a binary or an `.ipa`, or give a report that agrees with itself.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(report) = oxobjc_inspect::inspect_bytes(bytes) else {
        return;
    };
    assert!(!report.classes.is_empty() || !report.categories.is_empty());
    for load in &report.load_order {
        assert!(report.members_of(load.definition).has_load());
    }
    for collision in &report.collisions {
        let (class, category, _) = report.describe(collision.method.winner);
        assert!(category.is_some() && class == report.name_of(&collision.class));
    }
});
