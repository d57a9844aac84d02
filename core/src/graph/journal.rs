//! The record of every change, and travel between the states that it records.

use super::{Graph, NodeId, Use, Value};

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Add(NodeId),
    Remove(NodeId),
    Point { at: Use, from: Value, to: Value },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    changes: Vec<Change>,
    /// Where each step's changes end.
    ends: Vec<u32>,
    /// The state that the graph is in.
    state: u32,
}

impl Graph {
    /// How many steps lead to the state that the graph is in.
    pub fn state(&self) -> u32 {
        self.journal.state
    }

    /// What a step changed. The first step is 1.
    pub fn changes(&self, step: u32) -> &[Change] {
        &self.journal.changes[self.journal.end(step - 1)..self.journal.end(step)]
    }

    /// Puts the graph into a recorded state, in time proportional to the changes on the way.
    ///
    /// Positions are not restored, so only the last state can answer [`Self::path`] or take a commit.
    pub fn seek(&mut self, state: u32) {
        let (here, there) = (self.journal.end(self.state()), self.journal.end(state));
        for index in (there..here).rev() {
            match self.journal.changes[index] {
                Change::Add(id) => self.detach(id),
                Change::Remove(id) => self.attach(id),
                Change::Point { at, from, .. } => self.point(at, from),
            }
        }
        for index in here..there {
            self.apply(self.journal.changes[index]);
        }
        self.journal.state = state;
    }

    /// Ends a step. A step that changes no node, such as scheduling, is this call alone.
    pub fn end_step(&mut self) {
        debug_assert_eq!(self.journal.state as usize, self.journal.ends.len());
        self.journal.ends.push(self.journal.changes.len() as u32);
        self.journal.state += 1;
    }

    pub(super) fn record(&mut self, change: Change) {
        self.journal.changes.push(change);
    }

    pub(super) fn change(&mut self, change: Change) {
        self.apply(change);
        self.record(change);
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Add(id) => self.attach(id),
            Change::Remove(id) => self.detach(id),
            Change::Point { at, to, .. } => self.point(at, to),
        }
    }
}

impl Journal {
    pub(super) fn reserve(&mut self, nodes: usize) {
        self.changes.reserve(3 * nodes);
        self.ends.reserve(nodes);
    }

    fn end(&self, step: u32) -> usize {
        step.checked_sub(1).map_or(0, |index| self.ends[index as usize] as usize)
    }
}
