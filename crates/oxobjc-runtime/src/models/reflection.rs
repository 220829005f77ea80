//! Questions that take no lock, against changes to what they ask about.

use std::ffi::{CStr, CString};
use std::ptr::without_provenance_mut as value;

use super::{dispose_classes, explore, make_class, race, selector, set_method};
use crate::base::Text;
use crate::core::class::{Class, Property, runtime};
use crate::core::messaging::lookup;

const NEW: &CStr = c"newcomer";

fn add_property(class: Class, name: &CStr) {
    let mut runtime = runtime();
    let name = runtime.keep(name);
    class.add_property(&mut runtime, Property::new((name, Text::new(c""))));
}

/// With `filled` properties present, the writer adds one more.
fn add_against_questions(filled: usize) {
    fn reader(class: Class) {
        let is_found = || class.find_property(Text::new(NEW)).is_some();
        let is_listed =
            || class.with_own_properties(|all| all.iter().any(|it| it.name == Text::new(NEW)));
        assert!([is_found(), is_listed(), is_found()].is_sorted());
        assert!(class.find_property(Text::new(c"old0")).is_some());
    }
    let class = make_class(c"Asked", None);
    for number in 0..filled {
        add_property(class, &CString::new(format!("old{number}")).expect("it has no zero"));
    }
    race(class, [|class| add_property(class, NEW), reader]);
    dispose_classes(&[class]);
}

#[test]
fn a_member_is_listed_and_found_from_one_moment_on() {
    explore(2, || 10, add_against_questions);
}

#[test]
fn growth_hides_no_member() {
    explore(2, || 8, add_against_questions);
}

#[test]
fn a_lookup_never_goes_back_as_a_method_gets_its_stub() {
    fn changer(class: Class) {
        (4..=5).for_each(|answer| set_method(class, c"answer", value(answer)));
    }
    fn look_up(class: Class) -> usize {
        lookup::for_class(class, selector(c"answer")).as_ptr().addr()
    }
    fn reader(class: Class) {
        assert!([3, look_up(class), look_up(class), 5].is_sorted());
    }
    let model = |_| {
        let class = make_class(c"Changing", None);
        [1, 1, 2, 3].into_iter().for_each(|answer| set_method(class, c"answer", value(answer)));
        look_up(class);
        race(class, [changer, reader]);
        assert_eq!(look_up(class), 5);
        dispose_classes(&[class]);
    };
    explore(3, || selector(c"answer"), model);
}
