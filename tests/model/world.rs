//! Random plug-ins of classes and categories, as source and as data.

use fastrand::Rng;
use std::fmt::Write;

pub const SELECTORS: usize = 5;
pub const PROTOCOLS: usize = 4;
pub const IMAGES: usize = 3;
const CLASSES_IN_AN_IMAGE: usize = 10;

/// A class or a category. Classes are numbered in order from 1, and 0 is the root.
pub struct Unit {
    pub class: usize,
    /// A category has none.
    pub superclass: Option<usize>,
    /// For instances and for the class: a selector, and what the method answers.
    pub methods: [Vec<(usize, i32)>; 2],
    pub protocols: Vec<usize>,
    pub has_load: bool,
}

pub struct World {
    pub images: Vec<Vec<Unit>>,
}

fn some_of(random: &mut Rng, count: usize, one_in: usize) -> Vec<usize> {
    (0..count).filter(|_| random.usize(..one_in) == 0).collect()
}

impl World {
    pub fn new(random: &mut Rng) -> World {
        let mut answers = 100..;
        let mut unit = |random: &mut Rng, class, superclass| Unit {
            class,
            superclass,
            methods: [(); 2].map(|()| {
                let selectors = some_of(random, SELECTORS, 4);
                selectors.into_iter().zip(&mut answers).collect()
            }),
            protocols: some_of(random, PROTOCOLS, 10),
            has_load: random.bool(),
        };
        let images = (0..IMAGES).map(|image| {
            let end = 1 + (image + 1) * CLASSES_IN_AN_IMAGE;
            let mut units = Vec::new();
            for class in end - CLASSES_IN_AN_IMAGE..end {
                let superclass = random.usize(..class);
                units.push(unit(random, class, Some(superclass)));
            }
            // One for each class at most: the language leaves open which of two in one image wins.
            for class in some_of(random, end, 3) {
                units.push(unit(random, class, None));
            }
            units
        });
        World { images: images.collect() }
    }

    /// The source of one image, whose implementations come in no particular order.
    pub fn source(&self, image: usize, random: &mut Rng) -> Result<String, std::fmt::Error> {
        let header = concat!(env!("CARGO_MANIFEST_DIR"), "/model/protocols.h");
        let mut text = format!("//! flags: -w\n#include \"{header}\"\n#define C0 Root\n");
        let mut implementations = Vec::new();
        for (index, units) in self.images[..=image].iter().enumerate() {
            for unit in units {
                let (class, category) = (unit.class, format!("(In{index})"));
                let names: Vec<_> = unit.protocols.iter().map(|it| format!("P{it}")).collect();
                let adopted = format!("<{}>", names.join(", ")).replace("<>", "");
                match unit.superclass {
                    Some(above) => writeln!(
                        text,
                        "@interface C{class} : C{above} {adopted} {{ int C{class}; }} @end"
                    )?,
                    None => writeln!(text, "@interface C{class} {category} {adopted} @end")?,
                }
                if index == image {
                    implementations.push(unit.implementation(&category)?);
                }
            }
        }
        random.shuffle(&mut implementations);
        Ok(text + &implementations.concat())
    }
}

impl Unit {
    /// What its `+load` prints.
    pub fn load_line(&self) -> String {
        let kind = self.superclass.map_or("category", |_| "class");
        format!("+load of {kind} C{}", self.class)
    }

    fn implementation(&self, category: &str) -> Result<String, std::fmt::Error> {
        let category = self.superclass.map_or(category, |_| "");
        let mut text = format!("@implementation C{} {category}\n", self.class);
        for (sign, methods) in ["-", "+"].iter().zip(&self.methods) {
            for (selector, answer) in methods {
                writeln!(text, "{sign} (int)s{selector} {{ return {answer}; }}")?;
            }
        }
        if self.has_load {
            writeln!(text, "+ (void)load {{ say(\"{}\"); }}", self.load_line())?;
        }
        Ok(text + "@end\n")
    }
}
