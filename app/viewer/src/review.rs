//! What has been found about a user's rule, in words.

use crate::count;
use crate::diff::DiffLine;
use crate::protocol::{Effect, Overview, describe};
use crate::what_if;
use lanescope_core::trace::{Counterexample, Fight, Proof, Review};

/// The verdict in a word or two, and the rest of its sentence.
pub fn verdict(review: &Review) -> (&'static str, String) {
    let types: Vec<String> = review.proved_at.iter().map(|ty| format!("`{ty}`")).collect();
    let types = types.join(", ");
    let elsewhere = if types.is_empty() { String::new() } else { format!(" It is proved at {types}.") };
    match (&review.proof, &review.wrong) {
        (Proof::Proved, _) => ("Proved", format!(" at {types}.")),
        (Proof::Wrong(_), Some(instance)) => ("Wrong", format!(" at `{}`.{elsewhere}", instance.types)),
        (Proof::Wrong(_), None) => ("Wrong", format!(".{elsewhere}")),
        (Proof::Unknown { reason }, _) => ("Not proved", format!(": {reason}.{elsewhere}")),
        _ => ("Not proved", ".".into()),
    }
}

/// The values on which the two sides differ, and what each gives.
pub fn counterexample(review: &Review, example: &Counterexample) -> String {
    let arguments = review.parameters.iter().zip(&example.inputs.arguments);
    let values: Vec<String> = arguments.map(|(parameter, value)| format!("`{} = {value}`", parameter.name)).collect();
    let start = if values.is_empty() { "The".into() } else { format!("With {}, the", values.join(", ")) };
    let (before, after) = (example.before.join(", "), example.after.join(", "));
    format!("{start} pattern gives `{before}` and the replacement `{after}`.")
}

pub fn fight(fight: &Fight) -> String {
    let names: Vec<String> = fight.rules.iter().map(|id| format!("`{id}`")).collect();
    match &names[..] {
        [] => "The rules never stop.".into(),
        [only] => format!("{only} never stops firing."),
        [others @ .., last] => format!("{} and {last} undo each other.", others.join(", ")),
    }
}

/// The code without a rule, against that of the run.
pub fn effect(effect: &Effect, overview: &Overview) -> String {
    let with = what_if::instructions(overview.assembly.iter().map(|row| &row.line));
    match (&effect.without, &overview.problem) {
        (Err(_), Some(_)) => "The run stops early, with it or without.".into(),
        (Err(problem), None) => format!("Without it: {}.", describe(problem).0.to_ascii_lowercase()),
        (Ok(without), Some(_)) => format!("The run stops early. Without it: {}.", count(*without, "instruction")),
        (Ok(_), None) if !changes_code(effect) => "The assembly is the same without it.".into(),
        (Ok(without), None) => format!("Assembly: {} with it, {without} without.", count(with, "instruction")),
    }
}

pub fn changes_code(effect: &Effect) -> bool {
    effect.diff.iter().any(|line| matches!(line, DiffLine::Added(_) | DiffLine::Removed(_)))
}
