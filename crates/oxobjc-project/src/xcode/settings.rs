//! Build settings: layers of assignments, and the expansion of `$(NAME)`.

use std::collections::{BTreeMap, HashMap};
use std::{env, mem};

use anyhow::{Context, Result, ensure};
use camino::Utf8Path;

use crate::disk;

/// Limits on one setting. Real ones nest a dozen deep, and come to some kilobytes.
const DEEPEST: usize = 400;
const MOST_WORK: usize = 16 << 20;

/// `NAME[condition=pattern] = value`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub name: String,
    pub conditions: Vec<(String, String)>,
    pub value: String,
}

impl Assignment {
    /// Gives nothing if `key` is malformed.
    pub fn new(key: &str, value: &str) -> Option<Self> {
        let (name, mut rest) = key.split_at(key.find('[').unwrap_or(key.len()));
        let mut conditions = Vec::new();
        while !rest.trim().is_empty() {
            let (inside, after) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
            for condition in inside.split(',') {
                let (subject, pattern) = condition.split_once('=')?;
                conditions.push((subject.trim().into(), pattern.trim().into()));
            }
            rest = after;
        }
        let name = name.trim();
        let is_name = !name.is_empty() && !name.contains(char::is_whitespace);
        is_name.then(|| Self { name: name.into(), conditions, value: value.into() })
    }
}

/// What conditions are compared with.
pub struct Conditions<'a> {
    pub sdk: &'a str,
    pub configuration: &'a str,
}

pub fn architecture() -> &'static str {
    if env::consts::ARCH == "aarch64" { "arm64" } else { env::consts::ARCH }
}

impl Conditions<'_> {
    fn hold(&self, assignment: &Assignment) -> bool {
        assignment.conditions.iter().all(|(subject, pattern)| {
            let actual = match subject.as_str() {
                "sdk" => self.sdk,
                "config" => self.configuration,
                "arch" => architecture(),
                "variant" => "normal",
                _ => "",
            };
            glob::Pattern::new(pattern).is_ok_and(|pattern| pattern.matches(actual))
        })
    }
}

enum Definition {
    /// A name or a path of the user's, in which nothing has a meaning.
    Text(String),
    Expression(String),
}

/// Each name's definitions, of which the last counts, and inherits from those before.
#[derive(Default)]
pub struct Settings(HashMap<String, Vec<Definition>>);

impl Settings {
    pub fn set_text(&mut self, name: &str, text: impl ToString) {
        self.0.entry(name.into()).or_default().push(Definition::Text(text.to_string()));
    }

    pub fn set(&mut self, name: &str, expression: &str) {
        self.0.entry(name.into()).or_default().push(Definition::Expression(expression.into()));
    }

    pub fn assign(&mut self, assignments: &[Assignment], conditions: &Conditions<'_>) {
        for assignment in assignments.iter().filter(|it| conditions.hold(it)) {
            self.set(&assignment.name, &assignment.value);
        }
    }

    fn evaluate(&self, expression: &str, is_list: bool) -> Result<String> {
        let mut expansion = Expansion { settings: self, open: Vec::new(), depth: 0, work: 0 };
        expansion.expand(expression, is_list).with_context(|| format!("cannot expand {expression}"))
    }

    pub fn expand(&self, expression: &str) -> Result<String> {
        self.evaluate(expression, false)
    }

    /// The words of an expression. A name or a path that is put in it stays in one piece.
    pub fn expand_list(&self, expression: &str) -> Result<Vec<String>> {
        Ok(split(&self.evaluate(expression, true)?))
    }

    pub fn text(&self, name: &str) -> Result<String> {
        Ok(self.expand(&format!("$({name})"))?.trim().into())
    }

    /// A setting that holds one path. Xcode accepts it in quotes.
    pub fn path(&self, name: &str) -> Result<Option<String>> {
        let text = self.text(name)?;
        let path = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(&text);
        Ok((!path.is_empty()).then(|| path.into()))
    }

    pub fn list(&self, name: &str) -> Result<Vec<String>> {
        self.expand_list(&format!("$({name})"))
    }

    pub fn is_on(&self, name: &str) -> Result<bool> {
        Ok(self.text(name)?.starts_with("YES"))
    }

    /// Every setting, as a script's environment has it.
    pub fn all(&self) -> Result<BTreeMap<String, String>> {
        self.0.keys().map(|name| Ok((name.clone(), self.text(name)?))).collect()
    }
}

struct Expansion<'a> {
    settings: &'a Settings,
    /// The definitions that are being expanded, by name and position.
    open: Vec<(&'a str, usize)>,
    depth: usize,
    work: usize,
}

impl Expansion<'_> {
    fn expand(&mut self, mut rest: &str, is_list: bool) -> Result<String> {
        self.depth += 1;
        ensure!(self.depth <= DEEPEST, "settings nest more than {DEEPEST} deep");
        let mut result = String::new();
        while let Some((before, after)) = rest.split_once('$') {
            result += before;
            let Some((reference, after)) = reference(after) else {
                result.push('$');
                rest = after;
                continue;
            };
            let reference = self.expand(reference, false)?;
            let value = match reference.split_once(':') {
                None => self.value(&reference, is_list)?,
                Some((name, operators)) => {
                    let value = operators.split(':').fold(self.value(name, false)?, apply);
                    if is_list && !operators.ends_with("quote") && !operators.contains("default=") {
                        escape(&value)
                    } else {
                        value
                    }
                }
            };
            self.work += 64 + value.len();
            ensure!(self.work <= MOST_WORK, "it grows past {} MiB", MOST_WORK >> 20);
            result += &value;
            rest = after;
        }
        self.depth -= 1;
        Ok(result + rest)
    }

    /// A name that is met inside its own definition means the one before, so there is no circle.
    fn value(&mut self, name: &str, is_list: bool) -> Result<String> {
        let name = match (name, self.open.last()) {
            ("inherited", Some(&(name, _))) => name,
            _ => name,
        };
        let Some((name, definitions)) = self.settings.0.get_key_value(name) else {
            return Ok(env::var(name).unwrap_or_default());
        };
        let open = self.open.iter().rfind(|(open, _)| open == name);
        let Some(position) = open.map_or(definitions.len(), |it| it.1).checked_sub(1) else {
            return Ok(String::new());
        };
        let is_one_word = is_list && super::defaults::is_one_word(name);
        match &definitions[position] {
            Definition::Text(text) => Ok(if is_list { escape(text) } else { text.clone() }),
            Definition::Expression(expression) => {
                self.open.push((name, position));
                let value = self.expand(expression, is_list && !is_one_word)?;
                self.open.pop();
                Ok(if is_one_word { escape(&value) } else { value })
            }
        }
    }
}

/// What follows a `$` as the inside of a reference, and the text after it.
fn reference(text: &str) -> Option<(&str, &str)> {
    let (opening, closing) = match text.chars().next()? {
        '(' => ('(', ')'),
        '{' => ('{', '}'),
        first if first.is_ascii_alphabetic() || first == '_' => {
            let end = text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
            return Some(text.split_at(end.unwrap_or(text.len())));
        }
        _ => return None,
    };
    let mut depth = 0;
    let end = text.find(|character| {
        depth += i32::from(character == opening) - i32::from(character == closing);
        depth == 0
    });
    // An unclosed one runs to the end, or each of many would be searched for again.
    Some(end.map_or((&text[1..], ""), |end| (&text[1..end], &text[end + 1..])))
}

fn apply(value: String, operator: &str) -> String {
    let path = Utf8Path::new(&value);
    match operator {
        "lower" => value.to_lowercase(),
        "upper" => value.to_uppercase(),
        "identifier" | "c99extidentifier" => {
            let name = value.replace(|it: char| !it.is_alphanumeric(), "_");
            if name.starts_with(|it: char| it.is_ascii_digit()) { format!("_{name}") } else { name }
        }
        "rfc1034identifier" => {
            value.replace(|it: char| !it.is_ascii_alphanumeric() && it != '.', "-")
        }
        "quote" => escape(&value),
        "dir" => format!("{}/", disk::parent(path)),
        "file" => disk::name(path).into(),
        "base" => disk::stem(path).into(),
        "suffix" => path.extension().map(|it| format!(".{it}")).unwrap_or_default(),
        "standardizepath" => disk::absolute("".as_ref(), path).into(),
        _ => match operator.strip_prefix("default=") {
            Some(default) if value.is_empty() => default.into(),
            _ => value,
        },
    }
}

fn escape(text: &str) -> String {
    let is_special = |it: char| it.is_whitespace() || "\\\"'".contains(it);
    text.chars().flat_map(|it| is_special(it).then_some('\\').into_iter().chain([it])).collect()
}

/// Unlike a shell, Xcode honours a backslash inside any quotes, and forgives an unclosed one.
fn split(text: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match (character, quote) {
            ('\\', _) => word.extend(characters.next()),
            ('"' | '\'', None) => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            (_, None) if character.is_whitespace() => words.push(mem::take(&mut word)),
            _ => word.push(character),
        }
    }
    words.into_iter().chain([word]).filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(lines: &[(&str, &str)]) -> Settings {
        let assignments = lines.iter().map(|(key, value)| Assignment::new(key, value).unwrap());
        let mut settings = Settings::default();
        let conditions = Conditions { sdk: "macosx", configuration: "Debug" };
        settings.assign(&assignments.collect::<Vec<_>>(), &conditions);
        settings
    }

    #[test]
    fn a_setting_inherits_by_either_name() {
        let settings =
            settings(&[("A", "1"), ("A", "$(inherited) 2"), ("A", "0 ${A} $B"), ("B", "3")]);
        assert_eq!(settings.text("A").unwrap(), "0 1 2 3");
    }

    #[test]
    fn conditions_choose() {
        let settings = settings(&[
            ("A[sdk=macosx*]", "mac"),
            ("A[sdk=iphoneos*]", "phone"),
            ("A[config=Debug][arch=*]", "$(inherited) debug"),
            ("A[config=Debug,arch=ppc]", "old"),
        ]);
        assert_eq!(settings.text("A").unwrap(), "mac debug");
    }

    #[test]
    fn references_nest_and_take_operators() {
        let settings =
            settings(&[("N", "2 Fast"), ("K", "x"), ("V_X", "$(N:c99extidentifier:lower)")]);
        assert_eq!(
            settings.expand("$(V_$(K:upper)) $(NONE_:default=d) 5$").unwrap(),
            "_2_fast d 5$"
        );
    }

    #[test]
    fn a_path_stays_one_word() {
        let mut settings =
            settings(&[("A", r#"$(SRCROOT)/a "$(SRCROOT)/b c" N=\"x\ y\" $(L)"#), ("L", "1 2")]);
        settings.set_text("SRCROOT", "/it's $(A)");
        let expected = ["/it's $(A)/a", "/it's $(A)/b c", "N=\"x y\"", "1", "2"];
        assert_eq!(settings.list("A").unwrap(), expected);
    }

    #[test]
    fn a_circle_ends_and_an_explosion_is_refused() {
        assert_eq!(settings(&[("A", "a$(B)"), ("B", "b$(A)")]).text("A").unwrap(), "ab");
        let error = settings(&[("A", "$(A)$(A)"); 64]).text("A").unwrap_err();
        assert_eq!(format!("{error:#}"), "cannot expand $(A): it grows past 16 MiB");
        assert!(settings(&[]).expand(&"$(".repeat(100_000)).is_err());
    }
}
