//! `oxobjc cc`: the compiler, with the flags for one ABI and for this runtime.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::abi::Abi;
use crate::arguments::Request;
use crate::compiler::{Compiler, Family};
use crate::installation::Installation;
use crate::sdk::Library;
use crate::sdk_flags::SdkFlags;
use crate::words::{Word, joined};
use crate::{advice, archives, frameworks, ivar_offsets, link};

/// Compile and link for oxobjc
///
/// Runs clang or gcc with the flags for the ABI, and passes ARGS on. What it links
/// runs with no environment set. ARC is off unless ARGS has -fobjc-arc.
/// -framework NAME links Foundation, AppKit, XCTest or one of their kin. $OBJC names
/// another compiler.
#[derive(Args)]
#[command(verbatim_doc_comment)]
pub struct Cc {
    /// The ABI to compile for
    #[arg(long, value_enum, default_value_t)]
    abi: Abi,
    /// The compiler's arguments
    #[arg(required = true, allow_hyphen_values = true, trailing_var_arg = true)]
    args: Vec<OsString>,
}

impl Cc {
    pub fn execute(self) -> Result<ExitCode> {
        compile(self.abi, &self.args)
    }
}

/// Runs the compiler on `arguments`, and gives its exit status.
pub fn compile(abi: Abi, arguments: &[OsString]) -> Result<ExitCode> {
    let is_ours =
        |argument: &OsString| argument.to_string_lossy().split('=').next() == Some("--abi");
    ensure!(!arguments.iter().any(is_ours), "`--abi` goes before the compiler's arguments");
    let installation = Installation::locate()?;
    let (mut libraries, mut arguments) = frameworks::extract(arguments)?;
    let request = Request::parse(&arguments);
    let compiler = Compiler::choose(&abi.recipe())?;
    if request.links() {
        request.archives().for_each(archives::warn_of_lost_categories);
    }
    loop {
        let job = Job {
            abi,
            compiler: &compiler,
            installation: &installation,
            frameworks: SdkFlags::new(abi, &libraries, &installation, &request)?,
            request: &request,
        };
        let (status, diagnostics) = match abi {
            Abi::Foundation if request.links() => job.link_with_ivar_offsets(&arguments)?,
            _ => run(job.command(&arguments))?,
        };
        // An import brings its framework, as a module's does on a Mac.
        let text = String::from_utf8_lossy(&diagnostics);
        let mut omitted = text.lines().filter_map(frameworks::omitted);
        let may_repeat = !status.success() && abi == Abi::Apple && !request.reads_standard_input();
        if may_repeat && let Some(library) = omitted.rfind(|it| !libraries.contains(it)) {
            libraries.insert(library);
            continue;
        }
        // Xcode turns modules on, so a source that was written there takes them for granted.
        let needs_modules = text.contains("use of '@import' when modules are disabled");
        let has_chosen = arguments.iter().any(|it| it == "-fmodules" || it == "-fno-modules");
        if needs_modules && !has_chosen && !request.reads_standard_input() {
            arguments.insert(0, "-fmodules".into());
            continue;
        }
        // A closed standard error changes nothing that the compiler has done.
        let _ = io::stderr().write_all(&diagnostics);
        let advice = text.lines().filter_map(|it| advice::for_diagnostic(it, abi, &installation));
        for advice in BTreeSet::from_iter(advice) {
            eprintln!("oxobjc: {advice}");
        }
        if status.success() && abi == Abi::Foundation && request.links() {
            ivar_offsets::refuse_hidden(request.output())?;
        }
        if status.success() && abi == Abi::Apple && request.links() && request.output().is_file() {
            // The link has worked, and only gdb is the worse for a file that this cannot read.
            let _ = crate::debug_info::place_ivars(request.output());
        }
        return Ok(crate::exit_code_of(status));
    }
}

/// The compiler, with the flags that `oxobjc cc -c -framework Foundation` gives it.
pub fn for_foundation(installation: &Installation) -> Result<Command> {
    let (abi, request) = (Abi::Apple, &Request::default());
    let frameworks = SdkFlags::new(abi, &[Library::Foundation].into(), installation, request)?;
    let compiler = &Compiler::choose(&abi.recipe())?;
    Ok(Job { abi, compiler, installation, frameworks, request }.command(&[]))
}

/// The compiler's status and diagnostics.
fn run(mut command: Command) -> Result<(ExitStatus, Vec<u8>)> {
    let done = command.stderr(Stdio::piped()).spawn().and_then(Child::wait_with_output);
    let done = done.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    Ok((done.status, done.stderr))
}

struct Job<'a> {
    abi: Abi,
    compiler: &'a Compiler,
    installation: &'a Installation,
    frameworks: SdkFlags,
    request: &'a Request,
}

impl Job<'_> {
    fn command(&self, arguments: &[OsString]) -> Command {
        let Self { compiler, installation, frameworks, request, .. } = self;
        let recipe = self.abi.recipe();
        let mut command = compiler.command();
        let headers = joined("-I", &installation.headers);
        match compiler.family {
            Family::Clang => command
                .arg("--start-no-unused-arguments")
                .args(recipe.all_clang_flags())
                // A driver for C would call this unused, but for a mention here.
                .args(request.has("-static-libstdc++").then_some("-static-libstdc++"))
                .arg(headers)
                .args(frameworks.header_flags())
                .arg("--end-no-unused-arguments"),
            Family::Gcc => command
                .arg(joined("-specs=", installation.libraries.join("gcc.specs")))
                .args(recipe.common_flags())
                .arg(headers),
        };
        if io::stderr().is_terminal() {
            command.arg("-fdiagnostics-color");
        }
        if request.links() {
            command.args(&frameworks.before_runtime);
            link::add_runtime(&mut command, compiler, installation, request);
            command.args(&frameworks.after_runtime);
        }
        command.args(arguments);
        if recipe.has_arc && request.defers_arc_to_lto() && !compiler.has_lto_for_arc() {
            command.arg("-fno-lto");
        }
        if request.links() {
            command.args(&frameworks.after_inputs);
            link::add_last_libraries(&mut command, self.abi, request);
        }
        command
    }

    /// Links with a table of the ivar offsets that `arguments` would hide.
    fn link_with_ivar_offsets(&self, arguments: &[OsString]) -> Result<(ExitStatus, Vec<u8>)> {
        let scratch =
            tempfile::tempdir().context("cannot make a temporary folder (see $TMPDIR)")?;
        let [input, rehearsed] = ["input", "rehearsed"].map(|name| scratch.path().join(name));
        let mut command = self.command(arguments);
        if let Some(rehearsal) = ivar_offsets::rehearsal(arguments, scratch.path())? {
            let mut rehearsal = self.command(&rehearsal);
            if self.request.reads_standard_input() {
                io::copy(&mut io::stdin(), &mut File::create(&input)?)?;
                rehearsal.stdin(File::open(&input)?);
                command.stdin(File::open(&input)?);
            }
            // If it fails, so will the real link, which says why.
            rehearsal.arg("-o").arg(&rehearsed).output().context("cannot run the compiler")?;
            let assembler = self.compiler.for_toolchain(self.request);
            let table = ivar_offsets::table_for(&rehearsed, self.installation, assembler)?;
            command.args(table.map(|table| Word::Linker(table.into()).to_argument()));
        }
        run(command)
    }
}
