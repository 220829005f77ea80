//! Random structs and unions, as C source. `support/record_types.h` defines the words that they use.

use fastrand::Rng;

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

/// What to make records of.
pub struct Recipe {
    pub most_members: usize,
    /// Of ten members that are not bit-fields, how many are integers.
    pub integers_in_ten: u32,
    pub other_scalars: &'static [&'static str],
}

pub struct Record {
    pub name: String,
    pub declaration: String,
    /// The checks of its members' offsets.
    pub offsets: String,
}

/// Each record may hold earlier ones.
pub fn generate(recipe: &'static Recipe, seed: u64) -> impl Iterator<Item = Record> {
    let mut generator = Generator { recipe, random: Rng::with_seed(seed), weights: Vec::new() };
    std::iter::repeat_with(move || generator.record())
}

struct Generator {
    recipe: &'static Recipe,
    random: Rng,
    /// How many scalars each record so far holds.
    weights: Vec<usize>,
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
            (roll, _) if roll >= 10 - self.recipe.integers_in_ten => {
                (self.pick(INTEGERS).0.to_owned(), 1)
            }
            _ => (self.pick(self.recipe.other_scalars).to_owned(), 1),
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

    fn record(&mut self) -> Record {
        let name = format!("T{}", self.weights.len());
        let keyword = self.pick(&["struct", "struct", "struct", "union"]);
        let tag = self.pick(&["", &name]);
        let bit_field_share = self.pick(&[0.0, 0.3, 0.9]);
        let (mut members, mut offsets, mut total) = (String::new(), String::new(), 0);
        for index in 0..self.random.usize(1..=self.recipe.most_members) {
            let (declaration, check, weight) = self.member(index, bit_field_share);
            members += &format!(" {declaration}");
            offsets += &format!(" {check}");
            total += weight;
        }
        self.weights.push(total);
        let declaration = format!("typedef {keyword} {tag} {{{members} }} {name};\n");
        Record { name, declaration, offsets }
    }
}
