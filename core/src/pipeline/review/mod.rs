//! Reviewing a user's rule before it meets a function: is it right, and does it fight another?

#[cfg(test)]
mod built_in_tests;
mod fights;
mod proofs;

use crate::trace::Review;
use crate::{Options, patterns, targets};

const MOST_CASES_RUN: usize = 32;

/// `None` if the options have no well-formed rule with this id. The effort is bounded, to a few seconds.
pub fn review_rule(options: &Options, id: &str) -> Option<Review> {
    let rule = patterns::read(&options.rules, targets::intrinsic).into_iter().find(|rule| rule.id == id)?;
    let readings = rule.readings.as_ref().ok()?;
    let mut review = proofs::review(&rule, readings);
    let mut options = Options { function: None, skip_instcombine: false, ..options.clone() };
    options.disabled.retain(|other| other != id);
    let is_for = |own: crate::Target| rule.targets.iter().any(|least| least.architecture() == own.architecture());
    if !rule.targets.is_empty() && !options.target.is_some_and(is_for) {
        options.target = rule.targets.first().copied();
    }
    let examples = readings.iter().take(MOST_CASES_RUN).flat_map(|reading| fights::examples(&reading.case));
    let outcome = fights::run(&options, id, examples.collect());
    if readings.len() > MOST_CASES_RUN {
        review.notes.push(format!("Loops were looked for only from its first {MOST_CASES_RUN} cases."));
    }
    review.fights = outcome.fights;
    review.notes.extend(outcome.note);
    Some(review)
}
