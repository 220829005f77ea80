//! The files that Xcode writes for a target: its Info.plist, its module map and the like.

use anyhow::{Context, Result};
use plist::{Dictionary, Value};

use super::compiling::Translator;
use super::settings::Settings;
use crate::model::{Content, Language, Source, Target};
use crate::{disk, placing};

pub fn add_info(target: &mut Target, translator: &Translator<'_>) -> Result<()> {
    let settings = translator.settings;
    let mut info = Dictionary::new();
    if let Some(path) = translator.file("INFOPLIST_FILE")?.filter(|path| path.exists()) {
        let mut value = Value::from_file(&path).with_context(|| format!("{path} is malformed"))?;
        expand(&mut value, settings)?;
        info = value.into_dictionary().with_context(|| format!("{path} is not a dictionary"))?;
    }
    for (key, setting) in [
        ("CFBundleShortVersionString", "MARKETING_VERSION"),
        ("CFBundleVersion", "CURRENT_PROJECT_VERSION"),
    ] {
        let version = settings.text(setting)?;
        if !version.is_empty() && !info.contains_key(key) {
            info.insert(key.into(), version.into());
        }
    }
    let identifier = settings
        .expand("$(PRODUCT_BUNDLE_IDENTIFIER:default=$(PRODUCT_NAME:rfc1034identifier))")?;
    let content = placing::info_plist(info, disk::name(&target.binary), &identifier)?;
    target.place(target.product.join("Resources/Info.plist"), content);
    Ok(())
}

fn expand(value: &mut Value, settings: &Settings) -> Result<()> {
    match value {
        // A lone `$` in a sentence is no reference.
        Value::String(text) if text.contains("$(") || text.contains("${") => {
            *text = settings.expand(text)?
        }
        Value::Array(items) => items.iter_mut().try_for_each(|it| expand(it, settings))?,
        Value::Dictionary(items) => items.values_mut().try_for_each(|it| expand(it, settings))?,
        _ => {}
    }
    Ok(())
}

/// The project's own, or else one for the framework's umbrella header.
pub fn add_module_map(target: &mut Target, translator: &Translator<'_>) -> Result<()> {
    let modules = target.product.join("Modules");
    let name = translator.settings.text("PRODUCT_MODULE_NAME")?;
    let umbrella = target.product.join(format!("Headers/{name}.h"));
    let text = match translator.file("MODULEMAP_FILE")? {
        Some(path) => disk::read_text(&path)?,
        None if translator.settings.is_on("DEFINES_MODULE")?
            && target.files.iter().any(|it| it.path == umbrella) =>
        {
            format!(
                "framework module {name} {{\n  umbrella header \"{name}.h\"\n  export *\n  module * {{ export * }}\n}}\n"
            )
        }
        None => return Ok(()),
    };
    target.place(modules.join("module.modulemap"), Content::Bytes(text.into()));
    if let Some(path) = translator.file("MODULEMAP_PRIVATE_FILE")? {
        target.place(
            modules.join("module.private.modulemap"),
            Content::Bytes(disk::read_text(&path)?.into()),
        );
    }
    Ok(())
}

/// Old templates name a prefix header inside one of the system's frameworks.
pub fn mend_prefix_header(target: &mut Target) {
    let missing = target.flags.prefix_header.as_ref().filter(|path| !path.exists());
    if let Some(path) = missing
        && let Some(framework) = path.iter().rev().find_map(|it| it.strip_suffix(".framework"))
    {
        let text = format!("#ifdef __OBJC__\n#import <{framework}/{}>\n#endif\n", disk::name(path));
        let header = target.folder.join("prefix.h");
        target.place(header.clone(), Content::Bytes(text.into()));
        target.flags.prefix_header = Some(header);
    }
}

/// Defines the `FooVersionNumber` and `FooVersionString` that a framework's umbrella header declares.
pub fn add_version_symbols(target: &mut Target, translator: &Translator<'_>) -> Result<()> {
    let settings = translator.settings;
    if settings.text("VERSIONING_SYSTEM")? != "apple-generic" || target.sources.is_empty() {
        return Ok(());
    }
    let name = settings.expand("$(VERSION_INFO_PREFIX)$(PRODUCT_NAME:identifier)")?;
    let version = settings.text("CURRENT_PROJECT_VERSION")?;
    let number = version.split('.').take(2).collect::<Vec<_>>().join(".").parse::<f64>();
    let number = number.ok().filter(|number| number.is_finite()).unwrap_or_default();
    let banner =
        settings.expand("@(#)PROGRAM:$(PRODUCT_NAME)  PROJECT:$(PROJECT_NAME)-")? + &version + "\n";
    let bytes: String = banner.bytes().map(|byte| format!("{byte}, ")).collect();
    let text = format!(
        "const unsigned char {name}VersionString[] = {{ {bytes}0 }};\nconst double {name}VersionNumber = {number:?};\n"
    );
    let path = target.folder.join("version.c");
    target.place(path.clone(), Content::Bytes(text.into()));
    target.generated.push(Source { path, language: Language::C, flags: Vec::new() });
    Ok(())
}
