//! Section 3.2.3 of the System V psABI.

use super::{Place, Plan, Value};
use crate::encoding::ResultPlace;
use crate::encoding::results::{Class, Classes, classify};

const INTEGER_REGISTERS: usize = 6;
const VECTOR_REGISTERS: usize = 8;

pub fn place_result(plan: &mut Plan, value: &Value<'_>, has_address: Option<bool>) {
    let place = value.ty.result_place();
    if has_address.unwrap_or(place == ResultPlace::Memory) {
        let register = plan.take_integer();
        return plan.add_address(value, register);
    }
    match place {
        ResultPlace::X87 | ResultPlace::X87Pair => (0..value.layout.size / 16)
            .for_each(|index| plan.add(value, 16 * index, 16, Place::X87(index))),
        ResultPlace::Registers if value.layout.size > 0 => {
            if let Some(classes) = classify(&value.ty, 0) {
                plan.add_result(|plan| add_in_registers(plan, value, classes));
            }
        }
        ResultPlace::Registers | ResultPlace::Memory => {}
    }
}

pub fn place_argument(plan: &mut Plan, value: &Value<'_>) {
    let fits = |classes: &Classes| {
        let count = |wanted| classes.iter().filter(|&&class| class == wanted).count();
        count(Class::X87) == 0
            && plan.integers + count(Class::Integer) <= INTEGER_REGISTERS
            && plan.vectors + count(Class::Sse) <= VECTOR_REGISTERS
    };
    match classify(&value.ty, 0).filter(fits) {
        Some(classes) => add_in_registers(plan, value, classes),
        None => plan.add_on_stack(value),
    }
}

fn add_in_registers(plan: &mut Plan, value: &Value<'_>, classes: Classes) {
    for word in 0..2 {
        let (size, place) = match classes[word] {
            Class::Integer => (8, plan.take_integer()),
            Class::Sse if classes[word + 1] == Class::SseUp => (16, plan.take_vector()),
            Class::Sse => (8, plan.take_vector()),
            _ => continue,
        };
        plan.add(value, 8 * word, size, place);
    }
}
