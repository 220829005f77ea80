//! An immutable sequence of bytes that shares its buffers.
//!
//! It is a balanced tree, so joining, cutting and searching take logarithmic time. Programs gather
//! a stream by appending each piece to the whole, which on a flat list would be quadratic.

use std::ops::Range;
use std::sync::Arc;

/// Memory that does not change, and is given back when it is dropped.
type Buffer = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// No node is empty, and the heights of a pair's halves differ by at most one.
#[derive(Clone, Default)]
pub struct Rope(Option<Arc<Node>>);

enum Node {
    Region { buffer: Buffer, range: Range<usize> },
    Pair { left: Rope, right: Rope, len: usize, height: u8 },
}

impl Rope {
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let range = 0..bytes.as_ref().len();
        Self::region(Arc::new(bytes), range)
    }

    /// One region with all the pieces, which have `len` bytes, or `None` if there is no memory.
    pub fn copy_of<'a>(len: usize, pieces: impl IntoIterator<Item = &'a [u8]>) -> Option<Self> {
        let mut copy = Vec::new();
        copy.try_reserve_exact(len).ok()?;
        pieces.into_iter().for_each(|piece| copy.extend_from_slice(piece));
        Some(Self::new(copy))
    }

    fn region(buffer: Buffer, range: Range<usize>) -> Self {
        Self((!range.is_empty()).then(|| Arc::new(Node::Region { buffer, range })))
    }

    pub fn len(&self) -> usize {
        match self.0.as_deref() {
            None => 0,
            Some(Node::Region { range, .. }) => range.len(),
            Some(Node::Pair { len, .. }) => *len,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The bytes, if they lie in one region.
    pub fn contiguous(&self) -> Option<&[u8]> {
        match self.0.as_deref() {
            None => Some(&[]),
            Some(Node::Region { buffer, range }) => Some(&(**buffer).as_ref()[range.clone()]),
            Some(Node::Pair { .. }) => None,
        }
    }

    /// Each region in order, as a rope of its own and as bytes.
    pub fn regions(&self) -> impl Iterator<Item = (&Rope, &[u8])> {
        let mut next = (!self.is_empty()).then_some(self);
        let mut later = Vec::new();
        std::iter::from_fn(move || {
            let mut rope = next.take().or_else(|| later.pop())?;
            while let Some((left, right)) = rope.halves() {
                later.push(right);
                rope = left;
            }
            Some((rope, rope.contiguous()?))
        })
    }

    /// The region that holds the byte at `index`, and where it starts. Past the end it is empty.
    pub fn region_at(&self, index: usize) -> (Rope, usize) {
        if index >= self.len() {
            return (Rope::default(), self.len());
        }
        let (mut rope, mut start) = (self, 0);
        while let Some((left, right)) = rope.halves() {
            if index - start < left.len() {
                rope = left;
            } else {
                (rope, start) = (right, start + left.len());
            }
        }
        (rope.clone(), start)
    }

    /// The same bytes in one region, or `None` if there is no memory for them.
    pub fn flattened(&self) -> Option<Rope> {
        if self.contiguous().is_some() {
            return Some(self.clone());
        }
        Self::copy_of(self.len(), self.regions().map(|(_, bytes)| bytes))
    }

    /// As much of `start..end` as there is.
    pub fn slice(&self, start: usize, end: usize) -> Rope {
        let end = end.min(self.len());
        match self.0.as_deref() {
            _ if start == 0 && end == self.len() => self.clone(),
            Some(Node::Region { buffer, range }) if start < end => {
                Self::region(buffer.clone(), range.start + start..range.start + end)
            }
            Some(Node::Pair { left, right, .. }) if start < end => {
                let in_right = |index: usize| index.saturating_sub(left.len());
                left.slice(start, end).concat(&right.slice(in_right(start), in_right(end)))
            }
            _ => Rope::default(),
        }
    }

    /// The lengths must add up to a `usize`.
    pub fn concat(&self, other: &Rope) -> Rope {
        match (self.halves(), other.halves()) {
            _ if self.is_empty() => other.clone(),
            _ if other.is_empty() => self.clone(),
            (Some((left, right)), _) if self.towers_over(other) => {
                Self::balanced(left, &right.concat(other))
            }
            (_, Some((left, right))) if other.towers_over(self) => {
                Self::balanced(&self.concat(left), right)
            }
            _ => Self::pair(self, other),
        }
    }

    /// Joins two whose heights differ by at most two, with the rotations of an AVL tree.
    fn balanced(left: &Rope, right: &Rope) -> Rope {
        let pair = Self::pair;
        match (left.halves(), right.halves()) {
            (Some((outer, inner)), _) if left.towers_over(right) => match inner.halves() {
                Some((a, b)) if inner.height() > outer.height() => {
                    pair(&pair(outer, a), &pair(b, right))
                }
                _ => pair(outer, &pair(inner, right)),
            },
            (_, Some((inner, outer))) if right.towers_over(left) => match inner.halves() {
                Some((a, b)) if inner.height() > outer.height() => {
                    pair(&pair(left, a), &pair(b, outer))
                }
                _ => pair(&pair(left, inner), outer),
            },
            _ => pair(left, right),
        }
    }

    fn pair(left: &Rope, right: &Rope) -> Rope {
        let (len, height) = (left.len() + right.len(), left.height().max(right.height()) + 1);
        Self(Some(Arc::new(Node::Pair { left: left.clone(), right: right.clone(), len, height })))
    }

    fn halves(&self) -> Option<(&Rope, &Rope)> {
        match self.0.as_deref()? {
            Node::Pair { left, right, .. } => Some((left, right)),
            Node::Region { .. } => None,
        }
    }

    fn height(&self) -> u8 {
        match self.0.as_deref() {
            Some(Node::Pair { height, .. }) => *height,
            _ => 0,
        }
    }

    fn towers_over(&self, other: &Rope) -> bool {
        self.height() > other.height() + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_balanced(rope: &Rope) -> bool {
        rope.halves().is_none_or(|(left, right)| {
            let is_level = left.height().abs_diff(right.height()) <= 1;
            is_level && [left, right].iter().all(|half| !half.is_empty() && is_balanced(half))
        })
    }

    #[test]
    fn joins_and_cuts_agree_with_vectors() {
        let mut random = fastrand::Rng::with_seed(1);
        let piece = |byte: u8| vec![byte; usize::from(byte % 4)];
        let mut pool: Vec<_> = (0..32).map(|byte| (Rope::new(piece(byte)), piece(byte))).collect();
        for _ in 0..3000 {
            let [(a, a_bytes), (b, b_bytes)] = [(); 2].map(|()| &pool[random.usize(..pool.len())]);
            let (rope, bytes) = if a.len() < 300 && random.u8(..3) > 0 {
                (a.concat(b), [&a_bytes[..], b_bytes].concat())
            } else {
                let [start, end] = [(); 2].map(|()| random.usize(..a.len() + 3));
                let bytes = a_bytes.get(start..end.min(a.len())).unwrap_or_default();
                (a.slice(start, end), bytes.to_vec())
            };
            assert!(is_balanced(&rope));
            assert_eq!(rope.flattened().unwrap().contiguous().unwrap(), bytes);
            if let Some(index) = random.choice(0..rope.len()) {
                let (region, start) = rope.region_at(index);
                assert_eq!(region.contiguous().unwrap()[index - start], bytes[index]);
            }
            pool.push((rope, bytes));
        }
    }
}
