//! A user's rules: reading them, and writing the first text of one from a node, a step or a pair.

use super::machine::Choice;
use super::{Exploration, read_for_proof, sides_of};
use crate::graph::{Change, NodeId};
use crate::patterns::{self, PREFIX, rule_text};
use crate::rewrite::{OwnedRule, Phase};
use crate::trace::{self, Pair, UserRule};
use crate::{Diagnostic, targets};

/// The rules of a text, in order, each with what is wrong with it.
pub fn read_rules(text: &str) -> Vec<UserRule> {
    let rules = patterns::read(text, targets::intrinsic).into_iter();
    rules.map(|rule| UserRule { id: rule.id, span: rule.span, error: rule.readings.err() }).collect()
}

/// Those that are well formed, and a note on each of the others.
pub(super) fn compile(text: &str, machine: &Choice) -> (Vec<OwnedRule>, Vec<String>) {
    let (mut rules, mut notes) = (Vec::new(), Vec::new());
    for rule in patterns::read(text, targets::intrinsic) {
        if let Err(error) = &rule.readings {
            let (line, _) = error.span.unwrap_or(rule.span).position(text);
            notes.push(format!("The rule {} was left out. In line {line} of the rules, {error}.", rule.id));
        }
        rules.extend(rule.into_rule(machine.target, machine.features.clone(), targets::intrinsic));
    }
    (rules, notes)
}

/// The text of a pair, as a rule. It is named after the pair's suffix, or else after its source.
pub fn rule_from_pair(source: &str, pair: &Pair) -> Result<String, Diagnostic> {
    let module = read_for_proof(source)?;
    let sides = sides_of(&module, pair)?;
    let is_paired = Pair::among(&[pair.source.clone(), pair.target.clone()]).contains(pair);
    let suffix: String = pair.source.chars().filter(|each| each.is_ascii_alphanumeric() || *each == '_').collect();
    let mut text = String::new();
    for (function, side) in sides.into_iter().zip(["src", "tgt"]) {
        let own = module.text_of(&function.name).trim();
        let header = own.find('@').and_then(|at| Some((at, at + own[at..].find('(')?)));
        text += &match header.filter(|_| !is_paired) {
            Some((start, end)) => format!("{}@{side}_{suffix}{}\n", &own[..start], &own[end..]),
            None => format!("{own}\n"),
        };
    }
    // Their groups of attributes go with them.
    let is_needed = |line: &&str| {
        line.strip_prefix("attributes ")
            .and_then(|rest| rest.split(' ').next())
            .is_some_and(|group| text.contains(group))
    };
    let groups: Vec<&str> = source.lines().filter(is_needed).collect();
    text.extend(groups.into_iter().flat_map(|line| [line, "\n"]));
    well_formed(text)
}

/// The place of a mistake would be in a text that the user never sees.
fn well_formed(text: String) -> Result<String, Diagnostic> {
    match read_rules(&text).into_iter().find_map(|rule| rule.error) {
        Some(error) => Err(Diagnostic { span: None, ..error }),
        None => Ok(text),
    }
}

impl Exploration {
    /// A rule that matches a node and its operands, and changes nothing until it is edited.
    pub fn rule_from_node(&self, state: u32, node: trace::NodeId) -> Result<String, Diagnostic> {
        let (graph, root) = (&mut self.at(state).graph, NodeId(node));
        if root.index() >= graph.len() || !graph.is_alive(root) {
            return Err(Diagnostic::new("there is no such node at this step"));
        }
        let inner = graph[root].operands.iter().map(|value| value.node).chain([root]).collect();
        well_formed(self.header(self.phase(state)) + &rule_text(graph, root.value(), inner, None)?)
    }

    /// A rule that does what a step did, to the nodes that the step looked at or removed.
    pub fn rule_from_step(&self, step: u32) -> Result<String, Diagnostic> {
        let taken = step.checked_sub(1).and_then(|index| self.run.history.steps.get(index as usize));
        let Some((taken, &[(root, new)])) = taken.map(|taken| (taken, &taken.replaced[..])) else {
            return Err(Diagnostic::new("a rule replaces one value, and this step does not"));
        };
        let graph = &mut self.at(step).graph;
        let (mut inner, mut read) = (vec![root], vec![new]);
        for change in graph.changes(step) {
            match *change {
                Change::Remove(id) => inner.push(id),
                Change::Add(id) => read.extend(graph[id].operands.iter().map(|value| value.node)),
                Change::Point { .. } => {}
            }
        }
        graph.seek(step - 1);
        // An operand that has other uses stays, although the step reached through it.
        let leads_on = |id: &NodeId| {
            !read.contains(id)
                && graph[*id]
                    .operands
                    .iter()
                    .any(|value| graph[value.node].block.is_some() && read.contains(&value.node))
        };
        inner.extend(graph[root].operands.iter().map(|value| value.node).filter(leads_on));
        well_formed(self.header(taken.phase) + &rule_text(graph, root.value(), inner, Some((step, new.value())))?)
    }

    fn header(&self, phase: Phase) -> String {
        let taken = read_rules(&self.heading.options.rules);
        let names = (1..).map(|number| if number == 1 { "mine".into() } else { format!("mine-{number}") });
        let name = names.into_iter().find(|name| taken.iter().all(|rule| rule.id != [PREFIX, name].concat()));
        format!("Name: {}\n{}", name.unwrap_or_default(), if phase == Phase::InstCombine { "" } else { "Phase: dag\n" })
    }
}
