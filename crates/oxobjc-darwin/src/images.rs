//! The loaded images, for `<mach-o/dyld.h>` and to tell constants from data.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStringExt;
use std::sync::LazyLock;
use std::{env, ptr, slice};

use libc::dl_phdr_info;

/// The first answer that `ask` gives for an image. The program is the first that it sees.
fn find<T, F: FnMut(&dl_phdr_info) -> Option<T>>(ask: F) -> Option<T> {
    unsafe extern "C" fn visit<T, F: FnMut(&dl_phdr_info) -> Option<T>>(
        image: *mut dl_phdr_info,
        _: usize,
        search: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader describes an image, and passes on the pointer that it was given below.
        let (image, (ask, answer)) = unsafe { (&*image, &mut *search.cast::<(F, Option<T>)>()) };
        *answer = ask(image);
        answer.is_some().into()
    }
    let mut search = (ask, None);
    // SAFETY: `search` outlives the call, and has the type that `visit` reads.
    unsafe { libc::dl_iterate_phdr(Some(visit::<T, F>), (&raw mut search).cast()) };
    search.1
}

pub fn is_read_only(address: u64) -> bool {
    let found = find(|image| {
        // SAFETY: the image has that many headers.
        let segments = unsafe { slice::from_raw_parts(image.dlpi_phdr, image.dlpi_phnum.into()) };
        let mut fixed =
            segments.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_W == 0);
        fixed
            .any(|it| address.wrapping_sub(image.dlpi_addr + it.p_vaddr) < it.p_memsz)
            .then_some(())
    });
    found.is_some()
}

fn numbered(index: u32) -> Option<dl_phdr_info> {
    let mut numbers = 0..;
    find(|image| (numbers.next() == Some(index)).then_some(*image))
}

static PROGRAM: LazyLock<CString> = LazyLock::new(|| {
    CString::new(env::current_exe().unwrap_or_default().into_os_string().into_vec())
        .unwrap_or_default()
});

#[unsafe(no_mangle)]
extern "C" fn _dyld_image_count() -> u32 {
    let mut count = 0;
    find(|_| {
        count += 1;
        None::<()>
    });
    count
}

#[unsafe(no_mangle)]
extern "C" fn _dyld_get_image_name(index: u32) -> *const c_char {
    // The loader has no name for the program.
    if index == 0 {
        PROGRAM.as_ptr()
    } else {
        numbered(index).map_or(ptr::null(), |it| it.dlpi_name)
    }
}

#[unsafe(no_mangle)]
extern "C" fn _dyld_get_image_vmaddr_slide(index: u32) -> isize {
    numbered(index).map_or(0, |image| image.dlpi_addr as isize)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn _NSGetExecutablePath(buffer: *mut c_char, size: &mut u32) -> c_int {
    let needed = PROGRAM.count_bytes() + 1;
    if needed > *size as usize {
        *size = needed as u32;
        return -1;
    }
    // SAFETY: the caller's buffer has `size` bytes.
    unsafe { buffer.copy_from(PROGRAM.as_ptr(), needed) };
    0
}
