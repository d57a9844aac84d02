//! The instructions for rounding and for counting bits, which the first processors did not have.

use super::{POPCNT, SSE41};
use crate::graph::{Type, Unary};
use crate::isa::Table;
use crate::targets::shorthand::*;

/// In the order of the two low bits of a rounding instruction's immediate.
pub const ROUNDINGS: [Unary; 4] = [Unary::RoundEven, Unary::Floor, Unary::Ceil, Unary::Trunc];

/// The bit of that immediate which keeps an inexact result from raising an exception.
pub const QUIET: usize = 8;

pub fn rows(table: &mut Table) {
    for (ty, suffix) in [(Type::F32, "ss"), (Type::F64, "sd"), (V4F32, "ps"), (V2F64, "pd")] {
        rounding(table, ty, suffix);
    }
    for (ty, size) in [(Type::I32, 'l'), (Type::I64, 'q')] {
        let text = format!("popcnt_{size} $d, $0");
        table.add(text, unary(Unary::CtPop, reg(0, ty))).memory(0, ty.bytes()).needs(POPCNT);
    }
}

pub fn rounding(table: &mut Table, ty: Type, suffix: &str) {
    for (direction, op) in ROUNDINGS.into_iter().enumerate() {
        let text = format!("round{suffix} $d, $0, #{}", QUIET | direction);
        table.add(text, unary(op, reg(0, ty))).memory(0, ty.bytes()).needs(SSE41);
    }
}
