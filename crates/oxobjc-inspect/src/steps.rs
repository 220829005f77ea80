//! The order in which the runtime is handed a process's classes and categories.

use crate::image::{Abi, Unit};
use crate::process::Process;

/// One constructor's call, or the half of one that Apple's ABI does for a whole batch at once.
pub struct Step<'a> {
    /// The image that is starting.
    pub image: usize,
    pub abi: Abi,
    /// Each with its own image. There are several if static libraries are linked together.
    pub units: Vec<(usize, &'a Unit)>,
    pub starts_image: bool,
    pub maps: bool,
    pub loads: bool,
}

impl<'a> Step<'a> {
    /// The entries of one list in every unit, each with its image.
    pub fn entries(&self, list: fn(&Unit) -> &[usize]) -> impl Iterator<Item = (usize, usize)> {
        self.units
            .iter()
            .flat_map(move |&(image, unit)| list(unit).iter().map(move |&it| (image, it)))
    }
}

pub fn steps(process: &Process) -> Vec<Step<'_>> {
    let together = foldhash::HashSet::from_iter(&process.linked_together);
    let steps_of = |order: &[usize]| {
        let images = order.chunk_by(|a, b| together.contains(a) && together.contains(b));
        Vec::from_iter(images.flat_map(|parts| constructors(process, parts)))
    };
    let mut steps = Vec::new();
    for batch in &process.batches {
        // The batch's first constructor maps these, whichever ABI it has.
        let apple = steps_of(&batch.mapped).into_iter().filter(|step| step.abi == Abi::Apple);
        steps.extend(apple.map(|step| Step { maps: true, loads: false, ..step }));
        steps.extend(steps_of(&batch.started));
    }
    steps
}

/// Those of the image that is made of these parts.
fn constructors<'a>(process: &'a Process, parts: &[usize]) -> Vec<Step<'a>> {
    let units =
        |&part: &usize| process.images[part].units.iter().map(move |it| (it.0, part, &it.1));
    let mut units = Vec::from_iter(parts.iter().flat_map(units));
    let Some(&(_, image, _)) = units.first() else {
        return Vec::new();
    };
    units.sort_by_key(|unit| unit.0);
    let calls = units.chunk_by(|a, b| a.0 == b.0 && a.0.joins_units()).enumerate();
    let step = |(index, units): (usize, &[(Abi, usize, &'a Unit)])| Step {
        image,
        abi: units[0].0,
        units: units.iter().map(|&(_, part, unit)| (part, unit)).collect(),
        starts_image: index == 0,
        maps: units[0].0 != Abi::Apple,
        loads: true,
    };
    calls.map(step).collect()
}
