//! The load commands that say what an image needs, and where it runs.

use std::path::PathBuf;

use anyhow::Result;
use object::LittleEndian as LE;
use object::macho::{self, DylibCommand};
use object::read::macho::{LoadCommandData, LoadCommandVariant};

use crate::image::Need;
use crate::{Arch, Platform};

/// Since iOS 18, this in place of the timestamp says that flags follow the command's other fields.
const HAS_FLAGS: u32 = 0x1a74_1800;
const WEAK: u32 = 1;
const REEXPORTED: u32 = 2;
const UPWARD: u32 = 4;
const DELAYED: u32 = 8;

fn flags(library: &DylibCommand<LE>, command: &LoadCommandData<LE>) -> u32 {
    let end = size_of_val(library);
    let has_flags = library.dylib.timestamp.get(LE) == HAS_FLAGS
        && library.dylib.name.offset.get(LE) as usize == end + size_of::<u32>();
    let stated = command.raw_data().get(end..).and_then(<[u8]>::first_chunk).filter(|_| has_flags);
    stated.map_or(0, |&bytes| u32::from_le_bytes(bytes))
        | match command.cmd() {
            macho::LC_LOAD_WEAK_DYLIB => WEAK,
            macho::LC_REEXPORT_DYLIB => REEXPORTED,
            macho::LC_LOAD_UPWARD_DYLIB => UPWARD,
            macho::LC_LAZY_LOAD_DYLIB => DELAYED,
            _ => 0,
        }
}

pub fn reexports(library: &DylibCommand<LE>, command: &LoadCommandData<LE>) -> bool {
    flags(library, command) & REEXPORTED != 0
}

pub fn need(name: PathBuf, library: &DylibCommand<LE>, command: &LoadCommandData<LE>) -> Need {
    let flags = flags(library, command);
    let [is_weak, is_upward, is_delayed] = [WEAK, UPWARD, DELAYED].map(|flag| flags & flag != 0);
    Need { name, is_upward, is_weak, is_delayed }
}

pub fn platform(command: &LoadCommandData<LE>, arch: Arch) -> Result<Option<Platform>> {
    // The older commands do not tell a simulator from a device, but no device is an Intel.
    let by_processor = |device, simulator| match arch {
        Arch::Arm64 | Arch::Arm64e => Some(device),
        Arch::X86_64 | Arch::X86_64h => Some(simulator),
    };
    Ok(match (command.variant()?, command.cmd()) {
        (LoadCommandVariant::BuildVersion(it), _) => {
            match Platform::numbered(it.platform.get(LE)) {
                Some(Platform::Ios) => by_processor(Platform::Ios, Platform::IosSimulator),
                other => other,
            }
        }
        (_, macho::LC_VERSION_MIN_IPHONEOS) => by_processor(Platform::Ios, Platform::IosSimulator),
        (_, macho::LC_VERSION_MIN_TVOS) => by_processor(Platform::TvOs, Platform::TvOsSimulator),
        (_, macho::LC_VERSION_MIN_WATCHOS) => {
            by_processor(Platform::WatchOs, Platform::WatchOsSimulator)
        }
        _ => Some(Platform::MacOs),
    })
}
