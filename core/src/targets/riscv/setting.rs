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
    Rule {
        id: "mode.hoist",
        title: "Set the mode before a loop",
        why: "Each block sets the mode that it needs, so one more vsetivli before the loop does no harm. The loop is \
              then entered in the mode in which it goes round, and its own vsetivli can go.",
        llvm: "RISCVInsertVSETVLI::doPRE",
        example: "define void @f(ptr %p) {\nentry:\n  br label %loop\nloop:\n  \
                  %i = phi i64 [ 0, %entry ], [ %next, %loop ]\n  %at = getelementptr i32, ptr %p, i64 %i\n  \
                  %v = load <4 x i32>, ptr %at, align 4\n  %w = mul <4 x i32> %v, %v\n  \
                  store <4 x i32> %w, ptr %at, align 4\n  %next = add i64 %i, 4\n  %done = icmp eq i64 %next, 12\n  \
                  br i1 %done, label %end, label %loop\nend:\n  ret void\n}",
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
        if let Some(hoist) = rules.find(RULES[2].id).filter(|_| code.blocks.len() > 1) {
            setter.hoist(hoist, &mut code.blocks);
        }
        let (entries, _) = setter.flow(&code.blocks);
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
            Item::Node { id, ref operands, .. } => self.graph.placed_mode(id, operands),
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
        if mode.length.is_some() {
            note.args[1] = "the given length".into();
        }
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
            run = run.filter(|run| !self.is_call(&item) && !item.outdates(run.0));
            block.items.push(item);
        }
    }

    /// What is known after an item that changes the mode. A length in a register is not followed out of its block.
    fn change(&self, item: &Item) -> Option<Known> {
        match lasting(item) {
            Some(mode) if mode.length.is_none() => Some(Known::Is(mode)),
            mode => (mode.is_some() || self.is_call(item)).then_some(Known::Nothing),
        }
    }

    /// The mode in which each block is entered, and that in which it is left.
    fn flow(&self, blocks: &[CodeBlock]) -> (Vec<Known>, Vec<Known>) {
        let last_change = |block: &CodeBlock| block.items.iter().rev().find_map(|item| self.change(item));
        let exits: Vec<Option<Known>> = blocks.iter().map(last_change).collect();
        let (mut entries, mut waiting) = (vec![Known::Unreached; blocks.len()], vec![0]);
        entries[0] = Known::Nothing;
        while let Some(block) = waiting.pop() {
            let exit = exits[block].unwrap_or(entries[block]);
            for &next in &blocks[block].successors {
                let met = if [Known::Unreached, exit].contains(&entries[next]) { exit } else { Known::Nothing };
                waiting.extend((std::mem::replace(&mut entries[next], met) != met).then_some(next));
            }
        }
        let exits = exits.iter().zip(&entries).map(|(exit, &entry)| exit.unwrap_or(entry)).collect();
        (entries, exits)
    }

    /// Where only the way into a loop lacks the mode that the loop begins with, sets it on that way.
    fn hoist(&mut self, rule: RuleIndex, blocks: &mut [CodeBlock]) {
        let (_, exits) = self.flow(blocks);
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (from, block) in blocks.iter().enumerate() {
            block.successors.iter().for_each(|&to| predecessors[to].push(from));
        }
        let mut is_taken = vec![false; blocks.len()];
        for (head, ways) in predecessors.iter().enumerate() {
            let Some(Known::Is(mode)) = blocks[head].items.iter().find_map(|item| self.change(item)) else { continue };
            let mut lacking = ways.iter().copied().filter(|&from| exits[from] != Known::Is(mode));
            let (Some(before), None) = (lacking.next(), lacking.next()) else { continue };
            let goes_round = before < head && ways.iter().any(|&from| from >= head);
            if !goes_round || std::mem::replace(&mut is_taken[before], true) {
                continue;
            }
            let (shape, policy) = modes::name(mode);
            let why = note!(
                "The loop goes round in {} × {}{}, so that is set before it.",
                u32::from(mode.lanes.0),
                shape,
                policy
            );
            let states = self.step(rule, None, why)..u32::MAX;
            let block = &mut blocks[before];
            let before_branch = block.items.len() - usize::from(block.successors.len() > 1);
            block.items.insert(before_branch, Item::Mode { mode, states });
        }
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
