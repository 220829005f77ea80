//! What to do about the compiler errors whose remedy is not in their text.

/// Fragments of a diagnostic, and the advice that any of them calls for.
const ADVICE: &[(&[&str], &str)] = &[
    (
        &["must be available to use Objective-C"],
        "@[], @{}, @1 and @(...) make Foundation's objects: add `#import <Foundation/Foundation.h>`",
    ),
    (&["'Foundation/"], "to build against Foundation, pass `--abi foundation`"),
    (
        &["'AppKit/", "'Cocoa/"],
        "AppKit needs `--abi foundation` and `sudo apt install libgnustep-gui-dev`",
    ),
    (
        // The programs behind gcc's driver, which it names when they are missing.
        &["cannot execute 'cc1obj", "cannot execute ‘cc1obj"],
        "this gcc cannot compile Objective-C; install it with `sudo apt install gobjc gobjc++`",
    ),
];

pub fn for_diagnostic(line: &str) -> Option<&'static str> {
    ADVICE
        .iter()
        .find(|(fragments, _)| fragments.iter().any(|fragment| line.contains(fragment)))
        .map(|&(_, advice)| advice)
}
