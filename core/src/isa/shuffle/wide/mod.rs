//! The search for a shuffle of registers that have two halves.
//!
//! Most instructions do the same within each half, and [`Planner`] finds those. This search cuts a goal into such
//! shuffles, blends, and the few instructions that cross between the halves.

mod goal;
mod moves;
mod stages;

pub use goal::WideGoal;
pub use moves::WideMoves;

use super::moves::Input;
use super::ranking::Ranking;
use super::search::Memo;
use super::{Abilities, Context, Goal, Moves, Plan, Planner, Plans, Step, UNIT};
use crate::graph::Sorting;
use crate::graph::{ANY_BYTE, ByteMask, Pick, SEGMENT_BYTES, ZERO_BYTE, source_of};
use moves::WideMove;
use std::sync::Arc;

/// A lookup across the halves, with its indices. It is a little dearer than one within them, being slower.
const ACROSS_COST: u32 = 2 * UNIT + 8;

/// How many first instructions are followed up.
const OPENINGS: usize = 6;

pub struct WidePlanner {
    /// For registers of one segment, and for the low halves of wider ones.
    pub low: Planner,
    /// For what is the same in both halves.
    repeated: Planner,
    moves: &'static WideMoves,
    best: Memo<WideGoal, Option<Arc<Plan>>>,
    ranked: Memo<(WideGoal, u64, Context, u32), Plans>,
}

impl WidePlanner {
    pub fn new(low: &'static Moves, moves: &'static WideMoves, abilities: Abilities) -> Self {
        let [low, repeated] = [low, &moves.repeated].map(|moves| Planner::new(moves, abilities));
        Self { low, repeated, moves, best: Memo::default(), ranked: Memo::default() }
    }

    /// As [`Planner::plans`]. `zeros` has a bit for each byte of the sources that is known to be zero.
    pub fn plans(&self, goal: WideGoal, zeros: u64, context: Context, limit: u32) -> Plans {
        let question = (goal, zeros, context, limit);
        if let Some(plans) = self.ranked.borrow().get(&question) {
            return plans.clone();
        }
        let mut ranking = Ranking::to_show(context, limit);
        let with_known_zeros = Some(goal.taking_zeros(zeros)).filter(|&other| other != goal);
        for goal in with_known_zeros.into_iter().chain([goal]) {
            self.search(goal, context, limit, &mut ranking);
        }
        let plans: Plans = ranking.into_plans().collect();
        self.ranked.borrow_mut().insert(question, plans.clone());
        plans
    }

    fn solve(&self, goal: WideGoal) -> Option<Arc<Plan>> {
        if let Some(plan) = self.best.borrow().get(&goal) {
            return plan.clone();
        }
        let mut ranking = Ranking::of_best(u32::MAX);
        self.search(goal, Context::default(), u32::MAX, &mut ranking);
        let plan = ranking.into_plans().next();
        self.best.borrow_mut().insert(goal, plan.clone());
        plan
    }

    /// The best plan of at most one instruction, which may have a constant.
    fn at_once(&self, goal: WideGoal) -> Option<Arc<Plan>> {
        self.plans(goal, 0, Context::default(), 2).first().cloned()
    }

    /// A plan for a part of what `ranking` is about, unless it is of no use once so many instructions are `spent`.
    fn solve_rest(&self, goal: WideGoal, spent: u32, ranking: &Ranking) -> Option<Arc<Plan>> {
        match goal.as_input() {
            Some(input) => Some(self.low.input(input)),
            None if ranking.could_use(spent + 2) => self.solve(goal),
            None if ranking.could_use(spent + 1) => self.at_once(goal),
            None => None,
        }
    }

    fn search(&self, goal: WideGoal, context: Context, limit: u32, ranking: &mut Ranking) {
        if let Some(input) = goal.as_input() {
            return ranking.offer(self.low.input(input));
        }
        if let Some(mask) = goal.mask.repeated() {
            let is_low = goal.mask.picks().skip(SEGMENT_BYTES).all(|pick| pick == Pick::Nothing);
            let planner = if is_low { &self.low } else { &self.repeated };
            for plan in planner.plans(Goal { mask, zeros: 0, float: goal.float }, context, limit).iter().cloned() {
                ranking.offer(if is_low { Plan::new(Step::Low, vec![plan], false, 0) } else { plan });
            }
            if is_low {
                return;
            }
        }
        self.one_move(goal, ranking);
        self.one_with_constant(goal, ranking);
        let ways = [Self::in_stages, Self::ending_in, Self::opening_with, Self::in_parts];
        for way in ways {
            if ranking.could_use(2) {
                way(self, goal, ranking);
            }
        }
    }

    fn apply(&self, each: &WideMove, float: bool, [a, b]: [Arc<Plan>; 2]) -> Arc<Plan> {
        let operands = match (&a.step, &b.step) {
            _ if each.inputs == 1 => vec![a],
            (Step::Anything, _) => vec![b.clone(), b],
            (_, Step::Anything) => vec![a.clone(), a],
            _ => vec![a, b],
        };
        Plan::new(each.step.clone(), operands, false, each.cost(float))
    }

    fn one_move(&self, goal: WideGoal, ranking: &mut Ranking) {
        let (own, only) = goal.of_first_source();
        for (each, inputs) in self.moves.giving(&own.mask, only.is_none()) {
            let operands = inputs.map(|input| self.low.input(input.reading(only)));
            ranking.offer(self.apply(each, goal.float, operands));
        }
    }

    /// The instructions that a constant steers.
    fn one_with_constant(&self, goal: WideGoal, ranking: &mut Ranking) {
        let (own, only) = goal.of_first_source();
        let halves = [0, 1].map(|half| own.mask.half(half));
        let sources = |sources: &[usize]| sources.iter().map(|&source| self.low.input(Input::Source(source))).collect();
        let masking = self.low.masking_cost(&halves[0]);
        match only {
            Some(_) if goal.mask.crosses() && (goal.has_zeros() || goal.mask.widest_lanes() < 4) => {}
            Some(source) if goal.mask.crosses() => {
                ranking.offer(Plan::new(Step::Across(own.mask), sources(&[source]), false, ACROSS_COST));
            }
            Some(source) if goal.mask.is_in_place() => {
                ranking.offer(Plan::new(Step::Keep(halves.map(by_source)), sources(&[source]), false, masking));
            }
            Some(source) => {
                let Some(cost) = self.low.abilities.lookup_costs[0] else { return };
                ranking.offer(Plan::new(Step::Lookup(halves), sources(&[source]), false, cost));
            }
            None if goal.mask.is_in_place() && !goal.has_zeros() => {
                ranking.offer(Plan::new(Step::Pick(halves.map(by_source)), sources(&[0, 1]), false, masking));
            }
            None => {}
        }
    }

    /// Offers the plans that end in one move on easier goals.
    fn ending_in(&self, goal: WideGoal, ranking: &mut Ranking) {
        let level = goal.difficulty();
        let width = goal.mask.widest_lanes().min(4);
        for last in self.moves.endings().filter(|last| last.width >= width && last.may_ease(level)) {
            let Some(operands) = last.mask.pull_back(&goal.mask) else { continue };
            let operands = operands.map(|mask| goal.with(mask));
            if operands.iter().any(|operand| operand.difficulty() >= level) {
                continue;
            }
            let least = 1 + operands.iter().filter(|operand| operand.as_input().is_none()).count() as u32;
            if ranking.could_use(least)
                && let Some(a) = self.solve_rest(operands[0], least - 1, ranking)
                && let Some(b) = self.solve_rest(operands[1], 1 + a.cost / UNIT, ranking)
            {
                ranking.offer(self.apply(last, goal.float, [a, b]));
            }
        }
    }

    /// Offers the plans that begin with one move which gathers the bytes of both sources into one register.
    fn opening_with(&self, goal: WideGoal, ranking: &mut Ranking) {
        if goal.of_first_source().1.is_some() {
            return;
        }
        let mut openings = Vec::new();
        for (first, inputs, result) in self.moves.keeping(goal.bytes_read()) {
            let Some(rest) = goal.rebased(&[*result]) else { continue };
            if rest.difficulty() < goal.difficulty() && openings.iter().all(|&(_, _, known)| known != rest) {
                openings.push((first, inputs, rest));
            }
        }
        openings.order_by(|(.., rest)| rest.promise());
        for (first, inputs, rest) in openings.into_iter().take(OPENINGS) {
            let opening = self.apply(first, goal.float, inputs.map(|input| self.low.input(input)));
            self.offer_after(vec![opening], rest, ranking);
        }
    }

    /// Offers the best plan for `rest`, whose sources are what `before` gives.
    fn offer_after(&self, before: Vec<Arc<Plan>>, rest: WideGoal, ranking: &mut Ranking) {
        if let Some(Input::Source(source)) = rest.as_input() {
            return ranking.offer(before[source].clone());
        }
        let spent = before.iter().map(|plan| plan.cost).sum::<u32>() / UNIT;
        if let Some(plan) = self.solve_rest(rest, spent, ranking) {
            ranking.offer(Plan::then(before, plan));
        }
    }
}

/// 0 for the bytes of the first source, and `ZERO_BYTE` for zeros and those of the second.
fn by_source(mask: ByteMask) -> ByteMask {
    mask.map(|entry| match entry {
        ANY_BYTE => ANY_BYTE,
        _ if source_of(entry).0 == 0 => 0,
        _ => ZERO_BYTE,
    })
}
