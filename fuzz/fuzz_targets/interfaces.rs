//! Any binary gives a header in which its names add no directive, and a list of what is unused.
#![no_main]

use oxobjc_inspect::{Definition, Depth, headers, inspect_bytes, unused};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for report in inspect_bytes(bytes, Depth::Interfaces).unwrap_or_default() {
        let classes = (0..report.classes.len()).map(Definition::Class);
        let all = classes.chain((0..report.categories.len()).map(Definition::Category));
        let images = Vec::from_iter(0..report.images.len());
        let header = headers(&report, &Vec::from_iter(all), &images).unwrap();
        assert!(header.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~') && byte != b'\\'));
        assert_eq!(header.lines().filter(|line| line.starts_with("#include")).count(), 1);
    }
    for report in inspect_bytes(bytes, Depth::References).unwrap_or_default() {
        let unused = unused(&report, &vec![true; report.images.len()]);
        assert!(unused.classes.iter().all(|&(class, _)| report.classes[class].nonlazy.is_none()));
        assert!(unused.methods.iter().all(|&(body, _)| report.method(body).selector != "load"));
    }
});
