//! Turning a run into the plain data of a trace.

use super::describe;
use super::phases::{PHASES, Run};
use crate::Diagnostic;
use crate::analysis::lanes::Movement;
use crate::graph::{Change, Function, Graph, NodeId, Op, Opcode, Pick, Value};
use crate::rewrite::{Need, OwnedRule, RuleIndex, RuleTable, Stopped};
use crate::trace::{self, MaskLane, Operand, Problem, Trace};

pub fn rule(rule: &OwnedRule) -> trace::Rule {
    let text = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    trace::Rule {
        id: rule.id.to_string(),
        title: rule.title.to_string(),
        why: rule.why.to_string(),
        llvm: text(&rule.llvm),
        phases: rule.phases.iter().map(|&phase| PHASES[phase as usize].id.into()).collect(),
        optional: rule.need == Need::Optional,
        routine: rule.routine,
        example: rule.example.to_string(),
        near_miss: text(&rule.near_miss),
        target: Some(rule.target),
        pattern: text(&rule.pattern),
    }
}

pub fn problem(function: &Function, run: &Run, rules: &RuleTable) -> Option<Problem> {
    let (graph, steps) = (&function.graph, &run.history.steps);
    let last = steps.len() as u32;
    let phase = || steps.last().map_or("", |step| PHASES[step.phase as usize].title);
    let lines = |first: u32| -> String {
        let line = |(number, step): (u32, &crate::rewrite::Step)| {
            format!("\n  step {number}, {}: {}", rules[step.rule].id, describe::note(graph, &step.note))
        };
        (first..).zip(&steps[first as usize - 1..]).take(16).map(line).collect()
    };
    let refused =
        |why: &Diagnostic| Problem::Refused(Diagnostic { span: why.span.or(Some(function.span)), ..why.clone() });
    let Some(stopped) = &run.stopped else { return run.blockers.as_ref().map(refused) };
    Some(match stopped {
        Stopped::Refused(why) => refused(run.blockers.as_ref().unwrap_or(why)),
        &Stopped::Loop(first) => {
            let report = format!(
                "{} loops: steps {first} to {last} lead back to the graph that they began with:{}",
                phase(),
                lines(first)
            );
            Problem::Loop { first, last, report }
        }
        Stopped::Cycle(nodes) => {
            let round: Vec<String> =
                nodes.iter().chain(nodes.first()).map(|&id| describe::with_operation(graph, id)).collect();
            let rule = steps.last().map_or("", |step| &rules[step.rule].id);
            let report = format!(
                "step {last}, {rule}, made the graph cyclic. Each node is an operand of the next:\n  {}",
                round.join("\n  → ")
            );
            Problem::Cycle { nodes: nodes.iter().map(|id| id.0).collect(), report }
        }
        Stopped::Runaway => {
            let report = format!(
                "{} keeps changing the graph without repeating itself. Its last steps:{}",
                phase(),
                lines(last - 7)
            );
            Problem::Runaway { report }
        }
    })
}

pub fn operand(value: Value) -> Operand {
    Operand { node: value.node.0, result: value.result }
}

/// Fills in the nodes, the steps and their rules. The graph must be in its last state.
pub fn history(trace: &mut Trace, graph: &Graph, run: &Run, rules: &RuleTable) {
    trace.phases = PHASES.iter().map(|stage| trace::Phase { id: stage.id.into(), title: stage.title.into() }).collect();
    trace.blocks =
        (0..graph.block_count() as u32).map(|block| graph.block(crate::graph::BlockId(block)).name.clone()).collect();
    trace.nodes = (0..graph.len() as u32).map(|id| node(graph, NodeId(id))).collect();
    for change in (1..=graph.state()).flat_map(|step| graph.changes(step)).rev() {
        if let Change::Point { at, from, .. } = *change {
            trace.nodes[at.user.index()].operands[at.operand as usize] = operand(from);
        }
    }
    // A trace holds only the rules that it names.
    let mut named: Vec<RuleIndex> = Vec::new();
    let mut index_of = |rule: RuleIndex| {
        let place = named.iter().position(|&known| known == rule).unwrap_or(named.len());
        if place == named.len() {
            named.push(rule);
        }
        place as u32
    };
    for (number, step) in (1..).zip(&run.history.steps) {
        let (mut created, mut removed) = (Vec::new(), Vec::new());
        for &change in graph.changes(number) {
            match change {
                Change::Add(id) => {
                    trace.nodes[id.index()].born = number;
                    created.push(id.0);
                }
                Change::Remove(id) => {
                    trace.nodes[id.index()].died = Some(number);
                    removed.push(id.0);
                }
                Change::Point { at, to, .. } => {
                    trace.nodes[at.user.index()].edits.push(trace::Edit {
                        step: number,
                        operand: at.operand,
                        to: operand(to),
                    });
                }
            }
        }
        let existed = |id: &u32| trace.nodes[*id as usize].born < number && created.binary_search(id).is_err();
        let mut matched: Vec<u32> = Vec::new();
        for id in step.root.into_iter().chain(step.note.nodes()).map(|id| id.0).filter(existed) {
            if !matched.contains(&id) {
                matched.push(id);
            }
        }
        removed.retain(existed);
        created.retain(|&id| trace.nodes[id as usize].died.is_none());
        trace.steps.push(trace::Step {
            phase: step.phase as u32,
            rule: index_of(step.rule),
            explanation: describe::note(graph, &step.note),
            matched,
            lettered: describe::lettered(&step.note).map(|id| id.0).collect(),
            created,
            removed,
            replaced: step.replaced.iter().map(|(old, new)| (old.0, new.0)).collect(),
            worklist: step.next.iter().map(|id| id.0).collect(),
            waiting: step.waiting,
            alternatives: step
                .alternatives
                .iter()
                .map(|(mnemonics, cost)| {
                    (if mnemonics.is_empty() { "nothing".into() } else { mnemonics.join(", ") }, *cost)
                })
                .collect(),
            ..trace::Step::default()
        });
    }
    for declined in &run.history.declined {
        let others = declined.note.nodes().filter(|&id| id != declined.root && id.index() < graph.len());
        trace.declined.push(trace::Declined {
            state: declined.state,
            phase: declined.phase as u32,
            rule: index_of(declined.rule),
            reason: describe::note(graph, &declined.note),
            nodes: std::iter::once(declined.root).chain(others).map(|id| id.0).collect(),
        });
    }
    trace.rules = named.into_iter().map(|index| rule(&rules[index])).collect();
}

/// A node as it is in the graph's present state, without its history.
pub fn node(graph: &Graph, id: NodeId) -> trace::Node {
    let (node, (label, detail)) = (&graph[id], describe::label(graph, id));
    trace::Node {
        label,
        detail,
        name: graph.name(id).map(str::to_owned),
        types: node.types.iter().map(|ty| ty.to_string()).collect(),
        inline: node.block.is_none(),
        phi: node.op.is_phi(),
        mask: mask(graph, id),
        block: node.block.map(|block| block.0),
        successors: node.op.successors().iter().map(|block| block.0).collect(),
        predecessors: node.op.predecessors().into_iter().flatten().map(|block| block.0).collect(),
        span: node.origin.span,
        operands: node.operands.iter().copied().map(operand).collect(),
        ..trace::Node::default()
    }
}

fn mask(graph: &Graph, id: NodeId) -> Option<Vec<MaskLane>> {
    let node = &graph[id];
    let lane = |pick| match pick {
        Pick::From(operand, lane) => MaskLane::From { operand: operand as u32, lane: lane as u32 },
        Pick::Zero => MaskLane::Zero,
        Pick::Nothing => MaskLane::Undef,
    };
    if let Some(picks) = crate::eval::probe(graph, id) {
        return Some(picks.into_iter().map(lane).collect());
    }
    if let Op::Machine(machine) = &node.op {
        let mask = machine.shuffle_mask().filter(|_| machine.address.is_none())?;
        let width = mask.widest_lanes().min(node.ty().bits() as usize / 8);
        return Some(mask.lanes(width).map(lane).collect());
    }
    let movement =
        Movement::of(graph, id).filter(|_| matches!(node.op.meaning().opcode(), Opcode::Shuffle | Opcode::Simd))?;
    Some((0..movement.pieces).map(|piece| lane(movement.pick(piece))).collect())
}
