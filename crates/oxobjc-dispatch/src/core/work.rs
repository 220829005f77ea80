//! What is submitted to a queue.

use super::group::Group;
use super::share::{Share, Shares};
use crate::base::job::Job;
use crate::base::objc;

/// Whether an item may run beside others of its queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Shared,
    /// A barrier, as every item of a serial queue is.
    Exclusive,
}

#[must_use]
pub struct Work {
    pub job: Job,
    pub group: Option<Share<Group>>,
}

impl From<Job> for Work {
    #[inline(always)]
    fn from(job: Job) -> Self {
        Self { job, group: None }
    }
}

impl Work {
    /// Runs it in an autorelease pool. It leaves its group when `finished` is dropped or moves on.
    #[inline(always)]
    pub fn run(self, finished: &mut Shares<Group>) {
        finished.continue_with(self.group);
        objc::with_pool(|| self.job.run());
    }
}
