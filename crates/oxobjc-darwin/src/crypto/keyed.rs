//! `CommonHMAC.h` and `CommonKeyDerivation.h`.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use hmac::{Hmac, Mac};
use md5::Md5;
use pbkdf2::pbkdf2_hmac;
use sha1::Sha1;
use sha2::{Sha224, Sha256, Sha384, Sha512};

use super::{PARAMETER_ERROR, SUCCESS, Status};
use crate::c;

/// Declares `CCHmacContext` from each algorithm's number in the header.
macro_rules! context {
    ($($number:literal => $hasher:ident),*) => {
        enum Context {
            $($hasher(Hmac<$hasher>)),*
        }

        impl Context {
            fn new(algorithm: u32, key: &[u8]) -> Self {
                match algorithm {
                    $($number => Self::$hasher(Hmac::new_from_slice(key).expect("HMAC takes any key")),)*
                    _ => c::die(format!("{algorithm} is not a CCHmacAlgorithm")),
                }
            }

            fn update(&mut self, data: &[u8]) {
                match self {
                    $(Self::$hasher(mac) => mac.update(data)),*
                }
            }

            fn finish(&self) -> Vec<u8> {
                match self {
                    $(Self::$hasher(mac) => mac.clone().finalize().into_bytes().to_vec()),*
                }
            }
        }
    };
}

context!(0 => Sha1, 1 => Md5, 2 => Sha256, 3 => Sha384, 4 => Sha512, 5 => Sha224);
const _: () = assert!(super::fits::<Context>(48));

#[unsafe(no_mangle)]
unsafe extern "C" fn CCHmacInit(
    context: &mut MaybeUninit<Context>,
    algorithm: u32,
    key: *const u8,
    length: usize,
) {
    // SAFETY: the caller's key has that length.
    context.write(Context::new(algorithm, unsafe { c::bytes(key, length) }));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CCHmacUpdate(context: &mut Context, data: *const u8, length: usize) {
    // SAFETY: the caller's data has that length.
    context.update(unsafe { c::bytes(data, length) });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CCHmacFinal(context: &Context, output: *mut u8) {
    let code = context.finish();
    // SAFETY: the caller has room for the algorithm's digest.
    unsafe { output.copy_from(code.as_ptr(), code.len()) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CCHmac(
    algorithm: u32,
    key: *const u8,
    key_length: usize,
    data: *const u8,
    length: usize,
    output: *mut u8,
) {
    // SAFETY: the caller makes the promises of all three steps.
    unsafe {
        let mut context = Context::new(algorithm, c::bytes(key, key_length));
        CCHmacUpdate(&mut context, data, length);
        CCHmacFinal(&context, output);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CCKeyDerivationPBKDF(
    algorithm: u32,
    password: *const u8,
    password_length: usize,
    salt: *const u8,
    salt_length: usize,
    function: u32,
    rounds: u32,
    key: *mut u8,
    key_length: usize,
) -> Status {
    const PBKDF2: u32 = 2;
    let derive = match function {
        1 => pbkdf2_hmac::<Sha1>,
        2 => pbkdf2_hmac::<Sha224>,
        3 => pbkdf2_hmac::<Sha256>,
        4 => pbkdf2_hmac::<Sha384>,
        5 => pbkdf2_hmac::<Sha512>,
        _ => return PARAMETER_ERROR,
    };
    let lacks_input = password.is_null() || (salt.is_null() && salt_length > 0);
    if algorithm != PBKDF2 || rounds == 0 || lacks_input || key.is_null() || key_length == 0 {
        return PARAMETER_ERROR;
    }
    // SAFETY: the caller's three buffers have those lengths, and the key is apart from the others.
    unsafe {
        derive(
            c::bytes(password, password_length),
            c::bytes(salt, salt_length),
            rounds,
            c::bytes_mut(key, key_length),
        );
    }
    SUCCESS
}
