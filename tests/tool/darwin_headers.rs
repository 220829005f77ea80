//! Darwin's headers compile alone, and everything that they declare links.

use oxobjc_tests::repository;

use crate::sandbox::{Expect, Sandbox};

/// As a source names them.
fn headers() -> Vec<String> {
    let folder = repository().join("include/darwin");
    let pattern = glob::Pattern::escape(&folder.to_string_lossy()) + "/**/*.h";
    let paths = glob::glob(&pattern).unwrap().map(Result::unwrap);
    let names = paths.map(|path| path.strip_prefix(&folder).unwrap().display().to_string());
    // The kernel's need a context of their own, and clash with glibc's.
    names
        .filter(|name| !["asm/", "linux/", "modules/"].iter().any(|it| name.starts_with(it)))
        .collect()
}

#[test]
fn each_compiles_alone_in_c_and_in_cxx() {
    let sandbox = Sandbox::new();
    for (extension, flags) in [("c", "-std=c99"), ("mm", "-fobjc-arc")] {
        let mut command =
            sandbox.oxobjc(&format!("cc -fsyntax-only -Wall -Wextra -Werror {flags}"));
        for (index, header) in headers().iter().enumerate() {
            // Twice, to try its guard.
            let text = format!("#include <{header}>\n").repeat(2);
            command.arg(sandbox.write(&format!("{index}.{extension}"), text));
        }
        command.succeeds();
    }
}

#[test]
fn every_function_that_they_declare_links() {
    let sandbox = Sandbox::new();
    let includes = String::from_iter(headers().iter().map(|it| format!("#include <{it}>\n")));
    sandbox.write("all.c", &includes);
    let (mut is_ours, mut names) = (false, Vec::new());
    for line in sandbox.oxobjc("cc -E all.c").succeeds().lines() {
        if line.starts_with("# ") {
            is_ours = line.contains("/oxobjc/darwin/");
        } else if is_ours && !line.starts_with([' ', '#']) && !line.contains("static") {
            let declarations = line
                .split(';')
                .filter(|it| !it.contains("typedef") && !it.contains("__attribute__"));
            let heads = declarations.filter_map(|it| Some(it.split_once('(')?.0));
            names.extend(heads.filter_map(|head| head.rsplit([' ', '*']).next()).map(String::from));
        }
    }
    // It has two forms, so its name alone is no function.
    names.retain(|name| !name.is_empty() && name != "pthread_setname_np");
    assert!(names.len() > 80, "{names:?}");
    let uses = format!("void *all[] = {{{}}};\nint main(void) {{}}\n", names.join(", "));
    sandbox.write("all.c", includes + &uses);
    sandbox.oxobjc("cc all.c").succeeds();
    sandbox.program("a.out").succeeds();
}

#[test]
fn the_gnu_abis_get_neither_the_headers_nor_the_functions() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "#include <TargetConditionals.h>\n");
    sandbox.oxobjc("cc --abi gnustep -c a.c").fails_saying(1, "file not found");
    sandbox.write("b.c", "char reallocf(void);\nint main(void) { return reallocf(); }\n");
    sandbox.oxobjc("cc --abi gnustep -w b.c").fails_saying(1, "reallocf");
}
