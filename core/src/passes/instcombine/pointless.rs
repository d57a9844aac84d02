//! Operations that make no difference: on undefined values, or before a user that cannot tell.

use crate::analysis::facts::is_never_poison;
use crate::analysis::given::is_never_reached;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "undefined.operand",
        title: "Choose a value for what is undefined",
        why: "An undefined operand may be any value, and a division by zero may give any. \
              With a suitable choice the operation folds.",
        llvm: "simplifyBinOp, simplifySelectInst",
        roots: &[Opcode::Binary, Opcode::Compare, Opcode::Select],
        example: "%r = and i32 %x, undef",
        apply: undefined_operand,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "undefined.freeze",
        title: "Drop a freeze of a defined value",
        why: "A freeze only changes what is poison or undefined, and this operand is neither. \
              Other rules can then see through it.",
        llvm: "InstCombinerImpl::visitFreeze",
        roots: &[Opcode::Freeze],
        example: "%once = freeze i32 %x\n%next = add i32 %once, 1\n%r = freeze i32 %next",
        apply: freeze,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "undefined.effect",
        title: "Drop an effect that says nothing",
        why: "Assuming what is true, storing poison or copying no bytes leaves everything as it may have been. \
              It need not be done.",
        llvm: "InstCombinerImpl::visitCallInst, visitStoreInst",
        roots: &[Opcode::Assume, Opcode::Store, Opcode::Bulk],
        example: "store i32 poison, ptr %p\n%r = add i32 %x, 1",
        apply: effect,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "unseen.operand",
        title: "Skip an operation that the user cannot see",
        why: "The user gives the same whatever the order of the lanes or the bits, or the sign, of its operand. \
              The operation that only changes that is not needed.",
        llvm: "simplifyReductionOperand, InstCombinerImpl::visitCallInst",
        roots: &[Opcode::Reduce, Opcode::Math, Opcode::Unary, Opcode::Binary],
        example: "%minus = fneg float %x\n%r = call float @llvm.cos.f32(float %minus)",
        apply: unseen,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "undefined.unreached",
        title: "Empty a block that no run gets through",
        why: "A branch on a constant never leads here, or the block ends in undefined behaviour. \
              What it does cannot be seen.",
        llvm: "InstCombinerImpl::handleUnreachableFrom, removeInstructionsBeforeUnreachable",
        roots: &[Opcode::Return, Opcode::Jump, Opcode::Branch, Opcode::Unreachable],
        example: "br i1 false, label %never, label %end\nnever:\nstore i32 %x, ptr %p\nbr label %end\n\
                  end:\n%r = add i32 %x, 1",
        apply: unreached,
        ..Rule::OPTIONAL
    },
];

fn undefined_operand(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let ty = node.ty();
    let [.., a, b] = node.operands[..] else { return None };
    let traps = |lanes: &[Lane]| lanes.iter().any(|lane| lane.bits().is_none_or(|bits| bits == 0));
    if node.op.can_trap() && graph.lanes(b).is_some_and(traps) {
        let poison = cx.poison(ty);
        return cx.replace(poison, note!("Dividing by {} is undefined behaviour.", b));
    }
    let (undefined, other) = [(b, a), (a, b)].into_iter().find(|pair| graph.is_undefined(pair.0))?;
    let new = match node.op {
        Op::Select if is_never_poison(graph, other) => other,
        Op::Binary(Add | Sub | Xor) => undefined,
        Op::Binary(Shl | LShr | AShr) if undefined == b => cx.poison(ty),
        Op::Binary(And | Mul | UMin | USubSat | SSubSat | Shl | LShr | AShr | UDiv | SDiv | URem | SRem) => {
            cx.int(ty, 0)
        }
        Op::Binary(Or | UMax | UAddSat | SAddSat) => cx.int(ty, -1),
        Op::Binary(SMin | SMax | MinNum | MaxNum | Minimum | Maximum) => other,
        Op::Binary(FAdd | FSub | FMul | FDiv | FRem) => cx.bits(ty, ty.format()?.quiet_nan()),
        // It may be a NaN, or equal to the other.
        Op::Compare(predicate) => {
            let order = (!predicate.is_float()).then_some(std::cmp::Ordering::Equal);
            cx.bits(ty, predicate.accepts(order).into())
        }
        _ => return None,
    };
    cx.replace(new, note!("With a suitable value for {}, {} is {}.", undefined, root, new))
}

fn freeze(cx: &mut Cx, root: NodeId) -> Answer {
    let x = cx.graph[root].operands[0];
    if !is_never_poison(cx.graph, x) {
        return None;
    }
    cx.replace(x, note!("{} is never poison.", x))
}

fn effect(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let says_nothing = match node.op {
        Op::Assume => graph.splat(node.operands[1]) == Some(1),
        Op::Store(Access { volatile: false, .. }) => graph.is_poison(node.operands[1]),
        Op::Bulk(bulk, Access { volatile: false, .. }) => {
            graph.splat(node.operands[3]) == Some(0) || bulk != Bulk::Set && node.operands[1] == node.operands[2]
        }
        _ => false,
    };
    if !says_nothing {
        return None;
    }
    cx.replace(node.operands[0], note!("{} makes no difference.", root))
}

fn unseen(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let place = if matches!(node.op, Op::Reduce(_)) { node.operands.len() - 1 } else { 0 };
    let operand = node.operands[place];
    let inner = &graph[operand.node];
    let sets_sign = matches!(inner.op, Op::Unary(Unary::FNeg | Unary::FAbs) | Op::Binary(CopySign));
    let is_unseen = match (&node.op, &inner.op) {
        (Op::Math(Math::Cos | Math::Cosh) | Op::Unary(Unary::FAbs) | Op::Binary(CopySign), _) => sets_sign,
        // |x| * |x| = x * x
        (Op::Binary(FMul | FDiv), _) => sets_sign && node.operands[1] == operand,
        (Op::Unary(Unary::CtPop), Op::Unary(Unary::BSwap | Unary::BitReverse)) => true,
        (Op::Unary(Unary::CtPop), Op::Ternary(_)) => inner.operands[0] == inner.operands[1],
        (&Op::Reduce(op), Op::Shuffle(mask)) => {
            let has_order = matches!(op, FAdd | FMul) && !node.flags.has(Flags::REASSOC);
            let is_whole = mask.len() <= WIDE && (0..mask.len() as i32).all(|lane| mask.contains(&lane));
            !has_order && is_whole && graph.ty(inner.operands[0]) == inner.ty()
        }
        _ => false,
    };
    if !is_unseen {
        return None;
    }
    let mut operands = node.operands.clone();
    operands[place] = inner.operands[0];
    if matches!(node.op, Op::Binary(FMul | FDiv)) {
        operands[1] = inner.operands[0];
    }
    let new = cx.rebuild(root, &operands).value();
    cx.replace(new, note!("{} cannot tell {} from {}.", root, operand, inner.operands[0]))
}

fn unreached(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let block = node.block?;
    let last = &graph[node.operands[0].node];
    let is_dead = is_never_reached(graph, cx.setting.cfg, block);
    let always_returns = matches!(last.op, Op::Assume | Op::Store(Access { volatile: false, .. }));
    if is_dead && matches!(last.op, Op::Call(_) | Op::Store(_) | Op::Bulk(..) | Op::Assume)
        || node.op == Op::Unreachable && always_returns
    {
        let id = node.operands[0].node;
        let chain = last.chain_result().filter(|_| last.types.iter().all(|&ty| ty != Type::OPAQUE))?;
        for result in 0..chain {
            let poison = cx.poison(last.types[result]);
            cx.redirect(id.result(result), poison);
        }
        cx.redirect(id.result(chain), last.operands[0]);
        return cx.finish(note!("No run that is defined gets past {}.", id));
    }
    let is_doomed = || graph.assumes(block).any(|assume| graph.splat(graph[assume].operands[1]) == Some(0));
    let place = node.operands.iter().position(|&operand| graph.ty(operand).is_data() && !graph.is_constant(operand))?;
    if !is_dead && !is_doomed() {
        return None;
    }
    let mut operands = node.operands.clone();
    operands[place] = cx.poison(graph.ty(operands[place]));
    let new = cx.rebuild(root, &operands);
    cx.replace_node(new, note!("No run comes here to use {}.", node.operands[place]))
}
