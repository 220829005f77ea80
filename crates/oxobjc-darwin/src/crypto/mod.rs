//! CommonCrypto, over the RustCrypto crates.
//!
//! A context is the crate's own state, which is plain data: C may copy it, or abandon it.

mod cipher;
mod digest;
mod keyed;
mod random;

/// `CCCryptorStatus`.
type Status = i32;
const SUCCESS: Status = 0;
const PARAMETER_ERROR: Status = -4300;

/// Whether a `T` can live in a C struct of this many 64-bit words, aligned to 16 bytes.
const fn fits<T>(words: usize) -> bool {
    size_of::<T>() <= words * 8 && align_of::<T>() <= 16 && !std::mem::needs_drop::<T>()
}
