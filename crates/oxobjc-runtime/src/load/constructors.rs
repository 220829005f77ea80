//! Timing the constructors of every image, for `oxobjc trace`. Nothing else ever comes here.
//!
//! Just before an image's constructors run, each is moved to a list and replaced by [`run_next`].
//! A constructor may open another library, whose own then go in front of the rest.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{c_char, c_int};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use crate::base::elf::{self, Constructor};
use crate::base::timeline::{self, Activity};

struct Waiting {
    function: Constructor,
    /// The function's address in the image's file.
    offset: usize,
    path: Rc<str>,
    is_last_before_main: bool,
}

thread_local! {
    /// The next to run is last. It is empty by the time that a thread ends.
    static WAITING: ManuallyDrop<RefCell<Vec<Waiting>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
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
    let waiting = functions.into_iter().rev().enumerate().map(|(index, function)| Waiting {
        function,
        offset: (function as usize).wrapping_sub(bias),
        path: path.clone(),
        is_last_before_main: index == 0 && !image.is_library,
    });
    WAITING.with(|list| list.borrow_mut().extend(waiting));
}

unsafe extern "C-unwind" fn run_next(
    count: c_int,
    arguments: *mut *mut c_char,
    environment: *mut *mut c_char,
) {
    let next = WAITING.with(|list| {
        let mut list = list.borrow_mut();
        let next = list.pop();
        if list.is_empty() {
            // The report would count its room among the runtime's tables.
            list.shrink_to_fit();
        }
        next
    });
    let Some(next) = next else { fatal!("a constructor was called twice while it was traced") };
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
