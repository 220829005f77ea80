//! `oxobjc inspect --html`.

use super::*;

#[test]
fn the_page_opens_with_its_findings() {
    let sandbox = darwin_application();
    sandbox.oxobjc("inspect Demo.app --html page.html").succeeds();
    let page = fs::read_to_string(sandbox.path("page.html")).unwrap();
    let first = page.split("<h2>").nth(1).unwrap();
    for words in [
        "Findings</h2><p class='verdict bad'>3 findings fail",
        "Categories collide (2)",
        "<code>-[Shape draw]</code><td><div><span class=role>wins</span> <code>Shape(App) in Demo",
        "<code>class Twin</code>",
        "<code>-[Shape area]</code>",
        "/System/Kit",
    ] {
        assert!(first.contains(words), "no {words} in {first}");
    }

    sandbox.write("calm.m", "@interface Calm @end @implementation Calm @end __attribute__((constructor)) void warm_up(void) {}");
    Darwin(&sandbox, "arm64", "").compile("calm");
    sandbox.oxobjc("inspect calm.o --html page.html").succeeds();
    let page = fs::read_to_string(sandbox.path("page.html")).unwrap();
    assert!(
        page.contains("<p class=verdict>Nothing") && page.contains("initializer</span> warm_up")
    );
}
