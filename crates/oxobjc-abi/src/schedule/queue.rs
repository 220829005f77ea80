//! The `+load` calls that are due, in the order in which they run.

use std::collections::VecDeque;

/// Each class comes after its superclasses and before its categories.
pub struct LoadQueue<T> {
    classes: VecDeque<T>,
    categories: VecDeque<T>,
    /// How many categories are in the pass that is under way. One that a call adds is not, since it
    /// may have to wait for a class that the same call adds.
    in_pass: usize,
}

impl<T> LoadQueue<T> {
    pub const fn new() -> Self {
        Self { classes: VecDeque::new(), categories: VecDeque::new(), in_pass: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty() && self.categories.is_empty()
    }

    /// Takes the calls of a class and of those superclasses that have not had theirs, in that order.
    pub fn push_ancestry(&mut self, calls: impl Iterator<Item = T>) {
        // Reversed in place, so that start-up allocates nothing for each class.
        let start = self.classes.len();
        calls.for_each(|call| self.classes.push_back(call));
        let end = self.classes.len();
        for step in 0..(end - start) / 2 {
            self.classes.swap(start + step, end - 1 - step);
        }
    }

    /// Its class's ancestry must have been pushed.
    pub fn push_category(&mut self, call: T) {
        self.categories.push_back(call);
    }

    pub fn pop(&mut self) -> Option<T> {
        if self.in_pass == 0 {
            if let Some(call) = self.classes.pop_front() {
                return Some(call);
            }
            self.in_pass = self.categories.len();
        }
        self.in_pass = self.in_pass.checked_sub(1)?;
        self.categories.pop_front()
    }
}

impl<T> Default for LoadQueue<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::LoadQueue;

    #[test]
    fn what_a_category_adds_waits_for_the_rest_of_its_pass() {
        let mut queue = LoadQueue::new();
        queue.push_category("A(x)");
        queue.push_category("A(y)");
        queue.push_ancestry(["A", "Root"].into_iter());
        let mut calls: Vec<_> = std::iter::from_fn(|| queue.pop()).take(3).collect();
        queue.push_ancestry(["B"].into_iter());
        queue.push_category("B(z)");
        calls.extend(std::iter::from_fn(|| queue.pop()));
        assert_eq!(calls, ["Root", "A", "A(x)", "A(y)", "B", "B(z)"]);
    }
}
