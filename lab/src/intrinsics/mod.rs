//! The target intrinsics that take and give plain values, written out apart from the reader's own table.

mod neon;
mod x86;

pub use neon::neon_vectors;

use crate::platform;
use crate::types::Ty;
use lanescope_core::Target;

#[derive(Clone, Debug)]
pub struct Intrinsic {
    pub name: String,
    pub returns: Ty,
    pub params: Vec<Ty>,
    /// Its last argument must be a constant.
    pub immediate: bool,
}

pub fn of(target: Target) -> Vec<Intrinsic> {
    if platform::has(target, "neon") { neon::all() } else { x86::of(target) }
}
