//! Checking one step of an exploration, or all of them within a bounded effort.

use super::Exploration;
use crate::eval::{self, Checker, INPUTS, Input, Interpreter, Outcome, Subject};
use crate::graph::{Graph, Signature};
use crate::rewrite::Phase;
use crate::trace::{Counterexample, Verdict};
use std::ops::RangeInclusive;

/// How many nodes a check of all steps runs, over all states and inputs.
const EFFORT: usize = 4_000_000;
const FEWEST_INPUTS: usize = 4;

impl Exploration {
    /// Checks a step, in time proportional to the function's size. Checking steps in rising order is the fastest.
    pub fn check(&mut self, step: u32) -> Verdict {
        let mut checker = self.checker.take().unwrap_or_else(|| Checker::new(&mut States(self), INPUTS));
        let verdict = self.check_with(&mut checker, step..=step);
        self.checker = Some(checker);
        verdict
    }

    /// Checks all steps in order, with an effort that has a bound however large the function is.
    ///
    /// A large function gets fewer inputs. In a still larger one, several steps in a row get one verdict, which
    /// compares only the states at their ends. If that fails, it is narrowed down to a step that fails.
    pub fn check_all(&mut self) -> impl Iterator<Item = (RangeInclusive<u32>, Verdict)> {
        let last = self.last();
        let size = [0, last].map(|state| eval::size(&self.at(state).graph)).into_iter().max().unwrap_or(1);
        let one_input = size.saturating_mul(last as usize).max(1);
        let mut checker = Checker::new(&mut States(self), (EFFORT / one_input).clamp(FEWEST_INPUTS, INPUTS));
        let length = one_input.div_ceil(EFFORT / FEWEST_INPUTS) as u32;
        let mut first = 1;
        std::iter::from_fn(move || {
            if first > last {
                return None;
            }
            let mut end = last.min(first.saturating_add(length - 1));
            let mut verdict = self.check_with(&mut checker, first..=end);
            while end > first && self.may_narrow(&verdict, end) {
                end = first + (end - first) / 2;
                verdict = self.check_with(&mut checker, first..=end);
            }
            let steps = first..=end;
            first = end + 1;
            Some((steps, verdict))
        })
    }

    /// Whether fewer steps than those up to `end` may get another verdict.
    fn may_narrow(&self, verdict: &Verdict, end: u32) -> bool {
        matches!(verdict, Verdict::Failed(_)) || self.obstacle(end) != self.obstacle(end - 1)
    }

    /// Why the states at the ends of these steps cannot be compared.
    pub(super) fn obstacle_to(&self, steps: RangeInclusive<u32>) -> Option<&'static str> {
        let missing = (*steps.start() == 0 || *steps.end() > self.last()).then_some("there is no such step");
        missing.or(self.obstacle(*steps.end()))
    }

    /// A counterexample like this input, if a step fails on it for some choice of undefined bits.
    pub(super) fn refute(&mut self, step: u32, input: &Input) -> Option<Counterexample> {
        let checker = self.checker.take().unwrap_or_else(|| Checker::new(&mut States(self), INPUTS));
        let found =
            input.with_other_junk().find_map(|input| checker.refute(&mut States(self), [step - 1, step], input));
        self.checker = Some(checker);
        found
    }

    fn check_with(&mut self, checker: &mut Checker, steps: RangeInclusive<u32>) -> Verdict {
        match self.obstacle_to(steps.clone()) {
            Some(reason) => Verdict::NotChecked { reason: reason.into() },
            None => checker.check(&mut States(self), steps),
        }
    }
}

struct States<'a>(&'a mut Exploration);

impl Subject for States<'_> {
    fn signature(&self) -> &Signature {
        &self.0.signature
    }

    fn input(&mut self) -> &Graph {
        let graph = &mut self.0.function.get_mut().graph;
        graph.seek(0);
        graph
    }

    fn run(&mut self, state: u32, interpreters: &mut [Interpreter], fuel: usize) -> Vec<Outcome> {
        let (graph, phase) = (&self.0.at(state).graph, self.0.phase(state));
        let program = self.0.program(graph, state);
        let run = |interpreter: &mut Interpreter| match self.0.run.code.as_ref().filter(|_| phase >= Phase::Allocate) {
            Some(code) => interpreter.run_code(&program, code, state, fuel),
            None => interpreter.run(&program, fuel),
        };
        interpreters.iter_mut().map(run).collect()
    }
}
