//! Operations that go into the arms of a select or a phi, and those that come out of them.

use super::draft::{self, if_shorter};
use crate::analysis::given::{Given, edge_condition, is_never_taken};
use crate::rewrite::prelude::*;
use Binary::*;

const USERS: &[Opcode] =
    &[Opcode::Binary, Opcode::Compare, Opcode::Cast, Opcode::Unary, Opcode::Ternary, Opcode::Select];

pub static RULES: &[Rule] = &[
    Rule {
        id: "arms.fold",
        title: "Fold an operation into each arm",
        why: "Choosing and then computing gives the same as computing and then choosing. In the arms the operation folds.",
        llvm: "InstCombinerImpl::FoldOpIntoSelect, foldOpIntoPhi",
        roots: USERS,
        example: "%size = select i1 %c, <2 x i32> <i32 1, i32 2>, <2 x i32> <i32 3, i32 4>\n\
                  %r = mul <2 x i32> %size, <i32 5, i32 6>",
        apply: fold,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "arms.hoist",
        title: "Do once what every arm does",
        why: "The arms differ in at most one operand. Choosing that operand first leaves one operation.",
        llvm: "InstCombinerImpl::foldSelectOpOp, foldPHIArgOpIntoPHI",
        roots: &[Opcode::Select, Opcode::Phi],
        example: "%a = add i32 %x, %y\n%b = add i32 %x, %z\n%r = select i1 %c, i32 %a, i32 %b",
        apply: hoist,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "arms.phi-value",
        title: "Replace a phi by the value that it always has",
        why: "On each edge the phi's operand is this value, by the branch that leads there or because it is undefined. \
              No register has to be merged.",
        llvm: "simplifyUsingControlFlow, simplifyPHINode",
        roots: &[Opcode::Phi],
        example: "br i1 %c, label %yes, label %no\nyes:\nbr label %end\nno:\nbr label %end\n\
                  end:\n%r = phi i1 [ true, %yes ], [ false, %no ]",
        apply: phi_value,
        ..Rule::OPTIONAL
    },
];

/// A phi of more operands is left alone.
const MOST_EDGES: usize = 8;

/// What the root comes to with these operands, if that needs no instruction.
fn folded(cx: &mut Cx, root: NodeId, operands: &[Value], under: Option<(Value, bool)>) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[root];
    if let Some(simple) = draft::simplified(cx, &node.op, node.ty(), operands) {
        return Some(simple);
    }
    let Op::Compare(predicate) = node.op else { return None };
    let given = under.map_or(Given::nothing(graph), |(condition, truth)| Given::that(graph, condition, truth));
    let outcome = given.decide(predicate, operands[0], operands[1])?;
    Some(cx.bits(node.ty(), outcome.into()))
}

fn fold(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    for &chosen in &node.operands {
        let new = match graph[chosen.node].op {
            Op::Select if node.op != Op::Select => into_select(cx, root, graph[chosen.node].operands[0]),
            Op::Binary(UMin | UMax | SMin | SMax) if chosen == node.operands[0] => into_extreme(cx, root),
            Op::Phi(_) => into_phi(cx, root, chosen.node),
            _ => None,
        };
        if let Some(new) = new {
            return cx.replace(new, note!("{} is worked out for each value of {}.", root, chosen));
        }
        if graph[chosen.node].op.is_phi() {
            cx.at(root);
        }
    }
    None
}

fn into_select(cx: &mut Cx, root: NodeId, condition: Value) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[root];
    let mut arms = [condition; 3];
    let mut folds = 0;
    for side in [1, 2] {
        let arm =
            |&operand: &Value| graph.select(operand).filter(|it| it[0] == condition).map_or(operand, |it| it[side]);
        let operands: Values = node.operands.iter().map(arm).collect();
        let simple = folded(cx, root, &operands, Some((condition, side == 1)));
        folds += u32::from(simple.is_some());
        if simple.is_none() && node.op.can_trap() {
            return None;
        }
        arms[side] = simple.unwrap_or_else(|| cx.rebuild(root, &operands).value());
    }
    let is_flag = graph.ty(condition) == node.ty();
    let new = match arms.map(|arm| draft::splat(cx, arm)) {
        _ if folds == 0 => return None,
        [_, Some(1), Some(0)] if is_flag => condition,
        [_, Some(yes), Some(no)] if yes == no => cx.bits(node.ty(), yes),
        _ => draft::build(cx, Op::Select, node.ty(), &arms),
    };
    if_shorter(cx, root, new)
}

/// min(a, b) < c → a < c or b < c, where one of those is decided.
fn into_extreme(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let graph = cx.graph;
    let (predicate, extreme, limit) = graph.comparison(root.value())?;
    let (op, a, b) = graph.any_binary(extreme)?;
    if predicate.is_equality() || predicate.is_signed() != matches!(op, SMin | SMax) {
        return None;
    }
    let either_will_do = predicate.accepts(Some(std::cmp::Ordering::Less)) == matches!(op, UMin | SMin);
    let given = Given::nothing(graph);
    let (outcome, other) =
        [(a, b), (b, a)].into_iter().find_map(|(x, y)| Some((given.decide(predicate, x, limit)?, y)))?;
    Some(if outcome == either_will_do {
        cx.bits(graph[root].ty(), outcome.into())
    } else {
        cx.compare(predicate, other, limit)
    })
}

fn into_phi(cx: &mut Cx, root: NodeId, phi: NodeId) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[root];
    let blocks = graph[phi].op.predecessors().filter(|blocks| blocks.len() <= MOST_EDGES)?;
    let block = graph[phi].block?;
    let is_sibling =
        |value: Value| matches!(graph[value.node].op, Op::Phi(_)) && graph[value.node].block == Some(block);
    if !graph.one_use(phi.value())
        || !node.operands.iter().all(|&operand| is_sibling(operand) || is_before(cx, operand, block))
    {
        return None;
    }
    let cfg = cx.setting.cfg;
    let is_only_way = |from: BlockId| {
        graph.terminator(from).is_some_and(|exit| matches!(graph[exit].op, Op::Jump(_)))
            && !cfg.dominates(block, from)
            && !cfg.in_loop[from.index()]
    };
    let (mut incoming, mut is_moved) = (Values::new(), false);
    for &from in blocks {
        let on_edge = |&operand: &Value| {
            if is_sibling(operand) { operand_from(&graph[operand.node], from) } else { Some(operand) }
        };
        let operands: Values = node.operands.iter().map(on_edge).collect::<Option<_>>()?;
        let edge = edge_condition(graph, from, Some(block));
        let value = match folded(cx, root, &operands, edge) {
            Some(value) => value,
            // On one edge, which does not close a loop, the operation itself can be done before the jump.
            None if !is_moved && is_only_way(from) && !node.op.can_trap() && graph[root].block == Some(block) => {
                is_moved = true;
                cx.at(graph.terminator(from)?);
                cx.rebuild(root, &operands).value()
            }
            None => return None,
        };
        incoming.push(Some(value).filter(|value| value.node != root)?);
    }
    cx.at(phi);
    Some(cx.make(graph[phi].op.clone(), node.ty(), &incoming))
}

fn operand_from(phi: &Node, from: BlockId) -> Option<Value> {
    Some(phi.operands[phi.op.predecessors()?.iter().position(|&each| each == from)?])
}

/// The value is there before the block is entered.
fn is_before(cx: &Cx, value: Value, block: BlockId) -> bool {
    let node = &cx.graph[value.node];
    !node.is_root() && node.block.is_none_or(|own| own != block && cx.setting.cfg.dominates(own, block))
}

fn hoist(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let is_select = node.op == Op::Select;
    let arms = &node.operands[usize::from(is_select)..];
    let first = &graph[arms.first()?.node];
    if !(2..=MOST_EDGES).contains(&arms.len())
        || !first.op.is_lanewise()
        || first.op.can_trap()
        || first.op == Op::Freeze
    {
        return None;
    }
    // For each arm, the operand in which it differs from the first.
    let (mut place, mut choices, mut flags) = (None, Vec::new(), first.flags);
    for arm in arms.iter().map(|arm| &graph[arm.node]) {
        if arm.op != first.op || arm.operands.len() != first.operands.len() {
            return None;
        }
        let mut operands = arm.operands.clone();
        if arm.op.commutes() && operands[0] != first.operands[0] && operands[1] != first.operands[1] {
            operands.swap(0, 1);
        }
        for at in (0..operands.len()).filter(|&at| operands[at] != first.operands[at]) {
            if *place.get_or_insert(at) != at || graph.ty(operands[at]) != graph.ty(first.operands[at]) {
                return None;
            }
        }
        flags = flags & arm.flags;
        choices.push(operands);
    }
    let mut operands = first.operands.clone();
    if let Some(place) = place {
        let mut choices: Values = choices.iter().map(|operands| operands[place]).collect();
        let ty = graph.ty(choices[0]);
        let is_field =
            matches!(&first.op, Op::Gep(gep) if place > 0 && matches!(gep.steps[place - 1], GepStep::Field(_)));
        // A constant often makes the instruction cheaper, and lanes of another width need another mask.
        let loses_constant = choices.iter().any(|&each| graph.is_constant(each))
            && !matches!(
                first.op,
                Op::Gep(_) | Op::Select | Op::Binary(Add | Sub | And | Or | Xor | FAdd | FSub | FMul)
            );
        let changes_lanes = node.ty().is_vector() && (ty.bits() != node.ty().bits() || !ty.is_vector());
        if is_field || loses_constant || changes_lanes || !ty.is_data() {
            return None;
        }
        if is_select {
            choices.insert(0, node.operands[0]);
        }
        operands[place] = cx.make(node.op.clone(), ty, &choices);
    }
    let is_at_hand = |(at, &operand): (usize, &Value)| {
        Some(at) == place || node.block.is_some_and(|block| is_before(cx, operand, block))
    };
    if !is_select
        && !(operands.iter().enumerate().all(is_at_hand)
            && (place.is_none() || arms.iter().all(|&arm| graph.one_use(arm))))
    {
        return None;
    }
    let new = cx.make_with(first.op.clone(), flags, node.ty(), &operands);
    if draft::saving(cx, root, new) < i32::from(place.is_some()) {
        return None;
    }
    cx.replace(new, note!("Every arm of {} does what {} does.", root, new))
}

fn phi_value(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let (cfg, block) = (cx.setting.cfg, node.block?);
    let blocks = node.op.predecessors().filter(|blocks| blocks.len() <= MOST_EDGES)?;
    let edges = || blocks.iter().copied().zip(node.operands.iter().copied());
    let is_always = |value: Value| {
        edges().all(|(from, operand)| {
            let is_equal = |(condition, truth): (Value, bool)| {
                let equal = if truth { Predicate::EQ } else { Predicate::NE };
                graph.comparison(condition) == Some((equal, value, operand))
                    && node.ty().is_int()
                    && graph.splat(operand).is_some()
            };
            let is_free = is_never_taken(graph, cfg, from, block)
                || graph.is_poison(operand)
                || graph.is_undefined(operand) && graph.splat(value).is_some() && !node.ty().is_vector();
            operand == value || is_free || edge_condition(graph, from, Some(block)).is_some_and(is_equal)
        })
    };
    if let Some(&value) = node.operands.iter().find(|&&value| is_before(cx, value, block) && is_always(value)) {
        return cx.replace(value, note!("On every edge, {} is {}.", root, value));
    }
    // true from one side of a branch, and false from the other
    let above = cfg.dominator(block).filter(|_| node.ty() == Type::I1)?;
    let mut polarity = None;
    for (from, operand) in edges() {
        let leads_here = |&side: &BlockId| {
            if from == above {
                side == block
            } else {
                cfg.predecessors[side.index()].len() == 1 && cfg.dominates(side, from)
            }
        };
        let side = cfg.successors[above.index()].iter().copied().find(leads_here)?;
        let (condition, truth) = edge_condition(graph, above, Some(side))?;
        let found = (condition, truth == (graph.splat(operand)? == 1));
        if *polarity.get_or_insert(found) != found {
            return None;
        }
    }
    let (condition, is_plain) = polarity?;
    let new = if is_plain { condition } else { cx.not(condition) };
    cx.replace(new, note!("{} only tells which way the branch on {} went.", root, condition))
}
