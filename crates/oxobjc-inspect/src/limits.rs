//! Input past one of these is refused. `docs/inspect.md` lists them too.

/// What all the files of a zip archive may unpack to.
pub const ZIP_BYTES: u64 = 4 << 30;
/// What one file of a zip archive, or one section of DWARF, may unpack to. It is held in memory.
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// A path in a zip archive, and the links that it may lead through.
pub const PATH_BYTES: usize = 1024;
pub const LINKS: usize = 32;
/// How many folders down an app or a library is looked for, in a zip archive or an `.xcarchive`.
pub const PRODUCT_DEPTH: usize = 6;
pub const PROPERTY_LIST_BYTES: usize = 4 << 20;
pub const PROPERTY_LIST_DEPTH: usize = 64;
/// An app with its extensions and the apps inside it.
pub const PROCESSES: usize = 256;
pub const NAME_BYTES: usize = 1 << 16;
pub const IMAGES: usize = 4096;
/// For one image: the libraries that it needs, and the folders that it has searched for them.
pub const DEPENDENCIES: usize = 1024;
pub const SEARCH_PATHS: usize = 256;
/// How many times its own size a file may have us read. Records that share long lists or names
/// would otherwise make the work quadratic.
pub const EXPANSION: usize = 16;
/// How many types may lie one inside another in a header. A deeper one is left out, with a comment.
pub const DECLARED_TYPE_DEPTH: usize = 32;
