//! The images of a process, in the order in which they start.

use oxobjc_abi::order::{darwin_initialization_order, initialization_order};

use crate::image::{Format, Image};
use crate::{Absence, Map, MissingSymbol};

#[derive(Default)]
pub struct Process {
    pub images: Vec<Image>,
    /// For each image, which image meets each of its needs.
    pub needs: Vec<Vec<Result<usize, Absence>>>,
    /// The launch, then each later `dlopen`.
    pub batches: Vec<Batch>,
    /// The program and the static libraries, which the linker makes one image of.
    pub linked_together: Vec<usize>,
    pub missing_symbols: Vec<MissingSymbol>,
}

pub struct Batch {
    /// As the dynamic linker finds them, which is how it searches them for symbols.
    pub found: Vec<usize>,
    /// As their classes and categories of Apple's ABI are read.
    pub mapped: Vec<usize>,
    /// As their constructors run.
    pub started: Vec<usize>,
}

impl Process {
    /// The first image is taken to need `linked`, as well as what it says.
    pub fn add_batch(&mut self, found: Vec<usize>, linked: &[usize]) {
        let positions: Map<_, _> = found.iter().zip(0..).collect();
        let earlier = |&image: &usize| {
            let needs = self.needs[image].iter().zip(&self.images[image].needs);
            let needs = needs.filter(|(_, need)| !need.is_upward);
            needs.filter_map(|(other, _)| positions.get(&other.ok()?).copied()).collect()
        };
        let mut needs: Vec<Vec<usize>> = found.iter().map(earlier).collect();
        needs[0].extend(linked.iter().map(|image| positions[image]));
        let images = |order: Vec<usize>| Vec::from_iter(order.iter().map(|&at| found[at]));
        let mapped = images(initialization_order(&needs));
        let started = match self.images[found[0]].format {
            Format::Elf => mapped.clone(),
            Format::MachO => images(darwin_initialization_order(&needs)),
        };
        self.batches.push(Batch { found, mapped, started });
    }

    /// Puts the other parts behind the first, which the launch already has.
    pub fn link_together(&mut self, parts: Vec<usize>) {
        let Batch { found, mapped, started } = &mut self.batches[0];
        for order in [found, mapped, started] {
            if let Some(at) = order.iter().position(|&image| image == parts[0]) {
                order.splice(at..=at, parts.iter().copied());
            }
        }
        self.linked_together = parts;
    }
}
