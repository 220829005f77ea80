//! Holds what the runtime reads from type encodings to what the compilers do, on random structs and
//! unions from fixed seeds.

mod records;

use anyhow::{Context, Result};
use oxobjc_tests::{ABIS, Build, Stage, compare, run_program};
use records::{Recipe, Record};

static ANY_RECORD: Recipe = Recipe {
    most_members: 7,
    integers_in_ten: 4,
    other_scalars: &[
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
    ],
};

/// Small enough for registers, and rich in what the calling convention treats specially.
static SMALL_RECORD: Recipe = Recipe {
    most_members: 2,
    integers_in_ten: 1,
    other_scalars: &[
        "long double",
        "long double",
        "long double",
        "long double",
        "float",
        "double",
        "_Complex float",
        "_Complex double",
        "_Complex long double",
        "id",
        "Int128",
        "AtomicShort",
        "Vector8",
        "Vector16",
    ],
};

/// Runs a program that has `DEFINE_FOR(T)` and `CHECK_RECORD(T, offsets)`, from `header`, for each record.
fn check(header: &str, file_name: &str, records: impl Iterator<Item = Record>) -> Result<()> {
    let (mut declarations, mut checks, mut count) = (String::new(), String::new(), 0);
    for Record { name, declaration, offsets } in records {
        declarations += &format!("{declaration}DEFINE_FOR({name})\n");
        checks += &format!("    CHECK_RECORD({name},{offsets})\n");
        count += 1;
    }
    let text = format!(
        "//! flags: -Wno-psabi\n#include \"{header}\"\n{declarations}\
         int main(void) {{\n{checks}    say(\"%d\", records_checked);\n}}\n"
    );
    for abi in ABIS {
        let build = Build::new(&Stage::find()?, &format!("layouts/{file_name}"), abi, "-O0")?;
        let program = build.generated_program(file_name, &text)?;
        let output = run_program(&program, |_| {})?.success().context(abi.name)?;
        compare(&format!("{count}\n"), &output)?;
    }
    Ok(())
}

#[test]
fn layouts_in_objective_c() -> Result<()> {
    check("layouts.h", "layouts.m", records::generate(&ANY_RECORD, 1).take(150))
}

#[test]
fn layouts_in_objective_cxx() -> Result<()> {
    check("layouts.h", "layouts.mm", records::generate(&ANY_RECORD, 2).take(150))
}

#[test]
fn results() -> Result<()> {
    check("results.h", "results.m", records::generate(&SMALL_RECORD, 3).take(400))
}
