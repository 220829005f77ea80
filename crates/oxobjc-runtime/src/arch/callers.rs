//! The exports that need to know where they were called from.

use super::jump_with_return_address;
use crate::api::image;
use crate::object::pool;

/// Defines a function that goes on to `$function`, with its return address as one more argument.
macro_rules! with_return_address {
    ($name:ident, $position:tt, $function:expr) => {
        assembly! {
            #[unsafe(no_mangle)]
            pub fn $name { jump_with_return_address!($position); sym $function }
        }
    };
}

// The two halves of ARC's return handshake.
with_return_address!(objc_autoreleaseReturnValue, second, pool::give_result::<false>);
with_return_address!(objc_retainAutoreleaseReturnValue, second, pool::give_result::<true>);
with_return_address!(objc_retainAutoreleasedReturnValue, second, pool::take_result::<true>);
with_return_address!(objc_unsafeClaimAutoreleasedReturnValue, second, pool::take_result::<false>);

// It searches its caller's image.
with_return_address!(objc_enumerateClasses, sixth, image::enumerate_classes);
