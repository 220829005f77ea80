//! Making objects and taking them apart.

mod ending;
mod ivars;
mod making;

pub use ending::{clear_side_data, clear_side_data_and_free, destruct, dispose, free};
pub use making::{alloc, alloc_init, alloc_with_zone, allocate, construct_in, create};
