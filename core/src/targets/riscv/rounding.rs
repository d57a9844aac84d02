//! Rounding vectors of floats, by a conversion to integers in the rounding mode that does it.

use super::rows::*;
use super::{V0, VECTORS, modes};
use crate::graph::*;
use crate::isa::Table;
use crate::isa::patterns::*;

const ROUNDINGS: [Unary; 5] = [Unary::RoundEven, Unary::Trunc, Unary::Floor, Unary::Ceil, Unary::Round];

pub fn rows(table: &mut Table) {
    for ty in FLOATS.into_iter().flat_map(lengths) {
        for op in ROUNDINGS {
            whole_floats(table, ty, op);
            integers(table, ty, op);
        }
    }
}

/// A conversion that rounds as `op` does. `stem` begins its mnemonic, and `rest` is what follows `x.f`.
fn converting(op: Unary, stem: &str, rest: &str) -> String {
    let mode = match op {
        Unary::RoundEven => return format!("{stem}.x.f{rest}"),
        Unary::Trunc => return format!("{stem}.rtz.x.f{rest}"),
        Unary::Floor => 2,
        Unary::Ceil => 3,
        _ => 4,
    };
    format!("fsrmi t0, {mode}; {stem}.x.f{rest}; fsrm t0")
}

/// From 2²³ on, or 2⁵², every float is whole. Those lanes and NaNs are masked off, and keep their magnitude.
fn whole_floats(table: &mut Table, ty: Type, op: Unary) {
    let limit: u64 = if ty.bits() == 32 { (127 + 23) << 23 } else { (1023 + 52) << 52 };
    let test = format!("vfabs.v $d, $0; li t0, {limit:#x}; vmslt.vx v0, $d, t0");
    let there = converting(op, "vfcvt", ".v $d, $0, v0.t");
    let text = format!("{test}; {there}; vfcvt.f.x.v $d, $d, v0.t; vfsgnj.vv $d, $d, $0");
    let mode = Mode { keeps_masked: true, ..modes::lanewise(ty) };
    table.add(text, unary(op, reg(0, ty))).mode(mode).early().clobbers(V0);
}

/// The rounded float as an integer of the same width, twice that, or half.
fn integers(table: &mut Table, ty: Type, op: Unary) {
    let narrow = ty.with_bits(ty.bits() / 2);
    let mut forms =
        vec![("vfcvt", 'v', ty.as_int(), modes::lanewise(ty)), ("vfncvt", 'w', narrow, modes::with_wide(narrow))];
    if ty.bits() == 32 && 2 * ty.size() <= VECTORS.most {
        forms.push(("vfwcvt", 'v', ty.with_bits(64), modes::with_wide(ty)));
    }
    for (stem, form, result, mode) in forms {
        let rows = &mut Rows { table, ty: result, mode, early: result.bits() > ty.bits() };
        let text = converting(op, stem, &format!(".{form} $d, $0"));
        let meaning = cast(Cast::FpToSi, unary(op, reg(0, ty)), result);
        // `lrint` and `lround` give some number where a cast gives poison, and so does the instruction.
        if matches!(op, Unary::RoundEven | Unary::Round) {
            rows.unmasked(&text, node(Op::Freeze, result, [meaning.clone()]));
        }
        rows.unmasked(text, meaning);
    }
}
