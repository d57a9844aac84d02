//! The graph as far as a log has revealed it, and the trace of its changes.

use super::LINE_LIMIT;
use crate::trace::{Edit, FORMAT, MaskLane, Node, NodeId, Operand, Phase, Rule, Step, Trace};
use rustc_hash::FxHashMap;

/// An index into [`Recorder::items`].
pub type Key = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Result(Key, u32),
    /// A constant or a register, which the log prints inside its user.
    Leaf(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    pub name: Option<String>,
    pub label: String,
    pub detail: String,
    pub types: Vec<String>,
    pub mask: Option<Vec<MaskLane>>,
    pub inputs: Vec<Input>,
}

impl Item {
    pub fn same_operation(&self, other: &Self) -> bool {
        (&self.label, &self.types, &self.mask, self.inputs.len())
            == (&other.label, &other.types, &other.mask, other.inputs.len())
    }

    /// For a DAG's node, whether any line has said what it is.
    pub fn is_printed(&self) -> bool {
        !self.types.is_empty()
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Result(key, _) => Some(*key),
            Input::Leaf(_) => None,
        })
    }

    pub fn title(&self) -> String {
        match &self.name {
            Some(name) if !self.label.is_empty() => format!("{name} ({})", self.label),
            Some(name) => name.clone(),
            None => self.label.clone(),
        }
    }
}

/// The kind of a step. A log does not name LLVM's folds, so these stand in for rules.
#[derive(Clone, Copy, PartialEq)]
pub struct Kind {
    pub id: &'static str,
    pub title: &'static str,
    pub why: &'static str,
    pub routine: bool,
}

pub const UNLOGGED: Kind = Kind {
    id: "llvm.not-in-log",
    title: "Not in the log",
    why: "LLVM does not print every change. This is the difference between what the logged steps lead to and what it printed next.",
    routine: false,
};

/// A step that is still being read.
pub struct Pending {
    pub kind: Kind,
    pub lines: (u32, u32),
    pub sentences: Vec<String>,
    pub matched: Vec<Key>,
    pub replaced: Vec<(Key, Key)>,
}

impl Pending {
    pub fn new(kind: Kind, line: u32) -> Self {
        Self { kind, lines: (line, line), sentences: Vec::new(), matched: Vec::new(), replaced: Vec::new() }
    }
}

/// Each step compares the whole graph with the last one. This many node visits take some seconds.
const WORK_LIMIT: usize = 100_000_000;

#[derive(Default)]
pub struct Recorder {
    pub trace: Trace,
    pub items: Vec<Item>,
    /// The line before which reading had to stop.
    pub stopped_at: Option<u32>,
    /// The trace node of each item in the last state, and the inputs that it had then.
    shown: FxHashMap<Key, (NodeId, Vec<Input>)>,
    leaves: FxHashMap<String, NodeId>,
    work: usize,
    lines: usize,
}

impl Recorder {
    pub fn add(&mut self, item: Item) -> Key {
        self.items.push(item);
        self.items.len() - 1
    }

    pub fn is_shown(&self, key: Key) -> bool {
        self.shown.contains_key(&key)
    }

    pub fn is_empty(&self) -> bool {
        self.trace.nodes.is_empty()
    }

    pub fn charge(&mut self, work: usize) {
        self.work = self.work.saturating_add(work);
    }

    /// Whether reading must stop before this line.
    pub fn gives_up_at(&mut self, line: u32) -> bool {
        self.lines += 1;
        let exhausted = self.work > WORK_LIMIT || self.lines > LINE_LIMIT;
        if exhausted {
            self.stopped_at = Some(line);
        }
        exhausted
    }

    /// Names the phase of all the steps since the last call.
    pub fn close_phase(&mut self, mut id: String, title: String) {
        let index = self.trace.phases.len() as u32;
        if self.trace.steps.last().is_some_and(|step| step.phase == index) {
            if self.trace.phases.iter().any(|phase| phase.id == id) {
                id += &format!("-{index}");
            }
            self.trace.phases.push(Phase { id, title });
        }
    }

    /// Makes `live` the next state. With no step it is the first state. An unlogged step that changes nothing is dropped.
    pub fn record(&mut self, live: &[Key], pending: Option<Pending>) {
        self.charge(live.len() * 4);
        let state = self.trace.steps.len() as u32 + u32::from(pending.is_some());
        let before = std::mem::take(&mut self.shown);
        let mut step = Step::default();
        for &key in live {
            let item = &self.items[key];
            let kept = before.get(&key).filter(|(id, _)| {
                let node = &self.trace.nodes[*id as usize];
                (&node.label, &node.types, &node.mask, node.operands.len())
                    == (&item.label, &item.types, &item.mask, item.inputs.len())
            });
            let id = kept.map_or(self.trace.nodes.len() as NodeId, |(id, _)| *id);
            if kept.is_none() {
                let Item { name, label, detail, types, mask, .. } = item.clone();
                let phi = label == "phi";
                self.trace.nodes.push(Node { name, label, detail, types, mask, phi, born: state, ..Node::default() });
                step.created.push(id);
                step.replaced.extend(before.get(&key).map(|(old, _)| (*old, id)));
            }
            self.shown.insert(key, (id, item.inputs.clone()));
        }
        let edited = self.connect(live, &before, state);
        let gone = before.iter().filter(|(key, (id, _))| self.shown.get(key).is_none_or(|(now, _)| now != id));
        step.removed = gone.map(|(_, (id, _))| *id).collect();
        step.removed.sort_unstable();
        for &id in &step.removed {
            self.trace.nodes[id as usize].died = Some(state);
        }
        let Some(pending) = pending else { return };
        if pending.kind == UNLOGGED && step.created.is_empty() && step.removed.is_empty() && edited.is_empty() {
            return;
        }
        step.matched = pending.matched.iter().filter_map(|key| Some(before.get(key)?.0)).collect();
        if step.matched.is_empty() {
            step.matched = edited;
        }
        step.replaced.extend(
            pending.replaced.iter().filter_map(|(old, new)| Some((before.get(old)?.0, self.shown.get(new)?.0))),
        );
        step.phase = self.trace.phases.len() as u32;
        step.rule = self.rule(pending.kind);
        step.explanation = pending.sentences.join(" ");
        step.log_lines = Some(pending.lines);
        self.trace.steps.push(step);
    }

    /// Gives new nodes their operands, records the changed operands of old ones, and returns those.
    fn connect(&mut self, live: &[Key], before: &FxHashMap<Key, (NodeId, Vec<Input>)>, state: u32) -> Vec<NodeId> {
        let mut edited = Vec::new();
        for key in live {
            let (id, inputs) = &self.shown[key];
            let old = before.get(key).filter(|(old, _)| old == id);
            let same_node = |key| before.get(&key).map(|it| it.0) == self.shown.get(&key).map(|it| it.0);
            if old.is_some_and(|(_, old)| old == inputs) && self.items[*key].keys().all(same_node) {
                continue;
            }
            let id = *id;
            let operands: Vec<Operand> = inputs.clone().iter().map(|input| self.operand(input)).collect();
            let node = &mut self.trace.nodes[id as usize];
            if old.is_none() {
                node.operands = operands;
                continue;
            }
            let changed =
                (0..).zip(node.operands_in(state).into_iter().zip(operands)).filter(|(_, (old, new))| old != new);
            let count = node.edits.len();
            node.edits.extend(changed.map(|(operand, (_, to))| Edit { step: state, operand, to }));
            edited.extend((node.edits.len() > count).then_some(id));
        }
        edited
    }

    fn operand(&mut self, input: &Input) -> Operand {
        let text = match input {
            Input::Leaf(text) => text.clone(),
            Input::Result(key, result) => match self.shown.get(key) {
                Some(&(node, _)) => return Operand { node, result: *result },
                None => self.items[*key].title(),
            },
        };
        let nodes = &mut self.trace.nodes;
        let node = *self.leaves.entry(text).or_insert_with_key(|text| {
            nodes.push(Node {
                label: super::dag::short_leaf(text),
                detail: text.clone(),
                inline: true,
                ..Node::default()
            });
            nodes.len() as NodeId - 1
        });
        Operand { node, result: 0 }
    }

    fn rule(&mut self, kind: Kind) -> u32 {
        let rules = &mut self.trace.rules;
        let index = rules.iter().position(|rule| rule.id == kind.id).unwrap_or_else(|| {
            let Kind { id, title, why, routine } = kind;
            rules.push(Rule { id: id.into(), title: title.into(), why: why.into(), routine, ..Rule::default() });
            rules.len() - 1
        });
        index as u32
    }

    pub fn finish(mut self) -> Trace {
        if let Some(line) = self.stopped_at {
            let note = format!("The function is too large to follow to its end. The steps stop at line {line}.");
            self.trace.notes.push(note);
        }
        Trace { format: FORMAT, engine: crate::VERSION.into(), imported: true, ..self.trace }
    }
}
