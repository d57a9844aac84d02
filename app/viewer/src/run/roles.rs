//! The few kinds of node that a viewer tells apart. They are read from labels and types, so that they hold for LLVM's
//! logs and for old trace files too.

use super::Run;
use lanescope_core::trace::{NodeId, Operand};

/// Address arithmetic is at most this deep, and a value with more users than this is taken to be data.
const DEEPEST: u32 = 4;
const MOST_USERS: usize = 24;

fn is_chain_type(ty: &str) -> bool {
    ty == "ch" || ty == "glue"
}

impl Run {
    pub fn is_chain(&self, operand: Operand) -> bool {
        self.node(operand.node).types.get(operand.result as usize).is_some_and(|ty| is_chain_type(ty))
    }

    /// It does nothing but order effects: the start, or a join.
    pub fn is_only_chain(&self, id: NodeId) -> bool {
        let node = self.node(id);
        let gives_chain = matches!(&node.types[..], [ty] if is_chain_type(ty));
        gives_chain && node.operands.iter().all(|&operand| self.is_chain(operand))
    }

    /// It has a place in a chain, as a load, a store or a call does.
    pub fn has_effect(&self, id: NodeId) -> bool {
        self.node(id).types.iter().any(|ty| is_chain_type(ty)) && !self.is_only_chain(id)
    }

    pub fn is_return(&self, id: NodeId) -> bool {
        self.node(id).label == "ret"
    }

    pub fn is_bitcast(&self, id: NodeId) -> bool {
        let node = self.node(id);
        node.label == "bitcast" && node.operands.len() == 1
    }

    /// The value that a bitcast, or several, give another type.
    pub fn through_bitcasts(&self, id: NodeId, state: u32) -> NodeId {
        let below = |&id: &NodeId| self.is_bitcast(id).then(|| self.node(id).operands_in(state)[0].node);
        // A damaged trace could send us round in circles.
        std::iter::successors(Some(id), below).take(16).last().unwrap_or(id)
    }

    /// It only passes a value on under another type, as bitcasts and the wrappers of type legalisation do.
    pub fn is_wrapper(&self, id: NodeId) -> bool {
        let node = self.node(id);
        let is_legalising = self.step(node.born).is_some_and(|step| {
            self.trace.phases[step.phase as usize].id == "legalise-types" && step.replaced.iter().any(|it| it.1 == id)
        });
        let goes_with_phase = node.died.and_then(|died| self.step(died)).map(|step| step.phase)
            == self.step(node.born).map(|step| step.phase);
        self.is_bitcast(id) || node.label == "parts" || is_legalising && goes_with_phase
    }

    /// The nodes that use a node in a state.
    pub fn users_in(&self, id: NodeId, state: u32) -> impl Iterator<Item = NodeId> {
        self.users[id as usize].iter().copied().filter(move |&user| {
            self.lasts(user, state, state) && self.node(user).operands_in(state).iter().any(|it| it.node == id)
        })
    }

    /// It computes from other nodes, and what it computes is used only in addresses.
    pub fn is_address_arithmetic(&self, id: NodeId, state: u32) -> bool {
        self.feeds_only_addresses(id, state, DEEPEST)
    }

    fn feeds_only_addresses(&self, id: NodeId, state: u32, depth: u32) -> bool {
        let node = self.node(id);
        if node.label == "getelementptr" {
            return true;
        }
        let is_word = matches!(&node.types[..], [ty] if ty == "i64" || ty == "ptr");
        if !is_word || node.phi || node.operands.is_empty() || depth == 0 {
            return false;
        }
        let users: Vec<NodeId> = self.users_in(id, state).take(MOST_USERS + 1).collect();
        let is_address_in = |&user: &NodeId| {
            self.accesses_through(user, id, state) || self.feeds_only_addresses(user, state, depth - 1)
        };
        (1..=MOST_USERS).contains(&users.len()) && users.iter().all(is_address_in)
    }

    /// `user` is a load or a store, and `id` is part of its address.
    fn accesses_through(&self, user: NodeId, id: NodeId, state: u32) -> bool {
        let node = self.node(user);
        let is_access = node.label == "load" || node.label == "store" || node.detail.starts_with("[base");
        let is_store = node.types.len() == 1;
        let stored = node.operands_in(state).get(1).filter(|_| is_store).map(|operand| operand.node);
        is_access && stored != Some(id)
    }
}
