//! Where each dynamic linker looks for a library.

use std::cell::OnceCell;
use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::Platform;
use crate::image::{Format, Image};
use crate::inputs::files::{Files, absolute, enclosing, folder_of};

const SYSTEM_FOLDERS: [&str; 4] = ["/lib64", "/usr/lib64", "/lib", "/usr/lib"];

/// A place where a library may be.
pub enum Candidate {
    /// From the folder of an image.
    Relative(PathBuf),
    /// On the machine that runs the program.
    Fixed(PathBuf),
}

impl Candidate {
    pub fn path(&self) -> &Path {
        let (Self::Relative(path) | Self::Fixed(path)) = self;
        path
    }

    /// `folder` is from the root.
    pub fn is_inside(&self, folder: &Path) -> bool {
        matches!(self, Self::Relative(path) if absolute(path).starts_with(folder))
    }

    /// An app on a device has only its bundle, whatever lies around that on this machine.
    pub fn is_open_to(&self, program: &Image) -> bool {
        !program.platform.is_some_and(Platform::is_device)
            || enclosing(&program.path, &["app"]).is_none_or(|app| self.is_inside(&app))
    }
}

/// Whether it is one of this machine's libraries, or of the runtime's, with no Objective-C.
pub fn is_system(image: &Image) -> bool {
    let name = image.name.as_deref().unwrap_or(Path::new("")).as_os_str().as_bytes();
    let is_runtime = name.starts_with(b"liboxobjc") || name.starts_with(b"libobjc.so");
    let is_installed = SYSTEM_FOLDERS.iter().any(|folder| image.path.starts_with(folder));
    image.format == Format::Elf && image.units.is_empty() && (is_runtime || is_installed)
}

#[derive(Default)]
pub struct Search {
    cache: OnceCell<Vec<u8>>,
}

impl Search {
    /// The paths to try, in order. `loaders` is the image that needs the library, then the one that
    /// needed that image, and so on.
    pub fn candidates(&self, files: &Files, name: &Path, loaders: &[&Image]) -> Vec<Candidate> {
        match loaders[0].format {
            Format::Elf => {
                self.for_ld_so(files, name, loaders).into_iter().map(Candidate::Fixed).collect()
            }
            Format::MachO => for_dyld(files, name, loaders),
        }
    }

    fn for_ld_so(&self, files: &Files, name: &Path, loaders: &[&Image]) -> Vec<PathBuf> {
        let expand = |image: &Image, path: &Path| {
            let rest = path.strip_prefix("$ORIGIN").or(path.strip_prefix("${ORIGIN}"));
            match rest {
                Ok(rest) if image.is_executable => files.real_folder(&image.path).join(rest),
                Ok(rest) => folder_of(&image.path).join(rest),
                Err(_) => path.to_owned(),
            }
        };
        let image = loaders[0];
        if name.as_os_str().as_bytes().contains(&b'/') {
            return vec![expand(image, name)];
        }
        let mut folders = Vec::new();
        if image.runpaths.is_empty() {
            for loader in loaders.iter().filter(|loader| loader.runpaths.is_empty()) {
                folders.extend(loader.rpaths.iter().map(|path| expand(loader, path)));
            }
        }
        if let Some(list) = env::var_os("LD_LIBRARY_PATH").filter(|list| !list.is_empty()) {
            folders.extend(env::split_paths(&list));
        }
        folders.extend(image.runpaths.iter().map(|path| expand(image, path)));
        let cache = self.cache.get_or_init(|| fs::read("/etc/ld.so.cache").unwrap_or_default());
        (folders.iter().map(|folder| folder.join(name)))
            .chain(cached(cache, name.as_os_str().as_bytes()))
            .chain(SYSTEM_FOLDERS.map(|folder| Path::new(folder).join(name)))
            .collect()
    }
}

/// The paths that glibc's cache gives for a name.
fn cached<'a>(cache: &'a [u8], name: &'a [u8]) -> impl Iterator<Item = PathBuf> + 'a {
    const MAGIC: &[u8] = b"glibc-ld.so.cache1.1";
    const HEADER_BYTES: usize = 48;
    const ENTRY_BYTES: usize = 24;
    let number = |at: usize| Some(u32::from_ne_bytes(*cache.get(at..)?.first_chunk()?) as usize);
    let text =
        move |at| CStr::from_bytes_until_nul(cache.get(number(at)?..)?).ok().map(CStr::to_bytes);
    let count = number(MAGIC.len()).filter(|_| cache.starts_with(MAGIC));
    // An entry is its flags, then the offsets of the name and of the path.
    let entries = (0..count.unwrap_or(0)).map(|index| HEADER_BYTES + index * ENTRY_BYTES);
    entries
        .filter(move |entry| text(entry + 4) == Some(name))
        .filter_map(move |entry| Some(OsStr::from_bytes(text(entry + 8)?).into()))
}

fn for_dyld(files: &Files, name: &Path, loaders: &[&Image]) -> Vec<Candidate> {
    let executable = loaders.iter().find(|image| image.is_executable);
    let expand = |image: &Image, path: &Path| {
        if let Ok(rest) = path.strip_prefix("@loader_path") {
            Some(Candidate::Relative(files.real_folder(&image.path).join(rest)))
        } else if let Ok(rest) = path.strip_prefix("@executable_path") {
            Some(Candidate::Relative(files.real_folder(&executable?.path).join(rest)))
        } else {
            Some(Candidate::Fixed(path.to_owned()))
        }
    };
    let Ok(rest) = name.strip_prefix("@rpath") else {
        return Vec::from_iter(expand(loaders[0], name));
    };
    let paths =
        loaders.iter().flat_map(|it| it.rpaths.iter().map(move |path| (it, path.join(rest))));
    paths.filter_map(|(loader, path)| expand(loader, &path)).collect()
}
