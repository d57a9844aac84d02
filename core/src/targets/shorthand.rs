//! The shorthand for meanings, with the types of a 128-bit register.

use crate::graph::{NO_LANE, Type};
pub use crate::isa::patterns::*;

pub const V16I8: Type = Type::I8.times(16);
pub const V8I16: Type = Type::I16.times(8);
pub const V4I32: Type = Type::I32.times(4);
pub const V2I64: Type = Type::I64.times(2);
pub const V4F32: Type = Type::F32.times(4);
pub const V2F64: Type = Type::F64.times(2);
pub const VECTORS: [Type; 6] = [V16I8, V8I16, V4I32, V2I64, V4F32, V2F64];

/// The type that fills such a register with lanes like these.
pub const fn vector_of(lane: Type) -> Type {
    V16I8.recut(lane)
}

/// A shuffle mask for two 128-bit registers, done in each half of two registers of type `ty`.
pub fn in_each_half(ty: Type, mask: &[i32]) -> impl Iterator<Item = i32> {
    let (each, all) = (mask.len() as i32, ty.lanes() as i32);
    (0..all).map(move |lane| match mask[(lane % each) as usize] {
        NO_LANE => NO_LANE,
        from => from / each * all + lane / each * each + from % each,
    })
}
