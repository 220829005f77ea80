//! Any line of an accept file is refused, or is written again with the same meaning.
#![no_main]

use oxobjc_inspect::accept::Entry;

libfuzzer_sys::fuzz_target!(|line: &str| {
    if let Some((Some(entry), _)) = Entry::parse(line) {
        assert!(entry.covers(&entry.sources));
        assert_eq!(Entry::parse(&entry.to_string()), Some((Some(entry), "")));
    }
});
