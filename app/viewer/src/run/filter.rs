//! The steps and refusals that pass a filter.

use super::Run;
use super::follow::Ancestry;
use crate::protocol::{Filter, Matches};
use lanescope_core::trace::{Declined, NodeId, Step};

struct Sieve<'a> {
    run: &'a Run,
    filter: &'a Filter,
    text: String,
    /// For each rule, whether its id or title has the text.
    named: Vec<bool>,
    ancestry: Option<Ancestry>,
}

impl Run {
    pub fn filter(&self, filter: &Filter) -> Matches {
        let text = filter.text.trim().to_ascii_lowercase();
        let named = self.trace.rules.iter().map(|rule| has(&rule.id, &text) || has(&rule.title, &text)).collect();
        let ancestry = filter.origin.filter(|&id| self.has_node(id)).map(|id| self.ancestry(id));
        let sieve = Sieve { run: self, filter, text, named, ancestry };

        let steps = (1..).zip(&self.trace.steps).filter(|&(number, step)| sieve.passes_step(number, step));
        let declined = (0..).zip(&self.trace.declined).filter(|(_, refusal)| sieve.passes_refusal(refusal));
        let sources = sieve.ancestry.iter().flat_map(|ancestry| &ancestry.nodes).filter(|&&id| self.node(id).born == 0);
        let mut lines: Vec<u32> = sources.filter_map(|&id| self.source_line(id)).collect();
        lines.sort_unstable();
        lines.dedup();
        Matches {
            steps: steps.map(|(number, _)| number).collect(),
            declined: declined.map(|(index, _)| index).collect(),
            lines,
        }
    }
}

fn has(candidate: &str, text: &str) -> bool {
    text.is_empty() || candidate.to_ascii_lowercase().contains(text)
}

impl Sieve<'_> {
    fn passes_step(&self, number: u32, step: &Step) -> bool {
        let touches = |id: NodeId| {
            let is_listed = [&step.matched, &step.created, &step.removed].iter().any(|nodes| nodes.contains(&id));
            is_listed || self.run.has_node(id) && self.run.node(id).edits.iter().any(|edit| edit.step == number)
        };
        self.filter.node.is_none_or(touches)
            && self.ancestry.as_ref().is_none_or(|ancestry| ancestry.steps.contains(&number))
            && self.passes(step.rule, &step.explanation, self.run.root(step))
    }

    fn passes_refusal(&self, refusal: &Declined) -> bool {
        let root = refusal.nodes.first().copied();
        self.filter.node.is_none_or(|id| refusal.nodes.contains(&id))
            && self.ancestry.as_ref().is_none_or(|ancestry| root.is_some_and(|id| ancestry.nodes.contains(&id)))
            && self.passes(refusal.rule, &refusal.reason, root)
    }

    fn passes(&self, rule: u32, explanation: &str, root: Option<NodeId>) -> bool {
        let (run, filter) = (self.run, self.filter);
        let is_named = || root.is_some_and(|id| has(&run.title(id), &self.text));
        filter.rule.as_ref().is_none_or(|id| run.trace.rules[rule as usize].id == *id)
            && filter.scope.as_ref().is_none_or(|scope| root.is_none_or(|id| run.is_in_scope(id, scope)))
            && (self.named[rule as usize] || has(explanation, &self.text) || is_named())
    }
}
