//! Products and sums whose results are wider than their operands.

use super::NEON_RULE;
use super::features::DOTPROD;
use super::intrinsics::{add_across_long, dot_product};
use super::vector::{INTEGERS, half, whole};
use crate::analysis::bits;
use crate::isa::Table;
use crate::passes::dag::idioms::Narrow;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "neon.long-multiply",
        title: "Multiply narrow factors into wide lanes",
        why: "Both factors fit in half the width, so their product is the long product of their low halves. That needs \
              no extension first, and is the only product that NEON has for 64-bit lanes.",
        llvm: "AArch64's selectUmullSmull",
        phases: &[Phase::Combine2, Phase::LegaliseOps],
        roots: &[Opcode::Binary],
        example: "%wide = zext <2 x i32> %x to <2 x i64>\n%r = mul <2 x i64> %wide, splat (i64 1000)",
        apply: long_multiply,
        ..NEON_RULE
    },
    Rule {
        id: "neon.dot",
        title: "Sum products of bytes with a dot product",
        why: "All the products are added, so they may be added in fours first. One instruction does that for sixteen \
              pairs of bytes, and adds the sums to those so far.",
        llvm: "AArch64's performVecReduceAddCombine",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Reduce],
        example: "define i32 @f(<16 x i8> %x, <16 x i8> %y) \"target-features\"=\"+dotprod\" {\n\
                  %a = zext <16 x i8> %x to <16 x i32>\n%b = zext <16 x i8> %y to <16 x i32>\n%p = mul <16 x i32> %a, %b\n\
                  %r = call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %p)\nret i32 %r\n}",
        apply: dot,
        ..NEON_RULE
    },
    Rule {
        id: "neon.long-sum",
        title: "Sum lanes while extending them",
        why: "The sum of the lanes fits in twice their width, so extending it gives the sum of the extended lanes. One \
              instruction does that for a whole register.",
        llvm: "AArch64's performVecReduceAddCombine",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Reduce],
        example: "%wide = zext <16 x i8> %x to <16 x i32>\n%r = call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %wide)",
        apply: long_sum,
        ..NEON_RULE
    },
];

const fn long(detail: &'static str, meaning: Definition) -> Operation {
    Operation { commutes: true, ..Operation::new("mull", detail, meaning) }
}

/// `[a, b]`: the products of the lanes of one half. By sign, then by half.
static LONG_PRODUCTS: [[Operation; 2]; 2] = [
    [
        long("zext, low half", |ty, x| long_product(Cast::ZExt, 0, ty, x)),
        long("zext, high half", |ty, x| long_product(Cast::ZExt, ty.lanes(), ty, x)),
    ],
    [
        long("sext, low half", |ty, x| long_product(Cast::SExt, 0, ty, x)),
        long("sext, high half", |ty, x| long_product(Cast::SExt, ty.lanes(), ty, x)),
    ],
];

fn long_product(extension: Cast, first: usize, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands).map(|narrow| simd(Simd::Extend(extension, first as u8), ty, [narrow]));
    binary(Mul, a, b)
}

pub fn rows(table: &mut Table) {
    for (sign, halves) in ['u', 's'].into_iter().zip(&LONG_PRODUCTS) {
        for (&narrow, &wide) in INTEGERS.iter().zip(&INTEGERS[1..]) {
            for (operation, (high, from)) in halves.iter().zip([("", half(narrow)), ("2", whole(narrow))]) {
                let (to, product) =
                    (whole(wide), |slot| own(operation, wide, [reg(slot, narrow), reg(slot + 1, narrow)]));
                table.add(format!("{sign}mull{high} $d{to}, $0{from}, $1{from}"), product(0));
                for (op, name) in [(Add, "mlal"), (Sub, "mlsl")] {
                    let text = format!("{sign}{name}{high} $d{to}, $1{from}, $2{from}");
                    table.add(text, binary(op, reg(0, wide), product(1))).tied(0);
                }
            }
        }
    }
}

/// For an extension to twice the width: the narrow vector, and which half of it is extended.
fn extended_half(graph: &Graph, value: Value) -> Option<(Value, usize)> {
    let node = &graph[value.node];
    let Op::Simd(Simd::Extend(Cast::ZExt | Cast::SExt, first)) = node.op else { return None };
    let (narrow, count) = (node.operands[0], node.ty().lanes());
    (graph.ty(narrow).lanes() == 2 * count && usize::from(first).is_multiple_of(count))
        .then_some((narrow, usize::from(first) / count))
}

/// A vector that has the low halves of the lanes of `value` in its half `half`, if that takes no further instruction.
fn narrow_factor(cx: &mut Cx, value: Value, half: usize) -> Option<Value> {
    let (graph, node) = (cx.graph, &cx.graph[value.node]);
    let (count, ty) = (node.ty().lanes(), node.ty().recut(Type::int(node.ty().bits() / 2)));
    if let Some((narrow, own_half)) = extended_half(graph, value) {
        return (own_half == half).then_some(narrow);
    }
    if let Op::Const(lanes) = &node.op {
        let low_half = |lane: &Lane| Lane::Bits(lane.bits().unwrap_or(0) & ones(ty.bits()));
        return Some(cx.constant(ty, lanes.iter().chain(lanes.iter()).map(low_half)));
    }
    // It is made where the wide one was, which may be before a loop.
    cx.at(value.node);
    match &node.op {
        Op::Splat => {
            let scalar = cx.resize(Cast::Trunc, node.operands[0], holder(ty).bits());
            Some(cx.make(Op::Splat, ty, &[scalar]))
        }
        Op::Shuffle(mask) if mask.iter().all(|&lane| (0..count as i32).contains(&lane)) => {
            let (narrow, own_half) = extended_half(graph, node.operands[0])?;
            let is_splat = mask.iter().all(|&lane| lane == mask[0]);
            let from = |lane: usize| {
                if is_splat || lane / count == half { mask[lane % count] + (own_half * count) as i32 } else { NO_LANE }
            };
            Some(cx.permute(narrow, (0..2 * count).map(from)))
        }
        &Op::Simd(Simd::Extend(cast @ (Cast::ZExt | Cast::SExt), first))
            if usize::from(first) % (2 * count) == half * count =>
        {
            Some(cx.simd(Simd::Extend(cast, first - (half * count) as u8), ty, &node.operands))
        }
        _ => None,
    }
}

fn long_multiply(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (a, b) = graph.binary(root.value(), Mul).filter(|_| ty.is_vector() && ty.bits() > 8)?;
    let (width, halves) = (ty.bits(), [a, b].map(|factor| extended_half(graph, factor).map(|(_, half)| half)));
    // Two extensions of the same kind are a row of the table already.
    if graph[a.node].op == graph[b.node].op && halves[0].is_some() && halves[1].is_some() {
        return None;
    }
    if width < 64 && halves == [None; 2] {
        return None;
    }
    let is_signed = ![a, b].iter().all(|&factor| bits::known(graph, factor).leading_zeros(width) >= width / 2);
    if is_signed && ![a, b].iter().all(|&factor| bits::sign_bits(graph, factor) > width / 2) {
        return None;
    }
    let half = halves[0].or(halves[1]).unwrap_or(0);
    let free = [a, b].map(|factor| narrow_factor(cx, factor, half));
    cx.at(root);
    if width < 64 && free.contains(&None) {
        return None;
    }
    let narrow = ty.recut(Type::int(width / 2));
    let factors = [(free[0], a), (free[1], b)]
        .map(|(free, wide)| free.unwrap_or_else(|| cx.simd(Simd::Pack(Cast::Trunc), narrow, &[wide, wide])));
    let product = cx.simd(LONG_PRODUCTS[usize::from(is_signed)][half].simd(), ty, &factors);
    cx.replace(product, note!("{} and {} both fit in {} bits.", a, b, width / 2))
}

fn dot(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [terms] = graph.operands_of(root.value(), &Op::Reduce(Add)).filter(|_| cx.target().has(DOTPROD))?;
    let (outer, product) = graph.any_cast(terms).map_or((None, terms), |(cast, product)| (Some(cast), product));
    let (a, b) =
        graph.binary(product, Mul).filter(|_| graph[root].ty() == Type::I32 && graph.ty(product).bits() >= 16)?;
    let narrow = Narrow::of(graph, a, b)
        .filter(|narrow| narrow.bits == 8 && outer.is_none_or(|cast| cast == narrow.extension))?;
    let (bytes, mut sums) = (narrow.at(cx, 8), cx.int(V4I32, 0));
    for first in (0..graph.ty(a).lanes()).step_by(V16I8.lanes()) {
        let [a, b] = bytes.map(|vector| cx.run_of(vector, first, V16I8.lanes()));
        sums = cx.simd(dot_product(narrow.extension), V4I32, &[sums, a, b]);
    }
    let total = cx.make(Op::Reduce(Add), Type::I32, &[sums]);
    cx.replace(total, note!("{} is the dot product of {} and {}.", root, a, b))
}

fn long_sum(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [wide] = graph.operands_of(root.value(), &Op::Reduce(Add))?;
    let (cast @ (Cast::ZExt | Cast::SExt), x) = graph.any_cast(wide)? else { return None };
    let (narrow, ty) = (graph.ty(x), graph[root].ty());
    // With more lanes, the sums might not fit.
    let fits = narrow.size() >= super::VECTOR_BITS && narrow.lanes() <= 256;
    if !fits || !matches!(narrow.bits(), 8 | 16 | 32) || ty.bits() < 2 * narrow.bits() {
        return None;
    }
    let (count, doubled) = (vector_of(narrow).lanes(), vector_of(Type::int(2 * narrow.bits())));
    let sum = if narrow.lanes() == count {
        let sum = cx.simd(add_across_long(cast), doubled, &[x]);
        cx.extract(sum, 0)
    } else {
        let pairs = |first: usize| {
            let register = cx.run_of(x, first, count);
            cx.simd(Simd::AddPairsLong(cast), doubled, &[register])
        };
        let pairs: Values = (0..narrow.lanes()).step_by(count).map(pairs).collect();
        let sums = pairs.into_iter().reduce(|a, b| cx.binary(Add, a, b))?;
        cx.make(Op::Reduce(Add), doubled.lane(), &[sums])
    };
    let sum = cx.resize(cast, sum, ty.bits());
    cx.replace(sum, note!("The lanes of {} are summed as they are, into twice their width.", x))
}
