//! Loads whose value is known, and stores that nothing reads.
//!
//! In IR the effects of a block form one line, with the loads hanging off it, so these rules walk along the chain.

use super::bitcasts::cut_into;
use super::place::{Place, same_bits};
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "load.forward",
        title: "Use the value that was just stored",
        why: "Nothing between the store and the load can change these bytes. \
              The value is still at hand, so it need not go through memory.",
        llvm: "FindAvailableLoadedValue",
        roots: &[Opcode::Load],
        example: "store <4 x i32> %v, ptr %p\n%at = getelementptr i32, ptr %p, i64 2\n%lane = load i32, ptr %at",
        near_miss: "store i32 %x, ptr %p\nstore i32 %y, ptr %q\n%again = load i32, ptr %p",
        apply: forward,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "load.constant",
        title: "Read a constant table now",
        why: "The global is constant, and its contents are in this module. The value is known without a load.",
        llvm: "ConstantFoldLoadFromConstPtr",
        roots: &[Opcode::Load],
        example: "@primes = constant [3 x i32] [i32 2, i32 3, i32 5]\n\
                  %at = getelementptr i32, ptr @primes, i64 2\n%prime = load i32, ptr %at",
        apply: constant,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "memory.retype",
        title: "Load or store in the type that is used",
        why: "A bitcast means the same as a trip through memory, and this value makes that trip anyway. \
              With the access in the other type, the bitcast goes.",
        llvm: "combineLoadToOperationType",
        roots: &[Opcode::Bitcast, Opcode::Store],
        example: "%bits = load i32, ptr %p\n%number = bitcast i32 %bits to float",
        apply: retype,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "store.overwritten",
        title: "Drop a store that is overwritten",
        why: "A later store writes the same bytes, and nothing reads memory in between. Only the last one counts.",
        llvm: "InstCombinerImpl::visitStoreInst",
        roots: &[Opcode::Store],
        example: "store i32 %x, ptr %p\nstore i32 %y, ptr %p",
        apply: overwritten,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "store.unchanged",
        title: "Drop a store of what is there",
        why: "The value was just loaded from this very place. Writing it back changes nothing.",
        llvm: "InstCombinerImpl::visitStoreInst",
        roots: &[Opcode::Store],
        example: "%x = load i32, ptr %p\nstore i32 %x, ptr %p",
        apply: unchanged,
        ..Rule::OPTIONAL
    },
];

/// How many nodes a walk along the chain may visit.
const REACH: usize = 48;

/// The last effect that a chain comes after, looking through plain loads and joins.
fn last_effect(graph: &Graph, chain: Value, budget: &mut usize) -> Option<NodeId> {
    let (mut waiting, mut last) = (Values::from_slice(&[chain]), None);
    while let Some(Value { node: id, .. }) = waiting.pop() {
        *budget = budget.checked_sub(1)?;
        match graph[id].op {
            Op::Join => waiting.extend_from_slice(&graph[id].operands),
            Op::Load(Access { volatile: false, .. }) => waiting.push(graph[id].operands[0]),
            _ => last = last.max(Some((graph.position(id), id))),
        }
    }
    last.map(|(_, id)| id)
}

fn forward(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (chain, address, _) = graph.plain_load(root.value())?;
    let is_used = graph.uses_of(root.value()).next().is_some();
    if !is_used {
        return None;
    }
    let mut place = Place::of(graph, root)?;
    let mut at = chain;
    let mut budget = REACH;
    let mut blocker = None;
    let mut copied = false;
    let (source, value) = loop {
        let id = last_effect(graph, at, &mut budget)?;
        let effect = &graph[id];
        if !copied
            && blocker.is_none()
            && let Some(load) = earlier_load(graph, id, root, address)
        {
            break (load, load.value());
        }
        if effect.op == Op::Start {
            // Into the one block that leads here.
            let &[from] = &cx.setting.cfg.predecessors[effect.block?.index()][..] else { return None };
            let exit = &graph[graph.terminator(from)?];
            at = *exit.operands.first().filter(|_| !matches!(exit.op, Op::Opaque(_)))?;
            continue;
        }
        at = *effect.operands.first()?;
        if effect.op == Op::Assume {
            continue;
        }
        let written = Place::of(graph, id)?;
        match (written.holds(place), &effect.op) {
            _ if written.is_apart(place, graph) => {}
            (Some(start), Op::Store(_)) => break (id, part(cx, effect.operands[1], start as u32, ty)?),
            (Some(_), Op::Bulk(Bulk::Set, _)) => {
                let byte = graph.number(effect.operands[2]).filter(|_| ty.bits().is_multiple_of(8))?;
                // 0xab * 0x0101… = 0xabab…
                break (id, cx.bits(ty, byte * (u128::MAX / 255)));
            }
            (Some(start), _) => {
                let from = Place::new(graph, effect.operands[2], place.size);
                place = Place { offset: from.offset.wrapping_add(start as i64), ..from };
                copied = true;
            }
            (None, _) if blocker.is_none() => blocker = Some(id),
            (None, _) => return None,
        }
    };
    if let Some(blocker) = blocker {
        return cx.decline(note!("{} wrote these bytes, but {} may have changed them since.", source, blocker));
    }
    cx.redirect(root.result(1), chain);
    cx.replace(value, note!("The bytes at {} are still those of {}.", address, source))
}

/// A load that hangs off `effect`, comes before `load`, and reads the same type at the same address.
fn earlier_load(graph: &Graph, effect: NodeId, load: NodeId, address: Value) -> Option<NodeId> {
    let is_same = |other: NodeId| {
        graph[other].ty() == graph[load].ty() && graph.plain_load(other.value()).is_some_and(|found| found.1 == address)
    };
    let followers = graph.uses(effect).iter().take(8).filter(|each| graph.ty(graph.used(**each)) == Type::CHAIN);
    followers.map(|each| each.user).find(|&other| graph.position(other) < graph.position(load) && is_same(other))
}

/// The bytes of `stored` from `start` on, as `ty`, if that is cheaper than a load.
fn part(cx: &mut Cx, stored: Value, start: u32, ty: Type) -> Option<Value> {
    let whole = cx.ty(stored);
    if same_bits(whole, ty) {
        return Some(cx.bitcast(stored, ty));
    }
    if !whole.bits().is_multiple_of(8) || !ty.bits().is_multiple_of(8) || whole.is_ptr() || ty.is_ptr() {
        return None;
    }
    if whole.is_vector() {
        if !(8 * start).is_multiple_of(ty.bits()) {
            return None;
        }
        let lanes = cx.bitcast(stored, cut_into(whole, ty)?);
        let first = (8 * start / ty.bits()) as usize;
        let mask = (first..first + ty.lanes()).map(|lane| lane as i32);
        return Some(if ty.is_vector() { cx.permute(lanes, mask) } else { cx.extract(lanes, first) });
    }
    let bits = cx.bitcast(stored, whole.as_int());
    let shifted = if start == 0 { bits } else { cx.binary_with(Binary::LShr, bits, 8 * start) };
    let low = cx.resize(Cast::ZExt, shifted, ty.size());
    Some(cx.bitcast(low, ty))
}

fn constant(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (chain, address, _) = graph.plain_load(root.value()).filter(|_| ty.bits().is_multiple_of(8))?;
    let Op::Symbol(global, offset) = &graph[address.node].op else { return None };
    let byte = |at: u64| Some(Lane::Bits(global.constant_byte(u64::try_from(*offset).ok()? + at)?.into()));
    let bytes: Vec<Lane> = (0..ty.bytes().into()).map(byte).collect::<Option<_>>()?;
    let value = cx.constant(ty, regroup(&bytes, 8, ty.bits()));
    cx.redirect(root.result(1), chain);
    cx.replace(value, note!("The constant at {} is {}.", address, value))
}

fn retype(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    // Other types take more instructions to load or store than the bitcast does.
    let is_plain = |ty: Type| ty.size().is_power_of_two() && (8..=64).contains(&ty.bits());
    if let (&Op::Store(access @ Access { volatile: false, .. }), &[chain, cast, address]) =
        (&node.op, &node.operands[..])
    {
        let value = graph.bitcast(cast).filter(|&value| is_plain(graph.ty(value)) && graph.one_use(cast))?;
        let store = cx.store(access, chain, value, address);
        return cx.replace(store, note!("{} has the same bytes as {}, and is stored as it is.", value, cast));
    }
    let old = graph.bitcast(root.value()).filter(|&old| is_plain(node.ty()) && graph.one_use(old))?;
    let (chain, address, access) = graph.plain_load(old)?;
    cx.at(old.node);
    let (value, after) = cx.load(access, node.ty(), chain, address);
    cx.redirect(old.node.result(1), after);
    cx.replace(value, note!("{} is only used as {}, so it is loaded as that.", old, node.ty()))
}

fn overwritten(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let place = Place::of(graph, root)?;
    let before = |&chain: &Value| Some(graph[chain.node].operands[0]);
    let only_stores = |chain: &Value| matches!(graph[chain.node].op, Op::Store(_)) && graph.one_use(*chain);
    let mut earlier =
        std::iter::successors(before(&root.value()).filter(only_stores), |chain| before(chain).filter(only_stores))
            .take(6);
    let dead =
        earlier.find(|store| Place::of(graph, store.node).is_some_and(|written| place.holds(written).is_some()))?;
    cx.redirect(dead, graph[dead.node].operands[0]);
    cx.finish(note!("{} overwrites all that {} stored.", root, dead))
}

fn unchanged(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let &[chain, value, address] = &graph[root].operands[..] else { return None };
    let (loaded_after, ..) = graph.plain_load(value)?;
    if !graph.ty(value).size().is_multiple_of(8) || Place::of(graph, root)? != Place::of(graph, value.node)? {
        return None;
    }
    let mut budget = REACH;
    let before_store = last_effect(graph, chain, &mut budget)?;
    let before_load = last_effect(graph, loaded_after, &mut budget)?;
    if before_store != before_load {
        return None;
    }
    cx.replace(chain, note!("{} came from {}, which has not changed since.", value, address))
}
