//! Gathers the images of a process, as the dynamic linker would.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::binary::{self, Refusal};
use crate::image::{Format, Image};
use crate::inputs::files::{enclosing, normalize};
use crate::inputs::{self, Files, Found, Role};
use crate::process::Process;
use crate::search::{Candidate, Search};
use crate::{Absence, Gap, Map, Omission, Options, limits};

/// The process that these paths make up, and what else they hold. `is_nested` says that they were
/// found inside an app.
pub fn gather(
    files: &mut Files,
    paths: &[PathBuf],
    options: &Options,
    is_nested: bool,
) -> Result<(Process, Found)> {
    let mut gatherer = Gatherer {
        files,
        process: Process::default(),
        wanted: *options,
        is_nested,
        search: Search::default(),
        roles: Vec::new(),
        by_identity: Map::default(),
        by_name: Map::default(),
        loaders: Map::default(),
        later: VecDeque::new(),
    };
    let mut all = Found::default();
    for path in paths {
        let found = inputs::open(gatherer.files, path, &gatherer.wanted)?;
        all.gaps.extend(found.gaps);
        for (binary, role) in found.binaries {
            if let Some(reason) = gatherer.add_input(&binary, role)? {
                all.omit(&binary, reason);
            }
        }
        all.programs.extend(found.programs);
        all.shipped.extend(found.shipped);
        all.symbols.extend(found.symbols);
    }
    gatherer.launch(&mut all)?;
    gatherer.account_for(&mut all);
    Ok((gatherer.process, all))
}

struct Gatherer<'a> {
    files: &'a mut Files,
    process: Process,
    /// The first image settles whatever the user left open.
    wanted: Options,
    is_nested: bool,
    search: Search,
    roles: Vec<Role>,
    by_identity: Map<PathBuf, usize>,
    /// The images that meet a need with no search: those that were named, and those that are loaded.
    by_name: Map<PathBuf, usize>,
    /// For each image that is in a batch, the one that first needed it.
    loaders: Map<usize, Option<usize>>,
    /// The images to open after the launch, each with the one that opens it.
    later: VecDeque<(usize, Option<usize>)>,
}

impl Gatherer<'_> {
    /// Gives what is left out of it, if anything is.
    fn add_input(&mut self, path: &Path, role: Role) -> Result<Option<Omission>> {
        if role == Role::Embedded && self.is_static(path) {
            return Ok(Some(Omission::NeverLoaded));
        }
        match self.add(path, role) {
            Err(error) if matches!(error.downcast_ref(), Some(Refusal::Empty)) => {
                Ok(Some(Omission::EmptyArchive))
            }
            outcome => {
                let others = std::mem::take(&mut self.process.images[outcome?].other_archs);
                Ok((role == Role::Named && !others.is_empty())
                    .then_some(Omission::OtherSlices(others)))
            }
        }
    }

    fn is_static(&self, path: &Path) -> bool {
        self.files.read(path).is_ok_and(|bytes| binary::is_static(&bytes))
    }

    fn add(&mut self, path: &Path, role: Role) -> Result<usize> {
        let identity = self.files.identity(path).unwrap_or(path.to_owned());
        if let Some(&known) = self.by_identity.get(&identity) {
            return Ok(known);
        }
        let index = self.process.images.len();
        ensure!(index < limits::IMAGES, "the process has more than the limit of {index} images");
        let mut image = match binary::read(
            path,
            &self.files.read(path)?,
            self.wanted.arch,
            self.wanted.depth,
        ) {
            // The first image may just be for another processor. A later one that is, is a fault.
            Err(error)
                if index > 0 && matches!(error.downcast_ref(), Some(Refusal::Processor(_))) =>
            {
                bail!("{error:#}")
            }
            outcome => outcome?,
        };
        self.ensure_fits(&image)?;
        self.wanted.arch = Some(image.arch);
        self.wanted.platform = self.wanted.platform.or(image.platform);
        image.is_system = role == Role::Dependency && crate::search::is_system(&image);
        self.by_identity.insert(identity, index);
        self.process.images.push(image);
        self.process.needs.push(Vec::new());
        self.roles.push(role);
        Ok(index)
    }

    fn ensure_fits(&self, image: &Image) -> Result<()> {
        let (path, images) = (image.path.display(), &self.process.images);
        if let Some(first) = images.first().filter(|first| first.format != image.format) {
            let (format, other, other_format) = (image.format, first.path.display(), first.format);
            bail!(
                "{path} is {format} and {other} is {other_format}, so they never share a process"
            );
        }
        if let Some((platform, wanted)) = image.platform.zip(self.wanted.platform)
            && !platform.shares_a_process_with(wanted)
        {
            match images.iter().find(|other| other.platform == Some(wanted)) {
                Some(other) => bail!(
                    "{path} is built for {platform} and {} for {wanted}, so they never share a process",
                    other.path.display()
                ),
                None => bail!("{path}: it is built for {platform}, and not for {wanted}"),
            }
        }
        Ok(())
    }

    fn offer_by_name(&mut self, image: usize) {
        if let Some(name) = &self.process.images[image].name {
            self.by_name.entry(name.clone()).or_insert(image);
        }
    }

    /// Puts every image that will be loaded in a batch.
    fn launch(&mut self, found: &mut Found) -> Result<()> {
        let images = &self.process.images;
        let those =
            |test: &dyn Fn(usize) -> bool| Vec::from_iter((0..images.len()).filter(|&it| test(it)));
        let programs = those(&|it| images[it].is_executable);
        if let [first, second, ..] = programs[..] {
            let [first, second] = [first, second].map(|it| images[it].path.display());
            bail!(
                "{first} and {second} are both programs, so they never share a process; name one at a time"
            );
        }
        let program = programs.first().copied();
        // Static libraries end up in the program. Without one they stand for it, and link the rest.
        let statics = those(&|it| images[it].is_static);
        let libraries = those(&|it| !images[it].is_static && self.roles[it] == Role::Named);
        let linked = if program.is_none() && !statics.is_empty() { libraries } else { Vec::new() };
        // Only a program's search paths say whether an embedded library will be found.
        let offered = those(&|it| program.is_none() || self.roles[it] == Role::Named);
        self.later = (0..images.len()).map(|image| (image, program)).collect();
        offered.into_iter().for_each(|image| self.offer_by_name(image));

        let parts = Vec::from_iter(program.into_iter().chain(statics));
        if let Some((&host, rest)) = parts.split_first() {
            self.loaders.extend(rest.iter().map(|&part| (part, None)));
            self.follow(host, None, linked)?;
            self.process.link_together(parts);
        }
        while let Some((image, loader)) = self.later.pop_front() {
            if self.loaders.contains_key(&image) {
                continue;
            }
            let Image { name, path, .. } = &self.process.images[image];
            let namesake = name.as_ref().and_then(|name| self.by_name.get(name));
            if self.roles[image] == Role::Embedded && namesake.is_some_and(|&it| it != image) {
                found.omit(path, Omission::SecondCopy);
            } else {
                self.follow(image, loader, Vec::new())?;
            }
        }
        Ok(())
    }

    /// Makes a batch of an image and of whatever it needs that is not in one yet. It is taken to need
    /// `linked` too.
    fn follow(&mut self, root: usize, loader: Option<usize>, linked: Vec<usize>) -> Result<()> {
        self.loaders.insert(root, loader);
        self.loaders.extend(linked.iter().map(|&library| (library, Some(root))));
        self.offer_by_name(root);
        let mut found = [&[root], &linked[..]].concat();
        let mut next = 0;
        while let Some(&image) = found.get(next) {
            for need in 0..self.process.images[image].needs.len() {
                let library = self.find(image, need)?;
                self.process.needs[image].push(library);
                let Some(library) = library.ok().filter(|it| !self.loaders.contains_key(it)) else {
                    continue;
                };
                self.offer_by_name(library);
                if self.process.images[image].needs[need].is_delayed {
                    self.later.push_front((library, Some(image)));
                } else {
                    self.loaders.insert(library, Some(image));
                    found.push(library);
                }
            }
            next += 1;
        }
        self.process.add_batch(found, &linked);
        Ok(())
    }

    fn find(&mut self, image: usize, need: usize) -> Result<Result<usize, Absence>> {
        let images = &self.process.images;
        let name = images[image].needs[need].name.clone();
        if let Some(&known) = self.by_name.get(&name) {
            return Ok(Ok(known));
        }
        let loaders = std::iter::successors(Some(image), |image| self.loaders[image]);
        let loaders: Vec<_> = loaders.map(|image| &images[image]).collect();
        let program = loaders.last().copied().filter(|it| it.is_executable);
        let candidates = self.search.candidates(self.files, &name, &loaders);
        let reachable =
            candidates.iter().filter(|it| program.is_none_or(|program| it.is_open_to(program)));
        let Some(path) = reachable.map(Candidate::path).find(|it| self.suits(it, &images[image]))
        else {
            return Ok(Err(self.absence(image, need, program, &candidates)));
        };
        let library = self.add(path, Role::Dependency)?;
        // dyld's names are relative to the image that uses them.
        if self.process.images[image].format == Format::Elf {
            self.by_name.insert(name, library);
        }
        Ok(Ok(library))
    }

    /// ld.so passes over a library for another processor, but not over a damaged one.
    fn suits(&self, path: &Path, loader: &Image) -> bool {
        let is_foreign = |bytes: &[u8]| {
            binary::is_static(bytes)
                || loader.format == Format::Elf
                    && crate::elf::is_for_another_processor(bytes, loader.arch)
        };
        self.files.identity(path).is_some()
            && !self.files.read(path).is_ok_and(|bytes| is_foreign(&bytes))
    }

    fn absence(
        &self,
        image: usize,
        need: usize,
        program: Option<&Image>,
        candidates: &[Candidate],
    ) -> Absence {
        let image = &self.process.images[image];
        let need = &image.needs[need];
        if image.format == Format::Elf {
            return Absence::Elsewhere;
        }
        if need.name.starts_with("/System") || need.name.starts_with("/usr/lib") {
            return Absence::System;
        }
        let absence = Absence::of(need, candidates, self.wanted.platform);
        if need.is_weak && absence != Absence::System {
            return Absence::Weak;
        }
        let is_whole =
            program.is_some_and(|it| self.is_nested || !looks_into_an_absent_app(it, candidates));
        if !absence.is_fatal() || !is_whole {
            return absence.min(Absence::Elsewhere);
        }
        let file_name = need.name.file_name();
        let mut images = self.process.images.iter().zip(&self.roles);
        if candidates.iter().any(|it| self.is_static(it.path())) {
            Absence::Static
        } else if images
            .any(|(it, &role)| role == Role::Embedded && it.path.file_name() == file_name)
        {
            Absence::OffSearchPath
        } else {
            Absence::Missing
        }
    }

    /// Adds a gap for each binary that is shipped and was not read.
    fn account_for(&self, found: &mut Found) {
        let read = Vec::from_iter(self.process.images.iter().map(|it| normalize(&it.path)));
        // A framework's binary may have been chosen after all, by what links it.
        let folders = foldhash::HashSet::from_iter(read.iter().flat_map(|it| it.ancestors()));
        found.gaps.retain(|gap| {
            !matches!(gap.reason, Omission::Unreadable(_))
                || !folders.contains(&*normalize(&gap.path))
        });
        let told =
            foldhash::HashSet::from_iter(found.gaps.iter().filter_map(|gap| match gap.reason {
                Omission::OtherSlices(_) => None,
                _ => Some(self.files.resolve(&gap.path)),
            }));
        for path in std::mem::take(&mut found.shipped) {
            let real = self.files.resolve(&path);
            if !self.by_identity.contains_key(&real)
                && !real.ancestors().any(|it| told.contains(it))
            {
                let reason =
                    if self.is_static(&path) { Omission::NeverLoaded } else { Omission::Unlinked };
                found.gaps.push(Gap { path, reason });
            }
        }
    }
}

/// An extension that was taken out of its app still looks for the app's frameworks.
fn looks_into_an_absent_app(program: &Image, candidates: &[Candidate]) -> bool {
    let outermost = enclosing(&program.path, &inputs::PROGRAMS);
    outermost.filter(|it| !inputs::files::has_extension(it, &["app"])).is_some_and(|extension| {
        candidates
            .iter()
            .any(|it| matches!(it, Candidate::Relative(_)) && !it.is_inside(&extension))
    })
}
