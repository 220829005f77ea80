//! The tool, the installed tree, and what they link and run.

mod build_systems;
mod cc;
mod code_generation;
mod darwin_headers;
mod debian_programs;
mod debugger;
mod examples;
mod foundation;
mod frameworks;
mod inspect;
mod install;
mod ivar_offsets;
mod link_kinds;
mod linking;
mod modules;
mod one_runtime;
mod run;
mod sandbox;
mod sdk;
mod trace;
mod xcode;
mod xctest;
