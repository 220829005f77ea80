//! Control flow that the language has no syntax for.

/// Tells the optimizer that this path is rarely taken.
#[cold]
#[inline]
pub fn unlikely() {}

/// Returns `None` from the function unless the condition holds, as it usually does. The code for when
/// it does is laid out in a straight line.
macro_rules! usually {
    ($holds:expr) => {
        if !$holds {
            $crate::base::control::unlikely();
            return None;
        }
    };
}

/// Runs a closure when dropped, which includes an exception passing through.
pub struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
