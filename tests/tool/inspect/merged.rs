//! Categories that the linker has merged, with and without symbols, and those on the system's classes.

use super::ios::*;
use super::*;

const MERGE: &str = "-objc_category_merging";

#[test]
fn merged_categories_collide_and_are_told_apart() {
    let ios = Ios::new();
    ios.compile("a", &trimming("Alpha"));
    ios.compile("b", &trimming("Beta"));
    for flags in ["", "-objc_relative_method_lists"] {
        ios.program("demo", &format!("a.o b.o {MERGE} {flags}"));
        assert_eq!(ios.findings("demo"), ["-[NSString trimmed] from Alpha, Beta"]);
        assert_eq!(ios.inspect("demo")["categories"][0]["merged"], json!(["Alpha", "Beta"]));
    }
    ios.run(&llvm("llvm-strip"), "demo");
    assert_eq!(ios.findings("demo"), ["-[NSString trimmed] from Alpha|Beta x2"]);
    assert_eq!(ios.not_examined("demo", "stripped"), ["demo"]);
}

#[test]
fn merged_categories_of_one_name_collide() {
    let ios = Ios::new();
    ios.compile("a", &trimming("Vendored"));
    ios.compile("b", &trimming("Vendored"));
    ios.program("demo", &format!("a.o b.o {MERGE}"));
    assert_eq!(ios.findings("demo"), ["-[NSString trimmed] from Vendored x2"]);
}

#[test]
fn folded_methods_keep_their_categories() {
    let ios = Ios::new();
    let same = |name| category("NSString", name, "- (void)same {}");
    ios.compile("a", &(same("Alpha") + &same("Beta")));
    ios.program("demo", &format!("a.o {MERGE} --icf=all"));
    assert_eq!(ios.findings("demo"), ["-[NSString same] from Alpha, Beta"]);
}

#[test]
fn a_category_in_its_class_is_credited_and_needs_symbols_to_be_cleared() {
    let ios = Ios::new();
    let size = |number| format!("- (int)size {{ return {number}; }}");
    let paint = category("Shape", "Paint", &(size(2) + "- (void)fill {}"));
    ios.compile("own", &(class("Shape", &size(1)) + &paint));
    ios.compile("two", &(class("Shape", "") + &paint + &category("Shape", "Wash", &size(3))));
    ios.program("own", &format!("own.o {MERGE}"));
    ios.program("two", &format!("two.o {MERGE}"));

    let report = ios.inspect("own");
    assert!(list(&report, "categories").is_empty());
    assert_eq!(collisions(&report), ["Shape size: Paint > own"]);
    let shown = ios.sandbox.oxobjc("inspect own --class Shape").succeeds();
    assert!(shown.contains("-fill  Shape(Paint) in own"), "{shown}");
    assert_eq!(ios.findings("own"), NONE);
    assert_eq!(ios.findings("two"), ["-[Shape size] from Paint, Wash"]);

    // Stripped, the two look alike.
    for program in ["own", "two"] {
        ios.run(&llvm("dsymutil"), &format!("{program} -o symbols/{program}.dSYM"));
        ios.run(&llvm("llvm-strip"), program);
        assert_eq!(ios.findings(program), ["-[Shape size] from (unnamed)"]);
        assert_eq!(ios.inspect(program)["collisions"][0]["certain"], false);
    }
    assert_eq!(ios.findings("own symbols"), NONE);
    assert_eq!(ios.findings("two symbols/two.dSYM"), ["-[Shape size] from Paint, Wash"]);
}

#[test]
fn overriding_a_known_system_method_fails_and_the_rest_is_unverified() {
    let ios = Ios::new();
    let methods = "- (void)layoutSubviews {} + (void)layoutSubviews {} + (void)load {}";
    let source = category("UITableView", "Hook", methods) + &class("Own", "- (id)description {}");
    ios.compile("hooks", &(source + &category("NSObject", "Debug", "- (id)description {}")));
    assert_eq!(
        ios.findings("hooks.o"),
        ["-[UITableView layoutSubviews] from Hook", "-[NSObject description] from Debug"]
    );
    let report = ios.inspect("hooks.o");
    assert_eq!(column(&report, "unverified_methods", "selector"), ["layoutSubviews"]);
    assert_eq!(ios.not_examined("hooks.o", "unverified_methods"), ["hooks.o"]);
}
