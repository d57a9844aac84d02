//! Changing the width of lanes, and gathering from all of them.

use crate::analysis::bits;
use crate::passes::operations::{EXPAND, expand, integer};
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "x86.pack",
        title: "Truncate by packing",
        why: "A saturating pack is a truncation if every lane fits, which known bits may show and a mask can ensure. \
              One pack narrows two registers at once.",
        llvm: "X86's truncateVectorWithPACK",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Simd],
        example: "%r = trunc <16 x i16> %x to <16 x i8>",
        apply: pack,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.pack-converted",
        title: "Narrow converted floats with saturation",
        why: "The conversion is undefined unless the number fits the narrow lanes. So a saturating pack is as good as a \
              truncation, and needs no mask before it.",
        llvm: "X86's ReplaceNodeResults for FP_TO_SINT",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Cast],
        example: "%r = fptosi <8 x float> %x to <8 x i16>",
        apply: pack_converted,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.sign-extend",
        title: "Sign-extend by unpacking",
        why: "Unpacking puts each lane at the top of a wider one, and an arithmetic shift brings it down with its \
              sign. SSE2 has no instruction that extends.",
        llvm: "X86's LowerEXTEND_VECTOR_INREG",
        roots: &[Opcode::Simd],
        example: "%r = sext <4 x i16> %x to <4 x i32>",
        target: Target::Sse2,
        apply: |cx, root| expand(cx, root, "the lanes are unpacked and their signs spread", sign_extend),
        ..EXPAND
    },
    Rule {
        id: "x86.gather-lanes",
        title: "Gather from all lanes at once",
        why: "The sum of distances from zero is the sum of eight bytes, and packing words keeps their signs. Each \
              leads to an instruction that reads all lanes.",
        llvm: "X86's combineArithReduction, combineBitcastvxi1",
        roots: &[Opcode::Simd],
        example: "%r = call i8 @llvm.vector.reduce.add.v16i8(<16 x i8> %v)",
        apply: |cx, root| expand(cx, root, "an instruction on bytes stands in", gather),
        ..EXPAND
    },
];

/// The halves that a truncating pack with one use narrows.
fn packed(graph: &Graph, value: Value) -> Option<[Value; 2]> {
    graph.operands_of(value, &Op::Simd(Simd::Pack(Cast::Trunc)))
}

fn pack(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let halves = packed(graph, root.value()).filter(|_| ty.bits() <= 16)?;
    let (wide, width) = (graph.ty(halves[0]), ty.bits());
    let defined = || halves.into_iter().filter(|&half| !graph.is_undefined(half));
    let has_unsigned = cx.table().has(Op::Simd(Simd::Pack(Cast::SUSat)), wide, ty);
    // If the result is packed again, only bytes are left in the end, and one mask serves both stages.
    let goes_on = graph.only_user(root.value()).and_then(|user| packed(graph, user.value())).is_some();
    let (cast, halves) = if defined().all(|half| bits::sign_bits(graph, half) > width) {
        (Cast::SSat, halves)
    } else if has_unsigned && defined().all(|half| bits::known(graph, half).leading_zeros(2 * width) >= width) {
        (Cast::SUSat, halves)
    } else if goes_on || (defined().count() == 1 && (width == 16 || cx.target().has(super::SSSE3))) {
        return None;
    } else if let (Some([a, b]), 8) = (packed(graph, halves[0]).filter(|_| graph.one_use(halves[0])), width) {
        let [c, d] = packed(graph, halves[1]).unwrap_or([a, b].map(|_| cx.poison(graph.ty(a))));
        let mut narrow = |pair: [Value; 2]| {
            let bytes = pair.map(|part| {
                if graph.def(part).is_none() || graph.is_undefined(part) {
                    part
                } else {
                    cx.binary_with(And, part, 255u8)
                }
            });
            cx.simd(Simd::Pack(Cast::SSat), wide, &bytes)
        };
        let low = narrow([a, b]);
        (
            Cast::SUSat,
            [
                low,
                if packed(graph, halves[1]).is_some() { narrow([c, d]) } else { cx.binary_with(And, halves[1], 255u8) },
            ],
        )
    } else if has_unsigned {
        (Cast::SUSat, halves.map(|half| cx.binary_with(And, half, ones(width))))
    } else {
        (
            Cast::SSat,
            halves.map(|half| {
                let raised = cx.binary_with(Shl, half, width);
                cx.binary_with(AShr, raised, width)
            }),
        )
    };
    let narrowed = cx.simd(Simd::Pack(cast), ty, &halves);
    cx.replace(
        narrowed,
        note!("The lanes that {} narrows fit in {} bits, or are made to, so saturating changes none.", root, width),
    )
}

fn pack_converted(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (cast @ (Cast::FpToSi | Cast::FpToUi), x) = graph.any_cast(root.value())? else { return None };
    let last = if cast == Cast::FpToSi { Cast::SSat } else { Cast::SUSat };
    let has_pack = || cx.table().has(Op::Simd(Simd::Pack(last)), vector_of(Type::int(2 * ty.bits())), vector_of(ty));
    if ty.lanes() < 2 || !matches!(ty.bits(), 8 | 16) || !has_pack() {
        return None;
    }
    let mut value = cx.cast(Cast::FpToSi, x, ty.with_bits(32));
    if ty.bits() == 8 {
        value = cx.cast(Cast::SSat, value, ty.with_bits(16));
    }
    let value = cx.cast(last, value, ty);
    cx.replace(value, note!("Wherever {} is defined, it fits in {} bits.", root, ty.bits()))
}

fn sign_extend(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (&Op::Simd(Simd::Extend(Cast::SExt, first)), x, ty) = (&node.op, node.operands[0], node.ty()) else {
        return None;
    };
    let source = cx.ty(x);
    let (ratio, count, first) = ((ty.bits() / source.bits()) as i32, source.lanes() as i32, i32::from(first));
    let has_extend = cx.table().has(Op::Simd(Simd::Extend(Cast::SExt, 0)), source, ty);
    let spread = if source.size() != ty.size() {
        return None;
    } else if bits::sign_bits(cx.graph, x) == source.bits() {
        cx.permute(x, (0..count).map(|lane| first + lane / ratio))
    } else if has_extend || (ty.bits() == 64 && ratio > 2) {
        return None;
    } else if ty.bits() == 64 {
        let sign = integer::sign(cx, x);
        cx.shuffle(x, sign, [0, 4, 1, 5].map(|lane| first + lane))
    } else {
        let raised = cx
            .permute(x, (0..count).map(|lane| if lane % ratio == ratio - 1 { first + lane / ratio } else { NO_LANE }));
        let raised = cx.bitcast(raised, ty);
        cx.binary_with(AShr, raised, ty.bits() - source.bits())
    };
    Some(cx.bitcast(spread, ty))
}

fn gather(cx: &mut Cx, node: &Node) -> Option<Value> {
    let (x, ty) = (node.operands[0], cx.ty(node.operands[0]));
    let zero = cx.int(ty, 0);
    Some(match (&node.op, ty) {
        (Op::Simd(Simd::SignMask), V8I16) => {
            let nothing = cx.poison(ty);
            let bytes = cx.simd(Simd::Pack(Cast::SSat), V16I8, &[x, nothing]);
            let signs = cx.simd(Simd::SignMask, Type::I32, &[bytes]);
            cx.binary_with(And, signs, 255u8)
        }
        (Op::Simd(Simd::SignMask), _) if ty.bits() == 16 => {
            let halves = [0, 1].map(|index| cx.half(x, index));
            let bytes = cx.simd(Simd::Pack(Cast::SSat), V16I8, &halves);
            cx.simd(Simd::SignMask, Type::I32, &[bytes])
        }
        (&Op::Simd(Simd::ReduceLow(Add, count @ (4 | 8))), V16I8) => {
            let bytes = if count == 8 {
                x
            } else {
                cx.shuffle(x, zero, (0..16).map(|lane| [lane, 16, NO_LANE, NO_LANE][lane as usize / 4]))
            };
            let sums = cx.simd(Simd::SumDistances, V2I64, &[bytes, zero]);
            cx.bitcast(sums, ty)
        }
        _ => return None,
    })
}
