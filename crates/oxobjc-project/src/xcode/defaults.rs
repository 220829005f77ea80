//! The settings that Xcode gives a target before the project has its say, and those that it may not change.

use camino::Utf8Path;

use super::platform::Platform;
use super::project::{Project, Target};
use super::settings::{Settings, architecture};
use crate::disk;

const DEFAULTS: &[(&str, &str)] = &[
    ("ACTION", "build"),
    ("DEVELOPMENT_LANGUAGE", "en"),
    ("ENABLE_NS_ASSERTIONS", "YES"),
    ("GCC_OPTIMIZATION_LEVEL", "s"),
    ("OTHER_CPLUSPLUSFLAGS", "$(OTHER_CFLAGS)"),
    ("PRODUCT_MODULE_NAME", "$(PRODUCT_NAME:c99extidentifier)"),
    ("PRODUCT_NAME", "$(TARGET_NAME)"),
    ("USE_HEADERMAP", "YES"),
    // Recent enough for the .xcconfig files that choose by it.
    ("XCODE_VERSION_ACTUAL", "1600"),
    ("XCODE_VERSION_MAJOR", "1600"),
    ("XCODE_VERSION_MINOR", "1600"),
];

/// Where things are built. A project that changed these could write among its sources.
const PLACES: &[(&str, &str)] = &[
    ("BUILD_ROOT", "$(BUILD_DIR)"),
    ("BUILT_PRODUCTS_DIR", "$(BUILD_DIR)/products"),
    ("CODESIGNING_FOLDER_PATH", "$(BUILT_PRODUCTS_DIR)/$(FULL_PRODUCT_NAME)"),
    ("CONFIGURATION_BUILD_DIR", "$(BUILT_PRODUCTS_DIR)"),
    ("CONFIGURATION_TEMP_DIR", "$(PROJECT_TEMP_DIR)"),
    ("DERIVED_FILES_DIR", "$(DERIVED_FILE_DIR)"),
    ("DERIVED_FILE_DIR", "$(TARGET_TEMP_DIR)/DerivedSources"),
    ("DERIVED_SOURCES_DIR", "$(DERIVED_FILE_DIR)"),
    ("DSTROOT", "$(BUILD_DIR)/installed"),
    ("OBJECT_FILE_DIR", "$(TARGET_TEMP_DIR)"),
    ("OBJROOT", "$(BUILD_DIR)/objects"),
    ("PROJECT_DERIVED_FILE_DIR", "$(PROJECT_TEMP_DIR)/DerivedSources"),
    ("SHARED_DERIVED_FILE_DIR", "$(BUILT_PRODUCTS_DIR)/DerivedSources"),
    ("SYMROOT", "$(BUILD_DIR)"),
    ("TARGET_BUILD_DIR", "$(BUILT_PRODUCTS_DIR)"),
    ("TEMP_DIR", "$(TARGET_TEMP_DIR)"),
    ("TEMP_FILES_DIR", "$(TARGET_TEMP_DIR)"),
];

/// A bundle is flat, as GNUstep expects, with its resources in one folder.
const BUNDLE: &[(&str, &str)] = &[
    ("CONTENTS_FOLDER_PATH", "$(WRAPPER_NAME)"),
    ("EXECUTABLE_FOLDER_PATH", "$(WRAPPER_NAME)"),
    ("EXECUTABLE_NAME", "$(PRODUCT_NAME)"),
    ("EXECUTABLE_PATH", "$(WRAPPER_NAME)/$(EXECUTABLE_NAME)"),
    ("FRAMEWORKS_FOLDER_PATH", "$(WRAPPER_NAME)/Frameworks"),
    ("FULL_PRODUCT_NAME", "$(WRAPPER_NAME)"),
    ("INFOPLIST_PATH", "$(UNLOCALIZED_RESOURCES_FOLDER_PATH)/Info.plist"),
    ("PRIVATE_HEADERS_FOLDER_PATH", "$(WRAPPER_NAME)/PrivateHeaders"),
    ("PUBLIC_HEADERS_FOLDER_PATH", "$(WRAPPER_NAME)/Headers"),
    ("UNLOCALIZED_RESOURCES_FOLDER_PATH", "$(WRAPPER_NAME)/Resources"),
    ("WRAPPER_NAME", "$(PRODUCT_NAME).$(WRAPPER_EXTENSION)"),
];

const FILE: &[(&str, &str)] = &[
    ("EXECUTABLE_NAME", "$(EXECUTABLE_PREFIX)$(PRODUCT_NAME)$(EXECUTABLE_SUFFIX)"),
    ("EXECUTABLE_PATH", "$(EXECUTABLE_NAME)"),
    ("FULL_PRODUCT_NAME", "$(EXECUTABLE_NAME)"),
];

/// Whether the setting holds one name or path, even where it is put in a list.
pub fn is_one_word(name: &str) -> bool {
    name == "PRODUCT_NAME" || [PLACES, BUNDLE].concat().iter().any(|&(known, _)| known == name)
}

pub fn lowest(
    project: &Project,
    target: &Target,
    configuration: &str,
    platform: Platform,
) -> Settings {
    let mut settings = Settings::default();
    DEFAULTS.iter().for_each(|(name, value)| settings.set(name, value));
    let texts: [(&[&str], &str); 7] = [
        (&["SRCROOT", "SOURCE_ROOT", "PROJECT_DIR"], project.root.as_str()),
        (&["PROJECT", "PROJECT_NAME"], disk::stem(&project.path)),
        (&["PROJECT_FILE_PATH"], project.path.as_str()),
        (&["TARGET_NAME", "TARGETNAME"], &target.name),
        (&["CONFIGURATION"], configuration),
        (&["PLATFORM_NAME", "SDK_NAME"], platform.sdk()),
        (
            &["CURRENT_ARCH", "NATIVE_ARCH", "NATIVE_ARCH_ACTUAL", "ARCHS_STANDARD", "ARCHS"],
            architecture(),
        ),
    ];
    for (names, text) in texts {
        names.iter().for_each(|name| settings.set_text(name, text));
    }
    settings.set_text("WRAPPER_EXTENSION", target.product.wrapper().unwrap_or_default());
    let (prefix, suffix) = target.product.affixes();
    // The setting may be in an .xcconfig file that is missing.
    let product = disk::stem(target.product_file.as_ref());
    if !product.is_empty() {
        settings.set_text("PRODUCT_NAME", product.strip_prefix(prefix).unwrap_or(product));
    }
    settings.set_text("EXECUTABLE_PREFIX", prefix);
    settings.set_text("EXECUTABLE_SUFFIX", suffix);
    settings
}

pub fn add_highest(settings: &mut Settings, project: &Project, target: &Target, build: &Utf8Path) {
    let name = disk::plain_name(disk::stem(&project.path));
    let project_folder = build.join(format!("objects/{name}-{}", disk::digest(&project.path)));
    settings.set_text("BUILD_DIR", build);
    settings.set_text(
        "TARGET_TEMP_DIR",
        project_folder.join(disk::plain_name(&target.name) + ".build"),
    );
    settings.set_text("PROJECT_TEMP_DIR", project_folder);
    // `$(SDKROOT)/usr/include/libxml2` is then this system's.
    settings.set_text("SDKROOT", "");
    settings.set_text("SDK_DIR", "");
    let layout = if target.product.wrapper().is_some() { BUNDLE } else { FILE };
    PLACES.iter().chain(layout).for_each(|(name, value)| settings.set(name, value));
}
