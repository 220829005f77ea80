//! Printing names that came from someone else's binary.

use std::fmt::{self, Display, Write};

/// Shows a value with nothing in it that a terminal would obey: control characters, line breaks
/// and direction overrides appear as escapes such as `\u{1b}`. Width and alignment are honoured.
pub struct Printable<T>(pub T);

impl<T: Display> Display for Printable<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.to_string();
        if !text.contains(is_unprintable) {
            return out.pad(&text);
        }
        let mut escaped = String::new();
        for character in text.chars() {
            match is_unprintable(character) {
                true => write!(escaped, "{}", character.escape_unicode())?,
                false => escaped.push(character),
            }
        }
        out.pad(&escaped)
    }
}

fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::Printable;

    #[test]
    fn only_what_a_terminal_obeys_is_escaped() {
        let shown = Printable("Café \u{1b}[2J\n\u{9b}\u{202e}").to_string();
        assert_eq!(shown, r"Café \u{1b}[2J\u{a}\u{9b}\u{202e}");
        assert_eq!(format!("{:4}|", Printable("é")), "é   |");
    }
}
