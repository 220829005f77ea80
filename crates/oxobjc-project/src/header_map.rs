//! Header maps: files that tell clang where each header is, by a name in any case.

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};

#[derive(Default)]
pub struct HeaderMap(BTreeMap<String, Utf8PathBuf>);

impl HeaderMap {
    /// The first header to be given a name keeps it.
    pub fn add(&mut self, name: &str, header: &Utf8Path) {
        self.0.entry(name.to_ascii_lowercase()).or_insert_with(|| header.into());
    }

    pub fn get(&self, name: &str) -> Option<&Utf8PathBuf> {
        self.0.get(&name.to_ascii_lowercase())
    }

    /// A header, a hash table with linear probing, and a pool of strings. A bucket holds the offsets
    /// of a name and of the two halves of a path, and offset 0 marks an empty one.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut buckets = vec![[0_u32; 3]; (2 * self.0.len() + 1).next_power_of_two()];
        let mask = buckets.len() - 1;
        let mut pool = vec![0];
        let mut intern = |text: &str| {
            let offset = pool.len() as u32;
            pool.extend(text.bytes().chain([0]));
            offset
        };
        let empty = intern("");
        for (name, header) in &self.0 {
            // clang sums C's `char`s, whose sign depends on the processor.
            let sum =
                name.bytes().map(|byte| byte as std::ffi::c_char as isize * 13).sum::<isize>();
            let mut slot = sum as usize & mask;
            while buckets[slot][0] != 0 {
                slot = (slot + 1) & mask;
            }
            buckets[slot] = [intern(name), intern(header.as_str()), empty];
        }
        let longest = self.0.values().map(|it| it.as_str().len()).max().unwrap_or_default();
        let (magic, version) = (u32::from_be_bytes(*b"hmap"), 1);
        let sizes = [24 + 12 * buckets.len(), self.0.len(), buckets.len(), longest];
        let words = [magic, version].into_iter().chain(sizes.map(|size| size as u32));
        words.chain(buckets.into_iter().flatten()).flat_map(u32::to_le_bytes).chain(pool).collect()
    }
}
