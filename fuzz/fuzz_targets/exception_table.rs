//! Any bytes are refused as an exception table, or give a call site with a finite list of clauses.
#![no_main]

use oxobjc_abi::lsda::{Lsda, MAX_CLAUSES};

const FUNCTION: usize = 0x1000;

libfuzzer_sys::fuzz_target!(|input: (u8, i32, &[u8])| {
    let (offset, selector, table) = input;
    let address = FUNCTION + usize::from(offset);
    let Ok(lsda) = Lsda::parse(table, FUNCTION) else {
        return;
    };
    let _ = lsda.clause(selector);
    if let Ok(Some(site)) = lsda.call_site(address) {
        assert!(site.code.contains(&address));
        assert!(lsda.clauses(&site).count() <= MAX_CLAUSES + 1);
    }
});
