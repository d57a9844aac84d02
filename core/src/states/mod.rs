//! A sequence of IR states: the output of `lanescope llvm`, of `-print-changed` or of `-print-after-all`, or a report
//! that shows a function before and after. Each state is real IR, so it can be drawn and run, and each step proved.
//!
//! ```
//! use lanescope_core::{states::States, trace::Proof};
//!
//! let dumps = "*** IR Dump At Start ***\ndefine i8 @f(i8 %x) {\n  %r = mul i8 %x, 2\n  ret i8 %r\n}\n\
//!     *** IR Dump After InstCombinePass on f ***\ndefine i8 @f(i8 %x) {\n  %r = shl i8 %x, 1\n  ret i8 %r\n}\n";
//! assert_eq!(States::read(dumps, None)?.prove(1), Proof::Proved);
//! # Ok::<(), lanescope_core::Diagnostic>(())
//! ```

mod banner;
mod dumps;
mod identity;
mod isolate;
mod judge;
mod listing;
mod naming;
mod recorder;
mod rewrite;
mod sequence;
mod state;
mod telling;

pub use banner::{Banner, Fault};
pub use isolate::{Isolated, isolate, machine_flags};
pub use naming::canonical;

use crate::graph::stable_hash;
use crate::trace::{self, Inputs, LaneFact, LaneSource, Parameter, Proof, Trace, Values, Verdict};
use crate::{Diagnostic, MAX_SOURCE_BYTES};
use dumps::{Dumps, as_dumps};
use judge::Case;
use recorder::Places;
use rustc_hash::FxHashSet;
use state::State;
use std::ops::Range;

/// Whether a text defines some function more than once.
pub fn has_versions(text: &str) -> bool {
    let definitions = text.lines().filter(|line| line.trim_start_matches(['>', ' ']).starts_with("define "));
    let mut names = definitions.filter_map(|line| line.split_once('@')?.1.split('(').next());
    let mut seen = FxHashSet::default();
    names.any(|name| !seen.insert(name))
}

/// Whether a text is meant as a sequence of states, and not as a module to compile.
pub fn has_dumps(text: &str) -> bool {
    text.contains("*** LLVM is ") || text.contains("*** IR Dump ") && has_versions(text)
}

/// The states of one function. A state past the last is taken to mean the last.
pub struct States {
    trace: Trace,
    states: Vec<Entry>,
    /// The words that the states' ignored promises point into.
    words: String,
}

struct Entry {
    /// The module, in which each value has the name that its node has.
    text: String,
    /// Where the function is in that.
    function: Range<usize>,
    changed: Vec<u32>,
    /// Or else why it cannot be read.
    read: Result<(State, Places), String>,
}

impl Entry {
    fn new(text: String, read: Result<(State, Places), String>, earlier: Option<&Entry>) -> Self {
        let [above, function, _] = naming::around_function(&text);
        let old_lines: FxHashSet<&str> = earlier.map_or(function, |entry| &entry.text).lines().collect();
        let numbered = (above.lines().count() as u32 + 1..).zip(function.lines());
        let changed = numbered.filter(|(_, line)| !old_lines.contains(line)).map(|(number, _)| number).collect();
        Self { function: above.len()..above.len() + function.len(), changed, text, read }
    }
}

impl States {
    /// With no name, it takes the first function that changes. [`Trace::source`] is then the states of that alone.
    pub fn read(source: &str, function: Option<&str>) -> Result<Self, Diagnostic> {
        let text = as_dumps(source);
        let dumps = Dumps::of(&text);
        let functions = dumps.functions();
        let Some(name) = function.or_else(|| dumps.first_that_changes()).or(functions.first().map(String::as_str))
        else {
            let hint = "LLVM prints whole functions with `-print-changed` or `-print-after-all`, but not with `=diff`";
            return Err(Diagnostic::new("no dump in this text defines a function").hint(hint));
        };
        let course = dumps.course(name);
        if course.versions.is_empty() {
            return Err(crate::pipeline::no_such_function(&functions, name));
        }
        let excerpt = course.excerpt(name);
        if excerpt.len() > MAX_SOURCE_BYTES {
            let message = format!("the states of @{name} are larger than {} MiB", MAX_SOURCE_BYTES >> 20);
            return Err(Diagnostic::new(message).hint("print fewer passes, with `-filter-passes` or `-print-after`"));
        }
        let mut states = sequence::read(&course, name)?;
        states.trace.notes.extend(dumps.notes());
        (states.trace.source, states.trace.functions) = (excerpt, functions.clone());
        Ok(states)
    }

    pub fn trace(&self) -> Trace {
        self.trace.clone()
    }

    fn until(&self, state: u32) -> &[Entry] {
        &self.states[..self.states.len().min((state as usize).saturating_add(1))]
    }

    /// What the graph shows in a state: the last one up to there that could be read, with its text.
    fn drawn(&self, state: u32) -> Option<(&State, &Places, &str)> {
        let mut entries = self.until(state).iter().rev();
        entries.find_map(|entry| entry.read.as_ref().ok().map(|(state, places)| (state, places, &*entry.text)))
    }

    fn first(&self) -> &State {
        let mut readable = self.states.iter().filter_map(|entry| entry.read.as_ref().ok());
        &readable.next().expect("a sequence has a state that can be read").0
    }

    /// The function in a state. Its numbered values have the names that they have in the trace.
    pub fn text(&self, state: u32) -> &str {
        self.until(state).last().map_or("", |entry| &entry.text[entry.function.clone()])
    }

    /// The same, with all that it needs in order to be compiled.
    pub fn module(&self, state: u32) -> &str {
        self.until(state).last().map_or("", |entry| &entry.text)
    }

    /// The lines of [`Self::module`], counted from 1, that the function did not have in the state before.
    pub fn changed_lines(&self, state: u32) -> &[u32] {
        self.until(state).last().map_or(&[], |entry| &entry.changed)
    }

    pub fn state_hash(&self, state: u32) -> u64 {
        stable_hash(self.text(state))
    }

    pub fn parameters(&self) -> Vec<Parameter> {
        self.first().engine.parameters()
    }

    pub fn random_inputs(&self, seed: u32) -> Inputs {
        self.first().engine.random_inputs(seed)
    }

    /// As [`crate::Exploration::values`].
    pub fn values(&self, state: u32, inputs: &Inputs) -> Result<Values, Diagnostic> {
        let (read, places, _) = self.drawn(state).ok_or_else(|| Diagnostic::new("this state cannot be read"))?;
        let mut inputs = inputs.clone();
        inputs.turn = inputs.turn.and_then(|turn| {
            let block = places.blocks.iter().position(|&block| block == turn.block)? as u32;
            Some(trace::Turn { block, ..turn })
        });
        let mut values = read.engine.values(0, &inputs)?;
        for id in values.nodes.iter_mut().map(|(id, _)| id).chain(&mut values.stopped_at) {
            *id = places.nodes[*id as usize];
        }
        let mut entered = vec![0; self.trace.blocks.len()];
        for (&block, &count) in places.blocks.iter().zip(&values.entered) {
            entered[block as usize] = count;
        }
        Ok(Values { entered, ..values })
    }

    /// As [`crate::Exploration::lanes`].
    pub fn lanes(&self, state: u32, node: trace::NodeId) -> Vec<LaneFact> {
        let Some((read, places, _)) = self.drawn(state) else { return Vec::new() };
        let Some(own) = places.nodes.iter().position(|&id| id == node) else { return Vec::new() };
        let mut facts = read.engine.lanes(0, own as u32);
        for fact in &mut facts {
            if let LaneSource::From { value, .. } = &mut fact.source {
                value.node = places.nodes[value.node as usize];
            }
        }
        facts
    }

    /// Runs the function before and after a step on seeded inputs.
    pub fn check(&self, step: u32) -> Verdict {
        self.case(step).map_or_else(|reason| Verdict::NotChecked { reason }, |case| case.check())
    }

    /// Proves a step, within a bounded effort. Where that gives no answer, [`Self::check`] may still test it.
    pub fn prove(&self, step: u32) -> Proof {
        self.case(step).map_or_else(|reason| Proof::Unknown { reason }, |case| case.prove())
    }

    fn case(&self, number: u32) -> Result<Case<'_>, String> {
        let step = number.checked_sub(1).and_then(|index| self.trace.steps.get(index as usize));
        let step = step.ok_or("there is no such step")?;
        let entry = &self.states[number as usize];
        let (after, _) = entry.read.as_ref().map_err(|_| "the state after it cannot be read")?;
        let (before, _, earlier_text) = self.drawn(number - 1).ok_or("no state before it can be read")?;
        let is_access = |id: &u32| ["load", "store"].contains(&&*self.trace.nodes[*id as usize].label);
        Ok(Case {
            states: [before, after],
            texts: [earlier_text, &entry.text],
            words: &self.words,
            touches_memory: step.created.iter().chain(&step.removed).chain(&step.matched).any(is_access),
        })
    }
}
