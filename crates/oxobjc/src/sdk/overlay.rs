//! Builds one of the overlay's libraries for one Foundation.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files::{self, Key};
use super::objects::Objects;
use super::{Library, Part, gnustep};
use crate::abi::Abi;
use crate::arguments::is_source;
use crate::compiler::Compiler;
use crate::foundation::Foundation;
use crate::installation::Installation;
use crate::words::joined;

pub fn headers(installation: &Installation) -> PathBuf {
    installation.libraries.join("overlay/include")
}

pub struct Overlay<'a> {
    installation: &'a Installation,
    library: Library,
    abi: Abi,
    /// Where the library goes.
    folder: PathBuf,
    /// The start of its files' names.
    name: String,
    gnustep_headers: Vec<PathBuf>,
    /// The files that the linker must be given after the overlay.
    libraries: Vec<String>,
    /// Stands for the GNUstep that it is built against.
    context: Key,
}

impl<'a> Overlay<'a> {
    /// For our own build of its part, which lies in `tree`.
    pub fn on_apple_abi(
        installation: &'a Installation,
        library: Library,
        tree: &Path,
    ) -> Result<Self> {
        let (part, folder) = (library.part(), tree.join("lib"));
        let soname = format!("liboxobjc-{}.so.", part.gnustep_name());
        let names = files::list(&folder)?.into_iter().filter_map(|it| Some(it.file_name()?.into()));
        let own = names.filter_map(|name: OsString| name.into_string().ok());
        let own = own.filter(|name| library == part.overlay() && name.starts_with(&soname));
        let trees = part.needs().map(|needed| needed.folder(installation)).chain([tree.into()]);
        Ok(Self {
            installation,
            library,
            abi: Abi::Apple,
            folder,
            name: library.stem(),
            gnustep_headers: trees.map(|tree| tree.join("include")).collect(),
            libraries: own.chain(library.needs().map(Library::script)).collect(),
            context: Key::default().with(gnustep::key(installation)?),
        })
    }

    /// For the system's GNUstep, which `--abi foundation` uses.
    pub fn on_system(
        installation: &'a Installation,
        part: Part,
        base: &Foundation,
    ) -> Result<Self> {
        let versions = files::read(&base.headers.join("GNUstepBase/GSConfig.h"))?;
        Ok(Self {
            installation,
            library: part.overlay(),
            abi: Abi::Foundation,
            folder: installation.libraries.clone(),
            name: format!("oxobjc-system-{}", part.lower_case()),
            gnustep_headers: vec![base.headers.clone()],
            // The program names Base, and a bundler may have renamed that copy.
            libraries: Vec::new(),
            context: Key::default().with(versions),
        })
    }

    pub fn library(&self) -> PathBuf {
        self.folder.join(self.soname())
    }

    pub fn soname(&self) -> String {
        format!("lib{}.so.0", self.name)
    }

    fn stamp(&self) -> PathBuf {
        self.folder.join(format!("{}.key", self.name))
    }

    fn top(&self) -> PathBuf {
        self.installation.libraries.join("overlay")
    }

    fn key(&self) -> Result<String> {
        // How it is linked is decided in this file.
        let key = self.context.clone().with(include_str!("overlay.rs"));
        Ok(key.with_files(&self.installation.headers)?.with_files(&self.top())?.finish())
    }

    pub fn is_current(&self) -> Result<bool> {
        Ok(files::holds(&self.stamp(), &self.key()?))
    }

    /// `cache` is a folder that keeps the objects from one build to the next.
    pub fn build(&self, cache: &Path) -> Result<()> {
        let compiler = Compiler::choose(&self.abi.recipe())?;
        fs::create_dir_all(cache)?;
        let objects = self.objects(&compiler, cache)?;
        let anchor = self.top().join("anchor.c");
        let mut sources = Vec::new();
        // Debian has a Core Foundation of its own, CoreBase, which a program may bring.
        let is_wanted = |folder: &&&str| self.abi == Abi::Apple || **folder != "CoreFoundation";
        for folder in self.library.folders().iter().filter(is_wanted) {
            sources.extend(
                files::list(&self.top().join(folder))?.into_iter().filter(|it| is_source(it)),
            );
        }
        sources.push(anchor.clone());

        let linked = tempfile::NamedTempFile::new_in(cache)?.into_temp_path();
        let mut link = compiler.command();
        link.arg("-shared").args(objects.compile_all(&sources)?).arg("-o").arg(&linked);
        link.args([&self.folder, &self.installation.libraries].map(|folder| joined("-L", folder)));
        link.arg(format!("-Wl,-soname,{},--disable-new-dtags,-rpath,$ORIGIN", self.soname()));
        link.args(["-Wl,-z,nostart-stop-gc", "-Wl,--no-as-needed"]);
        link.args(self.libraries.iter().map(|name| joined("-l:", name))).arg("-lobjc");
        link.args(["-Wl,--as-needed", "-lSystem", "-lm"]);
        if self.abi == Abi::Apple {
            link.args(["-licui18n", "-licuuc"]);
        }
        files::run(&mut link)?;
        files::replace_file(&self.library(), files::read(&linked)?)?;

        if self.abi == Abi::Apple {
            let object = objects.compile(&anchor, Some("-DREFER"))?;
            let name = format!("{}.o", self.name);
            files::replace_file(&self.folder.join(&name), files::read(&object)?)?;
            // GNU ld loses the bounds of a section if two libraries before the start object have it.
            let script = format!(
                "INPUT(oxobjc-start.o {name} {} {})\n",
                self.soname(),
                self.libraries.join(" ")
            );
            files::replace_file(&self.folder.join(self.library.script()), script)?;
        }
        files::replace_file(&self.stamp(), self.key()?)
    }

    fn objects<'b>(&self, compiler: &'b Compiler, folder: &'b Path) -> Result<Objects<'b>> {
        let mut flags = self.abi.recipe().all_clang_flags();
        flags.extend(["-O2", "-fPIC", "-Wall", "-Werror", "-DOXOBJC_FOUNDATION"].map(String::from));
        flags.push(format!("-DOXOBJC_ANCHOR={}", self.name.replace('-', "_")));
        let ours = [headers(self.installation), self.installation.headers.clone()];
        let mut search_flags = Vec::from(ours.map(|folder| joined("-I", folder)));
        search_flags.extend(self.gnustep_headers.iter().map(|folder| joined("-isystem", folder)));
        search_flags.push(joined("-isystem", self.installation.darwin_headers()));
        let mut headers = files::walk(&self.installation.headers)?;
        headers.extend(files::walk(&self.top())?);
        let context = self.context.clone();
        Ok(Objects { compiler, folder, flags, search_flags, context, headers })
    }
}
