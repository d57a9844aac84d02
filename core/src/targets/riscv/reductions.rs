//! The instructions that combine all lanes of a vector into lane 0.

use super::operations::ENABLED;
use super::rows::*;
use super::{V0, modes};
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::isa::patterns::*;

const INTEGERS: &[(Binary, &str)] = &[
    (Add, "sum"),
    (And, "and"),
    (Or, "or"),
    (Xor, "xor"),
    (SMin, "min"),
    (UMin, "minu"),
    (SMax, "max"),
    (UMax, "maxu"),
];
const FLOATS: &[(Binary, &str)] = &[(FAdd, "usum"), (MinNum, "min"), (MaxNum, "max")];

pub fn rows(table: &mut Table) {
    for ty in vectors() {
        let rows = &mut Rows { table, ty, mode: modes::exact(modes::lanewise(ty)), early: false };
        let (f, names) = if ty.is_float() { ("f", FLOATS) } else { ("", INTEGERS) };
        for &(op, name) in names {
            rows.unmasked(
                format!("v{f}red{name}.vs $d, $0, $1"),
                simd(Simd::ReduceFrom(op), ty, [reg(0, ty), reg(1, ty)]),
            );
            let Some((reduction, idle)) = of_some_lanes(op, ty) else { continue };
            // With a length of zero nothing is written, so the result must hold the start already.
            let text = format!("v{f}red{}.vs $d, $2, $1", if op == FAdd { "osum" } else { name });
            let enabled = |flags| own(&ENABLED, ty, [num(ty, idle as i128), reg(2, ty), flags, reg(0, Type::I64)]);
            rows.counted(&text, Some(1), &|flags| simd(reduction, ty, [enabled(flags), reg(1, ty)]));
        }
        if ty.is_float() {
            floats(rows);
        }
        widening(rows);
    }
}

/// The reduction that can leave lanes out, and the number that such a lane counts as.
pub fn of_some_lanes(op: Binary, ty: Type) -> Option<(Simd, u128)> {
    let (all, sign) = (ones(ty.bits()), sign_bit(ty.bits()));
    let idle = match op {
        FAdd => return Some((Simd::SumInOrder, sign)),
        Add | Or | Xor | UMax => 0,
        // As a float, it is a quiet NaN.
        And | UMin | MinNum | MaxNum => all,
        SMin => all ^ sign,
        SMax => sign,
        _ => return None,
    };
    Some((Simd::ReduceFrom(op), idle))
}

fn floats(rows: &mut Rows) {
    let ty = rows.ty;
    rows.unmasked("vfredosum.vs $d, $0, $1", simd(Simd::SumInOrder, ty, [reg(0, ty), reg(1, ty)]));
    for (op, name) in [(Minimum, "min"), (Maximum, "max")] {
        // The instruction passes over NaNs, so they are added afterwards.
        let text =
            |start| format!("vfred{name}.vs $d, $0, ${start}; vmfne.vv v0, $0, $0; vfredusum.vs $d, $0, $d, v0.t");
        let with_start = text(1) + "; vmfne.vv v0, $1, $1; vmerge.vvm $d, $d, $1, v0";
        for (start, text) in [(0, text(0)), (1, with_start)] {
            rows.unmasked(text, simd(Simd::ReduceFrom(op), ty, [reg(0, ty), reg(start, ty)])).early().clobbers(V0);
        }
    }
}

/// Sums of lanes that are half as wide.
fn widening(rows: &mut Rows) {
    let ty = rows.ty;
    if ty.kind == Kind::F64 {
        let half = ty.of(Type::F32);
        for (sum, order) in [(Simd::ReduceFrom(FAdd), 'u'), (Simd::SumInOrder, 'o')] {
            let meaning = simd(sum, ty, [cast(Cast::FpExt, reg(0, half), ty), reg(1, ty)]);
            rows.unmasked(format!("vfwred{order}sum.vs $d, $0, $1"), meaning).mode(modes::exact(modes::lanewise(half)));
        }
    } else if ty.is_int() && ty.bits() > 8 && ty.lanes() > 1 {
        let half = ty.with_bits(ty.bits() / 2);
        for Sign { suffix: u, extend, .. } in [SIGNED, UNSIGNED] {
            // Two narrow zeros are a wide one.
            let meaning = simd(Simd::ReduceFrom(Add), ty, [cast(extend, reg(0, half), ty), num(ty, 0)]);
            let row = rows.unmasked(format!("vmv.v.i $d, 0; vwredsum{u}.vs $d, $0, $d"), meaning);
            row.mode(modes::exact(modes::with_wide(half))).early();
        }
    }
}
