//! Finds the categories that a link leaves out. A linker takes an archive's member only for a
//! symbol that it defines, and nothing refers to a category.

use std::fs;
use std::path::{Path, PathBuf};

use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection, ObjectSymbol};

use crate::terminal::Printable;

/// The lists of categories in Apple's ABI and in gnustep-2.
const CATEGORY_SECTIONS: [&str; 2] = ["objc_catlist", "__objc_cats"];
/// The older ABIs have no such list, but mark each category with a symbol.
const CATEGORY_SYMBOL: &str = "__objc_category_name_";

pub fn warn_of_lost_categories(archive: PathBuf) {
    for member in unreachable_categories(&archive) {
        eprintln!(
            "oxobjc: warning: the linker will leave out the categories of {}({}); put the archive \
             between -Wl,--whole-archive and -Wl,--no-whole-archive",
            archive.display(),
            Printable(&member)
        );
    }
}

/// The members that hold categories and nothing that code could refer to. A file that is not an
/// archive has none; if it is unreadable, the linker says so.
fn unreachable_categories(archive: &Path) -> Vec<String> {
    let bytes = fs::read(archive).unwrap_or_default();
    let Ok(archive) = ArchiveFile::parse(&*bytes) else {
        return Vec::new();
    };
    let members = archive.members().map_while(Result::ok);
    members
        .filter(|member| {
            let file = member.data(&*bytes).and_then(object::File::parse);
            file.is_ok_and(|file| has_only_categories(&file))
        })
        .map(|member| String::from_utf8_lossy(member.name()).into_owned())
        .collect()
}

fn has_only_categories(file: &object::File<'_>) -> bool {
    let mut has_category = CATEGORY_SECTIONS.iter().any(|name| {
        // gnustep-2 puts an empty entry in each list of every file.
        let section = file.section_by_name(name);
        section.is_some_and(|section| section.relocations().next().is_some())
    });
    for symbol in file.symbols() {
        if symbol.is_global() && !symbol.is_weak() && !symbol.is_undefined() {
            if !symbol.name().is_ok_and(|name| name.starts_with(CATEGORY_SYMBOL)) {
                return false;
            }
            has_category = true;
        }
    }
    has_category
}
