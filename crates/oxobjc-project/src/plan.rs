//! Turns a build into `build.ninja` and `compile_commands.json`.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

use crate::commands::{self, Toolchain};
use crate::model::{Build, Kind, LeftOut, Target, TestChoice};
use crate::ninja::{self, Ninja};
use crate::{disk, obstacles, placing};

const RULES: &str = "
rule compile
  command = $compiler $flags -MD -MF $out.d -c $in -o $out
  description = Compiling $name
  depfile = $out.d
  deps = gcc
rule archive
  command = rm -f $out && ar qcsD $out @$list
  description = Archiving $name
  rspfile = $list
  rspfile_content = $in
rule link
  command = $linker @$list $flags -o $out
  description = Linking $name
  rspfile = $list
  rspfile_content = $in
";

/// A build that is ready to run. No other can use its folder until this is dropped.
pub struct Plan {
    pub(crate) build: Build,
    /// Indexes of the targets to build, in order.
    pub(crate) needed: Vec<usize>,
    pub left_out: Vec<LeftOut>,
    /// The frameworks and libraries that the project links, and that are not here.
    pub not_linked: Vec<String>,
    _lock: File,
}

pub struct Product<'a> {
    pub name: &'a str,
    pub path: &'a Utf8Path,
    /// Its program or shared object, if it has one.
    pub image: Option<&'a Utf8Path>,
    /// Only a test bundle has this.
    pub tests: Option<&'a TestChoice>,
}

impl Build {
    pub fn plan(mut self, toolchain: &Toolchain) -> Result<Plan> {
        disk::create_folder(&self.folder)?;
        let lock =
            File::create(self.folder.join("lock")).and_then(|file| file.lock().map(|()| file));
        let lock = lock.with_context(|| format!("cannot lock {}", self.folder))?;
        self.drop_stale_modules(toolchain)?;
        for (path, map) in &self.header_maps {
            disk::write_if_changed(path, map.to_bytes())?;
        }
        self.targets.iter().try_for_each(placing::before_compiling)?;
        obstacles::leave_out(&mut self, toolchain)?;

        let (needed, left_out) = self.what_remains();
        let mut plan = Plan { build: self, needed, left_out, not_linked: Vec::new(), _lock: lock };
        plan.write(toolchain)?;
        Ok(plan)
    }

    /// clang would renew them itself, but several at once trip over a chain of stale modules.
    fn drop_stale_modules(&self, toolchain: &Toolchain) -> Result<()> {
        let cache = commands::module_cache(self);
        let stamp = cache.join("version");
        if cache.exists() && fs::read_to_string(&stamp).unwrap_or_default() != toolchain.version {
            fs::remove_dir_all(&cache).with_context(|| format!("cannot remove {cache}"))?;
        }
        disk::write_if_changed(&stamp, &toolchain.version)
    }

    /// The targets that the goals still need, and what has been left out of them.
    fn what_remains(&self) -> (Vec<usize>, Vec<LeftOut>) {
        let mut is_wanted: Vec<_> = self.targets.iter().map(|target| target.is_goal).collect();
        for (index, target) in self.targets.iter().enumerate().rev() {
            if is_wanted[index] && !target.is_lost() {
                target.dependencies.iter().for_each(|&it| is_wanted[it] = true);
            }
        }
        let wanted = self.targets.iter().enumerate().filter(|&(index, _)| is_wanted[index]);
        let needed = wanted.clone().filter(|it| !it.1.is_lost()).map(|it| it.0).collect();
        let mut seen = HashSet::new();
        let left_out = wanted.flat_map(|(_, target)| self.left_out_of(target));
        (needed, left_out.filter(|it| seen.insert(it.clone())).collect())
    }

    fn left_out_of(&self, target: &Target) -> Vec<LeftOut> {
        let shorten =
            |it: &LeftOut| LeftOut { what: self.shown(it.what.as_ref()).into(), ..it.clone() };
        let mut all: Vec<_> = target.left_out.iter().map(shorten).collect();
        if !target.is_lost() {
            return all;
        }
        // With nothing left of a target, one line serves for all that it has lost in one way.
        all.sort_by(|a, b| a.reason.cmp(&b.reason));
        let summary = |alike: &[LeftOut]| match alike.len() - 1 {
            0 => alike[0].clone(),
            others => LeftOut {
                what: format!("the target {} ({} and {others} more)", target.name, alike[0].what),
                reason: alike[0].reason.clone(),
            },
        };
        all.chunk_by(|a, b| a.reason == b.reason).map(summary).collect()
    }

    fn shown<'a>(&self, path: &'a Utf8Path) -> &'a str {
        path.strip_prefix(&self.root).unwrap_or(path).as_str()
    }
}

impl Plan {
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// Whether every goal has been left out.
    pub fn is_empty(&self) -> bool {
        self.needed.is_empty()
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = &Target> {
        self.needed.iter().map(|&index| &self.build.targets[index])
    }

    pub fn products(&self) -> impl Iterator<Item = Product<'_>> {
        let made = self.targets().filter(|it| it.has_binary() || it.product != it.binary);
        made.map(|target| Product {
            name: &target.name,
            path: &target.product,
            image: (target.has_binary() && target.kind != Kind::StaticLibrary)
                .then_some(&target.binary),
            tests: (target.has_binary() && target.kind == Kind::Tests).then_some(&target.tests),
        })
    }

    fn write(&mut self, toolchain: &Toolchain) -> Result<()> {
        let build = &self.build;
        let mut writer =
            Writer { build, toolchain, ninja: Ninja::new(RULES), database: Vec::new() };
        writer.ninja.words("linker", &toolchain.linker)?;
        for &index in self.needed.iter().filter(|&&index| build.targets[index].has_binary()) {
            let objects = writer.compile(index)?;
            self.not_linked.extend(writer.link(&build.targets[index], &objects)?);
        }
        self.not_linked.sort();
        self.not_linked.dedup();
        writer.ninja.write(&build.folder)?;
        let database = serde_json::to_vec_pretty(&writer.database)?;
        disk::write_if_changed(&build.folder.join("compile_commands.json"), database)
    }
}

struct Writer<'a> {
    build: &'a Build,
    toolchain: &'a Toolchain,
    ninja: Ninja,
    database: Vec<serde_json::Value>,
}

impl Writer<'_> {
    /// Gives the objects.
    fn compile(&mut self, index: usize) -> Result<Vec<Utf8PathBuf>> {
        let target = &self.build.targets[index];
        let mut compilers = BTreeMap::new();
        let mut objects = Vec::new();
        for source in target.sources.iter().chain(&target.generated) {
            let variable = format!("compiler_{index}_{}", source.language as u8);
            let compiler = match compilers.entry(source.language) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let words =
                        commands::compile(self.build, target, source.language, self.toolchain);
                    self.ninja.words(&variable, &words)?;
                    new.insert(words)
                }
            };
            let name = disk::plain_name(disk::stem(&source.path));
            let object = target.folder.join(format!("{name}-{}.o", disk::digest(&source.path)));
            let variables = [
                ("compiler", format!("${variable}")),
                ("flags", ninja::shell(&source.flags)?),
                ("name", ninja::text(self.build.shown(&source.path))?),
            ];
            self.ninja.edge(&object, "compile", [&[&source.path], &[]], &variables)?;
            let files = ["-c", source.path.as_str(), "-o", object.as_str()];
            let words = compiler.iter().chain(&source.flags).map(String::as_str).chain(files);
            self.database.push(json!({
                "directory": self.build.folder.as_str(),
                "file": source.path.as_str(),
                "arguments": words.collect::<Vec<_>>(),
            }));
            objects.push(object);
        }
        Ok(objects)
    }

    /// Gives the names of what the target asks for and cannot have.
    fn link(&mut self, target: &Target, objects: &[Utf8PathBuf]) -> Result<Vec<String>> {
        let objects: Vec<&Utf8Path> = objects.iter().map(AsRef::as_ref).collect();
        // Below the build folder, every name is plain.
        let list = target.folder.strip_prefix(&self.build.folder)?.join("objects.txt");
        let mut variables =
            vec![("name", ninja::text(disk::name(&target.product))?), ("list", list.into())];
        if target.kind == Kind::StaticLibrary {
            self.ninja.edge(&target.binary, "archive", [&objects, &[]], &variables)?;
            return Ok(Vec::new());
        }
        let link = commands::link(self.build, target, self.toolchain);
        variables.push(("flags", ninja::shell(&link.words)?));
        self.ninja.edge(&target.binary, "link", [&objects, &link.inputs], &variables)?;
        Ok(link.dropped)
    }
}
