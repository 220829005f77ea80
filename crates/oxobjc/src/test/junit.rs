//! The results as JUnit XML: a `testsuite` for each class.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::outcome::{Outcome, Verdict, count};

type Xml = Writer<Vec<u8>>;

pub fn document(outcomes: &[Outcome], left_out: &[impl Display]) -> io::Result<Vec<u8>> {
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for outcome in outcomes {
        classes.entry((&outcome.bundle, &outcome.name.class)).or_default().push(outcome);
    }
    // A reader of the file must also see that the run was partial.
    let left_out = Vec::from_iter(left_out.iter().map(|it| {
        let mut outcome =
            Outcome { skip_reason: Some("left out of the build".into()), ..Outcome::default() };
        (outcome.name.class, outcome.name.method) = ("Left out".into(), it.to_string());
        outcome
    }));
    let classes =
        classes.into_values().chain((!left_out.is_empty()).then(|| left_out.iter().collect()));

    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = Vec::from_iter(outcomes.iter().chain(&left_out));
    with_counts(xml.create_element("testsuites"), &all)
        .write_inner_content(|xml| classes.into_iter().try_for_each(|class| suite(xml, &class)))?;
    Ok([xml.into_inner(), b"\n".into()].concat())
}

fn suite(xml: &mut Xml, class: &[&Outcome]) -> io::Result<()> {
    let element = with(xml.create_element("testsuite"), "name", &class[0].name.class);
    with_counts(with(element, "package", &class[0].bundle), class)
        .write_inner_content(|xml| class.iter().try_for_each(|outcome| case(xml, outcome)))?;
    Ok(())
}

fn is_error(outcome: &Outcome) -> bool {
    outcome.failures.iter().any(|it| it.is_fatal)
}

fn case(xml: &mut Xml, outcome: &Outcome) -> io::Result<()> {
    let mut element = with(xml.create_element("testcase"), "classname", &outcome.name.class);
    element = with(with(element, "name", &outcome.name.method), "time", seconds(outcome.duration));
    if let Some(location) = outcome.failures.iter().find_map(|it| it.location.as_ref()) {
        element = with(with(element, "file", location.file.display()), "line", location.line);
    }
    let expected = outcome.expected_failures.iter().map(|it| format!("as expected, {it}\n"));
    let notes = outcome.notes.iter().map(|it| format!("{it}\n"));
    let output: String = expected.chain(notes).chain([outcome.output.clone()]).collect();
    if outcome.verdict() == Verdict::Passed && output.is_empty() {
        return element.write_empty().map(drop);
    }
    element.write_inner_content(|xml| {
        // Most readers take only one failure from a test, so this one holds them all.
        if let Some(first) = outcome.failures.first() {
            let all = Vec::from_iter(outcome.failures.iter().map(ToString::to_string)).join("\n");
            let element = xml.create_element(if is_error(outcome) { "error" } else { "failure" });
            with(element, "message", &first.message)
                .write_text_content(BytesText::new(&legal(all)))?;
        } else if let Some(reason) = &outcome.skip_reason {
            with(xml.create_element("skipped"), "message", reason).write_empty()?;
        }
        if !output.is_empty() {
            xml.create_element("system-out").write_text_content(BytesText::new(&legal(&output)))?;
        }
        Ok(())
    })?;
    Ok(())
}

fn with_counts<'a>(
    element: ElementWriter<'a, Vec<u8>>,
    outcomes: &[&Outcome],
) -> ElementWriter<'a, Vec<u8>> {
    let errors = outcomes.iter().filter(|it| is_error(it)).count();
    let counts = [
        ("tests", outcomes.len()),
        ("failures", count(outcomes.iter().copied(), Verdict::Failed) - errors),
        ("errors", errors),
        ("skipped", count(outcomes.iter().copied(), Verdict::Skipped)),
    ];
    let element =
        counts.into_iter().fold(element, |element, (name, number)| with(element, name, number));
    with(element, "time", seconds(outcomes.iter().map(|it| it.duration).sum()))
}

fn with<'a>(
    element: ElementWriter<'a, Vec<u8>>,
    name: &str,
    value: impl Display,
) -> ElementWriter<'a, Vec<u8>> {
    element.with_attribute((name, legal(value).as_str()))
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

/// XML 1.0 has no way to write these characters, even escaped, so they are spelt out.
fn legal(text: impl Display) -> String {
    let mut result = String::new();
    for character in text.to_string().chars() {
        match character {
            '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'.. => result.push(character),
            _ => result.extend(character.escape_unicode()),
        }
    }
    result
}
