//! Control flow that the language has no syntax for.

/// Tells the optimizer that this path is rarely taken.
#[cold]
#[inline]
pub fn unlikely() {}

/// Runs a closure when dropped, which includes an exception passing through.
pub struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
