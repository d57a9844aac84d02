//! Integers of a width that no register has move into wider ones. A vector of `i1` becomes a mask of whole lanes.

use super::{LEGALISE, find_type, incoming, is_huge, regroup};
use crate::analysis::bits;
use crate::passes::operations::integer;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "types.promote",
    title: "Promote a narrow integer",
    why: "The low bits of the wider operation are the narrow result, provided that operands are extended wherever \
          their high bits would matter. No register has the narrow type.",
    llvm: "DAGTypeLegalizer::PromoteIntegerResult",
    example: "%r = lshr i8 %x, %y",
    apply: promote,
    ..LEGALISE
}];

pub(super) fn is_odd(ty: Type) -> bool {
    ty.is_int() && ty.bits() != container(ty)
}

fn container(ty: Type) -> u32 {
    ty.bits().next_power_of_two().max(if ty.is_vector() { 8 } else { 32 })
}

/// The wider value behind a wrapper.
fn unwrapped(graph: &Graph, value: Value) -> Option<Value> {
    graph.cast(value, Cast::Trunc).filter(|&wide| !is_odd(graph.ty(wide)))
}

pub(super) fn is_ready(graph: &Graph, value: Value) -> bool {
    !is_odd(graph.ty(value)) || graph.is_constant(value) || unwrapped(graph, value).is_some()
}

/// The width to work at on these values. A mask stays at the width of the comparison that made it.
pub(super) fn working_width(cx: &Cx, ty: Type, values: &[Value]) -> u32 {
    if ty.bits() != 1 || !ty.is_vector() {
        return container(ty);
    }
    let graph = cx.graph;
    let made_at = values
        .iter()
        .filter(|&&value| graph.ty(value).bits() == 1 && graph.ty(value).is_vector())
        .find_map(|&value| unwrapped(graph, value));
    let filling = SEGMENT.size() / ty.lanes().next_power_of_two() as u32;
    let widest = if cx.target().decisions().integers_become_flags { 8 } else { 64 };
    made_at.map_or(filling.clamp(8, widest), |wide| graph.ty(wide).bits().min(64))
}

/// An operand at the legal width `width`, extended as `how` says.
pub(super) fn widen(cx: &mut Cx, how: Cast, value: Value, width: u32) -> Value {
    let (graph, ty) = (cx.graph, cx.ty(value));
    let own = ty.bits();
    if let Some(lanes) = graph.lanes(value).filter(|_| is_odd(ty)) {
        let with_sign = how == Cast::SExt || (how == Cast::AnyExt && (own > 1 || ty.is_vector()));
        let lane = |&lane: &Lane| match lane {
            Lane::Bits(bits) => Lane::Bits(if with_sign { signed(bits, own) as u128 } else { bits } & ones(width)),
            _ if how == Cast::AnyExt => lane,
            _ => Lane::Bits(0),
        };
        return cx.constant(ty.with_bits(width), lanes.iter().map(lane));
    }
    let Some(wide) = unwrapped(graph, value).filter(|_| is_odd(ty)) else { return cx.resize(how, value, width) };
    let held = graph.ty(wide).bits();
    let has_sign = || bits::sign_bits(graph, wide) > held - own;
    match how {
        _ if width <= own => cx.resize(how, wide, width),
        Cast::AnyExt => cx.resize(if ty.is_vector() && has_sign() { Cast::SExt } else { how }, wide, width),
        Cast::SExt if has_sign() => cx.resize(how, wide, width),
        Cast::ZExt if bits::known(graph, wide).max(held) <= ones(own) => cx.resize(how, wide, width),
        _ => {
            let near = if ty.is_vector() { held.min(width) } else { width };
            let (mut clean, spare) = (cx.resize(Cast::AnyExt, wide, near), near - own);
            if how == Cast::ZExt {
                clean = cx.binary_with(Binary::And, clean, ones(own));
            } else {
                clean = cx.binary_with(Binary::Shl, clean, spare);
                clean = cx.binary_with(Binary::AShr, clean, spare);
            }
            cx.resize(how, clean, width)
        }
    }
}

/// An operand at its own working width.
fn extend(cx: &mut Cx, how: Cast, value: Value) -> Value {
    let ty = cx.ty(value);
    if is_odd(ty) { widen(cx, how, value, working_width(cx, ty, &[value])) } else { value }
}

fn promote(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (odd, ty) = (find_type(cx, node, is_odd)?, node.ty());
    let is_wrapper = is_odd(ty) && unwrapped(graph, root.value()).is_some();
    if is_wrapper
        || find_type(cx, node, is_huge).is_some()
        || !(node.op.is_phi() || node.operands.iter().all(|&value| is_ready(graph, value)))
    {
        return None;
    }
    let width = if ty.is_int() {
        working_width(cx, ty, &node.operands[usize::from(node.op == Op::Select)..])
    } else {
        ty.bits()
    };
    let wide = if ty.is_int() { ty.with_bits(width) } else { ty };
    let operand = |cx: &mut Cx, how, index: usize| widen(cx, how, node.operands[index], width);
    // A scalar that goes into a lane may be wider than the lane. For a mask, it is all sign.
    let for_lane =
        |cx: &mut Cx, value| widen(cx, if ty.bits() == 1 { Cast::SExt } else { Cast::AnyExt }, value, width.max(32));
    let index = |cx: &mut Cx| widen(cx, Cast::ZExt, node.operands[node.operands.len() - 1], 64);
    let value = match node.op {
        Op::Binary(op) => binary(cx, op, node, width)?,
        Op::Unary(op) => unary(cx, op, node, width),
        Op::Ternary(op) => integer::funnel(cx, op, &node.operands),
        Op::Cast(cast) => convert(cx, cast, node, wide)?,
        Op::Compare(predicate) => compare(cx, predicate, node),
        Op::Select => {
            let (condition, [a, b]) = (node.operands[0], [1, 2].map(|index| operand(cx, Cast::AnyExt, index)));
            match graph.ty(condition).is_vector() {
                true => {
                    let mask = widen(cx, Cast::SExt, condition, width);
                    cx.make(Op::Blend, wide, &[mask, a, b])
                }
                false => {
                    let condition = extend(cx, Cast::ZExt, condition);
                    cx.make_with(Op::Select, node.flags, wide, &[condition, a, b])
                }
            }
        }
        Op::Freeze | Op::Shuffle(_) => {
            let operands: Values = (0..node.operands.len()).map(|index| operand(cx, Cast::AnyExt, index)).collect();
            cx.make(node.op.clone(), wide, &operands)
        }
        Op::Splat | Op::Build => {
            let operands: Values = node.operands.iter().map(|&value| for_lane(cx, value)).collect();
            cx.make(node.op.clone(), wide, &operands)
        }
        Op::Insert => {
            let operands = [operand(cx, Cast::AnyExt, 0), for_lane(cx, node.operands[1]), index(cx)];
            cx.make(Op::Insert, wide, &operands)
        }
        Op::Extract => {
            let operands = [extend(cx, Cast::AnyExt, node.operands[0]), index(cx)];
            cx.make(Op::Extract, crate::isa::patterns::holder(cx.ty(operands[0])), &operands)
        }
        Op::Phi(_) => {
            let convert = |cx: &mut Cx, value| {
                if is_ready(graph, value) {
                    widen(cx, Cast::AnyExt, value, width)
                } else {
                    cx.cast(Cast::AnyExt, value, wide)
                }
            };
            let values = incoming(cx, root, convert)?;
            cx.make(node.op.clone(), wide, &values)
        }
        Op::Bitcast => regroup::bitcast(cx, node.operands[0], ty),
        Op::Load(access) => regroup::load(cx, root, access),
        Op::Store(access) => regroup::store(cx, node, access),
        Op::Branch(_) => {
            let operands = [node.operands[0], extend(cx, Cast::ZExt, node.operands[1])];
            let branch = cx.rebuild(root, &operands);
            return cx.replace_node(branch, note!("The condition of {} is held in an i32, as 0 or 1.", root));
        }
        _ => return None,
    };
    let held = cx.ty(value);
    let value = if ty.is_int() { cx.resize(Cast::ZExt, value, ty.bits()) } else { value };
    cx.replace(
        value,
        match is_odd(ty) && held != ty {
            true => note!("No register holds {}, so {} is computed as {}.", ty, root, held),
            false => note!("No register holds {}, so {} works on wider values.", odd, root),
        },
    )
}

fn binary(cx: &mut Cx, op: Binary, node: &Node, width: u32) -> Option<Value> {
    use {Binary::*, Cast::*};
    let (left, right) = match op {
        Add | Sub | Mul | And | Or | Xor => (AnyExt, AnyExt),
        Shl => (AnyExt, ZExt),
        AShr | SShift => (SExt, ZExt),
        SDiv | SRem | SMin | SMax | SAddSat | SSubSat | SAverage | SAverageUp | SDistance => (SExt, SExt),
        SMulHigh | SHalfSub => (SExt, SExt),
        UDiv | URem | UMin | UMax | UAddSat | USubSat | UAverage | UAverageUp | UDistance => (ZExt, ZExt),
        UMulHigh | UHalfSub | LShr | UShift => (ZExt, ZExt),
        FAdd | FSub | FMul | FDiv | FRem | MinNum | MaxNum | Minimum | Maximum | CopySign | Lesser | Greater => {
            return None;
        }
    };
    let (a, b, own) =
        (widen(cx, left, node.operands[0], width), widen(cx, right, node.operands[1], width), node.ty().bits());
    Some(match op {
        SMulHigh | UMulHigh if 2 * own > width => return None,
        SMulHigh | UMulHigh => {
            let product = cx.binary(Mul, a, b);
            cx.binary_with(LShr, product, own)
        }
        UAddSat => {
            let sum = cx.binary(Add, a, b);
            cx.binary_with(UMin, sum, ones(own))
        }
        SAddSat | SSubSat => {
            let exact = cx.binary(if op == SAddSat { Add } else { Sub }, a, b);
            let capped = cx.binary_with(SMin, exact, ones(own - 1));
            cx.binary_with(SMax, capped, !ones(own - 1))
        }
        _ => cx.binary(op, a, b),
    })
}

fn unary(cx: &mut Cx, op: Unary, node: &Node, width: u32) -> Value {
    let how = match op {
        Unary::Abs => Cast::SExt,
        Unary::CtPop | Unary::Ctlz => Cast::ZExt,
        _ => Cast::AnyExt,
    };
    let (mut x, own) = (widen(cx, how, node.operands[0], width), node.ty().bits());
    if op == Unary::Cttz {
        x = widen(cx, Cast::ZExt, node.operands[0], width);
        x = cx.binary_with(Binary::Or, x, 1u128 << own);
    }
    let result = cx.unary(op, x);
    match op {
        Unary::Ctlz => cx.binary_with(Binary::Sub, result, width - own),
        Unary::BSwap | Unary::BitReverse => cx.binary_with(Binary::LShr, result, width - own),
        _ => result,
    }
}

fn convert(cx: &mut Cx, cast: Cast, node: &Node, wide: Type) -> Option<Value> {
    let x = node.operands[0];
    Some(match cast {
        Cast::ZExt | Cast::SExt | Cast::AnyExt => widen(cx, cast, x, wide.bits()),
        Cast::Trunc if is_odd(node.ty()) => extend(cx, Cast::AnyExt, x),
        Cast::Trunc => widen(cx, Cast::AnyExt, x, wide.bits()),
        // The wider type has a bit to spare, so the signed conversion does for both.
        Cast::UiToFp | Cast::SiToFp => {
            let number = extend(cx, if cast == Cast::UiToFp { Cast::ZExt } else { Cast::SExt }, x);
            cx.cast(Cast::SiToFp, number, wide)
        }
        Cast::FpToSi | Cast::FpToUi => cx.cast(Cast::FpToSi, x, wide),
        _ => return None,
    })
}

fn compare(cx: &mut Cx, predicate: Predicate, node: &Node) -> Value {
    let graph = cx.graph;
    let (mut a, mut b, ty) = (node.operands[0], node.operands[1], graph.ty(node.operands[0]));
    if is_odd(ty) {
        // Extending the sign keeps the unsigned order too.
        let has_sign = |value| {
            unwrapped(graph, value).is_none_or(|wide| bits::sign_bits(graph, wide) > graph.ty(wide).bits() - ty.bits())
        };
        let how = if predicate.is_signed() || (has_sign(a) && has_sign(b)) { Cast::SExt } else { Cast::ZExt };
        [a, b] = [a, b].map(|value| widen(cx, how, value, working_width(cx, ty, &node.operands)));
    }
    let (op, result) =
        if ty.is_vector() { (Op::Mask(predicate), cx.ty(a).as_int()) } else { (Op::Compare(predicate), Type::I32) };
    cx.make_with(op, node.flags.without(Flags::SAMESIGN), result, &[a, b])
}
