//! The compiler ABIs that the tool builds for, and what each asks of the compiler.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Abi {
    /// Apple's ABI, with a built-in NSObject, ARC and blocks; needs clang
    #[default]
    Apple,
    /// The ABI of Debian's libobjc.so.4; compiled by gcc unless $OBJC says otherwise
    Gcc,
    /// The ABI of GNUstep's libobjc2, with ARC and blocks; needs clang
    Gnustep,
    /// ARC and blocks on the installed Foundation (libgnustep-base-dev); needs clang
    Foundation,
}

/// How to build for one ABI.
pub struct Recipe {
    /// These precede the user's flags, which therefore win.
    clang_flags: &'static [&'static str],
    /// Tells the headers which ABI a C or C++ source belongs with.
    header_macro: &'static str,
    pub gcc_emits_it: bool,
    pub has_arc: bool,
}

impl Recipe {
    /// For either compiler. C code needs cleanups too, for an exception to pass through it.
    pub fn common_flags(&self) -> [String; 2] {
        ["-fexceptions".into(), format!("-D{}", self.header_macro)]
    }

    pub fn all_clang_flags(&self) -> Vec<String> {
        // Objects are aligned to 16 bytes, whatever their ivars' types ask for.
        let flags = ["-fmax-type-align=16"].iter().chain(self.clang_flags);
        flags.map(|&flag| flag.into()).chain(self.common_flags()).collect()
    }
}

impl Abi {
    pub fn has_darwin_headers(self) -> bool {
        matches!(self, Self::Apple | Self::Foundation)
    }

    pub fn recipe(self) -> Recipe {
        match self {
            Self::Apple => Recipe {
                clang_flags: &[
                    "-fobjc-runtime=macosx-10.15",
                    "-fno-constant-cfstrings",
                    "-fblocks",
                    // Darwin's driver passes these two, and has no flag for either.
                    "-Xclang",
                    "-fencode-extended-block-signature",
                    "-Xclang",
                    "-fcompatibility-qualified-id-block-type-checking",
                ],
                header_macro: "OXOBJC_ABI_APPLE",
                gcc_emits_it: false,
                has_arc: true,
            },
            Self::Gcc => Recipe {
                clang_flags: &["-fobjc-runtime=gcc"],
                header_macro: "OXOBJC_ABI_GCC",
                gcc_emits_it: true,
                has_arc: false,
            },
            Self::Gnustep => Recipe {
                clang_flags: &["-fobjc-runtime=gnustep-2.2", "-fblocks"],
                header_macro: "OXOBJC_ABI_GNUSTEP",
                gcc_emits_it: false,
                has_arc: true,
            },
            Self::Foundation => Recipe {
                clang_flags: &[
                    // The newest whose strings are not tagged pointers, which this Base cannot read.
                    "-fobjc-runtime=gnustep-1.9",
                    "-fblocks",
                    "-fconstant-string-class=NSConstantString",
                    // Foundation reports errors by throwing, which must not leak ARC's references.
                    "-fobjc-arc-exceptions",
                    "-DGNUSTEP",
                    "-DGNUSTEP_BASE_LIBRARY=1",
                    "-DGNU_RUNTIME=1",
                    "-D_NATIVE_OBJC_EXCEPTIONS",
                ],
                // Base's headers must see the runtime that the library was built for.
                header_macro: "OXOBJC_ABI_GCC",
                gcc_emits_it: false,
                has_arc: true,
            },
        }
    }
}
