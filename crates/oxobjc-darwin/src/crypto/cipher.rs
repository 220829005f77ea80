//! `CommonCryptor.h`, for AES in the modes CBC and ECB.
#![allow(unsafe_code)]

use aes::cipher::block_padding::{Padding, Pkcs7};
use aes::cipher::consts::U16;
use aes::cipher::{
    BlockCipher, BlockDecrypt, BlockDecryptMut, BlockEncrypt, BlockEncryptMut, InnerIvInit, KeyInit,
};
use aes::{Aes128, Aes192, Aes256, Block};

use super::{PARAMETER_ERROR, SUCCESS, Status};
use crate::c;

const BUFFER_TOO_SMALL: Status = -4301;
const ALIGNMENT_ERROR: Status = -4303;
const DECODE_ERROR: Status = -4304;
const KEY_SIZE_ERROR: Status = -4310;

const PADDED: u32 = 1;
const ECB: u32 = 2;
const BLOCK: usize = 16;

/// Encrypts or decrypts the next block in place.
type Step = Box<dyn FnMut(&mut Block)>;

fn step_of<C>(cipher: C, decrypts: bool, chain: Option<&Block>) -> Step
where
    C: BlockCipher<BlockSize = U16> + BlockEncrypt + BlockDecrypt + 'static,
{
    match (chain, decrypts) {
        (None, false) => Box::new(move |block| cipher.encrypt_block(block)),
        (None, true) => Box::new(move |block| cipher.decrypt_block(block)),
        (Some(start), false) => {
            let mut mode = cbc::Encryptor::inner_iv_init(cipher, start);
            Box::new(move |block| mode.encrypt_block_mut(block))
        }
        (Some(start), true) => {
            let mut mode = cbc::Decryptor::inner_iv_init(cipher, start);
            Box::new(move |block| mode.decrypt_block_mut(block))
        }
    }
}

struct Cryptor {
    step: Step,
    decrypts: bool,
    is_padded: bool,
    /// The input that has yet to give output.
    pending: Vec<u8>,
}

impl Cryptor {
    fn new(
        operation: u32,
        algorithm: u32,
        options: u32,
        key: &[u8],
        start: Block,
    ) -> Result<Self, Status> {
        if operation > 1 || algorithm != 0 {
            return Err(PARAMETER_ERROR);
        }
        let (decrypts, chain) = (operation == 1, (options & ECB == 0).then_some(&start));
        let step = match key.len() {
            16 => step_of(Aes128::new(key.into()), decrypts, chain),
            24 => step_of(Aes192::new(key.into()), decrypts, chain),
            32 => step_of(Aes256::new(key.into()), decrypts, chain),
            _ => return Err(KEY_SIZE_ERROR),
        };
        Ok(Self { step, decrypts, is_padded: options & PADDED != 0, pending: Vec::new() })
    }

    /// The most that this much more input can give.
    fn output_length(&self, input: usize, is_last: bool) -> usize {
        let length = self.pending.len() + input;
        match (self.is_padded, self.decrypts, is_last) {
            (true, false, true) => (length / BLOCK + 1) * BLOCK,
            (_, _, true) => length,
            // Any block may prove to be the one with the padding.
            (true, true, false) => length.saturating_sub(1) / BLOCK * BLOCK,
            (_, _, false) => length / BLOCK * BLOCK,
        }
    }

    fn run(&mut self, input: &[u8], is_last: bool) -> Result<Vec<u8>, Status> {
        let length = self.output_length(input.len(), is_last);
        let mut output = [&self.pending, input].concat();
        self.pending = output.split_off(length.min(output.len()));
        output.resize(length, (length - output.len()) as u8);
        if !length.is_multiple_of(BLOCK) {
            return Err(ALIGNMENT_ERROR);
        }
        output.chunks_mut(BLOCK).for_each(|block| (self.step)(block.into()));
        if is_last && self.is_padded && self.decrypts && length > 0 {
            let last = Block::from_slice(&output[length - BLOCK..]);
            let kept = Pkcs7::unpad(last).map_err(|_| DECODE_ERROR)?.len();
            output.truncate(length - BLOCK + kept);
        }
        Ok(output)
    }

    /// # Safety
    /// `output` has `room` bytes.
    unsafe fn run_into(
        &mut self,
        input: &[u8],
        is_last: bool,
        output: *mut u8,
        room: usize,
    ) -> (Status, usize) {
        let needed = self.output_length(input.len(), is_last);
        if needed > room {
            return (BUFFER_TOO_SMALL, needed);
        }
        match self.run(input, is_last) {
            Ok(bytes) => {
                // SAFETY: there are no more than were needed, and those fit.
                unsafe { c::bytes_mut(output, bytes.len()) }.copy_from_slice(&bytes);
                (SUCCESS, bytes.len())
            }
            Err(status) => (status, 0),
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CCCryptorCreate(
    operation: u32,
    algorithm: u32,
    options: u32,
    key: *const u8,
    key_length: usize,
    start: Option<&Block>,
    cryptor: *mut Option<Box<Cryptor>>,
) -> Status {
    if key.is_null() || cryptor.is_null() {
        return PARAMETER_ERROR;
    }
    // SAFETY: the caller's key has that length.
    let key = unsafe { c::bytes(key, key_length) };
    let made = Cryptor::new(operation, algorithm, options, key, start.copied().unwrap_or_default());
    let status = made.as_ref().err().copied().unwrap_or(SUCCESS);
    // SAFETY: it is the caller's variable, whose old value means nothing.
    unsafe { cryptor.write(made.ok().map(Box::new)) };
    status
}

#[unsafe(no_mangle)]
extern "C" fn CCCryptorRelease(_: Option<Box<Cryptor>>) -> Status {
    SUCCESS
}

#[unsafe(no_mangle)]
extern "C" fn CCCryptorGetOutputLength(cryptor: &Cryptor, input: usize, is_last: bool) -> usize {
    cryptor.output_length(input, is_last)
}

/// The header's functions for a step, for the last one and for the whole all come here.
#[unsafe(no_mangle)]
unsafe extern "C" fn oxobjc_runCryptor(
    cryptor: Option<&mut Cryptor>,
    input: *const u8,
    length: usize,
    is_last: bool,
    output: *mut u8,
    room: usize,
    written: Option<&mut usize>,
) -> Status {
    let Some(cryptor) = cryptor else { return PARAMETER_ERROR };
    // SAFETY: the caller's input has that length. It is copied, since it may be the output too.
    let input = unsafe { c::bytes(input, length) }.to_vec();
    // SAFETY: the caller's output has that room.
    let (status, length) = unsafe { cryptor.run_into(&input, is_last, output, room) };
    written.into_iter().for_each(|written| *written = length);
    status
}
