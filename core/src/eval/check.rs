//! The step checker: runs the states before and after a step on the same inputs, and demands refinement.

use super::difference::{are_comparable, counterexample, difference, is_defined, reaches_stand_in};
use super::run::{Outcome, Stop};
use super::{Input, Interpreter, Program};
use crate::graph::{Graph, Signature};
use crate::trace::{Counterexample, Verdict};
use std::ops::RangeInclusive;

pub const INPUTS: usize = 64;
/// A large function gets fewer inputs, so that their number times its nodes stays below this.
const WORK: usize = 40_000;
/// An input is used only if the function enters at most this many blocks on it, beyond one turn through each.
const BLOCKS: usize = 100;

/// A recorded run whose states can be executed.
pub trait Subject {
    fn signature(&self) -> &Signature;
    /// The graph as it was read.
    fn input(&mut self) -> &Graph;
    fn run(&mut self, state: u32, interpreters: &mut [Interpreter], fuel: usize) -> Vec<Outcome>;
}

pub struct Checker {
    interpreters: Vec<Interpreter>,
    /// Why inputs had to be dropped.
    obstacle: Option<Stop>,
    fuel: usize,
    /// The state that was run last, with its outcomes.
    last: Option<(u32, Vec<Outcome>)>,
}

impl Checker {
    /// Picks up to `most` inputs on which the function is well defined.
    ///
    /// Some are so only if a callee does not return, as when it guards a division. Those tell whether anything
    /// undefined has moved before the call.
    pub fn new(subject: &mut impl Subject, most: usize) -> Self {
        let signature = subject.signature().clone();
        let graph = subject.input();
        let (wanted, fuel) = ((WORK / size(graph)).clamp(2, most), BLOCKS + graph.block_count());
        let program = Program::new(graph, true, None);
        let (mut interpreters, mut exiting, mut obstacle) = (Vec::new(), Vec::new(), None);
        for seed in 0..6 * wanted as u32 {
            let mut interpreter = Interpreter::new(Input::seeded(&signature, seed));
            let outcome = interpreter.run(&program, fuel);
            if is_defined(&outcome) {
                interpreters.push(interpreter);
            } else if matches!(outcome.stop, Some(Stop::Undefined(_))) && !outcome.calls.is_empty() {
                interpreter.input.last_call = Some(outcome.calls.len());
                if exiting.len() <= wanted / 4 && is_defined(&interpreter.run(&program, fuel)) {
                    exiting.push(interpreter);
                }
            }
            obstacle = obstacle.or(outcome.stop);
            if interpreters.len() == wanted {
                break;
            }
        }
        interpreters.append(&mut exiting);
        // Lowering a switch multiplies the blocks on a path.
        Self { interpreters, obstacle, fuel: fuel * (4 + graph.block_count()), last: None }
    }

    /// Compares the state before the first of these steps with the one after the last.
    pub fn check(&mut self, subject: &mut impl Subject, steps: RangeInclusive<u32>) -> Verdict {
        let (start, step) = (steps.start() - 1, *steps.end());
        let before = match self.last.take() {
            Some((state, outcomes)) if state == start => outcomes,
            _ => subject.run(start, &mut self.interpreters, self.fuel),
        };
        let after = subject.run(step, &mut self.interpreters, self.fuel);
        let failing = before.iter().zip(&after).position(|(before, after)| difference(before, after).is_some());
        let inputs = before.iter().zip(&after).filter(|(before, after)| are_comparable(before, after)).count() as u32;
        let stand_in = after.iter().find(|outcome| reaches_stand_in(outcome)).and_then(|outcome| outcome.stop.clone());
        self.last = Some((step, after));
        match failing {
            Some(index) => {
                let found = self.refute(subject, [start, step], self.interpreters[index].input.clone());
                Verdict::Failed(found.expect("runs repeat, so the input still fails"))
            }
            None if inputs > 0 => Verdict::Held { inputs },
            None => {
                let why = stand_in.or(self.obstacle.clone()).unwrap_or(Stop::Undefined("depends on undefined bits"));
                Verdict::NotChecked { reason: format!("no input runs the function to its end: {why}") }
            }
        }
    }

    /// A counterexample that is as simple as may be, if the step fails on this input.
    pub fn refute(
        &self,
        subject: &mut impl Subject,
        [before, after]: [u32; 2],
        input: Input,
    ) -> Option<Counterexample> {
        counterexample(input, |input| {
            let mut run = |state| subject.run(state, &mut [Interpreter::new(input.clone())], self.fuel).remove(0);
            difference(&run(before), &run(after))
        })
    }
}

/// What one run of a state costs, in nodes of one register.
pub fn size(graph: &Graph) -> usize {
    graph.nodes().map(|id| graph[id].ty().lanes().div_ceil(16)).sum::<usize>().max(1)
}
