//! Turns a source file and its parts into an executable, libraries and plug-ins.

use crate::cache::Toolchain;
use crate::{Abi, Source, Stage, repository};
use anyhow::Result;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// One program's build for one ABI and optimization level.
#[derive(Clone)]
pub struct Build {
    stage: Stage,
    abi: &'static Abi,
    level: &'static str,
    directory: PathBuf,
}

impl Build {
    /// `name` must differ from that of every other program.
    pub fn new(stage: &Stage, name: &str, abi: &'static Abi, level: &'static str) -> Result<Build> {
        Ok(Build {
            stage: stage.clone(),
            abi,
            level,
            directory: stage.work_dir(format!("{name}/{}{level}", abi.name))?,
        })
    }

    pub fn abi(&self) -> &'static Abi {
        self.abi
    }

    /// Where the executable and its plug-ins are put.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Brings the executable up to date and returns its path.
    pub fn program(&self, source: &Source) -> Result<PathBuf> {
        // Plug-ins subclass and extend the executable's classes.
        self.link(source, "-rdynamic", &source.stem())
    }

    /// Writes `text` to a file named `name`, whose extension gives the language, and builds it.
    pub fn generated_program(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.directory.join(name);
        std::fs::write(&path, text)?;
        self.program(&Source::read(&path)?)
    }

    /// Brings a shared library up to date and returns its path.
    pub fn library(&self, source: &Source) -> Result<PathBuf> {
        self.link(source, "-shared", &format!("{}.so", source.stem()))
    }

    fn toolchain(&self) -> Result<Toolchain> {
        Toolchain::of(self.stage.cc(self.abi))
    }

    fn for_part(&self, part: &Source) -> Build {
        Build { abi: part.abi.unwrap_or(self.abi), ..self.clone() }
    }

    fn compile(&self, source: &Source, position_independent: bool) -> Result<PathBuf> {
        let object = self.directory.join(format!("{}.o", source.stem()));
        let mut command = self.stage.cc(self.abi);
        command
            .args([self.level, "-g", "-Wall", "-Werror"])
            .args(position_independent.then_some("-fPIC"))
            .args(source.needs("arc").then_some("-fobjc-arc"))
            .args(source.needs("blocks").then_some("-fblocks"))
            .args(self.abi.defines())
            .args(&source.flags)
            .arg("-I")
            .arg(repository().join("tests/support"))
            .arg(&source.path);
        self.toolchain()?.compile(&object, command)?;
        Ok(object)
    }

    fn link(&self, source: &Source, kind: &str, file_name: &str) -> Result<PathBuf> {
        let this = self.for_part(source);
        let output = this.directory.join(file_name);
        let is_static = source.link_flags.iter().any(|flag| flag == "-static");
        let units = || iter::once(source).chain(&source.objects);

        let mut command = this.stage.cc(this.abi);
        command.args((!is_static).then_some(kind));
        for unit in units() {
            command.arg(this.for_part(unit).compile(unit, kind == "-shared")?);
        }
        // A library that holds only categories has no symbol for the linker to need.
        command.arg("-Wl,--push-state,--no-as-needed");
        for library in &source.libraries {
            command.arg(this.library(library)?);
        }
        command.arg("-Wl,--as-needed");
        let mut roots = Vec::new();
        for unit in units() {
            roots.extend(this.for_part(unit).root_class(is_static)?);
        }
        roots.dedup();
        let has_own_cxx = source.link_flags.iter().any(|flag| flag == "-static-libstdc++");
        command
            .args(roots)
            .args((units().any(Source::is_cxx) && !has_own_cxx).then_some("-lstdc++"))
            .args(["-lm", "-Wl,--pop-state", "-pthread"])
            .args(&source.link_flags);
        this.toolchain()?.link(&output, command)?;

        for plugin in &source.plugins {
            this.library(plugin)?;
        }
        Ok(output)
    }

    /// The file that defines `Root`, which all the programs of one ABI share.
    fn root_class(&self, is_static: bool) -> Result<Option<PathBuf>> {
        static ONE_BUILDER: Mutex<()> = Mutex::new(());
        if !self.abi.has_test_root() {
            return Ok(None);
        }
        let _turn = ONE_BUILDER.lock();
        let build = Build::new(&self.stage, "support", self.abi, "-O2")?;
        let source = Source::read(&repository().join("tests/support/root.m"))?;
        let object = build.compile(&source, true)?;
        if is_static {
            return Ok(Some(object));
        }
        let library = build.directory.join("root.so");
        let mut command = self.stage.cc(self.abi);
        command.arg("-shared").arg(object);
        self.toolchain()?.link(&library, command)?;
        Ok(Some(library))
    }
}
