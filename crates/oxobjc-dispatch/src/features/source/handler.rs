//! A source's handler.
#![allow(unsafe_code)]

use std::ffi::c_void;

use crate::base::block::{Block, OwnedBlock};
use crate::base::job::Function;

/// Dropping it may run user code.
#[derive(Clone)]
pub struct Handler(Form);

#[derive(Clone)]
enum Form {
    Block(OwnedBlock),
    Function(Function),
}

impl Handler {
    pub fn from_block(block: Block<'_>) -> Self {
        Self(Form::Block(block.copy()))
    }

    /// # Safety
    /// It may be called on any thread, with whatever context its source has then.
    pub unsafe fn from_function(function: Function) -> Self {
        Self(Form::Function(function))
    }

    /// Runs user code.
    pub(super) fn call(&self, context: *mut c_void) {
        match &self.0 {
            Form::Block(block) => block.get().call(),
            // SAFETY: `from_function` was promised that it takes the source's context.
            Form::Function(function) => unsafe { function(context) },
        }
    }
}
