//! What must hold for one side to refine the other.

use super::lanes::{Symbol, Symbols};
use super::terms::{Side, Term};
use super::world::{Access, Flow, Obstacle};
use crate::eval::exact::Bits;
use rustc_hash::FxHashSet;

/// For all inputs and all choices of the target, the source has choices under which it is excused or it holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Demand<'a> {
    /// Set where the source has undefined behaviour, or nothing is asked for another reason.
    pub excuse: Term<'a>,
    pub holds: Term<'a>,
    /// Terms of the source, each with one of the target that it had best be equal to.
    pub wishes: [(Term<'a>, Term<'a>); 2],
}

impl<'a> Demand<'a> {
    pub fn whole(self) -> Term<'a> {
        self.excuse | self.holds
    }
}

#[derive(Default)]
pub struct Claim<'a> {
    pub demands: Vec<Demand<'a>>,
    known: FxHashSet<Demand<'a>>,
}

impl<'a> Claim<'a> {
    fn add(&mut self, demand: Demand<'a>) {
        if !demand.whole().is_all_ones() && self.known.insert(demand) {
            self.demands.push(demand);
        }
    }

    /// Poison in the source allows anything. Otherwise the target has the same bits, and is no poison.
    pub fn demand_lane(&mut self, excuse: Term<'a>, source: Symbol<'a>, target: Symbol<'a>) {
        let is_poison_passed_on = source.poison == target.poison;
        let same = source.bits.equals(target.bits);
        let holds = source.poison | if is_poison_passed_on { same } else { !target.poison & same };
        self.add(Demand { excuse, holds, wishes: [(source.bits, target.bits), (source.poison, target.poison)] });
    }

    pub fn demand_same(&mut self, excuse: Term<'a>, source: Term<'a>, target: Term<'a>) {
        self.demand_lane(excuse, Symbol::plain(source), Symbol::plain(target));
    }

    /// The two have one size, and are compared in the source's lanes.
    pub fn demand_value(&mut self, excuse: Term<'a>, source: &Symbols<'a>, target: &Symbols<'a>) {
        debug_assert_eq!(excuse.terms.side.get(), Side::Target, "bits that the target lacks are its own choice");
        for (&before, after) in source.cells.iter().zip(target.reinterpret(source.ty).cells) {
            self.demand_lane(excuse, before, after);
        }
    }

    pub fn demand_values(&mut self, excuse: Term<'a>, source: &[Symbols<'a>], target: &[Symbols<'a>]) {
        source.iter().zip(target).for_each(|(before, after)| self.demand_value(excuse, before, after));
    }

    /// The target has undefined behaviour only where the source has.
    pub fn demand_defined(&mut self, source: Term<'a>, target: Term<'a>) {
        let shared: FxHashSet<Term> = source.alternatives().into_iter().collect();
        for cause in target.alternatives().into_iter().filter(|cause| !shared.contains(cause)) {
            self.add(Demand { excuse: source, holds: !cause, wishes: [(source, target); 2] });
        }
    }

    /// The target touches no byte that the source leaves alone, since it might not be there.
    pub fn demand_accesses(&mut self, excuse: Term<'a>, source: &[Access<'a>], target: &[Access<'a>]) {
        let same: FxHashSet<_> = source.iter().map(|access| (access.when, access.address)).collect();
        for new in target.iter().filter(|new| !same.contains(&(new.when, new.address))) {
            let is_touched = excuse.terms.any(source.iter().map(|old| old.when & old.address.equals(new.address)));
            self.demand_same(excuse | !new.when, is_touched, new.when);
        }
    }

    /// Two nodes give or return the same, or go the same way.
    pub fn demand_flow(&mut self, excuse: Term<'a>, source: &Flow<'a>, target: &Flow<'a>) -> Result<(), Obstacle> {
        match (source, target) {
            (Flow::Gives(old), Flow::Gives(new)) => self.demand_values(excuse, old, new),
            (Flow::Returns(old), Flow::Returns(new)) if old.len() == new.len() => self.demand_values(excuse, old, new),
            (Flow::Goes(old), Flow::Goes(new)) => {
                for &(block, _) in old.iter().chain(new) {
                    let [before, after] = [old, new]
                        .map(|edges| excuse.terms.any(edges.iter().filter(|edge| edge.0 == block).map(|edge| edge.1)));
                    self.demand_same(excuse, before, after);
                }
            }
            _ => return Err("a block ends in another way".into()),
        }
        Ok(())
    }
}
