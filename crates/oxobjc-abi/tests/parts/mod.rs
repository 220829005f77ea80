//! A check that the random tests share with the fuzzer.

use oxobjc_abi::encoding::{Kind, RecordLayout, ResultPlace, Type};

/// Visits every part of `ty`, and checks that its members lie within it.
pub fn check_parts(ty: Type<'_>) {
    let place = ty.result_place();
    assert!(place != ResultPlace::X87 || ty.layout.is_ok_and(|layout| layout.size == 16));
    match ty.kind() {
        Kind::Pointer(inner) | Kind::Complex(inner) | Kind::Atomic(inner) => {
            check_parts(inner.get());
        }
        Kind::Array { element, .. } | Kind::Vector { element } => check_parts(element.get()),
        Kind::Record { is_union, members: Some(members), .. } => {
            let mut record = RecordLayout::new(is_union);
            for member in members.iter() {
                check_parts(member.ty);
                if let Ok(whole) = ty.layout {
                    assert!(record.place(&member.ty).unwrap() <= whole.size);
                }
            }
            assert!(ty.layout.is_err() || record.finish() == ty.layout);
        }
        _ => {}
    }
}
