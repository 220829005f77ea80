//! Gathers the images of a process, and puts them in the order in which they start.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use oxobjc_abi::order::{darwin_initialization_order, initialization_order};

use crate::files::Files;
use crate::image::{Format, Image};
use crate::ipa::{self, Ipa};
use crate::search::Search;
use crate::{Arch, Map, binary, bundle, limits};

#[derive(Default)]
pub struct Process {
    pub images: Vec<Image>,
    /// For each image, which image meets each of its needs, if any was found.
    pub needs: Vec<Vec<Option<usize>>>,
    /// The launch, then each later `dlopen`.
    pub batches: Vec<Batch>,
}

pub struct Batch {
    /// As the dynamic linker finds them, which is how it searches them for symbols.
    pub found: Vec<usize>,
    /// As their classes and categories of Apple's ABI are read.
    pub mapped: Vec<usize>,
    /// As their constructors run.
    pub started: Vec<usize>,
}

impl Process {
    pub fn open(paths: &[PathBuf], arch: Option<Arch>) -> Result<Self> {
        let mut gatherer = Gatherer { arch, ..Gatherer::default() };
        for path in paths {
            for binary in gatherer.binaries_of(path)? {
                gatherer.add(&binary)?;
            }
        }
        let images = &gatherer.process.images;
        let mut roots: Vec<_> = (0..images.len()).collect();
        roots.sort_by_key(|&root| !images[root].is_executable);
        if let [first, second, ..] = roots[..]
            && images[second].is_executable
        {
            let [first, second] = [first, second].map(|root| images[root].path.display());
            bail!(
                "{first} and {second} are both programs, so they never share a process; name one at a time"
            );
        }
        for root in roots {
            gatherer.follow(root)?;
        }
        Ok(gatherer.process)
    }

    /// Images that are opened one after the other, with none of their dependencies.
    pub fn of(images: Vec<Image>) -> Self {
        let alone = |image| Batch { found: vec![image], mapped: vec![image], started: vec![image] };
        Self {
            needs: images.iter().map(|image| vec![None; image.needs.len()]).collect(),
            batches: (0..images.len()).map(alone).collect(),
            images,
        }
    }

    fn batch_of(&self, found: Vec<usize>) -> Batch {
        let positions: Map<_, _> = found.iter().zip(0..).collect();
        let earlier = |&image: &usize| {
            let needs = self.needs[image].iter().zip(&self.images[image].needs);
            let needs = needs.filter(|(_, need)| !need.is_upward);
            needs.filter_map(|(other, _)| positions.get(&other.as_ref()?).copied()).collect()
        };
        let needs: Vec<Vec<usize>> = found.iter().map(earlier).collect();
        let images = |order: Vec<usize>| Vec::from_iter(order.iter().map(|&at| found[at]));
        let mapped = images(initialization_order(&needs));
        let started = match self.images[found[0]].format {
            Format::Elf => mapped.clone(),
            Format::MachO => images(darwin_initialization_order(&needs)),
        };
        Batch { found, mapped, started }
    }
}

#[derive(Default)]
struct Gatherer {
    process: Process,
    arch: Option<Arch>,
    files: Files,
    search: Search,
    by_identity: Map<PathBuf, usize>,
    by_name: Map<PathBuf, usize>,
    /// For each image that is in a batch, the one that first needed it.
    loaders: Map<usize, Option<usize>>,
}

impl Gatherer {
    fn binaries_of(&mut self, path: &Path) -> Result<Vec<PathBuf>> {
        if path.is_dir() {
            return bundle::binaries(&self.files, path);
        }
        let contents = self.files.read(path)?;
        if !ipa::is_zip(&contents) {
            return Ok(vec![path.to_owned()]);
        }
        let ipa = Ipa::new(contents).with_context(|| path.display().to_string())?;
        self.files.mount(path, ipa);
        bundle::binaries(&self.files, &bundle::application(&self.files, path)?)
    }

    fn add(&mut self, path: &Path) -> Result<usize> {
        let identity = self.files.identity(path).unwrap_or(path.to_owned());
        if let Some(&known) = self.by_identity.get(&identity) {
            return Ok(known);
        }
        let index = self.process.images.len();
        ensure!(index < limits::IMAGES, "the process has more than the limit of {index} images");
        let image = binary::read(path, &self.files.read(path)?, self.arch)?;
        if let Some(first) =
            self.process.images.first().filter(|first| first.format != image.format)
        {
            let (path, other) = (path.display(), first.path.display());
            bail!(
                "{path} is {} and {other} is {}, so they never share a process",
                image.format,
                first.format
            );
        }
        self.arch = Some(image.arch);
        self.by_identity.insert(identity, index);
        if let Some(name) = &image.name {
            self.by_name.entry(name.clone()).or_insert(index);
        }
        self.process.images.push(image);
        self.process.needs.push(Vec::new());
        Ok(index)
    }

    /// Makes a batch of an image and of whatever it needs that is not in one yet.
    fn follow(&mut self, root: usize) -> Result<()> {
        if self.loaders.contains_key(&root) {
            return Ok(());
        }
        // What opens a library later lends it its search paths, and is taken to be the program.
        let program = self.process.batches.first().map(|batch| batch.found[0]);
        self.loaders
            .insert(root, program.filter(|&first| self.process.images[first].is_executable));
        let mut found = vec![root];
        let mut next = 0;
        while let Some(&image) = found.get(next) {
            for need in 0..self.process.images[image].needs.len() {
                let library = self.find(image, need)?;
                self.process.needs[image].push(library);
                if let Some(library) = library.filter(|library| !self.loaders.contains_key(library))
                {
                    self.loaders.insert(library, Some(image));
                    found.push(library);
                }
            }
            next += 1;
        }
        self.process.batches.push(self.process.batch_of(found));
        Ok(())
    }

    fn find(&mut self, image: usize, need: usize) -> Result<Option<usize>> {
        let images = &self.process.images;
        let name = images[image].needs[need].name.clone();
        if let Some(&known) = self.by_name.get(&name) {
            return Ok(Some(known));
        }
        let loaders = std::iter::successors(Some(image), |image| self.loaders[image]);
        let loaders: Vec<_> = loaders.map(|image| &images[image]).collect();
        let candidates = self.search.candidates(&self.files, &name, &loaders);
        let Some(path) = candidates.iter().find(|path| self.suits(path, &images[image])) else {
            return Ok(None);
        };
        let library = self.add(path)?;
        // dyld's names are relative to the image that uses them.
        if self.process.images[image].format == Format::Elf {
            self.by_name.insert(name, library);
        }
        Ok(Some(library))
    }

    /// ld.so passes over a library for another processor, but not over a damaged one.
    fn suits(&self, path: &Path, loader: &Image) -> bool {
        let is_foreign = |bytes: &[u8]| crate::elf::is_for_another_processor(bytes, loader.arch);
        self.files.identity(path).is_some()
            && !(loader.format == Format::Elf
                && self.files.read(path).is_ok_and(|bytes| is_foreign(&bytes)))
    }
}
