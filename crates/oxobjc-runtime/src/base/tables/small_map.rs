//! A map that usually has one or two entries, and may have millions.

use std::hash::Hash;

use super::Map;

/// All zeroes when empty.
pub struct SmallMap<K, V> {
    first: [Option<(K, V)>; 2],
    rest: Option<Box<Map<K, V>>>,
}

impl<K, V> Default for SmallMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K, V> SmallMap<K, V> {
    pub const fn new() -> Self {
        Self { first: [None, None], rest: None }
    }

    pub const fn of(key: K, value: V) -> Self {
        Self { first: [Some((key, value)), None], rest: None }
    }
}

impl<K: Copy + Eq + Hash, V: Copy> SmallMap<K, V> {
    /// Changes the key's value and returns the old one, if that is among the first two.
    #[inline(always)]
    pub fn replace_if_first(&mut self, key: K, value: V) -> Option<V> {
        self.first[self.position(key)?].replace((key, value)).map(|entry| entry.1)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        matches!(self.first, [None, None]) && self.has_no_others()
    }

    #[inline(always)]
    fn has_no_others(&self) -> bool {
        self.rest.as_ref().is_none_or(|table| table.is_empty())
    }

    #[inline(always)]
    fn position(&self, key: K) -> Option<usize> {
        self.first.iter().position(|entry| entry.is_some_and(|entry| entry.0 == key))
    }

    #[inline(always)]
    pub fn get(&self, key: K) -> Option<V> {
        match self.position(key) {
            Some(index) => self.first[index].map(|entry| entry.1),
            None => self.rest.as_ref()?.get(&key).copied(),
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        // While the table holds anything, the key may be in it.
        let vacant =
            || self.first.iter().position(Option::is_none).filter(|_| self.has_no_others());
        match self.position(key).or_else(vacant) {
            Some(index) => self.first[index].replace((key, value)).map(|entry| entry.1),
            None => self.insert_in_table(key, value),
        }
    }

    #[inline(never)]
    fn insert_in_table(&mut self, key: K, value: V) -> Option<V> {
        self.rest.get_or_insert_default().insert(key, value)
    }

    #[inline(always)]
    pub fn remove(&mut self, key: K) -> Option<V> {
        match self.position(key) {
            Some(index) => self.first[index].take().map(|entry| entry.1),
            None => self.remove_from_table(key),
        }
    }

    #[inline(never)]
    fn remove_from_table(&mut self, key: K) -> Option<V> {
        let value = self.rest.as_mut()?.remove(&key);
        // A small table stays, or a third entry that comes and goes would allocate each time.
        self.rest.take_if(|table| table.is_empty() && table.capacity() > 3);
        value
    }

    #[inline(always)]
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(K, V)) {
        self.first.iter().flatten().for_each(|&(key, value)| visit(key, value));
        if let Some(table) = &self.rest {
            table.iter().for_each(|(&key, &value)| visit(key, value));
        }
    }
}
