//! The recursive shuffle combiner: from a root, walk down through shuffles, and do the merged mask more cheaply.

use super::bytes::{Byte, Bytes, Inputs};
use super::decode;
use super::goal::{self, Goal, outlives};
use super::lower::draft_best;
use crate::isa::shuffle::{Context, UNIT};
use crate::rewrite::prelude::*;
use smallvec::{SmallVec, smallvec};

/// How many nodes one merge takes in, and how many sets of nodes it considers.
const DEPTH: usize = 8;
const BREADTH: usize = 24;

/// The longest sequence that is looked for while more nodes may still be taken in.
const SHORT: u32 = 3;

/// The limit that allows one instruction.
const SINGLE: u32 = 2;

const ROOTS: &[Opcode] = &[Opcode::Shuffle, Opcode::Machine, Opcode::Simd, Opcode::Binary];

/// Each target gives this its own id.
pub const MERGE: Rule = Rule {
    title: "Merge shuffles",
    why: "Shuffles of shuffles, and the masks, shifts, packs and extensions that are shuffles in disguise, \
          compose into one mask with zero and undefined lanes. It is rebuilt only if the instructions for it cost \
          less than those that die.",
    phases: &[Phase::Combine2, Phase::Combine3],
    roots: ROOTS,
    example: "%mixed = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 4, i32 1, i32 5>\n\
              %r = shufflevector <4 x i32> %mixed, <4 x i32> poison, <4 x i32> <i32 0, i32 2, i32 1, i32 3>",
    near_miss: "%mixed = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 4, i32 1, i32 5>\n\
                store <4 x i32> %mixed, ptr %p\n\
                %r = shufflevector <4 x i32> %mixed, <4 x i32> poison, <4 x i32> <i32 0, i32 2, i32 1, i32 3>",
    apply: merge,
    ..Rule::OPTIONAL
};

/// The root with some of the nodes below it taken in.
#[derive(Clone)]
struct Merged {
    bytes: Bytes,
    taken: SmallVec<[NodeId; DEPTH]>,
    /// Those of them that nothing else uses.
    dying: SmallVec<[NodeId; DEPTH]>,
}

struct Choice {
    merged: Merged,
    /// In instructions.
    old: u32,
    new: u32,
}

impl Choice {
    /// More is better: the saving, and then the nodes that die.
    fn merit(&self) -> (i64, usize) {
        (i64::from(self.old) - i64::from(self.new), self.merged.dying.len())
    }
}

/// Shuffles are not instructions yet.
fn is_early(cx: &Cx) -> bool {
    cx.setting.phase < Phase::Combine3
}

fn merge(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let own = decode::decode(graph, root)?;
    // Until shuffles are lowered, there is nothing to gain on the root alone.
    let may_move = |input: &Value| ROOTS.contains(&graph[input.node].op.opcode()) || graph[input.node].op == Op::Insert;
    if is_early(cx) && !own.inputs().iter().any(may_move) {
        return None;
    }
    let top = Merged { bytes: decode::seen(graph, root, own.clone()), taken: smallvec![root], dying: smallvec![root] };
    let Walk { best, shared } = walk(cx, top.clone());
    if let Some(choice) = best.or_else(|| resolve_zeros(cx, top, &own)) {
        return rebuild(cx, root, choice);
    }
    cx.decline(note!("{} has other users, so merging it into {} would do its work twice for no gain.", shared?, root))
}

#[derive(Default)]
struct Walk {
    /// Of the merges that pay.
    best: Option<Choice>,
    /// An operand of the root whose merge does not pay, because it would not die.
    shared: Option<NodeId>,
}

/// Takes in the nodes below the root, depth first, and weighs each set of them.
fn walk(cx: &Cx, top: Merged) -> Walk {
    let graph = cx.graph;
    let mut found = Walk::default();
    let mut pending = vec![top];
    for _ in 0..BREADTH {
        let Some(merged) = pending.pop() else { break };
        let inputs = merged.bytes.inputs();
        let before = pending.len();
        // A third input may go away further down, but hardly a fourth.
        if inputs.len() <= 3 {
            pending.extend(inputs.iter().filter_map(|&input| take_in(graph, &merged, input)));
        }
        let goes_on = pending[before..].iter().any(|deeper| deeper.dying.len() > merged.dying.len());
        if is_lone_instruction(graph, &merged) {
            continue;
        }
        let Some(choice) = weigh(cx, merged, &inputs, goes_on) else { continue };
        if pays(cx, &choice) {
            if found.best.as_ref().is_none_or(|best| best.merit() < choice.merit()) {
                found.best = Some(choice);
            }
        } else if let ([_, below], [_]) = (&choice.merged.taken[..], &choice.merged.dying[..]) {
            found.shared.get_or_insert(*below);
        }
    }
    found
}

/// It is one instruction that reads no constant and moves a byte, so nothing can cost less.
fn is_lone_instruction(graph: &Graph, merged: &Merged) -> bool {
    let &[root] = &merged.taken[..] else { return false };
    graph[root].op.opcode() == Opcode::Machine
        && !graph[root].operands.iter().any(|&value| graph.is_constant(value))
        && (0..).zip(merged.bytes.iter()).any(|(place, byte)| matches!(*byte, Byte::Of(_, at) if at != place))
}

/// At the root, lanes that may be zero are written as zero only if that removes an input. Written in any other case,
/// they would be turned back into undef as soon as nobody reads them, and so on for ever.
fn resolve_zeros(cx: &Cx, mut top: Merged, own: &Bytes) -> Option<Choice> {
    let inputs = top.bytes.inputs();
    let variable = |inputs: &[Value]| inputs.iter().filter(|&&input| !cx.graph.is_constant(input)).count();
    let removes_input = variable(&inputs) < variable(&own.inputs());
    let always = cx.replays(Replay::ShuffleZeroLoop) && cx.graph[top.taken[0]].op.is_lookup();
    if !(removes_input || always) || is_early(cx) {
        return None;
    }
    top.bytes.iter_mut().filter(|byte| **byte == Byte::Any).for_each(|byte| *byte = Byte::Zero);
    if top.bytes == *own {
        return None;
    }
    weigh(cx, top, &inputs, false).filter(|choice| choice.new <= choice.old)
}

fn take_in(graph: &Graph, merged: &Merged, input: Value) -> Option<Merged> {
    let (id, root) = (input.node, merged.taken[0]);
    if merged.taken.len() == DEPTH || graph[id].block != graph[root].block {
        return None;
    }
    let below = decode::resolve(graph, decode::decode(graph, id)?);
    let mut deeper = merged.clone();
    deeper.bytes.look_through(input, &below);
    if !deeper.taken.contains(&id) {
        deeper.taken.push(id);
    }
    if !outlives(graph, input, &merged.dying) && !deeper.dying.contains(&id) {
        deeper.dying.push(id);
    }
    Some(deeper)
}

/// What to ask the search.
fn question(cx: &Cx, merged: &Merged, inputs: &[Value]) -> (Goal, Context) {
    let root = merged.taken[0];
    let goal = goal::of(cx.graph, &merged.bytes, inputs, cx.graph[root].ty().is_float());
    (goal, goal::context(cx, root, inputs, &merged.dying))
}

fn constants(graph: &Graph, inputs: &[Value]) -> u32 {
    inputs.iter().filter(|&&input| graph.is_constant(input)).count() as u32
}

/// The nodes are part of one sequence that the search has chosen. Asked again, it would spend long to find no better,
/// but for two neighbours that one instruction does.
fn is_searched(graph: &Graph, taken: &[NodeId]) -> bool {
    let is_instruction = |&id: &NodeId| graph[id].op.opcode() == Opcode::Machine || graph[id].op.is_lookup();
    taken.iter().all(|&id| graph.came_together(id, taken[0])) && taken.iter().any(is_instruction)
}

/// A node that was taken in on one way may still be read on another, itself or at another size. Then it does not die.
fn keeps_alive(graph: &Graph, input: Value, dying: &[NodeId]) -> bool {
    let viewed = |&value: &Value| graph.viewed(value).map(|inner| graph.through_bitcasts(inner));
    std::iter::successors(Some(input), viewed).any(|value| dying.contains(&value.node))
}

/// If the walk `goes_on` to more nodes, only short sequences are looked for here.
fn weigh(cx: &Cx, merged: Merged, inputs: &Inputs, goes_on: bool) -> Option<Choice> {
    let is_early = is_early(cx);
    // Until shuffles are lowered, the result must be one generic shuffle, for which zero is an input too.
    let needed = inputs.len() + usize::from(is_early && merged.bytes.contains(&Byte::Zero));
    if needed > 2 || (is_early && merged.taken.len() == 1) {
        return None;
    }
    if inputs.iter().any(|&input| keeps_alive(cx.graph, input, &merged.dying)) {
        return None;
    }
    let old: u32 = merged.dying.iter().map(|&id| cost(cx, id, &merged.dying)).sum();
    let (goal, context) = question(cx, &merged, inputs);
    let limit = if is_early {
        old + 1
    } else if is_searched(cx.graph, &merged.taken) {
        old.min(SINGLE)
    } else if goes_on {
        old.min(SHORT)
    } else {
        old
    };
    let plan = goal.plans(cx, context, limit)?.first()?.clone();
    Some(Choice { merged, old, new: plan.cost / UNIT + constants(cx.graph, inputs) })
}

fn pays(cx: &Cx, choice: &Choice) -> bool {
    let graph = cx.graph;
    let is_generic = |id: &NodeId| matches!(graph[*id].op, Op::Shuffle(_) | Op::Insert);
    let has_fewer_nodes = is_early(cx) && choice.merged.dying.iter().filter(|id| is_generic(id)).count() > 1;
    choice.new < choice.old || (choice.new == choice.old && has_fewer_nodes)
}

/// What a node costs, in instructions, with the constants that only the dying nodes use.
fn cost(cx: &Cx, id: NodeId, dying: &[NodeId]) -> u32 {
    let (graph, node) = (cx.graph, &cx.graph[id]);
    let needs_search = match node.op {
        Op::Simd(Simd::View) => return 0,
        Op::Simd(Simd::Extend(..)) if cx.table().is_taken_in(graph, id) => return 0,
        Op::Simd(Simd::Extend(..)) if cx.table().covers(graph, id) => return 1,
        Op::Shuffle(_) | Op::Insert | Op::Simd(Simd::Pack(Cast::Trunc) | Simd::Extend(..)) => true,
        _ => false,
    };
    if needs_search && let Some(searched) = searched_cost(cx, id) {
        return searched;
    }
    // Of the dying nodes that share a constant, the first pays for it.
    let first_user = |value: Value| dying.iter().copied().find(|&each| graph[each].operands.contains(&value));
    let is_own = |value: Value| !outlives(graph, value, dying) && first_user(value) == Some(id);
    let own_constants = node.operands.iter().copied().filter(|&value| graph.lanes(value).is_some() && is_own(value));
    1 + own_constants.filter_map(|constant| constant_cost(cx, &node.op, constant)).sum::<u32>()
}

fn searched_cost(cx: &Cx, id: NodeId) -> Option<u32> {
    let graph = cx.graph;
    let bytes = decode::resolve(graph, decode::decode(graph, id)?);
    let inputs = bytes.inputs();
    let alone = Merged { bytes, taken: smallvec![id], dying: smallvec![id] };
    let (goal, context) = question(cx, &alone, &inputs);
    let plans = goal.plans(cx, context, u32::MAX)?;
    Some(plans.first().map_or(1, |plan| plan.cost / UNIT) + constants(graph, &inputs))
}

/// What it costs to have a constant as an operand of `op`, unless that is nothing.
fn constant_cost(cx: &Cx, op: &Op, constant: Value) -> Option<u32> {
    if cx.graph.is_undefined(constant) || matches!(op, Op::Binary(Binary::Shl | Binary::LShr)) {
        return None;
    }
    let bytes = cx.graph.lanes_as(constant, SEGMENT)?;
    Some(match op {
        Op::Binary(_) => {
            let entry = |at: usize| bytes[at].bits().map_or(ANY_BYTE, |bits| if bits == 255 { 0 } else { ZERO_BYTE });
            (cx.target().shuffles()?.abilities.mask_cost)(&std::array::from_fn(entry)) / UNIT
        }
        _ if op.is_lookup() => cx.target().lookup()?.index_cost,
        _ => 1,
    })
}

fn rebuild(cx: &mut Cx, root: NodeId, Choice { merged, old, new }: Choice) -> Answer {
    let (ty, inputs) = (cx.graph[root].ty(), merged.bytes.inputs());
    let (goal, context) = question(cx, &merged, &inputs);
    let value = if is_early(cx) {
        generic(cx, &goal.mask, &inputs, ty)
    } else {
        let mut searches =
            [old.min(SINGLE), old.min(SHORT), old].into_iter().filter_map(|limit| goal.plans(cx, context, limit));
        // A short search may come upon a long sequence, which is not the one that was weighed.
        let promised = new - constants(cx.graph, &inputs);
        let plans = searches.find(|plans| plans.first().is_some_and(|plan| plan.cost / UNIT <= promised))?;
        draft_best(cx, &plans, goal, context, &inputs, ty)?
    };
    let path: Vec<NodeId> = merged.taken.iter().rev().copied().collect();
    let mask = goal.mask;
    let why = match inputs[..] {
        [a, b] => {
            note!("With a = {} and b = {}, {} comes to {}, which costs {} in place of {}.", a, b, path, mask, new, old)
        }
        [a] => note!("With a = {}, {} comes to {}, which costs {} in place of {}.", a, path, mask, new, old),
        _ => note!("{} leaves nothing but zeros.", path),
    };
    cx.replace(value, why)
}

/// One generic shuffle, in the root's own lanes if the mask keeps them whole.
fn generic(cx: &mut Cx, mask: &Routing, inputs: &[Value], ty: Type) -> Value {
    let width = mask.widest_lanes().min(ty.bits() as usize / 8);
    let lanes = mask.ty().recut(match (width * 8) as u32 {
        bits if bits == ty.bits() => ty,
        32 if ty.is_float() => Type::F32,
        bits => Type::int(bits),
    });
    let has_zeros = mask.picks().any(|pick| pick == Pick::Zero);
    let filler = if has_zeros { cx.int(lanes, 0) } else { cx.poison(lanes) };
    let [a, b] = [0, 1].map(|input| inputs.get(input).map_or(filler, |&value| cx.recut(value, lanes)));
    let index = |(lane, pick): (usize, Pick)| match pick {
        Pick::Nothing => NO_LANE,
        Pick::Zero => (lanes.lanes() + lane) as i32,
        Pick::From(input, from) => (input * lanes.lanes() + from) as i32,
    };
    let shuffled = cx.shuffle(a, b, mask.lanes(width).enumerate().map(index));
    cx.recut(shuffled, ty)
}
