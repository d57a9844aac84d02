//! Placing `vsetivli`s, since a vector instruction does not say how many lanes it works on.
//!
//! It comes after register allocation, since copies and spills need a mode too.

use super::modes;
use crate::graph::{Code, CodeBlock, Graph, Item, Mode, NodeId, Op};
use crate::rewrite::{Note, RuleIndex, RuleTable, Step, prelude::*};

const MODES: Rule = Rule { phases: &[Phase::Modes], target: Target::Rvv, ..Rule::REQUIRED };

pub static RULES: &[Rule] = &[
    Rule {
        id: "mode.set",
        title: "Insert a vsetivli before each vector instruction",
        why: "A vector instruction takes its lane width, its size of group and its number of lanes from the vector \
              unit's mode. Setting that just before each one is always right.",
        llvm: "RISCVInsertVSETVLI::emitVSETVLIs",
        example: "%r = add <4 x i32> %x, %y",
        ..MODES
    },
    Rule {
        id: "mode.reuse",
        title: "Remove a redundant vsetivli",
        why: "The instruction does the same in the mode that an earlier vsetivli sets, or can set at no cost to \
              those that it serves already. One vsetivli then does for both.",
        llvm: "RISCVInsertVSETVLI::needVSETVLI, coalesceVSETVLIs",
        example: "%sum = add <4 x i32> %x, %y\n%r = mul <4 x i32> %sum, %z",
        need: crate::rewrite::Need::Optional,
        ..MODES
    },
];

/// What the vector unit is known to be set to.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    /// No path has reached here yet.
    Unreached,
    Is(Mode),
    Nothing,
}

struct Setter<'a> {
    graph: &'a Graph,
    /// `mode.reuse`, unless it is switched off.
    reuse: Option<RuleIndex>,
    steps: Vec<Step>,
    /// The state before the first step.
    start: u32,
}

/// Adds the items that set the mode, removes the redundant ones again, and gives the steps.
pub fn set(graph: &Graph, code: &mut Code, rules: &RuleTable) -> Vec<Step> {
    let mut setter = Setter { graph, reuse: rules.find(RULES[1].id), steps: Vec::new(), start: graph.state() };
    let users = code.blocks.iter().flat_map(|block| &block.items).filter(|item| setter.demand(item).is_some()).count();
    if users == 0 {
        return Vec::new();
    }
    let why = note!("Each vector instruction gets a `vsetivli` of its own: {} in all.", users);
    code.modes_from = setter.step(rules.required(&RULES[0]), None, why);
    code.blocks.iter_mut().for_each(|block| setter.within(block));
    if let Some(reuse) = setter.reuse {
        let entries = setter.entries(&code.blocks);
        for (block, entry) in code.blocks.iter_mut().zip(entries) {
            setter.inherit(reuse, block, entry);
        }
    }
    setter.steps
}

fn node_of(item: &Item) -> Option<NodeId> {
    if let Item::Node { id, .. } = item { Some(*id) } else { None }
}

/// The mode that an item sets, if no step has removed it.
fn lasting(item: &Item) -> Option<Mode> {
    if let Item::Mode { mode, states } = item { (states.end == u32::MAX).then_some(*mode) } else { None }
}

fn remove(item: &mut Item, state: u32) {
    if let Item::Mode { states, .. } = item {
        states.end = state;
    }
}

impl Setter<'_> {
    /// Gives the state after the step.
    fn step(&mut self, rule: RuleIndex, root: Option<NodeId>, note: Note) -> u32 {
        self.steps.push(Step { root, ..Step::whole(Phase::Modes, rule, note) });
        self.start + self.steps.len() as u32
    }

    fn demand(&self, item: &Item) -> Option<Mode> {
        match *item {
            Item::Node { id, .. } => self.graph.mode(id),
            Item::Move { from, to } => modes::for_copy(from, to),
            Item::Mode { .. } => None,
        }
    }

    fn is_call(&self, item: &Item) -> bool {
        node_of(item).is_some_and(|id| matches!(self.graph[id].op, Op::Call(_)))
    }

    fn reuse(&mut self, rule: RuleIndex, user: &Item, mode: Mode, template: &'static str) -> u32 {
        let (lanes, (shape, policy)) = (u32::from(mode.lanes.0), modes::name(mode));
        let mut note = Note { template, ..note!("", "A copy", lanes, shape, policy) };
        if let Some(id) = node_of(user) {
            note.args[0] = id.into();
        }
        self.step(rule, node_of(user), note)
    }

    /// Each run of instructions that can agree on a mode is as long as it can be, which makes the runs the fewest.
    fn within(&mut self, block: &mut CodeBlock) {
        // The modes that suit the whole run, and the place of the item that sets one. Before it stand the items that
        // it took over from.
        let mut run: Option<(Mode, usize)> = None;
        for item in std::mem::take(&mut block.items) {
            if let Some(demand) = self.demand(&item) {
                let mut own = Item::Mode { mode: modes::settle(demand), states: self.start + 1..u32::MAX };
                let shared = run.and_then(|(all, at)| Some((self.reuse?, all.and(demand)?, at)));
                run = Some(match shared {
                    None => (demand, block.items.len()),
                    Some((rule, all, at)) if lasting(&block.items[at]) == Some(modes::settle(all)) => {
                        let why = "{} does its job in the mode that is set already: {} × {}{}.";
                        remove(&mut own, self.reuse(rule, &item, modes::settle(all), why));
                        (all, at)
                    }
                    Some((rule, all, at)) => {
                        let mode = modes::settle(all);
                        let why = "{} can share the `vsetivli` before it, once that sets {} × {}{}, which suits both.";
                        let state = self.reuse(rule, &item, mode, why);
                        [&mut own, &mut block.items[at]].into_iter().for_each(|item| remove(item, state));
                        block.items.insert(at + 1, Item::Mode { mode, states: state..u32::MAX });
                        (all, at + 1)
                    }
                });
                block.items.push(own);
            }
            run = run.filter(|_| !self.is_call(&item));
            block.items.push(item);
        }
    }

    /// The mode in which each block is entered.
    fn entries(&self, blocks: &[CodeBlock]) -> Vec<Known> {
        let changes = |item: &Item| lasting(item).map(Known::Is).or(self.is_call(item).then_some(Known::Nothing));
        let exits: Vec<Option<Known>> = blocks.iter().map(|block| block.items.iter().rev().find_map(changes)).collect();
        let (mut entries, mut waiting) = (vec![Known::Unreached; blocks.len()], vec![0]);
        entries[0] = Known::Nothing;
        while let Some(block) = waiting.pop() {
            let exit = exits[block].unwrap_or(entries[block]);
            for &next in &blocks[block].successors {
                let met = if [Known::Unreached, exit].contains(&entries[next]) { exit } else { Known::Nothing };
                waiting.extend((std::mem::replace(&mut entries[next], met) != met).then_some(next));
            }
        }
        entries
    }

    /// Removes a block's first setting if every path into it has set a mode that will do.
    fn inherit(&mut self, rule: RuleIndex, block: &mut CodeBlock, entry: Known) -> Option<()> {
        let Known::Is(entry) = entry else { return None };
        let ends_run = |item: &Item| lasting(item).is_some() || self.is_call(item);
        let at = block.items.iter().position(ends_run)?;
        let (own, rest) = (lasting(&block.items[at])?, &block.items[at + 1..]);
        let mut users = rest.iter().take_while(|item| !ends_run(item)).filter(|item| self.demand(item).is_some());
        let first = users.clone().next()?;
        // The mode in which the block is left must not change, since other blocks may rely on it.
        let will_do =
            rest.iter().any(ends_run) && users.all(|item| self.demand(item).is_some_and(|each| each.admits(entry)));
        if own != entry && !will_do {
            return None;
        }
        let state =
            self.reuse(rule, first, entry, "{} does its job in the mode that every path here has set: {} × {}{}.");
        remove(&mut block.items[at], state);
        Some(())
    }
}
