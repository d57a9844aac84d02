//! The back end's reasons. They are worked out when asked for, so compiling pays nothing for them.

mod allocation;
mod order;
mod selection;

use super::{Exploration, describe};
use crate::graph::{Graph, NodeId};
use crate::rewrite::Phase;
use crate::targets;
use crate::trace::{Entry, EntryKind, Reasoning};

impl Exploration {
    /// More on a step that selects an instruction, schedules or allocates.
    pub fn reasoning(&self, step: u32) -> Option<Reasoning> {
        let taken = self.run.history.steps.get(step.checked_sub(1)? as usize)?;
        let options = &self.heading.options;
        let target = options.target?;
        let backend = || targets::backend(target, self.features.clone(), options.intel);
        let graph = &mut self.at(step).graph;
        match taken.phase {
            Phase::Select => selection::candidates(graph, step, taken.root?, &*backend()).map(Reasoning::Selection),
            Phase::Schedule => Some(Reasoning::Schedule(order::listing(graph, &self.run.convention))),
            Phase::Allocate => {
                let listing = allocation::listing(graph, self.run.code.as_ref()?, &*backend());
                Some(Reasoning::Allocation(listing))
            }
            _ => None,
        }
    }
}

fn label(name: &str) -> Entry {
    Entry { kind: EntryKind::Label, text: name.into(), ..Entry::default() }
}

fn instruction(graph: &Graph, id: NodeId, remark: String) -> Entry {
    Entry { kind: EntryKind::Instruction, node: Some(id.0), text: describe::label(graph, id).0, remark }
}

fn name(graph: &Graph, id: NodeId) -> String {
    describe::value(graph, id.value())
}
