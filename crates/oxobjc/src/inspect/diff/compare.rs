//! Pairs the items of two builds, whatever they are items of.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use serde::Serialize;

#[derive(Clone, Default, Serialize)]
pub struct Item<'a> {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<&'a str>,
    /// The label of its image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<&'a str>,
    /// The extension or the inner app that has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub process: Option<&'a str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// Its image, by a name that both builds share. Items that share this too are paired first.
    #[serde(skip)]
    pub home: &'a str,
    /// Its name says too little to follow it to another image.
    #[serde(skip)]
    pub stays_home: bool,
    /// A pair has changed if this differs.
    #[serde(skip)]
    pub state: String,
}

#[derive(Serialize)]
pub struct Changed<'a> {
    pub old: Item<'a>,
    pub new: Item<'a>,
}

#[derive(Default, Serialize)]
pub struct Changes<'a> {
    pub added: Vec<Item<'a>>,
    pub removed: Vec<Item<'a>>,
    pub changed: Vec<Changed<'a>>,
}

impl<'a> Changes<'a> {
    pub fn between(old: &[Item<'a>], new: &[Item<'a>]) -> Self {
        Self::of_pairs(old, new, &partners(old, new))
    }

    /// As [`Self::between`], where the order matters. The fewest items that explain it have changed.
    pub fn between_sequences(old: &[Item<'a>], new: &[Item<'a>]) -> Self {
        let partners = partners(old, new);
        let mut changes = Self::of_pairs(old, new, &partners);
        let pairs = partners.iter().enumerate().filter_map(|(is, was)| Some(((*was)?, is)));
        let placed = |items: &[Item<'a>], at: usize| Item {
            detail: format!("number {}", at + 1),
            ..items[at].clone()
        };
        let moved = out_of_order(pairs.collect()).into_iter();
        changes
            .changed
            .extend(moved.map(|(was, is)| Changed { old: placed(old, was), new: placed(new, is) }));
        changes
    }

    fn of_pairs(old: &[Item<'a>], new: &[Item<'a>], partners: &[Option<usize>]) -> Self {
        let mut changes = Self::default();
        let mut is_gone = vec![true; old.len()];
        for (item, &partner) in new.iter().zip(partners) {
            let Some(index) = partner else {
                changes.added.push(item.clone());
                continue;
            };
            is_gone[index] = false;
            if old[index].state != item.state {
                changes.changed.push(Changed { old: old[index].clone(), new: item.clone() });
            }
        }
        changes.removed =
            old.iter().zip(is_gone).filter(|it| it.1).map(|it| it.0.clone()).collect();
        changes
    }

    /// Adds those of an extension.
    pub fn append(&mut self, other: Self, process: &'a str) {
        let marked = |item| Item { process: Some(process), ..item };
        self.added.extend(other.added.into_iter().map(marked));
        self.removed.extend(other.removed.into_iter().map(marked));
        let changed = other.changed.into_iter();
        self.changed.extend(changed.map(|it| Changed { old: marked(it.old), new: marked(it.new) }));
    }

    pub fn len(&self) -> usize {
        self.added.len() + self.removed.len() + self.changed.len()
    }
}

/// For each new item, the old one that it is.
fn partners(old: &[Item], new: &[Item]) -> Vec<Option<usize>> {
    let mut partners = vec![None; new.len()];
    pair_by(old, new, &mut partners, |item| (&item.name, item.home));
    pair_by(old, new, &mut partners, |item| (&item.name, item.stays_home.then_some(item.home)));
    // If only one build of an image is stripped, its nameless items may be any of the other's.
    let [was, is] = [old, new].map(|items| {
        HashSet::<_>::from_iter(items.iter().filter(|it| it.stays_home).map(|it| it.home))
    });
    if was != is {
        pair_by(old, new, &mut partners, |item| {
            let is_comparable = was.contains(item.home) == is.contains(item.home);
            (is_comparable.then_some(&item.name), item.home)
        });
    }
    partners
}

fn pair_by<'a, K: Hash + Eq>(
    old: &'a [Item],
    new: &'a [Item],
    partners: &mut [Option<usize>],
    key: impl Fn(&'a Item) -> K,
) {
    let mut is_free = vec![true; old.len()];
    partners.iter().flatten().for_each(|&index| is_free[index] = false);
    let mut waiting = HashMap::<_, VecDeque<_>>::new();
    for (index, item) in old.iter().enumerate().filter(|it| is_free[it.0]) {
        waiting.entry(key(item)).or_default().push_back(index);
    }
    for (item, partner) in new.iter().zip(partners).filter(|it| it.1.is_none()) {
        *partner = waiting.get_mut(&key(item)).and_then(VecDeque::pop_front);
    }
}

/// The pairs that are left when a longest run whose first numbers increase is taken away.
fn out_of_order(pairs: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    // The last pair of the best run of each length, and the one before each pair in its run.
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].0 < pair.0);
        before.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut has_moved = vec![true; pairs.len()];
    for index in std::iter::successors(ends.last().copied(), |&index| before[index]) {
        has_moved[index] = false;
    }
    pairs.into_iter().zip(has_moved).filter(|it| it.1).map(|it| it.0).collect()
}

#[cfg(test)]
mod tests {
    use super::{Changes, Item};

    fn items(names: &str) -> Vec<Item<'_>> {
        names.chars().map(|name| Item { name: name.into(), ..Item::default() }).collect()
    }

    #[test]
    fn stripping_alone_adds_and_removes_nothing() {
        let nameless = |names| {
            Vec::from_iter(items(names).into_iter().map(|it| Item { stays_home: true, ..it }))
        };
        let counts = |changes: Changes| [changes.added.len(), changes.removed.len()];
        assert_eq!(counts(Changes::between(&items("ab"), &nameless("??"))), [0, 0]);
        assert_eq!(counts(Changes::between(&nameless("??"), &items("abc"))), [1, 0]);
        assert_eq!(counts(Changes::between(&items("ab"), &items("ac"))), [1, 1]);
    }

    #[test]
    fn copies_are_counted_and_only_what_moved_has_changed() {
        let changes = Changes::between_sequences(&items("abbcdef"), &items("xabdefcc"));
        let names = |items: &[Item]| String::from_iter(items.iter().map(|it| it.name.as_str()));
        assert_eq!([names(&changes.added), names(&changes.removed)], ["xc", "b"]);
        let [moved] = &changes.changed[..] else { panic!("one item has moved") };
        assert_eq!(
            [&moved.new.name, &moved.old.detail, &moved.new.detail],
            ["c", "number 4", "number 7"]
        );
    }
}
