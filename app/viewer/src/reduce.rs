//! Shrinking a run's source while it still shows something.

use crate::protocol::Symptom;
use crate::what_if::regression;
use lanescope_core::trace::{Proof, Trace};
use lanescope_core::{Diagnostic, Exploration};

pub fn reduce(trace: &Trace, symptom: Symptom) -> Result<String, Diagnostic> {
    let symptom = match symptom {
        Symptom::Problem => lanescope_core::Symptom::Problem,
        Symptom::FailedCheck => lanescope_core::Symptom::FailedCheck,
        Symptom::Fires(rule) => lanescope_core::Symptom::Fires(rule),
        Symptom::Refuted(rule) => return shrink(trace, |engine| is_refuted(engine, &rule)),
        Symptom::WrongPair(pair) => return lanescope_core::reduce_pair(&trace.source, &pair),
        Symptom::Regression => return reduce_regression(trace),
    };
    lanescope_core::reduce(&trace.source, &trace.options, &symptom)
}

/// The prover finds one of the rule's steps wrong.
fn is_refuted(mut engine: Exploration, rule: &str) -> bool {
    let trace = engine.trace();
    let mut steps = (1..).zip(&trace.steps).filter(|(_, step)| trace.rules[step.rule as usize].id == rule);
    steps.any(|(number, _)| matches!(engine.prove(number), Proof::Wrong(_)))
}

/// The code must stay longer, and the same rule must be where the runs part.
fn reduce_regression(trace: &Trace) -> Result<String, Diagnostic> {
    let nothing = || Diagnostic::new("there is nothing to reduce: the switches do not make the code longer");
    let wanted = regression(trace).ok_or_else(nothing)?;
    shrink(trace, |engine| regression(&engine.trace()).is_some_and(|found| found.rule == wanted.rule))
}

fn shrink(trace: &Trace, still_shows: impl Fn(Exploration) -> bool) -> Result<String, Diagnostic> {
    let name = trace.options.function.as_deref().unwrap_or_default();
    let is_interesting = |text: &str| lanescope_core::explore(text, &trace.options).is_ok_and(&still_shows);
    lanescope_core::shrink(&trace.source, name, is_interesting)
}
