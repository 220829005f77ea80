//! An Objective-C runtime with the design of objc4, for every ABI that clang and gcc emit.
