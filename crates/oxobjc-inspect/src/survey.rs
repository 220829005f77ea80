//! Reports on an app, and on the extensions and the apps inside it.

use std::collections::VecDeque;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use crate::binary::Refusal;
use crate::debug::Symbols;
use crate::gather::gather;
use crate::inputs::files::{Files, normalize};
use crate::predict::predict;
use crate::references::resources;
use crate::{Depth, Gap, Map, Omission, Options, Report, imports, limits};

pub struct Survey {
    files: Files,
    symbols: Symbols,
    /// By its identity, the path under which each image was first read.
    paths: Map<PathBuf, PathBuf>,
}

impl Survey {
    pub fn new(files: Files) -> Self {
        Self { files, symbols: Symbols::default(), paths: Map::default() }
    }

    /// The named process. The others are among its gaps.
    pub fn first(mut self, paths: &[PathBuf], options: &Options) -> Result<Report> {
        let (mut report, programs) = self.process(paths, options, false)?;
        let gaps = programs.into_iter().map(|path| Gap { path, reason: Omission::OtherProcess });
        report.not_examined.extend(gaps);
        Ok(report)
    }

    /// The named process, and then the others. Those that cannot be read are among its gaps.
    pub fn all(mut self, paths: &[PathBuf], options: &Options) -> Result<Vec<Report>> {
        let (first, programs) = self.process(paths, options, false)?;
        let (mut reports, mut pending) =
            (vec![first], VecDeque::from_iter(within(Path::new(""), programs)));
        // An iPhone's app may hold a watch's.
        let options = Options { platform: None, ..*options };
        for count in 2.. {
            let Some((path, name)) = pending.pop_front() else { break };
            let most = limits::PROCESSES;
            ensure!(
                count + pending.len() <= most,
                "the app has more than the limit of {most} processes"
            );
            let outcome = self.process(std::slice::from_ref(&path), &options, true);
            match outcome.and_then(|it| ensure_runs_with(&reports[0], &it.0).map(|()| it)) {
                Ok((report, programs)) => {
                    pending.extend(within(&name, programs));
                    reports.push(Report { nested_name: name, ..report });
                }
                Err(error) => {
                    let reason = match error.downcast_ref() {
                        Some(Refusal::Processor(_)) => Omission::OtherProcessor,
                        _ => Omission::Unreadable(format!("{error:#}")),
                    };
                    reports[0].not_examined.push(Gap { path, reason });
                }
            }
        }
        Ok(reports)
    }

    fn process(
        &mut self,
        paths: &[PathBuf],
        options: &Options,
        is_nested: bool,
    ) -> Result<(Report, Vec<PathBuf>)> {
        let (mut process, mut found) = gather(&mut self.files, paths, options, is_nested)?;
        let is_empty_archive = found.gaps.iter().any(|gap| gap.reason == Omission::EmptyArchive);
        ensure!(!process.images.is_empty() || is_empty_archive, "there is no binary to read");
        // An extension reaches the app's frameworks through `..`, and should call them as the app does.
        for image in &mut process.images {
            let (identity, plain) = (self.files.resolve(&image.path), normalize(&image.path));
            let goes_up = is_nested && image.path.components().any(|it| it == Component::ParentDir);
            let is_same = goes_up && self.files.resolve(&plain) == identity;
            let path = if is_same { plain } else { image.path.clone() };
            image.path = self.paths.entry(identity).or_insert(path).clone();
        }
        process.missing_symbols = imports::missing(&self.files, &process)?;
        self.symbols.add(&self.files, found.symbols, &mut found.gaps);
        for image in &mut process.images {
            self.symbols.apply(&self.files, image, &mut found.gaps);
        }
        let mut report = predict(process, found.gaps)?;
        if options.depth == Depth::References {
            resources::add_mentions(&self.files, &mut report)?;
        }
        if options.locates {
            report.locate(&self.files);
        }
        Ok((report, found.programs))
    }
}

/// Each with its [`Report::nested_name`].
fn within(outer: &Path, programs: Vec<PathBuf>) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    programs.into_iter().map(|path| {
        let name = outer.join(path.file_name().unwrap_or_default());
        (path, name)
    })
}

fn ensure_runs_with(app: &Report, nested: &Report) -> Result<()> {
    if let Some((outer, inner)) = app.platform.zip(nested.platform) {
        ensure!(
            inner.is_device() || !outer.is_device(),
            "it is built for {inner}, and its app for {outer}"
        );
    }
    Ok(())
}
