//! Values as a calling convention passes them.

use super::{Arithmetic, Formula, Lanes, Vector};
use crate::graph::{Binary, Extension, Flags, Passing, Predicate, Type, ones};

/// One of the registers in which a calling convention passes a value.
pub fn split<M: Lanes>(lanes: &M, value: &Vector<M::Lane>, passing: Passing, part: u16) -> Vector<M::Lane> {
    let (from, to) = (value.ty, value.ty.with_bits(passing.lane_bits.into()));
    let extend = |lane: usize| lanes.cast(passing.extension.cast(), from, to, value.cells[lane]);
    let wide = if from.bits() == to.bits() { value } else { &Vector::new(to, extend) };
    wide.part(u32::from(part) * passing.part.size(), passing.part)
}

/// The value that these registers pass. A lane that is not extended as agreed comes out inverted, and so wrong.
pub fn join<M: Lanes>(lanes: &M, parts: &[&Vector<M::Lane>], passing: Passing) -> Vector<M::Lane> {
    let parts: Vec<_> = parts.iter().map(|part| part.reinterpret(passing.part)).collect();
    let all = Vector::concatenate(&parts.iter().collect::<Vec<_>>());
    let (wide, narrow) = (Type::int(passing.lane_bits.into()), passing.whole.lane().as_int());
    Vector::new(passing.whole, |lane| {
        let passed = all.slice(lane as u32 * wide.bits(), wide.bits());
        let value = lanes.fit(wide, narrow, passed);
        if passing.extension == Extension::Any || wide == narrow {
            return value;
        }
        let agreed = lanes.cast(passing.extension.cast(), narrow, wide, value);
        let equality = Formula { op: Arithmetic::Compare(Predicate::EQ), flags: Flags::NONE, from: wide, to: Type::I1 };
        let is_agreed = lanes.compute(equality, &[agreed, passed]);
        let all_ones = lanes.number(narrow.bits(), ones(narrow.bits()));
        let inverted = lanes.binary(Binary::Xor, Flags::NONE, narrow, value, all_ones);
        lanes.select(narrow.bits(), is_agreed, value, inverted)
    })
}
