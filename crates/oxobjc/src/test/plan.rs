//! A bundle's tests, and which process has which. Each process lists the tests for itself, so they
//! are known across processes by name.

use std::collections::HashMap;

use super::outcome::TestName;

/// Tests that are made at run time may share a name, and are then told apart by their order.
pub type Key = (TestName, usize);

#[derive(Default)]
struct Class {
    tests: Vec<Key>,
    /// The worker that has taken it, and keeps it across its process's crashes.
    owner: Option<usize>,
}

#[derive(Default)]
pub struct Plan {
    order: Vec<String>,
    classes: HashMap<String, Class>,
    is_finished: HashMap<Key, bool>,
}

impl Plan {
    pub fn new(tests: Vec<Key>) -> Self {
        let mut plan = Self::default();
        for key in tests {
            let class = plan.classes.entry(key.0.class.clone()).or_default();
            if class.tests.is_empty() {
                plan.order.push(key.0.class.clone());
            }
            class.tests.push(key.clone());
            plan.is_finished.insert(key, false);
        }
        plan
    }

    pub fn class_count(&self) -> usize {
        self.order.len()
    }

    pub fn is_pending(&self, key: &Key) -> bool {
        self.is_finished.get(key) == Some(&false)
    }

    pub fn claim(&mut self, class: &str, worker: usize) -> bool {
        self.classes
            .get_mut(class)
            .is_some_and(|class| *class.owner.get_or_insert(worker) == worker)
    }

    pub fn finish(&mut self, key: &Key) {
        self.is_finished.entry(key.clone()).and_modify(|it| *it = true);
    }

    pub fn pending_in(&self, class: &str) -> Vec<Key> {
        let tests = self.classes.get(class).into_iter().flat_map(|class| &class.tests);
        tests.filter(|key| self.is_pending(key)).cloned().collect()
    }

    pub fn pending(&self) -> impl Iterator<Item = Key> {
        self.order.iter().flat_map(|class| self.pending_in(class))
    }

    pub fn has_work_for(&self, worker: usize) -> bool {
        self.pending().any(|key| self.classes[&key.0.class].owner.is_none_or(|it| it == worker))
    }
}
