//! `oxobjc inspect --headers`.

use super::*;

/// The header of these inputs, which must compile alone, with and without ARC and blocks.
#[track_caller]
pub fn compiled_header(sandbox: &Sandbox, command: &mut Command) -> String {
    let header = command.arg("--headers").succeeds();
    sandbox.write("dumped.h", &header);
    for flags in ["", "-target arm64-apple-ios15 -fobjc-arc"] {
        let flags = format!("-fsyntax-only -Wall -Werror -x objective-c dumped.h {flags}");
        sandbox.command(listed_clang(), &flags).succeeds();
    }
    Vec::from_iter(header.split_whitespace()).join(" ")
}

#[track_caller]
fn assert_has(header: &str, fragments: &[&str]) {
    for fragment in fragments {
        assert!(header.contains(fragment), "no `{fragment}` in {header}");
    }
}

const ON_EVERY_ABI: [&str; 9] = [
    "struct Node *nodes;",
    "struct Hidden *hidden;",
    "short grid[2][3];",
    "@protocol Drawable <Named>",
    "__attribute__((objc_root_class)) @interface Root",
    "@interface Canvas : Root <Drawable> {",
    "+ (const char *)describe:(id *)arg1 :(SEL)arg2 for:(unsigned long long)arg3;",
    "- (struct Frame)frame;",
    "@interface Canvas (Export) - (float)scale; @end",
];

const OF_APPLES_ABI: [&str; 8] = [
    "struct Point { double x; double y; };",
    "unsigned int dirty : 1;",
    "struct Frame frame; // offset 16",
    "Canvas<Named> *parent; // offset 72",
    "// offset 80, named secret",
    "- (void)drawOn:(Canvas *)arg1 at:(struct Point)arg2; @optional + (int)layers; @end",
    "@property (nonatomic, getter=isOpen) int open;",
    "@property (readonly) id<Named> owner;",
];

#[test]
fn every_declaration_comes_back_from_mach_o() {
    let sandbox = sandbox_with_sources();
    let darwin = Darwin(&sandbox, "arm64", "-fixup_chains -objc_relative_method_lists");
    darwin.compile("interfaces");
    darwin.link("kit.dylib", "-dylib interfaces.o -undefined dynamic_lookup");
    for file in ["interfaces.o", "kit.dylib"] {
        let header = compiled_header(&sandbox, sandbox.oxobjc("inspect").arg(file));
        assert_has(&header, &ON_EVERY_ABI);
        assert_has(&header, &OF_APPLES_ABI);
        assert!(!header.contains("setOpen:"), "{header}");
    }
    // Compiling the header again must put every ivar where it was.
    let offsets = |header: &str| {
        let rests = header.split("// offset ").skip(1);
        Vec::from_iter(rests.map(|rest| rest.split([' ', ',']).next().unwrap().to_owned()))
    };
    let first = compiled_header(&sandbox, &mut sandbox.oxobjc("inspect kit.dylib"));
    sandbox.write("again.m", "#import \"dumped.h\"\n@implementation Root @end @implementation Canvas @dynamic open, owner; @end");
    darwin.compile("again");
    assert_eq!(
        offsets(&compiled_header(&sandbox, &mut sandbox.oxobjc("inspect again.o"))),
        offsets(&first)
    );

    let one = compiled_header(&sandbox, &mut sandbox.oxobjc("inspect kit.dylib --class Root"));
    assert!(one.contains("@interface Root") && !one.contains("Canvas"), "{one}");
}

#[test]
fn every_abi_of_elf_gives_a_header() {
    let sandbox = sandbox_with_sources();
    for abi in ["macosx", "gnustep-1.9", "gnustep-2.0"] {
        let flags = format!("-fobjc-runtime={abi} -w -shared -fPIC interfaces.m -o kit.so");
        sandbox.command(listed_clang(), &flags).succeeds();
        let header = compiled_header(&sandbox, &mut sandbox.oxobjc("inspect kit.so"));
        assert_has(&header, &ON_EVERY_ABI);
        assert_has(&header, if abi == "macosx" { &OF_APPLES_ABI } else { &OF_APPLES_ABI[6..] });
    }
    let header =
        compiled_header(&sandbox, &mut sandbox.oxobjc("inspect /usr/bin/TextEdit --class NSArray"));
    assert_has(
        &header,
        &[
            "@interface NSArray : NSObject <NSCoding",
            "- (id)objectAtIndex:(unsigned long long)arg1;",
        ],
    );
}

#[test]
fn a_program_can_call_a_library_through_its_header() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "kit.m",
        "#import <Foundation/Foundation.h>
        @interface Ruler : NSObject <NSCopying> { NSRange last; } @property (copy) void (^done)(int); @end
        @implementation Ruler
        - (id)copyWithZone:(NSZone *)zone { return self; }
        - (NSRange)twice:(NSRange)range { return NSMakeRange(range.location, 2 * range.length); }
        @end",
    );
    sandbox.oxobjc("cc -shared -fPIC kit.m -framework Foundation -o libkit.so").succeeds();
    compiled_header(&sandbox, &mut sandbox.oxobjc("inspect libkit.so"));
    sandbox.write(
        "user.m",
        r#"#import <Foundation/Foundation.h>
        #import "dumped.h"
        int main(void) { return [[Ruler new] twice:NSMakeRange(0, 21)].length != 42; }"#,
    );
    sandbox.oxobjc("cc -Werror user.m ./libkit.so -framework Foundation -o user").succeeds();
    sandbox.program("user").succeeds();
}

#[test]
fn names_that_c_cannot_spell_stay_out_of_the_code() {
    let sandbox = sandbox_with_sources();
    let darwin = Darwin(&sandbox, "arm64", "");
    ["interfaces", "swift"].iter().for_each(|name| darwin.compile(name));
    for (old, new) in [
        ("\0Export\0", "\0\n#erro\0"),
        ("\0scale\0", "\0a\n#x\\\0"),
        ("\0grid\0", "\0auto\0"),
        // The ivar, and then the property.
        ("\0open\0", "\0enum\0"),
        ("\0open\0", "\0enum\0"),
    ] {
        patch(&sandbox, "interfaces.o", old.as_bytes(), new.as_bytes());
    }
    let header = compiled_header(&sandbox, &mut sandbox.oxobjc("inspect interfaces.o swift.o"));
    assert_has(
        &header,
        &[
            "(_0A_23erro_)",
            "// C cannot declare -a<U+000A>#x<U+005C>,",
            "short auto_[2][3];",
            "the property enum,",
            "- (int)isOpen;",
            "@interface _TtC7Drawing6Circle",
        ],
    );
}
