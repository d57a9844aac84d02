//! The recursive shuffle combiner: from a root, walk down through shuffles, and do the merged mask more cheaply.

use super::decode::{self, Byte, Bytes, Inputs};
use super::lower::draft_best;

use crate::isa::patterns::{V16I8, vector_of};
use crate::isa::shuffle::{Context, Goal, UNIT};
use crate::rewrite::prelude::*;
use smallvec::{SmallVec, smallvec};

/// How many nodes one merge takes in, and how many sets of nodes it considers.
const DEPTH: usize = 8;
const BREADTH: usize = 24;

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

fn merge(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let own = decode::decode(graph, root)?;
    // Until shuffles are lowered, there is nothing to gain on the root alone.
    let may_move = |input: &Value| ROOTS.contains(&graph[input.node].op.opcode()) || graph[input.node].op == Op::Insert;
    (cx.setting.phase == Phase::Combine3 || decode::inputs(&own).iter().any(may_move)).then_some(())?;
    let bytes = decode::seen(graph, root, own);
    let top = Merged { bytes, taken: smallvec![root], dying: smallvec![root] };
    let (mut pending, mut best, mut shared) = (vec![top.clone()], None::<Choice>, None);
    for _ in 0..BREADTH {
        let Some(merged) = pending.pop() else { break };
        let inputs = decode::inputs(&merged.bytes);
        let before = pending.len();
        pending.extend(inputs.iter().filter(|_| inputs.len() <= 3).filter_map(|&input| take_in(graph, &merged, input)));
        let goes_on = pending[before..].iter().any(|deeper| deeper.dying.len() > merged.dying.len());
        if is_lone_instruction(graph, &merged) {
            continue;
        }
        let Some(choice) = weigh(cx, merged, &inputs, goes_on) else { continue };
        let merit = |choice: &Choice| (i64::from(choice.old) - i64::from(choice.new), choice.merged.dying.len());
        if pays(cx, &choice) {
            best = best.filter(|best| merit(best) >= merit(&choice)).or(Some(choice));
        } else if let [_, below] = choice.merged.taken[..] {
            shared = shared.or((choice.merged.dying.len() == 1).then_some(below));
        }
    }
    match best.or_else(|| resolve_zeros(cx, top, &own)) {
        Some(choice) => rebuild(cx, root, choice),
        None => cx.decline(note!(
            "{} has other users, so merging it into {} would do its work twice for no gain.",
            shared?,
            root
        )),
    }
}

/// It is one instruction that reads no constant and moves a byte, so nothing can cost less.
fn is_lone_instruction(graph: &Graph, merged: &Merged) -> bool {
    let &[root] = &merged.taken[..] else { return false };
    graph[root].op.opcode() == Opcode::Machine
        && !graph[root].operands.iter().any(|&value| graph.is_constant(value))
        && (0..).zip(&merged.bytes).any(|(place, byte)| matches!(*byte, Byte::Of(_, at) if at != place))
}

/// At the root, lanes that may be zero are written as zero only if that removes an input. Written in any other case,
/// they would be turned back into undef as soon as nobody reads them, and so on for ever.
fn resolve_zeros(cx: &Cx, mut top: Merged, own: &Bytes) -> Option<Choice> {
    let inputs = decode::inputs(&top.bytes);
    let variable = |inputs: &[Value]| inputs.iter().filter(|&&input| !cx.graph.is_constant(input)).count();
    let removes_input = variable(&inputs) < variable(&decode::inputs(own));
    let always = cx.replays(Replay::ShuffleZeroLoop) && cx.graph[top.taken[0]].op == Op::Simd(Simd::PickBytes);
    if !(removes_input || always) || cx.setting.phase != Phase::Combine3 {
        return None;
    }
    top.bytes = top.bytes.map(|byte| if byte == Byte::Any { Byte::Zero } else { byte });
    (top.bytes != *own).then(|| weigh(cx, top, &inputs, false))?.filter(|choice| choice.new <= choice.old)
}

fn take_in(graph: &Graph, merged: &Merged, input: Value) -> Option<Merged> {
    let (id, root) = (input.node, merged.taken[0]);
    if merged.taken.len() == DEPTH || graph[id].block != graph[root].block {
        return None;
    }
    let below = decode::resolve(graph, decode::decode(graph, id)?);
    let mut deeper = merged.clone();
    deeper.bytes = merged.bytes.map(|byte| match byte {
        Byte::Of(value, at) if value == input => below[usize::from(at)],
        _ => byte,
    });
    if !deeper.taken.contains(&id) {
        deeper.taken.push(id);
    }
    if !decode::outlives(graph, input, &merged.dying) && !deeper.dying.contains(&id) {
        deeper.dying.push(id);
    }
    Some(deeper)
}

fn goal(cx: &Cx, merged: &Merged, inputs: &[Value]) -> (Goal, Context) {
    let (graph, root) = (cx.graph, merged.taken[0]);
    (
        decode::goal(graph, &merged.bytes, inputs, graph[root].ty().is_float()),
        decode::context(cx, root, inputs, &merged.dying),
    )
}

/// If the walk `goes_on` to more nodes, only short sequences are looked for here.
fn weigh(cx: &Cx, merged: Merged, inputs: &Inputs, goes_on: bool) -> Option<Choice> {
    let is_early = cx.setting.phase < Phase::Combine3;
    // Until shuffles are lowered, the result must be one generic shuffle, for which zero is an input too.
    let needed = inputs.len() + usize::from(is_early && merged.bytes.contains(&Byte::Zero));
    if needed > 2 || (is_early && merged.taken.len() == 1) {
        return None;
    }
    let old: u32 = merged.dying.iter().map(|&id| cost(cx, id, &merged.dying)).sum();
    let (goal, context) = goal(cx, &merged, inputs);
    let limit = if is_early {
        old + 1
    } else if goes_on {
        old.min(3)
    } else {
        old
    };
    let plan = cx.target().shuffles()?.plans(goal, context, limit).first()?.clone();
    let constants = inputs.iter().filter(|&&input| cx.graph.is_constant(input)).count() as u32;
    Some(Choice { merged, old, new: plan.cost / UNIT + constants })
}

fn pays(cx: &Cx, choice: &Choice) -> bool {
    let graph = cx.graph;
    let is_generic = |id: &NodeId| matches!(graph[*id].op, Op::Shuffle(_) | Op::Insert);
    let has_fewer_nodes =
        cx.setting.phase < Phase::Combine3 && choice.merged.dying.iter().filter(|id| is_generic(id)).count() > 1;
    choice.new < choice.old || (choice.new == choice.old && has_fewer_nodes)
}

/// What a node costs, in instructions, with the constants that only the dying nodes use.
fn cost(cx: &Cx, id: NodeId, dying: &[NodeId]) -> u32 {
    let (graph, node, planner) =
        (cx.graph, &cx.graph[id], cx.target().shuffles().expect("only a target with a search merges"));
    if let (Op::Shuffle(_) | Op::Insert | Op::Simd(Simd::Pack(Cast::Trunc) | Simd::Extend(..)), Some(bytes)) =
        (&node.op, decode::decode(graph, id))
    {
        let bytes = decode::resolve(graph, bytes);
        let inputs = decode::inputs(&bytes);
        let plans = planner.plans(
            decode::goal(graph, &bytes, &inputs, node.ty().is_float()),
            decode::context(cx, id, &inputs, &[id]),
            u32::MAX,
        );
        let constants = inputs.iter().filter(|&&input| graph.is_constant(input)).count() as u32;
        let searched = plans.first().map_or(1, |plan| plan.cost / UNIT) + constants;
        return if matches!(node.op, Op::Simd(Simd::Extend(..))) && cx.table().covers(graph, id) {
            1
        } else {
            searched
        };
    }
    // Of the dying nodes that share a constant, the first pays for it.
    let is_own = |value: Value| {
        !decode::outlives(graph, value, dying)
            && dying.iter().find(|&&each| graph[each].operands.contains(&value)) == Some(&id)
    };
    let constant = |&value: &Value| match (&node.op, graph.lanes_as(value, V16I8)) {
        (Op::Binary(Binary::Shl | Binary::LShr), _) | (_, None) => 0,
        _ if !is_own(value) || graph.is_undefined(value) => 0,
        (Op::Binary(_), Some(bytes)) => {
            (planner.abilities.mask_cost)(&std::array::from_fn(|at| {
                bytes[at].bits().map_or(ANY_BYTE, |bits| if bits == 255 { 0 } else { ZERO_BYTE })
            })) / UNIT
        }
        (Op::Simd(Simd::Table), _) => 2,
        _ => 1,
    };
    1 + node.operands.iter().map(constant).sum::<u32>()
}

fn rebuild(cx: &mut Cx, root: NodeId, Choice { merged, old, new }: Choice) -> Answer {
    let (ty, inputs) = (cx.graph[root].ty(), decode::inputs(&merged.bytes));
    let (goal, context) = goal(cx, &merged, &inputs);
    let value = if cx.setting.phase < Phase::Combine3 {
        generic(cx, &goal.mask, &inputs, ty)
    } else {
        let planner = cx.target().shuffles()?;
        let plans = [old.min(3), old]
            .into_iter()
            .map(|limit| planner.plans(goal, context, limit))
            .find(|plans| plans.first().is_some_and(|plan| plan.cost / UNIT <= new))?;
        draft_best(cx, &plans, goal, context, &inputs, ty)?
    };
    let path: Vec<NodeId> = merged.taken.iter().rev().copied().collect();
    cx.replace(
        value,
        match inputs[..] {
            [a, b] => note!(
                "With a = {} and b = {}, {} comes to {}, which costs {} in place of {}.",
                a,
                b,
                path,
                goal.mask,
                new,
                old
            ),
            [a] => note!("With a = {}, {} comes to {}, which costs {} in place of {}.", a, path, goal.mask, new, old),
            _ => note!("{} leaves nothing but zeros.", path),
        },
    )
}

/// One generic shuffle, in the root's own lanes if the mask keeps them whole.
fn generic(cx: &mut Cx, mask: &ByteMask, inputs: &[Value], ty: Type) -> Value {
    let width = widest_lanes(mask).min(ty.bits() as usize / 8);
    let lanes = match (width * 8) as u32 {
        bits if bits == ty.bits() => ty,
        32 if ty.is_float() => vector_of(Type::F32),
        bits => vector_of(Type::int(bits)),
    };
    let filler = if mask.contains(&ZERO_BYTE) { cx.int(lanes, 0) } else { cx.poison(lanes) };
    let [a, b] = [0, 1].map(|input| inputs.get(input).map_or(filler, |&value| cx.bitcast(value, lanes)));
    let index = |(lane, byte): (usize, u8)| match byte {
        ANY_BYTE => NO_LANE,
        ZERO_BYTE => (lanes.lanes() + lane) as i32,
        _ => i32::from(byte) / width as i32,
    };
    let shuffled = cx.shuffle(a, b, lanes_of(mask, width).enumerate().map(index));
    cx.bitcast(shuffled, ty)
}
