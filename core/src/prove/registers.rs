//! Proving an allocation: on every path, each instruction finds in its registers the values that the graph gives it.
//!
//! The code is followed beside the schedule, noting which values each place holds, until that no longer changes.

use super::claim::Claim;
use super::decide::{Decider, Decision};
use super::history::History;
use super::terms::{Side, Terms};
use super::world::{Flow, Givens, Obstacle, World};
use crate::eval::exact::{Lanes, Vector};
use crate::graph::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Each block has its own copy of what the places hold, so their product with the nodes has a bound.
const MOST_WORK: usize = 20_000_000;
const EFFORT: u64 = 200_000;

/// A value, and which of its registers.
type Tag = (Value, u8);

#[derive(Clone, PartialEq)]
struct State {
    held: FxHashMap<Location, SmallVec<[Tag; 2]>>,
    /// The place in the schedule of the node that comes next.
    next: (BlockId, usize),
}

pub struct Allocation<'g> {
    pub graph: &'g Graph,
    pub schedule: &'g [Vec<NodeId>],
    pub code: &'g Code,
}

impl Allocation<'_> {
    pub fn prove(&self) -> Result<(), Obstacle> {
        if self.graph.live().saturating_mul(self.code.blocks.len() + self.code.spill_bytes as usize / 8) > MOST_WORK {
            return Err("the function is too large".into());
        }
        self.follow().ok_or("the prover cannot follow the values through the registers")?;
        let mut decider = Decider::new(EFFORT);
        let mut free = self.graph.nodes().map(NodeId::value).filter(|&value| self.graph.holder(value) != value);
        free.try_for_each(|value| self.prove_free(value, &mut decider))
    }

    /// A node that has no instruction must find its result in the register of the value that it comes from.
    fn prove_free(&self, value: Value, decider: &mut Decider) -> Result<(), Obstacle> {
        let (graph, terms) = (self.graph, Terms::default());
        let mut givens = Givens::new(&terms, false, &Signature::default());
        let (lanes, holder) = (givens.lanes, graph.holder(value));
        let held = lanes.input(graph.ty(holder));
        let chain = std::iter::successors(Some(value), |it| graph[it.node].operands.first().copied());
        let chain: Vec<Value> = chain.take_while(|&each| each != holder).collect();
        let (mut world, mut meant) = (World::new(&mut givens, History::since(terms.constant(32, 0))), held.clone());
        for step in chain.into_iter().rev() {
            let Flow::Gives(mut results) = world.run(&graph[step.node], &[&meant])? else {
                unreachable!("it has a value")
            };
            meant = results.remove(0);
        }
        terms.side.set(Side::Target);
        let upper =
            if let Op::Machine(machine) = &graph[holder.node].op { machine.instruction.upper } else { Extension::Any };
        let register = match held.ty {
            Type::I32 => Vector::new(Type::I64, |_| lanes.cast(upper.cast(), Type::I32, Type::I64, held.cells[0])),
            _ => held,
        };
        // What a register holds beyond its value stays the same from one use to the next.
        let found = register.reinterpret(meant.ty);
        let found = Vector::new(found.ty, |lane| lanes.freeze(found.cells[lane]));
        let mut claim = Claim::default();
        claim.demand_value(terms.truth(false), &meant, &found);
        match decider.decide(&claim) {
            Decision::Holds => Ok(()),
            _ => Err("a node without an instruction rests on more than the prover sees".into()),
        }
    }

    fn follow(&self) -> Option<()> {
        let mut entry = State { held: FxHashMap::default(), next: (BlockId::ENTRY, 0) };
        self.advance(&mut entry)?;
        let mut states = vec![None; self.code.blocks.len()];
        states[0] = Some(entry);
        let mut waiting = std::collections::BTreeSet::from([0]);
        while let Some(block) = waiting.pop_first() {
            let block_code = &self.code.blocks[block];
            let ends = self.through_block(block_code, states[block].clone()?)?;
            if ends.len() != block_code.successors.len() {
                return None;
            }
            for (&next, state) in block_code.successors.iter().zip(ends) {
                let met = match &states[next] {
                    Some(known) => meet(known, state)?,
                    None => state,
                };
                if states[next].as_ref() != Some(&met) {
                    states[next] = Some(met);
                    waiting.insert(next);
                }
            }
        }
        Some(())
    }

    /// The state on the way to each of its successors.
    fn through_block(&self, block: &CodeBlock, mut state: State) -> Option<Vec<State>> {
        for (at, item) in block.items.iter().enumerate() {
            let (id, operands, results) = match item {
                Item::Node { id, operands, results } => (*id, operands, results),
                &Item::Move { from, to } => {
                    self.copy(&mut state, from, to);
                    continue;
                }
                Item::Mode { .. } => continue,
            };
            if self.schedule[state.next.0.index()].get(state.next.1) != Some(&id) {
                return None;
            }
            self.instruction(&mut state, id, operands, results)?;
            if self.graph[id].is_root() {
                let leave = |to: BlockId| {
                    let mut state = state.clone();
                    self.enter(&mut state, to)?;
                    self.advance(&mut state).map(|()| state)
                };
                let ends: Option<Vec<State>> = self.graph[id].op.successors().into_iter().map(leave).collect();
                return ends.filter(|_| at == block.items.len() - 1);
            }
            state.next.1 += 1;
            self.advance(&mut state)?;
        }
        Some(vec![state])
    }

    /// Goes past the nodes that need no instruction, and through jumps.
    fn advance(&self, state: &mut State) -> Option<()> {
        let mut jumps = 0..self.schedule.len();
        loop {
            let id = *self.schedule[state.next.0.index()].get(state.next.1)?;
            match self.graph[id].op {
                Op::Jump(to) => jumps.next().and_then(|_| self.enter(state, to))?,
                Op::Start | Op::Join | Op::Phi(_) | Op::Alloca(_) => state.next.1 += 1,
                _ if self.graph.holder(id.value()) != id.value() => state.next.1 += 1,
                _ => return Some(()),
            }
        }
    }

    /// Each phi of the block is now wherever its operand is.
    fn enter(&self, state: &mut State, to: BlockId) -> Option<()> {
        let (graph, from) = (self.graph, state.next.0);
        let incoming = |phi: NodeId| {
            let place = graph[phi].op.predecessors()?.iter().position(|&each| each == from)?;
            Some((phi.value(), graph.holder(graph[phi].operands[place])))
        };
        let phis: Vec<(Value, Value)> = graph.phis(to).map(incoming).collect::<Option<_>>()?;
        for tags in state.held.values_mut() {
            let old = std::mem::take(tags);
            tags.extend(old.iter().copied().filter(|tag| phis.iter().all(|&(phi, _)| phi != tag.0)));
            for &(phi, operand) in &phis {
                tags.extend(old.iter().filter(|tag| tag.0 == operand).map(|tag| (phi, tag.1)));
            }
        }
        state.next = (to, 0);
        Some(())
    }

    fn part(&self, place: Location, index: u8) -> Location {
        place.part(index, self.code.vector_bytes)
    }

    fn count(&self, value: Value) -> u8 {
        self.graph.ty(value).registers(self.code.vector_bytes)
    }

    fn copy(&self, state: &mut State, from: Location, to: Location) {
        for index in 0..from.width(to) {
            let tags = state.held.get(&self.part(from, index)).cloned().unwrap_or_default();
            state.held.insert(self.part(to, index), tags);
        }
    }

    fn holds(&self, state: &State, place: Option<Location>, value: Value) -> bool {
        let holder = self.graph.holder(value);
        let Some(place) = place else {
            let node = &self.graph[value.node];
            return !self.graph.ty(value).is_data() || node.block.is_none() || matches!(node.op, Op::Alloca(_));
        };
        let has = |index| state.held.get(&self.part(place, index)).is_some_and(|tags| tags.contains(&(holder, index)));
        (0..self.count(value).min(self.count(holder))).all(has)
    }

    fn instruction(&self, state: &mut State, id: NodeId, operands: &Locations, results: &Locations) -> Option<()> {
        let node = &self.graph[id];
        let reads = |values: &[Value]| {
            values.len() == operands.len()
                && values.iter().zip(operands).all(|(&value, &at)| self.holds(state, at, value))
        };
        let reads_swapped = || match (&node.op, &node.operands[..]) {
            (Op::Machine(machine), &[a, b]) => machine.instruction.commutes() && reads(&[b, a]),
            _ => false,
        };
        if !(reads(&node.operands) || reads_swapped()) {
            return None;
        }
        match &node.op {
            Op::Machine(machine) if !keeps_constraints(machine, operands, results) => return None,
            Op::Machine(machine) => {
                let clobbers = &machine.instruction.registers.clobbers;
                state.held.retain(|place, _| place.register().is_none_or(|each| !clobbers.contains(&each)));
            }
            Op::Call(_) => state.held.retain(|place, _| match *place {
                Location::Register(each) => !each.is_vector() && !self.code.volatile.contains(&each),
                other => !matches!(other, Location::Outgoing(_)),
            }),
            _ => {}
        }
        state.held.values_mut().for_each(|tags| tags.retain(|tag| tag.0.node != id));
        for (value, place) in (0..).map(|result| id.result(result)).zip(results) {
            for (index, place) in
                place.iter().flat_map(|&place| (0..self.count(value)).map(move |index| (index, place)))
            {
                state.held.insert(self.part(place, index), [(value, index)].into_iter().collect());
            }
        }
        Some(())
    }
}

/// The text names a tied or a fixed register only once, or not at all, so it must be the one that was meant.
fn keeps_constraints(machine: &Machine, operands: &Locations, results: &Locations) -> bool {
    let wants = &machine.instruction.registers;
    let of_slot = |slot: u8| machine.operand_of(slot).and_then(|operand| operands[operand]).map(Location::first);
    let result = |index: usize| results.get(index).copied().flatten().map(Location::first);
    let is_tied = |slot| of_slot(slot) == result(0);
    let ties = wants.tied.is_none_or(|slot| {
        is_tied(slot) || (wants.any_tie && (slot..machine.instruction.slots.len() as u8).any(is_tied))
    });
    let is_stepped = machine.address.is_some_and(Address::is_post_indexed);
    let steps = !is_stepped || results.last() == operands.get(machine.base_operand());
    let is_in = |place: Option<Location>, register: Register| place == Some(Location::Register(register.first()));
    let fixes = wants.fixed.iter().all(|&(slot, register)| is_in(of_slot(slot), register))
        && wants.results.iter().enumerate().all(|(index, &register)| is_in(result(index), register));
    let is_apart = |place: &Option<Location>| place.is_none_or(|place| Some(place.first()) != result(0));
    let is_early = !wants.early || wants.tied.is_some() || operands.iter().all(is_apart);
    ties && steps && fixes && is_early
}

/// What holds whichever way the run came.
fn meet(known: &State, mut other: State) -> Option<State> {
    if known.next != other.next {
        return None;
    }
    let common = |(place, tags): (&Location, &SmallVec<[Tag; 2]>)| {
        let others = other.held.remove(place).unwrap_or_default();
        (*place, tags.iter().copied().filter(|tag| others.contains(tag)).collect())
    };
    Some(State { held: known.held.iter().map(common).collect(), next: known.next })
}
