//! Sums a run up for the page, and finds the step to open it at.

use super::{Engine, Run};
use crate::protocol::{AssemblyRow, DeclinedRow, Landing, Overview, Place, Position, Recording, Scope, StepRow};
use lanescope_core::states::has_versions;
use lanescope_core::trace::{AssemblyLine, NodeId, Problem, Rule, Step};
use rustc_hash::{FxHashMap, FxHashSet};

/// More than a target has mnemonics. It bounds the search in a trace file that has other help on every line.
const SHARED_HELP: usize = 500;
/// In a longer listing, an instruction lights up only with its own source line.
const MOST_TRACED: usize = 5000;

impl Run {
    pub fn overview(&self, place: &Place) -> Overview {
        let trace = &self.trace;
        let (assembly, help) = self.assembly();
        let recording = self.saved.as_ref().map(|saved| Recording {
            imported: trace.imported,
            engine: trace.engine.clone(),
            source: trace.source.clone(),
            failed: saved.failure.as_ref().map(|failure| failure.step),
        });
        Overview {
            options: trace.options.clone(),
            functions: trace.functions.clone(),
            pairs: self.pairs.clone(),
            first_line: self.first_line(),
            notes: trace.notes.clone(),
            phases: trace.phases.clone(),
            rules: (0..trace.rules.len() as u32).map(|index| self.rule(index)).collect(),
            steps: self.step_rows(),
            declined: self.declined_rows(),
            assembly,
            loop_rows: self.main_loop().and_then(|scope| self.rows_of(&scope)),
            help,
            problem: trace.problem.clone(),
            parameters: self.engine.as_ref().map(Engine::parameters).unwrap_or_default(),
            extensions: self.own_engine().map(|engine| engine.extensions().to_vec()).unwrap_or_default(),
            has_versions: self.saved.is_none() && has_versions(&trace.source),
            recording,
            has_engine: self.engine.is_some(),
            landing: self.land(place),
        }
    }

    pub fn first_line(&self) -> Option<u32> {
        self.nodes_in(0).filter_map(|id| self.source_line(id)).min()
    }

    pub fn main_loop(&self) -> Option<Scope> {
        Some(self.scope(self.flow.main_loop?, true))
    }

    fn step_rows(&self) -> Vec<StepRow> {
        let mut operations = FxHashMap::<&str, u32>::default();
        let row = |step: &Step| {
            let root = self.root(step);
            let next = operations.len() as u32;
            StepRow {
                phase: step.phase,
                rule: step.rule,
                subject: root.map(|id| crate::clip(&self.title(id), 40)).unwrap_or_default(),
                operation: *operations.entry(root.map_or("", |id| &self.node(id).label)).or_insert(next),
            }
        };
        self.trace.steps.iter().map(row).collect()
    }

    /// A rule is tried on a node again and again. The first refusal says it all.
    fn declined_rows(&self) -> Vec<DeclinedRow> {
        let mut seen = FxHashSet::default();
        let firsts = (0..).zip(&self.trace.declined).filter(|(_, it)| seen.insert((it.rule, it.nodes.first())));
        firsts.map(|(index, it)| DeclinedRow { index, state: it.state, phase: it.phase, rule: it.rule }).collect()
    }

    /// The rows, and the help that they index.
    pub fn assembly(&self) -> (Vec<AssemblyRow>, Vec<String>) {
        let (mut rows, mut help) = (Vec::new(), Vec::new());
        let mut last_location = None;
        let merged = self.merged_lines();
        for mut line in self.trace.assembly.iter().cloned() {
            let index = line.help.take().map(|text| share(&mut help, text));
            let location = line.node.and_then(|id| self.location(id)).filter(|it| Some(it) != last_location.as_ref());
            last_location = location.clone().or(last_location).filter(|_| line.instruction);
            let source_line = line.node.and_then(|id| self.source_line(id));
            let merged_lines = line.node.and_then(|id| merged.get(&id)).cloned().unwrap_or_default();
            rows.push(AssemblyRow { line, help: index, source_line, merged_lines, location });
        }
        (rows, help)
    }

    /// For each node at the end, the other source lines whose work it has taken over.
    fn merged_lines(&self) -> FxHashMap<NodeId, Vec<u32>> {
        let mut merged = FxHashMap::<NodeId, Vec<u32>>::default();
        if !(1..=MOST_TRACED).contains(&self.trace.assembly.len()) {
            return merged;
        }
        for id in self.nodes_in(0).filter(|&id| !self.is_only_chain(id) && !self.node(id).operands.is_empty()) {
            let followed = self.follow(id, self.last_step());
            if let Some(line) = self.source_line(id).filter(|_| followed.folded_at.is_some()) {
                merged.entry(followed.node).or_default().push(line);
            }
        }
        merged
    }

    /// From the label before the first instruction of a scope to its last instruction.
    fn rows_of(&self, scope: &Scope) -> Option<(usize, usize)> {
        let lines = &self.trace.assembly;
        let is_inside = |line: &AssemblyLine| line.node.is_some_and(|id| self.is_in_scope(id, scope));
        let first = lines.iter().position(is_inside)?;
        let label = lines[..first].iter().rposition(|line| !line.instruction).unwrap_or(first);
        Some((label, lines.iter().rposition(is_inside)?))
    }

    fn land(&self, place: &Place) -> Landing {
        let found = |position| Landing { position, missed: false };
        let or_missed = |position: Option<Position>| match position {
            Some(position) => found(position),
            None => Landing { position: self.highlight(), missed: true },
        };
        match place {
            Place::Highlight => found(self.highlight()),
            Place::Start => found(self.fault().unwrap_or_default()),
            Place::Input => found(Position::at(0)),
            Place::End => found(Position::at(self.last_step())),
            Place::Linked(name) => {
                let landing = name.find(&self.trace, |state| self.state_hash(state));
                Landing { position: Position::at(landing.step), missed: !landing.exact }
            }
            Place::Near(name) => {
                let step = name.find(&self.trace, |state| self.state_hash(state)).step;
                let is_same_rule = self.rule_of(step).is_none_or(|rule| rule.id == name.rule);
                found(if is_same_rule && self.fault().is_none() { Position::at(step) } else { self.highlight() })
            }
            Place::Rule(id) => or_missed(self.first_step(|rule| rule.id == *id).or_else(|| self.first_refusal(id))),
            Place::Repeat(id, skipped) => or_missed(self.steps_of(|rule| rule.id == *id).nth(*skipped)),
            Place::Declined(id) => or_missed(self.first_refusal(id)),
        }
    }

    fn highlight(&self) -> Position {
        let saved = self.saved.as_ref().and_then(|saved| saved.position);
        (saved.map(|position| self.clamp(position)))
            .or_else(|| self.fault())
            .or_else(|| self.first_step(|rule| rule.optional && !rule.routine))
            .or_else(|| self.first_step(|rule| !rule.routine))
            .unwrap_or_default()
    }

    fn fault(&self) -> Option<Position> {
        match self.trace.problem {
            Some(Problem::Loop { first, .. }) => Some(Position::at(first)),
            Some(Problem::Cycle { .. } | Problem::Crash { .. }) => Some(Position::at(self.last_step())),
            Some(Problem::Runaway { .. }) if self.trace.imported => Some(Position::at(self.last_step())),
            _ => None,
        }
    }

    fn first_step(&self, test: impl Fn(&Rule) -> bool) -> Option<Position> {
        self.steps_of(test).next()
    }

    fn steps_of(&self, test: impl Fn(&Rule) -> bool) -> impl Iterator<Item = Position> {
        (1..=self.last_step()).filter(move |&number| self.rule_of(number).is_some_and(&test)).map(Position::at)
    }

    fn first_refusal(&self, id: &str) -> Option<Position> {
        let index = self.trace.declined.iter().position(|it| self.trace.rules[it.rule as usize].id == id)?;
        Some(self.clamp(Position { step: self.trace.declined[index].state, declined: Some(index as u32) }))
    }
}

/// The index of a text in a list, to which it is added if it is new.
fn share(list: &mut Vec<String>, text: String) -> u32 {
    let known = list.iter().take(SHARED_HELP).position(|known| *known == text);
    known.unwrap_or_else(|| {
        list.push(text);
        list.len() - 1
    }) as u32
}
