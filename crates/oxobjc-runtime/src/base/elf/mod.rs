//! What the dynamic linker knows of the loaded images.

pub mod symbols;

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::ops::Range;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{self, Path};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use libc::{Elf64_Phdr, dl_phdr_info};
use oxobjc_abi::Text;

const DT_NEEDED: usize = 1;
pub(super) const DT_STRTAB: usize = 5;
const DT_SONAME: usize = 14;
const DT_INIT_ARRAY: usize = 25;
const DT_INIT_ARRAYSZ: usize = 27;

/// It is given the arguments of `main` and the environment.
pub type Constructor = unsafe extern "C-unwind" fn(c_int, *mut *mut c_char, *mut *mut c_char);

/// A loaded executable or library.
#[derive(Clone)]
pub struct Image {
    /// As the dynamic linker has it, which may be relative to a folder that the program has left.
    pub path: CString,
    pub is_library: bool,
    /// Not so for a program that was given to the dynamic linker as an argument.
    is_the_kernels_executable: bool,
    pub addresses: Range<usize>,
    /// The segments that are never written to.
    pub constant: Vec<Range<usize>>,
}

/// One loaded executable or library, for the length of a visit.
pub struct Object<'a>(&'a dl_phdr_info);

/// Visits every object, in the order that the dynamic linker found them.
#[allow(unsafe_code)]
pub fn each_object(mut visit: impl FnMut(Object<'_>)) {
    unsafe extern "C" fn step(info: *mut dl_phdr_info, _: usize, visit: *mut c_void) -> c_int {
        // SAFETY: both are what `dl_iterate_phdr` was given or gives.
        unsafe { (*visit.cast::<&mut dyn FnMut(Object<'_>)>())(Object(&*info)) };
        0
    }
    let mut visit: &mut dyn FnMut(Object<'_>) = &mut visit;
    // SAFETY: `step` takes this kind of data.
    unsafe { libc::dl_iterate_phdr(Some(step), (&raw mut visit).cast()) };
}

#[allow(unsafe_code)]
impl Object<'_> {
    fn segments(&self, kind: u32) -> impl Iterator<Item = (&Elf64_Phdr, Range<usize>)> {
        // SAFETY: the dynamic linker gives the headers and their number.
        let headers =
            unsafe { std::slice::from_raw_parts(self.0.dlpi_phdr, self.0.dlpi_phnum.into()) };
        headers.iter().filter(move |header| header.p_type == kind).map(|header| {
            let start = self.0.dlpi_addr.wrapping_add(header.p_vaddr) as usize;
            (header, start..start + header.p_memsz as usize)
        })
    }

    pub fn contains(&self, address: usize) -> bool {
        self.segments(libc::PT_LOAD).any(|(_, range)| range.contains(&address))
    }

    /// The path of a library. The executable has none here.
    fn library_path(&self) -> Option<Text<'_>> {
        // SAFETY: the name lasts as long as the object, which cannot go during a visit.
        unsafe { Text::from_ptr(self.0.dlpi_name) }.filter(|name| !name.to_bytes().is_empty())
    }

    pub fn addresses(&self) -> Range<usize> {
        let loaded = self.segments(libc::PT_LOAD).map(|(_, range)| range);
        loaded.reduce(|all, next| all.start..next.end).unwrap_or(0..0)
    }

    /// What the dynamic linker makes read-only once it has relocated it.
    pub(super) fn protected_after_relocation(&self) -> Range<usize> {
        self.segments(libc::PT_GNU_RELRO).next().map_or(0..0, |(_, range)| range)
    }

    pub fn image(&self) -> Image {
        // SAFETY: the kernel puts the executable's path on the initial stack.
        let executable = || unsafe { Text::from_ptr(libc::getauxval(libc::AT_EXECFN) as *const _) };
        // SAFETY: `getauxval` takes any number.
        let has_interpreter = unsafe { libc::getauxval(libc::AT_BASE) } != 0;
        let wants_interpreter = self.segments(libc::PT_INTERP).next().is_some();
        Image {
            path: self.library_path().or_else(executable).map_or(c"", Text::as_c_str).into(),
            is_library: self.library_path().is_some(),
            is_the_kernels_executable: self.library_path().is_none()
                && has_interpreter == wants_interpreter,
            addresses: self.addresses(),
            constant: self
                .segments(libc::PT_LOAD)
                .filter(|(header, _)| header.p_flags & libc::PF_W == 0)
                .map(|(_, range)| range)
                .collect(),
        }
    }

    /// Where the note with this owner leads. Its payload is the distance from itself to there.
    pub fn note_target(&self, owner: &[u8]) -> Option<usize> {
        self.segments(libc::PT_NOTE).find_map(|(header, range)| {
            let alignment = header.p_align.max(4) as usize;
            // SAFETY: a note segment is part of a loaded one.
            let mut rest: &[u8] =
                unsafe { std::slice::from_raw_parts(range.start as *const u8, range.len()) };
            loop {
                let field = |index: usize| {
                    Some(u32::from_ne_bytes(*rest.get(index * 4..)?.first_chunk()?) as usize)
                };
                let name = 12..12 + field(0)?;
                let payload = name.end.next_multiple_of(alignment);
                if rest.get(name)? == owner {
                    let payload = rest.get(payload..)?.first_chunk()?;
                    let distance = i32::from_ne_bytes(*payload) as isize;
                    return Some(payload.as_ptr().addr().wrapping_add_signed(distance));
                }
                rest = rest.get((payload + field(1)?).next_multiple_of(alignment)..)?;
            }
        })
    }

    pub(super) fn dynamic_values(&self, tag: usize) -> impl Iterator<Item = usize> {
        self.segments(libc::PT_DYNAMIC).flat_map(move |(_, range)| {
            // SAFETY: the dynamic segment is loaded, and is pairs of words.
            let entries: &[[usize; 2]] =
                unsafe { std::slice::from_raw_parts(range.start as *const _, range.len() / 16) };
            entries
                .iter()
                .take_while(|entry| entry[0] != 0)
                .filter(move |entry| entry[0] == tag)
                .map(|entry| entry[1])
        })
    }

    /// How far the object lies from the addresses that it was linked for.
    pub fn bias(&self) -> usize {
        self.0.dlpi_addr as usize
    }

    /// The address of the table that the dynamic segment names with this tag.
    pub(super) fn dynamic_address(&self, tag: usize) -> Option<usize> {
        let address = self.dynamic_values(tag).next()?;
        // The dynamic linker relocates these entries, unless the segment is read-only.
        Some(if self.contains(address) { address } else { address + self.bias() })
    }

    fn dynamic_strings(&self, tag: usize) -> impl Iterator<Item = Vec<u8>> {
        let table = self.dynamic_address(DT_STRTAB);
        // SAFETY: these tags' values are offsets into the string table.
        let text = move |offset: usize| unsafe { Text::from_ptr((table? + offset) as *const _) };
        self.dynamic_values(tag).filter_map(text).map(|text| text.to_bytes().to_vec())
    }

    /// The names under which this object's dependencies were asked for.
    pub fn needs(&self) -> Vec<Vec<u8>> {
        self.dynamic_strings(DT_NEEDED).collect()
    }

    /// The names under which another object may have asked for this one.
    pub fn names(&self) -> Vec<Vec<u8>> {
        let path = self.library_path().map_or(&[][..], |path| path.to_bytes());
        self.dynamic_strings(DT_SONAME).chain([path.to_vec(), file_name(path).to_vec()]).collect()
    }

    /// Puts one function in the place of every constructor, and returns those in order.
    ///
    /// # Safety
    /// The object has been relocated, nothing is reading its constructors, and the function can
    /// stand in for each.
    pub unsafe fn replace_constructors(&self, function: Constructor) -> Vec<Constructor> {
        let value = |tag| self.dynamic_values(tag).next();
        let Some((address, size)) = value(DT_INIT_ARRAY).zip(value(DT_INIT_ARRAYSZ)) else {
            return Vec::new();
        };
        let (first, count) = (self.bias().wrapping_add(address), size / size_of::<Constructor>());
        // SAFETY: the dynamic segment gives the place and the size of a loaded array of functions.
        let old = unsafe { std::slice::from_raw_parts(first as *const _, count) }.to_vec();
        // SAFETY: the dynamic linker wrote these words, and the rest is this function's contract.
        unsafe {
            symbols::overwrite(first, count, function as *mut u8, self.protected_after_relocation())
        };
        old
    }

    /// Says so, once, if this is another Objective-C runtime.
    pub fn warn_if_rival(&self) {
        static WARNED: AtomicBool = AtomicBool::new(false);
        if let Some(path) = self.library_path()
            && file_name(path.to_bytes()).starts_with(b"libobjc.so")
            && !self.contains(ptr::from_ref(&WARNED).addr())
            && !WARNED.swap(true, Relaxed)
        {
            warn!(
                "another Objective-C runtime is loaded, {path}; classes cannot be shared with it"
            );
        }
    }
}

fn file_name(path: &[u8]) -> &[u8] {
    path.rsplit(|&byte| byte == b'/').next().unwrap_or(path)
}

pub fn image_at(address: usize) -> Option<Image> {
    let mut found = None;
    each_object(|object| {
        object.warn_if_rival();
        if object.contains(address) {
            found = Some(object.image());
        }
    });
    found
}

#[allow(unsafe_code)]
impl Image {
    /// Keeps `dlclose` from unloading a library, and gives a handle for it. An executable has none.
    ///
    /// Only the image's own constructor may call this: opening a library runs any constructors that it
    /// is still waiting for. No runtime lock may be held, as it takes the dynamic linker's.
    pub fn keep_loaded(&self) -> Option<ptr::NonNull<c_void>> {
        let flags = libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE;
        // SAFETY: the path is a C string, and with these flags no new code is loaded.
        ptr::NonNull::new(
            self.is_library.then(|| unsafe { libc::dlopen(self.path.as_ptr(), flags) })?,
        )
    }

    /// A path that still leads to the file after the program has changed its folder.
    pub fn absolute_path(&self) -> CString {
        let given = Path::new(OsStr::from_bytes(self.path.to_bytes()));
        // The executable's own path may be that of a script, or have been relative for a long time.
        let running = self.is_the_kernels_executable.then(std::env::current_exe);
        let found = running
            .and_then(Result::ok)
            .or_else(|| given.is_relative().then(|| path::absolute(given).ok())?);
        let found = found.and_then(|path| CString::new(path.into_os_string().into_vec()).ok());
        found.unwrap_or_else(|| self.path.clone())
    }
}

/// Some address inside the object that a handle stands for.
///
/// # Safety
/// The handle came from `dlopen`.
#[allow(unsafe_code)]
pub unsafe fn address_in(handle: ptr::NonNull<c_void>) -> usize {
    /// The start of `struct link_map`: the load bias, the path and the dynamic section's address.
    type LinkMap = [usize; 3];
    let mut map: Option<&LinkMap> = None;
    // SAFETY: the handle came from `dlopen`, and this request stores a pointer to the link map.
    unsafe { libc::dlinfo(handle.as_ptr(), libc::RTLD_DI_LINKMAP, (&raw mut map).cast()) };
    map.map_or(0, |&[_, _, dynamic]| dynamic)
}
