//! Operations whose result is known without doing them.

use crate::analysis::bits;
use crate::eval;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "fold.constant",
        title: "Fold constants",
        why: "Every operand is a constant, so the interpreter can work the result out now. The operation is then \
              not done at run time.",
        llvm: "ConstantFoldInstruction, SelectionDAG::FoldConstantArithmetic",
        phases: &[
            Phase::InstCombine,
            Phase::Build,
            Phase::Combine1,
            Phase::Combine2,
            Phase::LegaliseOps,
            Phase::Combine3,
        ],
        example: "%r = mul <2 x i32> <i32 2, i32 3>, <i32 4, i32 5>",
        apply: fold_constants,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "fold.constant-right",
        title: "Put the constant on the right",
        why: "The operands of this operation can trade places. With constants always on the right, every other rule \
              has only one form to look for.",
        llvm: "InstCombinerImpl::SimplifyAssociativeOrCommutative",
        phases: Phase::ANY_OPERATION,
        roots: &[Opcode::Binary, Opcode::Compare, Opcode::Mask],
        routine: true,
        example: "%r = add i32 7, %x",
        apply: constant_right,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "fold.poison",
        title: "Let poison through",
        why: "This operation gives poison whenever that operand is poison. Poison costs nothing, and frees the \
              operation's users in turn.",
        llvm: "simplifyInstruction",
        roots: &[Opcode::Binary, Opcode::Compare, Opcode::Ternary, Opcode::Extract, Opcode::Insert, Opcode::Gep],
        example: "%r = mul i32 %x, poison",
        apply: propagate_poison,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "fold.same-operands",
        title: "Fold an operation on a value and itself",
        why: "With equal operands, the result is that operand or a constant. No instruction is needed.",
        llvm: "simplifyBinOp, simplifyICmpInst",
        phases: Phase::COMBINERS,
        roots: &[Opcode::Binary, Opcode::Compare, Opcode::Mask],
        example: "%r = xor <4 x i32> %x, %x",
        apply: same_operands,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "fold.known-bits",
        title: "Use known bits",
        why: "The bits that are known of the operands already decide the result, or make the operation change \
              nothing. It can go.",
        llvm: "SimplifyDemandedBits, computeKnownBits",
        phases: Phase::COMBINERS,
        roots: &[Opcode::Binary],
        example: "%high = lshr i32 %x, 24\n%r = and i32 %high, 255",
        apply: known_bits,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "fold.select",
        title: "Fold a select that has no choice",
        why: "The condition is the same constant in every lane, or both arms are the same. The select is that arm.",
        llvm: "simplifySelectInst",
        phases: Phase::COMBINERS,
        roots: &[Opcode::Select, Opcode::Blend],
        example: "%r = select i1 true, i32 %x, i32 %y",
        apply: decided_select,
        ..Rule::OPTIONAL
    },
];

fn fold_constants(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let constant = !node.operands.is_empty() && node.operands.iter().all(|&value| graph.is_constant(value));
    if !constant || node.types.len() != 1 || !node.ty().is_data() || node.op == Op::Materialise {
        return None;
    }
    let lanes = eval::fold(graph, node, cx.is_ir())?;
    // A pointer can be written as a constant only if it is null.
    if node.ty().is_ptr() && lanes.iter().any(|lane| lane.bits().is_some_and(|bits| bits != 0)) {
        return None;
    }
    let result = cx.constant(node.ty(), lanes);
    cx.replace(result, note!("{} is always {}.", root, result))
}

fn constant_right(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (a, b) = (node.operands[0], node.operands[1]);
    let op = match node.op {
        _ if !graph.is_constant(a) || graph.is_constant(b) => return None,
        Op::Binary(op) if op.commutes() => Op::Binary(op),
        Op::Compare(predicate) => Op::Compare(predicate.swapped()),
        Op::Mask(predicate) => Op::Mask(predicate.swapped()),
        _ => return None,
    };
    let swapped = cx.make_with(op, node.flags, node.ty(), &[b, a]);
    cx.replace(swapped, note!("{} moves to the right of {}.", a, b))
}

fn propagate_poison(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let last = *node.operands.last()?;
    let past_the_end = || graph.number(last).is_some_and(|lane| lane >= graph.ty(node.operands[0]).lanes() as u128);
    let too_far = || graph.number(last).is_some_and(|count| count >= node.ty().bits().into());
    let cause = match node.op {
        Op::Extract | Op::Insert if graph.is_undefined(last) || past_the_end() => last,
        Op::Insert => return None,
        Op::Binary(op) if op.is_shift() && too_far() => last,
        _ => *node.operands.iter().find(|&&value| graph.is_poison(value))?,
    };
    let poison = cx.poison(node.ty());
    cx.replace(poison, note!("With the operand {}, {} is poison.", cause, root))
}

fn same_operands(cx: &mut Cx, root: NodeId) -> Answer {
    use Binary::*;
    let node = &cx.graph[root];
    let (x, ty) = (node.operands[0], node.ty());
    let holds = |predicate: Predicate| i64::from(predicate.accepts(Some(std::cmp::Ordering::Equal)));
    let result = match node.op {
        _ if x != node.operands[1] => return None,
        Op::Binary(And | Or | SMin | SMax | UMin | UMax) => x,
        Op::Binary(Xor | Sub | USubSat | SSubSat | URem | SRem) => cx.int(ty, 0),
        Op::Compare(predicate) if !predicate.is_float() => cx.int(ty, holds(predicate)),
        Op::Mask(predicate) if !predicate.is_float() => cx.int(ty, -holds(predicate)),
        _ => return None,
    };
    cx.replace(result, note!("Both operands of {} are {}, so it is {}.", root, x, result))
}

fn known_bits(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (op, x, y) = graph.any_binary(root.value())?;
    let (ty, width) = (graph.ty(x), graph.ty(x).bits());
    if op.is_shift() && graph.is_number(x, 0) {
        let zero = cx.int(ty, 0);
        return cx.replace(zero, note!("Shifting zero by {} gives zero.", y));
    }
    let (number, known) = (graph.number(y)?, || bits::known(graph, x));
    let result = match op {
        Binary::And if known().max(width) & number == 0 => cx.int(ty, 0),
        Binary::And if known().max(width) & !number == 0 => x,
        Binary::Or if number == ones(width) => cx.bits(ty, number),
        Binary::Or if number != 0 && known().ones & number == number => x,
        Binary::Mul if number == 0 => cx.int(ty, 0),
        Binary::LShr if number < width.into() && known().max(width) >> number == 0 => cx.int(ty, 0),
        Binary::AShr if number != 0 && bits::sign_bits(graph, x) == width => x,
        Binary::UMin if known().max(width) <= number => x,
        _ => return None,
    };
    cx.replace(result, note!("Given what is known of the bits of {}, `{}` with {} gives {}.", x, op, y, result))
}

fn decided_select(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [condition, a, b] = graph[root].operands[..] else { return None };
    let (arm, why) = match graph.number(condition) {
        Some(0) => (b, "is false"),
        Some(_) => (a, "is true"),
        None if a == b || graph.is_poison(b) || graph.is_undefined(condition) => (a, "makes no difference"),
        None if graph.is_poison(a) => (b, "makes no difference"),
        None => return None,
    };
    cx.replace(arm, note!("The condition {} {}, so {} is {}.", condition, why, root, arm))
}
