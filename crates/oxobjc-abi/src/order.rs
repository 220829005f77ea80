//! The order in which images load, which decides which category wins, and in which `+load` runs.
//!
//! The runtime follows these rules, and `oxobjc inspect` predicts with them.

use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

/// The order in which the dynamic linker runs constructors: every image after those it needs, and
/// otherwise the last one found first.
///
/// Images are numbered as the linker found them, the executable first, and `needs[i]` lists the
/// direct dependencies of image `i`.
pub fn initialization_order(needs: &[Vec<usize>]) -> Vec<usize> {
    dependencies_first(needs, (0..needs.len()).rev())
}

/// How many of the images, numbered in the same way, came with the launch and not from `dlopen`.
/// Those are the executable, what is preloaded, which comes next, and all that either needs.
pub fn launch_length(needs: &[Vec<usize>]) -> usize {
    let (mut length, mut next) = (needs.len().min(1), 0);
    while next < length {
        length = needs[next].iter().fold(length, |length, &need| length.max(need + 1));
        next += 1;
    }
    length
}

/// As [`initialization_order`] for dyld, which starts unrelated libraries in link order.
pub fn darwin_initialization_order(needs: &[Vec<usize>]) -> Vec<usize> {
    dependencies_first(needs, 0..needs.len())
}

fn dependencies_first(needs: &[Vec<usize>], starts: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut order = Vec::with_capacity(needs.len());
    let mut seen = vec![false; needs.len()];
    let mut path = Vec::new();
    for start in starts {
        if !std::mem::replace(&mut seen[start], true) {
            path.push((start, needs[start].iter()));
        }
        while let Some((image, rest)) = path.last_mut() {
            match rest.find(|&&next| !seen[next]) {
                Some(&next) => {
                    seen[next] = true;
                    path.push((next, needs[next].iter()));
                }
                None => {
                    order.push(*image);
                    path.pop();
                }
            }
        }
    }
    order
}

/// The `+load` calls that are due. Each class comes after its superclasses and before its categories.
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
    pub fn push_ancestry(&mut self, calls: impl DoubleEndedIterator<Item = T>) {
        self.classes.extend(calls.rev());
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

/// GCC's ABI registers one object file at a time. As on GCC's runtime, `+load` is held back while
/// any class of the image is waiting for its superclass.
pub struct MissingSuperclasses<N, S>(HashSet<N, S>);

impl<N: Eq + Hash, S: BuildHasher> MissingSuperclasses<N, S> {
    pub const fn new(hasher: S) -> Self {
        Self(HashSet::with_hasher(hasher))
    }

    /// What the last image was waiting for is not coming, and must not hold this one back.
    pub fn start_image(&mut self) {
        self.0.clear();
    }

    pub fn add_class(&mut self, name: N, missing_superclass: Option<N>) {
        self.0.extend(missing_superclass);
        if !self.0.is_empty() {
            self.0.remove(&name);
        }
    }

    pub fn holds_back(&self) -> bool {
        !self.0.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::{LoadQueue, darwin_initialization_order, initialization_order, launch_length};

    #[test]
    fn the_launch_ends_with_the_last_need_of_a_preloaded_library() {
        // The executable, a preloaded library, a need of each, and a plug-in with its own.
        assert_eq!(launch_length(&[vec![2], vec![3], vec![], vec![2], vec![2, 5], vec![]]), 4);
    }

    #[test]
    fn dyld_starts_unrelated_libraries_in_link_order() {
        let needs = [vec![1, 2], vec![3], vec![], vec![]];
        assert_eq!(darwin_initialization_order(&needs), [3, 1, 2, 0]);
    }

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

    #[test]
    fn unrelated_libraries_run_last_found_first() {
        assert_eq!(initialization_order(&[vec![1, 2], vec![], vec![]]), [2, 1, 0]);
    }

    #[test]
    fn a_library_follows_one_that_it_needs() {
        assert_eq!(initialization_order(&[vec![1, 2], vec![], vec![1]]), [1, 2, 0]);
    }

    #[test]
    fn a_cycle_lists_each_image_once() {
        assert_eq!(initialization_order(&[vec![1], vec![2], vec![1]]), [1, 2, 0]);
    }
}
