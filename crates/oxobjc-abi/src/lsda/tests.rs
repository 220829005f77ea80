use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const FUNCTION: usize = 0x1000;

/// The shape of gcc's table for `@try {} @catch (B *) {} @catch (id) {} @finally {}`.
#[rustfmt::skip]
const TABLE: &[u8] = &[
    0xff, 0x9b, 29,
    0x01, 13,
    0x04, 0x05, 0x20, 0x05,
    0x10, 0x08, 0x00, 0x00,
    0x30, 0x05, 0x80, 0x01, 0x00,
    0x00, 0x00,  0x02, 0x7d,  0x01, 0x7d,
    0x00, 0x00, 0x00, 0x00,
    0xf0, 0xff, 0xff, 0xff,
];

fn clauses_at(table: &[u8], offset: usize) -> Result<Vec<Clause>, Error> {
    let lsda = Lsda::parse(table, FUNCTION)?;
    match lsda.call_site(FUNCTION + offset)? {
        Some(site) => lsda.clauses(&site).collect(),
        None => Ok(Vec::new()),
    }
}

#[test]
fn call_sites_cover_half_open_ranges() {
    let lsda = Lsda::parse(TABLE, FUNCTION).unwrap();
    let pad = |offset| (lsda.call_site(FUNCTION + offset).unwrap()).map(|site| site.landing_pad);
    assert_eq!(pad(0x03), None);
    assert_eq!(pad(0x04), Some(Some(FUNCTION + 0x20)));
    assert_eq!(pad(0x08), Some(Some(FUNCTION + 0x20)));
    assert_eq!(pad(0x09), None);
    assert_eq!(pad(0x10), Some(None));
    assert_eq!(pad(0x30), Some(Some(FUNCTION + 0x80)));
    assert_eq!(pad(0x35), None);
}

#[test]
fn clauses_come_innermost_first() {
    let catch = |selector, caught| Clause::Catch { selector, caught };
    let class_name = Pointer::Indirect(TABLE.address() + 28 - 16);
    assert_eq!(
        clauses_at(TABLE, 0x04).unwrap(),
        [catch(1, Some(class_name)), catch(2, None), Clause::Cleanup]
    );
    assert_eq!(clauses_at(TABLE, 0x10).unwrap(), []);
    assert_eq!(clauses_at(TABLE, 0x30).unwrap(), [Clause::Cleanup]);
}

#[test]
fn a_split_function_counts_its_landing_pads_from_another_section() {
    #[rustfmt::skip]
    let table: &[u8] = &[
        0x03, 0x00, 0x50, 0x00, 0x00,  0xff,
        0x03, 13,  0, 0, 0, 0,  8, 0, 0, 0,  2, 0, 0, 0,  1,
        0x7f, 0x00,
    ];
    let lsda = Lsda::parse(table, FUNCTION).unwrap();
    let site = lsda.call_site(FUNCTION).unwrap().unwrap();
    assert_eq!(site.landing_pad, Some(0x5002));
    assert_eq!(clauses_at(table, 0).unwrap(), [Clause::Specification { selector: -1 }]);
}

#[test]
fn each_kind_of_damage_is_named() {
    let with_actions = |actions: &[u8]| {
        let table = [&[0xff, 0xff, 0x01, 4, 0, 8, 1, 1], actions].concat();
        clauses_at(&table, 0).unwrap_err()
    };
    assert_eq!(with_actions(&[0x00, 0x7f]), Error::TooManyClauses);
    assert_eq!(with_actions(&[0x01, 0x00]), Error::NoTypeTable);
    assert_eq!(with_actions(&[0x00, 0x40]), Error::Truncated);
    assert_eq!(with_actions(&[0xff; 32]), Error::NumberTooLarge);
    assert_eq!(clauses_at(&[0x33], 0), Err(Error::UnsupportedEncoding(0x33)));
    for length in 0..TABLE.len() {
        assert_eq!(clauses_at(&TABLE[..length], 0x04), Err(Error::Truncated));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_table_gives_an_error_or_a_site_that_covers_the_address(
        damage in prop::collection::vec((0..TABLE.len(), any::<u8>()), 1..4),
        offset in 0..0x40usize,
    ) {
        let mut table = TABLE.to_vec();
        for (index, byte) in damage {
            table[index] = byte;
        }
        if let Ok(lsda) = Lsda::parse(table.as_slice(), FUNCTION)
            && let Ok(Some(site)) = lsda.call_site(FUNCTION + offset)
        {
            prop_assert!(site.code.contains(&(FUNCTION + offset)));
            prop_assert!(lsda.clauses(&site).count() <= MAX_CLAUSES + 1);
        }
    }
}
