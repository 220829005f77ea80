//! [`Pages`] on a model of the kernel, which objects to any call that a real one would make harmful.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::pages::{FIRST_ALLOWANCE, Kernel, LARGEST_ALLOWANCE, Pages, Refusal, UNIT};

const UNITS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    Unmapped,
    /// Something else has mapped it.
    Foreign,
    Zeroes,
    InUse,
    Dirty,
    Discarded,
}
use Page::*;

struct Memory {
    pages: Vec<Page>,
    /// The most pages that may be mapped.
    limit: usize,
    refuses_to_unmap: bool,
    maps: usize,
}

impl Memory {
    fn count(&self, kinds: &[Page]) -> usize {
        self.pages.iter().filter(|page| kinds.contains(page)).count()
    }

    fn mapped(&self) -> usize {
        self.pages.iter().step_by(UNIT).filter(|it| !matches!(it, Unmapped | Foreign)).count()
            * UNIT
    }

    #[track_caller]
    fn change(&mut self, pages: Range<usize>, from: &[Page], to: Page) {
        for page in pages {
            let old = std::mem::replace(&mut self.pages[page], to);
            assert!(from.contains(&old), "page {page} went from {old:?} to {to:?}");
        }
    }
}

const FREE: &[Page] = &[Zeroes, Dirty, Discarded];

impl Kernel for Rc<RefCell<Memory>> {
    fn map(&mut self, pages: Range<usize>) -> Result<(), Refusal> {
        let mut memory = self.borrow_mut();
        if pages.end > memory.pages.len() || memory.mapped() + pages.len() > memory.limit {
            return Err(Refusal::NoMemory);
        }
        if memory.pages[pages.clone()].contains(&Foreign) {
            return Err(Refusal::Occupied);
        }
        memory.change(pages, &[Unmapped], Zeroes);
        memory.maps += 1;
        Ok(())
    }

    fn populate(&mut self, pages: Range<usize>) {
        self.borrow_mut().change(pages, &[Zeroes], Zeroes);
    }

    unsafe fn discard(&mut self, pages: Range<usize>) {
        let mut memory = self.borrow_mut();
        for page in pages {
            if memory.pages[page] != Zeroes {
                memory.change(page..page + 1, FREE, Discarded);
            }
        }
    }

    unsafe fn unmap(&mut self, pages: Range<usize>) -> bool {
        let mut memory = self.borrow_mut();
        if !memory.refuses_to_unmap {
            memory.change(pages, FREE, Unmapped);
        }
        !memory.refuses_to_unmap
    }
}

struct Heap {
    pages: Pages<Rc<RefCell<Memory>>>,
    memory: Rc<RefCell<Memory>>,
    in_use: usize,
}

impl Heap {
    fn new() -> Self {
        let pages = vec![Unmapped; UNITS * UNIT];
        let memory = Memory { pages, limit: usize::MAX, refuses_to_unmap: false, maps: 0 };
        let memory = Rc::new(RefCell::new(memory));
        Self { pages: Pages::new(memory.clone()), memory, in_use: 0 }
    }

    fn take(&mut self, count: usize) -> Option<Range<usize>> {
        let run = self.pages.take(count)?;
        assert_eq!(run.pages.len(), count);
        let fresh = run.pages.start + run.stale..run.pages.end;
        self.memory.borrow_mut().change(fresh, &[Zeroes], Zeroes);
        Some(self.mark_in_use(run.pages))
    }

    fn take_several(&mut self, count: usize, most: usize) -> Option<Range<usize>> {
        let pages = self.pages.take_several(count, most)?;
        assert!(pages.len().is_multiple_of(count) && (1..=most).contains(&(pages.len() / count)));
        Some(self.mark_in_use(pages))
    }

    fn mark_in_use(&mut self, pages: Range<usize>) -> Range<usize> {
        self.memory.borrow_mut().change(pages.clone(), FREE, InUse);
        self.in_use += pages.len();
        pages
    }

    fn put_back(&mut self, pages: Range<usize>) {
        self.memory.borrow_mut().change(pages.clone(), &[InUse], Dirty);
        self.in_use -= pages.len();
        // SAFETY: no memory lies behind these pages.
        unsafe { self.pages.put_back(pages) };
    }

    fn take_singly(&mut self, count: usize) -> Vec<Range<usize>> {
        (0..count).map(|_| self.take(1).expect("there is room")).collect()
    }
}

#[derive(Clone, Debug)]
enum Step {
    Take(usize),
    TakeSeveral(usize, usize),
    /// So many runs, from a place among those in use.
    PutBack(usize, usize),
    Occupy(usize),
    Limit(usize),
    RefuseToUnmap(bool),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        20 => prop_oneof![1..70usize, 60..1500usize].prop_map(Step::Take),
        20 => (1..18usize, 1..20usize).prop_map(|(count, most)| Step::TakeSeveral(count, most)),
        8 => (0..1000usize, 1..8usize).prop_map(|(place, count)| Step::PutBack(place, count)),
        2 => (0..UNITS / 2).prop_map(Step::Occupy),
        1 => (0..2 * UNITS * UNIT).prop_map(Step::Limit),
        1 => any::<bool>().prop_map(Step::RefuseToUnmap),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pages_have_one_user_and_few_stay_dirty(steps in vec(step(), 1..400)) {
        let (mut heap, mut runs) = (Heap::new(), Vec::new());
        for step in steps {
            match step {
                Step::Take(count) => runs.extend(heap.take(count)),
                Step::TakeSeveral(count, most) => runs.extend(heap.take_several(count, most)),
                Step::PutBack(place, count) => {
                    for _ in 0..count.min(runs.len()) {
                        heap.put_back(runs.remove(place % runs.len()));
                    }
                    let dirty = heap.memory.borrow().count(&[Dirty]);
                    prop_assert!(dirty <= LARGEST_ALLOWANCE + heap.in_use / 8);
                }
                Step::Occupy(unit) => {
                    let page = &mut heap.memory.borrow_mut().pages[unit * UNIT + 7];
                    if *page == Unmapped {
                        *page = Foreign;
                    }
                }
                Step::Limit(limit) => heap.memory.borrow_mut().limit = limit,
                Step::RefuseToUnmap(refuses) => heap.memory.borrow_mut().refuses_to_unmap = refuses,
            }
        }
        runs.into_iter().for_each(|run| heap.put_back(run));
        prop_assert!(heap.memory.borrow().count(&[Dirty]) <= LARGEST_ALLOWANCE);
    }

    #[test]
    fn the_lowest_gap_that_fits_is_taken(counts in vec((1..150usize, any::<bool>()), 1..100)) {
        let mut heap = Heap::new();
        let runs: Vec<_> = counts.iter().map(|&(count, _)| heap.take(count).unwrap()).collect();
        for (run, _) in runs.into_iter().zip(&counts).filter(|(_, (_, is_freed))| *is_freed) {
            heap.put_back(run);
        }
        for (count, _) in counts {
            let pages = heap.memory.borrow().pages.clone();
            let fits = |&first: &usize| !pages[first..first + count].contains(&InUse);
            prop_assert_eq!(heap.take(count).map(|run| run.start), (0..pages.len()).find(fits));
        }
    }
}

#[test]
fn a_burst_is_unmapped_in_whichever_order_it_is_freed() {
    const COUNT: usize = 64 * UNIT;
    for stride in [1, COUNT - 1, UNIT + 1, 7919] {
        let mut heap = Heap::new();
        let runs = heap.take_singly(COUNT);
        (0..COUNT).for_each(|turn| heap.put_back(runs[turn * stride % COUNT].clone()));
        assert!(heap.memory.borrow().mapped() <= FIRST_ALLOWANCE + UNIT, "stride {stride}");
    }
}

#[test]
fn survivors_keep_only_their_own_pages() {
    let mut heap = Heap::new();
    let runs = heap.take_singly(64 * UNIT);
    runs.into_iter().filter(|run| run.start % 100 != 0).for_each(|run| heap.put_back(run));
    assert!(heap.memory.borrow().count(&[Dirty]) <= FIRST_ALLOWANCE + heap.in_use / 8);
}

#[test]
fn a_cycle_soon_needs_no_system_call() {
    let mut heap = Heap::new();
    let mut cycle = || {
        heap.take_singly(16 * UNIT).into_iter().for_each(|run| heap.put_back(run));
        heap.memory.borrow().maps
    };
    let maps = [(); 4].map(|()| cycle());
    assert_eq!(maps[2], maps[3]);
}

#[test]
fn a_request_that_fails_leaves_nothing_mapped() {
    let mut heap = Heap::new();
    heap.memory.borrow_mut().limit = 10 * UNIT;
    assert_eq!(heap.take(11 * UNIT), None);
    assert_eq!(heap.memory.borrow().mapped(), 0);
    assert_eq!(heap.take(10 * UNIT), Some(0..10 * UNIT));
}
