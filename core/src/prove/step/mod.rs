//! Proving one rewrite of the graph: on as few nodes as will do, and failing that on the whole function.

mod cone;
pub mod form;
mod region;

use super::claim::Claim;
use super::decide::{Decider, Decision};
use super::function::Behaviour;
use super::terms::{Side, Terms};
use super::world::{Access, Givens, Obstacle};
use super::{Finding, LOOSE, TOO_HARD};
use crate::eval::Input;
use crate::graph::{BlockId, Cfg, Flags, Graph, NodeId, Signature};
use cone::{Cone, Memo, Outcome, Outside};
use region::{Delta, Reach, Region};

/// In propagations of the solver.
const EFFORT: u64 = 3_000_000;
/// A function of more nodes is not proved as a whole.
const MOST_NODES: usize = 600;

const REACHES: [Reach; 5] = [
    Reach { operands: 0, users: 0 },
    Reach { operands: 2, users: 0 },
    Reach { operands: 3, users: 3 },
    Reach { operands: 8, users: 8 },
    Reach { operands: 40, users: 40 },
];

/// Proves the step with this number, and leaves the graph in some state.
///
/// `ir` says whether the state after it is IR. If only the one before is, that is read as a DAG, which refines it.
pub fn prove_step(graph: &mut Graph, signature: &Signature, number: u32, ir: bool) -> Finding {
    let delta = Delta::of(graph, number);
    let mut step = Step { graph, signature, number, ir, decider: Decider::new(EFFORT), suspects: Vec::new() };
    let Err(obstacle) = step.prove_locally(&delta) else { return Finding::Proved };
    if step.graph.live() <= MOST_NODES && obstacle != TOO_HARD && step.prove_whole().is_ok() {
        return Finding::Proved;
    }
    let is_loose = |id: &NodeId| step.graph[*id].flags & Flags::LOOSE != Flags::NONE;
    let reason = if delta.added.iter().chain(&delta.removed).any(is_loose) { LOOSE.into() } else { obstacle };
    Finding::Open { reason, suspects: step.suspects.into_iter().rev().collect() }
}

struct Step<'g> {
    graph: &'g mut Graph,
    signature: &'g Signature,
    number: u32,
    ir: bool,
    decider: Decider,
    suspects: Vec<Input>,
}

/// What one side gives at each exit of a region.
struct Observed<'a> {
    exits: Vec<Outcome<'a>>,
    memo: Memo<'a>,
}

impl Step<'_> {
    fn seek(&mut self, side: Side) {
        self.graph.seek(if side == Side::Source { self.number - 1 } else { self.number });
    }

    /// Whether the claim holds. If it fails, the arguments on which it does become a suspect.
    fn decide<'a>(&mut self, claim: &Claim<'a>, givens: &Givens<'a>) -> Result<bool, Obstacle> {
        match self.decider.decide(claim) {
            Decision::Holds => return Ok(true),
            Decision::Fails(model) => self.suspects.push(givens.input(&model, Input::seeded(self.signature, 0))),
            Decision::Open => return Err(TOO_HARD.into()),
        }
        Ok(false)
    }

    fn prove_locally(&mut self, delta: &Delta) -> Result<(), Obstacle> {
        self.seek(Side::Source);
        let before = Cfg::of(self.graph);
        self.seek(Side::Target);
        let cfg = Cfg::of(self.graph);
        form::check(self.graph, [&before, &cfg], delta)?;
        let adds_trap = delta.added.iter().any(|&id| self.graph[id].op.can_trap());
        let mut last_size = None;
        for reach in REACHES {
            self.seek(Side::Target);
            // Undefined behaviour further on is no excuse for a new trap, since a call in between may not return.
            let region = Region::new(self.graph, delta, if adds_trap { Reach { users: 0, ..reach } } else { reach });
            let size = Some((region.open.len(), region.changed.len()));
            if std::mem::replace(&mut last_size, size) == size {
                continue;
            }
            let terms = Terms::default();
            let mut outside = Outside::new(Givens::new(&terms, self.ir, self.signature));
            let source = self.observe(Side::Source, &region, &cfg, &mut outside)?;
            let target = self.observe(Side::Target, &region, &cfg, &mut outside)?;
            let claim = self.claim(&region, &source, &target, &outside.givens)?;
            if self.decide(&claim, &outside.givens)? {
                return Ok(());
            }
        }
        Err("it rests on more than the prover sees of the function".into())
    }

    fn observe<'a>(
        &mut self,
        side: Side,
        region: &Region,
        cfg: &Cfg,
        outside: &mut Outside<'a>,
    ) -> Result<Observed<'a>, Obstacle> {
        self.seek(side);
        outside.givens.lanes.terms.side.set(side);
        let mut cone = Cone { graph: self.graph, cfg, region, outside, memo: Memo::default() };
        let values = region.exits.iter().map(|exit| if side == Side::Source { exit.before } else { exit.after });
        let exits = values.map(|value| cone.observe(value)).collect::<Result<_, _>>()?;
        Ok(Observed { exits, memo: cone.memo })
    }

    fn claim<'a>(
        &self,
        region: &Region,
        source: &Observed<'a>,
        target: &Observed<'a>,
        givens: &Givens<'a>,
    ) -> Result<Claim<'a>, Obstacle> {
        let mut claim = Claim::default();
        for (before, after) in source.exits.iter().zip(&target.exits) {
            let excuse = before.trapped;
            claim.demand_defined(excuse, after.trapped);
            claim.demand_flow(excuse, &before.flow, &after.flow)?;
            if let (Some(before), Some(after)) = (&before.history, &after.history) {
                before.demand_refinement(after, givens.lanes, excuse, &mut claim)?;
            }
        }
        let accesses_in = |block: Option<BlockId>| -> Vec<Access<'a>> {
            let own = source.memo.accesses.iter().filter(|(id, _)| self.graph[*id].block == block);
            own.flat_map(|(_, accesses)| accesses.clone()).collect()
        };
        for (id, accesses) in target.memo.accesses.iter().filter(|(id, _)| region.changed.contains(id)) {
            claim.demand_accesses(givens.lanes.terms.truth(false), &accesses_in(self.graph[*id].block), accesses);
        }
        Ok(claim)
    }

    fn prove_whole(&mut self) -> Result<(), Obstacle> {
        let terms = Terms::default();
        let mut givens = Givens::new(&terms, self.ir, self.signature);
        self.seek(Side::Source);
        let source = Behaviour::of(self.graph, &mut givens, Side::Source)?;
        self.seek(Side::Target);
        form::check_whole(self.graph)?;
        let target = Behaviour::of(self.graph, &mut givens, Side::Target)?;
        let claim = source.refined_by(&target, &givens, terms.truth(false))?;
        if self.decide(&claim, &givens)? { Ok(()) } else { Err("the two sides differ".into()) }
    }
}
