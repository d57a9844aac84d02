//! Whether one state refines the one before it.

use super::dumps::without_numbers;
use super::listing::names;
use super::naming::around_function;
use super::rewrite::as_one_step;
use super::state::State;
use crate::graph::{Change, Function, Graph, NodeId, Op};
use crate::pipeline::have_one_type;
use crate::prove::{ALWAYS_UNDEFINED, EFFORT, Finding, Functions, prove_step};
use crate::trace::{Counterexample, Proof, Verdict};
use rustc_hash::FxHashSet;

/// As much as one of our own steps gets.
const STEP_EFFORT: u64 = EFFORT / 10;

/// About how many nodes a check runs, over all its inputs.
const STEP_WORK: usize = 400_000;

/// Attributes of a call's arguments that no node stands for.
const PROMISES: [&str; 6] = ["nonnull", "dereferenceable", " align ", "noalias", "readonly", "captures"];

/// Metadata that promises nothing that a step could break.
const HARMLESS: [&str; 6] = ["!", "!dbg", "!tbaa", "!llvm.loop", "!prof", "!annotation"];

/// Metadata by which two accesses may be taken to lie apart, wherever they point.
const APART: [&str; 2] = ["!tbaa", "!alias.scope"];

/// The states before and after a step.
pub struct Case<'a> {
    pub states: [&'a State; 2],
    /// Their modules, in which a value has one name throughout.
    pub texts: [&'a str; 2],
    pub words: &'a str,
    /// The step adds, removes or changes a load or a store.
    pub touches_memory: bool,
}

impl Case<'_> {
    pub fn check(&self) -> Verdict {
        let verdict = self.with_functions(|functions| functions.test(STEP_WORK));
        match verdict {
            Ok(Verdict::Failed(example)) => match self.doubt(&example) {
                Some(reason) => Verdict::NotChecked { reason },
                None => Verdict::Failed(example),
            },
            Ok(verdict) => verdict,
            Err(reason) => Verdict::NotChecked { reason },
        }
    }

    pub fn prove(&self) -> Proof {
        let proof = self.with_functions(|functions| match functions.decide(STEP_EFFORT) {
            Proof::Unknown { reason } if reason != ALWAYS_UNDEFINED => {
                self.prove_in_place(functions).unwrap_or(Proof::Unknown { reason })
            }
            proof => proof,
        });
        match proof {
            Ok(Proof::Wrong(example)) => match self.doubt(&example) {
                Some(reason) => Proof::Unknown { reason },
                None => Proof::Wrong(example),
            },
            Ok(proof) => proof,
            Err(reason) => Proof::Unknown { reason },
        }
    }

    fn with_functions<T>(&self, work: impl FnOnce(Functions) -> T) -> Result<T, String> {
        let [source, target] = self.states.map(|state| state.engine.function());
        if !have_one_type(&source, &target) {
            return Err("the step changes the type of the function".into());
        }
        Ok(work(Functions { source: &source, target: &target, text: self.words }))
    }

    /// `None` if the step is not one that can be proved so.
    fn prove_in_place(&self, functions: Functions) -> Option<Proof> {
        let Functions { source, target, .. } = functions;
        if !functions.is_modelled() || !self.is_all_in_the_graph(source, target) {
            return None;
        }
        let mut graph = as_one_step(&source.graph, &target.graph)?;
        let adds_call = |change: &Change| matches!(*change, Change::Add(id) if matches!(graph[id].op, Op::Call(_)));
        if graph.changes(1).iter().any(adds_call) {
            return None;
        }
        match prove_step(&mut graph, &source.signature, 1, true) {
            Finding::Proved => Some(Proof::Proved),
            Finding::Open { reason, suspects } => {
                suspects.iter().find_map(|input| functions.refute(input)).or(Some(Proof::Unknown { reason }))
            }
        }
    }

    /// The graph has no attributes or metadata, and does not say whether a division stands before or after a call.
    fn is_all_in_the_graph(&self, source: &Function, target: &Function) -> bool {
        let header = |function: &Function| without_numbers(&function.header.concat());
        let has = |test: fn(&Op) -> bool| target.graph.nodes().any(|id| test(&target.graph[id].op));
        if header(source) != header(target) || has(Op::can_trap) && has(Op::may_not_return) {
            return false;
        }
        let [before, after] = self.texts.map(|text| without_numbers(around_function(text)[1]));
        let old_lines: FxHashSet<&str> = before.lines().collect();
        let is_plain = |line: &str| {
            let promises = |name: &str| name.starts_with('!') && !HARMLESS.contains(&name);
            let may_promise = line.contains("call ") && PROMISES.iter().any(|word| line.contains(word));
            !may_promise && !names(line).any(|range| promises(&line[range]))
        };
        after.lines().filter(|line| !old_lines.contains(line)).all(is_plain)
    }

    /// Why LLVM may have known more than a run does.
    fn doubt(&self, example: &Counterexample) -> Option<String> {
        let [before, after] = self.states;
        let (source, target) = (before.engine.function(), after.engine.function());
        let has_other_slots = slots(&source.graph).count() != slots(&target.graph).count();
        let why = match () {
            () if after.rests_on_others => "the pass also saw the other functions, which may allow that",
            () if before.has_unknown_variable || after.has_unknown_variable => "a variable is not in the dumps",
            () if self.touches_memory && APART.iter().any(|word| self.texts[0].contains(word)) => {
                "the alias metadata may allow that"
            }
            () if has_other_slots && slots(&source.graph).any(|id| escapes(&source.graph, id)) => {
                "a stack slot may be at any address"
            }
            () => return None,
        };
        Some(format!("they can differ in {}, but {why}", example.place))
    }
}

fn slots(graph: &Graph) -> impl Iterator<Item = NodeId> {
    graph.nodes().filter(|&id| matches!(graph[id].op, Op::Alloca(_)))
}

/// The slot is more than loaded from and stored to.
fn escapes(graph: &Graph, slot: NodeId) -> bool {
    !graph.uses(slot).iter().all(|at| matches!((&graph[at.user].op, at.operand), (Op::Load(_), 1) | (Op::Store(_), 2)))
}
