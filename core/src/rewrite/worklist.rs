//! The nodes that the driver has yet to visit.

use crate::graph::{Change, Graph, NodeId, WIDE};
use smallvec::SmallVec;
use std::collections::BinaryHeap;

/// A wide node is visited again only at the end, and not each time that an operand changes. A phi is wide from here on.
const WIDE_PHI: usize = 16;

/// The greatest comes first.
type Entry = (u64, NodeId);

/// Operands come before users, or the reverse where rules want to see operands that are still generic.
#[derive(Default)]
pub struct Worklist {
    /// The nodes that the phase began with, in rising order. Only those that steps add need the heap.
    initial: Vec<Entry>,
    added: BinaryHeap<Entry>,
    queued: Vec<bool>,
    users_first: bool,
}

impl Worklist {
    /// Queues the whole graph, on an empty list.
    pub fn fill(&mut self, graph: &mut Graph, users_first: bool) {
        self.users_first = users_first;
        self.queued.resize(graph.len(), false);
        graph.renumber(&mut self.initial);
        for (position, id) in &mut self.initial {
            *position = if users_first { *position } else { !*position };
            self.queued[id.index()] = true;
        }
        if !users_first {
            self.initial.reverse();
        }
    }

    pub fn len(&self) -> usize {
        self.initial.len() + self.added.len()
    }

    pub fn push(&mut self, graph: &Graph, id: NodeId) {
        if self.queued.len() <= id.index() {
            self.queued.resize(graph.len() + 64, false);
        }
        if !self.queued[id.index()] && graph.is_alive(id) && graph.position(id) != 0 {
            self.queued[id.index()] = true;
            let priority = match &graph[id] {
                node if node.operands.len() > if node.op.is_phi() { WIDE_PHI } else { WIDE } => 0,
                _ if self.users_first => graph.position(id),
                _ => !graph.position(id),
            };
            self.added.push((priority, id));
        }
    }

    pub fn pop(&mut self) -> Option<NodeId> {
        let (_, id) = if self.added.peek() > self.initial.last() { self.added.pop() } else { self.initial.pop() }?;
        self.queued[id.index()] = false;
        Some(id)
    }

    /// The next three. The three greatest entries of a heap are among its first seven.
    pub fn peek(&self, graph: &Graph) -> SmallVec<[NodeId; 4]> {
        let (mut top, mut count) = ([(0, NodeId(0)); 4], 0);
        for &entry in self.initial.iter().rev().take(3).chain(self.added.iter().take(7)) {
            let mut place = count;
            while place > 0 && top[place - 1] < entry {
                top[place] = top[place - 1];
                place -= 1;
            }
            (top[place], count) = (entry, 3.min(count + 1));
        }
        let mut next = SmallVec::new();
        top[..count].iter().filter(|entry| graph.is_alive(entry.1)).for_each(|entry| next.push(entry.1));
        next
    }

    /// Queues every node that the last step may have given a new chance.
    pub fn follow(&mut self, graph: &Graph) {
        for change in graph.changes(graph.state()) {
            match *change {
                Change::Add(id) => self.push(graph, id),
                Change::Point { at, to, .. } => {
                    self.push(graph, to.node);
                    self.push_with_users(graph, at.user);
                }
                Change::Remove(id) => {
                    graph[id].operands.iter().for_each(|value| self.push_with_users(graph, value.node))
                }
            }
        }
    }

    /// A pattern may reach a node from its user. Many users are left alone, which keeps a step's cost bounded.
    fn push_with_users(&mut self, graph: &Graph, id: NodeId) {
        self.push(graph, id);
        if graph.uses(id).len() <= 4 && graph[id].block.is_some() {
            graph.uses(id).iter().for_each(|each| self.push(graph, each.user));
        }
    }
}
