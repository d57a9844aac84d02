//! The rules and passes that every target shares.

pub mod allocate;
pub mod build;
mod common;
pub mod dag;
pub mod emit;
mod instcombine;
pub mod operations;
pub mod schedule;
pub mod select;
pub mod shuffle;
mod types;

use crate::patterns;
use crate::rewrite::{OwnedRule, Rule};

type Lists = &'static [&'static [Rule]];

/// All rules in order of priority, with those of a target in their place.
pub fn rules(target: impl Iterator<Item = Rule>) -> impl Iterator<Item = OwnedRule> {
    let all = |lists: Lists| lists.iter().copied().flatten();
    let simplify = [instcombine::RULES, build::RULES, types::RULES].into_iter().flat_map(all);
    let before = simplify.chain(select::FIRST).chain(all(dag::RULES));
    let expand = shuffle::RULES.iter().chain(all(operations::RULES));
    let after = expand.chain(select::LAST).chain([&schedule::RULE, &allocate::RULE, &emit::RULE]);
    let rest = before.copied().chain(target).chain(after.copied());
    all(common::RULES).copied().map(OwnedRule::from).chain(patterns::built_in()).chain(rest.map(OwnedRule::from))
}
