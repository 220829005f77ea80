//! What a fresh clone lacks: its submodules, and what its package managers would fetch.

use camino::{Utf8Path, Utf8PathBuf};

use super::pods;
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
        modules.extend(pods::not_installed(folder).into_iter().map(|it| (it.name, NO_PODS.into())));
        Self { submodules, modules }
    }

    /// Why a file is not there, if that is no fault of the project's.
    pub fn reason(&self, path: &Utf8Path) -> Option<String> {
        // A link may lead into the submodule.
        let link = path
            .ancestors()
            .find_map(|it| Some(disk::absolute(disk::parent(it), it.read_link_utf8().ok()?)));
        let holds_it = |folder: &&Utf8PathBuf| {
            link.iter().map(AsRef::as_ref).chain([path]).any(|it| it.starts_with(folder))
        };
        let below = |name| path.ancestors().any(|it| disk::name(it) == name);
        if let Some(submodule) = self.submodules.iter().find(holds_it) {
            Some(missing_submodule(submodule))
        } else if below("Pods") {
            Some(NO_PODS.into())
        } else {
            below("Carthage").then(|| "has not been fetched by Carthage".into())
        }
    }
}

pub const NO_PODS: &str = "has not been fetched by `pod install`";

fn missing_submodule(folder: &Utf8Path) -> String {
    let name = disk::name(folder);
    format!("is in the missing submodule {name} (`git submodule update --init --recursive`)")
}
