//! One trace, the engine behind it if there is one, and the look-ups that every view needs.

use crate::protocol::{AssemblyRow, DeclinedRow, Filter, Landing, Overview, Place, Recording, StepRow, Wanted};
use crate::sequence::Sequence;
use lanescope_core::Exploration;
use lanescope_core::trace::{AssemblyLine, Node, NodeId, Problem, Rule, Step, Trace};
use rustc_hash::FxHashSet;
use std::cell::Cell;

/// More than a target has mnemonics. It bounds the search in a trace file that has other help on every line.
const SHARED_HELP: usize = 500;

pub struct Run {
    pub trace: Trace,
    pub engine: Option<Exploration>,
    /// Every node that ever uses each node.
    pub users: Vec<Vec<NodeId>>,
    line_starts: Vec<u32>,
    /// The states in which each node is drawn. Every frame goes through them all, so they are kept small.
    lives: Vec<(u32, u32)>,
    pub sequence: Sequence,
    pub travel: Travel,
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

impl Run {
    pub fn new(trace: Trace, engine: Option<Exploration>) -> Self {
        let mut users = vec![Vec::new(); trace.nodes.len()];
        for (id, node) in (0..).zip(&trace.nodes) {
            for operand in node.operands.iter().chain(node.edits.iter().map(|edit| &edit.to)) {
                users[operand.node as usize].push(id);
            }
        }
        let line_starts =
            std::iter::once(0).chain(trace.source.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect();
        let life = |node: &Node| if node.inline { (u32::MAX, 0) } else { (node.born, node.died.unwrap_or(u32::MAX)) };
        let lives = trace.nodes.iter().map(life).collect();
        let travel = Travel { at: Cell::new(trace.steps.len() as u32), ..Travel::default() };
        Self { trace, engine, users, line_starts, lives, sequence: Sequence::default(), travel }
    }

    pub fn last_step(&self) -> u32 {
        self.trace.steps.len() as u32
    }

    pub fn step(&self, number: u32) -> Option<&Step> {
        self.trace.steps.get(number.checked_sub(1)? as usize)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.trace.nodes[id as usize]
    }

    /// A rule's declaration, without the examples.
    pub fn rule(&self, index: u32) -> Rule {
        let mut rule = self.trace.rules[index as usize].clone();
        (rule.example, rule.near_miss) = (String::new(), None);
        rule
    }

    pub fn state_hash(&self, state: u32) -> u64 {
        self.engine.as_ref().map_or(0, |engine| engine.state_hash(state))
    }

    pub fn source_line(&self, id: NodeId) -> Option<u32> {
        let span = self.node(id).span?;
        Some(self.line_starts.partition_point(|&start| start <= span.start) as u32)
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

    /// `t7: <4 x i32> = add nsw t5, 1`
    pub fn node_text(&self, id: NodeId, state: u32) -> String {
        let node = self.node(id);
        let operands =
            node.operands_in(state).into_iter().map(|operand| match (self.node(operand.node), operand.result) {
                (constant, _) if constant.inline => constant.label.clone(),
                (_, 0) => self.name(operand.node),
                (_, result) => format!("{}:{result}", self.name(operand.node)),
            });
        let mask = node.mask.as_deref().map(|mask| format!("[{}]", crate::lanes::mask_text(mask))).unwrap_or_default();
        let head = if node.types.is_empty() {
            String::new()
        } else {
            format!("{}: {} =", self.name(id), node.types.join(", "))
        };
        let words = [head, node.label.clone(), node.detail.clone(), operands.collect::<Vec<_>>().join(", "), mask];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    pub fn text(&self, state: u32) -> String {
        match &self.engine {
            Some(engine) => engine.text(state),
            None => self.nodes_in(state).map(|id| self.node_text(id, state) + "\n").collect(),
        }
    }

    /// The node that stands for `id` at a step: its replacement, or what it will replace. Failing that, one from the
    /// same source line.
    pub fn follow(&self, id: NodeId, step: u32) -> NodeId {
        let mut current = id;
        // A damaged trace could send us round in circles.
        for _ in 0..self.trace.steps.len() {
            let node = self.node(current);
            let next = match node.died {
                _ if node.born > step => self.step(node.born).and_then(|made| {
                    let replaced = made.replaced.iter().find(|pair| pair.1 == current).map(|pair| pair.0);
                    replaced.or(made.matched.first().copied())
                }),
                Some(died) if died <= step => {
                    let earlier =
                        self.trace.steps.iter().take(died as usize).skip(node.born.saturating_sub(1) as usize);
                    earlier.rev().flat_map(|step| &step.replaced).find(|pair| pair.0 == current).map(|pair| pair.1)
                }
                _ => return current,
            };
            match next.filter(|&next| !self.node(next).inline) {
                Some(next) => current = next,
                None => break,
            }
        }
        let line = self
            .source_line(current)
            .filter(|_| !self.node(current).exists_in(step) && self.node(current).died != Some(step));
        line.and_then(|line| self.find(step, &Wanted::SourceLine(line), None)).unwrap_or(current)
    }

    /// The next match after `after`, going round.
    pub fn find(&self, step: u32, wanted: &Wanted, after: Option<NodeId>) -> Option<NodeId> {
        let dying = self
            .step(step)
            .into_iter()
            .flat_map(|step| step.removed.iter().copied())
            .filter(|&id| !self.node(id).inline);
        let nodes: Vec<NodeId> = self.nodes_in(step).chain(dying).collect();
        let matching = |test: &dyn Fn(NodeId) -> bool| nodes.iter().copied().filter(|&id| test(id)).collect::<Vec<_>>();
        let found = match wanted {
            Wanted::SourceLine(line) => matching(&|id| self.source_line(id) == Some(*line)),
            Wanted::Text(text) => {
                let text = text.trim().to_ascii_lowercase();
                let named = matching(&|id| {
                    self.name(id).to_ascii_lowercase() == text || !self.trace.imported && format!("t{id}") == text
                });
                if named.is_empty() {
                    matching(&|id| self.title(id).to_ascii_lowercase().contains(&text))
                } else {
                    named
                }
            }
        };
        let start = found.iter().position(|&id| Some(id) == after).map_or(0, |index| index + 1);
        found.get(start).or(found.first()).copied()
    }

    pub fn filter(&self, filter: &Filter) -> Vec<u32> {
        let text = filter.text.trim().to_ascii_lowercase();
        let has_text = |candidate: &str| candidate.to_ascii_lowercase().contains(&text);
        let named_rules: Vec<bool> =
            self.trace.rules.iter().map(|rule| has_text(&rule.id) || has_text(&rule.title)).collect();
        let passes = |&(number, step): &(u32, &Step)| {
            let touches = |id: NodeId| {
                [&step.matched, &step.created, &step.removed].iter().any(|nodes| nodes.contains(&id))
                    || self
                        .trace
                        .nodes
                        .get(id as usize)
                        .is_some_and(|node| node.edits.iter().any(|edit| edit.step == number))
            };
            filter.rule.as_ref().is_none_or(|id| self.trace.rules[step.rule as usize].id == *id)
                && filter.node.is_none_or(touches)
                && (named_rules[step.rule as usize] || has_text(&step.explanation) || has_text(&self.subject(step)))
        };
        (1..).zip(&self.trace.steps).filter(passes).map(|(number, _)| number).collect()
    }

    fn subject(&self, step: &Step) -> String {
        let mut nodes = step.matched.iter().chain(&step.removed).chain(&step.created);
        nodes.next().map(|&id| crate::clip(&self.title(id), 40)).unwrap_or_default()
    }

    pub fn overview(&self, place: &Place) -> Overview {
        let trace = &self.trace;
        let mut seen = FxHashSet::default();
        // A rule is tried on a node again and again. The first refusal says it all.
        let declined = (0..).zip(&trace.declined).filter(|(_, it)| seen.insert((it.rule, it.nodes.first())));
        let mut help: Vec<String> = Vec::new();
        let row = |line: &AssemblyLine| {
            let mut line = line.clone();
            let index = line.help.take().map(|text| {
                help.iter().take(SHARED_HELP).position(|known| *known == text).unwrap_or_else(|| {
                    help.push(text);
                    help.len() - 1
                }) as u32
            });
            AssemblyRow { source_line: line.node.and_then(|id| self.source_line(id)), line, help: index }
        };
        let assembly = trace.assembly.iter().map(row).collect();
        let recording =
            || Recording { imported: trace.imported, engine: trace.engine.clone(), source: trace.source.clone() };
        Overview {
            options: trace.options.clone(),
            functions: trace.functions.clone(),
            notes: trace.notes.clone(),
            phases: trace.phases.clone(),
            rules: (0..trace.rules.len() as u32).map(|index| self.rule(index)).collect(),
            steps: trace.steps.iter().map(|step| StepRow(step.phase, step.rule, self.subject(step))).collect(),
            declined: declined
                .map(|(index, it)| DeclinedRow { index, state: it.state, phase: it.phase, rule: it.rule })
                .collect(),
            assembly,
            help,
            problem: trace.problem.clone(),
            parameters: self.engine.as_ref().map(Exploration::parameters).unwrap_or_default(),
            recording: self.engine.is_none().then(recording),
            landing: self.land(place),
        }
    }

    fn land(&self, place: &Place) -> Landing {
        let trace = &self.trace;
        let at = |step| Landing { step, ..Landing::default() };
        let first_step = |test: &dyn Fn(&Rule) -> bool| {
            (1..)
                .zip(&trace.steps)
                .find(|(_, step)| test(&trace.rules[step.rule as usize]))
                .map(|(number, _)| at(number))
        };
        let first_refusal = |id: &str| {
            let (index, refusal) = (0..).zip(&trace.declined).find(|(_, it)| trace.rules[it.rule as usize].id == id)?;
            Some(Landing { step: refusal.state.min(self.last_step()), declined: Some(index), missed: false })
        };
        let fault = match trace.problem {
            Some(Problem::Loop { first, .. }) => Some(at(first)),
            Some(Problem::Cycle { .. }) => Some(at(self.last_step())),
            _ => None,
        };
        let highlight = || {
            fault
                .clone()
                .or_else(|| first_step(&|rule| rule.optional && !rule.routine))
                .or_else(|| first_step(&|rule| !rule.routine))
                .unwrap_or_default()
        };
        let missed = || Landing { missed: true, ..highlight() };
        match place {
            Place::Highlight => highlight(),
            Place::Input => at(0),
            Place::End => at(self.last_step()),
            Place::Linked(name) => {
                let found = name.find(trace, |state| self.state_hash(state));
                Landing { missed: !found.exact, ..at(found.step) }
            }
            Place::Near(name) => {
                let step = name.find(trace, |state| self.state_hash(state)).step;
                let same_rule = self.step(step).is_none_or(|step| trace.rules[step.rule as usize].id == name.rule);
                if same_rule && fault.is_none() { at(step) } else { highlight() }
            }
            Place::Rule(id) => first_step(&|rule| rule.id == *id).or_else(|| first_refusal(id)).unwrap_or_else(missed),
            Place::Declined(id) => first_refusal(id).unwrap_or_else(missed),
        }
    }
}
