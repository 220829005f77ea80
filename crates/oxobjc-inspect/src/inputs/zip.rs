//! An `.ipa` or another zip archive. Only what is read is unpacked, and only into memory.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use miniz_oxide::inflate::decompress_to_vec_with_limit as inflate;
use rawzip::{CompressionMethod, ZipArchive};

use super::files::{Contents, is_finder_data, normalize};
use crate::{binary, limits};

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
}

struct Entry {
    packed: Range<usize>,
    method: CompressionMethod,
    size: u64,
    checksum: u32,
    is_link: bool,
    /// An app's extensions read its frameworks again.
    unpacked: OnceCell<Rc<[u8]>>,
}

pub struct Zip {
    bytes: Contents,
    entries: BTreeMap<PathBuf, Entry>,
    has_links: bool,
}

impl Zip {
    pub fn new(bytes: Contents) -> Result<Self> {
        let damaged = |error| anyhow!("the zip archive is truncated or damaged: {error}");
        let data: &[u8] = &bytes;
        let archive = ZipArchive::from_slice(data).map_err(damaged)?;
        let (mut entries, mut total) = (BTreeMap::new(), 0u64);
        let mut records = archive.entries();
        while let Some(record) = records.next_entry().map_err(damaged)? {
            total = total.saturating_add(record.uncompressed_size_hint());
            ensure!(
                total <= limits::ZIP_BYTES,
                "it unpacks to more than the limit of {} GiB",
                limits::ZIP_BYTES >> 30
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
                is_link: record.mode().is_symlink(),
                unpacked: OnceCell::new(),
            };
            ensure!(
                flags.is_some_and(|flags| flags & 1 == 0),
                "the zip archive is encrypted with a password"
            );
            let longest = limits::PATH_BYTES;
            ensure!(
                name.len() <= longest && !(entry.is_link && entry.size > longest as u64),
                "a path in it is longer than the limit of {longest} bytes"
            );
            // Windows may write its own separator.
            let path = normalize(Path::new(name.replace('\\', "/").trim_start_matches('/')));
            if !path.iter().any(is_finder_data) && !path.starts_with("..") {
                entries.insert(path, entry);
            }
        }
        let has_links = entries.values().any(|entry| entry.is_link);
        Ok(Self { bytes, entries, has_links })
    }

    /// Follows the links in a path, as the frameworks of a Mac have. The other functions take the result.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        let mut path = normalize(path);
        for _ in (0..limits::LINKS).take_while(|_| self.has_links) {
            // Nothing is inside a link, so it is the last entry up to a path that leads through it.
            let before = self.entries.range(..=path.clone()).next_back();
            let link = before.filter(|(link, entry)| entry.is_link && path.starts_with(link));
            let Some((link, Ok(target))) = link.map(|(link, _)| (link, self.read(link))) else {
                break;
            };
            let rest = path.iter().skip(link.iter().count());
            let mut next = link.with_file_name(OsStr::from_bytes(&target));
            next.extend(rest);
            path = normalize(&next);
        }
        path
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.entries.get(path).is_some_and(|entry| !entry.is_link)
    }

    /// The files and links anywhere below a folder, from there.
    pub fn below(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let inside = self.entries.range(folder.to_owned()..);
        let inside = inside.map_while(move |(path, _)| path.strip_prefix(folder).ok());
        inside.filter(|path| *path != Path::new(""))
    }

    /// The names of what is directly in a folder.
    pub fn list(&self, folder: &Path) -> Vec<&OsStr> {
        let mut names: Vec<_> = self.below(folder).filter_map(|path| path.iter().next()).collect();
        names.dedup();
        names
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

    pub fn read(&self, path: &Path) -> Result<Rc<[u8]>> {
        let entry = self.entries.get(path).context("the archive has no such file")?;
        if let Some(bytes) = entry.unpacked.get() {
            return Ok(bytes.clone());
        }
        ensure!(
            entry.size <= limits::UNPACKED_BYTES,
            "it unpacks to more than the limit of {} GiB for one binary",
            limits::UNPACKED_BYTES >> 30
        );
        let bytes = match entry.method {
            CompressionMethod::Store => Some(self.packed(entry).to_vec()),
            CompressionMethod::Deflate => inflate(self.packed(entry), entry.size as usize).ok(),
            other => bail!("it is packed with {other:?}, and only Deflate can be read"),
        };
        let is_whole = |bytes: &Vec<u8>| {
            bytes.len() as u64 == entry.size && rawzip::crc32(bytes) == entry.checksum
        };
        let bytes = bytes.filter(is_whole);
        let bytes =
            bytes.context("it is damaged: it does not unpack to its stated size and checksum")?;
        Ok(entry.unpacked.get_or_init(|| bytes.into()).clone())
    }
}
