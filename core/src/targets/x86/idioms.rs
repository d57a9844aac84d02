//! The patterns that one of SSE's special instructions computes: sums of distances, of products, and in turn.

use super::fused::IN_TURN;
use super::intrinsics::LEAST_WORD;
use super::operations::{ADD_SUBTRACT, MULTIPLY_ADD_PAIRS};
use super::{POPCNT, SSE41};
use crate::analysis::bits;
use crate::passes::dag::idioms::Narrow;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "x86.sum-distances",
        title: "Sum bytes, or their distances, eight at a time",
        why: "psadbw takes the distances between bytes and adds each eight of them, without overflow. With zeros for \
              one operand it adds the bytes themselves.",
        llvm: "X86's combineBasicSADPattern",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Reduce],
        example: "%wide = zext <16 x i8> %x to <16 x i32>\n%r = call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %wide)",
        apply: sum_distances,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.reduce-words",
        title: "Reduce in words",
        why: "SSE finds the least of eight unsigned words at once, and flipping bits turns every other order into that \
              one. Bytes are first combined in pairs, also for a product, which only words have.",
        llvm: "X86's combineMinMaxReduction, combineArithReduction",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Reduce],
        example: "%r = call i16 @llvm.vector.reduce.smax.v8i16(<8 x i16> %v)",
        apply: reduce_words,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.sum-products",
        title: "Multiply words and add neighbours",
        why: "The factors fit in 16 bits, and neighbouring products are added, or all are. pmaddwd does that with no \
              extension before it.",
        llvm: "X86's matchPMADDWD, combineAddOfPMADDWD",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Reduce, Opcode::Binary],
        example: "%a = sext <8 x i16> %x to <8 x i32>\n%b = sext <8 x i16> %y to <8 x i32>\n%p = mul <8 x i32> %a, %b\n\
                  %r = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %p)",
        apply: sum_products,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.add-subtract",
        title: "Subtract and add in turn",
        why: "The shuffle takes its lanes in turn from the difference and the sum of the same operands. One \
              instruction computes just those, and with FMA a product before them too.",
        llvm: "X86's combineShuffleToAddSubOrFMAddSub",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Shuffle],
        example: "%less = fsub <2 x double> %x, %y\n%more = fadd <2 x double> %x, %y\n\
                  %r = shufflevector <2 x double> %less, <2 x double> %more, <2 x i32> <i32 0, i32 3>",
        apply: add_subtract,
        ..Rule::OPTIONAL
    },
];

/// An operation that makes wider lanes, on each register of two vectors. The last is filled up with zeros.
fn on_registers(cx: &mut Cx, op: Simd, lane: Type, operands: [Value; 2]) -> Vec<Value> {
    let ty = cx.ty(operands[0]);
    let register = cx.target().vectors().register(ty);
    let apply = |first: usize| {
        let operands = operands.map(|vector| cx.run_of(vector, first, register.lanes()));
        cx.simd(op, register.recut(lane), &operands)
    };
    (0..ty.lanes()).step_by(register.lanes()).map(apply).collect()
}

/// The sum of the first `count` lanes of all these registers.
fn total(cx: &mut Cx, registers: Vec<Value>, count: usize) -> Option<Value> {
    let sums = registers.into_iter().reduce(|a, b| cx.binary(Add, a, b))?;
    let sums = cx.run_of(sums, 0, count.min(cx.ty(sums).lanes()));
    Some(if count == 1 { cx.extract(sums, 0) } else { cx.make(Op::Reduce(Add), cx.ty(sums).lane(), &[sums]) })
}

fn sum_distances(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [wide] = graph.operands_of(root.value(), &Op::Reduce(Add))?;
    let narrow = graph.cast(wide, Cast::ZExt)?;
    let (source, width) = (graph.ty(narrow), graph[root].ty().bits());
    if let Some(count) = count_flags(cx, narrow) {
        let count = cx.resize(Cast::ZExt, count, width);
        return cx.replace(count, note!("{} counts the flags that are set.", root));
    }
    if !matches!((source.bits(), source.lanes()), (8, 4..) | (1, 16..)) {
        return None;
    }
    let bytes = cx.resize(Cast::ZExt, narrow, 8);
    let operands = graph.operands_of(bytes, &Op::Binary(UDistance)).unwrap_or_else(|| [bytes, cx.int(cx.ty(bytes), 0)]);
    let registers = on_registers(cx, Simd::SumDistances, Type::I64, operands);
    let sum = total(cx, registers, source.lanes().div_ceil(8))?;
    let sum = cx.resize(Cast::ZExt, sum, width);
    cx.replace(sum, note!("{} is the sum of the lanes of {}.", root, narrow))
}

/// The number of flags that are set, where one instruction counts bits.
fn count_flags(cx: &mut Cx, flags: Value) -> Option<Value> {
    let count = cx.ty(flags).lanes() as u32;
    if cx.ty(flags).bits() != 1 || !cx.target().has(POPCNT) || !(2..=64).contains(&count) {
        return None;
    }
    let bits = cx.bitcast(flags, Type::int(count));
    let word = cx.resize(Cast::ZExt, bits, count.next_power_of_two().max(32));
    Some(cx.unary(Unary::CtPop, word))
}

fn reduce_words(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (&Op::Reduce(op), &[source]) = (&node.op, &node.operands[..]) else { return None };
    let ty = Some(graph.ty(source)).filter(|ty| matches!(ty.bits(), 8 | 16) && ty.lanes().is_power_of_two())?;
    let why = note!("The lanes of {} are reduced as words.", source);
    if op == Mul && ty.bits() == 8 && ty.lanes() >= 4 {
        // Only the low byte of each product counts.
        let words = cx.as_lanes(source, 16);
        let odd = cx.binary_with(LShr, words, 8u8);
        let pairs = cx.binary(Mul, words, odd);
        let product = cx.make(Op::Reduce(Mul), Type::I16, &[pairs]);
        let value = cx.resize(Cast::Trunc, product, 8);
        return cx.replace(value, why);
    }
    let flip = match op {
        UMin => 0,
        UMax => u128::MAX,
        SMin => sign_bit(ty.bits()),
        SMax => !sign_bit(ty.bits()),
        _ => return None,
    };
    if ty.size() < SEGMENT.size() || !cx.target().has(SSE41) {
        return None;
    }
    let register = cx.fold_halves(op, source, SEGMENT.size());
    let flipped = cx.binary_with(Xor, register, flip);
    let mut words = cx.as_lanes(flipped, 16);
    if ty.bits() == 8 {
        let odd = cx.binary_with(LShr, words, 8u8);
        let odd = cx.as_lanes(odd, 8);
        let lesser = cx.binary(UMin, flipped, odd);
        words = cx.as_lanes(lesser, 16);
    }
    let least = cx.simd(LEAST_WORD.simd(), cx.ty(words), &[words]);
    let least = cx.extract(least, 0);
    let least = cx.resize(Cast::Trunc, least, ty.bits());
    let value = cx.binary_with(Xor, least, flip);
    cx.replace(value, why)
}

/// The factors of a product of 32-bit lanes, as signed words.
fn words(cx: &mut Cx, product: Value) -> Option<[Value; 2]> {
    let graph = cx.graph;
    let (a, b) = graph.binary(product, Mul).filter(|_| graph.ty(product).bits() == 32)?;
    let narrow = Narrow::of(graph, a, b).filter(|narrow| narrow.bits <= 16)?;
    [a, b].iter().all(|&factor| bits::sign_bits(graph, factor) > 16).then(|| narrow.at(cx, 16))
}

/// The vector of which `x` and `y` are the even and the odd lanes, either way round.
fn dealt(graph: &Graph, x: Value, y: Value) -> Option<Value> {
    let ((whole, _, first), (other, _, second)) = (graph.shuffle(x)?, graph.shuffle(y)?);
    let is_pair = |lane: usize| first[lane] >= 0 && first[lane] as usize / 2 == lane && first[lane] ^ second[lane] == 1;
    let is_dealt = whole == other && graph.ty(whole).lanes() == 2 * first.len() && (0..first.len()).all(is_pair);
    is_dealt.then_some(whole)
}

/// For `sext(even a) × sext(even b) + sext(odd a) × sext(odd b)`, the words `a` and `b`.
fn dealt_factors(graph: &Graph, x: Value, y: Value) -> Option<[Value; 2]> {
    let factors = |product| {
        let (a, b) = graph.binary(product, Mul)?;
        Some([graph.cast(a, Cast::SExt)?, graph.cast(b, Cast::SExt)?])
    };
    let ([a, b], [c, d]) = (factors(x)?, factors(y)?);
    let is_matched =
        graph.ty(a).bits() == 16 && graph.ty(a) == graph.ty(b) && graph.shuffle(a)?.2 == graph.shuffle(b)?.2;
    let wholes = [[c, d], [d, c]].into_iter().find_map(|[c, d]| Some([dealt(graph, a, c)?, dealt(graph, b, d)?]));
    wholes.filter(|_| is_matched)
}

fn sum_products(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    if ty.bits() != 32 {
        return None;
    }
    let why = note!("{} adds the products of neighbouring words.", root);
    if let Some([product]) = graph.operands_of(root.value(), &Op::Reduce(Add)) {
        let factors = words(cx, product).filter(|_| graph.one_use(product))?;
        let registers = on_registers(cx, MULTIPLY_ADD_PAIRS.simd(), Type::I32, factors);
        let sum = total(cx, registers, graph.ty(product).lanes().div_ceil(2))?;
        return cx.replace(sum, why);
    }
    let (x, y) = graph.binary(root.value(), Add).filter(|_| ty.is_vector())?;
    let factors = dealt_factors(graph, x, y).or_else(|| words(cx, dealt(graph, x, y)?))?;
    let mut sums = cx.poison(ty);
    for (index, register) in on_registers(cx, MULTIPLY_ADD_PAIRS.simd(), Type::I32, factors).into_iter().enumerate() {
        let count = cx.ty(register).lanes();
        sums = cx.with_run(sums, register, index * count, count);
    }
    cx.replace(sums, why)
}

fn add_subtract(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (x, y, mask) =
        graph.shuffle(root.value()).filter(|&(x, y, _)| ty.is_float() && graph.one_use(x) && graph.one_use(y))?;
    let takes_turns = |first: usize| {
        let from = |lane: usize| (lane + (lane + first) % 2 * ty.lanes()) as i32;
        (0..ty.lanes()).all(|lane| mask[lane] == NO_LANE || mask[lane] == from(lane))
    };
    let (even, odd) = if takes_turns(0) { (x, y) } else { takes_turns(1).then_some((y, x))? };
    let value = fused_in_turn(cx, even, odd).or_else(|| {
        let (a, b) =
            operands_of_both(graph, even, odd).filter(|_| cx.table().has(Op::Simd(ADD_SUBTRACT.simd()), ty, ty))?;
        Some(cx.simd(ADD_SUBTRACT.simd(), ty, &[a, b]))
    })?;
    cx.replace(value, note!("{} takes {} and {} in turn.", root, even, odd))
}

/// `a` and `b`, for `a − b` and `a + b`.
fn operands_of_both(graph: &Graph, difference: Value, sum: Value) -> Option<(Value, Value)> {
    let (a, b) = graph.binary(difference, FSub)?;
    [(a, b), (b, a)].contains(&graph.binary(sum, FAdd)?).then_some((a, b))
}

/// `[a, b, c]`, for `a × b − c` and `a × b + c` that may be rounded once.
fn fused_operands(graph: &Graph, difference: Value, sum: Value) -> Option<[Value; 3]> {
    let fused = Op::Ternary(Ternary::Fma);
    if let Some([a, b, c]) = graph.operands_of(sum, &fused) {
        let [x, y, negated] = graph.operands_of(difference, &fused)?;
        let is_opposite = (x, y) == (a, b) && graph.operands_of(negated, &Op::Unary(Unary::FNeg)) == Some([c]);
        return is_opposite.then_some([a, b, c]);
    }
    let (product, c) = operands_of_both(graph, difference, sum)?;
    let (a, b) = graph.binary(product, FMul).filter(|_| graph.uses(product.node).len() == 2)?;
    [product, difference, sum].iter().all(|value| graph[value.node].flags.has(Flags::CONTRACT)).then_some([a, b, c])
}

fn fused_in_turn(cx: &mut Cx, even: Value, odd: Value) -> Option<Value> {
    let (graph, ty) = (cx.graph, cx.ty(even));
    if !cx.table().has(Op::Simd(IN_TURN.simd()), ty, ty) {
        return None;
    }
    let operands = fused_operands(graph, even, odd).or_else(|| {
        let [a, b, c] = fused_operands(graph, odd, even)?;
        Some([a, b, cx.unary(Unary::FNeg, c)])
    })?;
    Some(cx.simd(IN_TURN.simd(), ty, &operands))
}
