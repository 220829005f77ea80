//! Compiles the overlay, `lib/oxobjc/overlay/PART/*.m`, into a library for one Foundation.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result};

use super::files::{self, Key};
use super::{Part, gnustep};
use crate::abi::Abi;
use crate::compiler::Compiler;
use crate::foundation::Foundation;
use crate::installation::Installation;
use crate::words::joined;

pub fn headers(installation: &Installation) -> PathBuf {
    installation.libraries.join("overlay/include")
}

pub struct Overlay<'a> {
    installation: &'a Installation,
    part: Part,
    abi: Abi,
    /// Where the library goes.
    folder: PathBuf,
    /// The start of its files' names.
    name: String,
    gnustep_headers: Vec<PathBuf>,
    /// The files that the linker must be given after the overlay.
    libraries: Vec<String>,
    /// Stands for everything that an object depends on but its own source.
    context: Key,
}

impl<'a> Overlay<'a> {
    /// For our own build of the part, which lies in `tree`.
    pub fn on_apple_abi(installation: &'a Installation, part: Part, tree: &Path) -> Result<Self> {
        let folder = tree.join("lib");
        let soname = format!("liboxobjc-{}.so.", part.gnustep_name());
        let names = files::list(&folder)?.into_iter().filter_map(|it| Some(it.file_name()?.into()));
        let own = names.filter_map(|name: OsString| name.into_string().ok());
        let own = own.filter(|name| name.starts_with(&soname));
        let trees = part.needs().map(|needed| needed.folder(installation)).chain([tree.into()]);
        Ok(Self {
            installation,
            part,
            abi: Abi::Apple,
            folder,
            name: format!("oxobjc-{}", part.lower_case()),
            gnustep_headers: trees.map(|tree| tree.join("include")).collect(),
            libraries: own.chain(part.needs().map(Part::script)).collect(),
            context: context(installation)?.with(gnustep::key(installation)?),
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
            part,
            abi: Abi::Foundation,
            folder: installation.libraries.clone(),
            name: format!("oxobjc-system-{}", part.lower_case()),
            gnustep_headers: vec![base.headers.clone()],
            // The program names Base, and a bundler may have renamed that copy.
            libraries: Vec::new(),
            context: context(installation)?.with(versions),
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

    fn sources(&self) -> PathBuf {
        self.installation.libraries.join(format!("overlay/{}", self.part))
    }

    fn key(&self) -> Result<String> {
        // How it is linked is decided in this file.
        let key = self.context.clone().with(include_str!("overlay.rs"));
        Ok(key.with_files(&self.sources(), |_| true)?.finish())
    }

    pub fn is_current(&self) -> Result<bool> {
        Ok(files::holds(&self.stamp(), &self.key()?))
    }

    /// `objects` is a folder that keeps them from one build to the next.
    pub fn build(&self, objects: &Path) -> Result<()> {
        let compiler = Compiler::choose(&self.abi.recipe())?;
        fs::create_dir_all(objects)?;
        let anchor = self.installation.libraries.join("overlay/anchor.c");
        let mut sources = files::list(&self.sources())?;
        sources.retain(|source| source.extension().is_some_and(|it| it == "m"));
        sources.push(anchor.clone());
        let compiled =
            in_parallel(&sources, |source| self.compile(&compiler, source, objects, None))?;

        let linked = tempfile::NamedTempFile::new_in(objects)?.into_temp_path();
        let mut link = compiler.command();
        link.arg("-shared").args(compiled).arg("-o").arg(&linked);
        link.args([&self.folder, &self.installation.libraries].map(|folder| joined("-L", folder)));
        link.arg(format!("-Wl,-soname,{},--disable-new-dtags,-rpath,$ORIGIN", self.soname()));
        link.args(["-Wl,-z,nostart-stop-gc", "-Wl,--no-as-needed"]);
        link.args(self.libraries.iter().map(|name| joined("-l:", name))).arg("-lobjc");
        files::run(link.args(["-Wl,--as-needed", "-lm"]))?;
        files::replace_file(&self.library(), files::read(&linked)?)?;

        if self.abi == Abi::Apple {
            let object = self.compile(&compiler, &anchor, objects, Some("-DREFER"))?;
            let name = format!("{}.o", self.name);
            files::replace_file(&self.folder.join(&name), files::read(&object)?)?;
            // GNU ld loses the bounds of a section if two libraries before the start object have it.
            let script = format!(
                "INPUT(oxobjc-start.o {name} {} {})\n",
                self.soname(),
                self.libraries.join(" ")
            );
            files::replace_file(&self.folder.join(self.part.script()), script)?;
        }
        files::replace_file(&self.stamp(), self.key()?)
    }

    fn compile(
        &self,
        compiler: &Compiler,
        source: &Path,
        objects: &Path,
        flag: Option<&str>,
    ) -> Result<PathBuf> {
        let text = files::read_text(source)?;
        let mut flags = self.abi.recipe().all_clang_flags();
        flags.extend(["-O2", "-fPIC", "-Wall", "-Werror"].map(String::from));
        flags.push(format!("-DOXOBJC_ANCHOR={}", self.name.replace('-', "_")));
        let own = text.lines().filter_map(|line| line.strip_prefix("//! flags:"));
        flags.extend(own.flat_map(str::split_whitespace).chain(flag).map(String::from));
        let key = self.context.clone().with(&text).with(flags.join(" ")).finish();
        let object = objects.join(key + ".o");
        if !object.exists() {
            let partial = tempfile::NamedTempFile::new_in(objects)?.into_temp_path();
            let mut command = compiler.command();
            command.arg("-Qunused-arguments").args(flags);
            command.arg(joined("-I", headers(self.installation)));
            command.arg(joined("-I", &self.installation.headers));
            command.args(self.gnustep_headers.iter().map(|folder| joined("-isystem", folder)));
            files::run(command.arg("-c").arg(source).arg("-o").arg(&partial))?;
            partial.persist(&object)?;
        }
        Ok(object)
    }
}

fn context(installation: &Installation) -> Result<Key> {
    let is_shared = |path: &Path| path.extension().is_none_or(|it| it != "m");
    let key = Key::default().with_files(&installation.headers, is_shared)?;
    key.with_files(&installation.libraries.join("overlay"), is_shared)
}

/// The results are in the order of the inputs, which is the order in which categories are attached.
fn in_parallel(
    inputs: &[PathBuf],
    work: impl Fn(&Path) -> Result<PathBuf> + Sync,
) -> Result<Vec<PathBuf>> {
    let mut results = Vec::from_iter(inputs.iter().map(|_| None));
    let queue = Mutex::new(inputs.iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                while let Some((input, result)) = next() {
                    *result = Some(work(input));
                }
            });
        }
    });
    results.into_iter().map(|result| result.context("a compilation was lost")?).collect()
}
