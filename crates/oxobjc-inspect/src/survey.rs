//! Reports on an app, and on the extensions and the apps inside it.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::binary::Refusal;
use crate::debug::Symbols;
use crate::gather::gather;
use crate::inputs::files::{Files, normalize};
use crate::predict::predict;
use crate::references::resources;
use crate::{Depth, Gap, Omission, Options, Report, imports, limits};

pub struct Survey {
    files: Files,
    symbols: Symbols,
    has_read_one: bool,
}

impl Survey {
    pub fn new(files: Files) -> Self {
        Self { files, symbols: Symbols::default(), has_read_one: false }
    }

    /// The named process. The others are among its gaps.
    pub fn first(mut self, paths: &[PathBuf], options: &Options) -> Result<Report> {
        let (mut report, programs) = self.process(paths, options)?;
        let gaps = programs.into_iter().map(|path| Gap { path, reason: Omission::OtherProcess });
        report.not_examined.extend(gaps);
        Ok(report)
    }

    /// The named process, and then the others. Those that cannot be read are among its gaps.
    pub fn all(mut self, paths: &[PathBuf], options: &Options) -> Result<Vec<Report>> {
        let (first, programs) = self.process(paths, options)?;
        let (mut reports, mut pending) = (vec![first], VecDeque::from(programs));
        // An iPhone's app may hold a watch's.
        let options = Options { platform: None, ..*options };
        for count in 2.. {
            let Some(path) = pending.pop_front() else { break };
            let most = limits::PROCESSES;
            ensure!(
                count + pending.len() <= most,
                "the app has more than the limit of {most} processes"
            );
            match self.process(std::slice::from_ref(&path), &options) {
                Ok((report, programs)) => {
                    reports.push(report);
                    pending.extend(programs);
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

    fn process(&mut self, paths: &[PathBuf], options: &Options) -> Result<(Report, Vec<PathBuf>)> {
        let (mut process, mut found) = gather(&mut self.files, paths, options)?;
        ensure!(process.images.len() + found.gaps.len() > 0, "there is no binary to read");
        // An extension reaches the app's frameworks through `..`, and should call them as the app does.
        for image in process.images.iter_mut().filter(|_| self.has_read_one) {
            let plain = normalize(&image.path);
            if self.files.identity(&plain) == self.files.identity(&image.path) {
                image.path = plain;
            }
        }
        self.has_read_one = true;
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
