//! F16C's conversions between floats and halves.

use super::super::avx::BY_MODE;
use super::entry::*;
use crate::graph::{Binary::*, *};
use crate::targets::shorthand::*;

pub static INTRINSICS: &[Entry] = &[
    opaque("vcvtps2ph.128", W, &[PS, I32], to_halves).immediate().wide_in("vcvtps2ph.256", THE_ARGUMENT).by(
        "vcvtps2ph $d, $0, $1",
        |row| row,
        "Converts floats to halves, rounding in the direction that the immediate gives",
    ),
    crossing("vcvtph2ps.128", Simd::Extend(Cast::FromHalf, 0), PS, &[W]).wide_in("vcvtph2ps.256", THE_RESULT),
];

/// If the nearest half lies on the wrong side, its neighbour is taken. The bits of the one further from zero are one more.
fn to_halves(ty: Type, operands: &[Pattern]) -> Pattern {
    let (floats, immediate) = (operands[0].clone(), immediate_of(operands));
    let halves = floats.ty().with_bits(16);
    let nearest = cast(Cast::ToHalf, floats.clone(), halves);
    let back = cast(Cast::FromHalf, nearest.clone(), floats.ty());
    let upwards = binary_with(Or, binary_with(AShr, nearest.clone(), 15), 1);
    let magnitude = |value| unary(Unary::FAbs, value);
    let mended = |is_wrong, step| select(is_wrong, binary(step, nearest.clone(), upwards.clone()), nearest.clone());
    let rounded = match immediate & 3 {
        _ if immediate & BY_MODE != 0 => nearest,
        0 => nearest,
        1 => mended(compare(Predicate::OGT, back, floats), Sub),
        2 => mended(compare(Predicate::OLT, back, floats), Add),
        _ => {
            let is_wrong = compare(Predicate::OGT, magnitude(back), magnitude(floats));
            select(is_wrong, binary_with(Sub, nearest.clone(), 1), nearest)
        }
    };
    shuffle(rounded, num(halves, 0), (0..ty.lanes()).map(|lane| lane.min(halves.lanes())))
}
