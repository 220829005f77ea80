//! Reads a list of compiler flags far enough to keep each with its value.

use camino::Utf8Path;

use crate::disk::absolute;

/// Their value is a path, which may be joined to them.
const TAKES_A_PATH: &[&str] = &[
    "-I",
    "-F",
    "-L",
    "-iquote",
    "-isystem",
    "-idirafter",
    "-imacros",
    "-include-pch",
    "-include",
    "-fmodule-map-file=",
];

/// Their value is the next word.
const TAKES_A_WORD: &[&str] = &[
    "-D",
    "-U",
    "-l",
    "-x",
    "-arch",
    "-framework",
    "-iframework",
    "-index-store-path",
    "-isysroot",
    "-iwithsysroot",
    "-mllvm",
    "-target",
    "-weak_framework",
    "-Xassembler",
    "-Xclang",
    "-Xlinker",
    "-Xpreprocessor",
];

/// With no name, the value is an operand. With no value, the name is the whole flag.
#[derive(Debug, PartialEq, Eq)]
pub struct Flag<'a> {
    pub name: &'a str,
    pub value: String,
}

pub fn parse(words: &[String]) -> impl Iterator<Item = Flag<'_>> {
    let mut words = words.iter().map(String::as_str);
    std::iter::from_fn(move || {
        let word = words.next()?;
        let joined = TAKES_A_PATH.iter().find_map(|&name| Some((name, word.strip_prefix(name)?)));
        let (name, value) = match joined {
            _ if !word.starts_with('-') => ("", word),
            _ if TAKES_A_WORD.contains(&word) => (word, words.next().unwrap_or_default()),
            Some((name, "")) => (name, words.next().unwrap_or_default()),
            Some(joined) => joined,
            None => (word, ""),
        };
        Some(Flag { name, value: value.into() })
    })
}

impl Flag<'_> {
    /// The same flag for a compiler that runs somewhere other than in `folder`.
    pub fn anchored(mut self, folder: &Utf8Path) -> Self {
        let path = absolute(folder, &self.value);
        // `-include` also looks along the search path.
        if TAKES_A_PATH.contains(&self.name) && (self.name != "-include" || path.exists()) {
            self.value = path.into();
        }
        self
    }

    pub fn is_for_linker(&self) -> bool {
        ["-l", "-L", "-Wl,", "-Xlinker", "-fuse-ld=", "-rdynamic"]
            .iter()
            .any(|start| self.name.starts_with(start))
    }

    pub fn words(&self) -> Vec<String> {
        if self.name.ends_with('=') {
            return vec![format!("{}{}", self.name, self.value)];
        }
        [self.name, &self.value].into_iter().filter(|it| !it.is_empty()).map(Into::into).collect()
    }
}

/// The values of every flag with this name.
pub fn values<'a>(words: &'a [String], name: &'a str) -> impl Iterator<Item = String> + 'a {
    parse(words).filter(move |flag| flag.name == name).map(|flag| flag.value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_anchored_and_other_values_kept() {
        let words =
            shlex::split("-Iinc -I ../up -D A=b/c -Xclang -Ix a.m -fmodule-map-file=m").unwrap();
        let anchored = parse(&words).flat_map(|flag| flag.anchored("/p/q".into()).words());
        assert_eq!(
            anchored.collect::<Vec<_>>().join(" "),
            "-I /p/q/inc -I /p/up -D A=b/c -Xclang -Ix a.m -fmodule-map-file=/p/q/m"
        );
    }
}
