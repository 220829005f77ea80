//! Builds iOS binaries and bundles from a line or two of source each.

use super::*;

const SYSTEM: &str = "\
__attribute__((objc_root_class)) @interface NSObject { Class isa; } @end
@interface NSString : NSObject @end
@interface UITableView : NSObject @end
";
const SYSTEM_LIBRARY: &str = "\
--- !tapi-tbd
tbd-version: 4
targets: [arm64-ios, arm64-ios-simulator, arm64-macos]
install-name: NAME
exports:
  - targets: [arm64-ios, arm64-ios-simulator, arm64-macos]
    objc-classes: [NSObject, NSString, UITableView]
    symbols: [__objc_empty_cache, dyld_stub_binder]
...
";

pub struct Ios {
    pub sandbox: Sandbox,
    /// `ios`, `ios-simulator` or `macos`.
    pub platform: &'static str,
}

pub fn class(name: &str, methods: &str) -> String {
    format!("@interface {name} : NSObject @end @implementation {name}\n{methods}\n@end\n")
}

pub fn category(class: &str, name: &str, methods: &str) -> String {
    format!("@implementation {class} ({name})\n{methods}\n@end\n")
}

/// A category with the method that the tests make collide.
pub fn trimming(name: &str) -> String {
    category("NSString", name, &format!("- (const char *)trimmed {{ return \"{name}\"; }}"))
}

/// One of LLVM's tools, of the version that the tests list.
pub fn llvm(tool: &str) -> String {
    listed_clang().replace("clang", tool)
}

impl Ios {
    pub fn new() -> Self {
        let ios = Self { sandbox: Sandbox::new(), platform: "ios" };
        ios.sandbox.write("system.h", SYSTEM);
        ios.stub("system.tbd", "/usr/lib/libobjc.A.dylib");
        ios
    }

    /// A library to link against, which is not here.
    pub fn stub(&self, file: &str, install_name: &str) {
        self.sandbox.write(file, SYSTEM_LIBRARY.replace("NAME", &format!("'{install_name}'")));
    }

    /// Makes `NAME.o`.
    pub fn compile(&self, name: &str, source: &str) {
        self.sandbox.write(&format!("{name}.m"), source);
        let (system, variant) =
            self.platform.split_at(self.platform.find('-').unwrap_or(self.platform.len()));
        let flags = format!("-target arm64-apple-{system}15{variant} -w -g -include system.h");
        self.sandbox.command(listed_clang(), &format!("{flags} -c {name}.m")).succeeds();
    }

    pub fn link(&self, output: &str, arguments: &str) {
        fs::create_dir_all(self.sandbox.path(output).parent().unwrap()).unwrap();
        let line = format!("-arch arm64 -platform_version {} 15.0 15.0", self.platform);
        let line = format!("{line} system.tbd {arguments} -o {output}");
        self.sandbox.command(llvm("ld64.lld"), &line).succeeds();
    }

    /// One with no search path.
    pub fn program(&self, output: &str, arguments: &str) {
        self.compile("main", "int main(void) { return 0; }");
        self.link(output, &format!("main.o {arguments}"));
    }

    /// Gives the path of its binary.
    pub fn app(&self, bundle: &str, arguments: &str) -> String {
        let binary = binary_of(bundle);
        self.program(
            &binary,
            &format!("{arguments} -rpath /usr/lib/swift -rpath @executable_path/Frameworks"),
        );
        binary
    }

    pub fn framework(&self, bundle: &str, arguments: &str) -> String {
        let binary = binary_of(bundle);
        let name = format!("@rpath/{}/{}", file_name(bundle), file_name(&binary));
        self.link(&binary, &format!("-dylib -install_name {name} {arguments}"));
        binary
    }

    pub fn archive(&self, output: &str, objects: &str) {
        fs::create_dir_all(self.sandbox.path(output).parent().unwrap()).unwrap();
        self.run("ar", &format!("rcS {output} {objects}"));
    }

    /// `form` is `XML` or `BINARY`.
    pub fn plist(&self, path: &str, form: &str, contents: Value) {
        let script = format!(
            "import json, plistlib, sys\n\
             plistlib.dump(json.loads(sys.argv[1]), open(sys.argv[2], 'wb'), fmt=plistlib.FMT_{form})"
        );
        self.sandbox.write(path, "");
        self.sandbox
            .command("python3", "-c")
            .args([&script, &contents.to_string(), path])
            .succeeds();
    }

    pub fn run(&self, program: &str, arguments: &str) {
        self.sandbox.command(program, arguments).succeeds();
    }

    pub fn inspect(&self, arguments: &str) -> Value {
        json(&mut self.sandbox.oxobjc(&format!("inspect {arguments}")))
    }

    /// The result of `check`, whose status must agree with it.
    #[track_caller]
    pub fn check(&self, arguments: &str) -> Value {
        let outcome = self.sandbox.oxobjc(&format!("check --json {arguments}")).outcome();
        let result: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
        let passes = list(&result, "findings").is_empty();
        assert_eq!(
            (outcome.status.code(), &result["passed"]),
            (Some(i32::from(!passes)), &passes.into())
        );
        result
    }

    /// The line that would accept each finding that fails `check`.
    #[track_caller]
    pub fn findings(&self, arguments: &str) -> Vec<String> {
        column(&self.check(arguments), "findings", "accept")
    }

    /// The file names of what `check` leaves out for this kind of reason.
    #[track_caller]
    pub fn not_examined(&self, arguments: &str, kind: &str) -> Vec<String> {
        let result = self.check(arguments);
        let gaps = list(&result, "not_examined").iter().filter(|gap| gap["kind"] == kind);
        gaps.map(|gap| file_name(text(gap, "path")).to_owned()).collect()
    }
}

fn binary_of(bundle: &str) -> String {
    format!("{bundle}/{}", file_name(bundle).split('.').next().unwrap())
}

pub fn column(value: &Value, key: &str, field: &str) -> Vec<String> {
    list(value, key).iter().map(|item| item[field].as_str().unwrap_or("null").to_owned()).collect()
}

pub const NONE: [&str; 0] = [];
