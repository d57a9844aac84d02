//! The two states of a scene, the nodes that it is about, and the graph as it is with some kinds of node hidden.

use crate::protocol::Query;
use crate::run::Run;
use crate::scene::Life;
use crate::strips::Lettering;
use lanescope_core::trace::{NodeId, Operand, Problem};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// The lanes of each node, for the typed inputs.
pub type NodeValues = FxHashMap<NodeId, Vec<String>>;

pub struct Subject<'a> {
    pub run: &'a Run,
    pub query: &'a Query,
    pub before: u32,
    pub after: u32,
    pub matched: &'a [NodeId],
    pub replaced: &'a [(NodeId, NodeId)],
    /// The nodes of a cycle, or those that a refusal names.
    pub path: &'a [NodeId],
    /// The nodes that the step makes or removes.
    pub changed: Vec<NodeId>,
    /// The nodes that are selected or pointed at.
    pub wanted: Vec<NodeId>,
    pub values: Option<&'a NodeValues>,
    pub lettering: RefCell<Lettering>,
    /// The step has letters of its own, which its masks use.
    pub is_lettered: bool,
    hidden: RefCell<FxHashMap<NodeId, bool>>,
}

impl<'a> Subject<'a> {
    /// The query's position, selection and pointer must exist, and its nodes be those of its step.
    pub fn new(run: &'a Run, query: &'a Query, values: Option<&'a NodeValues>, lettering: Lettering) -> Self {
        let after = query.position.step;
        let step = run.step(after).filter(|_| query.position.declined.is_none());
        let before = after - u32::from(step.is_some());
        let path = match (query.position.declined, &run.trace.problem) {
            (Some(index), _) => &run.trace.declined[index as usize].nodes[..],
            (None, Some(Problem::Cycle { nodes, .. })) if after == run.last_step() => nodes,
            _ => &[],
        };
        let mut subject = Self {
            run,
            query,
            before,
            after,
            matched: step.map_or(&[], |step| &step.matched),
            replaced: step.map_or(&[], |step| &step.replaced),
            path,
            changed: step.map(|step| [&step.created[..], &step.removed].concat()).unwrap_or_default(),
            wanted: Vec::new(),
            values,
            is_lettered: !lettering.is_empty(),
            lettering: RefCell::new(lettering),
            hidden: RefCell::default(),
        };
        let mut changed = std::mem::take(&mut subject.changed);
        changed.retain(|&id| subject.life(id).is_some_and(|life| life != Life::Stays));
        changed.sort_unstable();
        changed.dedup();
        subject.changed = changed;
        let wanted = query.selected.into_iter().chain(query.pointed.and_then(|it| it.node));
        subject.wanted = wanted.filter(|&id| subject.life(id).is_some()).collect();
        subject
    }

    /// `None` for a constant, and for a node of neither state.
    pub fn life(&self, id: NodeId) -> Option<Life> {
        match (self.run.lasts(id, self.before, self.before), self.run.lasts(id, self.after, self.after)) {
            (true, true) => Some(Life::Stays),
            (false, true) => Some(Life::New),
            (true, false) => Some(Life::Dying),
            (false, false) => None,
        }
    }

    /// The state in which a node is read.
    pub fn state_of(&self, id: NodeId) -> u32 {
        if self.life(id) == Some(Life::Dying) { self.before } else { self.after }
    }

    pub fn is_touched(&self, id: NodeId) -> bool {
        self.life(id) != Some(Life::Stays) || self.matched.contains(&id) || self.path.contains(&id)
    }

    /// The node that the step or the refusal is about.
    pub fn root(&self) -> Option<NodeId> {
        let mut nodes = self.matched.iter().chain(self.path).chain(&self.changed);
        nodes.find(|&&id| self.life(id).is_some()).copied()
    }

    /// The nodes of both states, less the hidden ones.
    pub fn shown_nodes(&self) -> Vec<NodeId> {
        let mut nodes = self.run.nodes_between(self.before, self.after);
        nodes.retain(|&id| !self.is_hidden(id));
        nodes
    }

    pub fn is_hidden(&self, id: NodeId) -> bool {
        let (run, hidden) = (self.run, self.query.hidden);
        if hidden == Default::default() || self.is_touched(id) || self.wanted.contains(&id) {
            return false;
        }
        *self.hidden.borrow_mut().entry(id).or_insert_with(|| {
            hidden.bitcasts && run.is_bitcast(id)
                || hidden.chains && run.is_only_chain(id)
                || hidden.addresses && run.is_address_arithmetic(id, self.after)
        })
    }

    /// The edge is a chain, and chains are hidden.
    pub fn is_hidden_chain(&self, operand: Operand) -> bool {
        self.query.hidden.chains && self.run.is_chain(operand)
    }

    /// Each port's operand before and after the step. An edge goes through a hidden node to that node's first operand.
    pub fn operands(&self, id: NodeId) -> Vec<(Operand, Operand)> {
        let (first, last) = match self.life(id) {
            Some(Life::New) => (self.after, self.after),
            Some(Life::Dying) => (self.before, self.before),
            _ => (self.before, self.after),
        };
        let node = self.run.node(id);
        let pairs = node.operands_in(first).into_iter().zip(node.operands_in(last));
        pairs.map(|(old, new)| (self.through_hidden(old, first), self.through_hidden(new, last))).collect()
    }

    /// The edges into one port of a node whose life is `life`: two if the step points the port elsewhere.
    pub fn edges((old, new): (Operand, Operand), life: Life) -> Vec<(Operand, Life)> {
        if old == new { vec![(new, life)] } else { vec![(old, Life::Dying), (new, Life::New)] }
    }

    fn through_hidden(&self, operand: Operand, state: u32) -> Operand {
        let below = |operand: &Operand| {
            if !self.is_hidden(operand.node) || self.run.is_chain(*operand) {
                return None;
            }
            let operands = self.run.node(operand.node).operands_in(state);
            operands.iter().find(|it| !self.run.node(it.node).inline).or(operands.first()).copied()
        };
        std::iter::successors(Some(operand), below).take(64).last().unwrap_or(operand)
    }

    /// Up to `most` nodes that have an edge from this one, on either side of the step.
    pub fn users(&self, id: NodeId, most: usize) -> Vec<NodeId> {
        let reads = |user: NodeId| {
            let mut operands = self.operands(user).into_iter().flat_map(|(old, new)| [old, new]);
            operands.any(|operand| operand.node == id && !self.is_hidden_chain(operand))
        };
        let (mut users, mut seen, mut pending) = (Vec::new(), vec![id], vec![id]);
        while let Some(used) = pending.pop() {
            for &user in self.run.users[used as usize].iter().filter(|&&user| self.life(user).is_some()) {
                if users.len() == most || seen.len() > 4 * most {
                    return users;
                }
                if seen.contains(&user) {
                    continue;
                }
                seen.push(user);
                if self.is_hidden(user) {
                    pending.push(user);
                } else if reads(user) {
                    users.push(user);
                }
            }
        }
        users
    }

    pub fn is_back_edge(&self, operand: NodeId, user: NodeId) -> bool {
        let (operand, user) = (self.run.node(operand), self.run.node(user));
        let is_around = |(from, header)| self.run.flow.is_in_loop(from, header);
        user.phi && operand.block.zip(user.block).is_none_or(is_around)
    }
}
