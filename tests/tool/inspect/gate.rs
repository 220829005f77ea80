//! The accept file, the gate on launch work, and the results for programs.

use super::ios::*;
use super::*;

const START: &str = "__attribute__((constructor)) static void start(void) {}\n";

#[test]
fn a_line_accepts_only_those_that_took_part() {
    let ios = Ios::new();
    for name in ["Alpha", "Beta", "Gamma"] {
        ios.compile(name, &(trimming(name) + &class("Twin", "")));
    }
    ios.sandbox.write("accepted", ios.findings("Alpha.o Beta.o").join("\n"));
    assert_eq!(ios.findings("Beta.o Alpha.o --accept accepted"), NONE);
    let more = "Alpha.o Beta.o Gamma.o --accept accepted";
    assert_eq!(
        ios.findings(more),
        ["-[NSString trimmed] from Alpha, Beta, Gamma", "class Twin in Alpha.o, Beta.o, Gamma.o"]
    );

    // As 0.1.0 printed them, with no sources.
    let old = "  -[NSString trimmed]  # categories collide\n  class Twin  # duplicate: also in B\n";
    ios.sandbox.write("accepted", old);
    let shown = ios.sandbox.oxobjc(&format!("check {more}")).succeeds();
    assert!(shown.contains("line 1 and 1 more name no category or image"), "{shown}");
}

#[test]
fn new_launch_work_fails_until_the_list_is_written_again() {
    let ios = Ios::new();
    ios.compile("old", &(class("Old", "+ (void)load {}") + START));
    ios.compile("new", &(category("NSString", "New", "+ (void)load {}") + START));
    for flags in ["-no_fixup_chains", "-fixup_chains -init_offsets"] {
        ios.app("Demo.app", &format!("old.o {flags}"));
        assert_eq!(ios.findings("Demo.app"), NONE);
        ios.sandbox.write("list", "+[Old load]  # needed\nclass Gone\n");
        assert_eq!(ios.findings("Demo.app --launch --write-accept list"), NONE);
        let written = fs::read_to_string(ios.sandbox.path("list")).unwrap();
        assert_eq!(written, "+[Old load] in Demo  # needed\ninitializer start in Demo\n");
        assert!(list(&ios.check("Demo.app --accept list"), "stale").is_empty());

        ios.app("Demo.app", &format!("old.o new.o {flags}"));
        assert_eq!(
            ios.findings("Demo.app --launch --accept list"),
            ["+[NSString(New) load] in Demo", "initializer start in Demo x2"]
        );
    }
    ios.run(&llvm("llvm-strip"), "Demo.app/Demo");
    assert_eq!(ios.findings("Demo.app --launch")[2], "initializer (unnamed) in Demo x2");
}

#[test]
fn a_missing_library_is_never_written_to_the_list() {
    let ios = Ios::new();
    ios.stub("pay.tbd", "@rpath/libPay.dylib");
    ios.app("Demo.app", "pay.tbd");
    let findings = ios.findings("Demo.app --write-accept list");
    assert_eq!(findings, ["library @rpath/libPay.dylib"]);
    ios.sandbox.write("list", &findings[0]);
    assert_eq!(ios.findings("Demo.app --write-accept list"), NONE);
}

/// The file and the line of each party to each finding.
fn lines(result: &Value) -> Vec<String> {
    let parties = list(result, "findings").iter().flat_map(|finding| list(finding, "parties"));
    let place =
        |it: &Value| format!("{}:{}", file_name(it["file"].as_str().unwrap_or("none")), it["line"]);
    let mut lines = Vec::from_iter(parties.map(place));
    lines.sort();
    lines
}

#[test]
fn elf_files_of_each_abi_give_their_own_initializers_and_lines() {
    let ios = Ios::new();
    let source = "\
        __attribute__((objc_root_class)) @interface Root { Class isa; } @end\n\
        @implementation Root\n+ (void)load {\n}\n@end\n\
        volatile int seen;\n\
        __attribute__((constructor)) static void late(void) {\nseen = 1;\n}\n\
        __attribute__((constructor(200))) static void early(void) {\nseen = 2;\n}\n\
        int main(void) { return 0; }\n";
    ios.sandbox.write("own.m", source);
    for abi in ["apple", "gcc", "gnustep"] {
        let build = |flags| {
            ios.sandbox.oxobjc(&format!("cc --abi {abi} -w {flags} own.m -o own")).succeeds()
        };
        for flags in ["-g -gz", "-g -O2 -ffunction-sections -c"] {
            build(flags);
            assert_eq!(column(&ios.inspect("own"), "initializers", "name"), ["early", "late"]);
            assert_eq!(
                lines(&ios.check("--launch own")),
                ["own.m:10", "own.m:3", "own.m:7"],
                "{abi} {flags}"
            );
        }
        build("-s");
        assert_eq!(
            ios.findings("--launch own"),
            ["+[Root load] in own", "initializer (unnamed) in own x2"]
        );
    }
}

#[test]
fn discarded_code_costs_no_lines_and_generated_code_has_only_a_file() {
    let ios = Ios::new();
    let source = "\
        static volatile int seen;\n\
        int unused(int n) { while (n--) seen += n; return seen; }\n\
        __attribute__((constructor)) static void start() { seen = 1; }\n\
        int first = seen;\n";
    ios.sandbox.write("own.cpp", source);
    ios.run(
        listed_clang(),
        "-gline-tables-only -fPIC -ffunction-sections -fvisibility=hidden -c own.cpp",
    );
    let wrapping = "-z dead-reloc-in-nonalloc=.debug_*=0xfffffffffffffff0";
    ios.run(&llvm("ld.lld"), &format!("-shared --gc-sections {wrapping} own.o -o own.so"));
    assert_eq!(lines(&ios.check("--launch own.so")), ["own.cpp:3", "own.cpp:null"]);
    assert_eq!(ios.not_examined("--launch own.so", "no_lines"), NONE);
}

#[test]
fn lines_come_from_an_archive_and_from_the_dsym_of_the_same_build() {
    let ios = Ios::new();
    ios.compile("a", &(trimming("Alpha") + &class("Twin", "")));
    ios.compile("b", &(String::from(START) + &trimming("Beta")));
    ios.compile("c", &class("Twin", ""));
    ios.archive("lib.a", "a.o b.o c.o");
    assert_eq!(lines(&ios.check("--launch lib.a")), ["a.m:2", "a.m:4", "b.m:1", "b.m:3", "c.m:1"]);

    let app = "Demo.xcarchive/Products/Applications/Demo.app";
    let binary = ios.app(app, "a.o b.o -objc_category_merging");
    ios.run(&llvm("dsymutil"), &format!("{binary} -o Demo.xcarchive/dSYMs/Demo.app.dSYM"));
    ios.run(&llvm("llvm-strip"), &binary);
    let result = ios.check("--launch Demo.xcarchive");
    assert_eq!(lines(&result), ["a.m:2", "b.m:1", "b.m:3"]);
    assert_eq!(
        column(&result, "findings", "accept"),
        ["-[NSString trimmed] from Alpha, Beta", "initializer start in Demo"]
    );

    ios.app(app, "b.o a.o");
    assert_eq!(lines(&ios.check("Demo.xcarchive")), ["none:null"; 2]);
    assert_eq!(ios.not_examined("Demo.xcarchive", "ignored"), ["Demo"]);
}

#[test]
fn sarif_points_into_the_checkout_wherever_the_app_was_built() {
    let ios = Ios::new();
    let source = format!("#line 7 \"/Users/ci/work/My Sources/a.m\"\n{}", trimming("Alpha"));
    ios.sandbox.write("My Sources/a.m", "");
    ios.compile("a", &source);
    ios.compile("b", &trimming("Beta"));
    let outcome = ios.sandbox.oxobjc("check a.o b.o --sarif out.sarif").outcome();
    assert!(outcome.status.code() == Some(1) && outcome.stdout.contains("a.m:8"), "{outcome:?}");
    let log: Value =
        serde_json::from_slice(&fs::read(ios.sandbox.path("out.sarif")).unwrap()).unwrap();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(log["version"], "2.1.0");
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!([&rule["id"], &result["ruleId"]], ["categories_collide"; 2]);
    let place =
        |uri, line| json!({"artifactLocation": {"uri": uri}, "region": {"startLine": line}});
    assert_eq!(result["locations"][0]["physicalLocation"], place("b.m", 2));
    assert_eq!(result["relatedLocations"][0]["physicalLocation"], place("My%20Sources/a.m", 8));
}

/// Every field of `old` is in `new` with the same value.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn the_json_of_the_first_release_keeps_its_fields_and_values() {
    let report = json(&mut darwin_application().oxobjc("inspect Demo.app"));
    let old = serde_json::from_str(include_str!("report-0.1.0.json")).unwrap();
    assert!(includes(&report, &old) && report["schema_version"] == 1, "{report:#}");
}
