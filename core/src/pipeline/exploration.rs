//! One compiled function, and the questions that can be asked of its states.

use super::file::File;
use super::phases::{Compiler, PHASES, Run};
use super::state_hash::StateHashes;
use super::{describe, record};
use crate::Options;
use crate::analysis::demanded;
use crate::analysis::lanes::{self, Source};
use crate::eval::{Checker, Program};
use crate::graph::{Feature, Function, Graph, Lane, NodeId, Signature, Variables, stable_hash};
use crate::passes::emit::Line;
use crate::rewrite::{Phase, RuleTable, Stopped};
use crate::text;
use crate::trace::{self, Extension, LaneFact, LaneSource, Trace};
use std::cell::{OnceCell, Ref, RefCell, RefMut};
use std::sync::Arc;

/// A function with every step of its compilation. A state past the last is taken to mean the last.
pub struct Exploration {
    /// All of the trace but its history.
    pub(super) heading: Trace,
    /// Its graph is in whichever state was asked about last.
    pub(super) function: RefCell<Function>,
    pub(super) signature: Signature,
    pub(super) features: Vec<Feature>,
    extensions: Vec<Extension>,
    pub(super) run: Run,
    pub(super) rules: Arc<RuleTable>,
    pub(super) checker: Option<Checker>,
    hashes: OnceCell<StateHashes>,
}

impl Exploration {
    /// `number` is the function's place in its module. One that `is_alone` there also gets the variables that it
    /// does not use.
    pub(super) fn new(
        mut heading: Trace,
        mut function: Function,
        number: usize,
        globals: &Variables,
        is_alone: bool,
        compiler: &Compiler,
    ) -> Self {
        let (mut run, mut file) = (compiler.run(&mut function, number, Phase::Emit), File::new(compiler));
        file.add(&function, &mut run, globals);
        if is_alone && run.stopped.is_none() {
            let refusals = file.add_all_variables(globals).into_iter();
            heading.notes.extend(refusals.map(|(_, why)| format!("The assembly is not whole: {why}.")));
        }
        let line = |line: Line| {
            let mnemonic = line.text.split_whitespace().next().filter(|_| line.is_instruction);
            let help = mnemonic.and_then(|mnemonic| compiler.backend.syntax().help(mnemonic));
            trace::AssemblyLine {
                text: line.text,
                instruction: line.is_instruction,
                node: line.node.map(|id| id.0),
                help,
            }
        };
        let lines = if run.stopped.is_none() { file.finish(globals) } else { Vec::new() };
        let choice = compiler.choice(&function);
        let heading = Trace {
            format: trace::FORMAT,
            engine: crate::VERSION.into(),
            options: Options {
                target: Some(choice.target),
                mattr: compiler.machine.mattr_when_chosen(&compiler.options, &function),
                function: Some(function.name.clone()),
                ..compiler.options.clone()
            },
            assembly: lines.into_iter().map(line).collect(),
            problem: record::problem(&function, &run, &compiler.rules),
            ..heading
        };
        Self {
            heading,
            signature: function.signature.clone(),
            features: choice.features.clone(),
            extensions: compiler.machine.extensions(&function.machine),
            function: RefCell::new(function),
            run,
            rules: compiler.rules.clone(),
            checker: None,
            hashes: OnceCell::new(),
        }
    }

    /// A function as it was read, with no step.
    pub(crate) fn as_written(heading: Trace, function: Function) -> Self {
        let options = Options { function: Some(function.name.clone()), ..Options::default() };
        Self {
            heading: Trace { format: trace::FORMAT, engine: crate::VERSION.into(), options, ..heading },
            signature: function.signature.clone(),
            features: Vec::new(),
            extensions: Vec::new(),
            function: RefCell::new(function),
            run: Run::default(),
            rules: Arc::new(RuleTable::new(Vec::new())),
            checker: None,
            hashes: OnceCell::new(),
        }
    }

    /// In whichever state was asked about last.
    pub(crate) fn function(&self) -> Ref<'_, Function> {
        self.function.borrow()
    }

    pub(super) fn last(&self) -> u32 {
        self.run.history.steps.len() as u32
    }

    pub(super) fn at(&self, state: u32) -> RefMut<'_, Function> {
        let mut function = self.function.borrow_mut();
        function.graph.seek(state.min(self.last()));
        function
    }

    /// The phase that led to a state.
    pub(super) fn phase(&self, state: u32) -> Phase {
        let step = state.min(self.last()).checked_sub(1);
        step.map_or(Phase::InstCombine, |step| self.run.history.steps[step as usize].phase)
    }

    /// A state, ready to run. The graph must be in that state.
    pub(super) fn program<'a>(&self, graph: &'a Graph, state: u32) -> Program<'a> {
        Program::new(graph, self.phase(state) == Phase::InstCombine, self.schedule(state))
    }

    fn schedule(&self, state: u32) -> Option<&[Vec<NodeId>]> {
        self.run.schedule.as_deref().filter(|_| self.phase(state) >= Phase::Schedule)
    }

    /// Why a state cannot be run.
    pub(super) fn obstacle(&self, state: u32) -> Option<&'static str> {
        match self.run.stopped {
            Some(Stopped::Cycle(_)) if state >= self.last() => Some("the graph is cyclic"),
            _ => self.function.borrow().foreign_layout.then_some("the interpreter does not model the data layout"),
        }
    }

    /// What [`Options::mattr`] can switch for this function's target.
    pub fn extensions(&self) -> &[Extension] {
        &self.extensions
    }

    /// The run as plain data.
    pub fn trace(&self) -> Trace {
        let mut trace = self.heading.clone();
        record::history(&mut trace, &self.at(self.last()).graph, &self.run, &self.rules);
        trace
    }

    /// The function in a state, as text: IR in InstCombine, then one line per node, and at last the assembly.
    pub fn text(&self, state: u32) -> String {
        let function = self.at(state);
        match (self.phase(state), self.schedule(state)) {
            (Phase::InstCombine, _) => text::print_function(&function),
            (Phase::Allocate | Phase::Modes, _) if !self.run.all_lines.is_empty() => {
                let shown =
                    |line: &&Line| line.states.contains(&state) && (line.is_instruction || line.text.ends_with(':'));
                self.run.all_lines.iter().filter(shown).map(|line| format!("{}\n", line.text)).collect()
            }
            (phase @ (Phase::Allocate | Phase::Emit), _) => {
                let shown = |line: &&trace::AssemblyLine| {
                    phase == Phase::Emit || line.node.is_some() || line.instruction || line.text.ends_with(':')
                };
                self.heading.assembly.iter().filter(shown).map(|line| format!("{}\n", line.text)).collect()
            }
            (_, Some(schedule)) => describe::listing(&function.graph, schedule),
            (_, None) => describe::listing(&function.graph, &function.graph.listing()),
        }
    }

    /// A hash of a state that ignores node ids.
    pub fn state_hash(&self, state: u32) -> u64 {
        let hashes = self.hashes.get_or_init(|| StateHashes::new(&self.function.borrow().graph, self.last()));
        let hash = hashes.recorded(state.min(self.last())).unwrap_or_else(|| hashes.whole(&self.at(state).graph));
        // The phases after selection change no node.
        hash ^ stable_hash(PHASES[self.phase(state).max(Phase::Select) as usize].id)
    }

    /// The lanes of a node's first result; none unless it is a vector.
    pub fn lanes(&self, state: u32, node: trace::NodeId) -> Vec<LaneFact> {
        let (graph, value) = (&self.at(state).graph, NodeId(node).value());
        let Some(ty) = graph.def(value).map(|node| node.ty()).filter(|ty| ty.is_vector()) else { return Vec::new() };
        let (demand, width) = (demanded::of(graph, value), ty.bits());
        let fact = |lane: usize| {
            let start = lane as u32 * width;
            let source = match lanes::content(graph, value, start, width) {
                Some(Lane::Bits(0)) => LaneSource::Zero,
                Some(Lane::Undef | Lane::Poison) => LaneSource::Undef,
                _ => {
                    let places =
                        lanes::history(graph, value, start, width).take(64).filter_map(|source| match source {
                            Source::Bits(value, start) if start.is_multiple_of(width) => Some((value, start / width)),
                            _ => None,
                        });
                    places.last().map_or(LaneSource::Mixed, |(value, lane)| LaneSource::From {
                        value: record::operand(value),
                        lane,
                    })
                }
            };
            LaneFact { source, demanded: demanded::contains(demand, lane) }
        };
        (0..ty.lanes()).map(fact).collect()
    }
}
