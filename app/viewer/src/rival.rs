//! Code from elsewhere beside the run's own: LLVM's, or that of an earlier edit.

use crate::protocol::{Comparison, Rival};
use crate::what_if::assembly_text;
use crate::{cost, diff};
use lanescope_core::assembly::{checked_code, estimate, function_in};
use lanescope_core::trace::{AssemblyLine, Trace};
use lanescope_core::{Diagnostic, Target};
use rustc_hash::FxHashSet;

pub fn compare(ours: &Trace, rival: &Rival) -> Result<Comparison, Diagnostic> {
    let name = ours.options.function.as_deref().unwrap_or_default();
    let text = rival.text.as_deref().unwrap_or(&ours.source);
    let own = compact(&assembly_text(&ours.assembly), name).unwrap_or_default();
    let checked = checked_code(text, name);
    let wanted = checked.iter().find(|(prefix, _)| Some(prefix) == rival.prefix.as_ref());
    let chosen =
        wanted.or_else(|| checked.iter().rev().max_by_key(|(_, code)| likeness(&own, ours.options.target, code)));
    if chosen.is_none() && (rival.text.is_none() || text.lines().any(|line| line.starts_with("define "))) {
        return Err(Diagnostic::new(format!("no `CHECK` line has assembly for `@{name}`")));
    }
    let assembly = compact(chosen.map_or(text, |(_, code)| code), name)?;
    Ok(Comparison {
        diff: diff::lines(&assembly_text(&assembly), &assembly_text(&own)),
        cost: Some(cost::of(&assembly, None).into()),
        prefix: chosen.map(|(prefix, _)| prefix.clone()),
        prefixes: checked.iter().map(|(prefix, _)| prefix.clone()).collect(),
        problem: None,
        assembly,
    })
}

/// Whether the code is for the same family as ours, and then how many words the two share.
fn likeness(own: &[AssemblyLine], target: Option<Target>, code: &str) -> (bool, usize) {
    let own = assembly_text(own);
    let processor = |text: &str, target| estimate(text, target).ok().map(|found| found.processor);
    let words = |text: &str| -> FxHashSet<String> {
        text.split(|each: char| !each.is_ascii_alphanumeric()).map(Into::into).collect()
    };
    (processor("", target) == processor(code, None), words(&own).intersection(&words(code)).count())
}

/// The function's code, without the long gaps by which LLVM lines up its comments.
fn compact(text: &str, name: &str) -> Result<Vec<AssemblyLine>, Diagnostic> {
    let mut lines = function_in(text, name)?;
    for line in &mut lines {
        let pieces: Vec<&str> = line.text.split("  ").map(str::trim).filter(|piece| !piece.is_empty()).collect();
        line.text = format!("{}{}", if line.instruction { "\t" } else { "" }, pieces.join("\t"));
    }
    Ok(lines)
}
