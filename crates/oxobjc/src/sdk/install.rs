//! Puts parts into the installation, and takes them out.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::gnustep::{self, Builder};
use super::overlay::Overlay;
use super::{Part, files, requirements};
use crate::foundation::Foundation;
use crate::installation::Installation;

/// The file in a part's folder that says which build of GNUstep it holds.
const STAMP: &str = "gnustep.key";

pub struct Installer<'a> {
    installation: &'a Installation,
    cache: PathBuf,
    from: Option<PathBuf>,
}

impl<'a> Installer<'a> {
    pub fn new(
        installation: &'a Installation,
        cache: Option<PathBuf>,
        from: Option<PathBuf>,
    ) -> Result<Self> {
        let cache = cache.or_else(|| Some(dirs::cache_dir()?.join("oxobjc/sdk")));
        let cache = cache.context("no cache folder to build in; set $XDG_CACHE_HOME")?;
        Ok(Self { installation, cache: path::absolute(cache)?, from })
    }

    pub fn install(&self, last: Part) -> Result<()> {
        let mut stale = Vec::new();
        for part in last.with_needs() {
            stale.extend((!is_current(self.installation, part)?).then_some(part));
        }
        if !stale.is_empty() {
            let _locks = (lock(self.installation)?, files::lock(&self.cache)?);
            self.install_locked(&stale)?;
        }
        if let Ok(base) = Foundation::locate() {
            for part in last.with_needs().filter(|&part| base.has(part)) {
                self.update_system_overlay(part, &base)?;
            }
        }
        Ok(())
    }

    fn install_locked(&self, parts: &[Part]) -> Result<()> {
        let installation = self.installation;
        let builder = Builder { installation, cache: &self.cache, from: self.from.as_deref() };
        let mut unbuilt = Vec::new();
        for &part in parts {
            let is_built = has_gnustep(installation, part)? || builder.result(part)?.exists();
            unbuilt.extend((!is_built).then_some(part));
        }
        requirements::check(installation, &unbuilt)?;
        for &part in parts {
            if unbuilt.contains(&part) {
                builder.build(part)?;
            }
            let folder = part.folder(installation);
            if has_gnustep(installation, part)? {
                self.update_libraries(part, &folder)?;
            } else {
                fs::create_dir_all(installation.libraries.join("sdk"))?;
                files::replace_tree(&folder, |partial| {
                    files::copy_tree(&builder.result(part)?, partial)?;
                    files::replace_file(&partial.join(STAMP), gnustep::key(installation)?)?;
                    self.update_libraries(part, partial)
                })?;
                eprintln!("oxobjc: Installed {part} in {}", folder.display());
            }
            link_libraries(installation, part)?;
        }
        Ok(())
    }

    fn update_libraries(&self, part: Part, tree: &Path) -> Result<()> {
        part.libraries()
            .try_for_each(|it| self.update(&Overlay::on_apple_abi(self.installation, it, tree)?))
    }

    fn update(&self, overlay: &Overlay) -> Result<()> {
        if overlay.is_current()? { Ok(()) } else { overlay.build(&self.cache.join("overlay")) }
    }

    pub fn update_system_overlay(&self, part: Part, base: &Foundation) -> Result<()> {
        let overlay = Overlay::on_system(self.installation, part, base)?;
        if !overlay.is_current()? {
            let _lock = lock(self.installation)?;
            self.update(&overlay)?;
        }
        Ok(())
    }
}

fn has_gnustep(installation: &Installation, part: Part) -> Result<bool> {
    Ok(files::holds(&part.folder(installation).join(STAMP), &gnustep::key(installation)?))
}

pub fn is_current(installation: &Installation, part: Part) -> Result<bool> {
    let mut is_current = part.is_installed(installation) && has_gnustep(installation, part)?;
    for library in part.libraries() {
        let overlay = Overlay::on_apple_abi(installation, library, &part.folder(installation))?;
        is_current = is_current && overlay.is_current()?;
    }
    Ok(is_current)
}

pub fn remove(installation: &Installation, first: Part) -> Result<()> {
    let _lock = lock(installation)?;
    for part in Part::ALL.into_iter().rev().filter(|&part| part >= first) {
        let folder = part.folder(installation);
        if folder.exists() {
            // Renamed first, so that an interruption leaves no half of it in use.
            let doomed = folder.with_extension("partial");
            files::remove_tree(&doomed)?;
            fs::rename(&folder, &doomed)?;
            link_libraries(installation, part)?;
            files::remove_tree(&doomed)?;
            eprintln!("oxobjc: Removed {part}");
        }
    }
    Ok(())
}

fn lock(installation: &Installation) -> Result<File> {
    let folder = &installation.libraries;
    ensure!(files::can_write(installation), "cannot write in {}; use sudo", folder.display());
    files::lock(folder)
}

/// Makes the part's links in `lib/oxobjc` match what its folder has.
fn link_libraries(installation: &Installation, part: Part) -> Result<()> {
    let libraries = &installation.libraries;
    let inside = PathBuf::from(format!("sdk/{part}/lib"));
    for link in files::list(libraries)? {
        if link.read_link().is_ok_and(|target| target.starts_with(&inside)) && !link.exists() {
            fs::remove_file(link)?;
        }
    }
    let is_ours = |name: &Path| {
        name.to_string_lossy().contains("oxobjc-") && name.extension().is_none_or(|it| it != "key")
    };
    let present = files::list(&libraries.join(&inside))?;
    let names = present.iter().filter_map(|path| path.file_name()).map(PathBuf::from);
    // The overlay's script comes last, since it is the sign of a whole part.
    let scripts = part.libraries().rev().map(|library| library.script().into());
    for name in names.filter(|name| is_ours(name)).chain(scripts) {
        if libraries.join(&inside).join(&name).exists() && !libraries.join(&name).exists() {
            symlink(inside.join(&name), libraries.join(&name))?;
        }
    }
    Ok(())
}
