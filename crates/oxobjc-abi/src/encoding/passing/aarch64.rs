//! Section 6.8 of the AAPCS64.

use super::{Place, Plan, Value};
use crate::encoding::{Kind, Layout, Type};

const REGISTERS: usize = 8;

/// The address of a result is in a register of its own, so only the type can say that there is one.
pub fn place_result(plan: &mut Plan, value: &Value<'_>, _: Option<bool>) {
    if is_indirect(value) {
        plan.add_address(value, Place::ResultAddress);
    } else if value.layout.size > 0 {
        plan.add_result(|plan| place_argument(plan, value));
    }
}

pub fn place_argument(plan: &mut Plan, value: &Value<'_>) {
    let Layout { size, align } = value.layout;
    if let Some(unit) = vector_unit(value) {
        if plan.vectors + size / unit > REGISTERS {
            plan.vectors = REGISTERS;
            return plan.add_on_stack(value);
        }
        for offset in (0..size).step_by(unit) {
            let place = plan.take_vector();
            plan.add(value, offset, unit, place);
        }
    } else if is_indirect(value) {
        let has_register = plan.integers < REGISTERS;
        let place =
            if has_register { plan.take_integer() } else { plan.take_stack(Layout::POINTER) };
        plan.add_address(value, place);
    } else {
        plan.integers = plan.integers.next_multiple_of(align.div_ceil(8));
        if plan.integers + size.div_ceil(8) > REGISTERS {
            plan.integers = REGISTERS;
            return plan.add_on_stack(value);
        }
        for offset in (0..size).step_by(8) {
            let place = plan.take_integer();
            plan.add(value, offset, 8, place);
        }
    }
}

fn is_indirect(value: &Value<'_>) -> bool {
    value.layout.size > 16 && vector_unit(value).is_none()
}

/// The size of each member, if the value is up to four of one floating-point or vector type.
fn vector_unit(value: &Value<'_>) -> Option<usize> {
    let (unit, _) = only_leaf(&value.ty)?;
    (value.layout.size <= 4 * unit).then_some(unit)
}

/// The size of the type that all the leaves have, and whether that is a vector.
fn only_leaf(ty: &Type<'_>) -> Option<(usize, bool)> {
    match ty.kind() {
        Kind::Scalar(b'f' | b'd' | b'D') => Some((ty.layout.ok()?.size, false)),
        Kind::Vector { .. } => Some((ty.layout.ok()?.size, true)).filter(|&(size, _)| size >= 8),
        Kind::Complex(element) | Kind::Array { element, .. } => only_leaf(&element.get()),
        Kind::Record { members, .. } => {
            let mut leaves = members?.iter().map(|member| only_leaf(&member.ty));
            let first = leaves.next()??;
            leaves.all(|leaf| leaf == Some(first)).then_some(first)
        }
        _ => None,
    }
}
