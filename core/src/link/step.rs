//! Naming a step so that it can be found again in the trace of another engine.

use crate::trace::Trace;
use serde::{Deserialize, Serialize};

/// A step, by more than its number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct StepName {
    /// Its number. 0 is the input, which has no phase or rule.
    pub index: u32,
    pub phase: String,
    pub rule: String,
    /// How many earlier steps of the phase have the same rule.
    pub occurrence: u32,
    /// The low half of the hash of the state that it leads to.
    pub hash: u32,
    /// How that hash was made. Version 0.1 wrote none, which reads as 0.
    hashing: u32,
}

/// Where a [`StepName`] leads in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landing {
    pub step: u32,
    /// The same rule leads to the same state in the same phase. If not, this is only the nearest step.
    pub exact: bool,
}

/// States are hashed by the names of their operations. Under 0 they were hashed by numbers that no longer hold.
const HASHING: u32 = 1;

/// Hashing a state takes time, so only the likeliest steps are tried.
const CANDIDATES: usize = 64;

impl StepName {
    /// Names a step; one past the end names the last. `state_hash` is [`crate::Exploration::state_hash`], or
    /// `|_| 0` for a trace that has no engine behind it.
    pub fn of(trace: &Trace, step: u32, state_hash: impl Fn(u32) -> u64) -> Self {
        let steps = &trace.steps[..trace.steps.len().min(step as usize)];
        let Some((last, earlier)) = steps.split_last() else { return Self::default() };
        let index = steps.len() as u32;
        Self {
            index,
            phase: trace.phases[last.phase as usize].id.clone(),
            rule: trace.rules[last.rule as usize].id.clone(),
            occurrence: earlier.iter().filter(|step| (step.phase, step.rule) == (last.phase, last.rule)).count() as u32,
            hash: state_hash(index) as u32,
            hashing: HASHING,
        }
    }

    /// The same step if there is one; else the nearest of the same rule, else of the same phase, else by number.
    pub fn find(&self, trace: &Trace, state_hash: impl Fn(u32) -> u64) -> Landing {
        if self.index == 0 {
            return Landing { step: 0, exact: true };
        }
        let steps_where = |same_phase: bool, same_rule: bool| -> Vec<u32> {
            let numbered = (1..).zip(&trace.steps);
            let wanted = numbered.filter(|(_, step)| {
                (!same_phase || trace.phases[step.phase as usize].id == self.phase)
                    && (!same_rule || trace.rules[step.rule as usize].id == self.rule)
            });
            wanted.map(|(number, _)| number).collect()
        };
        let mut alike: Vec<(u32, u32)> = (0..).zip(steps_where(true, true)).collect();
        if self.hashing != HASHING && alike.contains(&(self.occurrence, self.index)) {
            return Landing { step: self.index, exact: true };
        }
        alike.sort_by_cached_key(|&(occurrence, _)| occurrence.abs_diff(self.occurrence));
        if let Some(&(_, step)) = alike.iter().take(CANDIDATES).find(|&&(_, step)| state_hash(step) as u32 == self.hash)
        {
            return Landing { step, exact: true };
        }
        let nearest = |steps: Vec<u32>| steps.into_iter().min_by_key(|step| step.abs_diff(self.index));
        let step = (alike.first().map(|&(_, step)| step))
            .or_else(|| nearest(steps_where(false, true)))
            .or_else(|| nearest(steps_where(true, false)))
            .unwrap_or(self.index.min(trace.steps.len() as u32));
        Landing { step, exact: false }
    }
}
