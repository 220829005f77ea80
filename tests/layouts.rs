//! Holds what the runtime reads from type encodings to the compilers' own `sizeof`, `alignof` and
//! `offsetof`, on random structs and unions from fixed seeds.
//!
//! Each type is checked as `@encode` writes it, as an ivar, where its fields and classes are
//! named, and as a method's argument. `support/layouts.h` has the checks.

use anyhow::{Context, Result};
use fastrand::Rng;
use oxobjc_tests::{ABIS, Build, Stage, compare, run_program};

const RECORDS: usize = 150;

/// Keeps records that hold arrays of records from growing without bound.
const MOST_SCALARS_IN_A_NESTED_RECORD: usize = 40;

const INTEGERS: &[(&str, u32)] = &[
    ("signed char", 8),
    ("unsigned char", 8),
    ("short", 16),
    ("unsigned short", 16),
    ("int", 32),
    ("unsigned", 32),
    ("long", 64),
    ("unsigned long long", 64),
];

const OTHER_SCALARS: &[&str] = &[
    "bool",
    "float",
    "double",
    "long double",
    "_Complex float",
    "_Complex double",
    "_Complex long double",
    "enum Choice",
    "const char *",
    "void *",
    "struct Opaque *",
    "id",
    "Root *",
    "Root **",
    "Class",
    "SEL",
    "Function",
    "Block",
    "Int128",
    "AtomicShort",
    "AtomicComplex",
    "Vector8",
    "Vector16",
];

struct Generator {
    random: Rng,
    /// How many scalars each record so far holds.
    weights: Vec<usize>,
    declarations: String,
    checks: String,
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// A type that is not an array or a bit-field, and its weight.
    fn element(&mut self) -> (String, usize) {
        let earlier = self.random.choice(0..self.weights.len());
        match (self.random.u32(..10), earlier) {
            (0, Some(index)) => (format!("T{index} *"), 1),
            (1 | 2, Some(index)) if self.weights[index] <= MOST_SCALARS_IN_A_NESTED_RECORD => {
                (format!("T{index}"), self.weights[index])
            }
            (3..=6, _) => (self.pick(INTEGERS).0.to_owned(), 1),
            _ => (self.pick(OTHER_SCALARS).to_owned(), 1),
        }
    }

    /// A member's declaration, the check of its offset, and its weight.
    fn member(&mut self, index: usize, bit_field_share: f32) -> (String, String, usize) {
        if self.random.f32() < bit_field_share {
            let (integer, bits) = self.pick(INTEGERS);
            let width = self.random.u32(..=bits);
            if width == 0 && index > 0 {
                return (format!("BREAK({integer})"), "NEXT_BREAK();".into(), 0);
            }
            let declaration = format!("{integer} m{index} BITS({});", width.max(1));
            return (declaration, format!("NEXT_BIT_FIELD(m{index});"), 1);
        }
        let (element, weight) = self.element();
        let (bounds, count) = self.pick(&[("", 1), ("", 1), ("", 1), ("[3]", 3), ("[2][1]", 2)]);
        let declaration = format!("{element} m{index}{bounds};");
        (declaration, format!("NEXT(m{index});"), weight * count)
    }

    fn add_record(&mut self) {
        let name = format!("T{}", self.weights.len());
        let keyword = self.pick(&["struct", "struct", "struct", "union"]);
        let tag = self.pick(&["", &name]);
        let bit_field_share = self.pick(&[0.0, 0.3, 0.9]);
        let (mut members, mut offsets, mut total) = (String::new(), String::new(), 0);
        for index in 0..self.random.usize(1..8) {
            let (declaration, check, weight) = self.member(index, bit_field_share);
            members += &format!(" {declaration}");
            offsets += &format!(" {check}");
            total += weight;
        }
        self.declarations += &format!("typedef {keyword} {tag} {{{members} }} {name};\n");
        self.declarations += &format!("DEFINE_HOLDER({name})\n");
        self.checks += &format!("    CHECK_RECORD({name},{offsets})\n");
        self.weights.push(total);
    }
}

fn program(seed: u64) -> String {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        weights: Vec::new(),
        declarations: String::new(),
        checks: String::new(),
    };
    (0..RECORDS).for_each(|_| generator.add_record());
    let Generator { declarations, checks, .. } = generator;
    format!(
        "#include \"layouts.h\"\n{declarations}\
         int main(void) {{\n{checks}    say(\"%d\", records_checked);\n}}\n"
    )
}

fn check(file_name: &str, seed: u64) -> Result<()> {
    let text = program(seed);
    for abi in ABIS {
        let build = Build::new(&Stage::find()?, &format!("layouts/{seed}"), abi, "-O0")?;
        let program = build.generated_program(file_name, &text)?;
        let output = run_program(&program, |_| {})?.success();
        compare(&format!("{RECORDS}\n"), &output.context(abi.name)?)?;
    }
    Ok(())
}

#[test]
fn objective_c() -> Result<()> {
    check("layouts.m", 1)
}

#[test]
fn objective_cxx() -> Result<()> {
    check("layouts.mm", 2)
}
