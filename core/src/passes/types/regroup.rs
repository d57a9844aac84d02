//! Bitcasts, loads and stores of odd integers, whose bits must be packed and unpacked.

use super::pieces::pieces;
use super::promote::{is_odd, widen, working_width};
use crate::rewrite::prelude::*;

/// The bits of `value` as type `ty`, lane by lane. Bits that `value` does not have are zero.
pub(super) fn repack(cx: &mut Cx, value: Value, ty: Type) -> Value {
    let source = cx.ty(value);
    let (from, to) = (source.bits(), ty.bits());
    let lane = |lane: u32| {
        let start = lane * to;
        let piece = |at: u32| {
            let lane = if source.is_vector() { cx.extract(value, at as usize) } else { value };
            let mut bits = cx.bitcast(lane, source.lane().as_int());
            if at * from < start {
                bits = cx.binary_with(Binary::LShr, bits, start - at * from);
            }
            bits = cx.resize(Cast::ZExt, bits, to);
            if at * from > start { cx.binary_with(Binary::Shl, bits, at * from - start) } else { bits }
        };
        let pieces: Vec<Value> =
            (start / from..(start + to).div_ceil(from).min(source.lanes() as u32)).map(piece).collect();
        let whole =
            pieces.into_iter().reduce(|a, b| cx.binary(Binary::Or, a, b)).unwrap_or_else(|| cx.int(Type::int(to), 0));
        cx.bitcast(whole, ty.lane())
    };
    let lanes: Vec<Value> = (0..ty.lanes() as u32).map(lane).collect();
    if ty.is_vector() { cx.make(Op::Build, ty, &lanes) } else { lanes[0] }
}

pub(super) fn bitcast(cx: &mut Cx, value: Value, ty: Type) -> Value {
    let source = cx.ty(value);
    let is_mask = |ty: Type| ty.is_vector() && ty.bits() == 1 && (2..=64).contains(&ty.lanes());
    let is_short = |ty: Type| matches!(ty, Type::I8 | Type::I16);
    match () {
        () if source == ty => value,
        () if is_mask(source) && ty.is_int() && !ty.is_vector() => {
            let mask = widen(cx, Cast::SExt, value, working_width(cx, source, &[value]));
            cx.simd(Simd::SignMask, Type::int(ty.bits().next_power_of_two().max(32)), &[mask])
        }
        () if is_mask(ty) && source.is_int() && !source.is_vector() => bits_to_mask(cx, value, ty),
        // A float or a vector of whole bytes goes through the integer of its size.
        () if (is_mask(ty) && !is_odd(source)) || (is_mask(source) && !is_odd(ty)) => {
            let integer = cx.make(Op::Bitcast, Type::int(ty.size()), &[value]);
            cx.make(Op::Bitcast, ty, &[integer])
        }
        () if is_short(ty) && !is_odd(source) => {
            let lane = cx.bitcast(value, ty.times(1));
            cx.extract(lane, 0)
        }
        () if is_short(source) && !is_odd(ty) => {
            let nothing = cx.poison(source.times(1));
            let lane = cx.insert(nothing, value, 0);
            cx.bitcast(lane, ty)
        }
        () => repack(cx, value, ty),
    }
}

/// Without mask registers, each lane gets the part of the integer that holds its bit, and tests that bit.
fn bits_to_mask(cx: &mut Cx, value: Value, ty: Type) -> Value {
    let (width, lanes) = (working_width(cx, ty, &[]), ty.lanes());
    let (wide, whole) = (ty.with_bits(width), (lanes as u32).next_power_of_two().max(32).max(width));
    let number = widen(cx, Cast::AnyExt, value, whole);
    if cx.target().decisions().integers_become_flags {
        let nothing = cx.poison(Type::int((lanes as u32).next_power_of_two().max(8)).times(1));
        let number = cx.resize(Cast::AnyExt, number, cx.ty(nothing).bits().max(32));
        let word = cx.insert(nothing, number, 0);
        let flags = cx.simd(Simd::View, Type::FLAG.times(lanes.next_power_of_two()), &[word]);
        let mask = cx.widen_flags(flags, cx.ty(flags).with_bits(width));
        return cx.permute(mask, 0..lanes as i32);
    }
    let spread = if lanes as u32 <= width {
        cx.make(Op::Splat, wide, &[number])
    } else {
        let pieces = cx.as_lanes(number, width);
        cx.permute(pieces, (0..lanes as i32).map(|lane| lane / width as i32))
    };
    let bits = cx.constant(wide, (0..lanes as u32).map(|lane| Lane::Bits(1 << (lane % width))));
    let own = cx.binary(Binary::And, spread, bits);
    cx.make(Op::Mask(Predicate::EQ), wide, &[own, bits])
}

/// Gives the value, and redirects the chain.
pub(super) fn load(cx: &mut Cx, root: NodeId, access: Access) -> Value {
    let node = &cx.graph[root];
    let (ty, mut chain, address) = (node.ty(), node.operands[0], node.operands[1]);
    let mut load = |cx: &mut Cx, access: Access, ty: Type, offset: u32| {
        let address = cx.offset(address, offset.into());
        let (value, after) = cx.load(access.offset(offset), ty, chain, address);
        chain = after;
        value
    };
    let value = match ty.bytes() {
        bytes if ty.size() > Type::MOST_BITS => {
            let all = load(cx, access, Type::I8.times(bytes as usize), 0);
            repack(cx, all, ty)
        }
        _ if ty.is_vector() => {
            let all = load(cx, access, Type::int(ty.size()), 0);
            cx.bitcast(all, ty)
        }
        bytes @ (1 | 2) => load(cx, Access { narrow: 8 * bytes as u8, ..access }, Type::I32, 0),
        bytes => {
            let piece = |(offset, size): (u32, u32)| {
                let piece = load(cx, access, Type::int(8 * size), offset);
                let wide = cx.resize(Cast::ZExt, piece, ty.bits().next_power_of_two());
                if offset == 0 { wide } else { cx.binary_with(Binary::Shl, wide, 8 * offset) }
            };
            let pieces: Vec<Value> = pieces(bytes).map(piece).collect();
            pieces[1..].iter().fold(pieces[0], |all, &piece| cx.binary(Binary::Or, all, piece))
        }
    };
    cx.redirect(root.result(1), chain);
    value
}

pub(super) fn store(cx: &mut Cx, node: &Node, access: Access) -> Value {
    let (chain, value, address) = (node.operands[0], node.operands[1], node.operands[2]);
    let ty = cx.ty(value);
    if ty.bits() == 1 && ty.lanes() > 64 && ty.lanes().is_multiple_of(64) {
        return (0..ty.lanes() as u32).step_by(64).fold(chain, |chain, first| {
            let (flags, address) = (cx.run_of(value, first as usize, 64), cx.offset(address, (first / 8).into()));
            cx.store(access.offset(first / 8), chain, flags, address)
        });
    }
    if ty.is_vector() {
        let all = if ty.size() > Type::MOST_BITS {
            repack(cx, value, Type::I8.times(ty.bytes() as usize))
        } else {
            cx.bitcast(value, Type::int(ty.size()))
        };
        return cx.store(access, chain, all, address);
    }
    let how = if ty.bits().is_multiple_of(8) { Cast::AnyExt } else { Cast::ZExt };
    let wide = widen(cx, how, value, ty.bits().next_power_of_two().max(32));
    pieces(ty.bytes()).fold(chain, |chain, (offset, size)| {
        let shifted = if offset == 0 { wide } else { cx.binary_with(Binary::LShr, wide, 8 * offset) };
        let (piece, address) =
            (cx.resize(Cast::AnyExt, shifted, (8 * size).max(32)), cx.offset(address, offset.into()));
        cx.store(
            Access { narrow: if size < 4 { 8 * size as u8 } else { 0 }, ..access.offset(offset) },
            chain,
            piece,
            address,
        )
    })
}
