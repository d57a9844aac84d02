//! Comparisons, selects and branches.

use super::bits::sign_test;
use super::{COMBINE, EARLY, LATE};
use crate::analysis::bits;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.select-extreme",
        title: "See a minimum or maximum in a select",
        why: "The select picks whichever compared operand is the lesser, or the greater. For floats only an \
              instruction that treats NaNs and signed zeros exactly as the comparison does will do.",
        llvm: "X86's combineSelect, DAGCombiner::combineMinNumMaxNum",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Select, Opcode::Blend],
        example: "%less = fcmp olt <2 x double> %x, %y\n%r = select <2 x i1> %less, <2 x double> %x, <2 x double> %y",
        near_miss: "%less = fcmp ole <2 x double> %x, %y\n%r = select <2 x i1> %less, <2 x double> %x, <2 x double> %y",
        apply: select_to_extreme,
        ..COMBINE
    },
    Rule {
        id: "dag.select-mask",
        title: "Use the mask itself",
        why: "Choosing between a value and all zeros, or all ones, is an `and` or an `or` with the mask. That is one \
              instruction, and needs no constant.",
        llvm: "X86's combineVSelectWithAllOnesOrZeros",
        phases: LATE,
        roots: &[Opcode::Blend],
        example: "%on = icmp sgt <4 x i32> %a, %b\n%r = select <4 x i1> %on, <4 x i32> %x, <4 x i32> zeroinitializer",
        apply: use_mask,
        ..COMBINE
    },
    Rule {
        id: "dag.mask-arithmetic",
        title: "Compute with the mask",
        why: "A lane of the mask is -1 where the condition holds, and 0 elsewhere. Adding or subtracting it, or what it \
              lets through, does the work of a choice.",
        llvm: "DAGCombiner::foldVSelectOfConstants, foldAddSubBoolOfMaskedVal",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Binary, Opcode::Select],
        example: "%on = icmp sgt <4 x i32> %a, %b\n%one = zext <4 x i1> %on to <4 x i32>\n%r = add <4 x i32> %count, %one",
        apply: mask_arithmetic,
        ..COMBINE
    },
    Rule {
        id: "dag.select-constant",
        title: "Blend by a constant with a shuffle",
        why: "The condition is known in every lane, so the select only takes each lane from one arm. As a shuffle it \
              needs no mask in a register, and can merge with its neighbours.",
        llvm: "X86's combineSelect",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Select],
        example: "%r = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <4 x i1> <i1 1, i1 0, i1 0, i1 0>, <4 x i32> %x)",
        apply: select_to_shuffle,
        ..COMBINE
    },
    Rule {
        id: "dag.invert-condition",
        title: "Take the inverse of a condition",
        why: "Swapping the arms of a choice, or inverting a comparison, undoes a negation of the condition. The \
              negation can go.",
        llvm: "DAGCombiner::visitXOR, extractBooleanFlip",
        phases: LATE,
        roots: &[Opcode::Select, Opcode::Blend, Opcode::Branch, Opcode::Binary, Opcode::Compare],
        example: "%on = icmp sle <4 x i32> %a, %b\n%r = select <4 x i1> %on, <4 x i32> %x, <4 x i32> %y",
        apply: invert_condition,
        ..COMBINE
    },
    Rule {
        id: "dag.compare-constant",
        title: "Compare with a better constant",
        why: "Moving the constant by one trades `<` for `<=`, and a test of the sign needs no second operand at all. \
              The form is chosen that the target does in the fewest instructions.",
        llvm: "TargetLowering::SimplifySetCC",
        phases: EARLY,
        roots: &[Opcode::Compare, Opcode::Mask],
        example: "%on = icmp sgt <4 x i32> %x, splat (i32 -1)\n%r = sext <4 x i1> %on to <4 x i32>",
        target: Target::Neon,
        apply: adjust_constant,
        ..COMBINE
    },
];

fn mask_arithmetic(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    if !ty.is_vector() || !ty.is_int() || ty.bits() < 8 || !cx.target().decisions().blends_by_logic {
        return None;
    }
    let is_comparison = |&flags: &Value| graph.comparison(flags).is_some() && graph.ty(flags).is_vector();
    let ones_of = |value| graph.cast(value, Cast::ZExt).filter(|flags| graph.one_use(value) && is_comparison(flags));
    let value = match (&graph[root].op, &graph[root].operands[..]) {
        // x ± zext(flags) → x ∓ sext(flags)
        (&Op::Binary(op @ (Add | Sub)), &[x, y]) => {
            let (x, flags) =
                ones_of(y).map(|flags| (x, flags)).or_else(|| Some((y, ones_of(x).filter(|_| op == Add)?)))?;
            let mask = cx.cast(Cast::SExt, flags, ty);
            cx.binary(if op == Add { Sub } else { Add }, x, mask)
        }
        // A blend reads a sign as it is.
        (Op::Select, &[flags, a, b]) if is_comparison(&flags) && sign_test(graph, flags).is_none() => {
            let mask = cx.cast(Cast::SExt, flags, ty);
            chosen_by_arithmetic(cx, mask, a, b)?
        }
        _ => return None,
    };
    cx.replace(value, note!("{} follows from the mask of its condition.", root))
}

/// `mask ? a : b`, where `a` is `b` with something done to it.
fn chosen_by_arithmetic(cx: &mut Cx, mask: Value, a: Value, b: Value) -> Option<Value> {
    let (graph, width) = (cx.graph, cx.ty(a).bits());
    if let (Some(a), Some(base)) = (graph.number(a), graph.number(b)) {
        let op = match signed(a.wrapping_sub(base) & ones(width), width) {
            1 => Sub,
            -1 => Add,
            _ => return None,
        };
        let base = cx.bits(cx.ty(mask), base);
        return Some(cx.binary(op, base, mask));
    }
    let (op, x, y) = graph.any_binary(a).filter(|_| graph.one_use(a))?;
    let other = match op {
        // −b = (b ^ −1) − −1
        Sub if y == b && graph.is_number(x, 0) => {
            let flipped = cx.binary(Xor, b, mask);
            return Some(cx.binary(Sub, flipped, mask));
        }
        Add | Sub | Or | Xor if x == b => y,
        Add | Or | Xor if y == b => x,
        _ => return None,
    };
    let let_through = cx.binary(And, mask, other);
    Some(cx.binary(op, b, let_through))
}

fn select_to_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let [condition, a, b] = cx.graph.select(root.value())?;
    let flags = cx.graph.lanes(condition).filter(|flags| flags.len() > 1)?;
    let from = |(lane, flag): (usize, &Lane)| (lane + flags.len() * usize::from(*flag != Lane::Bits(1))) as i32;
    let blend = cx.shuffle(a, b, flags.iter().enumerate().map(from));
    cx.replace(blend, note!("{} is constant, so each lane of {} has one source.", condition, root))
}

fn use_mask(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let [mask, a, b] = graph[root].operands[..] else { return None };
    if !cx.target().decisions().blends_by_logic {
        return None;
    }
    let (op, inverts, other) = match () {
        () if graph.is_number(b, 0) => (And, false, a),
        () if graph.is_number(a, -1) => (Or, false, b),
        () if graph.is_number(a, 0) => (And, true, b),
        () if graph.is_number(b, -1) => (Or, true, a),
        () => return None,
    };
    let bits = if inverts { cx.not(mask) } else { mask };
    let bits = cx.bitcast(bits, ty);
    let value = cx.binary(op, bits, other);
    cx.replace(
        value,
        note!("One arm of {} has all its bits alike, so it is an `{}` of {} with the mask.", root, op, other),
    )
}

fn select_to_extreme(cx: &mut Cx, root: NodeId) -> Answer {
    use std::cmp::Ordering::{Equal, Less};
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let [condition, x, y] = graph[root].operands[..] else { return None };
    let (mut predicate, a, b) = graph.comparison(condition)?;
    match () {
        () if (a, b) == (x, y) => {}
        () if (a, b) == (y, x) => predicate = predicate.swapped(),
        () => return None,
    }
    let least = predicate.accepts(Some(Less));
    if least == predicate.swapped().accepts(Some(Less)) {
        return None;
    }
    // A select's own `nnan` speaks only of the arm that it picks, and the other may still be a NaN.
    let no_nans = graph[condition.node].flags.has(Flags::NNAN);
    let any_zero = graph[root].flags.has(Flags::NSZ);
    let pick = |lesser, greater| if least { lesser } else { greater };
    let (unordered, equal) = (predicate.accepts(None), predicate.accepts(Some(Equal)));
    let (op, operands) = match () {
        () if !predicate.is_float() => {
            (if predicate.is_signed() { pick(SMin, SMax) } else { pick(UMin, UMax) }, [x, y])
        }
        () if no_nans && any_zero && cx.table().has_binary(MinNum, ty) => (pick(MinNum, MaxNum), [x, y]),
        // These give their second operand both for a NaN and for equal operands.
        () if unordered == equal || no_nans => (pick(Lesser, Greater), if equal { [y, x] } else { [x, y] }),
        () if any_zero => (pick(Lesser, Greater), if unordered { [y, x] } else { [x, y] }),
        () => {
            return cx.decline(note!(
                "For a NaN, {} takes another arm than for zeros of both signs, as no instruction does.",
                root
            ));
        }
    };
    if !cx.table().has_binary(op, ty) {
        return ty.is_float().then(|| {
            cx.decline(note!("This target's minimum orders -0.0 and NaN otherwise than {} does.", condition))
        })?;
    }
    let value = cx.binary(op, operands[0], operands[1]);
    cx.replace(value, note!("{} picks the {} of {} and {}.", root, pick(Lesser, Greater), x, y))
}

/// The condition that `value` is the negation of.
fn negated(graph: &Graph, value: Value) -> Option<Value> {
    match graph.ty(value).is_vector() {
        true => graph.not(value),
        false => graph
            .binary_with(value, Xor)
            .filter(|&(x, bit)| bit == 1 && bits::known(graph, x).max(32) <= 1)
            .map(|(x, _)| x),
    }
}

fn invert_condition(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let why = note!("{} does without its negation.", root);
    let new = match (&node.op, &node.operands[..]) {
        (&Op::Branch([yes, no]), &[chain, condition]) => {
            cx.draft(Op::Branch([no, yes]), Flags::NONE, &[], &[chain, negated(graph, condition)?])
        }
        (Op::Blend, &[mask, a, b]) if let Some((x, false)) = sign_test(graph, mask).filter(|_| graph.one_use(mask)) => {
            let zero = cx.int(graph.ty(x), 0);
            let negative = cx.make(Op::Mask(Predicate::SLT), graph.ty(mask), &[x, zero]);
            cx.rebuild(root, &[negative, b, a])
        }
        (Op::Select | Op::Blend, &[condition, a, b]) => cx.rebuild(root, &[negated(graph, condition)?, b, a]),
        // flag ≠ 0 → flag, and flag == 0 → !flag
        (&Op::Compare(predicate), &[flag, zero]) => {
            // x ^ a == b → x == a ^ b
            if let (Some((x, flipped)), Some(bound)) = (graph.binary_with(flag, Xor), graph.number(zero))
                && predicate.is_equality()
                && graph.one_use(flag)
            {
                let bound = cx.bits(graph.ty(x), bound ^ flipped);
                let direct = cx.rebuild(root, &[x, bound]);
                return cx.replace_node(direct, why);
            }
            let is_flag = || graph.ty(flag) == node.ty() && bits::known(graph, flag).max(32) <= 1;
            if !predicate.is_equality() || !graph.is_number(zero, 0) || !is_flag() {
                return None;
            }
            if predicate == Predicate::NE && graph.binary(flag, And).is_none() {
                return cx.replace(flag, note!("{} is 0 or 1 already.", flag));
            }
            let (inner, a, b) = graph.comparison(flag).filter(|_| cx.setting.phase == Phase::Combine2)?;
            cx.draft(Op::Compare(inner.inverse()), Flags::NONE, &node.types, &[a, b])
        }
        _ => {
            let inner = negated(graph, root.value())?;
            if let Some(original) = negated(graph, inner) {
                return cx.replace(original, why);
            }
            let (predicate, a, b) = graph.comparison(inner).filter(|_| graph.one_use(inner))?;
            let op = if matches!(graph[inner.node].op, Op::Mask(_)) {
                Op::Mask(predicate.inverse())
            } else {
                Op::Compare(predicate.inverse())
            };
            (cx.setting.phase == Phase::Combine2).then(|| cx.draft(op, Flags::NONE, &node.types, &[a, b]))?
        }
    };
    cx.replace_node(new, why)
}

fn adjust_constant(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (predicate, x, constant) =
        graph.comparison(root.value()).filter(|found| !found.0.is_float() && !found.0.is_equality())?;
    let (ty, number) = (graph.ty(x), graph.number(constant)?);
    let is_mask = matches!(node.op, Op::Mask(_));
    let step = if predicate.accepts(Some(std::cmp::Ordering::Less)) { -1 } else { 1 };
    let moved = number.wrapping_add_signed(step) & ones(ty.bits());
    let limit = if predicate.is_signed() { sign_bit(ty.bits()) } else { 0 };
    if predicate.accepts(Some(std::cmp::Ordering::Equal))
        || (if step < 0 { number } else { moved }) == limit
        || cx.setting.phase == Phase::Combine1
    {
        return None;
    }
    let (table, relaxed) = (cx.table(), predicate.with_equal(true));
    let has_zero_form = || !is_mask || table.rows(&Op::Mask(relaxed), node.ty()).next().is_some();
    let goes_by_bound = is_mask
        && !predicate.is_signed()
        && !table.has(Op::Mask(Predicate::UGT), ty, ty)
        && (table.has_binary(UMin, ty) || table.has_binary(USubSat, ty));
    if !(goes_by_bound || (moved == 0 && predicate.is_signed() && has_zero_form())) {
        return None;
    }
    let moved = cx.bits(ty, moved);
    let value = cx.make(if is_mask { Op::Mask(relaxed) } else { Op::Compare(relaxed) }, node.ty(), &[x, moved]);
    cx.replace(value, note!("`{} {}` is the same as `{} {}`.", predicate.name(), constant, relaxed.name(), moved))
}
