//! Code from elsewhere beside the run's own: LLVM's, or that of an earlier edit.

use crate::protocol::{Comparison, Rival};
use crate::what_if::assembly_text;
use crate::{cost, diff};
use lanescope_core::Diagnostic;
use lanescope_core::assembly::{checked_code, function_in};
use lanescope_core::trace::{AssemblyLine, Trace};
use rustc_hash::FxHashSet;

pub fn compare(ours: &Trace, rival: &Rival) -> Result<Comparison, Diagnostic> {
    let name = ours.options.function.as_deref().unwrap_or_default();
    let text = rival.text.as_deref().unwrap_or(&ours.source);
    let own = function_in(&assembly_text(&ours.assembly), name).unwrap_or_default();
    let checked = checked_code(text, name);
    let wanted = checked.iter().find(|(prefix, _)| Some(prefix) == rival.prefix.as_ref());
    let chosen = wanted.or_else(|| checked.iter().rev().max_by_key(|(_, code)| likeness(&own, code)));
    if chosen.is_none() && (rival.text.is_none() || text.lines().any(|line| line.starts_with("define "))) {
        return Err(Diagnostic::new(format!("no `CHECK` line has assembly for `@{name}`")));
    }
    let assembly = function_in(chosen.map_or(text, |(_, code)| code), name)?;
    Ok(Comparison {
        diff: diff::lines(&assembly_text(&assembly), &assembly_text(&own)),
        cost: Some(cost::of(&assembly, None)),
        prefix: chosen.map(|(prefix, _)| prefix.clone()),
        prefixes: checked.iter().map(|(prefix, _)| prefix.clone()).collect(),
        problem: None,
        assembly,
    })
}

/// How many words two listings share. Those for one family share registers, and those for one level mnemonics too.
fn likeness(own: &[AssemblyLine], code: &str) -> usize {
    let words = |text: &str| -> FxHashSet<String> {
        text.split(|each: char| !each.is_ascii_alphanumeric()).map(Into::into).collect()
    };
    words(&assembly_text(own)).intersection(&words(code)).count()
}
