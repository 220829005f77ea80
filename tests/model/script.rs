//! The plain model: lists that are searched from the front, with no cache and no laziness. It writes
//! a random script, and the answers that the script must get.

use crate::world::{IMAGES, PROTOCOLS, SELECTORS, Unit, World};
use fastrand::Rng;
use std::collections::BTreeMap;

const FIRST_MADE_CLASS: usize = 1000;
const NONE: i32 = -1;

#[derive(Default)]
struct Class {
    superclass: Option<usize>,
    methods: [Vec<(usize, i32)>; 2],
    protocols: Vec<usize>,
}

pub struct Script<'a> {
    world: &'a World,
    random: Rng,
    classes: BTreeMap<usize, Class>,
    opened: usize,
    /// Each line, with its answer.
    pub lines: Vec<(String, i32)>,
}

impl<'a> Script<'a> {
    pub fn new(world: &'a World, seed: u64, steps_per_image: usize) -> Self {
        let mut script = Script {
            world,
            random: Rng::with_seed(seed),
            classes: BTreeMap::from([(0, Class::default())]),
            opened: 0,
            lines: Vec::new(),
        };
        while script.opened < IMAGES {
            script.open_image();
            // With few steps, classes are still unrealized when the next image's categories come.
            for _ in 0..script.random.usize(..=steps_per_image) >> script.random.u32(..5) {
                script.step();
            }
        }
        (0..steps_per_image).for_each(|_| script.step());
        script
    }

    fn open_image(&mut self) {
        for unit in &self.world.images[self.opened] {
            self.attach(unit);
        }
        let line = format!("open - image{} 0", self.opened);
        self.lines.push((line, 1));
        self.opened += 1;
    }

    fn attach(&mut self, unit: &Unit) {
        let class = self.classes.entry(unit.class).or_default();
        class.superclass = class.superclass.or(unit.superclass);
        class.protocols.extend(&unit.protocols);
        for (own, added) in class.methods.iter_mut().zip(&unit.methods) {
            own.splice(..0, added.iter().copied());
        }
    }

    fn ancestry(&self, class: usize) -> Vec<usize> {
        std::iter::successors(Some(class), |class| self.classes[class].superclass).collect()
    }

    fn methods(&mut self, class: usize, side: usize) -> &mut Vec<(usize, i32)> {
        &mut self.classes.entry(class).or_default().methods[side]
    }

    fn own_method(&mut self, class: usize, side: usize, selector: usize) -> Option<&mut i32> {
        let mut methods = self.methods(class, side).iter_mut();
        Some(&mut methods.find(|method| method.0 == selector)?.1)
    }

    /// A class object is an instance of the root too.
    fn method(&mut self, class: usize, side: usize, selector: usize) -> Option<&mut i32> {
        let ancestry = self.ancestry(class).into_iter();
        let mut places = ancestry.map(|class| (class, side)).chain([(0, 0)]);
        let (class, side) =
            places.find(|&(class, side)| self.own_method(class, side, selector).is_some())?;
        self.own_method(class, side, selector)
    }

    fn step(&mut self) {
        let class = *self.random.choice(self.classes.keys()).expect("the root");
        let step = match self.random.usize(..4) {
            0 => self.class_step(class),
            _ => self.method_step(class),
        };
        self.lines.extend(step);
    }

    fn method_step(&mut self, class: usize) -> Option<(String, i32)> {
        let (side, selector) = (self.random.usize(..2), self.random.usize(..SELECTORS));
        let given = self.random.i32(0..8);
        let found = self.method(class, side, selector).copied();
        let own = self.own_method(class, side, selector).copied();
        let (verb, answer) = match self.random.usize(..20) {
            0 => ("add", own.is_none().into()),
            1 => ("replace", own.unwrap_or(NONE)),
            2 => ("set", found?),
            3 => ("exchange", found?),
            4..7 => ("responds", found.is_some().into()),
            7..10 => ("find", found.unwrap_or(NONE)),
            10 => {
                let methods = self.methods(class, side).iter();
                let named = methods.filter(|method| method.0 == selector);
                ("list", named.map(|method| method.1).sum())
            }
            _ => ("send", found?),
        };
        match (verb, own) {
            ("add" | "replace", None) => self.methods(class, side).push((selector, given)),
            ("replace" | "set", _) => *self.method(class, side, selector)? = given,
            ("exchange", _) => {
                let other = std::mem::replace(self.method(class, side, 0)?, answer);
                *self.method(class, side, selector)? = other;
            }
            _ => {}
        }
        let sign = ["", "+"][side];
        Some((format!("{verb} {sign}C{class} s{selector} {given}"), answer))
    }

    fn class_step(&mut self, class: usize) -> Option<(String, i32)> {
        let protocol = self.random.usize(..PROTOCOLS);
        let made = FIRST_MADE_CLASS + self.random.usize(..8);
        let ancestry = self.ancestry(class);
        let other = *self.random.choice(self.classes.keys())?;
        let (line, answer) = match self.random.usize(..12) {
            0..2 if !self.classes.contains_key(&made) => {
                self.classes.entry(made).or_default().superclass = Some(class);
                (format!("make C{class} C{made} 0"), true)
            }
            2 if self.classes.values().all(|it| it.superclass != Some(made)) => {
                self.classes.remove(&made)?;
                (format!("dispose C{made} - 0"), true)
            }
            3 => (format!("exists C{made} - 0"), self.classes.contains_key(&made)),
            4 => (format!("inherits C{class} C{} 0", ancestry.get(1)?), true),
            // Every class but the root has an ivar with the class's name.
            5 => (format!("ivar C{class} C{other} 0"), other != 0 && ancestry.contains(&other)),
            6 if class != 0 => {
                self.classes.get_mut(&class)?.protocols.push(protocol);
                (format!("adopt C{class} - {protocol}"), true)
            }
            _ => {
                let mut adopted = ancestry.iter().flat_map(|it| &self.classes[it].protocols);
                let conforms = adopted.any(|&it| it == protocol || it & !1 == protocol);
                (format!("conforms C{class} - {protocol}"), conforms)
            }
        };
        Some((line, answer.into()))
    }
}
