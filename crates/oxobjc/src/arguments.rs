//! Reads just enough of a compiler's command line to know what to add to it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::words::{self, Word, linker_option};

const SOURCE_EXTENSIONS: &[&str] = &["m", "mm", "M", "c", "cc", "cpp", "cxx"];

const STOPS_BEFORE_FINAL_LINK: &[&str] = &[
    "-c",
    "-E",
    "-S",
    "-M",
    "-MM",
    "-r",
    "-emit-ast",
    "-fsyntax-only",
    "--analyze",
    "--assemble",
    "--compile",
    "--emit-static-lib",
    "--precompile",
    "--preprocess",
];

/// How the options start that can change which linker the driver runs.
const CHOOSES_TOOLCHAIN: &[&str] = &[
    "-B",
    "-fuse-ld=",
    "-specs",
    "-target",
    "--config",
    "--gcc-",
    "--ld-path=",
    "--prefix",
    "--specs",
    "--sysroot",
    "--target",
];

/// Options whose value is the next argument, which is then neither an input nor an option.
const TAKES_A_VALUE: &[&str] = &[
    "-D",
    "-U",
    "-I",
    "-B",
    "-MF",
    "-MT",
    "-MQ",
    "-include",
    "-include-pch",
    "-imacros",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-isysroot",
    "-specs",
    "-target",
    "--config",
    "--prefix",
    "--specs",
    "--sysroot",
    "-Xassembler",
    "-Xclang",
    "-Xpreprocessor",
];

/// What a command line asks of the compiler.
#[derive(Default)]
pub struct Request {
    /// The files that can end up in a link: not the headers to precompile.
    inputs: Vec<PathBuf>,
    /// The files and `-l` flags from which the linker takes only the members that it needs.
    searched: Vec<OsString>,
    library_folders: Vec<PathBuf>,
    output: Option<PathBuf>,
    /// Some `-x` names Objective-C.
    names_objc: bool,
    stops_early: bool,
    takes_whole_archives: bool,
    /// The linker has been told to take only archives from here on.
    takes_only_archives: bool,
    /// The values of that which `--push-state` has saved.
    saved_states: Vec<bool>,
    /// The driver's options that have no meaning of their own here.
    flags: Vec<OsString>,
    pub toolchain: Vec<OsString>,
    pub uses_libcxx: bool,
}

impl Request {
    pub fn parse(arguments: &[OsString]) -> Self {
        let mut request = Self::default();
        let mut reads_headers = false;
        let mut words = words::of(arguments).into_iter();
        while let Some(word) = words.next() {
            let argument = match word {
                Word::Driver(argument) => argument,
                Word::Linker(argument) => {
                    request.read_linker_word(&argument);
                    continue;
                }
            };
            let mut value = || words.next().map(Word::into_text);
            let text = &*argument.to_string_lossy();
            if text.ends_with(".a") || text.starts_with("-l") {
                request.searched.extend((!request.takes_whole_archives).then(|| argument.clone()));
            }
            if text == "-o" {
                request.output = value().map(PathBuf::from);
            } else if let Some(file) = text.strip_prefix("-o") {
                request.output = Some(file.into());
            } else if text == "-L" {
                request.library_folders.extend(value().map(PathBuf::from));
            } else if let Some(folder) = text.strip_prefix("-L") {
                request.library_folders.push(folder.into());
            } else if let Some(language) = text.strip_prefix("-x") {
                let language = if language.is_empty() { value() } else { Some(language.into()) };
                let language = language.unwrap_or_default().to_string_lossy().into_owned();
                reads_headers = language.ends_with("-header");
                request.names_objc |= language.starts_with("objective-c");
            } else if let Some(library) = text.trim_start_matches('-').strip_prefix("stdlib=") {
                request.uses_libcxx = library == "libc++";
            } else if CHOOSES_TOOLCHAIN.iter().any(|start| text.starts_with(start)) {
                request.toolchain.push(argument.clone());
                request.toolchain.extend(TAKES_A_VALUE.contains(&text).then(value).flatten());
            } else if TAKES_A_VALUE.contains(&text) {
                value();
            } else if STOPS_BEFORE_FINAL_LINK.contains(&text) {
                request.stops_early = true;
            } else if text != "-" && text.starts_with('-') {
                request.flags.push(argument);
            } else if !(reads_headers || text.ends_with(".h")) {
                request.inputs.push(PathBuf::from(&argument));
            }
        }
        request
    }

    fn read_linker_word(&mut self, word: &OsStr) {
        let Some((name, _)) = linker_option(word) else { return };
        match name {
            "r" | "i" | "Ur" => self.stops_early = true,
            // GNU ld takes any abbreviation that is not ambiguous.
            _ if name.starts_with("relo") && "relocatable".starts_with(name) => {
                self.stops_early = true;
            }
            "whole-archive" => self.takes_whole_archives = true,
            "no-whole-archive" => self.takes_whole_archives = false,
            "static" | "Bstatic" | "dn" | "non_shared" => self.takes_only_archives = true,
            "Bdynamic" | "dy" | "call_shared" => self.takes_only_archives = false,
            "push-state" => self.saved_states.push(self.takes_only_archives),
            "pop-state" => self.takes_only_archives = self.saved_states.pop().unwrap_or_default(),
            _ => {}
        }
    }

    /// Whether the driver is given this flag, with one dash or two.
    pub fn has(&self, flag: &str) -> bool {
        let long = format!("-{flag}");
        self.flags.iter().any(|given| given == flag || *given == *long)
    }

    /// The last of the driver's flags that starts in one of these ways, which is the one that counts.
    fn last_flag(&self, starts: &[&str]) -> Option<&str> {
        let mut flags = self.flags.iter().rev().filter_map(|flag| flag.to_str());
        flags.find(|flag| starts.iter().any(|start| flag.starts_with(start)))
    }

    /// Whether it compiles optimized ARC code for LTO, with no flag that cannot do without LTO.
    pub fn defers_arc_to_lto(&self) -> bool {
        let is_objc =
            |path: &Path| path.extension().is_some_and(|it| it == "m" || it == "mm" || it == "M");
        let needs_lto = ["-fsanitize=cfi", "-fwhole-program-vtables", "-fvirtual-function-elim"];
        (self.names_objc || self.sources().any(is_objc))
            && self.has("-fobjc-arc")
            && self.last_flag(&["-flto", "-fno-lto"]).is_some_and(|flag| flag != "-fno-lto")
            && self.last_flag(&["-O"]).is_some_and(|flag| flag != "-O0")
            && self.last_flag(&needs_lto).is_none()
    }

    /// Whether the driver has been told to link no shared library.
    pub fn driver_is_static(&self) -> bool {
        self.has("-static") || self.has("-static-pie")
    }

    /// A program's link that ends with the linker taking only archives is static too, since the C
    /// library comes last.
    pub fn is_static(&self) -> bool {
        self.driver_is_static() || (self.takes_only_archives && !self.has("-shared"))
    }

    pub fn links(&self) -> bool {
        !self.stops_early && !self.inputs.is_empty()
    }

    /// Whether it links `libNAME.so`, by `-l` or by a path.
    pub fn names_library(&self, name: &str) -> bool {
        let file = format!("lib{name}.so");
        self.has(&format!("-l{name}")) || self.inputs.iter().any(|input| input.ends_with(&file))
    }

    pub fn reads_standard_input(&self) -> bool {
        self.inputs.iter().any(|input| input == Path::new("-"))
    }

    pub fn output(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new("a.out"))
    }

    /// The archives that the linker will pick members from, but for those of the system's folders.
    pub fn archives(&self) -> impl Iterator<Item = PathBuf> {
        self.searched.iter().filter_map(|argument| {
            let Some(name) = argument.to_str().and_then(|text| text.strip_prefix("-l")) else {
                return Some(argument.into());
            };
            let files =
                |folder: &PathBuf| ["so", "a"].map(|kind| folder.join(format!("lib{name}.{kind}")));
            let mut candidates = self.library_folders.iter().flat_map(files);
            let found = candidates.find(|file| file.exists())?;
            (found.extension()? == "a").then_some(found)
        })
    }

    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        let inputs = self.inputs.iter().map(PathBuf::as_path);
        inputs.filter(|path| is_source(path))
    }
}

pub fn is_source(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| SOURCE_EXTENSIONS.iter().any(|known| extension == *known))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links(line: &str) -> bool {
        Request::parse(&line.split(' ').map(OsString::from).collect::<Vec<_>>()).links()
    }

    #[test]
    fn a_command_with_inputs_links() {
        for line in [
            "a.m",
            "-shared a.o -o liba.so",
            "-x objective-c -",
            "a.m -Xlinker -E",
            "-MD -MF a.d a.m",
            "-x c-header a -x none b.m",
        ] {
            assert!(links(line), "{line}");
        }
    }

    #[test]
    fn other_commands_do_not() {
        for line in [
            "-c a.m",
            "a.m -MM",
            "-r a.o b.o",
            "-v",
            "-v -I include -o out",
            "a.h -o a.pch",
            "-xobjective-c-header prefix.pch",
        ] {
            assert!(!links(line), "{line}");
        }
    }
}
