//! Casts and masks that change nothing that is seen.

use super::COMBINE;
use crate::analysis::bits;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.bitcast",
        title: "Merge bitcasts",
        why: "A bitcast keeps every bit, so only the last type of a row of them matters. Patterns can then see the \
              value behind.",
        llvm: "DAGCombiner::visitBITCAST",
        roots: &[Opcode::Bitcast],
        routine: true,
        example: "%swapped = call <4 x i32> @llvm.bswap.v4i32(<4 x i32> %x)\n%r = bitcast <4 x i32> %swapped to <2 x i64>",
        apply: merge_bitcasts,
        ..COMBINE
    },
    Rule {
        id: "dag.extract-as",
        title: "Extract a lane in the type that is wanted",
        why: "The lane has the same bits whether the vector is read as floats or as integers. Taken out as an \
              integer, it goes straight to a general register.",
        llvm: "the extractps and umov patterns",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Bitcast],
        example: "%lane = extractelement <4 x float> %v, i64 3\n%r = bitcast float %lane to i32",
        apply: extract_as,
        ..COMBINE
    },
    Rule {
        id: "dag.resize-pair",
        title: "Merge two changes of width",
        why: "The two casts together keep, or add, the same bits as one cast or none. Known bits can show that a \
              truncation loses nothing.",
        llvm: "DAGCombiner::visitANY_EXTEND, visitZERO_EXTEND, visitTRUNCATE",
        roots: &[Opcode::Cast],
        example: "define i32 @f(i8 zeroext %x) {\n  %r = zext i8 %x to i32\n  ret i32 %r\n}",
        apply: merge_resizes,
        ..COMBINE
    },
    Rule {
        id: "dag.logic-type",
        title: "Do logic in the type that the bits have",
        why: "A bitwise operation gives the same bits however they are cut into lanes. In the type that its operands \
              come in and its result leaves in, nothing has to be unpacked or moved to another kind of register.",
        llvm: "DAGCombiner::visitBITCAST, hoistLogicOpWithSameOpcodeHands",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Bitcast, Opcode::Store],
        example: "%a = bitcast i32 %x to <32 x i1>\n%b = bitcast i32 %y to <32 x i1>\n%both = and <32 x i1> %a, %b\n\
                  %r = bitcast <32 x i1> %both to i32",
        apply: retype_logic,
        ..COMBINE
    },
    Rule {
        id: "dag.narrow",
        title: "Truncate first",
        why: "The low bits of this operation depend only on the low bits of its operands, and some of those cost \
              nothing to narrow. Narrower lanes fill fewer registers, and have more instructions.",
        llvm: "X86's combineTruncatedArithmetic",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Cast],
        example: "%product = mul <4 x i64> %x, %y\n%r = trunc <4 x i64> %product to <4 x i32>",
        apply: narrow,
        ..COMBINE
    },
    Rule {
        id: "dag.wide-lanes",
        title: "Shuffle wide lanes in pieces",
        why: "A lane of 128 bits is two neighbouring lanes of 64, which move together. Those fit vector registers, so \
              nothing is taken apart.",
        llvm: "DAGTypeLegalizer::ExpandOp_BUILD_VECTOR",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Shuffle],
        example: "%wide = bitcast <32 x i8> %v to <2 x i128>\n\
                  %swapped = shufflevector <2 x i128> %wide, <2 x i128> zeroinitializer, <2 x i32> <i32 1, i32 2>\n\
                  store <2 x i128> %swapped, ptr %p\n%r = bitcast <2 x i128> %swapped to <32 x i8>",
        apply: shuffle_in_pieces,
        ..COMBINE
    },
    Rule {
        id: "dag.mask-extend",
        title: "Let a mask do the extension",
        why: "The mask clears every bit that the extension would set or clear. What those bits hold before does not \
              matter, so the extension needs no instruction.",
        llvm: "DAGCombiner::visitZERO_EXTEND",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Binary],
        example: "%v = load <4 x i32>, ptr %p\n%r = extractelement <4 x i32> %v, i32 %lane",
        apply: mask_then_extend,
        ..COMBINE
    },
    Rule {
        id: "dag.single-lane",
        title: "Do a one-lane vector as a scalar",
        why: "A vector of one lane is its scalar, and so is the result. It arrives and leaves in general registers, \
              where it can stay.",
        llvm: "DAGTypeLegalizer::ScalarizeVectorResult",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Extract],
        example: "%r = or <1 x i64> %x, %y",
        apply: single_lane,
        ..COMBINE
    },
    Rule {
        id: "dag.stay-wide",
        title: "Work in the wider lanes",
        why: "The low bits of this operation depend only on the low bits of its operands, and the others are not \
              asked for. Done at the width that the values arrive and leave in, it needs no narrowing.",
        llvm: "DAGTypeLegalizer::PromoteIntRes_SimpleIntBinOp",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Cast],
        example: "%r = add <4 x i8> %x, %y",
        target: Target::Neon,
        apply: stay_wide,
        ..COMBINE
    },
];

fn merge_bitcasts(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, x, ty) = (cx.graph, cx.graph[root].operands[0], cx.graph[root].ty());
    if graph.ty(x) != ty && graph.bitcast(x).is_none() {
        return None;
    }
    let merged = cx.bitcast(x, ty);
    cx.replace(merged, note!("{} has the same bits as {}.", root, graph.bitcast(x).unwrap_or(x)))
}

fn extract_as(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, x, ty) = (cx.graph, cx.graph[root].operands[0], cx.graph[root].ty());
    let (vector, lane) = graph
        .extract(x)
        .filter(|&(vector, _)| !ty.is_vector() && graph.one_use(x) && graph.ty(vector).bits() == ty.bits())?;
    let retyped = cx.bitcast(vector, graph.ty(vector).of(ty));
    let value = cx.extract(retyped, lane);
    cx.replace(value, note!("Lane {} of {} is wanted as {}.", lane, vector, ty))
}

fn merge_resizes(cx: &mut Cx, root: NodeId) -> Answer {
    use Cast::*;
    let graph = cx.graph;
    let (outer, middle) = graph.any_cast(root.value())?;
    let (inner, x) = graph.any_cast(middle)?;
    let (from, through, to) = (graph.ty(x).bits(), graph.ty(middle).bits(), graph[root].ty().bits());
    let value = match (inner, outer) {
        (ZExt | SExt | AnyExt, Trunc | AnyExt) | (ZExt, ZExt | SExt) | (SExt, SExt) | (Trunc, Trunc) => {
            cx.resize(inner, x, to)
        }
        (Trunc, AnyExt) => cx.resize(AnyExt, x, to),
        (Trunc, ZExt) if bits::known(graph, x).max(from) <= ones(through) => cx.resize(ZExt, x, to),
        (Trunc, SExt) if bits::sign_bits(graph, x) > from - through => cx.resize(SExt, x, to),
        (Trunc, ZExt) if from == to && graph.ty(x).is_vector() => cx.binary_with(Binary::And, x, ones(through)),
        (Trunc, SExt) if from == to && graph.ty(x).is_vector() && from < 64 => {
            let high = cx.binary_with(Binary::Shl, x, from - through);
            cx.binary_with(Binary::AShr, high, from - through)
        }
        _ => return None,
    };
    cx.replace(value, note!("`{}` and then `{}` of {} come to {}.", inner.name(), outer.name(), x, value))
}

/// A vector whose lanes are not whole bytes, so that its bits must be unpacked.
fn is_packed(ty: Type) -> bool {
    ty.is_vector() && !ty.bits().is_multiple_of(8)
}

/// The bits of `value` in type `ty`, if they are to be had without a move between kinds of register.
fn as_type(cx: &mut Cx, value: Value, ty: Type, depth: u32) -> Option<Value> {
    let (graph, node) = (cx.graph, &cx.graph[value.node]);
    let is_alike = |other: Type| other == ty || !(other.is_vector() || ty.is_vector());
    match node.op {
        Op::Const(_) => Some(cx.bitcast(value, ty)),
        Op::Bitcast if is_alike(graph.ty(node.operands[0])) => Some(cx.bitcast(node.operands[0], ty)),
        Op::Load(_) if graph.one_use(value) && !is_packed(ty) => Some(cx.bitcast(value, ty)),
        Op::Binary(op) if op.is_bitwise() && graph.one_use(value) => {
            let depth = depth.checked_sub(1)?;
            let a = as_type(cx, node.operands[0], ty, depth)?;
            let b = as_type(cx, node.operands[1], ty, depth)?;
            Some(cx.binary(op, a, b))
        }
        _ => None,
    }
}

fn retype_logic(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    if let (&Op::Store(access), &[chain, value, address]) = (&node.op, &node.operands[..]) {
        let packed = Some(graph.ty(value)).filter(|&ty| is_packed(ty) && matches!(ty.size(), 8 | 16 | 32 | 64))?;
        let whole = as_type(cx, value, Type::int(packed.size()), 3)?;
        let store = cx.store(access, chain, whole, address);
        return cx.replace(store, note!("The lanes of {} need not be unpacked to be stored.", value));
    }
    let (logic, ty) = (node.operands[0], node.ty());
    let (op, ..) = graph.any_binary(logic)?;
    if !ty.is_int() || ty.is_vector() == graph.ty(logic).is_vector() {
        return None;
    }
    let value = as_type(cx, logic, ty, 3)?;
    cx.replace(value, note!("The `{}` of {} can be done on {}.", op, logic, ty))
}

/// The low bits of each lane, if they cost no truncation of a vector.
fn narrowed(cx: &mut Cx, value: Value, bits: u32, depth: u32) -> Option<Value> {
    let (graph, node) = (cx.graph, &cx.graph[value.node]);
    let ty = node.ty().with_bits(bits);
    match node.op {
        Op::Const(_) => Some(cx.cast(Cast::Trunc, value, ty)),
        Op::Cast(cast @ (Cast::ZExt | Cast::SExt | Cast::AnyExt)) if graph.ty(node.operands[0]).bits() <= bits => {
            Some(cx.resize(cast, node.operands[0], bits))
        }
        Op::Splat => {
            let scalar = cx.resize(Cast::Trunc, node.operands[0], bits);
            Some(cx.make(Op::Splat, ty, &[scalar]))
        }
        Op::Shuffle(_) if graph.one_use(value) => {
            let a = narrowed(cx, node.operands[0], bits, depth.checked_sub(1)?)?;
            let b = narrowed(cx, node.operands[1], bits, depth - 1)?;
            Some(cx.make(node.op.clone(), ty, &[a, b]))
        }
        _ => None,
    }
}

fn narrow(cx: &mut Cx, root: NodeId) -> Answer {
    use Binary::*;
    let (graph, ty, vectors) = (cx.graph, cx.graph[root].ty(), cx.target().vectors());
    let wide = graph.cast(root.value(), Cast::Trunc).filter(|_| ty.is_vector() && matches!(ty.bits(), 8 | 16 | 32))?;
    let why = note!("Only {} bits of each lane of {} are wanted.", ty.bits(), wide);
    if matches!(graph[wide.node].op, Op::Splat | Op::Shuffle(_)) {
        let value = narrowed(cx, wide, ty.bits(), 2)?;
        return cx.replace(value, why);
    }
    // usub.sat(zext a, b) → usub.sat(a, min(b, the greatest that fits))
    if let Some((a, b)) = graph.binary(wide, USubSat).filter(|_| graph.one_use(wide)) {
        let a = graph.cast(a, Cast::ZExt).filter(|&a| graph.ty(a) == ty)?;
        let fitting = cx.binary_with(UMin, b, ones(ty.bits()));
        let b = cx.resize(Cast::Trunc, fitting, ty.bits());
        let value = cx.binary(USubSat, a, b);
        return cx.replace(value, why);
    }
    let (op @ (Add | Sub | Mul | And | Or | Xor), a, b) = graph.any_binary(wide)? else { return None };
    let has = |ty: Type| !matches!(ty.bits(), 8 | 16 | 32 | 64) || cx.table().has_binary(op, vectors.register(ty));
    // Bytes may have no product, so it is made in the narrowest lanes that have one.
    let bits = [8, 16, 32].into_iter().find(|&bits| bits >= ty.bits() && has(ty.with_bits(bits)))?;
    let (was_slow, is_long) = (!has(graph.ty(wide)), graph.ty(wide).size() > vectors.most);
    let free = [a, b].map(|operand| narrowed(cx, operand, bits, 2));
    // A mask before a pack is what makes the pack a truncation.
    let gains = was_slow || (is_long && op != And && free.iter().any(Option::is_some));
    if !gains || bits >= graph.ty(wide).bits() || !graph.one_use(wide) {
        return None;
    }
    let [a, b] =
        [(free[0], a), (free[1], b)].map(|(free, wide)| free.unwrap_or_else(|| cx.resize(Cast::Trunc, wide, bits)));
    let result = cx.binary(op, a, b);
    let value = cx.resize(Cast::Trunc, result, ty.bits());
    cx.replace(value, why)
}

fn shuffle_in_pieces(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (a, b, mask) = graph.shuffle(root.value()).filter(|_| ty.bits() == 128)?;
    if [a, b].iter().any(|&operand| graph.bitcast(operand).is_none() && !graph.is_constant(operand)) {
        return None;
    }
    let [a, b] = [a, b].map(|operand| cx.as_lanes(operand, 64));
    let pieces = cx.shuffle(
        a,
        b,
        mask.iter().flat_map(|&lane| if lane == NO_LANE { [lane; 2] } else { [2 * lane, 2 * lane + 1] }),
    );
    let value = cx.bitcast(pieces, ty);
    cx.replace(value, note!("{} moves pairs of 64-bit lanes.", root))
}

/// The value in lanes of type `wide`, if it can be had from such lanes without narrowing any.
fn in_wide_lanes(cx: &mut Cx, value: Value, wide: Type, depth: u32) -> Option<Value> {
    use Binary::*;
    let (graph, node) = (cx.graph, &cx.graph[value.node]);
    let own = graph.ty(value).bits();
    let mut operand = |index: usize| {
        let of = wide.times(graph.ty(node.operands[index]).lanes());
        in_wide_lanes(cx, node.operands[index], of, depth.checked_sub(1).filter(|_| graph.one_use(value))?)
    };
    let operands: Values = match node.op {
        Op::Cast(Cast::Trunc) => return Some(node.operands[0]).filter(|&x| graph.ty(x) == wide),
        Op::Const(ref lanes) => {
            return Some(cx.constant(
                wide,
                lanes.iter().map(|&lane| {
                    lane.bits().map_or(lane, |bits| Lane::Bits(signed(bits, own) as u128 & ones(wide.bits())))
                }),
            ));
        }
        Op::Binary(Add | Sub | Mul | And | Or | Xor) | Op::Shuffle(_) => {
            [operand(0)?, operand(1)?].into_iter().collect()
        }
        Op::Select => [node.operands[0], operand(1)?, operand(2)?].into(),
        _ => return None,
    };
    Some(cx.make(node.op.clone(), wide, &operands))
}

fn stay_wide(cx: &mut Cx, root: NodeId) -> Answer {
    let (narrow, ty) = (cx.graph.cast(root.value(), Cast::AnyExt)?, cx.graph[root].ty());
    let wide = in_wide_lanes(cx, narrow, ty, 4).filter(|_| ty.is_vector())?;
    cx.replace(wide, note!("{} is computed in {} throughout.", narrow, ty))
}

fn mask_then_extend(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (wide, mask) = graph
        .binary_with(root.value(), Binary::And)
        .filter(|&(wide, mask)| graph.ty(wide) == Type::I64 && mask < 1 << 32)?;
    let (Cast::ZExt | Cast::SExt, x) = graph.any_cast(wide).filter(|_| graph.one_use(wide))? else { return None };
    let any = cx.cast(Cast::AnyExt, x, Type::I64);
    let masked = cx.binary_with(Binary::And, any, mask);
    cx.replace(masked, note!("{} keeps none of the bits that {} adds to {}.", root, wide, x))
}

fn single_lane(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (vector, _) = graph.extract(root.value()).filter(|&(vector, _)| graph.ty(vector).lanes() == 1)?;
    let node = Some(&graph[vector.node]).filter(|node| node.op.is_lanewise() && graph.one_use(vector))?;
    let source = graph.ty(node.operands[0]);
    let is_only_for_vectors = match node.op {
        Op::Cast(Cast::SSat | Cast::SUSat | Cast::USat) => true,
        Op::Cast(Cast::FpToSiSat | Cast::FpToUiSat) => {
            !cx.table().has(node.op.clone(), source.lane(), graph[root].ty())
        }
        _ => false,
    };
    if source.is_flags() || is_only_for_vectors {
        return None;
    }
    let operands: Values = node
        .operands
        .iter()
        .map(|&value| if graph.ty(value).is_vector() { cx.extract(value, 0) } else { value })
        .collect();
    let scalar = cx.make_with(node.op.clone(), node.flags, graph[root].ty(), &operands);
    cx.replace(scalar, note!("{} has one lane, and only that is wanted.", vector))
}
