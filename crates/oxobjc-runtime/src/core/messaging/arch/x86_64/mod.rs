//! x86-64, under the System V calling convention.

mod apply;
mod forwarders;
mod lookup;
mod nil;
mod save;
mod sends;
mod stubs;

pub use apply::apply_forwarder;
pub use forwarders::forwarder;
pub use nil::nil_method;
pub use save::detect_features;
pub use stubs::{STUB_ENTRY, STUB_SIZE, stubs};
