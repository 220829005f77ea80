//! `CommonDigest.h`.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::mem::MaybeUninit;

use md4::Md4;
use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};

use crate::c;

macro_rules! digest {
    ($hasher:ty, $words:literal, $whole:ident, $init:ident, $update:ident, $final:ident) => {
        const _: () = assert!(super::fits::<$hasher>($words));

        #[unsafe(no_mangle)]
        extern "C" fn $init(context: &mut MaybeUninit<$hasher>) -> c_int {
            context.write(<$hasher>::new());
            1
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $update(context: &mut $hasher, data: *const u8, length: u32) -> c_int {
            // SAFETY: the caller's data has that length.
            context.update(unsafe { c::bytes(data, length as usize) });
            1
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $final(output: *mut u8, context: &mut $hasher) -> c_int {
            let digest = context.finalize_reset();
            // SAFETY: the caller has room for a digest.
            unsafe { output.copy_from(digest.as_ptr(), digest.len()) };
            1
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $whole(data: *const u8, length: u32, output: *mut u8) -> *mut u8 {
            let mut context = <$hasher>::new();
            // SAFETY: the caller makes the promises of both. The data is read before the output is
            // written, so they may overlap.
            unsafe {
                $update(&mut context, data, length);
                $final(output, &mut context);
            }
            output
        }
    };
}

digest!(Md4, 16, CC_MD4, CC_MD4_Init, CC_MD4_Update, CC_MD4_Final);
digest!(Md5, 16, CC_MD5, CC_MD5_Init, CC_MD5_Update, CC_MD5_Final);
digest!(Sha1, 16, CC_SHA1, CC_SHA1_Init, CC_SHA1_Update, CC_SHA1_Final);
digest!(Sha224, 16, CC_SHA224, CC_SHA224_Init, CC_SHA224_Update, CC_SHA224_Final);
digest!(Sha256, 16, CC_SHA256, CC_SHA256_Init, CC_SHA256_Update, CC_SHA256_Final);
digest!(Sha384, 32, CC_SHA384, CC_SHA384_Init, CC_SHA384_Update, CC_SHA384_Final);
digest!(Sha512, 32, CC_SHA512, CC_SHA512_Init, CC_SHA512_Update, CC_SHA512_Final);
