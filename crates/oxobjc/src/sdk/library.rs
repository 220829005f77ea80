//! The libraries that are compiled from `lib/oxobjc/overlay`, which are what `-framework` links.

use std::fmt;

use super::Part;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Library {
    Foundation,
    XCTest,
    AppKit,
}

impl Library {
    /// Each comes after those that it needs.
    pub const ALL: [Self; 3] = [Self::Foundation, Self::XCTest, Self::AppKit];

    /// The part that it is installed with.
    pub fn part(self) -> Part {
        match self {
            Self::Foundation | Self::XCTest => Part::Foundation,
            Self::AppKit => Part::AppKit,
        }
    }

    /// The folders of its sources.
    pub fn folders(self) -> &'static [&'static str] {
        match self {
            Self::Foundation => &["Foundation", "CoreFoundation", "CoreGraphics"],
            Self::XCTest => &["XCTest"],
            Self::AppKit => &["AppKit"],
        }
    }

    pub fn needs(self) -> Option<Self> {
        (self != Self::Foundation).then_some(Self::Foundation)
    }

    /// The start of the names of its files.
    pub fn stem(self) -> String {
        format!("oxobjc-{self}").to_lowercase()
    }

    /// The symbol that only it defines.
    pub fn anchor(self) -> String {
        self.stem().replace('-', "_")
    }

    /// The linker script that `-lLIBRARY` finds.
    pub fn script(self) -> String {
        format!("lib{self}.so")
    }
}

impl fmt::Display for Library {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}
