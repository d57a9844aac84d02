//! The rules and passes that every target shares.

pub mod allocate;
pub mod build;
mod common;
pub mod dag;
pub mod emit;
mod instcombine;
mod loops;
pub mod operations;
pub mod schedule;
pub mod select;
pub mod shuffle;
mod types;

use crate::patterns;
use crate::rewrite::{OwnedRule, Phase, Rule};

type Lists = &'static [&'static [Rule]];

/// All rules in order of priority, with those of a target in their place.
pub fn rules(target: impl Iterator<Item = Rule>) -> impl Iterator<Item = OwnedRule> {
    let all = |lists: Lists| lists.iter().copied().flatten();
    // While the DAG is built, a target may keep whole what the shared rules would take apart.
    let (building, target): (Vec<Rule>, Vec<Rule>) = target.partition(|rule| rule.phases == [Phase::Build]);
    let simplify = [build::RULES, types::RULES].into_iter().flat_map(all);
    let before = simplify.chain(select::FIRST).chain(all(dag::RULES));
    let before = all(instcombine::RULES).copied().chain(building).chain(before.copied());
    let expand = shuffle::RULES.iter().chain(all(operations::RULES));
    let after = expand.chain(select::LAST).chain(loops::RULES).chain([&schedule::RULE, &allocate::RULE, &emit::RULE]);
    let rest = before.chain(target).chain(after.copied());
    all(common::RULES).copied().map(OwnedRule::from).chain(patterns::built_in()).chain(rest.map(OwnedRule::from))
}
