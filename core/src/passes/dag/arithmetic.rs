//! Cheaper arithmetic with constants.

use super::{COMBINE, EARLY};
use crate::analysis::bits;
use crate::passes::operations::integer::sign;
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
        id: "dag.divide",
        title: "Divide by multiplying",
        why: "Multiplying by a rounded-up reciprocal and keeping the high half gives the exact quotient for every \
              dividend (Granlund and Montgomery). It is several times as fast as a division, and exists for vectors.",
        llvm: "TargetLowering::BuildUDIV, BuildSDIV",
        phases: EARLY,
        roots: &[Opcode::Binary],
        example: "%r = udiv <4 x i32> %x, splat (i32 7)",
        apply: divide,
        ..COMBINE
    },
    Rule {
        id: "dag.fuse",
        title: "Fuse a multiplication with an addition",
        why: "Both operations have `contract`, which allows one rounding in place of two. The target does both in one \
              instruction.",
        llvm: "DAGCombiner::visitFADDForFMACombine, visitFSUBForFMACombine",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Binary],
        example: "%product = fmul contract <4 x float> %x, %y\n%r = fadd contract <4 x float> %product, %z",
        target: Target::Avx2,
        apply: fuse,
        ..COMBINE
    },
];

// a × b + c → fma(a, b, c); a × b − c → fma(a, b, −c); c − a × b → fma(−a, b, c)
fn fuse(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (op @ (FAdd | FSub), x, y) = graph.any_binary(root.value())? else { return None };
    let (fused, flags) = (Op::Ternary(Ternary::Fma), graph[root].flags);
    if !flags.has(Flags::CONTRACT) || !cx.table().has(fused.clone(), ty, ty) {
        return None;
    }
    let can_fuse = |&value: &Value| {
        let node = &graph[value.node];
        node.op == Op::Binary(FMul)
            && node.flags.has(Flags::CONTRACT)
            && node.block == graph[root].block
            && graph.one_use(value)
    };
    let product = [x, y].into_iter().find(can_fuse)?;
    let (mut a, b) = graph.binary(product, FMul)?;
    let mut addend = if product == x { y } else { x };
    if op == FSub {
        let negated = if product == x { &mut addend } else { &mut a };
        *negated = cx.unary(Unary::FNeg, *negated);
    }
    let value = cx.make_with(fused, flags & graph[product.node].flags, ty, &[a, b, addend]);
    cx.replace(value, note!("{} may take {} unrounded.", root, product))
}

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

fn divide(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (op, x, constant) = graph.any_binary(root.value()).filter(|found| found.0.can_trap())?;
    let (ty, divisor) = (graph.ty(x), graph.number(constant).filter(|&divisor| divisor > 1)?);
    // A vector is dealt with before it is taken apart, and a scalar once it has a legal type.
    let fits = if ty.is_vector() { matches!(ty.bits(), 8 | 16 | 32 | 64) } else { cx.setting.phase == Phase::Combine2 };
    let signed_divisor = signed(divisor, ty.bits());
    let (is_signed, size) =
        if matches!(op, SDiv | SRem) { (true, signed_divisor.unsigned_abs()) } else { (false, divisor) };
    if !fits || (ty.is_vector() && ty.bits() == 64 && !size.is_power_of_two() && !cx.table().has_binary(UMulHigh, ty)) {
        return None;
    }
    let mut value = if is_signed { signed_quotient(cx, x, size) } else { unsigned_quotient(cx, x, size) };
    match op {
        URem if size.is_power_of_two() => value = cx.binary_with(And, x, size - 1),
        URem | SRem => {
            let taken = cx.binary_with(Mul, value, size);
            value = cx.binary(Sub, x, taken);
        }
        SDiv if signed_divisor < 0 => value = cx.negate(value),
        _ => {}
    }
    cx.replace(value, note!("`{}` of {} by {} needs no division.", op, x, constant))
}

/// `2^power / divisor` rounded up, and by how much its product with the divisor overshoots.
fn reciprocal(power: u32, divisor: u128) -> (u128, u128) {
    let factor = ones(power) / divisor + 1;
    (factor, factor.wrapping_mul(divisor) & ones(power))
}

fn unsigned_quotient(cx: &mut Cx, x: Value, divisor: u128) -> Value {
    let (width, shift) = (cx.ty(x).bits(), divisor.ilog2());
    if divisor.is_power_of_two() {
        return cx.binary_with(LShr, x, shift);
    }
    let (factor, error) = reciprocal(width + shift, divisor);
    let spare = bits::known(cx.graph, x).leading_zeros(width);
    let scaled = if error <= 1 << (shift + spare).min(127) {
        cx.binary_with(UMulHigh, x, factor)
    } else {
        // The factor needs one bit more than a lane has. That bit stands for x itself, added without overflow.
        let high = cx.binary_with(UMulHigh, x, reciprocal(width + shift + 1, divisor).0);
        let rest = cx.binary(Sub, x, high);
        let half = cx.binary_with(LShr, rest, 1u8);
        cx.binary(Add, half, high)
    };
    cx.binary_with(LShr, scaled, shift)
}

fn signed_quotient(cx: &mut Cx, x: Value, size: u128) -> Value {
    let (width, shift) = (cx.ty(x).bits(), size.ilog2());
    if size == 1 {
        return x;
    }
    if size.is_power_of_two() {
        let sign = if shift == 1 { x } else { sign(cx, x) };
        let bias = cx.binary_with(LShr, sign, width - shift);
        let biased = cx.binary(Add, x, bias);
        return cx.binary_with(AShr, biased, shift);
    }
    let is_exact = |&shift: &u32| reciprocal(width + shift, size).1 <= 2 << shift;
    let shift = (0..shift).find(is_exact).unwrap_or(shift);
    let factor = reciprocal(width + shift, size).0;
    let mut scaled = cx.binary_with(SMulHigh, x, factor);
    if factor >= sign_bit(width) {
        scaled = cx.binary(Add, scaled, x);
    }
    let (floor, negative) = (cx.binary_with(AShr, scaled, shift), cx.binary_with(LShr, scaled, width - 1));
    cx.binary(Add, floor, negative)
}
