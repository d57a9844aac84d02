//! Running the nodes of a region on terms, in the state before a step or after it.

use super::form::{NEW_CONTROL_FLOW, NOT_IN_ORDER};
use super::region::Region;
use crate::eval::exact::{Bits, Results};
use crate::graph::{BlockId, Cfg, Effect, Graph, NodeId, Op, Type, Value};
use crate::prove::function::one_of;
use crate::prove::history::History;
use crate::prove::lanes::Symbols;
use crate::prove::terms::{Role, Term};
use crate::prove::world::{Access, Flow, Givens, Obstacle, World, seen_again, unmodelled};
use rustc_hash::{FxHashMap, FxHashSet};

/// When a node is run: now, or on the way into a block of a loop, which may be a turn earlier.
type Moment = Option<BlockId>;

/// What comes into the region from outside. It is the same for both sides.
pub struct Outside<'a> {
    pub givens: Givens<'a>,
    values: FxHashMap<(Value, Moment), Symbols<'a>>,
    /// For a block, the number of the one that the run came from.
    entries: FxHashMap<BlockId, Term<'a>>,
}

impl<'a> Outside<'a> {
    pub fn new(givens: Givens<'a>) -> Self {
        Self { givens, values: FxHashMap::default(), entries: FxHashMap::default() }
    }
}

/// What a node does, with all that it depends on.
#[derive(Clone)]
pub struct Outcome<'a> {
    pub flow: Flow<'a>,
    /// If it has a chain.
    pub history: Option<History<'a>>,
    /// Set if it, or one of the nodes before it, has undefined behaviour.
    pub trapped: Term<'a>,
}

pub struct Cone<'a, 'g> {
    pub graph: &'g Graph,
    pub cfg: &'g Cfg,
    pub region: &'g Region,
    pub outside: &'g mut Outside<'a>,
    pub memo: Memo<'a>,
}

#[derive(Default)]
pub struct Memo<'a> {
    outcomes: FxHashMap<(NodeId, Moment), Outcome<'a>>,
    used: FxHashSet<(Value, Moment)>,
    /// The bytes that each node touches.
    pub accesses: Vec<(NodeId, Vec<Access<'a>>)>,
}

impl<'a> Cone<'a, '_> {
    /// What one more use of a value sees: a flow that gives just that, or a history. A terminator has both.
    pub fn observe(&mut self, value: Value) -> Result<Outcome<'a>, Obstacle> {
        let mut stack: Vec<_> = self.maker(value).map(|id| (id, None, false)).into_iter().collect();
        while let Some((id, moment, is_ready)) = stack.pop() {
            if self.memo.outcomes.contains_key(&(id, moment)) {
                continue;
            }
            if is_ready {
                let outcome = self.run(id, moment)?;
                self.memo.outcomes.insert((id, moment), outcome);
                continue;
            }
            stack.push((id, moment, true));
            let earlier = self.moment_of_operands(id, moment)?;
            let makers = self.graph[id].operands.iter().rev().filter_map(|&operand| self.maker(operand));
            stack.extend(makers.map(|operand| (operand, earlier, false)));
        }
        if self.graph[value.node].is_root() {
            return Ok(self.memo.outcomes[&(value.node, None)].clone());
        }
        let trapped = self.trapped(value, None);
        Ok(match self.graph.ty(value) {
            Type::CHAIN => {
                Outcome { flow: Flow::Gives(Results::new()), history: Some(self.history(value, None)), trapped }
            }
            _ => Outcome { flow: Flow::Gives([self.value(value, None)?].into()), history: None, trapped },
        })
    }

    /// A chain without the reads and joins outside the region, which leave memory as it is.
    fn last_effect(&self, mut chain: Value) -> Value {
        while !self.region.open.contains(&chain.node) && self.graph.effect(chain.node) != Effect::Ordered {
            let Some(&earlier) = self.graph[chain.node].operands.first() else { break };
            chain = earlier;
        }
        chain
    }

    /// The node of the region that must be run for a value.
    fn maker(&self, value: Value) -> Option<NodeId> {
        let is_chain = self.graph[value.node].chain_result() == Some(value.result as usize);
        let source = if is_chain { self.last_effect(value) } else { value };
        Some(source.node).filter(|id| self.region.open.contains(id))
    }

    fn moment_of_operands(&self, id: NodeId, moment: Moment) -> Result<Moment, Obstacle> {
        let node = &self.graph[id];
        match node.block.filter(|_| node.op.is_phi()) {
            Some(_) if moment.is_some() => Err("the step changes a value that feeds itself through a loop".into()),
            Some(block) if self.cfg.in_loop[block.index()] => Ok(Some(block)),
            _ => Ok(moment),
        }
    }

    fn outcome(&self, value: Value, moment: Moment) -> Option<&Outcome<'a>> {
        self.memo.outcomes.get(&(self.maker(value)?, moment))
    }

    fn trapped(&self, value: Value, moment: Moment) -> Term<'a> {
        self.outcome(value, moment).map_or(self.outside.givens.lanes.terms.truth(false), |outcome| outcome.trapped)
    }

    fn history(&self, chain: Value, moment: Moment) -> History<'a> {
        let known = self.outcome(chain, moment).and_then(|outcome| outcome.history.clone());
        known.unwrap_or_else(|| self.history_since(self.last_effect(chain).node, moment))
    }

    /// Memory is named by the effect that left it. A block has one start, whichever node stands for that.
    fn history_since(&self, effect: NodeId, moment: Moment) -> History<'a> {
        let node = &self.graph[effect];
        let [place, block] =
            if node.op == Op::Start { [None, node.block.map(|it| it.0)] } else { [Some(effect.0), None] };
        let terms = self.outside.givens.lanes.terms;
        let number = |number: Option<u32>| terms.constant(32, number.map_or(u128::MAX, u128::from));
        History::since(terms.concat([place, block, moment.map(|block| block.0)].map(number)))
    }

    fn value(&mut self, value: Value, moment: Moment) -> Result<Symbols<'a>, Obstacle> {
        let (lanes, ty) = (self.outside.givens.lanes, self.graph.ty(value));
        if !ty.is_data() {
            return Err(unmodelled("one of the function's types"));
        }
        let is_first_use = self.memo.used.insert((value, moment));
        let Some(Outcome { flow: Flow::Gives(results), .. }) = self.outcome(value, moment) else {
            return Ok(self.outside.values.entry((value, moment)).or_insert_with(|| lanes.input(ty)).clone());
        };
        let given = &results[value.result as usize];
        Ok(if is_first_use { given.clone() } else { seen_again(given) })
    }

    fn run(&mut self, id: NodeId, moment: Moment) -> Result<Outcome<'a>, Obstacle> {
        let (graph, node) = (self.graph, &self.graph[id]);
        let earlier = self.moment_of_operands(id, moment)?;
        let (chains, data): (Vec<Value>, Vec<Value>) =
            node.operands.iter().partition(|&&it| graph.ty(it) == Type::CHAIN);
        let args = data.iter().map(|&value| self.value(value, earlier)).collect::<Result<Vec<_>, _>>()?;
        let trapped: Vec<Term> = node.operands.iter().map(|&value| self.trapped(value, earlier)).collect();
        let mut histories = chains.iter().map(|&chain| self.history(chain, moment));
        let history = histories.next().unwrap_or_else(|| self.history_since(id, moment));
        if !histories.all(|other| other.is_as_far_as(&history)) {
            return Err(NOT_IN_ORDER.into());
        }
        let terms = self.outside.givens.lanes.terms;
        let mut world = World::new(&mut self.outside.givens, history);
        if let (Some(from), Some(block)) = (node.op.predecessors(), node.block) {
            world.admit(node)?;
            let ways = self.ways_in(block, from)?;
            let value = one_of(ways.iter().copied().zip(args)).map(|value| value.reinterpret(node.ty()));
            let trapped = terms.any(ways.iter().zip(trapped).map(|(&way, trapped)| way & trapped));
            return Ok(Outcome { flow: Flow::Gives(value.into_iter().collect()), history: None, trapped });
        }
        let flow = world.run(node, &args.iter().collect::<Vec<_>>())?;
        let World { history, trapped: own, accesses, .. } = world;
        if !accesses.is_empty() {
            self.memo.accesses.push((id, accesses));
        }
        let has_chain = !chains.is_empty() || node.op == Op::Start;
        Ok(Outcome { flow, history: has_chain.then_some(history), trapped: terms.any(trapped) | own })
    }

    /// For each of a phi's predecessors, whether the run came from there. Exactly one is set.
    fn ways_in(&mut self, block: BlockId, from: &[BlockId]) -> Result<Vec<Term<'a>>, Obstacle> {
        let all = &self.cfg.predecessors[block.index()];
        if all.len() != from.len() || !from.iter().all(|each| all.contains(each)) {
            return Err(NEW_CONTROL_FLOW.into());
        }
        let terms = self.outside.givens.lanes.terms;
        let entry =
            *self.outside.entries.entry(block).or_insert_with(|| terms.variable(Role::Input, all.len().ilog2() + 1));
        let last = all.len() as u128 - 1;
        let way = |each: &BlockId| match all.iter().position(|known| known == each).map(|place| place as u128) {
            Some(place) if place < last => entry.is(place),
            _ => !entry.less(entry.like(last), false),
        };
        Ok(from.iter().map(way).collect())
    }
}
