//! Blanks the declarations of an Objective-C source that cannot be compiled here, so that the tests
//! beside them can still run. Every other byte keeps its place, and so its line and column.

use std::collections::BTreeSet;
use std::ops::Range;

/// A method, a property, a function or the like; or the line that opens or ends a class.
struct Piece {
    bytes: Range<usize>,
    /// The name of the class, category or protocol that it is in.
    container: Option<String>,
    role: Role,
}

#[derive(PartialEq)]
enum Role {
    /// Its class cannot do without it.
    Essential,
    Test(String),
    Other,
}

pub struct Trimmed {
    pub text: Vec<u8>,
    /// Each as `Class/testMethod`, with the index of the error that cost it.
    pub lost_tests: Vec<(String, usize)>,
}

/// Blanks what holds these errors, each a line and a column from 1. `None` if that is nothing.
pub fn trim(text: &[u8], errors: &[(usize, usize)]) -> Option<Trimmed> {
    let code = code_only(text);
    let pieces = pieces(&code);
    let breaks = text.iter().enumerate().filter(|(_, byte)| **byte == b'\n');
    let line_starts = Vec::from_iter([0].into_iter().chain(breaks.map(|(at, _)| at + 1)));
    let mut trimmed = Trimmed { text: text.to_vec(), lost_tests: Vec::new() };
    let mut gone = BTreeSet::new();
    for (error, &(line, column)) in errors.iter().enumerate() {
        let place = line_starts.get(line.checked_sub(1)?)? + column.saturating_sub(1);
        let index = pieces.partition_point(|piece| piece.bytes.end <= place);
        let Some(piece) = pieces.get(index).filter(|it| it.bytes.contains(&place)) else {
            continue;
        };
        if gone.contains(&index) {
            continue;
        }
        let doomed = match (&piece.role, &piece.container) {
            (Role::Essential, Some(name)) => {
                let is_same = |it: &Piece| it.container.as_ref() == Some(name);
                Vec::from_iter((0..pieces.len()).filter(|&other| is_same(&pieces[other])))
            }
            _ => vec![index],
        };
        for piece in doomed.into_iter().filter(|&it| gone.insert(it)).map(|it| &pieces[it]) {
            blank(&mut trimmed.text[piece.bytes.clone()], &code[piece.bytes.clone()]);
            if let (Role::Test(method), Some(class)) = (&piece.role, &piece.container) {
                let class = class.split('(').next().unwrap_or(class);
                trimmed.lost_tests.push((format!("{class}/{method}"), error));
            }
        }
    }
    (!gone.is_empty()).then_some(trimmed)
}

/// Comments and directives stay, so that each `#if` keeps its `#endif`.
fn blank(text: &mut [u8], code: &[u8]) {
    for (byte, _) in text.iter_mut().zip(code).filter(|(_, code)| !code.is_ascii_whitespace()) {
        *byte = b' ';
    }
}

/// The text with spaces for its comments and directives, and quotes for the insides of its literals.
fn code_only(text: &[u8]) -> Vec<u8> {
    let mut code = text.to_vec();
    let (mut at, mut is_directive) = (0, false);
    while at < text.len() {
        let rest = &text[at..];
        let until = |end: &[u8]| rest.windows(end.len()).skip(2).position(|it| it == end);
        let (length, filler) = match rest {
            [b'/', b'/', ..] => (until(b"\n").map_or(rest.len(), |it| it + 2), b' '),
            [b'/', b'*', ..] => (until(b"*/").map_or(rest.len(), |it| it + 4), b' '),
            [b'\\', b'\n', ..] => (2, b' '),
            [b'\\', b'\r', b'\n', ..] => (3, b' '),
            [b'"' | b'\'', ..] => (literal_length(rest), b'"'),
            _ => (1, rest[0]),
        };
        is_directive = is_directive && filler != b'\n' || filler == b'#';
        code[at..at + length].fill(if is_directive { b' ' } else { filler });
        at += length;
    }
    code
}

/// One that is not closed, as in `#pragma mark Don't`, ends with its line.
fn literal_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != b'\n' {
        match text[at] {
            b'\\' => at += 2,
            byte if byte == text[0] => return at + 1,
            _ => at += 1,
        }
    }
    at.min(text.len())
}

fn pieces(code: &[u8]) -> Vec<Piece> {
    const OPENERS: [&[u8]; 3] = [b"@interface", b"@implementation", b"@protocol"];
    let (mut pieces, mut container, mut start) = (Vec::new(), None, 0);
    while let Some(gap) = code[start..].iter().position(|byte| !byte.is_ascii_whitespace()) {
        start += gap;
        let rest = &code[start..];
        let opener = OPENERS.into_iter().find(|opener| rest.starts_with(opener));
        let is_end = rest.starts_with(b"@end");
        let length = if is_end { "@end".len() } else { piece_length(rest, opener.is_some()) };
        let text = &rest[..length];
        let opener = opener.filter(|_| !text.ends_with(b";"));
        if let Some(opener) = opener {
            container = Some(container_name(&text[opener.len()..]));
        }
        let role = if opener.is_some() || is_end { Role::Essential } else { role_of(text) };
        pieces.push(Piece { bytes: start..start + length, container: container.clone(), role });
        container.take_if(|_| is_end);
        start += length;
    }
    pieces
}

/// A piece ends at a semicolon or a closing brace, or before the next that begins with `@`. The
/// opening of a class has neither, and also ends before a method.
fn piece_length(code: &[u8], opens_class: bool) -> usize {
    let mut depth = 0_usize;
    for (at, &byte) in code.iter().enumerate().skip(1) {
        let after = || code[at + 1..].trim_ascii_start();
        let is_word_next = || after().first().is_some_and(u8::is_ascii_alphabetic);
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b'}' if depth <= 1 && (opens_class || ends_with_brace(&code[..at])) => return at + 1,
            b'}' => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            // A method's definition may have one before its body.
            b';' if !after().starts_with(b"{") => return at + 1,
            b'@' if is_word_next() && !code[..at].contains(&b'=') => return at,
            b'-' | b'+' if opens_class => return at,
            _ => {}
        }
    }
    code.len()
}

/// Whether this is a function or a method, and not a type or a variable, which go on to a semicolon.
fn ends_with_brace(piece: &[u8]) -> bool {
    let head = piece.split(|&byte| byte == b'{').next().unwrap_or(piece).trim_ascii();
    matches!(head, [b'-' | b'+', ..])
        || head.ends_with(b")") && !head.contains(&b'=') && !head.starts_with(b"typedef")
}

/// `Name`, or `Name(Category)`. An extension goes with its class.
fn container_name(header: &[u8]) -> String {
    let header = String::from_utf8_lossy(header);
    let line = header.trim_start().split(['\n', ':', '<', '{']).next().unwrap_or_default();
    line.split_whitespace().collect::<String>().replace("()", "")
}

fn role_of(piece: &[u8]) -> Role {
    let Some(brace) = piece.iter().position(|&byte| byte == b'{') else { return Role::Other };
    let head = String::from_utf8_lossy(&piece[..brace]);
    let Some((kind, name)) = head.split_once(')') else { return Role::Other };
    let name = name.trim().trim_end_matches(';');
    if !kind.starts_with(['-', '+']) {
        Role::Other
    } else if name.starts_with("setUp") || name.starts_with("tearDown") {
        Role::Essential
    } else if kind.starts_with('-') && name.starts_with("test") && !name.contains(':') {
        Role::Test(name.into())
    } else {
        Role::Other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = r#"#import <Kit/Kit.h> // @end
typedef struct { Edge e; } Box;
static id table[] = { @"}", @YES };
@protocol Later;
@interface Model : NSObject { int n; }
@property Colour *colour;
@property int size;
@end
@interface Screen : View <Drawing>
- (void)draw;
@end
@implementation Screen
- (void)draw { /* } */ }
@end
@implementation Tests
- (void)setUp { prepare(); }
#pragma mark Don't
- (void)testOne {
#if A
    use('}', "\"{", Layer);
#endif
}
- (void)testTwo; { if (a) { b; } }
@end
"#;

    /// The words that go for an error at this word, and the tests.
    fn lost_by(word: &str) -> (String, Vec<String>) {
        let line = SOURCE.lines().position(|line| line.contains(word)).unwrap();
        let column = SOURCE.lines().nth(line).unwrap().find(word).unwrap();
        let trimmed = trim(SOURCE.as_bytes(), &[(line + 1, column + 1)]).unwrap();
        let kept = String::from_utf8(trimmed.text).unwrap();
        assert_eq!((kept.len(), kept.lines().count()), (SOURCE.len(), SOURCE.lines().count()));
        let lost =
            SOURCE.chars().zip(kept.chars()).map(|(old, new)| if old == new { ' ' } else { old });
        let lost = String::from_iter(lost).split_whitespace().collect::<Vec<_>>().join(" ");
        (lost, trimmed.lost_tests.into_iter().map(|(name, _)| name).collect())
    }

    #[test]
    fn a_declaration_goes_alone() {
        assert_eq!(lost_by("Edge").0, "typedef struct { Edge e; } Box;");
        assert_eq!(lost_by("table").0, r#"static id table[] = { @"}", @YES };"#);
        assert_eq!(lost_by("Later").0, "@protocol Later;");
        assert_eq!(lost_by("Colour"), ("@property Colour *colour;".into(), vec![]));
        assert_eq!(lost_by("(a)").0, "- (void)testTwo; { if (a) { b; } }");
    }

    #[test]
    fn a_test_is_named_and_leaves_its_directives() {
        let text = r#"- (void)testOne { use('}', "\"{", Layer); }"#;
        assert_eq!(lost_by("Layer"), (text.into(), vec!["Tests/testOne".into()]));
    }

    #[test]
    fn a_class_goes_whole_with_its_superclass_or_its_set_up() {
        let screen = "@interface Screen : View <Drawing> - (void)draw; @end \
            @implementation Screen - (void)draw { } @end";
        assert_eq!(lost_by("View").0, screen);
        assert_eq!(lost_by("prepare").1, ["Tests/testOne", "Tests/testTwo"]);
    }

    #[test]
    fn an_error_outside_the_code_trims_nothing() {
        assert!(trim(SOURCE.as_bytes(), &[(1, 9)]).is_none());
        assert!(trim(SOURCE.as_bytes(), &[(900, 1)]).is_none());
    }

    #[test]
    fn any_start_of_a_source_can_be_read() {
        for end in 0..SOURCE.len() {
            let text = &SOURCE.as_bytes()[..end];
            assert!(trim(text, &[(2, 1)]).is_none_or(|trimmed| trimmed.text.len() == end));
        }
    }
}
