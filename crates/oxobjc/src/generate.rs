//! `oxobjc generate`: the man pages and shell completions, from the command line's definition.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Command};
use clap_complete::Shell;

/// Write the man pages and the completions for bash, zsh and fish
#[derive(Args)]
pub struct Generate {
    /// The folder to write under, such as ~/.local/share
    #[arg(value_hint = clap::ValueHint::DirPath)]
    share: PathBuf,
}

/// Where each shell looks, under a `share` folder.
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions"),
    (Shell::Fish, "fish/vendor_completions.d"),
    (Shell::Zsh, "zsh/site-functions"),
];

impl Generate {
    pub fn execute(self, tool: Command) -> Result<ExitCode> {
        self.write(tool).with_context(|| format!("cannot write under {}", self.share.display()))?;
        Ok(ExitCode::SUCCESS)
    }

    fn write(&self, mut tool: Command) -> Result<()> {
        let folder = |name| {
            let folder = self.share.join(name);
            fs::create_dir_all(&folder).map(|()| folder)
        };
        clap_mangen::generate_to(tool.clone(), folder("man/man1")?)?;
        for (shell, name) in COMPLETIONS {
            clap_complete::generate_to(shell, &mut tool, "oxobjc", folder(name)?)?;
        }
        Ok(())
    }
}
