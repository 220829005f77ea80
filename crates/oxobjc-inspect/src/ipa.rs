//! An `.ipa`, which is a zip archive. Only the binaries are unpacked, and only into memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use miniz_oxide::inflate::decompress_to_vec_with_limit as inflate;
use rawzip::{CompressionMethod, ZipArchive};

use crate::files::{Contents, normalize};
use crate::{binary, limits};

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
}

struct Entry {
    packed: Range<usize>,
    method: CompressionMethod,
    size: u64,
    checksum: u32,
}

pub struct Ipa {
    bytes: Contents,
    entries: BTreeMap<PathBuf, Entry>,
}

impl Ipa {
    pub fn new(bytes: Contents) -> Result<Self> {
        let damaged = |error| anyhow!("the zip archive is truncated or damaged: {error}");
        let data: &[u8] = &bytes;
        let archive = ZipArchive::from_slice(data).map_err(damaged)?;
        let (mut entries, mut total) = (BTreeMap::new(), 0u64);
        let mut records = archive.entries();
        while let Some(record) = records.next_entry().map_err(damaged)? {
            total = total.saturating_add(record.uncompressed_size_hint());
            ensure!(
                total <= limits::IPA_BYTES,
                "it unpacks to more than the limit of {} GiB",
                limits::IPA_BYTES >> 30
            );
            if record.is_dir() {
                continue;
            }
            let local = archive.get_entry(record.wayfinder()).map_err(damaged)?;
            let (start, end) = local.compressed_data_range();
            let flags = data.get(record.local_header_offset() as usize + 6);
            let name = String::from_utf8_lossy(record.file_path().as_ref()).into_owned();
            let entry = Entry {
                packed: start as usize..end as usize,
                method: record.compression_method(),
                size: record.uncompressed_size_hint(),
                checksum: record.crc32(),
            };
            ensure!(
                flags.is_some_and(|flags| flags & 1 == 0),
                "the zip archive is encrypted with a password"
            );
            entries.insert(normalize(Path::new(&name)), entry);
        }
        Ok(Self { bytes, entries })
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.entries.keys().map(PathBuf::as_path)
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.entries.contains_key(path)
    }

    /// The names of what is directly in a folder.
    pub fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let inside = self.entries.range(folder.to_owned()..);
        let inside = inside.map_while(|(path, _)| path.strip_prefix(folder).ok());
        let mut names: Vec<_> = inside.filter_map(|path| path.iter().next()).collect();
        names.dedup();
        names.into_iter().map(PathBuf::from).collect()
    }

    fn packed(&self, entry: &Entry) -> &[u8] {
        self.bytes.get(entry.packed.clone()).unwrap_or_default()
    }

    pub fn is_binary(&self, path: &Path) -> bool {
        /// Enough for the largest table of codes that can come before the first bytes.
        const PACKED_START: usize = 1024;
        self.entries.get(path).is_some_and(|entry| {
            let packed = self.packed(entry);
            match entry.method {
                CompressionMethod::Store => binary::is_binary(packed),
                _ => {
                    let start = &packed[..packed.len().min(PACKED_START)];
                    let start =
                        inflate(start, binary::MAGIC_BYTES).unwrap_or_else(|cut| cut.output);
                    binary::is_binary(&start)
                }
            }
        })
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let entry = self.entries.get(path).context("the archive has no such file")?;
        ensure!(
            entry.size <= limits::IPA_BINARY_BYTES,
            "it unpacks to more than the limit of {} GiB for one binary",
            limits::IPA_BINARY_BYTES >> 30
        );
        let bytes = match entry.method {
            CompressionMethod::Store => Some(self.packed(entry).to_vec()),
            CompressionMethod::Deflate => inflate(self.packed(entry), entry.size as usize).ok(),
            other => bail!("it is packed with {other:?}, and an .ipa may use only Deflate"),
        };
        let is_whole = |bytes: &Vec<u8>| {
            bytes.len() as u64 == entry.size && rawzip::crc32(bytes) == entry.checksum
        };
        bytes
            .filter(is_whole)
            .context("it is damaged: it does not unpack to its stated size and checksum")
    }
}
