//! One self-contained HTML page, for `--html`.

use std::fmt::{self, Display};
use std::path::Path;

use anyhow::{Context, Result};

pub struct Page<'a> {
    /// Plain text, which is also the page's heading.
    pub title: &'a str,
    /// Markup, in which every name has gone through [`Escaped`].
    pub body: &'a str,
    /// Rules to add to those of `page.css`.
    pub style: &'static str,
    pub script: &'static str,
}

impl Page<'_> {
    pub fn write(&self, path: &Path) -> Result<()> {
        std::fs::write(path, self.to_string())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Display for Page<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, shared_style) = (Escaped(self.title), include_str!("page.css"));
        let (body, style, script) = (self.body, self.style, self.script);
        write!(
            out,
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>{shared_style}{style}</style>
<h1>{title}</h1>
{body}
<script>{script}</script>
"#
        )
    }
}

/// Shows a value as text, in an element or in a quoted attribute.
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = crate::terminal::Printable(&self.0).to_string();
        let mut rest = text.as_str();
        while let Some(at) = rest.find(['&', '<', '>', '"', '\'']) {
            write!(out, "{}&#{};", &rest[..at], rest.as_bytes()[at])?;
            rest = &rest[at + 1..];
        }
        out.write_str(rest)
    }
}

#[cfg(test)]
mod tests {
    use super::Escaped;

    #[test]
    fn markup_stays_text() {
        let shown = Escaped("<a b='é'>&\"").to_string();
        assert_eq!(shown, "&#60;a b=&#39;é&#39;&#62;&#38;&#34;");
    }
}
