//! What to do about the compiler errors whose remedy is not in their text.

use crate::abi::Abi;
use crate::installation::Installation;
use crate::sdk::{self, Library, Part};
use crate::{foundation, frameworks};

/// Fragments of a diagnostic, and the advice that any of them calls for.
const ADVICE: &[(&[&str], &str)] = &[
    (
        &["must be available to use Objective-C"],
        "@[], @{}, @1 and @(...) make Foundation's objects: add `#import <Foundation/Foundation.h>`",
    ),
    (
        &[
            "undefined reference to `OBJC_CLASS_$_NS",
            "undefined symbol: OBJC_CLASS_$_NS",
            "undefined reference to `oxobjc_foundation",
            "undefined symbol: oxobjc_foundation",
            "undefined reference to `NSLog",
            "undefined symbol: NSLog",
        ],
        "link with `-framework Foundation`, or with `-framework AppKit` for its classes too",
    ),
    (
        &["duplicate interface definition for class 'NSObject'"],
        "if <objc/NSObject.h> comes before Foundation, compile with `-framework Foundation`",
    ),
    (
        // The programs behind gcc's driver, which it names when they are missing.
        &["cannot execute 'cc1obj", "cannot execute ‘cc1obj"],
        "this gcc cannot compile Objective-C; install it with `sudo apt install gobjc gobjc++`",
    ),
];

pub fn for_diagnostic(line: &str, abi: Abi, installation: &Installation) -> Option<String> {
    if let Some(part) = part_of_missing_header(line) {
        return match abi {
            Abi::Apple => {
                (!part.is_installed(installation)).then(|| sdk::how_to_install(installation, part))
            }
            Abi::Foundation => foundation::require(part).err().map(|error| error.to_string()),
            _ => Some(format!("{part} needs `--abi apple` or `--abi foundation`")),
        };
    }
    ADVICE
        .iter()
        .find(|(fragments, _)| fragments.iter().any(|fragment| line.contains(fragment)))
        .map(|&(_, advice)| advice.into())
}

fn part_of_missing_header(line: &str) -> Option<Part> {
    if let Some((_, rest)) = line.split_once("error: module '") {
        return frameworks::named(rest.split_once("' not found")?.0.as_ref()).map(Library::part);
    }
    frameworks::of_header(line.split_once("' file not found")?.0.rsplit_once('\'')?.1)
        .map(Library::part)
}
