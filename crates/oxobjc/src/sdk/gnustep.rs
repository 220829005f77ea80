//! Builds a part's GNUstep packages, by the scripts in `lib/oxobjc/recipe`, and keeps the result.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use anyhow::{Context, Result};

use super::files::{self, Key};
use super::{Part, sources, watch};
use crate::abi::Abi;
use crate::compiler::Compiler;
use crate::installation::Installation;

/// What the build takes from `lib/oxobjc`.
const RUNTIME: &[&str] = &[
    "libdispatch.a",
    "libobjc.so",
    "libobjc.so.4",
    "libobjc.so.4.6",
    "liboxobjc-dispatch.so.0",
    "liboxobjc-gcc.so.0",
    "liboxobjc-gnustep.so.0",
    "liboxobjc-ivars.a",
    "liboxobjc.so.0",
    "oxobjc-start.o",
    "pkgconfig",
];

pub fn recipe(installation: &Installation) -> PathBuf {
    installation.libraries.join("recipe")
}

/// The runtime is no part of this, since GNUstep depends only on its interface. The system's
/// release is, since it decides which ICU and GnuTLS there are.
pub fn key(installation: &Installation) -> Result<String> {
    let system = fs::read_to_string("/etc/os-release").unwrap_or_default();
    let release =
        system.lines().filter(|it| it.starts_with("ID=") || it.starts_with("VERSION_ID="));
    let key = Key::default().with(env::consts::ARCH).with(String::from_iter(release));
    let key = key.with(Abi::Apple.recipe().all_clang_flags().join(" "));
    Ok(key.with_files(&recipe(installation))?.finish())
}

pub struct Builder<'a> {
    pub installation: &'a Installation,
    /// Locked by the caller.
    pub cache: &'a Path,
    pub from: Option<&'a Path>,
}

impl Builder<'_> {
    /// Where the part is kept once it is built.
    pub fn result(&self, part: Part) -> Result<PathBuf> {
        Ok(self.cache.join(format!("{part}-{}", key(self.installation)?)))
    }

    /// The parts that it needs are installed.
    pub fn build(&self, part: Part) -> Result<()> {
        let work = scratch_folder()?;
        let work = work.path();
        for source in sources::of(self.installation, part)? {
            let archive = source.fetch(self.cache, self.from)?;
            let folder = work.join(&source.name);
            fs::create_dir(&folder)?;
            let options = ["--strip-components=1", "--no-same-owner", "--force-local", "-xzf"];
            files::run(Command::new("tar").args(options).arg(archive).current_dir(folder))?;
        }
        let sdk = self.lay_out(work, part)?;

        let mut script = Command::new(work.join("recipe/build"));
        // The user's own GNUstep settings, or an outer make's, would steer the build.
        let kept = ["PATH", "PKG_CONFIG_PATH"].map(|name| Some((name, env::var_os(name)?)));
        script.arg(part.to_string()).current_dir(work).env_clear().envs(kept.into_iter().flatten());
        script.env("TMPDIR", work).env("SDK_PREFIX", work.join("prefix"));
        watch::run(
            script.env("SDK_CC", compiler_line()?),
            &self.cache.join(format!("{part}.log")),
        )?;

        let built = sdk.join(part.to_string());
        files::replace_tree(&self.result(part)?, |partial| files::copy_tree(&built, partial))
    }

    /// Makes an installation in `work` for the build to use, and gives its folder for parts.
    fn lay_out(&self, work: &Path, part: Part) -> Result<PathBuf> {
        let libraries = work.join("prefix/lib/oxobjc");
        let sdk = libraries.join("sdk");
        fs::create_dir_all(&sdk)?;
        fs::create_dir(work.join("prefix/include"))?;
        symlink(&self.installation.headers, work.join("prefix/include/oxobjc"))?;
        files::copy_tree(&recipe(self.installation), &work.join("recipe"))?;
        for name in RUNTIME {
            files::copy_tree(&self.installation.libraries.join(name), &libraries.join(name))?;
        }
        for needed in part.needs() {
            let copy = sdk.join(needed.to_string());
            files::copy_tree(&needed.folder(self.installation), &copy)?;
            // The result must not depend on today's overlay, so the recipe links an empty one.
            for name in [needed.overlay().script(), format!("lib{}.so.0", needed.overlay().stem())]
            {
                fs::remove_file(copy.join("lib").join(name))?;
            }
        }
        Ok(sdk)
    }
}

/// GNUstep's makefiles cannot work under a path with spaces, quotes or the like.
fn scratch_folder() -> Result<tempfile::TempDir> {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"/._-".contains(byte);
    let chosen = env::temp_dir().canonicalize().ok();
    let parent = chosen.filter(|path| path.as_os_str().as_bytes().iter().all(is_plain));
    let folder = tempfile::TempDir::with_prefix_in("oxobjc-", parent.unwrap_or("/tmp".into()));
    folder.context("cannot make a temporary folder (see $TMPDIR)")
}

/// The compiler and its flags, quoted for a shell.
fn compiler_line() -> Result<OsString> {
    let recipe = Abi::Apple.recipe();
    let mut command = Compiler::choose(&recipe)?.command();
    command.args(recipe.all_clang_flags());
    let words = iter::once(command.get_program()).chain(command.get_args());
    Ok(OsString::from_vec(shlex::bytes::try_join(words.map(OsStrExt::as_bytes))?))
}
