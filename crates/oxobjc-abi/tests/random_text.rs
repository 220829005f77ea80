//! What must hold of the parsers on any input. The cases are random, from a fixed seed.

mod parts;

use std::ffi::CString;

use oxobjc_abi::Text;
use oxobjc_abi::attributes::{self, Attribute};
use oxobjc_abi::encoding::{Member, Signature, Type, read_simple, read_start};
use parts::check_parts;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// One type written twice: plainly, and with everything that a compiler may add.
#[derive(Clone, Debug)]
struct Spellings {
    plain: String,
    adorned: String,
}

impl Spellings {
    fn inside(self, open: &str, close: &str) -> Spellings {
        Spellings {
            plain: format!("{open}{}{close}", self.plain),
            adorned: format!("{open}{}{close}", self.adorned),
        }
    }
}

fn any_type() -> impl Strategy<Value = Spellings> {
    let leaves = [
        ("c", "rc"),
        ("S", "S"),
        ("i", "ni"),
        ("Q", "Q"),
        ("jD", "jD"),
        ("*", "r*"),
        ("@", "@"),
        ("@", "O@\"Name<P>\""),
        ("@?", "@?<v@?@\"Name\">"),
        ("^{Node}", "^{Node=i}"),
        ("![16,16f]", "![16,16f]"),
    ];
    let leaf = select(leaves.to_vec())
        .prop_map(|(plain, adorned)| Spellings { plain: plain.into(), adorned: adorned.into() });
    leaf.prop_recursive(5, 40, 5, |inner| {
        let wrappers = select(vec![("^", ""), ("A", ""), ("[0", "]"), ("[3", "]")]);
        let records = select(vec![("{S=", "}"), ("(?=", ")"), ("{T<int, 2>=", "}")]);
        let members = vec(inner.clone(), 0..5).prop_map(|members| Spellings {
            plain: members.iter().map(|it| it.plain.as_str()).collect(),
            adorned: members.iter().flat_map(|it| ["\"m\"", &it.adorned]).collect(),
        });
        prop_oneof![(inner, wrappers), (members, records)]
            .prop_map(|(ty, (open, close))| ty.inside(open, close))
    })
}

/// Mostly malformed, but made of pieces that lead the parser deep.
fn any_text() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "{a= (?= { } ) [2 ] ![ , ^ A j @ @? < > \" \"n\" ' b b3 i c T r ? + - 8 \0 \u{e9}";
    vec(select(pieces.split(' ').collect::<Vec<_>>()), 0..14).prop_map(|it| it.concat().into())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn adornments_change_neither_layout_nor_identity(ty in any_type()) {
        let (plain, plain_rest) = Type::parse(ty.plain.as_bytes())?;
        let (adorned, adorned_rest) = Type::parse(ty.adorned.as_bytes())?;
        prop_assert!(plain_rest.is_empty() && adorned_rest.is_empty());
        prop_assert_eq!(plain.layout?, adorned.layout?);
        prop_assert!(plain.matches(&adorned) && adorned.matches(&plain));
        check_parts(adorned);
    }

    #[test]
    fn a_signature_splits_into_its_types(types in vec((any_type(), 0..200), 1..5)) {
        let text: String = types.iter().map(|(ty, at)| format!("{}{at}", ty.adorned)).collect();
        let found: Result<Vec<_>, _> = Signature(text.as_bytes()).types().collect();
        for (index, ty) in found.clone()?.into_iter().map(Some).chain([None]).enumerate() {
            prop_assert_eq!(Signature(text.as_bytes()).nth(index)?.0, ty);
        }
        let expected = types.iter().map(|(ty, _)| ty.adorned.as_bytes());
        prop_assert!(found?.iter().map(|ty| ty.text()).eq(expected));
    }

    #[test]
    fn a_record_cut_short_is_refused(ty in any_type(), cut: prop::sample::Index) {
        let text = ty.inside("{S=", "}").plain.into_bytes();
        prop_assert!(Type::parse(&text[..=cut.index(text.len() - 1)]).is_err());
    }

    #[test]
    fn any_text_is_read_to_its_end_or_refused(text in any_text()) {
        for (index, parsed) in Signature(&text).types().enumerate() {
            prop_assert!(index < text.len());
            match parsed {
                Ok(ty) => check_parts(ty),
                Err(error) => prop_assert!(error.offset <= text.len()),
            }
        }
        prop_assert!(attributes::parse(&text).count() <= text.len());
    }

    /// The field's name moves each part of the text across the end of the first window.
    #[test]
    fn a_c_string_reads_as_its_bytes_do(ty in any_type(), text in any_text(), name in 230..256_usize) {
        let field = format!("\"{}\"", "n".repeat(name)).into_bytes();
        for middle in [ty.adorned.as_bytes(), b"b3i4", b""] {
            let mut bytes = [&field, middle, &text].concat();
            bytes.retain(|&byte| byte != 0);
            let string = CString::new(bytes.clone())?;
            let read = read_start(Text::new(&string), Member::parse);
            prop_assert_eq!(read.map(|(it, rest)| (it, rest.to_bytes())), Member::parse(&bytes));
        }
    }

    #[test]
    fn a_simple_type_reads_as_any_other_does(start in "[\\^@qcv*?\"r]{0,3}", text in any_text()) {
        let mut bytes = [start.as_bytes(), &text].concat();
        bytes.retain(|&byte| byte != 0);
        let string = CString::new(bytes.clone())?;
        if let Some((layout, rest)) = read_simple(Text::new(&string)) {
            let full = Member::parse(&bytes).map(|(member, rest)| (member.ty.layout, rest));
            prop_assert_eq!(full, Ok((Ok(layout), rest.to_bytes())));
        }
    }

    #[test]
    fn attributes_survive_being_built(
        ty in any_type(),
        others in vec(("[&CNV]{1,3}", "[a-z:\"]{0,4}"), 0..5),
    ) {
        let all = [vec![("T".to_owned(), ty.adorned)], others].concat();
        let list = all.iter().map(|(name, value)| Attribute {
            name: name.as_bytes(),
            value: value.as_bytes(),
        });
        let text = attributes::build(list.clone());
        prop_assert!(attributes::parse(&text).eq(list));
    }
}
