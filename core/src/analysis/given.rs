//! What follows in IR from conditions that are known to hold: those of branches, of `assume`s and of selects.

use super::DEPTH;
use super::bits::{Known, known_within};
use super::facts::is_at_most;
use super::range::{self, Range, range_in};
use crate::graph::*;
use std::cmp::Ordering;

/// No more conditions than this are kept, and no more users of a node are followed.
const MOST: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Fact {
    value: Value,
    pub range: Range,
    pub known: Known,
}

/// A graph, and facts about some of its values.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub graph: &'a Graph,
    facts: &'a [Fact],
}

impl<'a> Scope<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        Self { graph, facts: &[] }
    }

    pub fn about(self, value: Value) -> impl Iterator<Item = &'a Fact> {
        self.facts.iter().filter(move |fact| fact.value == value)
    }

    /// For the operands of a node. A fact is about one lane, in one turn of a loop.
    pub fn below(self, node: &Node) -> Self {
        if self.facts.is_empty() || node.op.is_lanewise() { self } else { Self::of(self.graph) }
    }
}

/// Conditions that hold together.
#[derive(Clone)]
pub struct Given<'a> {
    graph: &'a Graph,
    facts: Vec<Fact>,
    /// Comparisons that are true.
    relations: Vec<(Predicate, Value, Value)>,
}

impl<'a> Given<'a> {
    pub fn nothing(graph: &'a Graph) -> Self {
        Self { graph, facts: Vec::new(), relations: Vec::new() }
    }

    /// What holds wherever a node's value can be seen.
    pub fn at(graph: &'a Graph, cfg: &Cfg, id: NodeId) -> Self {
        let mut given = Self::nothing(graph);
        let Some(mut block) = graph[id].block else { return given };
        for assume in graph.assumes(block).filter(|&assume| governs(graph, assume, id)) {
            given.add(graph[assume].operands[1], true);
        }
        for _ in 0..DEPTH {
            let Some(above) = cfg.dominator(block) else { break };
            if cfg.predecessors[block.index()].len() == 1
                && let Some((condition, truth)) = edge_condition(graph, above, Some(block))
            {
                given.add(condition, truth);
            }
            graph.assumes(above).for_each(|assume| given.add(graph[assume].operands[1], true));
            block = above;
        }
        given
    }

    /// Only that a flag has this truth.
    pub fn that(graph: &'a Graph, condition: Value, truth: bool) -> Self {
        let mut given = Self::nothing(graph);
        given.add(condition, truth);
        given
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    pub fn add(&mut self, condition: Value, truth: bool) {
        let graph = self.graph;
        if self.facts.len() >= MOST || graph.is_constant(condition) {
            return;
        }
        self.bound(condition, Range::exactly(truth.into(), 1), 2);
        if let Some((plain, mask)) = graph.binary(condition, Binary::Xor)
            && graph.splat(mask) == Some(1)
        {
            return self.add(plain, !truth);
        }
        if let Some((op, a, b)) = graph.connective(condition)
            && truth == (op == Binary::And)
        {
            self.add(a, truth);
            return self.add(b, truth);
        }
        let Some((predicate, a, b)) = graph.comparison(condition) else { return };
        let predicate = if truth { predicate } else { predicate.inverse() };
        if graph.lanes(b).is_some_and(|lanes| lanes.contains(&Lane::Undef)) {
            return;
        }
        self.relations.push((predicate, a, b));
        if predicate.is_float() || !graph.ty(a).is_data() {
            return;
        }
        for (predicate, x, limit) in [(predicate, a, b), (predicate.swapped(), b, a)] {
            if !graph.is_constant(x)
                && let Some(allowed) = Range::satisfying(predicate, self.range(limit))
            {
                self.bound(x, allowed, 2);
            }
        }
    }

    /// Records the range of a value, and what that says of the one that it is computed from.
    fn bound(&mut self, value: Value, range: Range, depth: u32) {
        let graph = self.graph;
        let known = range.known();
        self.facts.push(Fact { value, range, known });
        let Some(depth) = depth.checked_sub(1) else { return };
        let node = &graph[value.node];
        let constant = || graph.splat(node.operands[1]);
        let known = match node.op {
            Op::Binary(Binary::Add) if let Some(bits) = constant() => {
                return self.bound(node.operands[0], range.plus(bits.wrapping_neg()), depth);
            }
            Op::Cast(Cast::Trunc) => known,
            // A single bit that is not zero is set.
            Op::Binary(Binary::And) if let Some(mask) = constant() => {
                match mask.is_power_of_two() && !range.contains(0) {
                    true => Known { zeros: 0, ones: mask },
                    false => Known { zeros: known.zeros & mask, ones: known.ones },
                }
            }
            Op::Binary(Binary::And) => Known { zeros: 0, ones: known.ones },
            Op::Binary(Binary::Or) => Known { zeros: known.zeros, ones: known.ones & !constant().unwrap_or(u128::MAX) },
            _ => return,
        };
        for &value in node.operands.iter().filter(|&&operand| !graph.is_constant(operand)) {
            self.facts.push(Fact { value, range: Range::from_known(known, graph.ty(value).bits()), known });
        }
    }

    fn scope(&self) -> Scope<'_> {
        Scope { graph: self.graph, facts: &self.facts }
    }

    pub fn known(&self, value: Value) -> Known {
        known_within(self.scope(), value, DEPTH)
    }

    pub fn range(&self, value: Value) -> Range {
        range_in(self.scope(), value)
    }

    /// The truth of a flag, wherever it is not poison.
    pub fn truth(&self, condition: Value) -> Option<bool> {
        if let Some(bit) = self.known(condition).number(1) {
            return Some(bit == 1);
        }
        let (predicate, a, b) = self.graph.comparison(condition)?;
        self.decide(predicate, a, b)
    }

    /// The outcome of a comparison, wherever it is not poison.
    pub fn decide(&self, predicate: Predicate, a: Value, b: Value) -> Option<bool> {
        if self.proves(predicate, a, b) {
            return Some(true);
        }
        if self.proves(predicate.inverse(), a, b) {
            return Some(false);
        }
        if predicate.is_float() || !self.graph.ty(a).is_data() {
            return None;
        }
        let right = self.range(b);
        if right.is_full() && predicate.is_equality() {
            return None;
        }
        let by_range = range::decide(predicate, self.range(a), right);
        if by_range.is_none() && predicate.is_equality() && self.known(a).differs(self.known(b)) {
            return Some(predicate == Predicate::NE);
        }
        by_range
    }

    /// The comparison follows from one that is given, or from the form of its operands.
    fn proves(&self, wanted: Predicate, a: Value, b: Value) -> bool {
        let graph = self.graph;
        let (wanted, a, b) = rising(wanted, a, b);
        let is_order = |predicate: Predicate| !predicate.is_float() && !predicate.is_equality();
        let is_strict = |predicate: Predicate| !predicate.accepts(Some(Ordering::Equal));
        let at_most = |x, y| is_at_most(graph, x, y, wanted.is_signed());
        if is_order(wanted) && !is_strict(wanted) && at_most(a, b) {
            return true;
        }
        self.relations.iter().any(|&(given, x, y)| {
            let (given, x, y) = rising(given, x, y);
            if (x, y) == (a, b) {
                return given.outcomes() & !wanted.outcomes() == 0;
            }
            if (x, y) == (b, a) {
                return given.swapped().outcomes() & !wanted.outcomes() == 0;
            }
            // a ≤ x < y ≤ b
            let suits = given.is_signed() == wanted.is_signed() && (is_strict(given) || !is_strict(wanted));
            is_order(given) && is_order(wanted) && suits && graph.ty(x) == graph.ty(a) && at_most(a, x) && at_most(y, b)
        })
    }
}

/// The same comparison, with "less" in place of "greater".
fn rising(predicate: Predicate, a: Value, b: Value) -> (Predicate, Value, Value) {
    if predicate.accepts(Some(Ordering::Less)) { (predicate, a, b) } else { (predicate.swapped(), b, a) }
}

/// The condition of the branch that leads from one block to another, and its truth on that edge.
pub fn edge_condition(graph: &Graph, from: BlockId, to: Option<BlockId>) -> Option<(Value, bool)> {
    let branch = &graph[graph.terminator(from)?];
    match branch.op {
        Op::Branch([yes, no]) if yes != no => Some((branch.operands[1], Some(yes) == to)),
        _ => None,
    }
}

/// The edge, or one that every path to it takes, leaves a branch on a constant by the other side.
pub fn is_never_taken(graph: &Graph, cfg: &Cfg, from: BlockId, to: BlockId) -> bool {
    let edge = edge_condition(graph, from, Some(to));
    edge.is_some_and(|(condition, truth)| graph.splat(condition) == Some((!truth).into()))
        || is_never_reached(graph, cfg, from)
}

pub fn is_never_reached(graph: &Graph, cfg: &Cfg, block: BlockId) -> bool {
    std::iter::successors(Some(block), |&block| cfg.dominator(block)).take(DEPTH as usize).any(|block| {
        let &[from] = &cfg.predecessors[block.index()][..] else { return false };
        edge_condition(graph, from, Some(block))
            .is_some_and(|(condition, truth)| graph.splat(condition) == Some((!truth).into()))
    })
}

/// A run that sees the node's value also comes to the `assume`, which is in the same block and does not use it.
fn governs(graph: &Graph, assume: NodeId, id: NodeId) -> bool {
    let barrier = last_exit(graph, assume);
    let mut reached = vec![id];
    for next in 0..MOST {
        let Some(&id) = reached.get(next) else { return true };
        let node = &graph[id];
        let has_effect = node.chain_result().is_some() || node.is_root();
        let is_early = if has_effect { graph.position(id) <= barrier } else { barrier != 0 && node.op.can_trap() };
        if id == assume || is_early || graph.uses(id).len() > MOST {
            return false;
        }
        let stays = |user: &NodeId| graph[*user].block == node.block && !graph[*user].op.is_phi();
        if !has_effect {
            reached.extend(graph.uses(id).iter().map(|each| each.user).filter(stays));
        }
    }
    false
}

/// The position of the last effect before this one in its block at which the run may end, or else zero.
fn last_exit(graph: &Graph, mut id: NodeId) -> u64 {
    for _ in 0..MOST {
        match graph[id].op {
            Op::Start => return 0,
            Op::Assume | Op::Load(Access { volatile: false, .. }) | Op::Store(Access { volatile: false, .. }) => {}
            // The loads of a join hang off one effect.
            Op::Join => {}
            _ => break,
        }
        id = graph[id].operands[0].node;
    }
    graph.position(id)
}
