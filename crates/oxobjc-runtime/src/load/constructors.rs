//! Timing the constructors of every image, for `oxobjc trace`. Nothing else ever comes here.
//!
//! Just before an image's constructors run, each is moved to a stack and replaced by [`run_next`].
//! A constructor may open another library, whose own then go on top of the rest.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int};
use std::ptr;
use std::rc::Rc;
use std::sync::OnceLock;

use crate::base::elf::{self, Constructor};
use crate::base::timeline::{self, Activity};

struct Waiting {
    function: Constructor,
    /// The function's address in the image's file.
    offset: usize,
    path: Rc<str>,
    is_last_before_main: bool,
    below: Option<Box<Self>>,
}

/// Each thread has a stack of them, which is empty when it ends. A key of the C library holds the top,
/// since the runtime's own thread-local variables are not ready before its constructor has run.
impl Waiting {
    fn key() -> libc::pthread_key_t {
        static KEY: OnceLock<libc::pthread_key_t> = OnceLock::new();
        *KEY.get_or_init(|| {
            let mut key = 0;
            // SAFETY: it writes the one key.
            if unsafe { libc::pthread_key_create(&mut key, None) } != 0 {
                fatal!("cannot trace constructors: the process has no thread-specific key left");
            }
            key
        })
    }

    fn replace_top(top: Option<Box<Self>>) -> Option<Box<Self>> {
        let top = top.map_or(ptr::null_mut(), Box::into_raw);
        // SAFETY: the key holds null or a box that this function put there, which it now gives up.
        unsafe {
            let old = libc::pthread_getspecific(Self::key()).cast::<Self>();
            if libc::pthread_setspecific(Self::key(), top.cast()) != 0 {
                fatal!("cannot trace constructors: out of memory");
            }
            (!old.is_null()).then(|| Box::from_raw(old))
        }
    }
}

/// # Safety
/// This thread is about to call each constructor of the image that holds the address, in order.
pub unsafe fn time_those_of_image_at(address: usize) {
    timeline::start_if_asked();
    if !timeline::is_recording() {
        return;
    }
    let mut found = None;
    elf::each_object(|object| {
        if object.contains(address) {
            // SAFETY: the dynamic linker has not begun on them, and `run_next` calls each.
            let functions = unsafe { object.replace_constructors(run_next) };
            found = Some((object.image(), object.bias(), functions));
        }
    });
    let Some((image, bias, functions)) = found else { return };
    if functions.is_empty() && !image.is_library {
        return mark_main();
    }
    let path = Rc::<str>::from(image.absolute_path().to_string_lossy());
    let mut top = Waiting::replace_top(None);
    for (index, function) in functions.into_iter().rev().enumerate() {
        top = Some(Box::new(Waiting {
            function,
            offset: (function as usize).wrapping_sub(bias),
            path: path.clone(),
            is_last_before_main: index == 0 && !image.is_library,
            below: top,
        }));
    }
    Waiting::replace_top(top);
}

unsafe extern "C-unwind" fn run_next(
    count: c_int,
    arguments: *mut *mut c_char,
    environment: *mut *mut c_char,
) {
    let Some(mut next) = Waiting::replace_top(None) else {
        fatal!("a constructor was called twice while it was traced")
    };
    Waiting::replace_top(next.below.take());
    let recording = timeline::record_constructor(&next.path, next.offset);
    // SAFETY: it is this one's turn, and these are the arguments that it would have had.
    unsafe { (next.function)(count, arguments, environment) };
    drop(recording);
    if next.is_last_before_main {
        mark_main();
    }
}

fn mark_main() {
    timeline::record(Activity::Main, String::new);
}
