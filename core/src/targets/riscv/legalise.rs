//! Operations that no RISC-V instruction does as they stand, other than those on masks and shuffles.

use super::operations::{FIRST_LANE, NARROW, SLIDE_DOWN};
use crate::isa::patterns::holder;
use crate::passes::operations::{EXPAND, expand};
use crate::rewrite::prelude::*;

const LEGALISE: Rule = Rule { target: Target::Rvv, ..EXPAND };

pub static RULES: &[Rule] = &[
    Rule {
        id: "rvv.compare-wide",
        title: "Compare whole registers",
        why: "Extending the signs of two words keeps both their signed and their unsigned order. RISC-V has no flags, \
              and compares and branches only on all 64 bits.",
        llvm: "DAGTypeLegalizer::PromoteSetCCOperands, RISCVTargetLowering::lowerBRCOND",
        roots: &[Opcode::Compare, Opcode::Select, Opcode::Branch],
        example: "%r = icmp ult i32 %x, %y",
        apply: compare_wide,
        ..LEGALISE
    },
    Rule {
        id: "rvv.convert",
        title: "Convert lanes in stages",
        why: "Narrowing by halves, and going between integers and floats by way of an integer of the neighbouring \
              width, loses nothing more. An instruction narrows or converts only to the next width.",
        llvm: "RISCVTargetLowering::lowerVectorTruncLike",
        roots: &[Opcode::Cast],
        example: "%r = trunc <4 x i64> %x to <4 x i16>",
        apply: |cx, root| expand(cx, root, "it goes one width at a time", convert),
        ..LEGALISE
    },
    Rule {
        id: "rvv.extract",
        title: "Read a lane through lane 0",
        why: "Sliding the vector down brings any lane to the front, from where one instruction moves it to a scalar. \
              That move extends the sign of a narrow lane.",
        llvm: "RISCVTargetLowering::lowerEXTRACT_VECTOR_ELT",
        roots: &[Opcode::Extract, Opcode::Bitcast],
        example: "%r = extractelement <8 x i16> %v, i64 5",
        apply: through_lane_zero,
        ..LEGALISE
    },
    Rule {
        id: "rvv.unaligned",
        title: "Access a misaligned vector as bytes",
        why: "The same bytes move, whatever lanes they are counted in. A vector load or store may trap if its address \
              is not a multiple of a lane's size.",
        llvm: "RISCVTargetLowering::expandUnalignedRVVLoad, expandUnalignedRVVStore",
        roots: &[Opcode::Load, Opcode::Store],
        example: "%r = load <4 x i32>, ptr %p, align 1",
        apply: access_bytes,
        ..LEGALISE
    },
];

/// The condition as a comparison of two `i64`s. With `with_zero`, it must be one for "not zero".
fn whole_comparison(cx: &mut Cx, condition: Value, with_zero: bool) -> Value {
    let graph = cx.graph;
    let will_do = |&(predicate, _, b): &(Predicate, Value, Value)| {
        !predicate.is_float() && (!with_zero || (predicate == Predicate::NE && graph.is_number(b, 0)))
    };
    let tested = (Predicate::NE, condition, cx.int(Type::I64, 0));
    let (predicate, a, b) = graph.comparison(condition).filter(will_do).unwrap_or(tested);
    let operands = [a, b].map(|value| cx.resize(Cast::SExt, value, 64));
    cx.make(Op::Compare(predicate), Type::I32, &operands)
}

fn compare_wide(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let at = usize::from(matches!(node.op, Op::Branch(_)));
    if cx.ty(node.operands[at]) != Type::I32 || !cx.is_illegal() {
        return None;
    }
    let why = note!("{} tests all 64 bits of its registers.", root);
    if matches!(node.op, Op::Compare(_)) {
        let wide = whole_comparison(cx, root.value(), false);
        return cx.replace(wide, why);
    }
    let mut operands = node.operands.clone();
    operands[at] = match cx.graph.lanes(operands[at]).map(|lanes| lanes[0].bits().is_some_and(|bits| bits != 0)) {
        Some(holds) if at == 0 => {
            return cx.replace(operands[2 - usize::from(holds)], note!("{} has no choice.", root));
        }
        Some(holds) => cx.int(Type::I64, holds.into()),
        None => whole_comparison(cx, operands[at], node.ty().is_vector()),
    };
    let rebuilt = cx.rebuild(root, &operands);
    cx.replace_node(rebuilt, why)
}

fn convert(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (&Op::Cast(cast), x, ty) = (&node.op, node.operands[0], node.ty()) else { return None };
    let (from, to) = (cx.ty(x).bits(), ty.bits());
    Some(match cast {
        _ if !ty.is_vector() => return None,
        Cast::Trunc => narrow(cx, x, ty),
        Cast::SiToFp | Cast::UiToFp => {
            let wider = cx.resize(if cast == Cast::SiToFp { Cast::SExt } else { Cast::ZExt }, x, to / 2);
            cx.cast(cast, wider, ty)
        }
        _ => {
            let wider = cx.cast(cast, x, ty.with_bits(from / 2));
            cx.cast(Cast::Trunc, wider, ty)
        }
    })
}

/// Halves the lanes until they are those of `ty`. A clamp to its range becomes one at each stage, which `vnclip` does.
fn narrow(cx: &mut Cx, wide: Value, ty: Type) -> Value {
    let clamp = cx.graph.saturated(wide, ty.bits()).filter(|_| cx.graph.one_use(wide));
    let mut value = match clamp {
        Some((Cast::SUSat, x)) => cx.binary_with(Binary::SMax, x, 0u8),
        Some((_, x)) => x,
        None => wide,
    };
    while cx.ty(value) != ty {
        let bits = cx.ty(value).bits() / 2;
        value = match clamp {
            Some((Cast::SSat, _)) => {
                let raised = cx.binary_with(Binary::SMax, value, !ones(bits - 1));
                cx.binary_with(Binary::SMin, raised, ones(bits - 1))
            }
            Some(_) => cx.binary_with(Binary::UMin, value, ones(bits)),
            None => value,
        };
        value = cx.simd(NARROW.simd(), ty.with_bits(bits), &[value]);
    }
    value
}

fn through_lane_zero(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, x, ty) = (cx.graph, cx.graph[root].operands[0], cx.graph[root].ty());
    let source = graph.ty(x);
    if source.is_vector() == ty.is_vector() || !cx.is_illegal() {
        return None;
    }
    if ty.is_vector() {
        let nothing = cx.poison(source.times(1));
        let lane = cx.insert(nothing, x, 0);
        let value = cx.bitcast(lane, ty);
        return cx.replace(value, note!("{} enters a vector register as one lane of type {}.", x, source));
    }
    let value = match graph.extract(root.value()) {
        None if graph[root].op == Op::Bitcast => {
            let lane = cx.bitcast(x, ty.times(1));
            cx.extract(lane, 0)
        }
        Some((_, 0)) => {
            let lane = cx.simd(FIRST_LANE.simd(), holder(source), &[x]);
            cx.binary_with(Binary::And, lane, ones(source.bits()))
        }
        found => {
            let [by, end] = [found?.1, 1].map(|number| cx.int(Type::I64, number as i64));
            let nothing = cx.poison(source);
            let slid = cx.simd(SLIDE_DOWN.simd(), source, &[nothing, x, by, end]);
            cx.extract_as(slid, 0, ty)
        }
    };
    cx.replace(value, note!("{} is read from lane 0, the only one that moves to a scalar.", root))
}

fn access_bytes(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (&(Op::Load(access) | Op::Store(access)), chain, address) =
        (&node.op, node.operands[0], *node.operands.last()?)
    else {
        return None;
    };
    let ty = if node.types.len() > 1 { node.ty() } else { cx.ty(node.operands[1]) };
    if !ty.is_vector() || !cx.is_illegal() {
        return None;
    }
    let bytes = Type::I8.times(ty.bytes() as usize);
    let why = note!("{} is aligned to only {} bytes, so it moves {}.", root, access.align, bytes);
    if node.types.len() > 1 {
        let (loaded, chain) = cx.load(access, bytes, chain, address);
        cx.redirect(root.result(1), chain);
        let value = cx.bitcast(loaded, ty);
        return cx.replace(value, why);
    }
    let stored = cx.bitcast(node.operands[1], bytes);
    let chain = cx.store(access, chain, stored, address);
    cx.replace(chain, why)
}
