//! What a fresh clone lacks: its submodules, and what its package managers would fetch.

use camino::{Utf8Path, Utf8PathBuf};

use crate::disk;

pub struct Absences {
    /// The folders of the submodules that are not checked out.
    submodules: Vec<Utf8PathBuf>,
    /// Each missing library's name, and why it is missing.
    pub modules: Vec<(String, String)>,
}

impl Absences {
    pub fn around(folder: &Utf8Path) -> Self {
        let lines = |file: Utf8PathBuf| {
            let text = disk::read_text(&file).unwrap_or_default();
            text.lines().map(|line| line.trim().to_owned()).collect::<Vec<_>>()
        };
        let mut submodules = Vec::new();
        for top in folder.ancestors() {
            for line in lines(top.join(".gitmodules")) {
                let path = line.split_once('=').filter(|(key, _)| key.trim() == "path");
                submodules.extend(path.map(|(_, path)| disk::absolute(top, path.trim())));
            }
        }
        submodules.retain(|it| it.read_dir().map_or(true, |mut entries| entries.next().is_none()));

        let mut modules: Vec<_> =
            submodules.iter().map(|it| (disk::name(it).into(), missing_submodule(it))).collect();
        if !folder.join("Pods").exists() {
            for line in lines(folder.join("Podfile")).iter().filter(|line| line.starts_with("pod "))
            {
                let name = line.split(['\'', '"', '/']).nth(1).unwrap_or_default();
                modules.push((name.into(), NO_PODS.into()));
            }
        }
        Self { submodules, modules }
    }

    /// Why a file is not there, if that is no fault of the project's.
    pub fn reason(&self, path: &Utf8Path) -> Option<String> {
        let below = |name| path.ancestors().any(|it| disk::name(it) == name);
        if let Some(submodule) = self.submodules.iter().find(|it| path.starts_with(it)) {
            Some(missing_submodule(submodule))
        } else if below("Pods") {
            Some(NO_PODS.into())
        } else {
            below("Carthage").then(|| "has not been fetched by Carthage".into())
        }
    }
}

const NO_PODS: &str = "has not been fetched by `pod install`";

fn missing_submodule(folder: &Utf8Path) -> String {
    let name = disk::name(folder);
    format!("is in the missing submodule {name} (`git submodule update --init --recursive`)")
}
