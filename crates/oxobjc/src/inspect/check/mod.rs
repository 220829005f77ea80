//! `oxobjc check`.

mod accepted;
mod json;
mod sarif;
mod text;
mod verdict;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use oxobjc_inspect::Options;

use super::{Input, exit_code, print};
use accepted::Accepted;
use verdict::Verdict;

/// Fails an app for what loading would do wrong: 1 for a finding, 2 for an error
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// Also fail for each +load and static initializer that is not accepted
    #[arg(long)]
    launch: bool,
    /// A file of findings to let pass, one a line, as this command prints them
    #[arg(long, value_name = "FILE", visible_alias = "accepted")]
    accept: Option<PathBuf>,
    /// Make that file accept this build's findings, keeping its comments
    #[arg(long, value_name = "FILE", conflicts_with = "accept")]
    write_accept: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also write the result as SARIF 2.1.0, or with `-` print that instead
    #[arg(long, value_name = "FILE")]
    sarif: Option<PathBuf>,
}

impl Check {
    pub fn execute(self) -> Result<ExitCode> {
        Ok(exit_code(self.check()))
    }

    fn check(self) -> Result<ExitCode> {
        let prints_sarif = self.sarif.as_deref() == Some(Path::new("-"));
        ensure!(!(prints_sarif && self.json), "--json and --sarif - cannot both be printed");
        let list = self.accept.as_deref().or(self.write_accept.as_deref().filter(|it| it.exists()));
        let mut accepted = list.map(Accepted::read).transpose()?.unwrap_or_default();
        let options = Options { locates: true, ..self.input.options() };
        let reports = oxobjc_inspect::inspect_all(&self.input.paths, &options)?;

        let mut verdict = Verdict::new(&reports, self.launch);
        if let Some(path) = &self.write_accept {
            let findings = Vec::from_iter(verdict.findings.iter().map(|it| &it.finding));
            let text = accepted.rewritten(&findings, self.launch);
            accepted = Accepted::parse(&text)?;
            write(path, &text)?;
        }
        verdict.accept(&accepted);

        if let Some(path) = self.sarif.as_ref().filter(|_| !prints_sarif) {
            write(path, &sarif::of(&verdict)?)?;
        }
        print(&match (prints_sarif, self.json) {
            (true, _) => sarif::of(&verdict)?,
            (_, true) => json::of(&verdict)?,
            _ => text::of(&verdict)?,
        })?;
        Ok(ExitCode::from(u8::from(!verdict.passes())))
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
