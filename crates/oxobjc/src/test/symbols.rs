//! Names the addresses of a living process, with binutils' addr2line.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::outcome::Location;

pub struct Frame {
    pub image: PathBuf,
    pub function: Option<String>,
    pub location: Option<Location>,
    offset: u64,
}

impl Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let image = self.image.file_name().unwrap_or_default().display();
        match (&self.function, &self.location) {
            (Some(function), Some(location)) => write!(out, "{function} at {location}"),
            (Some(function), None) => write!(out, "{function} in {image}"),
            (None, _) => write!(out, "{:#x} in {image}", self.offset),
        }
    }
}

struct Mapping {
    addresses: std::ops::Range<u64>,
    /// Where the start of the file is mapped.
    base: u64,
    image: PathBuf,
}

pub struct Symbols(Vec<Mapping>);

impl Symbols {
    /// A process that has gone has no names.
    pub fn of_process(pid: u32) -> Self {
        let maps = fs::read(format!("/proc/{pid}/maps")).unwrap_or_default();
        let mut bases = HashMap::new();
        let mapping = |line: &str| {
            let (start, end) = line.split_once(' ')?.0.split_once('-')?;
            let [start, end] = [start, end].map(|it| u64::from_str_radix(it, 16).ok());
            let image = PathBuf::from(&line[line.find('/')?..]);
            let base = *bases.entry(image.clone()).or_insert(start?);
            Some(Mapping { addresses: start?..end?, base, image })
        };
        Self(String::from_utf8_lossy(&maps).lines().filter_map(mapping).collect())
    }

    /// Where each return address lies: an image, and the offset of the call in it.
    pub fn calls<'a>(&'a self, stack: &'a [u64]) -> impl Iterator<Item = (&'a Path, u64)> {
        stack.iter().map(|address| address.saturating_sub(1)).map(|call| {
            let mapping = self.0.iter().find(|it| it.addresses.contains(&call));
            mapping.map_or((Path::new("no image"), call), |it| (&it.image, call - it.base))
        })
    }
}

pub fn frames<'a>(calls: impl IntoIterator<Item = (&'a Path, u64)>) -> Vec<Frame> {
    let unnamed = |(image, offset): (&Path, u64)| Frame {
        image: image.into(),
        function: None,
        location: None,
        offset,
    };
    let mut frames = Vec::from_iter(calls.into_iter().map(unnamed));
    let mut by_image = HashMap::<_, Vec<_>>::new();
    for frame in &mut frames {
        by_image.entry(frame.image.clone()).or_default().push(frame);
    }
    for (image, frames) in by_image {
        let mut command = Command::new("addr2line");
        command.args(["--functions", "--demangle", "--exe"]).arg(image);
        command.args(frames.iter().map(|frame| format!("{:#x}", frame.offset)));
        // The failure is still worth reporting with bare addresses.
        let answer = command.output().map(|it| it.stdout).unwrap_or_default();
        let answer = String::from_utf8_lossy(&answer);
        let lines = Vec::from_iter(answer.lines());
        for (frame, pair) in frames.into_iter().zip(lines.chunks_exact(2)) {
            frame.function = (pair[0] != "??").then(|| pair[0].trim_start_matches('\u{1}').into());
            frame.location = location(pair[1]);
        }
    }
    frames
}

fn location(text: &str) -> Option<Location> {
    let (file, line) = text.split(" (discriminator").next()?.rsplit_once(':')?;
    let line = line.parse().ok().filter(|&line| line > 0)?;
    Some(Location { file: file.into(), line })
}
