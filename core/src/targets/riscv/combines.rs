//! Shorter ways that RISC-V has to the same result.

use super::VECTORS;
use super::operations::INDICES;
use crate::analysis::bits;
use crate::rewrite::prelude::*;

const COMBINE: Rule = Rule { target: Target::Rvv, ..Rule::OPTIONAL };

pub static RULES: &[Rule] = &[
    Rule {
        id: "rvv.extend-by-sign",
        title: "Extend a positive word by its sign",
        why: "The word's top bit is known to be clear, so both extensions give the same. That by the sign is one \
              instruction or none, and that with zeros is two.",
        llvm: "RISCVCodeGenPrepare",
        phases: &[Phase::Combine3],
        roots: &[Opcode::Cast],
        example: "%half = lshr i32 %x, 1\n%r = zext i32 %half to i64",
        apply: |cx, root| {
            let x = cx.graph.cast(root.value(), Cast::ZExt).filter(|&x| cx.graph.ty(x) == Type::I32)?;
            if !bits::known(cx.graph, x).is_non_negative(32) {
                return None;
            }
            let wide = cx.cast(Cast::SExt, x, Type::I64);
            cx.replace(wide, note!("{} is never negative.", x))
        },
        ..COMBINE
    },
    Rule {
        id: "rvv.variable-lane",
        title: "Reach a variable lane in registers",
        why: "A gather takes its index from a register, and comparing each lane's own index with one picks a lane to \
              write. The vector need not pass through the stack.",
        llvm: "RISCVTargetLowering::lowerINSERT_VECTOR_ELT, lowerEXTRACT_VECTOR_ELT",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Extract, Opcode::Insert],
        example: "%r = insertelement <4 x i32> %v, i32 %x, i32 %lane",
        apply: variable_lane,
        ..COMBINE
    },
    Rule {
        id: "rvv.add-or-subtract",
        title: "Negate under a mask, then add",
        why: "Subtracting is adding the negation, so the choice can move to that operand. One masked negation and an \
              addition replace both operations and the merge.",
        llvm: "InstCombine's foldAddSubSelect, RISC-V's performVSELECTCombine",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Select],
        example: "%less = sub <4 x i32> %x, %y\n%more = add <4 x i32> %x, %y\n\
                  %r = select <4 x i1> %on, <4 x i32> %less, <4 x i32> %more",
        apply: add_or_subtract,
        ..COMBINE
    },
    Rule {
        id: "rvv.load-low-lanes",
        title: "Load only the lanes that are read",
        why: "Only the first lanes of the loaded vector are used, so a shorter load gives the same. It can share its \
              user's number of lanes, which saves a `vsetivli`.",
        llvm: "DAGCombiner's narrowExtractedVectorLoad",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Simd],
        example: "%v = load <8 x i32>, ptr %p\n%r = shufflevector <8 x i32> %v, <8 x i32> poison, <2 x i32> <i32 0, i32 1>",
        apply: load_low_lanes,
        ..COMBINE
    },
    Rule {
        id: "rvv.count-zeros",
        title: "Count zeros by a float's exponent",
        why: "As a float that is not rounded up, a lane has the place of its highest set bit as its exponent. The base \
              vector extension cannot count bits, and this is far shorter than adding them up.",
        llvm: "RISCVTargetLowering::lowerCTLZ_CTTZ_ZERO_UNDEF",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Unary],
        example: "%r = call <4 x i32> @llvm.ctlz.v4i32(<4 x i32> %x, i1 false)",
        apply: count_zeros,
        ..COMBINE
    },
    Rule {
        id: "rvv.extend-splat",
        title: "Spread a scalar before it is extended",
        why: "Extending every copy of a scalar gives the same as copying its extension. Both operands are then narrow, \
              and a widening instruction takes them as they are.",
        llvm: "RISC-V's combineOp_VLToVWOp_VL",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Binary],
        example: "%wide = sext i16 %x to i32\n%one = insertelement <4 x i32> poison, i32 %wide, i64 0\n\
                  %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer\n\
                  %long = sext <4 x i16> %v to <4 x i32>\n%r = mul <4 x i32> %long, %all",
        apply: extend_splat,
        ..COMBINE
    },
];

fn extend_splat(cx: &mut Cx, root: NodeId) -> Answer {
    use Binary::*;
    let (graph, node, ty) = (cx.graph, &cx.graph[root], cx.graph[root].ty());
    if !ty.is_vector() || !matches!(node.op, Op::Binary(Add | Sub | Mul | FAdd | FSub | FMul)) {
        return None;
    }
    let extension = |value| {
        let (cast, narrow) = graph.any_cast(value).filter(|found| 2 * graph.ty(found.1).bits() == ty.bits())?;
        (matches!(cast, Cast::SExt | Cast::ZExt | Cast::FpExt) && ty.bits() >= 16).then_some((cast, narrow))
    };
    let side = node.operands.iter().position(|&value| graph[value.node].op == Op::Splat && graph.one_use(value))?;
    let (cast, scalar) = extension(graph[node.operands[side].node].operands[0])?;
    let (other, _) = extension(node.operands[1 - side])?;
    if other != cast && node.op != Op::Binary(Mul) {
        return None;
    }
    let (narrow, mut operands) = (cx.make(Op::Splat, ty.of(graph.ty(scalar)), &[scalar]), node.operands.clone());
    operands[side] = cx.cast(cast, narrow, ty);
    let rebuilt = cx.rebuild(root, &operands);
    cx.replace_node(rebuilt, note!("{} can take {} as it is.", root, scalar))
}

fn variable_lane(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (vector, index, ty) = (node.operands[0], *node.operands.last()?, graph.ty(node.operands[0]));
    let ty = if ty.lane() == Type::I1 { ty.with_bits(8) } else { ty };
    let is_legal = matches!(ty.bits(), 8 | 16 | 32 | 64) && VECTORS.register(ty) == ty;
    if !is_legal || graph.is_constant(index) {
        return None;
    }
    let vector = cx.resize(Cast::SExt, vector, ty.bits());
    let value = if node.op == Op::Extract {
        let index = cx.resize(Cast::ZExt, index, 64);
        let gathered = cx.simd(Simd::Gather, ty, &[vector, index]);
        cx.extract(gathered, 0)
    } else {
        let (index, own) = (cx.resize(Cast::ZExt, index, ty.bits()), cx.simd(INDICES.simd(), ty.as_int(), &[]));
        let scalar = cx.resize(Cast::ZExt, node.operands[1], ty.bits().max(graph.ty(node.operands[1]).bits()));
        let (wanted, scalar) = (cx.make(Op::Splat, ty.as_int(), &[index]), cx.make(Op::Splat, ty, &[scalar]));
        let is_wanted = cx.compare(Predicate::EQ, own, wanted);
        cx.select(is_wanted, scalar, vector)
    };
    let value = cx.resize(Cast::ZExt, value, node.ty().bits());
    cx.replace(value, note!("Lane {} of {} is reached without leaving the registers.", index, node.operands[0]))
}

fn add_or_subtract(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [condition, on, off] = graph.select(root.value()).filter(|found| graph.ty(found[0]).is_vector())?;
    let (x, y) = [(on, off), (off, on)].into_iter().find_map(|(difference, sum)| {
        let (x, y) = graph.binary(difference, Binary::Sub).filter(|_| graph.one_use(on) && graph.one_use(off))?;
        [(x, y), (y, x)].contains(&graph.binary(sum, Binary::Add)?).then_some((x, y))
    })?;
    let negated = cx.negate(y);
    let [on, off] = [on, off].map(|arm| if graph.binary(arm, Binary::Sub).is_some() { negated } else { y });
    let term = cx.select(condition, on, off);
    let sum = cx.binary(Binary::Add, x, term);
    cx.replace(sum, note!("{} adds either {} or its negation to {}.", root, y, x))
}

fn load_low_lanes(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let whole = graph.viewed(root.value())?;
    let (chain, address, access) = graph.plain_load(whole).filter(|_| graph.one_use(whole))?;
    if ty.size() >= graph.ty(whole).size() {
        return None;
    }
    cx.at(whole.node);
    let (low, chain) = cx.load(access, ty, chain, address);
    cx.redirect(whole.node.result(1), chain);
    cx.replace(low, note!("Of {}, only the first {} lanes are read.", whole, ty.lanes()))
}

fn count_zeros(cx: &mut Cx, root: NodeId) -> Answer {
    let (node, ty) = (&cx.graph[root], cx.graph[root].ty());
    let (&Op::Unary(op @ (Unary::Ctlz | Unary::Cttz)), x) = (&node.op, node.operands[0]) else { return None };
    // Only as a double is every word exact, but for the lowest bit alone a float will do.
    let is_double = ty.bits() == 64 || (ty.bits() == 32 && op == Unary::Ctlz && 2 * ty.size() <= VECTORS.most);
    let (float, fraction, bias) = if is_double { (ty.of(Type::F64), 52u8, 1023) } else { (ty.of(Type::F32), 23, 127) };
    if !ty.is_vector() || float.size() > VECTORS.most {
        return None;
    }
    let highest = if op == Unary::Cttz {
        let negated = cx.negate(x);
        cx.binary(Binary::And, x, negated)
    } else if float.bits() == ty.bits() {
        // With the bit below the highest cleared, rounding cannot carry into the exponent: 0111 → 0100.
        let lower = cx.binary_with(Binary::LShr, x, 1u8);
        let kept = cx.not(lower);
        cx.binary(Binary::And, x, kept)
    } else {
        x
    };
    let exact = cx.cast(Cast::UiToFp, highest, float);
    let exact = cx.bitcast(exact, float.as_int());
    let exponent = cx.binary_with(Binary::LShr, exact, fraction);
    let (exponent, top) = (cx.resize(Cast::Trunc, exponent, ty.bits()), cx.int(ty, bias + i64::from(ty.bits()) - 1));
    let count = match op {
        Unary::Ctlz => cx.binary(Binary::Sub, top, exponent),
        _ => cx.binary_with(Binary::Add, exponent, -bias as u128),
    };
    // Zero has the least exponent, which gives too large a count.
    let count =
        if node.flags.has(Flags::EDGE_IS_POISON) { count } else { cx.binary_with(Binary::UMin, count, ty.bits()) };
    cx.replace(count, note!("As {}, the exponent of each lane gives its `{}`.", float, op.name()))
}
