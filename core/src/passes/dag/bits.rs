//! The folds that rest on known bits, on sign bits, and on the bits that a user can see.

use super::{COMBINE, EARLY, LATE};
use crate::analysis::bits::{self, Known};
use crate::analysis::demanded::{self, LaneSet};
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.sign-bits",
        title: "Use a value that is all sign already",
        why: "In the lanes that are read, the top bits of the operand are copies of its sign. Spreading the sign \
              over them, by shifts or by a comparison, changes nothing.",
        llvm: "SelectionDAG::ComputeNumSignBits, DAGCombiner::visitSIGN_EXTEND_INREG",
        roots: &[Opcode::Binary, Opcode::Mask],
        example: "%less = icmp slt <4 x i32> %x, %y\n%wide = sext <4 x i1> %less to <4 x i32>\n\
                  %bytes = bitcast <4 x i32> %wide to <16 x i8>\n%signs = icmp slt <16 x i8> %bytes, zeroinitializer\n\
                  %r = bitcast <16 x i1> %signs to i16",
        apply: drop_sign_spread,
        ..COMBINE
    },
    Rule {
        id: "dag.known-bits",
        title: "Use what is known of the bits",
        why: "In the lanes that are read, the known bits of the operands decide the result. Or they show that a \
              cheaper operation gives the same.",
        llvm: "SelectionDAG::computeKnownBits, TargetLowering::SimplifyDemandedBits",
        phases: EARLY,
        roots: &[Opcode::Binary, Opcode::Cast],
        example: "%small = ashr <2 x i64> %x, splat (i64 40)\n%r = sitofp <2 x i64> %small to <2 x double>",
        apply: use_known_bits,
        ..COMBINE
    },
    Rule {
        id: "dag.mask-shift",
        title: "Keep a mask's low bits by shifting",
        why: "Each lane is all ones or zero, so shifting zeros in from the top leaves what the `and` would. A shift \
              needs no constant in a register.",
        llvm: "X86's combineAndMaskToShift",
        phases: &[Phase::Combine3],
        roots: &[Opcode::Binary],
        example: "%same = icmp eq <4 x i32> %x, %y\n%r = zext <4 x i1> %same to <4 x i32>",
        apply: mask_to_shift,
        ..COMBINE
    },
    Rule {
        id: "dag.hoist-logic",
        title: "Combine first, then shift",
        why: "The same shift or mask is applied to both operands, and a bitwise operation commutes with it. Done \
              afterwards, it is needed only once.",
        llvm: "DAGCombiner::hoistLogicOpWithSameOpcodeHands",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Binary],
        example: "%odd = trunc <8 x i32> %x to <8 x i1>\n%r = call i1 @llvm.vector.reduce.xor.v8i1(<8 x i1> %odd)",
        apply: hoist_logic,
        ..COMBINE
    },
    Rule {
        id: "dag.unseen-bits",
        title: "Drop work on bits that are not seen",
        why: "The user reads only some bits of this operand, such as the low ones or the sign, and the operation \
              before it leaves those alone. It can be bypassed.",
        llvm: "TargetLowering::SimplifyDemandedBits",
        phases: LATE,
        roots: &[
            Opcode::Store,
            Opcode::Insert,
            Opcode::Splat,
            Opcode::Binary,
            Opcode::Return,
            Opcode::Mask,
            Opcode::Simd,
        ],
        example: "%word = zext i8 %x to i16\n%bytes = bitcast i16 %word to <2 x i8>\n%r = sdiv <2 x i8> %bytes, %y",
        apply: bypass_unseen,
        ..COMBINE
    },
];

/// For a comparison that reads only the sign: the operand, and whether it is true of a negative one.
pub fn sign_test(graph: &Graph, value: Value) -> Option<(Value, bool)> {
    use Predicate as P;
    let (predicate, a, b) = graph.comparison(value)?;
    let (predicate, x, bound) = if graph.is_constant(a) { (predicate.swapped(), b, a) } else { (predicate, a, b) };
    match (predicate, graph.signed_number(bound)?) {
        (P::SLT, 0) | (P::SLE, -1) => Some((x, true)),
        (P::SGE, 0) | (P::SGT, -1) => Some((x, false)),
        _ => None,
    }
}

fn drop_sign_spread(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let read = || demanded::of(graph, root.value());
    if let Some((shifted, by)) = graph.binary_with(root.value(), AShr) {
        // (x << n) >> n → x, and mask >> n → mask
        let (x, needed) = match graph.binary_with(shifted, Shl) {
            Some((x, up)) if up == by => (x, by + 1),
            _ if ty.is_vector() => (shifted, ty.bits().into()),
            _ => return None,
        };
        if let Some(negated) = negated_flag(cx, x, by) {
            return cx.replace(negated, note!("{} is 0 or 1, so its negation is 0 or all ones.", x));
        }
        let found = bits::sign_bits_in(graph, x, read());
        if u128::from(found) < needed {
            return None;
        }
        return cx.replace(x, note!("The top {} bits of {} are alike already.", found, x));
    }
    let (predicate, a, b) = graph.comparison(root.value()).filter(|&(_, a, _)| graph.ty(a) == ty)?;
    let (x, is_same) = match graph.signed_number(b) {
        Some(bound @ (0 | -1)) if predicate.is_equality() => (a, (predicate == Predicate::EQ) == (bound == -1)),
        _ => sign_test(graph, root.value())?,
    };
    if !bits::is_mask(graph, x, read()) {
        return None;
    }
    let value = if is_same { x } else { cx.not(x) };
    cx.replace(value, note!("Each lane of {} is all ones or zero already.", x))
}

/// For a scalar that is 0 or 1, and is shifted up to the sign and back.
fn negated_flag(cx: &mut Cx, x: Value, by: u128) -> Option<Value> {
    let (graph, ty) = (cx.graph, cx.graph.ty(x));
    let flag = graph.cast(x, Cast::AnyExt).unwrap_or(x);
    if ty.is_vector() || by + 1 != ty.bits().into() || bits::known(graph, flag).max(graph.ty(flag).bits()) != 1 {
        return None;
    }
    let wide = cx.resize(Cast::ZExt, flag, ty.bits());
    Some(cx.negate(wide)).filter(|_| cx.setting.phase > Phase::Combine1)
}

fn use_known_bits(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (x, ty) = (node.operands[0], node.ty());
    if !ty.is_vector() {
        return None;
    }
    let read = || demanded::of(graph, root.value());
    let value = match node.op {
        Op::Cast(Cast::SiToFp | Cast::UiToFp) if cx.setting.phase == Phase::Combine1 => {
            cheaper_conversion(cx, node, read())?
        }
        Op::Binary(And | LShr | Shl | AShr) if graph.is_constant(node.operands[1]) => settled(cx, root, read())?,
        Op::Binary(Add | Sub | Xor) if node.operands.iter().any(|&value| graph.is_undefined(value)) => cx.poison(ty),
        Op::Binary(op @ (SMin | SMax | UMin | UMax)) => other_extreme(cx, op, node)?,
        _ => return None,
    };
    cx.replace(value, note!("Given the known bits of {}, {} is {}.", x, root, value))
}

/// A constant, or the operand of an `and` that clears nothing.
fn settled(cx: &mut Cx, root: NodeId, lanes: LaneSet) -> Option<Value> {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (op, x, constant) = graph.any_binary(root.value())?;
    let [known, by] = [x, constant].map(|value| bits::known_in(graph, value, lanes));
    if known == Known::default() {
        return None;
    }
    if op == And && known.zeros | by.ones == ones(ty.bits()) {
        return Some(x);
    }
    let number = bits::of_binary(op, Flags::NONE, ty.bits(), known, by).number(ty.bits())?;
    Some(cx.bits(ty, number))
}

/// Of numbers that are not negative, the signed and the unsigned extreme are the same.
fn other_extreme(cx: &mut Cx, op: Binary, node: &Node) -> Option<Value> {
    let other = match op {
        SMin => UMin,
        SMax => UMax,
        UMin => SMin,
        _ => SMax,
    };
    let (ty, table) = (node.ty(), cx.table());
    let is_non_negative = |&value: &Value| bits::known(cx.graph, value).is_non_negative(ty.bits());
    if table.has_binary(op, ty) || !table.has_binary(other, ty) || !node.operands.iter().all(is_non_negative) {
        return None;
    }
    Some(cx.make(Op::Binary(other), ty, &node.operands))
}

/// A signed conversion, from 32 bits if the target has none from 64.
fn cheaper_conversion(cx: &mut Cx, node: &Node, lanes: LaneSet) -> Option<Value> {
    let (graph, x, ty) = (cx.graph, node.operands[0], node.ty());
    let source = graph.ty(x);
    let register = cx.target().vectors().shortest(Type::int(source.bits().clamp(32, 64)));
    let float = if register.bits() == 32 { Type::F32 } else { Type::F64 };
    let is_signed = node.op == Op::Cast(Cast::SiToFp);
    if cx.table().has(node.op.clone(), register, register.of(float)) && ty.bits() >= source.bits() {
        return None;
    }
    if !is_signed && !node.flags.has(Flags::NNEG) && !bits::known_in(graph, x, lanes).is_non_negative(source.bits()) {
        return None;
    }
    let fits_word = source.bits() == 64 && bits::sign_bits_in(graph, x, lanes) > 32;
    if is_signed && !fits_word {
        return None;
    }
    let number = if fits_word { cx.resize(Cast::Trunc, x, 32) } else { x };
    Some(cx.cast(Cast::SiToFp, number, ty))
}

// mask & (2ⁿ − 1) → mask >> (width − n)
fn mask_to_shift(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (mask, low) = graph.binary_with(root.value(), And).filter(|_| ty.is_vector() && ty.is_int())?;
    let kept = low.trailing_ones();
    // With an inverted mask the `and` is free of charge, and some targets have the constant in the instruction.
    let takes_more = |found: crate::isa::Match| found.covered.len() > 1 || found.inputs().count() < 2;
    if low != ones(kept)
        || !(1..ty.bits()).contains(&kept)
        || cx.table().rows(&Op::Binary(LShr), ty).next().is_none()
        || cx.table().matches(graph, root).next().is_none_or(takes_more)
        || cx.setting.cfg.in_loop[graph[root].block?.index()]
        || !bits::is_mask(graph, mask, demanded::of(graph, root.value()))
    {
        return None;
    }
    let shifted = cx.binary_with(LShr, mask, ty.bits() - kept);
    cx.replace(shifted, note!("Each lane of {} is all ones or zero.", mask))
}

// (x op c) logic (y op c) → (x logic y) op c
fn hoist_logic(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (logic, a, b) = graph.any_binary(root.value()).filter(|found| found.0.is_bitwise())?;
    let (op @ (Shl | LShr | AShr | And), x, first) = graph.any_binary(a)? else { return None };
    let (y, second) = graph.binary(b, op)?;
    let constant = graph.number(first)?;
    if graph.number(second) != Some(constant) || !graph.one_use(a) || !graph.one_use(b) {
        return None;
    }
    let combined = cx.binary(logic, x, y);
    let value = cx.binary_with(op, combined, constant);
    cx.replace(value, note!("{} and {} are the same `{}` of {} and of {}.", a, b, op, x, y))
}

/// A simpler value with the same bits in the places `seen`.
fn bypass(cx: &mut Cx, value: Value, seen: u128, depth: u32) -> Option<Value> {
    let (graph, ty) = (cx.graph, cx.graph.ty(value));
    let (node, width) = (&graph[value.node], ty.bits());
    let sees_sign = seen == sign_bit(width);
    if let Op::Binary(op) = node.op
        && let Some(constant) = graph.number(node.operands[1])
    {
        let x = node.operands[0];
        return match (op, constant) {
            (And, mask) if seen & !mask == 0 => Some(x),
            (Or | Xor, bits) if seen & bits == 0 => Some(x),
            (AShr, _) if sees_sign => Some(x),
            (AShr | LShr, by) if by < width.into() && seen <= ones(width - by as u32) => {
                graph.binary_with(x, Shl).filter(|&(_, up)| up == by).map(|(x, _)| x)
            }
            (Shl, _) if sees_sign && bits::is_mask(graph, x, demanded::of(graph, value)) => Some(x),
            _ => None,
        };
    }
    if let Some(lane) = lane_as_float(cx, value, seen) {
        return Some(lane);
    }
    let seen_below = match node.op {
        _ if !sees_sign || !ty.is_vector() => return None,
        Op::Mask(_) => return sign_test(graph, value).filter(|&(_, is_negative)| is_negative).map(|(x, _)| x),
        Op::Binary(And | Or | Xor) | Op::Shuffle(_) => seen,
        Op::Bitcast if graph.ty(node.operands[0]).bits() == width => seen,
        Op::Simd(Simd::Pack(Cast::SSat)) => sign_bit(2 * width),
        _ => return None,
    };
    let depth = depth.checked_sub(1).filter(|_| graph.one_use(value))?;
    let simpler = |&operand: &Value| bypass(cx, operand, seen_below, depth).unwrap_or(operand);
    let operands: Values = node.operands.iter().map(simpler).collect();
    (operands != node.operands).then(|| cx.rebuild(value.node, &operands).value())
}

/// A narrow lane that becomes the low bits of a float need not leave the vector registers.
fn lane_as_float(cx: &mut Cx, float: Value, seen: u128) -> Option<Value> {
    let (graph, ty) = (cx.graph, cx.graph.ty(float));
    let (vector, lane) = graph.extract(graph.bitcast(float).filter(|_| ty.is_float() && !ty.is_vector())?)?;
    let source = graph.ty(vector);
    if seen > ones(source.bits()) || source.bits() >= ty.bits() || !cx.target().decisions().floats_are_lanes {
        return None;
    }
    let moved = cx.permute(vector, (0..source.lanes()).map(|place| if place == 0 { lane as i32 } else { NO_LANE }));
    let floats = cx.bitcast(moved, source.recut(ty));
    Some(cx.extract(floats, 0))
}

/// The operand of which a node reads only some bits, and those bits.
pub fn seen_bits(graph: &Graph, root: NodeId) -> Option<(usize, u128)> {
    let node = &graph[root];
    let width = node.ty().bits();
    let sign = || sign_bit(graph.ty(node.operands[0]).bits());
    Some(match node.op {
        Op::Store(access) if access.narrow > 0 => (1, ones(access.narrow.into())),
        Op::Return(Some(ref delivery))
            if let Some((Passing { whole, extension: Extension::Any, parts: 1, is_boxed, .. }, _)) =
                delivery.part(0)
                && !is_boxed
                && whole.lanes() == graph.ty(node.operands[1]).lanes() =>
        {
            (1, ones(whole.bits()))
        }
        Op::Insert if node.ty().is_int() => (1, ones(width)),
        Op::Splat if node.ty().is_int() => (0, ones(width)),
        Op::Binary(And) => (0, graph.number(node.operands[1])?),
        Op::Binary(Shl) => (0, ones(width.checked_sub(graph.number(node.operands[1])?.min(128) as u32)?)),
        Op::Binary(AShr | LShr) if graph.is_number(node.operands[1], (width - 1).into()) => (0, sign()),
        Op::Simd(Simd::SignMask) => (0, sign()),
        Op::Mask(_) => (usize::from(sign_test(graph, root.value())?.0 != node.operands[0]), sign()),
        _ => return None,
    })
}

fn bypass_unseen(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (operand, seen) = seen_bits(graph, root)?;
    let mut operands = node.operands.clone();
    operands[operand] = bypass(cx, operands[operand], seen, 3)?;
    if let Op::Binary(_) | Op::Mask(_) = node.op {
        // An undefined lane of the constant might let other bits through.
        let constant = operands[1 - operand];
        operands[1 - operand] = cx.bits(graph.ty(constant), graph.number(constant)?);
    }
    let direct = cx.rebuild(root, &operands);
    cx.replace_node(
        direct,
        note!("In the bits that {} reads, {} is the same as {}.", root, node.operands[operand], operands[operand]),
    )
}
