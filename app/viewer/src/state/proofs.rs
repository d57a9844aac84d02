//! Proving the steps in the background, and what has come of that and of the checks.

use super::State;
use crate::protocol::{Analysis, CHECKED_WHOLE, Failure, Request, Symptom, Verified};
use lanescope_core::trace::{Proof, Verdict};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What the prover has said about a run.
#[derive(Clone, Default)]
pub struct Proofs {
    steps: Rc<BTreeMap<u32, Proof>>,
    /// Every step up to this one has an answer.
    tried: u32,
    /// By the name of the source.
    pub(super) pairs: Rc<BTreeMap<String, Verified>>,
    halt: Option<Halt>,
}

/// Why the prover does not go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Cancelled,
    /// Its worker died, or could not be loaded.
    Failed(String),
}

/// The steps of a run, each counted at most once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub proved: usize,
    /// Not proved, or not yet, but right on sampled inputs.
    pub held: usize,
    /// Neither proved nor run.
    pub not_checked: usize,
    pub failed: usize,
}

impl State {
    pub fn proof(&self, step: u32) -> Option<&Proof> {
        self.shown.as_ref()?.proofs.steps.get(&step)
    }

    pub fn halt(&self) -> Option<&Halt> {
        self.shown.as_ref()?.proofs.halt.as_ref()
    }

    pub(super) fn set_halt(&mut self, halt: Option<Halt>) {
        if let Some(shown) = &mut self.shown {
            shown.proofs.halt = halt;
        }
    }

    /// What the prover is to work on next.
    pub fn wanted_proof(&self) -> Option<Request> {
        if !self.is_current() || self.halt().is_some() {
            return None;
        }
        let analysis = if self.pair().is_some() { self.pair_to_verify() } else { self.steps_to_prove() };
        analysis.map(Request::from)
    }

    /// The step on screen, then all in order.
    fn steps_to_prove(&self) -> Option<Analysis> {
        let shown = self.shown.as_ref().filter(|_| self.has_engine())?;
        let here = self.position.step;
        if here > 0 && self.proof(here).is_none() {
            return Some(Analysis::Prove { first: here, last: here });
        }
        let (first, end) = (shown.proofs.tried + 1, shown.run.overview.last_step());
        if first > end || end > CHECKED_WHOLE {
            return None;
        }
        let next_answered = shown.proofs.steps.range(first..).next();
        Some(Analysis::Prove { first, last: next_answered.map_or(end, |(step, _)| step - 1) })
    }

    /// A step that is wrong has failed its check, whatever the samples say.
    pub(super) fn take_proofs(&mut self, answers: Vec<(u32, Proof)>) {
        let Some(shown) = &mut self.shown else { return };
        let mut failures = Vec::new();
        for (step, proof) in answers {
            if let Proof::Wrong(example) = &proof {
                failures.push((step, Verdict::Failed(example.clone())));
            }
            Rc::make_mut(&mut shown.proofs.steps).insert(step, proof);
        }
        while shown.proofs.steps.contains_key(&(shown.proofs.tried + 1)) {
            shown.proofs.tried += 1;
        }
        if !failures.is_empty() {
            self.take_verdicts(failures);
        }
    }

    /// The first step that the prover has found wrong.
    pub fn refuted(&self) -> Option<Failure> {
        let step = self.failures().find(|&step| matches!(self.proof(step), Some(Proof::Wrong(_))))?;
        Some(Failure { step, counterexample: self.counterexample(step)?.clone() })
    }

    /// What a smaller input must keep of a step that has failed. If the prover has refuted it, samples may pass it.
    pub fn symptom_of(&self, step: u32) -> Symptom {
        match (self.proof(step), self.overview().and_then(|overview| overview.rule_of(step))) {
            (Some(Proof::Wrong(_)), Some(rule)) => Symptom::Refuted(rule.id.clone()),
            _ => Symptom::FailedCheck,
        }
    }

    pub fn tally(&self) -> Tally {
        let Some(shown) = &self.shown else { return Tally::default() };
        let is_proved = |step| self.proof(step) == Some(&Proof::Proved) && self.counterexample(step).is_none();
        let proved = shown.proofs.steps.keys().filter(|&&step| is_proved(step)).count();
        let mut tally = Tally { proved, ..Tally::default() };
        for (_, verdict) in shown.verdicts.iter().filter(|(step, _)| !is_proved(**step)) {
            match verdict {
                Verdict::Held { .. } => tally.held += 1,
                Verdict::Failed(_) => tally.failed += 1,
                _ => tally.not_checked += 1,
            }
        }
        tally
    }
}
