//! A target's script phases, with the environment that Xcode gives them.

use anyhow::Result;
use camino::Utf8PathBuf;

use super::compiling::Translator;
use super::project::{self, Phase};
use crate::disk;
use crate::model::{Content, Script, Target};

/// Does nothing for a phase of another kind.
pub fn add(
    target: &mut Target,
    phase: &Phase,
    translator: &Translator<'_>,
    follows_link: bool,
    lacks_pods: bool,
) -> Result<()> {
    let settings = translator.settings;
    let script = match phase {
        // CocoaPods' phases check and embed the pods, whose absence has been reported.
        Phase::Script(script)
            if lacks_pods && (script.name.contains("Pods") || script.name.starts_with("[CP")) =>
        {
            return Ok(());
        }
        Phase::Script(script) if has_no_work_here(&script.text) => return Ok(()),
        Phase::Script(script) => shell_script(target, script, translator)?,
        Phase::External { tool, arguments, folder } => {
            // `$(ACTION)` is empty for a build, so that make takes its first goal.
            let arguments = settings.expand_list(&arguments.replace("$(ACTION)", ""))?;
            let folder = translator.locate(&settings.expand(folder)?);
            let tool = settings.expand(tool)?;
            let tool = if tool.contains('/') { disk::absolute(&folder, tool).into() } else { tool };
            let command = [vec![tool], arguments].concat();
            let mut environment = settings.all()?;
            environment.insert("ACTION".into(), String::new());
            let text = shlex::try_join(command.iter().map(String::as_str))?;
            Script {
                name: target.name.clone(),
                text,
                command,
                folder,
                environment,
                ..Script::default()
            }
        }
        _ => return Ok(()),
    };
    target.scripts.push(Script { follows_link, ..script });
    Ok(())
}

/// Old templates start their tests from a script, and Carthage embeds its frameworks from one.
fn has_no_work_here(text: &str) -> bool {
    let lines = text.lines().map(|line| line.trim().trim_end_matches('"'));
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).all(|command| {
        command.ends_with("/Tools/RunUnitTests") || command.ends_with("carthage copy-frameworks")
    })
}

fn shell_script(
    target: &mut Target,
    script: &project::Script,
    translator: &Translator<'_>,
) -> Result<Script> {
    let settings = translator.settings;
    let mut environment = settings.all()?;
    let mut paths = |stem: &str, expressions: &[String]| -> Result<Vec<Utf8PathBuf>> {
        let paths = expressions.iter().map(|it| Ok(translator.locate(&settings.expand(it)?)));
        let paths = paths.collect::<Result<Vec<_>>>()?;
        environment.insert(format!("{stem}_COUNT"), paths.len().to_string());
        environment.extend(
            paths.iter().enumerate().map(|(at, it)| (format!("{stem}_{at}"), it.to_string())),
        );
        Ok(paths)
    };
    let mut inputs = paths("SCRIPT_INPUT_FILE", &script.inputs)?;
    let mut outputs = paths("SCRIPT_OUTPUT_FILE", &script.outputs)?;
    for (files, stem, lists) in [
        (&mut inputs, "SCRIPT_INPUT_FILE_LIST", &script.input_lists),
        (&mut outputs, "SCRIPT_OUTPUT_FILE_LIST", &script.output_lists),
    ] {
        for list in paths(stem, lists)? {
            let text = disk::read_text(&list)?;
            for line in
                text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#'))
            {
                files.push(translator.locate(&settings.expand(line)?));
            }
        }
    }

    let file = target.folder.join(format!("script-{}.sh", target.scripts.len()));
    target.place(file.clone(), Content::Bytes(script.text.clone().into()));
    // A Mac's /bin/sh is bash, and scripts rely on it.
    let shell = if script.shell == "/bin/sh" { "bash" } else { &script.shell };
    Ok(Script {
        name: script.name.clone(),
        text: script.text.clone(),
        command: [settings.expand_list(shell)?, vec![file.into()]].concat(),
        folder: translator.root.into(),
        always_runs: script.always_runs,
        environment,
        inputs,
        outputs,
        ..Script::default()
    })
}
