//! The tests of Lanescope that need other tools: LLVM 22, GNU assemblers and linkers, and qemu.

pub mod bench;
mod callees;
pub mod execute;
pub mod fuzz;
pub mod generate;
pub mod intrinsics;
pub mod linked;
pub mod mutate;
pub mod platform;
mod program;
pub mod tools;
pub mod types;

use lanescope_core::{Options, Target};

pub fn options(target: Target) -> Options {
    let mut options = Options::default();
    options.target = Some(target);
    options
}
