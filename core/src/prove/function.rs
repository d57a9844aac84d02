//! Running a whole function without loops on terms, and comparing two.

use super::claim::Claim;
use super::history::History;
use super::lanes::{Symbol, Symbols};
use super::terms::{Side, Term};
use super::world::{Access, Flow, Givens, Obstacle, World, seen_again};
use crate::eval::exact::{Effects, Results, Vector};
use crate::graph::{BlockId, Cfg, Graph, NodeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// All that a caller can see.
pub struct Behaviour<'a> {
    /// Set if it has undefined behaviour.
    pub trapped: Term<'a>,
    /// Set if it returns.
    pub returns: Term<'a>,
    pub results: Vec<Symbols<'a>>,
    history: History<'a>,
    accesses: Vec<Access<'a>>,
}

impl<'a> Behaviour<'a> {
    pub fn of(graph: &Graph, givens: &mut Givens<'a>, side: Side) -> Result<Self, Obstacle> {
        let cfg = Cfg::of(graph);
        if cfg.in_loop.contains(&true) {
            return Err("the prover does not follow loops".into());
        }
        let terms = givens.lanes.terms;
        terms.side.set(side);
        let mut run = Run {
            graph,
            world: World::new(givens, History::since(terms.constant(32, 0))),
            values: FxHashMap::default(),
            used: FxHashSet::default(),
            edges: FxHashMap::default(),
            returned: Vec::new(),
        };
        graph.nodes().filter(|&id| graph[id].block.is_none()).try_for_each(|id| run.node(id))?;
        let listing = graph.listing();
        for &block in &cfg.order {
            if block != BlockId::ENTRY {
                run.world.when = terms.any(cfg.predecessors[block.index()].iter().map(|&from| run.edge(from, block)));
            }
            listing[block.index()].iter().try_for_each(|&id| run.node(id))?;
        }
        let count = run.returned.first().map_or(0, |(_, values)| values.len());
        let result = |index: usize| one_of(run.returned.iter().map(|(when, values)| (*when, values[index].clone())));
        Ok(Self {
            trapped: run.world.trapped,
            returns: terms.any(run.returned.iter().map(|(when, _)| *when)),
            results: (0..count).filter_map(result).collect(),
            history: run.world.history,
            accesses: run.world.accesses,
        })
    }

    pub fn refined_by(&self, target: &Self, givens: &Givens<'a>, excuse: Term<'a>) -> Result<Claim<'a>, Obstacle> {
        let (mut claim, excuse) = (Claim::default(), self.trapped | excuse);
        claim.demand_defined(excuse, target.trapped);
        // A run that is defined and does not return has ended in a call, and the calls are compared.
        let unless_returning = if self.history.has_calls() { excuse | !self.returns } else { excuse };
        claim.demand_values(unless_returning, &self.results, &target.results);
        self.history.demand_refinement(&target.history, givens.lanes, excuse, &mut claim)?;
        claim.demand_accesses(excuse, &self.accesses, &target.accesses);
        Ok(claim)
    }
}

/// The value whose condition is set. That of the last is not looked at.
pub fn one_of<'a>(values: impl DoubleEndedIterator<Item = (Term<'a>, Symbols<'a>)>) -> Option<Symbols<'a>> {
    let mut values = values.rev();
    let (_, last) = values.next()?;
    Some(values.fold(last, |rest, (when, value)| {
        let value = value.reinterpret(rest.ty);
        Vector::new(rest.ty, |lane| Symbol::choose(when, value.cells[lane], rest.cells[lane]))
    }))
}

struct Run<'a, 'g> {
    graph: &'g Graph,
    world: World<'a, 'g>,
    values: FxHashMap<NodeId, Results<Symbol<'a>>>,
    used: FxHashSet<Value>,
    /// When the run goes from one block to another.
    edges: FxHashMap<(BlockId, BlockId), Term<'a>>,
    returned: Vec<(Term<'a>, Vec<Symbols<'a>>)>,
}

impl<'a> Run<'a, '_> {
    fn edge(&self, from: BlockId, to: BlockId) -> Term<'a> {
        self.edges.get(&(from, to)).copied().unwrap_or(self.world.lanes().terms.truth(false))
    }

    fn operand(&mut self, value: Value) -> Result<Symbols<'a>, Obstacle> {
        let given = self.values.get(&value.node).and_then(|results| results.get(value.result as usize));
        let given = given.ok_or("a node reads a value that is not there")?;
        Ok(if self.used.insert(value) { given.clone() } else { seen_again(given) })
    }

    fn node(&mut self, id: NodeId) -> Result<(), Obstacle> {
        let (graph, node) = (self.graph, &self.graph[id]);
        let block = node.block.unwrap_or(BlockId::ENTRY);
        let data = node.operands.iter().filter(|&&value| graph.ty(value).is_data());
        let args = data.map(|&value| self.operand(value)).collect::<Result<Vec<_>, _>>()?;
        if let Some(from) = node.op.predecessors() {
            self.world.admit(node)?;
            let value = one_of(from.iter().map(|&from| self.edge(from, block)).zip(args));
            self.values.insert(id, value.into_iter().map(|value| value.reinterpret(node.ty())).collect());
            return Ok(());
        }
        match self.world.run(node, &args.iter().collect::<Vec<_>>())? {
            Flow::Gives(results) => _ = self.values.insert(id, results),
            Flow::Returns(values) => self.returned.push((self.world.when, values)),
            Flow::Goes(edges) => {
                for (to, condition) in edges {
                    self.edges.insert((block, to), self.edge(block, to) | (self.world.when & condition));
                }
            }
        }
        Ok(())
    }
}
