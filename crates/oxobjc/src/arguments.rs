//! Reads just enough of a compiler's command line to know what to add to it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const SOURCE_EXTENSIONS: &[&str] = &["m", "mm", "M", "c", "cc", "cpp", "cxx"];

const STOPS_BEFORE_FINAL_LINK: &[&str] =
    &["-c", "-E", "-S", "-M", "-MM", "-r", "-fsyntax-only", "--analyze"];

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
    "-target",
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
    stops_early: bool,
    pub uses_gold: bool,
}

impl Request {
    pub fn parse(arguments: &[OsString]) -> Self {
        let mut request = Self::default();
        let (mut reads_headers, mut takes_whole_archives) = (false, false);
        let mut arguments = arguments.iter().flat_map(expand_response_file);
        while let Some(argument) = arguments.next() {
            let text = &*argument.to_string_lossy();
            if text.ends_with(".a") || text.starts_with("-l") {
                request.searched.extend((!takes_whole_archives).then(|| argument.clone()));
            }
            if text == "-Xlinker" || text.starts_with("-Wl,") {
                let value = (text == "-Xlinker").then(|| arguments.next()).flatten();
                let flags = value.as_ref().unwrap_or(&argument).to_string_lossy();
                if let Some(last) = flags.rsplit(',').find(|flag| flag.ends_with("-whole-archive"))
                {
                    takes_whole_archives = !last.ends_with("-no-whole-archive");
                }
            } else if text == "-o" {
                request.output = arguments.next().map(PathBuf::from);
            } else if let Some(file) = text.strip_prefix("-o") {
                request.output = Some(file.into());
            } else if text == "-L" {
                request.library_folders.extend(arguments.next().map(PathBuf::from));
            } else if let Some(folder) = text.strip_prefix("-L") {
                request.library_folders.push(folder.into());
            } else if text == "-x" {
                let language = arguments.next().unwrap_or_default();
                reads_headers = language.to_string_lossy().ends_with("-header");
            } else if let Some(language) = text.strip_prefix("-x") {
                reads_headers = language.ends_with("-header");
            } else if let Some(linker) = text.strip_prefix("-fuse-ld=") {
                request.uses_gold = linker.ends_with("gold");
            } else if TAKES_A_VALUE.contains(&text) {
                arguments.next();
            } else if STOPS_BEFORE_FINAL_LINK.contains(&text) {
                request.stops_early = true;
            } else if (text == "-" || !text.starts_with('-'))
                && !(reads_headers || text.ends_with(".h"))
            {
                request.inputs.push(PathBuf::from(&argument));
            }
        }
        request
    }

    pub fn links(&self) -> bool {
        !self.stops_early && !self.inputs.is_empty()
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

/// The words of `@FILE`. As for the compilers, one that cannot be read is an ordinary argument.
fn expand_response_file(argument: &OsString) -> Vec<OsString> {
    let words = || shlex::split(&fs::read_to_string(argument.to_str()?.strip_prefix('@')?).ok()?);
    match words() {
        Some(words) => words.into_iter().map(OsString::from).collect(),
        None => vec![argument.clone()],
    }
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
