//! The rules and passes that every target shares.

pub mod allocate;
pub mod build;
mod common;
mod dag;
pub mod emit;
mod instcombine;
pub mod operations;
pub mod schedule;
pub mod select;
pub mod shuffle;
mod types;

use crate::rewrite::Rule;

type Lists = &'static [&'static [Rule]];

/// All rules in order of priority, with those of a target in their place.
pub fn rules(target: impl Iterator<Item = Rule>) -> impl Iterator<Item = Rule> {
    let all = |lists: Lists| lists.iter().copied().flatten();
    let simplify = [common::RULES, instcombine::RULES, build::RULES, types::RULES].into_iter().flat_map(all);
    let before = simplify.chain(select::FIRST).chain(all(dag::RULES));
    let expand = shuffle::RULES.iter().chain(all(operations::RULES));
    let after = expand.chain(select::LAST).chain([&schedule::RULE, &allocate::RULE, &emit::RULE]);
    before.copied().chain(target).chain(after.copied())
}
