//! Any tree of files is refused or reported on: bundles, their property lists, links and dSYMs.
//!
//! The input is a path, a line feed and the contents for each file, with `SEPARATOR` after each. A
//! path that ends in `@` is a link's. They are packed here, since no mutation keeps a checksum right.
#![no_main]

use std::error::Error;
use std::io::Write;

const SEPARATOR: &[u8] = b"\n=====\n";

fn pack(mut rest: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    while let Some(end) = rest.windows(SEPARATOR.len()).position(|it| it == SEPARATOR) {
        let mut parts = rest[..end].splitn(2, |&byte| byte == b'\n');
        let path = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let mode = if path.ends_with('@') { 0o120777 } else { 0o100644 };
        let file = archive.new_file(path.trim_end_matches('@')).unix_permissions(mode);
        let (mut entry, config) = file.start()?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(parts.next().unwrap_or_default())?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor)?;
        rest = &rest[end + SEPARATOR.len()..];
    }
    archive.finish()?;
    Ok(bytes)
}

libfuzzer_sys::fuzz_target!(|tree: &[u8]| {
    if let Ok(archive) = pack(tree) {
        let _ = oxobjc_inspect::inspect_bytes(&archive, Default::default());
    }
});
