//! One trace, the engine behind it if there is one, and the look-ups that every view needs.

mod debug;
mod engine;
mod filter;
mod flow;
mod follow;
mod overview;
mod roles;

pub use engine::Engine;

use crate::protocol::{CHECKED_WHOLE, Failure, Position, RunNumber};
use debug::DebugInfo;
use flow::Flow;
use lanescope_core::trace::{Node, NodeId, Operand, Pair, Rule, Step, Trace, Verdict};
use lanescope_core::{Diagnostic, Exploration, Options};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, OnceCell};
use std::ops::RangeInclusive;

pub struct Run {
    pub trace: Trace,
    pub engine: Option<Engine>,
    /// The options that it was asked for with. The trace's own have this function's target filled in.
    pub asked: Options,
    /// Only for a log or a trace file.
    pub saved: Option<Saved>,
    pub pairs: Vec<Pair>,
    /// Every node that ever uses each node.
    pub users: Vec<Vec<NodeId>>,
    line_starts: Vec<u32>,
    /// The states in which each node is drawn. Every frame goes through them all, so they are kept small.
    lives: Vec<(u32, u32)>,
    pub flow: Flow,
    debug: DebugInfo,
    /// For each node that was replaced: the step that did it, and the replacement.
    heirs: OnceCell<FxHashMap<NodeId, (u32, NodeId)>>,
    verdicts: FxHashMap<u32, Verdict>,
    pub travel: Travel,
}

/// What the page knew when it saved a trace file, beyond the trace.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Saved {
    pub position: Option<Position>,
    pub failure: Option<Failure>,
}

/// The engine knows the lanes of one state at a time, and gets to another through every step in between. So a frame
/// that is far from there comes without them at first.
#[derive(Default)]
pub struct Travel {
    at: Cell<u32>,
    pub may_go_far: bool,
    pub was_refused: Cell<bool>,
}

impl Travel {
    const NEAR: u32 = 3000;

    pub fn reaches(&self, state: u32) -> bool {
        let reaches = self.may_go_far || self.at.get().abs_diff(state) <= Self::NEAR;
        if reaches {
            self.at.set(state)
        } else {
            self.was_refused.set(true)
        }
        reaches
    }
}

/// The run that a worker holds, if it is the one with this number.
pub fn held(held: &mut Option<(RunNumber, Run)>, number: RunNumber) -> Result<&mut Run, Diagnostic> {
    match held {
        Some((own, run)) if *own == number => Ok(run),
        _ => Err(Diagnostic::new("the worker does not hold this run")),
    }
}

impl Run {
    pub fn new(trace: Trace, engine: Option<Engine>, saved: Option<Saved>) -> Self {
        let mut users = vec![Vec::new(); trace.nodes.len()];
        for (id, node) in (0..).zip(&trace.nodes) {
            for operand in node.operands.iter().chain(node.edits.iter().map(|edit| &edit.to)) {
                users[operand.node as usize].push(id);
            }
        }
        let line_starts =
            std::iter::once(0).chain(trace.source.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect();
        let life = |node: &Node| if node.inline { (u32::MAX, 0) } else { (node.born, node.died.unwrap_or(u32::MAX)) };
        Self {
            lives: trace.nodes.iter().map(life).collect(),
            travel: Travel { at: Cell::new(trace.steps.len() as u32), ..Travel::default() },
            flow: Flow::of(&trace),
            debug: DebugInfo::of(&trace.source),
            asked: trace.options.clone(),
            pairs: if saved.is_none() { Pair::among(&trace.functions) } else { Vec::new() },
            heirs: OnceCell::new(),
            verdicts: FxHashMap::default(),
            trace,
            engine,
            saved,
            users,
            line_starts,
        }
    }

    pub fn own_engine(&self) -> Result<&Exploration, Diagnostic> {
        self.engine()?.own().ok_or_else(|| Diagnostic::new("these steps are not Lanescope's"))
    }

    pub fn engine(&self) -> Result<&Engine, Diagnostic> {
        self.engine.as_ref().ok_or_else(|| Diagnostic::new("this recording cannot be run"))
    }

    pub fn last_step(&self) -> u32 {
        self.trace.steps.len() as u32
    }

    /// Those of these steps that exist.
    pub fn steps_among(&self, first: u32, last: u32) -> RangeInclusive<u32> {
        first.max(1)..=last.min(self.last_step())
    }

    pub fn step(&self, number: u32) -> Option<&Step> {
        self.trace.steps.get(number.checked_sub(1)? as usize)
    }

    /// The nearest position that exists.
    pub fn clamp(&self, position: Position) -> Position {
        let step = position.step.min(self.last_step());
        let is_here = |&index: &u32| self.trace.declined.get(index as usize).is_some_and(|it| it.state == step);
        Position { step, declined: position.declined.filter(is_here) }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.trace.nodes[id as usize]
    }

    /// The node fills a register of two halves.
    pub fn has_halves(&self, id: NodeId) -> bool {
        let size = self.trace.options.target.and_then(|target| target.halved_register());
        let shape = self.node(id).types.first().and_then(|ty| crate::lanes::Shape::of(ty));
        shape.is_some_and(|shape| shape.lanes > 1 && Some(shape.bits()) == size)
    }

    pub fn has_node(&self, id: NodeId) -> bool {
        (id as usize) < self.trace.nodes.len()
    }

    /// A rule's declaration, without the examples.
    pub fn rule(&self, index: u32) -> Rule {
        let mut rule = self.trace.rules[index as usize].clone();
        (rule.example, rule.near_miss) = (String::new(), None);
        rule
    }

    pub fn rule_of(&self, number: u32) -> Option<&Rule> {
        Some(&self.trace.rules[self.step(number)?.rule as usize])
    }

    /// The node that a step is about.
    pub fn root(&self, step: &Step) -> Option<NodeId> {
        let mut nodes = step.matched.iter().chain(&step.removed).chain(&step.created);
        nodes.next().copied()
    }

    pub fn state_hash(&self, state: u32) -> u64 {
        self.engine.as_ref().map_or(0, |engine| engine.state_hash(state))
    }

    pub fn check(&mut self, step: u32) -> Verdict {
        match (&mut self.engine, self.saved.as_ref().and_then(|saved| saved.failure.as_ref())) {
            (_, Some(failure)) if failure.step == step => Verdict::Failed(failure.counterexample.clone()),
            (Some(engine), _) => self.verdicts.entry(step).or_insert_with(|| engine.check(step)).clone(),
            (None, _) => Verdict::NotChecked { reason: "this engine does not take the recorded steps".into() },
        }
    }

    /// The first step that fails its check. Of a long run, only `suspect` is tried.
    pub fn first_failure(&mut self, suspect: u32) -> Option<Failure> {
        let steps = if self.last_step() <= CHECKED_WHOLE { 1..=self.last_step() } else { suspect.max(1)..=suspect };
        for step in steps {
            if let Verdict::Failed(counterexample) = self.check(step) {
                return Some(Failure { step, counterexample });
            }
        }
        self.saved.as_ref()?.failure.clone()
    }

    pub fn source_line(&self, id: NodeId) -> Option<u32> {
        let span = self.node(id).span?;
        Some(self.line_starts.partition_point(|&start| start <= span.start) as u32)
    }

    /// `file:line`, if the input has debug information. A node that has none takes that of a node that it took in.
    pub fn location(&self, id: NodeId) -> Option<String> {
        if self.debug.is_empty() {
            return None;
        }
        let own = |id: &NodeId| self.debug.location(&self.trace.source, self.node(*id).span?);
        let taken_in = |id: NodeId| self.step(self.node(id).born).map_or(&[][..], |step| &step.removed);
        let earlier = std::iter::successors(Some(taken_in(id)), |nodes| nodes.first().map(|&id| taken_in(id)));
        own(&id).or_else(|| earlier.take(8).find_map(|nodes| nodes.iter().take(4).find_map(own)))
    }

    /// `%sum`, else `t7`.
    pub fn name(&self, id: NodeId) -> String {
        match &self.node(id).name {
            Some(name) => name.clone(),
            None if self.trace.imported => String::new(),
            None => format!("t{id}"),
        }
    }

    /// `%sum add`.
    pub fn title(&self, id: NodeId) -> String {
        let node = self.node(id);
        if node.inline { node.label.clone() } else { format!("{} {}", self.name(id), node.label).trim().into() }
    }

    pub fn nodes_in(&self, state: u32) -> impl Iterator<Item = NodeId> {
        self.nodes_between(state, state).into_iter()
    }

    /// The nodes, other than constants, of a state or of the one after it.
    pub fn nodes_between(&self, before: u32, after: u32) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        for (id, &(born, died)) in self.lives.iter().enumerate() {
            if born <= after && before < died && born < died {
                nodes.push(id as NodeId);
            }
        }
        nodes
    }

    /// The node is in both states, and is no constant.
    pub fn lasts(&self, id: NodeId, before: u32, after: u32) -> bool {
        let (born, died) = self.lives[id as usize];
        born <= before && after < died
    }

    /// For a phi, the name of the block that an operand comes from.
    pub fn incoming_block(&self, id: NodeId, operand: usize) -> Option<&str> {
        Some(&self.trace.blocks[*self.node(id).predecessors.get(operand)? as usize])
    }

    /// Flags, a predicate and the like. A phi's blocks are left out, since they go with its operands.
    pub fn detail(&self, id: NodeId) -> &str {
        let node = self.node(id);
        if node.predecessors.is_empty() {
            &node.detail
        } else {
            node.detail.split('%').next().unwrap_or_default().trim()
        }
    }

    /// `t7: <4 x i32> = add nsw t5, 1`
    pub fn node_text(&self, id: NodeId, state: u32) -> String {
        let node = self.node(id);
        let operand = |(index, operand): (usize, Operand)| match self.incoming_block(id, index) {
            Some(block) => format!("[{}, %{block}]", self.operand_text(operand)),
            None => self.operand_text(operand),
        };
        let operands: Vec<String> = node.operands_in(state).into_iter().enumerate().map(operand).collect();
        let mask = node.mask.as_deref().map(|mask| format!("[{}]", crate::lanes::mask_text(mask))).unwrap_or_default();
        let head = if node.types.is_empty() {
            String::new()
        } else {
            format!("{}: {} =", self.name(id), node.types.join(", "))
        };
        let words = [&head, &node.label, self.detail(id), &operands.join(", "), &mask];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn operand_text(&self, operand: Operand) -> String {
        match (self.node(operand.node), operand.result) {
            (constant, _) if constant.inline => constant.label.clone(),
            (_, 0) => self.name(operand.node),
            (_, result) => format!("{}:{result}", self.name(operand.node)),
        }
    }

    pub fn text(&self, state: u32) -> String {
        match &self.engine {
            Some(engine) => engine.text(state),
            None => self.nodes_in(state).map(|id| self.node_text(id, state) + "\n").collect(),
        }
    }
}
