//! `os_log`'s formats: those of `printf`, with `%@`, `%.*P`, and annotations such as `%{public}s`.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_int};
use std::ptr;

use super::arguments::Argument;
use crate::objc::Object;
use crate::{c, images};

/// One conversion, such as `%{public}-8.*s`.
struct Conversion<'a> {
    annotations: &'a [u8],
    /// The flags and the width.
    layout: String,
    precision: Option<usize>,
    length: &'a [u8],
    letter: u8,
}

fn take_while<'a>(text: &mut &'a [u8], is_wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *text) = text.split_at(text.iter().take_while(|byte| is_wanted(byte)).count());
    taken
}

fn take(text: &mut &[u8], byte: u8) -> bool {
    text.strip_prefix(&[byte]).map(|rest| *text = rest).is_some()
}

impl<'a> Conversion<'a> {
    /// Reads what follows a `%`. `star` gives the value of a `*`.
    fn read(text: &mut &'a [u8], mut star: impl FnMut() -> i64) -> Option<Self> {
        let mut annotations: &[u8] = &[];
        if take(text, b'{') {
            annotations = take_while(text, |&byte| byte != b'}');
            take(text, b'}');
        }
        let mut layout =
            String::from_utf8_lossy(take_while(text, |byte| b"-+ #'0123456789".contains(byte)))
                .into_owned();
        if take(text, b'*') {
            layout += &star().to_string();
        }
        let precision = take(text, b'.').then(|| match take(text, b'*') {
            true => star().try_into().ok(),
            false => String::from_utf8_lossy(take_while(text, u8::is_ascii_digit))
                .parse()
                .ok()
                .or(Some(0)),
        });
        let length = take_while(text, |byte| b"hlqLjzt".contains(byte));
        let letter = *text.split_off_first()?;
        Some(Self { annotations, layout, precision: precision.flatten(), length, letter })
    }

    fn has(&self, annotation: &str) -> bool {
        self.annotations
            .split(|&byte| byte == b',')
            .any(|it| it.trim_ascii() == annotation.as_bytes())
    }

    /// The same conversion for `printf`, with another length and letter.
    fn ending_in(&self, length: &str, letter: u8) -> CString {
        let precision = self.precision.map(|digits| format!(".{digits}")).unwrap_or_default();
        CString::new(format!("%{}{precision}{length}{}", self.layout, letter as char))
            .unwrap_or_default()
    }
}

/// `printf` of one value. It is unsafe, since the format must suit that value.
macro_rules! printed {
    ($format:expr, $value:expr) => {{
        let (format, value) = ($format, $value);
        let length = libc::snprintf(ptr::null_mut(), 0, format.as_ptr(), value).max(0) as usize;
        let mut text = vec![0u8; length + 1];
        libc::snprintf(text.as_mut_ptr().cast(), text.len(), format.as_ptr(), value);
        text.pop();
        text
    }};
}

pub struct Context {
    pub errno: c_int,
    pub shows_private: bool,
}

impl Context {
    /// # Safety
    /// The arguments suit the format, and what they point at is alive.
    pub unsafe fn append<'a>(
        &self,
        line: &mut Vec<u8>,
        mut format: &[u8],
        mut arguments: impl Iterator<Item = Argument<'a>>,
    ) {
        let mut next = || arguments.next().unwrap_or_default();
        loop {
            line.extend(take_while(&mut format, |&byte| byte != b'%'));
            if !take(&mut format, b'%') {
                return;
            }
            let Some(conversion) = Conversion::read(&mut format, || next().signed()) else {
                return;
            };
            if conversion.letter == b'%' {
                line.push(b'%');
                continue;
            }
            let mut argument = next();
            // clang repeats a written precision of a string or of data as an item of its own.
            if argument.is_count() {
                argument = next();
            }
            if self.shows_private || is_public(&conversion, argument) {
                // SAFETY: this argument is the one that the caller gave for this conversion.
                line.extend(unsafe { self.convert(&conversion, argument) });
            } else {
                line.extend(b"<private>");
            }
        }
    }

    /// # Safety
    /// The argument suits the conversion, and what it points at is alive.
    unsafe fn convert(&self, conversion: &Conversion<'_>, argument: Argument<'_>) -> Vec<u8> {
        let number = argument.signed();
        let is_errno = conversion.has("errno") || conversion.has("darwin.errno");
        // SAFETY: the caller vouches for the pointers. Each value is passed to `printf` as the type
        // that its arm puts in the format.
        unsafe {
            match conversion.letter {
                b'm' => error_text(self.errno),
                b'd' | b'i' if is_errno => error_text(number as c_int),
                b'd' | b'i' if conversion.has("bool") => (number != 0).to_string().into(),
                b'd' | b'i' if conversion.has("BOOL") => {
                    if number != 0 { "YES" } else { "NO" }.into()
                }
                letter @ (b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'c') => {
                    match conversion.length {
                        _ if argument.size() > 4 => {
                            printed!(conversion.ending_in("ll", letter), number)
                        }
                        b"h" => printed!(conversion.ending_in("h", letter), number as c_int),
                        b"hh" => printed!(conversion.ending_in("hh", letter), number as c_int),
                        _ => printed!(conversion.ending_in("", letter), number as c_int),
                    }
                }
                letter @ (b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G') => {
                    printed!(conversion.ending_in("", letter), argument.float())
                }
                b'C' => char::from_u32(number as u32)
                    .unwrap_or(char::REPLACEMENT_CHARACTER)
                    .to_string()
                    .into(),
                b's' | b'S' | b'@' | b'P' if number == 0 => "(null)".into(),
                b's' if conversion.length.is_empty() => {
                    printed!(conversion.ending_in("", b's'), argument.pointer::<u8>())
                }
                b's' | b'S' => printed!(conversion.ending_in("l", b's'), argument.pointer::<u32>()),
                b'@' => {
                    let text =
                        Object::at(argument.pointer()).map(Object::description).unwrap_or_default();
                    printed!(conversion.ending_in("", b's'), text.as_ptr())
                }
                b'P' => {
                    let data =
                        c::bytes(argument.pointer(), conversion.precision.unwrap_or_default());
                    if conversion.has("uuid_t") { uuid_text(data) } else { data_text(data) }.into()
                }
                _ => format!("{number:#x}").into(),
            }
        }
    }
}

/// Numbers are public unless they are marked, and so is text that was compiled in.
fn is_public(conversion: &Conversion<'_>, argument: Argument<'_>) -> bool {
    let is_data = b"sS@P".contains(&conversion.letter) && !conversion.has("uuid_t");
    let is_constant = || argument.bits() == 0 || images::is_read_only(argument.bits() as u64);
    !argument.is_private() && (argument.is_public() || !is_data || is_constant())
}

fn error_text(code: c_int) -> Vec<u8> {
    let mut text = [0u8; 128];
    // SAFETY: the buffer has that many bytes.
    unsafe { libc::strerror_r(code, text.as_mut_ptr().cast(), text.len()) };
    format!("[{code}: {}]", CStr::from_bytes_until_nul(&text).unwrap_or_default().to_string_lossy())
        .into()
}

fn data_text(data: &[u8]) -> String {
    format!("'{}'", Vec::from_iter(data.iter().map(|byte| format!("{byte:02X}"))).join(" "))
}

fn uuid_text(data: &[u8]) -> String {
    let dash = |index| if matches!(index, 4 | 6 | 8 | 10) { "-" } else { "" };
    Vec::from_iter(
        data.iter().enumerate().map(|(index, byte)| format!("{}{byte:02X}", dash(index))),
    )
    .concat()
}
