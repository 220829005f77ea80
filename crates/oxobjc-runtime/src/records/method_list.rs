//! A compiler's list of methods, of any ABI, read where it lies.

use oxobjc_abi::{apple, gcc, gnustep};

use super::{MethodName, MethodRecord};

#[derive(Clone, Copy)]
pub enum MethodList {
    Apple(apple::List<apple::Method>),
    Gcc(&'static [gcc::Method]),
    Gnustep(gnustep::MethodList),
    /// The parts count as one list.
    Builtin(&'static [&'static [MethodRecord]]),
}

impl MethodList {
    pub const EMPTY: Self = Self::Builtin(&[]);

    #[inline]
    pub fn count(self) -> usize {
        match self {
            Self::Apple(list) => list.count(),
            Self::Gcc(list) => list.len(),
            Self::Gnustep(list) => list.count(),
            Self::Builtin(parts) => parts.iter().map(|part| part.len()).sum(),
        }
    }

    /// `None` past the end, and for an entry that has no code.
    #[inline(always)]
    pub fn get(self, position: usize) -> Option<MethodRecord> {
        let (name, types, imp) = match self {
            Self::Apple(list) => {
                list.get(position).map(|(name, types, imp)| (name.into(), types, imp))?
            }
            Self::Gcc(list) => {
                let method = list.get(position)?;
                (MethodName::Text(method.name), method.types, method.imp)
            }
            Self::Gnustep(list) => {
                let gnustep::Method { selector, imp, .. } = *list.get(position)?;
                (MethodName::Selector(selector), selector.types, imp)
            }
            Self::Builtin(parts) => return parts.iter().copied().flatten().nth(position).copied(),
        };
        Some(MethodRecord { name, types, imp: imp? })
    }

    /// Visits each method with its position. It is compiled once for each ABI, and so is quicker.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize, MethodRecord)) {
        #[inline(always)]
        fn visit_all(list: MethodList, visit: &mut impl FnMut(usize, MethodRecord)) {
            for position in 0..list.count() {
                if let Some(record) = list.get(position) {
                    visit(position, record);
                }
            }
        }
        match self {
            Self::Apple(list) => visit_all(Self::Apple(list), &mut visit),
            Self::Gnustep(list) => visit_all(Self::Gnustep(list), &mut visit),
            other => visit_all(other, &mut visit),
        }
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = MethodRecord> {
        (0..self.count()).filter_map(move |position| self.get(position))
    }
}
