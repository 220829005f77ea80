//! GNUstep's source archives: which they are, and getting them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt, fs};

use anyhow::{Result, bail, ensure};
use sha2::{Digest, Sha256};

use super::{Part, files, gnustep};
use crate::installation::Installation;

pub struct Source {
    pub name: String,
    version: String,
    checksum: String,
    /// The address of the folder that upstream keeps the archive in.
    upstream: String,
}

/// Somewhere that may have an archive.
enum Place {
    File(PathBuf),
    /// apt's own downloader knows the machine's proxies and its kinds of mirror.
    Mirror(String),
    Web(String),
}

pub fn of(installation: &Installation, part: Part) -> Result<Vec<Source>> {
    let path = gnustep::recipe(installation).join("sources.txt");
    let mut sources = Vec::new();
    for line in files::read_text(&path)?.lines().filter(|line| !line.starts_with('#')) {
        let words = Vec::from_iter(line.split_whitespace().map(str::to_owned));
        let Ok([owner, name, version, checksum, upstream]) = <[String; 5]>::try_from(words) else {
            bail!("{}: `{line}` does not have five columns", path.display());
        };
        if owner == part.to_string() {
            sources.push(Source { name, version, checksum, upstream });
        }
    }
    Ok(sources)
}

impl Source {
    /// The verified archive, which is put in `cache` unless it is there already.
    pub fn fetch(&self, cache: &Path, from: Option<&Path>) -> Result<PathBuf> {
        let [name, _] = self.file_names();
        let archive = cache.join(name);
        if self.verify(&archive).is_ok() {
            return Ok(archive);
        }
        eprintln!("oxobjc: Fetching {self}");
        let partial = archive.with_extension("partial");
        let mut failures = String::new();
        for place in self.places(from) {
            // apt would take a file that is there for the start of this one.
            let _ = fs::remove_file(&partial);
            let outcome = place.copy_to(&partial).and_then(|()| self.verify(&partial));
            let outcome = outcome.and_then(|()| Ok(fs::rename(&partial, &archive)?));
            let Err(error) = outcome else { return Ok(archive) };
            failures += &format!("\n  {place}: {error:#}");
        }
        let hint = "\n`--from FOLDER` takes the archives from a folder";
        bail!("cannot get {self}:{failures}{}", if from.is_none() { hint } else { "" })
    }

    /// Upstream's name for the archive, and Debian's.
    fn file_names(&self) -> [String; 2] {
        let Self { name, version, .. } = self;
        [format!("{name}-{version}.tar.gz"), format!("{name}_{version}.orig.tar.gz")]
    }

    fn places(&self, from: Option<&Path>) -> Vec<Place> {
        let names = self.file_names();
        let Some(from) = from else {
            let pool = format!("pool/main/g/{}/{}", self.name, names[1]);
            let mirrors = debian_mirrors().into_iter().map(|url| Place::Mirror(url + &pool));
            let upstream = Place::Web(format!("{}/{}", self.upstream, names[0]));
            return mirrors.chain([upstream]).collect();
        };
        let place = |name| match from.to_str().filter(|text| text.contains("://")) {
            Some(url) => Place::Web(format!("{}/{name}", url.trim_end_matches('/'))),
            None => Place::File(from.join(name)),
        };
        names.map(place).into()
    }

    fn verify(&self, archive: &Path) -> Result<()> {
        let found = format!("{:x}", Sha256::digest(files::read(archive)?));
        ensure!(found == self.checksum, "its SHA-256 is {found}, but must be {}", self.checksum);
        Ok(())
    }
}

impl Place {
    fn copy_to(&self, file: &Path) -> Result<()> {
        match self {
            Self::File(path) => Ok(fs::write(file, fs::read(path)?)?),
            Self::Mirror(url) => files::run(
                Command::new("/usr/lib/apt/apt-helper").args(["download-file", url]).arg(file),
            ),
            Self::Web(url) => files::run(
                Command::new("curl")
                    .args(["--fail", "--silent", "--show-error", "--location", "--globoff"])
                    .args(["--connect-timeout", "30", "--speed-time", "60", "--url", url, "-o"])
                    .arg(file),
            ),
        }
    }
}

/// The addresses, each ending in a slash, at which apt has found Debian's main archive.
fn debian_mirrors() -> BTreeSet<String> {
    let question = ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"];
    let answer = Command::new("apt-get").args(question).output().map(|answer| answer.stdout);
    String::from_utf8_lossy(&answer.unwrap_or_default()).lines().map(str::to_owned).collect()
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.name, self.version)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(out),
            Self::Mirror(url) | Self::Web(url) => url.fmt(out),
        }
    }
}
