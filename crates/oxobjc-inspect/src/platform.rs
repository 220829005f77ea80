//! The system that a Mach-O file was built for.

use std::fmt;
use std::str::FromStr;

/// In order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    Ios,
    IosSimulator,
    MacOs,
    MacCatalyst,
    TvOs,
    TvOsSimulator,
    VisionOs,
    VisionOsSimulator,
    WatchOs,
    WatchOsSimulator,
}

/// Each with its number in `LC_BUILD_VERSION`, and its name as in an `.xcframework`.
const PLATFORMS: [(Platform, u32, &str); 10] = [
    (Platform::Ios, 2, "ios"),
    (Platform::IosSimulator, 7, "ios-simulator"),
    (Platform::MacOs, 1, "macos"),
    (Platform::MacCatalyst, 6, "ios-maccatalyst"),
    (Platform::TvOs, 3, "tvos"),
    (Platform::TvOsSimulator, 8, "tvos-simulator"),
    (Platform::VisionOs, 11, "xros"),
    (Platform::VisionOsSimulator, 12, "xros-simulator"),
    (Platform::WatchOs, 4, "watchos"),
    (Platform::WatchOsSimulator, 9, "watchos-simulator"),
];

impl Platform {
    pub(crate) fn numbered(number: u32) -> Option<Self> {
        PLATFORMS.iter().find(|entry| entry.1 == number).map(|entry| entry.0)
    }

    /// A Catalyst app may load a Mac's libraries, and one library may be built for both.
    pub(crate) fn shares_a_process_with(self, other: Self) -> bool {
        let is_mac = |platform| matches!(platform, Self::MacOs | Self::MacCatalyst);
        self == other || is_mac(self) && is_mac(other)
    }

    /// Whether an app has only its own bundle and the system to load from.
    pub(crate) fn is_device(self) -> bool {
        matches!(self, Self::Ios | Self::TvOs | Self::VisionOs | Self::WatchOs)
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(PLATFORMS[*self as usize].2)
    }
}

impl FromStr for Platform {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = PLATFORMS.iter().find(|entry| entry.2 == name).map(|entry| entry.0);
        known.ok_or_else(|| format!("choose from {}", PLATFORMS.map(|entry| entry.2).join(", ")))
    }
}
