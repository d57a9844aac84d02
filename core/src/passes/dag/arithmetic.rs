//! Cheaper arithmetic with constants.

use super::{COMBINE, EARLY};
use crate::analysis::bits;
use crate::isa::patterns::holder;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.gather-offset",
        title: "Gather constant offsets",
        why: "Integer addition can be regrouped freely. With the constants summed and added last, an address fits \
              the target's base-plus-offset form.",
        llvm: "DAGCombiner::reassociateOps",
        phases: EARLY,
        roots: &[Opcode::Binary],
        example: "%i = zext i4 %n to i64\n%q = getelementptr i8, ptr %p, i64 8\n%at = getelementptr i32, ptr %q, i64 %i\n\
                  %r = load i32, ptr %at",
        apply: gather_offset,
        ..COMBINE
    },
    Rule {
        id: "dag.multiply",
        title: "Multiply by shifting",
        why: "A constant that is a power of two, or the sum or difference of two, multiplies by shifts and one add or \
              subtract. That is done where it beats the target's multiplication.",
        llvm: "DAGCombiner::visitMUL, TargetLowering::decomposeMulByConstant",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Binary],
        example: "%r = mul <2 x i64> %x, splat (i64 17)",
        apply: multiply,
        ..COMBINE
    },
    Rule {
        id: "dag.few-bits",
        title: "Ask for few set bits without counting",
        why: "Subtracting one clears the lowest set bit, and sets those below it. That tells whether there is another \
              sooner than a count does, where no instruction counts.",
        llvm: "simplifySetCCWithCTPOP",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Compare],
        example: "%count = call <4 x i32> @llvm.ctpop.v4i32(<4 x i32> %x)\n%one = icmp eq <4 x i32> %count, splat (i32 1)\n\
                  %r = sext <4 x i1> %one to <4 x i32>",
        apply: few_bits,
        ..COMBINE
    },
];

fn gather_offset(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (op, a, b) = graph.any_binary(root.value())?;
    let ty = graph.ty(a);
    let is_address = || {
        graph
            .uses(root)
            .iter()
            .take(8)
            .any(|each| matches!(graph[each.user].op, Op::Load(_) | Op::Store(_) | Op::Binary(Add | Shl)))
    };
    let is_accessed =
        || graph.uses(root).iter().take(8).all(|each| matches!(graph[each.user].op, Op::Load(_) | Op::Store(_)));
    let value = match (op, graph.binary_with(a, Add), graph.number(b)) {
        _ if ty.is_vector() || !ty.is_int() => return None,
        (Sub, _, Some(number)) => cx.binary_with(Add, a, number.wrapping_neg()),
        (Or, _, Some(number))
            if ty == Type::I64
                && is_address()
                && (graph[root].flags.has(Flags::DISJOINT) || bits::known(graph, a).max(64) & number == 0) =>
        {
            cx.binary(Add, a, b)
        }
        (Add, Some((x, first)), Some(second)) => cx.binary_with(Add, x, first.wrapping_add(second)),
        (Shl, Some((x, offset)), Some(by @ ..=4))
            if ty == Type::I64 && graph.one_use(a) && is_address() && signed(offset, 64).abs() < 256 =>
        {
            let scaled = cx.binary(Shl, x, b);
            cx.binary_with(Add, scaled, offset << by)
        }
        (Add, _, None) if ty == Type::I64 && is_address() => {
            let with_offset = |(sum, other): (Value, Value)| {
                Some((graph.binary_with(sum, Add).filter(|_| graph.one_use(sum) || is_accessed())?, other))
            };
            let ((x, offset), other) = [(a, b), (b, a)].into_iter().find_map(with_offset)?;
            let sum = if other == b { cx.binary(Add, x, other) } else { cx.binary(Add, other, x) };
            cx.binary_with(Add, sum, offset)
        }
        _ => return None,
    };
    cx.replace(value, note!("{} becomes a sum whose last term is its whole constant part.", root))
}

/// How a factor is made of one or two powers of two.
#[derive(Clone, Copy, PartialEq)]
enum Recipe {
    Power,
    Sum,
    Difference,
    NegatedPower,
    NegatedSum,
}

/// The two shift counts with which `recipe` gives `factor`.
fn counts(recipe: Recipe, factor: u128, width: u32) -> Option<[u32; 2]> {
    let negated = factor.wrapping_neg() & ones(width);
    let lowest = factor & negated;
    let powers = match recipe {
        Recipe::Power => [factor, 1],
        Recipe::NegatedPower => [negated, 1],
        Recipe::Sum => [lowest, factor - lowest],
        Recipe::NegatedSum => [lowest, negated - lowest],
        Recipe::Difference if factor < sign_bit(width) => [factor + lowest, lowest],
        Recipe::Difference => [lowest, negated + lowest],
    };
    powers.iter().all(|power| power.is_power_of_two() && power.ilog2() < width).then(|| powers.map(u128::ilog2))
}

fn multiply(cx: &mut Cx, root: NodeId) -> Answer {
    use Recipe::*;
    let graph = cx.graph;
    let (x, constant) = graph.binary(root.value(), Mul)?;
    let (ty, lanes, uniform) = (graph.ty(x), graph.lanes(constant)?, graph.number(constant));
    let why = note!("Multiplying {} by {} takes only shifts, masks and sums.", x, constant);
    if lanes.iter().all(|lane| lane.bits().is_none_or(|factor| factor <= 1)) {
        let mask = cx.constant(ty, lanes.iter().map(|lane| Lane::Bits(lane.bits().unwrap_or(0) * ones(ty.bits()))));
        let value = cx.binary(And, x, mask);
        return cx.replace(value, why);
    }
    let (is_slow, shifts_lanes) = (!cx.table().has_binary(Mul, ty), cx.table().has_binary(Shl, ty));
    let recipes: &[Recipe] = match uniform {
        None if !(is_slow && shifts_lanes) => return None,
        _ if is_slow => &[Power, NegatedPower, Sum, Difference, NegatedSum],
        Some(3 | 5 | 9) if !ty.is_vector() => &[Sum],
        _ if graph.is_number(constant, -1) => &[NegatedPower],
        _ => &[Power],
    };
    let for_lane = |recipe, lane: &Lane| counts(recipe, lane.bits().or(uniform)?, ty.bits());
    let for_all =
        |&recipe: &Recipe| Some((recipe, lanes.iter().map(|lane| for_lane(recipe, lane)).collect::<Option<Vec<_>>>()?));
    let (recipe, counts) = recipes.iter().find_map(for_all)?;
    let [first, second] = [0, 1].map(|term| {
        let by = cx.constant(ty, counts.iter().map(|each| Lane::Bits(each[term].into())));
        if counts.iter().all(|each| each[term] == 0) { x } else { cx.binary(Shl, x, by) }
    });
    let value = match recipe {
        Power | NegatedPower => first,
        Sum | NegatedSum => cx.binary(Add, first, second),
        Difference => cx.binary(Sub, first, second),
    };
    let value = if matches!(recipe, NegatedPower | NegatedSum) { cx.negate(value) } else { value };
    cx.replace(value, why)
}

fn few_bits(cx: &mut Cx, root: NodeId) -> Answer {
    use Predicate as P;
    let graph = cx.graph;
    let (predicate, count, bound) = graph.comparison(root.value())?;
    let [x] = graph.operands_of(count, &Op::Unary(Unary::CtPop)).filter(|_| graph.one_use(count))?;
    let ty = graph.ty(x);
    let register =
        if ty.is_vector() { cx.target().vectors().register(ty.with_bits(ty.bits().max(8))) } else { holder(ty) };
    if ty.bits() < 2 || cx.table().has(Op::Unary(Unary::CtPop), register, register) {
        return None;
    }
    let below = cx.binary_with(Add, x, u128::MAX);
    let value = match (predicate, graph.number(bound)?) {
        // ctpop(x) < 2 → x & (x − 1) == 0
        (P::ULT, 2) | (P::UGT, 1) => {
            let (others, zero) = (cx.binary(And, x, below), cx.int(ty, 0));
            cx.compare(if predicate == P::ULT { P::EQ } else { P::NE }, others, zero)
        }
        // ctpop(x) == 1 → x ^ (x − 1) > x − 1
        (P::EQ | P::NE, 1) => {
            let changed = cx.binary(Xor, x, below);
            cx.compare(if predicate == P::EQ { P::UGT } else { P::ULE }, changed, below)
        }
        _ => return None,
    };
    cx.replace(value, note!("{} only asks whether {} has a second bit set.", root, x))
}
