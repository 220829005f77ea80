//! Input past one of these is refused. `docs/inspect.md` lists them too.

/// What all the files of an `.ipa` may unpack to.
pub const IPA_BYTES: u64 = 4 << 30;
/// What one binary in an `.ipa` may unpack to, since it is held in memory.
pub const IPA_BINARY_BYTES: u64 = 1 << 30;
pub const NAME_BYTES: usize = 1 << 16;
pub const IMAGES: usize = 4096;
/// For one image: the libraries that it needs, and the folders that it has searched for them.
pub const DEPENDENCIES: usize = 1024;
pub const SEARCH_PATHS: usize = 256;
/// How many times its own size a file may have us read. Records that share long lists or names
/// would otherwise make the work quadratic.
pub const EXPANSION: usize = 16;
