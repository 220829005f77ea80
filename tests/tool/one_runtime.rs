//! Whatever asks for libobjc.so.4 or libobjc.so.4.6 in a process that has oxobjc gets oxobjc.

use std::fs;
use std::path::Path;

use crate::sandbox::{Expect, Sandbox, runtime_in, runtimes_of};

#[test]
fn gnustep_base_shares_it_in_either_link_order() {
    let sandbox = Sandbox::new();
    let libraries = sandbox.stage.library_dir();
    for order in ["-lgnustep-base -lobjc", "-lobjc -lgnustep-base"] {
        // Without the tool, which would put the runtime first.
        let mut by_hand = sandbox.command("gcc", "host.c -o by-hand -Wl,--no-as-needed");
        by_hand.args(order.split(' ')).arg("-L").arg(&libraries);
        by_hand.args(["-Wl,--disable-new-dtags,-rpath", "-Xlinker"]);
        by_hand.arg(&libraries).succeeds();
        let by_tool = format!("cc --abi gcc host.c -o by-tool -Wl,--no-as-needed {order}");
        sandbox.oxobjc(&by_tool).succeeds();

        for program in ["by-hand", "by-tool"] {
            let runtimes = runtimes_of(&mut sandbox.program(program));
            let ours = runtime_in(sandbox.stage.prefix());
            assert_eq!(runtimes, [ours], "{program} {order}");
        }
    }
}

#[test]
fn plugins_share_it_under_either_name() {
    const NAMES: [&str; 2] = ["libobjc.so.4", "libobjc.so.4.6"];
    let sandbox = Sandbox::new();
    let gcc = |arguments: String| sandbox.command("gcc", &arguments).succeeds();
    // Each plug-in's DT_RPATH, which nothing overrides, leads to an empty rival of its own.
    let library = "-shared -x c /dev/null -x none -Wl,--no-as-needed";
    let beside = "-Wl,--disable-new-dtags,-rpath,$ORIGIN";
    for (index, name) in NAMES.iter().enumerate() {
        gcc(format!("{library} -Wl,-soname,{name} -o {name}"));
        gcc(format!("{library} {name} {beside} -o plugin{index}.so"));
        gcc(format!("host.c -Wl,--no-as-needed {name} -o old{index}"));
    }
    gcc("host.c -o bare".into());
    sandbox.oxobjc("cc host.c -o linked").succeeds();

    let plugins = ["plugin0.so", "plugin1.so"].map(|name| sandbox.path(name));
    let rivals = NAMES.map(|name| sandbox.path(name).canonicalize().unwrap());
    assert_eq!(runtimes_of(sandbox.program("bare").args(&plugins)), rivals);

    let mut opened_late = sandbox.program("bare");
    opened_late.arg(runtime_in(sandbox.stage.prefix()));
    for mut host in [
        sandbox.program("linked"),
        sandbox.oxobjc("run ./old0"),
        sandbox.oxobjc("run ./old1"),
        opened_late,
    ] {
        let runtimes = runtimes_of(host.args(&plugins));
        assert_eq!(runtimes, [runtime_in(sandbox.stage.prefix())], "{host:?}");
    }
}

#[test]
fn the_libraries_that_ldd_lists_make_a_whole_bundle() {
    let sandbox = Sandbox::new();
    let libraries = sandbox.stage.library_dir();
    let gcc = |arguments: &str| {
        let mut gcc = sandbox.command("gcc", &format!("-Wl,--no-as-needed {arguments}"));
        gcc.arg("-L").arg(&libraries).succeeds()
    };
    let empty = "-shared -x c /dev/null -x none";
    gcc(&format!("{empty} -Wl,-soname,libobjc.so.4 -o old.so"));
    gcc(&format!("{empty} -Wl,-soname,libobjc.so.4.6 -o newer.so"));
    gcc(&format!("{empty} old.so newer.so -lobjc -o plugin.so"));
    for (index, needs) in ["-lobjc -lgnustep-base", "old.so", "newer.so"].iter().enumerate() {
        let bundle = sandbox.path(&format!("bundle{index}"));
        fs::create_dir(&bundle).unwrap();
        gcc(&format!("host.c {needs} -o host"));
        let listing = sandbox.oxobjc("run ldd host").succeeds();
        let files = listing.lines().filter_map(|line| line.split_once(" => ")?.1.split_once(" ("));
        for (file, _) in files.filter(|(file, _)| Path::new(file).starts_with(&libraries)) {
            fs::copy(file, bundle.join(Path::new(file).file_name().unwrap())).unwrap();
        }
        let mut host = sandbox.program("host");
        let runtimes = runtimes_of(host.arg("./plugin.so").env("LD_LIBRARY_PATH", &bundle));
        let folders: Vec<_> = runtimes.iter().map(|file| file.parent().unwrap()).collect();
        assert_eq!(folders, [bundle.canonicalize().unwrap()], "{needs}");
    }
}
