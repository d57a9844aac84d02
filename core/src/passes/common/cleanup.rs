//! Nodes that are unused, repeated or pointless.

use crate::rewrite::prelude::*;
use smallvec::SmallVec;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dead.node",
        title: "Remove an unused node",
        why: "Nothing reads the node and it has no effect, so nothing can tell that it is gone. Whatever only it \
              used goes with it.",
        llvm: "isInstructionTriviallyDead",
        phases: &[Phase::InstCombine, Phase::Build],
        routine: true,
        example: "%unused = mul i32 %x, %x\n%r = add i32 %x, 1",
        apply: dead_node,
        ..Rule::REQUIRED
    },
    Rule {
        id: "dead.load",
        title: "Remove an unused load",
        why: "A load that is not volatile has no effect but its value. Taking it off the chain saves the access.",
        llvm: "DAGCombiner::visitLOAD",
        phases: Phase::COMBINERS,
        roots: &[Opcode::Load],
        routine: true,
        example: "%unused = load i32, ptr %p\n%r = add i32 %x, 1",
        apply: dead_load,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "cse",
        title: "Share a common subexpression",
        why: "Two nodes in one block that do the same to the same operands give the same value. One of them is enough.",
        llvm: "EarlyCSE, SelectionDAG's CSE map",
        phases: Phase::COMBINERS,
        example: "%a = mul i32 %x, %y\n%b = mul i32 %x, %y\n%r = udiv i32 %a, %b",
        apply: share,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "chain.join",
        title: "Thin out a join of chains",
        why: "A chain that a join names twice, or that another of its operands comes after, adds no order. Fewer \
              edges leave more freedom to merge nodes.",
        llvm: "DAGCombiner::visitTokenFactor",
        phases: Phase::COMBINERS,
        roots: &[Opcode::Join],
        routine: true,
        example: "%unused = load i32, ptr %p\n%r = load i32, ptr %q",
        apply: thin_join,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "phi.redundant",
        title: "Remove a redundant phi",
        why: "A phi that only ever merges one value is that value, and one that only feeds itself is never seen. \
              Either way it costs a register for nothing.",
        llvm: "simplifyPHINode, InstCombinerImpl::visitPHINode",
        phases: Phase::COMBINERS,
        roots: &[Opcode::Phi],
        example: "define i32 @f(i1 %c, i32 %x) {\nentry:\n  br i1 %c, label %side, label %end\nside:\n  br label %end\n\
                  end:\n  %r = phi i32 [ %x, %entry ], [ %x, %side ]\n  ret i32 %r\n}",
        apply: redundant_phi,
        ..Rule::OPTIONAL
    },
];

fn dead_node(cx: &mut Cx, root: NodeId) -> Answer {
    if !cx.graph.uses(root).is_empty() || cx.graph[root].is_root() {
        return None;
    }
    cx.remove(root);
    cx.finish(note!("Nothing uses {}.", root))
}

fn dead_load(cx: &mut Cx, root: NodeId) -> Answer {
    let (chain, ..) = cx.graph.plain_load(root.value())?;
    if cx.graph.uses_of(root.value()).next().is_some() {
        return None;
    }
    cx.redirect(root.result(1), chain);
    cx.finish(note!("Nothing uses the value that {} loads.", root))
}

fn share(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let twin = graph.twin(root)?;
    // The one that comes first in the source stays, so that the other's users all come after it.
    let start = |id: NodeId| graph[id].origin.span.map(|span| span.start);
    let (old, kept) = if start(root) < start(twin) { (twin, root) } else { (root, twin) };
    cx.redirect_node(old, kept);
    cx.finish(note!("{} computes the same as {}.", old, kept))
}

fn thin_join(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let chains = &graph[root].operands;
    let implied = |at: usize| {
        chains[..at].contains(&chains[at])
            || chains.iter().any(|other| graph[other.node].operands.contains(&chains[at]))
    };
    let kept: SmallVec<[Value; 8]> = (0..chains.len()).filter(|&at| !implied(at)).map(|at| chains[at]).collect();
    if kept.len() == chains.len() && kept.len() > 1 {
        return None;
    }
    let joined = cx.join(&kept);
    cx.replace(joined, note!("{} needs only {} of its {} chains.", root, kept.len(), chains.len()))
}

fn redundant_phi(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, phi) = (cx.graph, root.value());
    let mut others = graph[root].operands.iter().copied().filter(|&value| value != phi);
    let first = others.next()?;
    if others.all(|value| value == first) {
        return cx.replace(first, note!("Whichever way control comes, {} is {}.", root, first));
    }
    let mut circle: SmallVec<[NodeId; 8]> = smallvec::smallvec![root];
    for at in 0..8 {
        let Some(&id) = circle.get(at) else {
            let nothing = cx.poison(graph.ty(phi));
            return cx.replace(nothing, note!("The value of {} only goes round to itself.", root));
        };
        let node = &graph[id];
        if node.chain_result().is_some() || node.is_root() || matches!(node.op, Op::Binary(op) if op.can_trap()) {
            return None;
        }
        for each in graph.uses(id) {
            if circle.len() <= 8 && !circle.contains(&each.user) {
                circle.push(each.user);
            }
        }
    }
    None
}
