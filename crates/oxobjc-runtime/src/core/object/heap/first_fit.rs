//! A row of numbers, in which the first that is large enough is found in logarithmic time.

/// A complete binary tree whose root is at 1. The second half is the row, and every other node is the
/// greater of its children. A number that was never set is 0.
pub struct FirstFit(Vec<u8>);

impl FirstFit {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    fn width(&self) -> usize {
        self.0.len() / 2
    }

    pub fn set(&mut self, index: usize, value: u8) {
        if index >= self.width() {
            self.widen((index + 1).next_power_of_two());
        }
        let (mut node, mut value) = (self.width() + index, value);
        while node > 0 && std::mem::replace(&mut self.0[node], value) != value {
            value = value.max(self.0[node ^ 1]);
            node /= 2;
        }
    }

    #[cold]
    fn widen(&mut self, width: usize) {
        let old = std::mem::replace(self, Self(vec![0; 2 * width]));
        for (index, &value) in old.0[old.width()..].iter().enumerate() {
            self.set(index, value);
        }
    }

    /// The index of the first number that is at least `least`.
    pub fn find(&self, least: u8) -> Option<usize> {
        self.0.get(1).filter(|&&greatest| greatest >= least)?;
        let mut node = 1;
        while node < self.width() {
            node = 2 * node + usize::from(self.0[2 * node] < least);
        }
        Some(node - self.width())
    }
}
