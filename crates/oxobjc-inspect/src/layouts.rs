//! Where the ivars of Apple-ABI classes will be, once the runtime has moved them clear of their
//! superclasses.

use std::collections::HashMap;

use anyhow::Result;

use crate::hierarchy::Hierarchy;
use crate::process::Process;
use crate::steps::steps;

/// An instance of one class.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Where the class's own ivars start, and what they must be aligned to.
    pub start: u64,
    pub alignment: u64,
    pub size: u64,
    pub offsets: Vec<(String, u64)>,
}

impl Layout {
    fn after(&self, superclass_size: u64) -> Self {
        let slide = superclass_size.saturating_sub(self.start).next_multiple_of(self.alignment);
        let offsets = self.offsets.iter().map(|(name, offset)| (name.clone(), offset + slide));
        Self {
            start: self.start + slide,
            size: self.size + slide,
            offsets: offsets.collect(),
            ..*self
        }
    }
}

/// By the name of the class. One whose superclass cannot be found stays as it was compiled.
pub fn predict(process: &Process) -> Result<HashMap<String, Layout>> {
    let hierarchy = Hierarchy::new(process, &steps(process))?;
    let classes = &hierarchy.linker.classes;
    let mut layouts: Vec<Option<Layout>> = vec![None; classes.len()];
    for class in 0..classes.len() {
        let ancestry = std::iter::successors(Some(class), |&class| hierarchy.superclass(class));
        let unplaced = Vec::from_iter(ancestry.take_while(|&class| layouts[class].is_none()));
        for class in unplaced.into_iter().rev() {
            let above = hierarchy.superclass(class).and_then(|it| Some(layouts[it].as_ref()?.size));
            let compiled = classes[class].1.layout.as_ref();
            layouts[class] =
                Some(compiled.map(|it| it.after(above.unwrap_or(0))).unwrap_or_default());
        }
    }
    // A library starts before the image that needs it, so the named file's classes win.
    let named = classes.iter().zip(layouts).filter(|((_, class), _)| class.layout.is_some());
    Ok(named.filter_map(|((_, class), layout)| Some((class.entry.name.clone(), layout?))).collect())
}
