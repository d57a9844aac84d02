//! Following a value through the steps, forwards and back.

use super::Run;
use crate::protocol::{Spotlight, Wanted};
use lanescope_core::trace::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// The node that stands for another at some step.
pub struct Followed {
    pub node: NodeId,
    /// The step at which the value ceased to have a node of its own source line.
    pub folded_at: Option<u32>,
}

/// All that went into a node.
#[derive(Default)]
pub struct Ancestry {
    pub steps: BTreeSet<u32>,
    pub nodes: FxHashSet<NodeId>,
}

impl Run {
    /// The node that stands for `id` at a step: its replacement, or what it will replace.
    pub fn follow(&self, id: NodeId, step: u32) -> Followed {
        let mut followed = Followed { node: id, folded_at: None };
        // A damaged trace could send us round in circles.
        for _ in 0..=self.trace.nodes.len() {
            let node = self.node(followed.node);
            let next = match node.died {
                _ if node.born > step => self.forerunner(followed.node),
                Some(died) if died <= step => {
                    let (when, next) = self.successor(followed.node, died);
                    let keeps_line = next.is_some_and(|next| self.source_line(next) == self.source_line(id));
                    if !keeps_line && followed.folded_at.is_none() {
                        followed.folded_at = Some(when);
                    }
                    next
                }
                _ => None,
            };
            let Some(next) = next else { break };
            followed.node = next;
        }
        followed
    }

    /// The node in whose place a node was made.
    fn forerunner(&self, id: NodeId) -> Option<NodeId> {
        let made = self.step(self.node(id).born)?;
        let replaced = made.replaced.iter().find(|pair| pair.1 == id).map(|pair| pair.0);
        replaced.or(made.matched.first().copied()).filter(|&old| !self.node(old).inline)
    }

    /// The step that took a dead node's place, and the node that holds its value or did its work from then on.
    fn successor(&self, id: NodeId, died: u32) -> (u32, Option<NodeId>) {
        let (when, next) = match self.heirs().get(&id) {
            Some(&(when, heir)) => (when, Some(heir)),
            None if self.is_wrapper(id) => {
                let operands = self.node(id).operands_in(died).into_iter().map(|operand| operand.node);
                (died, operands.into_iter().find(|&operand| !self.node(operand).inline))
            }
            None => (died, self.step(died).and_then(|step| step.replaced.first()).map(|pair| pair.1)),
        };
        (when, next.filter(|&next| !self.node(next).inline && !self.is_only_chain(next)))
    }

    fn heirs(&self) -> &FxHashMap<NodeId, (u32, NodeId)> {
        self.heirs.get_or_init(|| {
            let mut heirs = FxHashMap::default();
            for (number, step) in (1..).zip(&self.trace.steps) {
                heirs.extend(
                    step.replaced.iter().filter(|(old, new)| old != new).map(|&(old, new)| (old, (number, new))),
                );
            }
            heirs
        })
    }

    /// The node of the input that holds a source line's value, or has its effect.
    pub fn node_of_line(&self, line: u32) -> Option<NodeId> {
        let on_line = self.nodes_in(0).filter(|&id| self.source_line(id) == Some(line));
        on_line.min_by_key(|&id| (self.node(id).name.is_none(), self.is_only_chain(id)))
    }

    /// The node that stands at a step for what the pointer is on.
    pub fn node_under(&self, spotlight: Spotlight, step: u32) -> Option<NodeId> {
        let id = spotlight.node.filter(|&id| self.has_node(id)).or_else(|| self.node_of_line(spotlight.line?))?;
        Some(self.follow(id, step).node)
    }

    /// The next match after `after`, going round. For a source line it is the input's node, to be followed from there.
    pub fn find(&self, step: u32, wanted: &Wanted, after: Option<NodeId>) -> Option<NodeId> {
        let text = match wanted {
            Wanted::SourceLine(line) => return self.node_of_line(*line),
            Wanted::Text(text) => text.trim().to_ascii_lowercase(),
        };
        let mut nodes = self.nodes_between(step.saturating_sub(1), step);
        nodes.sort_by_cached_key(|&id| i32::from(!self.node(id).exists_in(step)));
        let is_named = |id: &NodeId| {
            self.name(*id).to_ascii_lowercase() == text || !self.trace.imported && format!("t{id}") == text
        };
        if nodes.iter().any(is_named) {
            nodes.retain(is_named);
        } else {
            nodes.retain(|&id| self.title(id).to_ascii_lowercase().contains(&text));
        }
        let start = nodes.iter().position(|&id| Some(id) == after).map_or(0, |index| index + 1);
        nodes.get(start).or(nodes.first()).copied()
    }

    /// Goes back from a node to the input. A part of a split leads to the whole, and a merged node to all that it took
    /// in. Its operands have histories of their own, which are left out.
    pub fn ancestry(&self, id: NodeId) -> Ancestry {
        let mut ancestry = Ancestry::default();
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            let born = self.node(id).born;
            if self.node(id).inline || !ancestry.nodes.insert(id) || !ancestry.steps.insert(born) {
                continue;
            }
            let Some(step) = self.step(born) else { continue };
            let is_taken_in = |id: &&NodeId| !self.is_wrapper(**id) && !self.is_only_chain(**id);
            pending.extend(step.replaced.iter().map(|pair| pair.0));
            pending.extend(step.matched.first());
            pending.extend(step.removed.iter().filter(is_taken_in));
        }
        ancestry
    }
}
