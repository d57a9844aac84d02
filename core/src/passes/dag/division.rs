//! Division by constants, which may differ from lane to lane.

use super::{COMBINE, EARLY};
use crate::analysis::bits;
use crate::passes::operations::integer::sign;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.divisible",
        title: "Test for a multiple by multiplying",
        why: "Multiplying by the inverse of an odd divisor maps its multiples, and only those, to their small \
              quotients. One product and a comparison replace the whole remainder.",
        llvm: "TargetLowering::prepareUREMEqFold, prepareSREMEqFold",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Binary],
        example: "%rest = urem <4 x i32> %x, <i32 5, i32 14, i32 25, i32 100>\n\
                  %is = icmp eq <4 x i32> %rest, zeroinitializer\n%r = sext <4 x i1> %is to <4 x i32>",
        apply: test_divisible,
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
];

/// A constant divisor.
struct Divisor {
    ty: Type,
    is_signed: bool,
    /// The absolute value of each lane, which is not zero.
    sizes: Vec<u128>,
    is_negative: Vec<bool>,
}

impl Divisor {
    fn of(graph: &Graph, op: Binary, constant: Value) -> Option<Self> {
        let (ty, lanes) = (graph.ty(constant), graph.lanes(constant)?);
        let is_signed = matches!(op, SDiv | SRem);
        // Dividing by an undefined lane is undefined behaviour, so any other lane's number will do for it.
        let some = lanes.iter().find_map(|lane| lane.bits())?;
        let numbers = lanes.iter().map(|lane| lane.bits().unwrap_or(some));
        let size = |bits| if is_signed { signed(bits, ty.bits()).unsigned_abs() } else { bits };
        let sizes: Vec<u128> = numbers.clone().map(size).collect();
        let is_negative = numbers.map(|bits| is_signed && bits >= sign_bit(ty.bits())).collect();
        (!sizes.contains(&0)).then_some(Self { ty, is_signed, sizes, is_negative })
    }

    fn all(&self, test: impl Fn(u128) -> bool) -> bool {
        self.sizes.iter().copied().all(test)
    }

    /// The constant that has `number(size)` in each lane.
    fn map(&self, cx: &mut Cx, number: impl Fn(u128) -> u128) -> Value {
        cx.constant(self.ty, self.sizes.iter().map(|&size| Lane::Bits(number(size) & ones(self.ty.bits()))))
    }

    /// `x op number(size)`
    fn apply(&self, cx: &mut Cx, op: Binary, x: Value, number: impl Fn(u128) -> u128) -> Value {
        let constant = self.map(cx, number);
        cx.binary(op, x, constant)
    }

    /// `value`, but with the lanes of `other` where `takes` says.
    fn blend(&self, cx: &mut Cx, value: Value, other: Value, takes: impl Fn(usize) -> bool) -> Value {
        let count = self.sizes.len();
        match (0..count).filter(|&lane| takes(lane)).count() {
            0 => value,
            taken if taken == count => other,
            _ => cx.shuffle(value, other, (0..count).map(|lane| (lane + count * usize::from(takes(lane))) as i32)),
        }
    }
}

/// The number whose product with the odd part of `size` is 1. Each round of Newton's method doubles the right bits.
fn inverse(size: u128) -> u128 {
    let odd = size >> size.trailing_zeros();
    (0..6).fold(odd, |inverse, _| inverse.wrapping_mul(2u128.wrapping_sub(odd.wrapping_mul(inverse))))
}

fn test_divisible(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (op @ (URem | SRem), x, constant) = graph.any_binary(root.value())? else { return None };
    let test = graph.only_user(root.value())?;
    let (predicate, _, rest) = graph.comparison(test.value()).filter(|found| found.0.is_equality())?;
    let divisor = Divisor::of(graph, op, constant)?;
    let (rest, width) = (graph.number(rest)?, ty.bits());
    let fits = if ty.is_vector() { matches!(width, 8 | 16 | 32 | 64) } else { matches!(width, 32 | 64) };
    if !fits || (divisor.is_signed && rest != 0) || !divisor.all(|size| rest < size) {
        return None;
    }
    cx.at(test);
    // The multiples of a signed divisor lie on both sides of zero. Their quotients are moved up by the least.
    let is_centred = |size: u128| divisor.is_signed && !size.is_power_of_two();
    let least = |size: u128| if is_centred(size) { ones(width - 1) / size } else { 0 };
    let most = |size: u128| if is_centred(size) { 2 * least(size) } else { (ones(width) - rest) / size };
    let offset = |size: u128| (least(size) << size.trailing_zeros()).wrapping_sub(rest.wrapping_mul(inverse(size)));
    let product = divisor.apply(cx, Mul, x, inverse);
    let moved = divisor.apply(cx, Add, product, offset);

    // For an even divisor, the low bits must be zero too.
    let has_minimum = ty.is_vector() && cx.table().has_binary(UMin, cx.target().vectors().register(ty));
    let (holds, a, b) = if divisor.all(|size| size % 2 == 1) {
        (Predicate::ULE, moved, divisor.map(cx, most))
    } else if has_minimum {
        let capped = divisor.apply(cx, UMin, moved, |size| most(size) << size.trailing_zeros());
        (Predicate::EQ, divisor.apply(cx, And, capped, |size| !ones(size.trailing_zeros())), moved)
    } else {
        let by = divisor.map(cx, |size| size.trailing_zeros().into());
        (Predicate::ULE, cx.make(Op::Ternary(Ternary::FShr), ty, &[moved, moved, by]), divisor.map(cx, most))
    };
    let result = cx.compare(if predicate == Predicate::EQ { holds } else { holds.inverse() }, a, b);
    cx.redirect(test.value(), result);
    cx.finish(note!("{} only asks whether {} has one remainder by {}.", test, x, constant))
}

fn divide(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (op, x, constant) = graph.any_binary(root.value()).filter(|found| found.0.can_trap())?;
    let divisor = Divisor::of(graph, op, constant)?;
    // A vector is dealt with before it is taken apart, and a scalar once it has a legal type.
    let fits = if ty.is_vector() { matches!(ty.bits(), 8 | 16 | 32 | 64) } else { cx.setting.phase == Phase::Combine2 };
    let is_exact = graph[root].flags.has(Flags::EXACT);
    let needs_high_half = !is_exact && !divisor.all(u128::is_power_of_two);
    let lacks_high_half = || !cx.table().has_binary(UMulHigh, cx.target().vectors().register(ty));
    if !fits || (ty.is_vector() && ty.bits() == 64 && needs_high_half && lacks_high_half()) {
        return None;
    }
    let quotient = match divisor.is_signed {
        _ if is_exact => exact_quotient(cx, x, &divisor),
        true => signed_quotient(cx, x, &divisor),
        false => unsigned_quotient(cx, x, &divisor),
    };
    let value = match op {
        URem if !needs_high_half => divisor.apply(cx, And, x, |size| size - 1),
        URem | SRem => {
            let taken = divisor.apply(cx, Mul, quotient, |size| size);
            cx.binary(Sub, x, taken)
        }
        _ => {
            let negated = cx.negate(quotient);
            divisor.blend(cx, quotient, negated, |lane| divisor.is_negative[lane])
        }
    };
    cx.replace(value, note!("`{}` of {} by {} needs no division.", op, x, constant))
}

/// Nothing is left over, so the power of two is shifted out, and the inverse of the rest undoes a multiplication.
fn exact_quotient(cx: &mut Cx, x: Value, divisor: &Divisor) -> Value {
    let shift = if divisor.is_signed { AShr } else { LShr };
    let shifted = divisor.apply(cx, shift, x, |size| size.trailing_zeros().into());
    divisor.apply(cx, Mul, shifted, inverse)
}

/// The least number whose product with `divisor` is above `2^power`, and by how much it is.
fn reciprocal(power: u32, divisor: u128) -> (u128, u128) {
    let factor = ones(power) / divisor + 1 + u128::from(divisor.is_power_of_two());
    (factor, factor.wrapping_mul(divisor) & ones(power))
}

fn unsigned_quotient(cx: &mut Cx, x: Value, divisor: &Divisor) -> Value {
    let width = divisor.ty.bits();
    if divisor.all(u128::is_power_of_two) {
        return divisor.apply(cx, LShr, x, |size| size.ilog2().into());
    }
    // The greatest power of two below the divisor.
    let shift = |size: u128| (size.max(2) - 1).ilog2();
    let spare = bits::known(cx.graph, x).leading_zeros(width);
    let is_close = |size: u128| reciprocal(width + shift(size), size).1 <= 1 << (shift(size) + spare).min(127);
    let scaled = if divisor.all(|size| size.is_power_of_two() || is_close(size)) {
        let factor = |size: u128| match size.is_power_of_two() {
            true => sign_bit(width),
            false => reciprocal(width + shift(size), size).0,
        };
        divisor.apply(cx, UMulHigh, x, factor)
    } else {
        // The factor needs one bit more than a lane has. That bit stands for x itself, added without overflow.
        let high = divisor.apply(cx, UMulHigh, x, |size| reciprocal(width + shift(size) + 1, size).0);
        let rest = cx.binary(Sub, x, high);
        let half = cx.binary_with(LShr, rest, 1u8);
        cx.binary(Add, half, high)
    };
    let quotient = divisor.apply(cx, LShr, scaled, |size| shift(size).into());
    divisor.blend(cx, quotient, x, |lane| divisor.sizes[lane] == 1)
}

fn signed_quotient(cx: &mut Cx, x: Value, divisor: &Divisor) -> Value {
    let width = divisor.ty.bits();
    if divisor.all(u128::is_power_of_two) {
        // A negative dividend is rounded towards zero by adding all but one of the divisor.
        let (first, signs) = (divisor.sizes[0], sign(cx, x));
        let bias = match first > 1 && divisor.all(|size| size == first) {
            true => cx.binary_with(LShr, if first == 2 { x } else { signs }, width - first.ilog2()),
            false => divisor.apply(cx, And, signs, |size| size - 1),
        };
        let biased = cx.binary(Add, x, bias);
        return divisor.apply(cx, AShr, biased, |size| size.ilog2().into());
    }
    let shift = |size: u128| {
        let most = (size.max(2) - 1).ilog2();
        (0..most).find(|&shift| reciprocal(width + shift, size).1 <= 2 << shift).unwrap_or(most)
    };
    let factor = |size: u128| reciprocal(width + shift(size), size).0;
    let high = divisor.apply(cx, SMulHigh, x, factor);
    // A factor with its top bit set was taken to be negative, and so too small by 2^width.
    let missing = divisor.apply(cx, And, x, |size| if factor(size) >= sign_bit(width) { u128::MAX } else { 0 });
    let scaled = cx.binary(Add, high, missing);
    let floor = divisor.apply(cx, AShr, scaled, |size| shift(size).into());
    // Bytes that cannot be shifted can still be compared with zero.
    let lacks_shift = divisor.ty.is_vector()
        && width == 8
        && !cx.table().has_binary(LShr, cx.target().vectors().register(divisor.ty));
    let quotient = if lacks_shift {
        let signs = sign(cx, scaled);
        cx.binary(Sub, floor, signs)
    } else {
        let negative = cx.binary_with(LShr, scaled, width - 1);
        cx.binary(Add, floor, negative)
    };
    divisor.blend(cx, quotient, x, |lane| divisor.sizes[lane] == 1)
}
