//! A map that usually has one or two entries, and may have millions.

use std::hash::Hash;

use smallvec::SmallVec;

use super::Map;

const LONGEST_LIST: usize = 8;

pub enum SmallMap<K, V, const INLINE: usize>
where
    [(K, V); INLINE]: smallvec::Array,
{
    List(SmallVec<[(K, V); INLINE]>),
    Table(Box<Map<K, V>>),
}

impl<K: Copy + Eq + Hash, V: Copy, const INLINE: usize> SmallMap<K, V, INLINE>
where
    [(K, V); INLINE]: smallvec::Array<Item = (K, V)>,
{
    pub fn new() -> Self {
        Self::List(SmallVec::new())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        match self {
            Self::List(list) => list.is_empty(),
            Self::Table(table) => table.is_empty(),
        }
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        match self {
            Self::List(list) => list
                .iter()
                .find(|entry| entry.0 == key)
                .map(|entry| entry.1),
            Self::Table(table) => table.get(&key).copied(),
        }
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        let list = match self {
            Self::List(list) => list,
            Self::Table(table) => return table.insert(key, value),
        };
        if let Some(entry) = list.iter_mut().find(|entry| entry.0 == key) {
            return Some(std::mem::replace(&mut entry.1, value));
        }
        list.push((key, value));
        if list.len() > LONGEST_LIST {
            *self = Self::Table(Box::new(list.iter().copied().collect()));
        }
        None
    }

    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        match self {
            Self::List(list) => Some(
                list.swap_remove(list.iter().position(|entry| entry.0 == key)?)
                    .1,
            ),
            Self::Table(table) => table.remove(&key),
        }
    }

    #[inline]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new())
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(K, V)) {
        match self {
            Self::List(list) => list.iter().for_each(|&(key, value)| visit(key, value)),
            Self::Table(table) => table.iter().for_each(|(&key, &value)| visit(key, value)),
        }
    }
}
