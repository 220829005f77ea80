//! The changes, for a terminal and for a pull request.

use std::fmt::{self, Write};

use super::compare::{Changed, Item};
use super::topics::{Comparison, Topic};
use crate::terminal::Printable;

type Text = Result<String, fmt::Error>;

/// What each topic may take of a comment, which GitHub limits to 65,536 characters.
const MARKDOWN_TOPIC_BYTES: usize = 4500;
const MARKDOWN_LINE_CHARACTERS: usize = 400;
const NO_CHANGE: &str =
    "Nothing changes in the launch, the winners, the classes or the categories.";

/// Each starts with a mark as in a diff, and nothing in it can end it or act on a terminal.
fn lines<'a>(topic: &'a Topic) -> impl Iterator<Item = String> + 'a {
    let place = |item: &Item| item.process.map(|it| format!("{it}: ")).unwrap_or_default();
    let whole = move |mark, item: &Item| {
        let image = item.image.map(|image| format!(" in {image}")).unwrap_or_default();
        let separator = if item.detail.is_empty() { "" } else { ": " };
        format!("{mark} {}{}{image}{separator}{}", place(item), item.name, item.detail)
    };
    let changed = move |Changed { old, new }: &Changed| {
        let [was, is] =
            [old, new].map(|it| if it.detail.is_empty() { "at launch" } else { &it.detail });
        format!("! {}{}: now {is}; was {was}", place(new), new.name)
    };
    let added = topic.changes.added.iter().map(move |item| whole('+', item));
    let removed = topic.changes.removed.iter().map(move |item| whole('-', item));
    let all = added.chain(topic.changes.changed.iter().map(changed)).chain(removed);
    all.map(|line| Printable(line).to_string())
}

fn paths(comparison: &Comparison) -> [String; 2] {
    [(0, "---"), (1, "+++")].map(|(index, mark)| {
        let (path, arch) =
            (Printable(comparison.paths[index].display()), &comparison.arches[index]);
        format!("{mark} {path} ({arch})")
    })
}

/// The title and the figures of each topic that either build has any of.
fn table<'a>(comparison: &'a Comparison) -> impl Iterator<Item = [String; 6]> + 'a {
    comparison.topics.iter().filter_map(|topic| {
        let Topic { title, counts, changes, .. } = topic;
        let [old, new] = counts.map_or_else(Default::default, |it| it.map(|it| it.to_string()));
        let [added, removed, changed] =
            [changes.added.len(), changes.removed.len(), changes.changed.len()]
                .map(|count| if count > 0 { count.to_string() } else { String::new() });
        (changes.len() > 0 || counts.is_some_and(|it| it != [0, 0]))
            .then(|| [(*title).into(), old, new, added, removed, changed])
    })
}

fn changed_topics<'a>(comparison: &'a Comparison) -> impl Iterator<Item = &'a Topic<'a>> {
    comparison.topics.iter().filter(|topic| topic.changes.len() > 0)
}

pub fn plain(comparison: &Comparison) -> Text {
    let mut out = paths(comparison).join("\n") + "\n\n";
    let heading = ["", "old", "new", "added", "removed", "changed"].map(String::from);
    for [title, figures @ ..] in [heading].into_iter().chain(table(comparison)) {
        let row = figures.iter().fold(format!("{title:30}"), |row, it| format!("{row}{it:>9}"));
        writeln!(out, "{}", row.trim_end())?;
    }
    if changed_topics(comparison).next().is_none() {
        writeln!(out, "\n{NO_CHANGE}")?;
    }
    for topic in changed_topics(comparison) {
        writeln!(out, "\n{}", topic.title)?;
        lines(topic).try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    out.extend((!comparison.caveats.is_empty()).then_some("\nNot examined\n"));
    comparison.caveats.iter().try_for_each(|caveat| writeln!(out, "  {}", Printable(caveat)))?;
    Ok(out)
}

/// Whatever comes from a binary or a path stands in a fenced block, where nothing is markup.
pub fn markdown(comparison: &Comparison) -> Text {
    let mut out = String::from("## What changes at launch\n");
    fenced(&mut out, paths(comparison).into_iter())?;
    out.push_str("\n| | Old | New | Added | Removed | Changed |\n|---|--:|--:|--:|--:|--:|\n");
    table(comparison).try_for_each(|row| writeln!(out, "| {} |", row.join(" | ")))?;
    if changed_topics(comparison).next().is_none() {
        writeln!(out, "\n{NO_CHANGE}")?;
    }
    for topic in changed_topics(comparison) {
        match topic.is_minor {
            true => writeln!(out, "\n<details><summary>{}</summary>", topic.title)?,
            false => writeln!(out, "\n### {}", topic.title)?,
        }
        fenced(&mut out, lines(topic))?;
        out.extend(topic.is_minor.then_some("\n</details>\n"));
    }
    if !comparison.caveats.is_empty() {
        out.push_str("\n### Not examined\n");
        fenced(&mut out, comparison.caveats.iter().map(|it| format!("# {}", Printable(it))))?;
    }
    Ok(out)
}

/// Each line starts with a mark of ours, so none can close the fence.
fn fenced(out: &mut String, mut lines: impl Iterator<Item = String>) -> fmt::Result {
    out.push_str("\n```diff\n");
    let end = out.len() + MARKDOWN_TOPIC_BYTES;
    while let Some(line) = (out.len() < end).then(|| lines.next()).flatten() {
        match line.char_indices().nth(MARKDOWN_LINE_CHARACTERS) {
            Some((cut, _)) => writeln!(out, "{}...", &line[..cut])?,
            None => writeln!(out, "{line}")?,
        }
    }
    out.push_str("```\n");
    match lines.count() {
        0 => Ok(()),
        rest => writeln!(out, "\nAnd {rest} more, which `oxobjc diff` lists without `--markdown`."),
    }
}
