//! Lets the options of `build` and `test` come after the paths and the compiler's flags.

use std::ffi::OsString;

use clap::Command;

/// clap takes everything after the first path for a compiler's flag, so this moves the
/// subcommand's own options ahead of it. Whatever follows `--` stays where it is.
pub fn options_first(cli: &Command, mut line: Vec<OsString>) -> Vec<OsString> {
    let name = line.get(1).filter(|&name| name == "build" || name == "test");
    let Some(command) = name.and_then(|name| cli.find_subcommand(name)) else { return line };
    let mut words = line.split_off(2).into_iter();
    let mut others = Vec::new();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let name = text.split('=').next().unwrap_or_default();
        let option = command.get_arguments().find(|option| {
            option.get_long().is_some_and(|long| name == format!("--{long}"))
                || option.get_short().is_some_and(|short| name == format!("-{short}"))
        });
        let takes_next = option
            .is_some_and(|it| it.get_action().takes_values() && !it.is_require_equals_set())
            && name == text;
        if option.is_some() || name == "--help" || name == "-h" {
            line.push(word);
            line.extend(takes_next.then(|| words.next()).flatten());
        } else if word == "--" {
            others.insert(0, word);
            others.extend(words.by_ref());
        } else {
            others.push(word);
        }
    }
    line.extend(others);
    line
}
