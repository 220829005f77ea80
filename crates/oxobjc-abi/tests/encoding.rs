//! The type-encoding parser, on strings that clang and gcc write and on ones that they never would.

use oxobjc_abi::encoding::*;

fn whole(text: &str) -> Type<'_> {
    let (ty, rest) = Type::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!((ty.text(), rest), (text.as_bytes(), &b""[..]), "{text}");
    ty
}

fn string(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn members(text: &str) -> Vec<Member<'_>> {
    match whole(text).kind() {
        Kind::Record { members, .. } => members.unwrap().iter().collect(),
        kind => panic!("{text} is {kind:?}"),
    }
}

fn types(signature: &str) -> Vec<&str> {
    let types = Signature(signature.as_bytes()).types();
    types.map(|ty| string(ty.unwrap().text())).collect()
}

#[test]
fn layouts() {
    for (text, size, align) in [
        ("B", 1, 1),
        ("rn*", 8, 8),
        ("t", 16, 16),
        ("D", 16, 16),
        ("jD", 32, 16),
        ("jf", 8, 4),
        ("Ajf", 8, 8),
        ("A{?=[3c]}", 4, 4),
        ("A{?=[17c]}", 17, 1),
        ("@\"NSString<NSCopying>\"", 8, 8),
        ("@?<v@?@\"A\"@?<i@?c>>", 8, 8),
        ("^?", 8, 8),
        ("^{Opaque}", 8, 8),
        ("^", 8, 8),
        ("[2[3i]]", 24, 4),
        ("![32,32f]", 32, 32),
        ("{Empty=}", 0, 1),
        ("{Flexible=i[0q]}", 8, 8),
        ("{V=c![16,16f]}", 32, 16),
        ("(U=c[5s]i)", 12, 4),
        ("b17I1", 1, 4),
        ("b7I2", 2, 4),
        ("(U=b0i3c)", 4, 4),
        ("{B=cb8i3b11Q40b64i0b64c2c}", 16, 8),
        ("{Pair<void (*)(int), 2>=ic}", 8, 4),
        ("(Either<void (*)(int), auto () -> int>=ic)", 4, 4),
        ("{Tag<'=', '}', '>', '\\''>=s}", 2, 2),
        ("{<unnamed struct>=\"\"{?=\"z\"d}}", 8, 8),
    ] {
        assert_eq!(whole(text).layout, Ok(Layout { size, align }), "{text}");
    }
}

#[test]
fn a_size_is_never_guessed() {
    for (text, reason) in [
        ("{Opaque}", NoLayout::OpaqueRecord),
        ("[2A{Opaque}]", NoLayout::OpaqueRecord),
        ("?", NoLayout::UnknownType),
        (" ", NoLayout::UnknownType),
        ("[2]", NoLayout::UnknownType),
        ("{?=\"vector\"\"next\"i}", NoLayout::UnknownType),
        ("{B=cb3i}", NoLayout::UntypedBitField),
        ("![16,0f]", NoLayout::BadVectorAlignment),
        ("[18446744073709551615i]", NoLayout::TooLarge),
        ("{?=[18446744073709551615c]i}", NoLayout::TooLarge),
        ("{?=b1i18446744073709551615}", NoLayout::TooLarge),
    ] {
        assert_eq!(whole(text).layout, Err(reason), "{text}");
    }
}

#[test]
fn field_names_are_told_from_class_names() {
    let text = r#"{?="a"@"b"@"B""c"@"d"^@"D""e"[2@"E"]"f"^@"g"@"G"}"#;
    let found: Vec<_> = (members(text).iter())
        .map(|member| format!("{} {}", string(member.name.unwrap()), string(member.ty.text())))
        .collect();
    let expected = r#"a @, b @"B", c @, d ^@"D", e [2@"E"], f ^@, g @"G""#;
    assert_eq!(found.join(", "), expected);

    let class = Some(&b"A"[..]);
    assert_eq!(members(r#"{?=@"A"i}"#)[0].ty.kind(), Kind::Object { class });
}

#[test]
fn the_two_forms_of_bit_field_are_told_apart() {
    let kinds = |text| Vec::from_iter(members(text).iter().map(|member| member.ty.kind()));
    let field = |width, position| Kind::BitField { width, position };
    let apple = [field(3, None), Kind::Scalar(b'i'), field(5, None)];
    assert_eq!(kinds("{?=b3ib5}"), apple);
    assert_eq!(kinds("{?=b0i3b3i5}"), [field(3, Some(0)), field(5, Some(3))]);
}

#[test]
fn members_are_placed() {
    let mut record = RecordLayout::new(false);
    let offsets: Vec<_> = (members("{S=cdsb144i3b147i9c}").iter())
        .map(|member| record.place(&member.ty).unwrap())
        .collect();
    assert_eq!(offsets, [0, 8, 16, 18, 18, 20]);
    assert_eq!(record.finish(), Ok(Layout { size: 24, align: 8 }));
}

#[test]
fn signatures_are_split() {
    assert_eq!(types("Vv32@0:8rn*16@?24"), ["Vv", "@", ":", "rn*", "@?"]);
    assert_eq!(types("v@:jdAi"), ["v", "@", ":", "jd", "Ai"]);
    assert_eq!(types("i12@+8:+-4c-2"), ["i", "@", ":", "c"]);
    // clang leaves out a vector that is returned or pointed at.
    assert_eq!(types("24@0:8^16"), ["", "@", ":", "^"]);
    assert!(types("").is_empty());
}

#[test]
fn signatures_match_by_what_is_passed() {
    let matches = |a: &str, b: &str| Signature(a.as_bytes()).matches(Signature(b.as_bytes()));
    for (a, b, expected) in [
        ("Vv24@0:8rn*16", "v@:*", true),
        ("^ri", "r^i", true),
        ("@\"NSString\"@:@?<v@?>", "@@:@?", true),
        ("^{Node=^{Node}i}", "^{Node}", true),
        ("^{Node=^{Node}i}", "^{Node=}", true),
        ("{P=\"x\"d\"y\"d}", "{P=dd}", true),
        ("{B=b3}", "{B=b0i3}", true),
        ("v@:", "v@:i", false),
        ("c@:", "C@:", false),
        ("@", "@?", false),
        ("{Point=dd}", "{Size=dd}", false),
        ("{P=dd}", "(P=dd)", false),
        ("{P=dd}", "{P=ddd}", false),
        ("[2i]", "[3i]", false),
        ("![8,8f]", "![16,16f]", false),
        ("^i", "Ai", false),
        ("v@:x", "v@:x", true),
        ("v@:x", "v0@:x", false),
    ] {
        assert_eq!((matches(a, b), matches(b, a)), (expected, expected), "{a} {b}");
    }
}

#[test]
fn errors_say_what_and_where() {
    for (text, message) in [
        ("x", "`x` is not a type at byte 0"),
        ("}", "`}` is not a type at byte 0"),
        ("v@:{P=i\n}", "`\\n` is not a type at byte 7"),
        ("{P=ii", "`}` is missing at byte 5"),
        ("{P=i4}", "`}` is missing at byte 4"),
        ("(U=i}", "`)` is missing at byte 4"),
        ("{Name", "`}` is missing at byte 5"),
        ("[4ii]", "`]` is missing at byte 3"),
        ("[i]", "a number is missing at byte 1"),
        ("@\"Name", "`\"` is missing at byte 6"),
        ("@?<v@?", "`>` is missing at byte 6"),
        ("![16f]", "`,` is missing at byte 4"),
        ("b99999999999999999999", "a number is too large at byte 21"),
    ] {
        let last = Signature(text.as_bytes()).arguments().last().unwrap();
        assert_eq!(last.unwrap_err().to_string(), message, "{text}");
    }
}

#[test]
fn nesting_is_limited_and_fits_a_small_stack() {
    let check = || {
        let brackets = [("^", ""), ("A", ""), ("[1", "]"), ("{?=", "}"), ("@?<", ">")];
        for (open, close) in brackets {
            let nested = |depth, core| open.repeat(depth) + core + &close.repeat(depth);
            assert!(whole(&nested(MAX_DEPTH, "i")).matches(&whole(&nested(MAX_DEPTH, "ri"))));
            for depth in [MAX_DEPTH + 1, 1_000_000] {
                let error = Type::parse(nested(depth, "i").as_bytes()).unwrap_err();
                assert_eq!(error.problem, Problem::TooDeep);
                assert_eq!(error.offset / open.len(), MAX_DEPTH);
            }
        }
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    thread.spawn(check).unwrap().join().unwrap();
}
