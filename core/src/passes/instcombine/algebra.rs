//! The everyday identities of arithmetic and logic.

use super::{binary_parts, fold, has_holes, orders};
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "algebra.cancel",
        title: "Cancel an operation with its inverse",
        why: "The outer operation undoes or repeats the inner one. What is left is a value that exists already.",
        llvm: "simplifyBinOp",
        roots: &[Opcode::Binary, Opcode::Unary],
        example: "%sum = add i32 %x, %y\n%back = sub i32 %sum, %y",
        apply: cancel,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.constants",
        title: "Bring two constants together",
        why: "The operation is associative, so the two constants can meet first. They fold, and one operation is left.",
        llvm: "InstCombinerImpl::SimplifyAssociativeOrCommutative",
        roots: &[Opcode::Binary],
        example: "%a = add i32 %x, 3\n%b = add i32 %a, 4",
        apply: constants,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.negation",
        title: "Absorb a negation",
        why: "Adding a negated value is subtracting it, and the other way round. The negation itself is not needed.",
        llvm: "InstCombinerImpl::visitAdd",
        roots: &[Opcode::Binary],
        example: "%minus = sub i32 0, %y\n%sum = add i32 %x, %minus",
        apply: negation,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.power-of-two",
        title: "Use a cheaper operation for a power of two",
        why: "Multiplying or dividing by a power of two only moves bits, or changes an exponent. \
              A shift, a mask or a multiplication is faster.",
        llvm: "InstCombinerImpl::visitMul",
        roots: &[Opcode::Binary],
        example: "%rest = urem i32 %x, 8",
        apply: power_of_two,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.factor",
        title: "Factor out a common operand",
        why: "The inner operation distributes over the outer one. Done once, at the end, it saves an instruction.",
        llvm: "tryFactorization",
        roots: &[Opcode::Binary],
        example: "%a = mul i32 %x, %y\n%b = mul i32 %x, %z\n%sum = add i32 %a, %b",
        apply: factor,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.de-morgan",
        title: "Invert once, at the end",
        why: "By De Morgan's laws, two inverted operands are one inverted result. That saves an inversion.",
        llvm: "matchDeMorgansLaws",
        roots: &[Opcode::Binary],
        example: "%a = xor i32 %x, -1\n%b = xor i32 %y, -1\n%neither = and i32 %a, %b",
        apply: de_morgan,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.shifts",
        title: "Merge two shifts",
        why: "Two shifts by constants the same way add up, and a shift there and back only clears bits. \
              Either way one instruction is enough.",
        llvm: "InstCombinerImpl::commonShiftTransforms",
        roots: &[Opcode::Binary],
        example: "%up = shl i32 %x, 8\n%down = lshr i32 %up, 8",
        apply: shifts,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "algebra.rotate",
        title: "Recognise a rotation",
        why: "The bits that one shift drops are those that the other keeps. \
              Most targets rotate in one instruction, and one that cannot gets its shifts back.",
        llvm: "matchFunnelShift",
        roots: &[Opcode::Binary],
        example: "%high = shl i32 %x, 5\n%low = lshr i32 %x, 27\n%turned = or i32 %high, %low",
        apply: rotate,
        ..Rule::OPTIONAL
    },
];

fn cancel(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let left = match (&node.op, &node.operands[..]) {
        // f(f(x)) → x
        (op @ Op::Unary(Unary::FNeg | Unary::BSwap | Unary::BitReverse), &[a]) => graph.operands_of::<1>(a, op)?[0],
        // abs(abs(x)) → abs(x)
        (op @ Op::Unary(Unary::FAbs | Unary::Abs), &[a]) if graph[a.node].op == *op => a,
        (&Op::Binary(outer), &[a, b]) => cancelled(graph, outer, a, b)?,
        _ => return None,
    };
    cx.replace(left, note!("{} comes back to {}.", root, left))
}

/// What is left of `a outer b`, if one operand cancels a part of the other.
fn cancelled(graph: &Graph, outer: Binary, a: Value, b: Value) -> Option<Value> {
    for (inner, other) in orders(outer, a, b) {
        if let Some(left) = undone(graph, outer, inner, other) {
            return Some(left);
        }
    }
    // a - (a - y) → y
    let (x, y) = graph.binary(b, Sub)?;
    if outer != Sub || x != a || has_holes(graph, a) {
        return None;
    }
    Some(y)
}

/// What is left of `inner outer other`, if `other` is an operand of `inner` and cancels.
fn undone(graph: &Graph, outer: Binary, inner: Value, other: Value) -> Option<Value> {
    let (op, a, b) = graph.any_binary(inner)?;
    let (x, _) = orders(op, a, b).find(|&(_, y)| y == other)?;
    match (op, outer) {
        // (x + y) - y → x, (x - y) + y → x, (x ^ y) ^ y → x
        (Add, Sub) | (Sub, Add) | (Xor, Xor) => Some(x),
        // (x & y) | y → y, max(min(x, y), y) → y, and their duals
        (And, Or) | (Or, And) | (SMin, SMax) | (SMax, SMin) | (UMin, UMax) | (UMax, UMin)
            if !has_holes(graph, other) =>
        {
            Some(other)
        }
        // (x & y) & y → x & y, min(min(x, y), y) → min(x, y), and their duals
        (And | Or | SMin | SMax | UMin | UMax, _) if op == outer => Some(inner),
        _ => None,
    }
}

/// An operation of which one operand is a constant.
#[derive(Clone, Copy)]
enum Form {
    /// `x op c`
    Plain(Binary),
    /// `c - x`. Any operation that commutes has its constant second.
    SubtractedFrom,
}

/// The form of a value, its `x` and its `c`.
fn form_of(graph: &Graph, value: Value) -> Option<(Form, Value, Value)> {
    let (op, a, b) = graph.any_binary(value)?;
    if op == Sub && graph.is_constant(a) {
        // With one constant on both sides, either reading is right.
        let form = if a == b { Form::Plain(Sub) } else { Form::SubtractedFrom };
        return Some((form, b, a));
    }
    if !graph.is_constant(b) {
        return None;
    }
    Some((Form::Plain(op), a, b))
}

fn constants(cx: &mut Cx, root: NodeId) -> Answer {
    use Form::*;
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (outer, middle, d) = form_of(graph, root.value())?;
    let (inner, x, c) = form_of(graph, middle)?;
    let mut folded = |op, a, b| fold(cx, Op::Binary(op), ty, &[a, b]);
    let (op, left, right) = match (inner, outer) {
        // (x op c) op d → x op (c op d)
        (Plain(op), Plain(again)) if op == again && is_associative(op) => (op, x, folded(op, c, d)?),
        // (x + c) - d → x + (c - d)
        (Plain(Add), Plain(Sub)) => (Add, x, folded(Sub, c, d)?),
        // (x - c) + d → x + (d - c)
        (Plain(Sub), Plain(Add)) => (Add, x, folded(Sub, d, c)?),
        // (x - c) - d → x - (c + d)
        (Plain(Sub), Plain(Sub)) => (Sub, x, folded(Add, c, d)?),
        // (c - x) ± d → (c ± d) - x
        (SubtractedFrom, Plain(op @ (Add | Sub))) => (Sub, folded(op, c, d)?, x),
        // d - (x + c) → (d - c) - x
        (Plain(Add), SubtractedFrom) => (Sub, folded(Sub, d, c)?, x),
        // d - (x - c) → (d + c) - x
        (Plain(Sub), SubtractedFrom) => (Sub, folded(Add, d, c)?, x),
        // d - (c - x) → x + (d - c)
        (SubtractedFrom, SubtractedFrom) => (Add, x, folded(Sub, d, c)?),
        // (x * c) << d → x * (c << d)
        (Plain(Mul), Plain(Shl)) => (Mul, x, folded(Shl, c, d)?),
        // (x << c) * d → x * (d << c)
        (Plain(Shl), Plain(Mul)) => (Mul, x, folded(Shl, d, c)?),
        _ => return None,
    };
    let new = cx.binary(op, left, right);
    cx.replace(new, note!("The constants {} and {} are applied to {} in one {}.", c, d, x, op))
}

fn is_associative(op: Binary) -> bool {
    matches!(op, Add | Mul | And | Or | Xor | SMin | SMax | UMin | UMax | UAddSat)
}

/// The `x` of `0 - x` or `fneg x`.
fn negated(graph: &Graph, value: Value) -> Option<Value> {
    if let Some((zero, x)) = graph.binary(value, Sub)
        && graph.is_number(zero, 0)
    {
        return Some(x);
    }
    let [x] = graph.operands_of(value, &Op::Unary(Unary::FNeg))?;
    Some(x)
}

fn negation(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (op, a, b) = binary_parts(graph, root)?;
    let flags = graph[root].flags & Flags::FAST;
    let (add, subtract) = if op.is_float() { (FAdd, FSub) } else { (Add, Sub) };
    let new = match (op, negated(graph, a), negated(graph, b)) {
        // -x * -y → x * y, -x / -y → x / y
        (Mul | FMul | FDiv, Some(x), Some(y)) => cx.binary_flagged(op, flags, x, y),
        // a + -y → a - y
        (Add | FAdd, _, Some(y)) => cx.binary_flagged(subtract, flags, a, y),
        // -x + b → b - x
        (Add | FAdd, Some(x), _) => cx.binary_flagged(subtract, flags, b, x),
        // a - -y → a + y
        (Sub | FSub, _, Some(y)) => cx.binary_flagged(add, flags, a, y),
        // 0 - (x - y) → y - x
        (Sub, ..) if graph.is_number(a, 0) && graph.one_use(b) => {
            let (x, y) = graph.binary(b, Sub)?;
            cx.binary(Sub, y, x)
        }
        // ~x + 1 → -x
        (Add, ..) if graph.is_number(b, 1) => cx.negate(graph.not(a)?),
        // a * -1 → -a
        (Mul, ..) if graph.is_number(b, -1) && ty.bits() > 1 => cx.negate(a),
        // -0.0 - b → fneg b
        (FSub, ..) if graph.number(a) == Some(sign_bit(ty.bits())) => {
            cx.make_with(Op::Unary(Unary::FNeg), flags, ty, &[b])
        }
        _ => return None,
    };
    cx.replace(new, note!("The change of sign in {} takes no instruction of its own in {}.", root, new))
}

fn power_of_two(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let flags = graph[root].flags;
    let (op, x, constant) = binary_parts(graph, root)?;
    let number = graph.number(constant)?;
    let (op, flags, operand) = match op {
        // x * 2ⁿ → x << n
        Mul => (Shl, flags & Flags::NUW, exponent(number)?.into()),
        // x / 2ⁿ → x >> n
        UDiv => (LShr, flags, exponent(number)?.into()),
        // The same with a sign, if nothing is rounded. The sign bit alone is a negative number.
        SDiv if flags.has(Flags::EXACT) && number != sign_bit(ty.bits()) => (AShr, flags, exponent(number)?.into()),
        // x % 2ⁿ → x & (2ⁿ - 1)
        URem => (And, Flags::NONE, ones(exponent(number)?)),
        // x / 2ⁿ → x * 2⁻ⁿ
        FDiv => (FMul, flags, exact_reciprocal(ty, number)?),
        _ => return None,
    };
    let operand = cx.bits(ty, operand);
    let new = cx.binary_flagged(op, flags, x, operand);
    cx.replace(new, note!("{} is a power of two, so this is {} with {}.", constant, op, operand))
}

/// The `n` of 2ⁿ, from 1 up.
fn exponent(number: u128) -> Option<u32> {
    if number <= 1 || !number.is_power_of_two() {
        return None;
    }
    Some(number.ilog2())
}

/// The bits of 2⁻ⁿ, given those of 2ⁿ, with either sign.
fn exact_reciprocal(ty: Type, bits: u128) -> Option<u128> {
    let format = ty.format()?;
    let divisor = format.number(bits);
    // The shift drops a double's sign and its 11 bits of exponent: 4.0 is 0x4010_0000_0000_0000, and leaves 0.
    let has_fraction = divisor.to_bits() << 12 != 0;
    let both_are_normal = (1e-30..1e30).contains(&divisor.abs());
    if has_fraction || !both_are_normal || divisor == 1.0 {
        return None;
    }
    Some(format.nearest(divisor.recip()))
}

/// (x inner c) outer (y inner c) → (x outer y) inner c
fn factor(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (outer, left, right) = binary_parts(graph, root)?;
    let (inner, a, b) = graph.any_binary(left)?;
    let (c, d) = graph.binary(right, inner)?;
    if !distributes(inner, outer) || !graph.one_use(left) || !graph.one_use(right) {
        return None;
    }
    for (x, common) in orders(inner, a, b) {
        let Some((y, _)) = orders(inner, c, d).find(|&(_, other)| other == common) else { continue };
        let rest = cx.binary(outer, x, y);
        let new = cx.binary(inner, rest, common);
        return cx.replace(new, note!("Both {} and {} are a {} with {}.", left, right, inner, common));
    }
    None
}

fn distributes(inner: Binary, outer: Binary) -> bool {
    match outer {
        // x * c ± y * c = (x ± y) * c, and a left shift is a multiplication
        Add | Sub => matches!(inner, Mul | Shl),
        // (x & c) | (y & c) = (x | y) & c, and a shift moves the bits of both alike
        Or | Xor => matches!(inner, And | Shl | LShr | AShr),
        // (x | c) & (y | c) = (x & y) | c
        And => matches!(inner, Or | Shl | LShr | AShr),
        _ => false,
    }
}

fn de_morgan(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (op, a, b) = binary_parts(graph, root)?;
    let x = graph.not(a)?;
    let y = graph.not(b)?;
    if !graph.one_use(a) || !graph.one_use(b) {
        return None;
    }
    let new = match op {
        // ~x ^ ~y → x ^ y
        Xor => cx.binary(Xor, x, y),
        // ~x - ~y → y - x
        Sub => cx.binary(Sub, y, x),
        // ~x & ~y → ~(x | y), min(~x, ~y) → ~max(x, y), and their duals
        _ => {
            let plain = cx.binary(dual(op)?, x, y);
            cx.not(plain)
        }
    };
    cx.replace(new, note!("{} and {} need not be inverted one by one.", x, y))
}

fn dual(op: Binary) -> Option<Binary> {
    match op {
        And => Some(Or),
        Or => Some(And),
        SMin => Some(SMax),
        SMax => Some(SMin),
        UMin => Some(UMax),
        UMax => Some(UMin),
        _ => None,
    }
}

/// The kind, the operand and the count of a shift by a constant that is in range.
fn constant_shift(graph: &Graph, value: Value) -> Option<(Binary, Value, u32)> {
    let (op, x, count) = graph.any_binary(value)?;
    if !op.is_shift() {
        return None;
    }
    let count = graph.number(count)?;
    if count >= graph.ty(value).bits().into() {
        return None;
    }
    Some((op, x, count as u32))
}

fn shifts(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (outer, middle, n) = constant_shift(graph, root.value())?;
    let (inner, x, m) = constant_shift(graph, middle)?;
    let ty = graph[root].ty();
    let width = ty.bits();
    let flags = graph[middle.node].flags;
    let new = match (inner, outer) {
        // (x ashr m) ashr n → x ashr (m + n), which stops changing once only the sign is left
        (AShr, AShr) => cx.binary_with(AShr, x, (m + n).min(width - 1)),
        // (x << m) << n → 0 if every bit is shifted out, and the same for lshr
        _ if inner == outer && m + n >= width => cx.int(ty, 0),
        // (x << m) << n → x << (m + n), and the same for lshr
        _ if inner == outer => cx.binary_with(inner, x, m + n),
        // (x ashr m) lshr (width - 1) → x lshr (width - 1), the sign
        (AShr, LShr) if n == width - 1 => cx.binary_with(LShr, x, n),
        _ if m != n => return None,
        // (x << n) >> n → x and (x >> n) << n → x, if a flag says that the first shift loses nothing
        (Shl, LShr) if flags.has(Flags::NUW) => x,
        (Shl, AShr) if flags.has(Flags::NSW) => x,
        (_, Shl) if flags.has(Flags::EXACT) => x,
        // (x << n) lshr n → x without its top n bits
        (Shl, LShr) => cx.binary_with(And, x, ones(width - n)),
        // (x >> n) << n → x without its low n bits
        (_, Shl) => cx.binary_with(And, x, !ones(n)),
        _ => return None,
    };
    cx.replace(new, note!("{} by {} and then {} by {} come to {}.", inner, m, outer, n, new))
}

/// (x << n) | (x lshr (width - n)) → fshl(x, x, n)
fn rotate(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (a, b) = graph.binary(root.value(), Or)?;
    if ty != Type::I32 && ty != Type::I64 {
        return None;
    }
    let (x, up) = orders(Or, a, b).find_map(|(high, low)| rotation(graph, high, low))?;
    let count = cx.bits(ty, up);
    let new = cx.make(Op::Ternary(Ternary::FShl), ty, &[x, x, count]);
    cx.replace(new, note!("{} turns {} left by {} bits.", root, x, count))
}

/// The value of which these are the two parts, and how far it is turned left.
fn rotation(graph: &Graph, high: Value, low: Value) -> Option<(Value, u128)> {
    let (x, up) = graph.binary_with(high, Shl)?;
    let (y, down) = graph.binary_with(low, LShr)?;
    if x != y || up == 0 || down == 0 || up + down != graph.ty(x).bits().into() {
        return None;
    }
    Some((x, up))
}
