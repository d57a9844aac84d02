//! Takes variables out of stack slots.

use super::place::{Place, Touch, same_bits, touches};
use crate::rewrite::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

pub static RULES: &[Rule] = &[
    Rule {
        id: "alloca.unread",
        title: "Drop a stack slot that is never read",
        why: "The slot's address goes nowhere else, and nothing loads from it. So no store to it can be seen.",
        llvm: "InstCombinerImpl::visitAllocSite",
        roots: &[Opcode::Alloca],
        example: "%slot = alloca i32\nstore i32 %x, ptr %slot\nret void",
        apply: unread,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "alloca.promote",
        title: "Keep a stack variable in a value",
        why: "These bytes of the slot are only ever loaded and stored whole, so each load gives the value last stored, \
              with a phi where paths meet. Every other rule can then see through the variable.",
        llvm: "PromoteMemToReg",
        roots: &[Opcode::Alloca],
        example: "%slot = alloca i32\nstore i32 %x, ptr %slot\nbr i1 %c, label %change, label %done\n\
                  change:\nstore i32 %y, ptr %slot\nbr label %done\ndone:\n%out = load i32, ptr %slot",
        near_miss: "%slot = alloca i32\ncall void @fill(ptr %slot)\n%out = load i32, ptr %slot",
        apply: promote,
        ..Rule::OPTIONAL
    },
];

fn unread(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let mut writes = touches(graph, root).filter(|all| !all.is_empty() && all.iter().all(|touch| !touch.reads))?;
    writes.order_by(|touch| std::cmp::Reverse(graph.position(touch.node)));
    writes.iter().for_each(|touch| cx.redirect(touch.node.value(), graph[touch.node].operands[0]));
    cx.finish(note!("Nothing reads {}, so the writes to it go.", root))
}

/// The type that a load or a store moves.
fn moved_type(graph: &Graph, id: NodeId) -> Option<Type> {
    match graph[id].op {
        Op::Load(_) => Some(graph[id].ty()),
        Op::Store(_) => Some(graph.ty(graph[id].operands[1])),
        _ => None,
    }
}

/// The first bytes of the slot that are always accessed whole: their place, a type for them, and their accesses.
fn variable(graph: &Graph, all: &[Touch]) -> Option<(Place, Type, Vec<NodeId>)> {
    let mut placed: Vec<(Place, NodeId)> =
        all.iter().map(|touch| Some((touch.place?, touch.node))).collect::<Option<_>>()?;
    placed.order_by(|(place, id)| (place.offset, place.size, *id));
    let groups: Vec<_> = placed.chunk_by(|a, b| a.0 == b.0).collect();
    let mut reached = i128::MIN;
    groups.iter().enumerate().find_map(|(index, group)| {
        let place = group[0].0;
        let (start, end) = (i128::from(place.offset), i128::from(place.offset) + i128::from(place.size));
        let alone = reached <= start && groups.get(index + 1).is_none_or(|next| end <= next[0].0.offset.into());
        reached = reached.max(end);
        let types: Vec<Type> =
            group.iter().map(|each| moved_type(graph, each.1)).collect::<Option<_>>().filter(|_| alone)?;
        // Poison fills a whole lane, so the narrowest lanes keep the most of the value.
        let ty = types.iter().copied().min_by_key(|ty| ty.bits())?;
        let fits = |&other: &Type| same_bits(other, ty) && other.bits().is_multiple_of(ty.bits());
        types.iter().all(fits).then(|| (place, ty, group.iter().map(|each| each.1).collect()))
    })
}

/// What a variable holds at some point.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    Nothing,
    Stored(Value),
    /// Whatever it held when this block began.
    AtStart(BlockId),
}

/// For each block in which the variable is live from the start, what each predecessor leaves in it.
type Meetings = BTreeMap<BlockId, Vec<(BlockId, Held)>>;

fn promote(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let Some(all) = touches(graph, root) else {
        return cx.decline(note!("The address of {} escapes, or an access to it is volatile.", root));
    };
    let (place, ty, mut accesses) = variable(graph, &all)?;
    accesses.order_by(|&id| (graph[id].block, graph.position(id)));

    // Within a block, each load sees the store before it.
    let (mut at_end, mut loads) = (FxHashMap::default(), Vec::new());
    for &id in &accesses {
        let block = graph[id].block?;
        match graph[id].op {
            Op::Store(_) => _ = at_end.insert(block, Held::Stored(graph[id].operands[1])),
            _ => loads.push((id, at_end.get(&block).copied().unwrap_or(at_start(block)))),
        }
    }
    let mut meetings = meetings(cx.setting.cfg, &loads, &at_end)?;
    let settled = settle(&mut meetings);
    let held = |held: Held| resolve(&settled, held);

    // The phis are numbered before they are drafted, since they may use each other around a loop.
    let undef = cx.constant(ty, vec![Lane::Undef; ty.lanes()]);
    let mut stored = FxHashMap::default();
    for &id in accesses.iter().filter(|&&id| matches!(graph[id].op, Op::Store(_))) {
        let value = graph[id].operands[1];
        if graph[value.node].op.is_terminator() && graph.ty(value) != ty {
            return cx.decline(note!("{} ends its block, so no bitcast to {} can follow it there.", value, ty));
        }
        // Right after its definition, the bitcast is at hand wherever the value is.
        let anchor = if graph[value.node].block.is_some() { value.node } else { root };
        cx.at(anchor);
        stored.entry(value).or_insert_with(|| cx.bitcast(value, ty));
    }
    let phis: FxHashMap<BlockId, Value> =
        meetings.keys().zip(0..).map(|(&block, index)| (block, cx.next_draft(index).value())).collect();
    let value_of = |held: Held| match held {
        Held::Nothing => undef,
        Held::Stored(value) => stored[&value],
        Held::AtStart(block) => phis[&block],
    };
    for (&block, entries) in &meetings {
        let operands: Vec<Value> = entries.iter().map(|entry| value_of(held(entry.1))).collect();
        cx.at(root);
        cx.in_block(block);
        cx.make(Op::Phi(entries.iter().map(|entry| entry.0).collect()), ty, &operands);
    }
    for &(id, seen) in &loads {
        cx.at(id);
        let value = match held(seen) {
            Held::Stored(value) if graph.ty(value) == graph[id].ty() => value,
            other => cx.bitcast(value_of(other), graph[id].ty()),
        };
        cx.redirect(id.value(), value);
    }
    for &id in accesses.iter().rev() {
        cx.redirect(id.result(graph[id].types.len() - 1), graph[id].operands[0]);
    }
    let stores = accesses.len() - loads.len();
    cx.finish(note!(
        "The {} at byte {} of {} becomes a value. Loads removed: {}; stores removed: {}; phis added: {}.",
        ty,
        place.offset,
        root,
        loads.len(),
        stores,
        meetings.len()
    ))
}

fn at_start(block: BlockId) -> Held {
    if block == BlockId::ENTRY { Held::Nothing } else { Held::AtStart(block) }
}

/// Walks back from the loads to the stores that they may see. InstCombine never changes the control flow.
fn meetings(cfg: &Cfg, loads: &[(NodeId, Held)], at_end: &FxHashMap<BlockId, Held>) -> Option<Meetings> {
    let mut waiting: Vec<Held> = loads.iter().map(|load| load.1).collect();
    let mut meetings = Meetings::new();
    while let Some(held) = waiting.pop() {
        if let Held::AtStart(block) = held
            && !meetings.contains_key(&block)
        {
            if !cfg.is_reachable(block) {
                return None;
            }
            let left = |&from: &BlockId| (from, at_end.get(&from).copied().unwrap_or(at_start(from)));
            let entries: Vec<_> = cfg.predecessors[block.index()].iter().map(left).collect();
            waiting.extend(entries.iter().map(|entry| entry.1));
            meetings.insert(block, entries);
        }
    }
    Some(meetings)
}

/// Takes out the meetings at which only one value arrives, as Aycock and Horspool do. Gives that value for each.
fn settle(meetings: &mut Meetings) -> FxHashMap<BlockId, Held> {
    let mut settled = FxHashMap::default();
    loop {
        let before = meetings.len();
        meetings.retain(|&block, entries| {
            let mut arriving =
                entries.iter().map(|entry| resolve(&settled, entry.1)).filter(|&held| held != Held::AtStart(block));
            let first = arriving.next().unwrap_or(Held::Nothing);
            let differ = arriving.any(|held| held != first);
            if !differ {
                settled.insert(block, first);
            }
            differ
        });
        if meetings.len() == before {
            return settled;
        }
    }
}

fn resolve(settled: &FxHashMap<BlockId, Held>, mut held: Held) -> Held {
    while let Held::AtStart(block) = held
        && let Some(&earlier) = settled.get(&block)
    {
        held = earlier;
    }
    held
}
