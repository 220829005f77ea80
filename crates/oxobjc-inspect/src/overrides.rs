//! Categories on classes that were not seen: those that override a method of the system, and the rest.

use crate::report::{Body, Definition, Report, Target};
use crate::{Format, Map, Side};

/// By class, its superclass and its methods.
struct System(Map<&'static str, (Option<&'static str>, Vec<&'static str>)>);

impl System {
    fn new() -> Self {
        let (mut classes, mut class) = (Map::<_, (_, Vec<_>)>::default(), "");
        for line in include_str!("system_methods.txt").lines().filter(|it| !it.starts_with('#')) {
            let mut words = line.split_whitespace();
            if !line.starts_with(' ')
                && let Some(name) = words.next()
            {
                class = name;
                classes.insert(name, (words.next(), Vec::new()));
            }
            if let Some((_, methods)) = classes.get_mut(class) {
                methods.extend(words);
            }
        }
        classes.values_mut().for_each(|(_, methods)| methods.sort_by_key(|it| it.split_at(1)));
        Self(classes)
    }

    fn has(&self, class: &str, side: Side, selector: &str) -> bool {
        // Apple keeps these prefixes for its own classes.
        let is_apples = |prefix: &&str| {
            let mut rest = class.strip_prefix(*prefix).unwrap_or_default().chars();
            rest.next().is_some_and(char::is_uppercase)
        };
        let first = self.0.get(class).or_else(|| {
            ["NS", "UI", "WK"].into_iter().find(is_apples).and_then(|_| self.0.get("NSObject"))
        });
        let sign = if side == Side::Class { "+" } else { "-" };
        let mut ancestry =
            std::iter::successors(first, |(superclass, _)| self.0.get((*superclass)?));
        ancestry.any(|(_, methods)| {
            methods.binary_search_by_key(&(sign, selector), |it| it.split_at(1)).is_ok()
        })
    }
}

impl Report {
    /// The methods that categories give to imported classes, less `+load`, which replaces nothing.
    fn added_to_imported(&self) -> impl Iterator<Item = Body> {
        let categories = self.categories.iter().enumerate();
        let categories = categories.filter(|(_, it)| matches!(it.class, Target::Imported(_)));
        let bodies = categories.flat_map(|(index, _)| self.bodies_of(Definition::Category(index)));
        bodies.filter(|&body| (body.side, &*self.method(body).selector) != (Side::Class, "load"))
    }

    /// The methods of categories that may replace one of their class's, which was not seen.
    pub fn unverified(&self) -> impl Iterator<Item = Body> {
        let known = foldhash::HashSet::from_iter(&self.overrides);
        self.added_to_imported().filter(move |body| !known.contains(body))
    }

    /// The list is of Apple's systems, so it does not apply to ELF.
    pub(crate) fn find_overrides(&mut self) {
        if self.format == Format::MachO {
            let system = System::new();
            let is_known = |&body: &Body| {
                system.has(self.origin(body).class, body.side, &self.method(body).selector)
            };
            self.overrides = self.added_to_imported().filter(is_known).collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Side, System};

    #[test]
    fn every_class_leads_up_to_the_root_and_has_its_methods() {
        let system = System::new();
        for (class, (_, methods)) in &system.0 {
            assert!(system.has(class, Side::Instance, "dealloc"), "{class}");
            assert!(methods.iter().all(|it| it.starts_with(['+', '-'])), "{class}");
        }
        assert!(system.has("UITableView", Side::Instance, "layoutSubviews"));
        assert!(system.has("UIDatePicker", Side::Class, "initialize"));
        assert!(!system.has("UIView", Side::Class, "layoutSubviews"));
        assert!(!system.has("Uinta", Side::Instance, "dealloc"));
    }
}
