//! Which of Apple's systems a target is for.

use std::fmt;

/// In order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    Mac,
    Phone,
    Tv,
    Vision,
    Watch,
}

struct Names {
    platform: Platform,
    title: &'static str,
    /// How the names of its SDKs start.
    family: &'static str,
    sdk: &'static str,
    /// What people put in a target's name.
    hints: &'static [&'static str],
}

#[rustfmt::skip]
const NAMES: [Names; 5] = [
    Names { platform: Platform::Mac, title: "macOS", family: "macosx", sdk: "macosx", hints: &["macOS", "Mac", "OSX", "OS X"] },
    Names { platform: Platform::Phone, title: "iOS", family: "iphone", sdk: "iphonesimulator", hints: &["iOS", "iPhone"] },
    Names { platform: Platform::Tv, title: "tvOS", family: "appletv", sdk: "appletvsimulator", hints: &["tvOS"] },
    Names { platform: Platform::Vision, title: "visionOS", family: "xr", sdk: "xrsimulator", hints: &["visionOS", "xrOS"] },
    Names { platform: Platform::Watch, title: "watchOS", family: "watch", sdk: "watchsimulator", hints: &["watchOS"] },
];

impl Platform {
    /// From `SDKROOT` and `SUPPORTED_PLATFORMS`. Where those allow several, or say nothing because
    /// an .xcconfig file is missing, the target's name decides.
    pub fn of_target(name: &str, sdk: &str, supported: &str) -> Self {
        let said = format!("{sdk} {supported}").to_lowercase();
        let mut allowed: Vec<_> = NAMES.iter().filter(|it| said.contains(it.family)).collect();
        if allowed.is_empty() {
            allowed.extend(&NAMES);
        }
        let hinted = allowed.iter().find(|it| it.hints.iter().any(|hint| name.contains(hint)));
        hinted.unwrap_or(&allowed[0]).platform
    }

    pub fn sdk(self) -> &'static str {
        NAMES[self as usize].sdk
    }

    /// Whether a file with these platform filters is built for it.
    pub fn passes(self, filters: &[String]) -> bool {
        let hints = NAMES[self as usize].hints;
        let is_ours = |filter: &String| hints.iter().any(|hint| hint.eq_ignore_ascii_case(filter));
        filters.is_empty() || filters.iter().any(is_ours)
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(NAMES[*self as usize].title)
    }
}
