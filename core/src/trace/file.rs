//! Reading a trace file. A trace that passes has no index out of range, so a viewer need not check again.

use super::{FORMAT, NodeId, Problem, Trace};
use crate::Diagnostic;
use serde::Deserialize;

impl Trace {
    /// Reads what `lanescope steps --json` writes.
    pub fn from_json(json: &str) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let unreadable = |error| Diagnostic::new(format!("this is not a Lanescope trace: {error}"));
        let Version { format } = serde_json::from_str(json).map_err(unreadable)?;
        if format != FORMAT {
            let message = format!("this trace is in format {format}, and this Lanescope reads format {FORMAT}");
            return Err(Diagnostic::new(message).hint("open it with a newer Lanescope"));
        }
        let trace: Self = serde_json::from_str(json).map_err(unreadable)?;
        match trace.first_fault() {
            Some(place) => Err(Diagnostic::new(format!("this trace is damaged: {place} refers to something missing"))),
            None => Ok(trace),
        }
    }

    fn first_fault(&self) -> Option<String> {
        let node = |id: &NodeId| (*id as usize) < self.nodes.len();
        let state = |state: u32| state as usize <= self.steps.len();
        let block = |block: &u32| (*block as usize) < self.blocks.len();
        let origin = |phase: u32, rule: u32| (phase as usize) < self.phases.len() && (rule as usize) < self.rules.len();

        let step = self.steps.iter().position(|step| {
            !(origin(step.phase, step.rule)
                && [&step.matched, &step.lettered, &step.created, &step.removed, &step.worklist]
                    .into_iter()
                    .flatten()
                    .all(node)
                && step.replaced.iter().all(|(old, new)| node(old) && node(new)))
        });
        let bad_node = self.nodes.iter().position(|it| {
            !(it.operands.iter().all(|operand| node(&operand.node))
                && it.edits.iter().all(|edit| node(&edit.to.node))
                && it.block.iter().chain(&it.successors).chain(&it.predecessors).all(block))
        });
        let declined = self.declined.iter().position(|it| !(origin(it.phase, it.rule) && it.nodes.iter().all(node)));
        let line = self.assembly.iter().position(|line| !line.node.iter().all(node));
        let problem_is_sound = match &self.problem {
            Some(Problem::Loop { first, last, .. }) => 0 < *first && first <= last && state(*last),
            Some(Problem::Cycle { nodes, .. }) => nodes.iter().all(node),
            _ => true,
        };
        (step.map(|index| format!("step {}", index + 1)))
            .or(bad_node.map(|index| format!("node t{index}")))
            .or(declined.map(|index| format!("declined rewrite {}", index + 1)))
            .or(line.map(|index| format!("assembly line {}", index + 1)))
            .or((!problem_is_sound).then(|| "the problem report".into()))
    }
}
