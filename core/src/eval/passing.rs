//! Values as a calling convention passes them.

use super::exact::Lanes;
use super::{Cell, Data, Meaning};
use crate::graph::{Extension, Passing, Type, ones, signed};

impl Meaning {
    /// The registers in which a calling convention passes a value.
    pub(super) fn split(&self, value: &Data, passing: Passing, part: u16) -> Data {
        let (from, to) = (value.ty, value.ty.with_bits(passing.lane_bits.into()));
        let extend = |lane: usize| self.cast(passing.extension.cast(), from, to, value.cells[lane]);
        let wide = if from.bits() == to.bits() { value } else { &Data::new(to, extend) };
        wide.part(u32::from(part) * passing.part.size(), passing.part)
    }

    /// The value that these registers pass. A lane that is not extended as agreed comes out as junk.
    pub(super) fn join(&self, parts: &[&Data], passing: Passing) -> Data {
        let parts: Vec<Data> = parts.iter().map(|part| part.reinterpret(passing.part)).collect();
        let all = Data::concatenate(&parts.iter().collect::<Vec<_>>());
        let (wide, width) = (u32::from(passing.lane_bits), passing.whole.bits());
        Data::new(passing.whole, |lane| {
            let cell = all.slice(lane as u32 * wide, wide);
            let out = self.fit(Type::int(wide), passing.whole, cell);
            let agreed = match passing.extension {
                Extension::Any => cell.bits,
                Extension::Zero => out.bits,
                Extension::Sign => signed(out.bits, width) as u128 & ones(wide),
            };
            if agreed == cell.bits { out } else { Cell::known(!out.bits & ones(width)).blurred(width) }
        })
    }
}
