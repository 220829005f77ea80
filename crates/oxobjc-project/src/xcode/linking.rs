//! Reads what a target links, from its files and from flags that were written for Apple's linker.

use camino::Utf8Path;

use crate::disk;

/// Flags of Apple's linker that take values, with how many.
const TAKES_VALUES: &[(&str, usize)] = &[
    ("-alias", 2),
    ("-allowable_client", 1),
    ("-arch", 1),
    ("-bundle_loader", 1),
    ("-compatibility_version", 1),
    ("-current_version", 1),
    ("-exported_symbols_list", 1),
    ("-install_name", 1),
    ("-isysroot", 1),
    ("-order_file", 1),
    ("-rpath", 1),
    ("-sectcreate", 3),
    ("-unexported_symbols_list", 1),
];

/// How the flags start that mean the same here.
const PORTABLE: &[&str] = &["--coverage", "-fprofile-", "-fsanitize=", "-pthread"];

/// Libraries whose functions are here in the C library, or that every link has.
const BUILT_IN: &[&str] =
    &["System", "c", "c++", "c++abi", "dl", "iconv", "m", "objc", "pthread", "stdc++"];

/// What a target asks to link.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Wishes {
    /// Names or paths, such as `Foo.framework` and `libz.tbd`.
    pub files: Vec<String>,
    /// The names of the archives that `-force_load` asks for.
    pub forced: Vec<String>,
    pub loads_all: bool,
    pub allows_undefined: bool,
    pub flags: Vec<String>,
}

impl Wishes {
    /// Any flag that is not known to matter is dropped, since GNU's linker would misread it.
    pub fn from_flags(words: &[String]) -> Self {
        let split = words.iter().flat_map(|word| match word.strip_prefix("-Wl,") {
            Some(list) => list.split(',').collect(),
            None => vec![word.as_str()],
        });
        let mut words = split.filter(|&word| word != "-Xlinker");
        let mut wishes = Self::default();
        while let Some(word) = words.next() {
            let mut value = || words.next().unwrap_or_default();
            let library = ["-l", "-weak-l", "-reexport-l", "-needed-l"]
                .iter()
                .find_map(|it| word.strip_prefix(it));
            match word {
                "-ObjC" | "-all_load" => wishes.loads_all = true,
                "-force_load" => {
                    let archive = value();
                    wishes.forced.push(disk::name(archive.as_ref()).into());
                    wishes.files.push(archive.into());
                }
                "-undefined" => wishes.allows_undefined = value() != "error",
                "-U" => wishes.allows_undefined = !value().is_empty(),
                "-L" => wishes.flags.extend(["-L".into(), value().into()]),
                "-l" => wishes.files.push(format!("lib{}.tbd", value())),
                "-F" => _ = value(),
                _ if word.starts_with('-') && word.ends_with("framework") => {
                    wishes.files.push(format!("{}.framework", value()))
                }
                _ if library.is_some() => {
                    wishes.files.extend(library.map(|it| format!("lib{it}.tbd")))
                }
                _ if word.starts_with("-L") || PORTABLE.iter().any(|it| word.starts_with(it)) => {
                    wishes.flags.push(word.into())
                }
                _ if word.starts_with('-') => {
                    let count = TAKES_VALUES.iter().find(|it| it.0 == word).map_or(0, |it| it.1);
                    words.by_ref().take(count).for_each(drop);
                }
                _ => wishes.files.extend(library_name(word.as_ref()).map(|_| word.into())),
            }
        }
        wishes
    }
}

/// `z` for `libz.1.2.5.dylib`.
pub fn library_name(file: &Utf8Path) -> Option<&str> {
    let stem =
        file.extension().filter(|it| ["a", "dylib", "tbd"].contains(it)).and(file.file_stem())?;
    let version = stem
        .match_indices('.')
        .find(|&(at, _)| stem[at + 1..].starts_with(|it: char| it.is_ascii_digit()));
    let name = &stem[..version.map_or(stem.len(), |it| it.0)];
    Some(name.strip_prefix("lib").unwrap_or(name))
}

/// The names here of one of the Mac's libraries.
pub fn system_libraries(name: &str) -> Vec<String> {
    match name {
        "icucore" => vec!["icui18n".into(), "icuuc".into()],
        _ if BUILT_IN.contains(&name) => Vec::new(),
        _ => vec![name.into()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_matters_here_is_kept() {
        let line = "-ObjC -Wl,-no_compact_unwind,-rpath,/x.a -weak_framework UIKit -lz -dead_strip \
            -sectcreate a b c.a -Xlinker -force_load -Xlinker /p/libq.a -undefined dynamic_lookup --coverage";
        let expected = Wishes {
            files: ["UIKit.framework", "libz.tbd", "/p/libq.a"].map(Into::into).into(),
            forced: vec!["libq.a".into()],
            loads_all: true,
            allows_undefined: true,
            flags: vec!["--coverage".into()],
        };
        assert_eq!(Wishes::from_flags(&shlex::split(line).unwrap()), expected);
    }

    #[test]
    fn a_library_loses_its_version() {
        let files =
            ["/usr/lib/libz.1.2.5.dylib", "libsqlite3.0.tbd", "libPods-A.B.a", "Foo.framework"];
        assert_eq!(
            files.map(|it| library_name(it.as_ref())),
            [Some("z"), Some("sqlite3"), Some("Pods-A.B"), None]
        );
    }
}
