//! The target intrinsics that take and give plain values, written out apart from the reader's own table.

mod neon;
mod x86;

pub use neon::neon_vectors;

use crate::platform;
use crate::types::Ty;
use lanescope_core::Target;
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct Intrinsic {
    pub name: String,
    pub returns: Ty,
    pub params: Vec<Ty>,
    /// If its last argument must be a constant, the values that this may have in every lane.
    pub range: Option<RangeInclusive<u32>>,
    /// The interpreter does not know what it gives, so only LLVM's code can say.
    pub is_unknown: bool,
}

impl Intrinsic {
    fn new(name: String, returns: Ty, params: Vec<Ty>) -> Self {
        Self { name, returns, params, range: None, is_unknown: false }
    }
}

pub fn of(target: Target) -> Vec<Intrinsic> {
    if platform::has(target, "neon") { neon::all() } else { x86::of(target) }
}
