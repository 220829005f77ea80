//! The order in which the runtime is handed a process's classes and categories.

use crate::image::{Abi, Unit};
use crate::process::Process;

/// One constructor's call, or the half of one that Apple's ABI does for a whole batch at once.
pub struct Step<'a> {
    pub image: usize,
    pub abi: Abi,
    pub unit: &'a Unit,
    pub starts_image: bool,
    pub maps: bool,
    pub loads: bool,
}

pub fn steps(process: &Process) -> Vec<Step<'_>> {
    let units = |&image: &usize| {
        process.images[image].units.iter().enumerate().map(move |(index, (abi, unit))| {
            let maps = *abi != Abi::Apple;
            Step { image, abi: *abi, unit, starts_image: index == 0, maps, loads: true }
        })
    };
    let mut steps = Vec::new();
    for batch in &process.batches {
        // The batch's first constructor maps these, whichever ABI it has.
        let apple = batch.mapped.iter().flat_map(units).filter(|step| step.abi == Abi::Apple);
        steps.extend(apple.map(|step| Step { maps: true, loads: false, ..step }));
        steps.extend(batch.started.iter().flat_map(units));
    }
    steps
}
