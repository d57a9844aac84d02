//! Picking and gathering lanes.

use super::super::operations::{PICK_BYTES, PICK_LANES, within_halves};
use super::entry::*;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use Binary::*;

pub static INTRINSICS: &[Entry] = &[
    crossing("ssse3.pshuf.b.128", PICK_BYTES.simd(), B, &[B, B]).wide("avx2.pshuf.b"),
    crossing("sse41.insertps", INSERT_PS.simd(), PS, &[PS, PS, I8]).immediate().opened(open_insert),
    // Before LLVM 3.6 the immediate was an i32, which many of LLVM's own tests still write.
    crossing("sse41.insertps", INSERT_PS.simd(), PS, &[PS, PS, I32]).immediate().opened(open_insert),
    crossing("sse41.pblendvb", BLEND_BY_SIGN.simd(), B, &[B; 3]).wide("avx2.pblendvb"),
    crossing("sse41.blendvps", BLEND_BY_SIGN.simd(), PS, &[PS; 3]).wide("avx.blendv.ps.256"),
    crossing("sse41.blendvpd", BLEND_BY_SIGN.simd(), PD, &[PD; 3]).wide("avx.blendv.pd.256"),
    crossing("sse2.pmovmskb.128", Simd::SignMask, I32, &[B]).wide("avx2.pmovmskb"),
    crossing("sse.movmsk.ps", Simd::SignMask, I32, &[PS]).wide("avx.movmsk.ps.256"),
    crossing("sse2.movmsk.pd", Simd::SignMask, I32, &[PD]).wide("avx.movmsk.pd.256"),
    crossing("avx2.permd", PICK_LANES.simd(), WIDE_D, &[WIDE_D; 2]),
    crossing("avx2.permps", PICK_LANES.simd(), WIDE_PS, &[WIDE_PS, WIDE_D]),
    crossing("avx.vpermilvar.ps", PICK_IN_HALF.simd(), PS, &[PS, D]).wide("avx.vpermilvar.ps.256").by(
        "vpermilps $d, $0, $1",
        of_two,
        IN_HALF,
    ),
    crossing("avx.vpermilvar.pd", PICK_IN_HALF.simd(), PD, &[PD, Q]).wide("avx.vpermilvar.pd.256").by(
        "vpermilpd $d, $0, $1",
        of_two,
        IN_HALF,
    ),
];

const IN_HALF: &str = "Picks each lane from its own 128-bit half";

/// `[vector, indices]`: the lane of the same half at each index. That of a double is in bit 1.
static PICK_IN_HALF: Operation =
    Operation { moves: Moves::Lookup(picked_in_half), ..Operation::new("permilvar", "", pick_in_half) };

fn pick_in_half(ty: Type, operands: &[Pattern]) -> Pattern {
    let [vector, indices] = unpack(operands);
    within_halves(vector, binary_with(LShr, indices, (ty.bits() == 64).into()))
}

fn picked_in_half(steering: &Steering, lane: usize) -> Pick {
    let (count, unused) = (vector_of(steering.ty).lanes(), u32::from(steering.ty.bits() == 64));
    match steering.controls[0][lane] {
        Lane::Poison => Pick::Nothing,
        index => Pick::From(0, lane / count * count + (index.bits().unwrap_or(0) >> unused) as usize % count),
    }
}

/// `[vector, source, immediate]`. From the top, the immediate has two bits for the lane of `source` to take, two for
/// the lane to put it in, and one for each lane that is then cleared.
static INSERT_PS: Operation =
    Operation { moves: Moves::Choice(inserted_lane), ..Operation::new("insertps", "", insert_ps) };

fn insert_ps(ty: Type, operands: &[Pattern]) -> Pattern {
    let [vector, source, immediate] = unpack(operands);
    let immediate = splat(D, immediate);
    let field = |low: i128| binary_with(And, binary_with(LShr, immediate.clone(), low), 3);
    let lanes = numbers(D, |lane| lane as u128);
    let taken = simd(Simd::Gather, ty, [source, field(6)]);
    let inserted = select(compare(Predicate::EQ, lanes.clone(), field(4)), taken, vector);
    let is_cleared = binary_with(And, binary(LShr, immediate, lanes), 1);
    select(is_cleared, num(ty, 0), inserted)
}

fn inserted_lane(steering: &Steering, lane: usize) -> Pick {
    let immediate = steering.controls[0][0].bits().unwrap_or(0) as usize;
    match lane {
        _ if immediate >> lane & 1 != 0 => Pick::Zero,
        _ if immediate >> 4 & 3 == lane => Pick::From(1, immediate >> 6 & 3),
        _ => Pick::From(0, lane),
    }
}

/// `[if clear, if set, mask]`, by the top bit of each lane of the mask.
pub static BLEND_BY_SIGN: Operation = Operation {
    reads: &[Reads::Beside; 3],
    moves: Moves::Choice(blended_lane),
    ..Operation::new("blendv", "", blend_by_sign)
};

fn blend_by_sign(ty: Type, operands: &[Pattern]) -> Pattern {
    let [if_clear, if_set, mask] = unpack(operands);
    let sign = binary_with(LShr, view(mask, ty.as_int()), (ty.bits() - 1).into());
    select(sign, if_set, if_clear)
}

fn blended_lane(steering: &Steering, lane: usize) -> Pick {
    let mask = steering.controls[0][lane].bits().unwrap_or(0);
    Pick::From(usize::from(mask & sign_bit(steering.ty.bits()) != 0), lane)
}

/// One shuffle moves the lane, and a second clears others.
fn open_insert(cx: &mut Cx, node: &Node) -> Option<Value> {
    let immediate = cx.graph.number(node.operands[2]).unwrap_or(0) as i32;
    let (from, to) = (immediate >> 6 & 3, immediate >> 4 & 3);
    let mask = (0..4).map(|lane| if lane == to { 4 + from } else { lane });
    let moved = cx.shuffle(node.operands[0], node.operands[1], mask);
    let zero = cx.int(PS, 0);
    Some(cx.shuffle(moved, zero, (0..4).map(|lane| lane + 4 * (immediate >> lane & 1))))
}
