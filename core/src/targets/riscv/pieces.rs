//! Cutting vectors and masks into legal pieces, for the rules that must do so before types are legalised.

use super::operations::TO_FLAGS;
use crate::rewrite::prelude::*;

/// A vector whose lanes a register holds as they are.
pub fn has_legal_lanes(ty: Type) -> bool {
    ty.is_vector() && matches!(ty.bits(), 8 | 16 | 32 | 64) && ty.kind != Kind::F16 && !ty.is_ptr()
}

/// `count` lanes from `first` on. Any past the end are undefined.
pub fn piece(cx: &mut Cx, vector: Value, first: usize, count: usize) -> Value {
    let lanes = cx.ty(vector).lanes();
    if (first, count) == (0, lanes) {
        return vector;
    }
    cx.permute(vector, (first..first + count).map(|lane| if lane < lanes { lane as i32 } else { NO_LANE }))
}

/// Such a piece of a vector of `i1`, as flags. With `is_padded`, those past the end are clear.
pub fn flags(cx: &mut Cx, mask: Value, first: usize, count: usize, is_padded: bool) -> Value {
    let (ty, end) = (Type::FLAG.times(count), cx.ty(mask).lanes());
    if let Op::Const(lanes) = cx.node(mask.node).op.clone() {
        // An undefined flag must not select its lane.
        let flag = |lane| lanes.get(lane).map_or(u128::from(!is_padded), |lane: &Lane| lane.bits().unwrap_or(0));
        return cx.constant(ty, (first..first + count).map(|lane| Lane::Bits(flag(lane))));
    }
    let bytes = cx.resize(Cast::SExt, mask, 8);
    let own = piece(cx, bytes, first, count);
    let flags = cx.simd(TO_FLAGS.simd(), ty, &[own]);
    if !is_padded || first + count <= end {
        return flags;
    }
    let real = cx.constant(ty, (first..first + count).map(|lane| Lane::Bits((lane < end).into())));
    cx.binary(Binary::And, flags, real)
}

/// The first `lanes` lanes of pieces of one type, end to end.
pub fn joined(cx: &mut Cx, mut pieces: Vec<Value>, lanes: usize) -> Value {
    while pieces.len() > 1 {
        let both = 0..2 * cx.ty(pieces[0]).lanes() as i32;
        let join = |pair: &[Value]| match *pair {
            [low, high] => cx.shuffle(low, high, both.clone()),
            _ => piece(cx, pair[0], 0, both.len()),
        };
        pieces = pieces.chunks(2).map(join).collect();
    }
    piece(cx, pieces[0], 0, lanes)
}

/// The length of a `vp` intrinsic, as an `i64`. One that is allowed is small, so either extension will do.
pub fn length(cx: &mut Cx, length: Value) -> Value {
    let is_extended = |wide: &Value| {
        let Op::Argument { passing, .. } = cx.graph[wide.node].op else { return false };
        passing.whole == Type::I32 && passing.extension != Extension::Any
    };
    cx.graph.cast(length, Cast::Trunc).filter(is_extended).unwrap_or_else(|| cx.resize(Cast::SExt, length, 64))
}
