//! The exhaustive part of the search: sequences of one instruction, and of one after one on each operand.

use super::moves::{Input, Move, Moves, bytes_read, places};
use super::{Context, Plan, Step, UNIT};
use crate::graph::{ANY_BYTE, ByteMask, ZERO_BYTE, widest_lanes};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::sync::Arc;

/// What a target can do beyond the shuffles in its table.
pub struct Abilities {
    /// The mnemonic of its byte lookup, which also clears bytes.
    pub lookup_name: &'static str,
    /// What a lookup in one register and in two costs, with its indices.
    pub lookup_costs: [Option<u32>; 2],
    /// What it costs to get an `and` mask into a register.
    pub mask_cost: fn(&ByteMask) -> u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub mask: ByteMask,
    /// The bytes of the sources that are known to be zero.
    pub zeros: u32,
    /// Instructions of the floating-point domain are preferred.
    pub float: bool,
}

/// How hard to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Effort {
    One,
    Two,
    Full,
}

/// Plans that differ by less than this are as good as each other. It is less than the price of changing domains.
const TIE: u32 = 4;

type Plans = Arc<[Arc<Plan>]>;
type Memo<K, V> = RefCell<FxHashMap<K, V>>;

pub struct Planner {
    pub abilities: Abilities,
    pub(super) moves: &'static Moves,
    sources: [Arc<Plan>; 2],
    zero: Arc<Plan>,
    anything: Arc<Plan>,
    best: Memo<(Goal, Effort), Option<Arc<Plan>>>,
    ranked: Memo<(Goal, Context, Effort), Plans>,
}

/// The best plans found so far for one goal, cheapest first.
pub(super) struct Ranking {
    context: Context,
    keep: usize,
    plans: Vec<(u32, Arc<Plan>)>,
}

impl Ranking {
    pub fn offer(&mut self, plan: Arc<Plan>) {
        if self.plans.len() == self.keep && self.plans.iter().all(|known| known.0 <= plan.cost) {
            return;
        }
        let total = plan.total(self.context);
        if self.plans.iter().all(|known| known.0 != total) {
            self.plans.insert(self.plans.partition_point(|known| known.0 < total), (total, plan));
            self.plans.truncate(self.keep);
        }
    }

    /// The total of the best plan so far.
    fn bound(&self) -> u32 {
        self.plans.first().map_or(u32::MAX, |best| best.0)
    }

    /// Whether a plan of so many instructions could be the best.
    pub fn could_use(&self, instructions: u32) -> bool {
        self.plans.first().is_none_or(|best| best.0 / UNIT > instructions)
    }
}

impl Goal {
    pub(super) fn with(self, mask: ByteMask) -> Self {
        Self { mask, ..self }
    }

    pub(super) fn reads(&self, source: usize) -> bool {
        self.mask.iter().any(|&byte| usize::from(byte / 16) == source)
    }

    pub(super) fn is_binary(&self) -> bool {
        self.reads(0) && self.reads(1)
    }

    pub(super) fn has_zeros(&self) -> bool {
        self.mask.contains(&ZERO_BYTE)
    }

    /// It takes no instruction.
    fn is_given(&self) -> bool {
        self.is_source(0) || self.is_source(1)
    }

    fn is_source(&self, source: usize) -> bool {
        let own = |(place, &byte): (usize, &u8)| match byte {
            ANY_BYTE => true,
            ZERO_BYTE => self.zeros >> (16 * source + place) & 1 != 0,
            _ => usize::from(byte) == 16 * source + place,
        };
        self.mask.iter().enumerate().all(own)
    }
}

impl Planner {
    pub fn new(moves: &'static Moves, abilities: Abilities) -> Self {
        let sources = [0, 1].map(|source| Plan::leaf(Step::Source(source), 0));
        Self {
            abilities,
            moves,
            sources,
            zero: Plan::leaf(Step::Zero, UNIT),
            anything: Plan::leaf(Step::Anything, 0),
            best: Memo::default(),
            ranked: Memo::default(),
        }
    }

    /// The best few plans, cheapest first. There is one for every goal, unless it must have fewer than `limit`
    /// instructions, in which case the search may stop early.
    pub fn plans(&self, goal: Goal, context: Context, limit: u32) -> Plans {
        let effort = match limit {
            ..=2 => Effort::One,
            3 => Effort::Two,
            _ => Effort::Full,
        };
        let context =
            if self.moves.two_address { context } else { Context { home: context.home, ..Context::default() } };
        if let Some(plans) = self.ranked.borrow().get(&(goal, context, effort)) {
            return plans.clone();
        }
        let plans: Plans = self.search(goal, effort, context, 4).plans.into_iter().map(|(_, plan)| plan).collect();
        self.ranked.borrow_mut().insert((goal, context, effort), plans.clone());
        plans
    }

    pub(super) fn solve(&self, goal: Goal, effort: Effort) -> Option<Arc<Plan>> {
        if let Some(plan) = self.trivial(goal) {
            return Some(plan);
        }
        // Known zeros matter only to a goal that wants some.
        let goal = if goal.has_zeros() { goal } else { Goal { zeros: 0, ..goal } };
        if let Some(plan) = self.best.borrow().get(&(goal, effort)) {
            return plan.clone();
        }
        let plan = self.search(goal, effort, Context::default(), 1).plans.pop().map(|(_, plan)| plan);
        self.best.borrow_mut().insert((goal, effort), plan.clone());
        plan
    }

    fn search(&self, goal: Goal, effort: Effort, context: Context, keep: usize) -> Ranking {
        let mut ranking = Ranking { context, keep, plans: Vec::new() };
        if let Some(plan) = self.trivial(goal) {
            ranking.offer(plan);
            return ranking;
        }
        self.one_instruction(goal, &mut ranking);
        if effort >= Effort::Two && ranking.could_use(2) {
            self.two_instructions(goal, &mut ranking);
        }
        if effort == Effort::Full && ranking.could_use(3) {
            self.split(goal, &mut ranking);
        }
        ranking
    }

    fn trivial(&self, goal: Goal) -> Option<Arc<Plan>> {
        match (goal.reads(0) || goal.reads(1), goal.has_zeros()) {
            (false, false) => Some(self.anything.clone()),
            (false, true) => Some(self.zero.clone()),
            _ => (0..2).find(|&source| goal.is_source(source)).map(|source| self.sources[source].clone()),
        }
    }

    pub(super) fn input(&self, input: Input) -> Arc<Plan> {
        match input {
            Input::Source(source) => self.sources[source].clone(),
            Input::Zero => self.zero.clone(),
            // Overwriting any register needs no copy, but waits for whatever was there.
            Input::Anything => Plan::leaf(Step::Anything, 3),
        }
    }

    pub(super) fn apply(&self, each: &Move, float: bool, [a, b]: [Arc<Plan>; 2]) -> Arc<Plan> {
        let operands = match (&a.step, &b.step) {
            _ if each.inputs == 1 => vec![a],
            (Step::Anything, _) if a.cost == 0 => vec![b.clone(), b],
            (_, Step::Anything) => vec![a.clone(), a],
            _ => vec![a, b],
        };
        Plan::new(each.step.clone(), operands, each.tied, each.cost(float))
    }

    /// `plan`, with the bytes cleared that `goal` wants to be zero.
    pub(super) fn cleared(&self, plan: Arc<Plan>, goal: &ByteMask) -> Arc<Plan> {
        let mask = goal.map(|byte| if byte < ZERO_BYTE { 0 } else { byte });
        Plan::new(Step::Keep(mask), vec![plan], self.moves.two_address, UNIT + 2 + (self.abilities.mask_cost)(&mask))
    }

    fn one_instruction(&self, goal: Goal, ranking: &mut Ranking) {
        // The index of unary moves speaks of source 0.
        let only = (!goal.is_binary()).then(|| usize::from(goal.reads(1)));
        let (index, mask, zeros) = match only {
            Some(source) => (
                &self.moves.unary,
                goal.mask.map(|byte| if byte < ZERO_BYTE { byte % 16 } else { byte }),
                goal.zeros >> (16 * source) & 0xffff,
            ),
            None => (&self.moves.binary, goal.mask, goal.zeros),
        };
        let mut last = None;
        for (number, inputs) in index.find(mask, zeros) {
            let each = &self.moves.all[number as usize];
            // Of one instruction's immediates that fit, the first will do.
            let Step::Shuffle(instruction, _) = each.step else { continue };
            if last.replace((instruction, inputs)) != Some((instruction, inputs))
                && (ranking.keep > 1 || each.cost(goal.float) < ranking.bound())
            {
                let own = |input| {
                    if let (Input::Source(_), Some(source)) = (input, only) { Input::Source(source) } else { input }
                };
                ranking.offer(self.apply(each, goal.float, inputs.map(|input| self.input(own(input)))));
            }
        }
        let without_zeros = goal.with(goal.mask.map(|byte| if byte == ZERO_BYTE { ANY_BYTE } else { byte }));
        if let Some(source) = only.filter(|&source| without_zeros.is_source(source)) {
            ranking.offer(self.cleared(self.sources[source].clone(), &goal.mask));
        }
        if only.is_none()
            && !self.moves.two_address
            && (0..).zip(mask).all(|(place, byte)| byte == ANY_BYTE || (byte < ZERO_BYTE && byte % 16 == place))
        {
            let mask = mask.map(|byte| [0, ZERO_BYTE, ANY_BYTE][usize::from(byte / 16)]);
            ranking.offer(Plan::new(
                Step::Pick(mask),
                self.sources.to_vec(),
                false,
                UNIT + 2 + (self.abilities.mask_cost)(&mask),
            ));
        }
        if let Some(cost) = self.abilities.lookup_costs[usize::from(only.is_none())]
            .filter(|&cost| ranking.keep > 1 || cost < ranking.bound())
        {
            let tables = only.map_or(self.sources.to_vec(), |source| vec![self.sources[source].clone()]);
            ranking.offer(Plan::new(Step::Lookup(mask), tables, self.moves.two_address, cost));
        }
    }

    fn two_instructions(&self, goal: Goal, ranking: &mut Ranking) {
        self.ending_in(goal, |_| true, Effort::One, ranking);
        if goal.has_zeros() {
            let rest = goal.with(goal.mask.map(|byte| if byte == ZERO_BYTE { ANY_BYTE } else { byte }));
            self.solve(rest, Effort::One).into_iter().for_each(|plan| ranking.offer(self.cleared(plan, &goal.mask)));
        }
    }

    /// Offers the plans that end in one move which `wanted` allows, given what its operands must be.
    pub(super) fn ending_in(
        &self,
        goal: Goal,
        wanted: impl Fn(&[Goal; 2]) -> bool,
        effort: Effort,
        ranking: &mut Ranking,
    ) {
        // A move of narrower lanes would only make the operands' goals harder.
        let width = widest_lanes(&goal.mask).min(4);
        let mut seen = FxHashSet::default();
        // A move cannot fill a place that it clears, or give more different bytes than it reads.
        let (filled, distinct) = (places(&goal.mask, |byte| byte < ZERO_BYTE), bytes_read(&goal.mask).count_ones());
        for each in self.moves.all.iter().filter(|each| {
            each.width >= width
                && each.cleared & filled == 0
                && each.reads.count_ones() >= distinct
                && (!each.is_common || effort == Effort::One || each.is_blend)
        }) {
            // Something must come before the move, or it would have been found alone.
            let own = each.cost(goal.float);
            if own + UNIT + TIE >= ranking.bound() {
                continue;
            }
            let Some(operands) = each.pull_back(&goal.mask) else { continue };
            let goals = operands.map(|mask| goal.with(mask));
            if operands.contains(&goal.mask)
                || !wanted(&goals)
                || !seen.insert((operands.map(u128::from_le_bytes), each.tied, own))
            {
                continue;
            }
            // One value may serve as both operands.
            let both: ByteMask = std::array::from_fn(|byte| operands[0][byte].min(operands[1][byte]));
            let agree = operands
                .iter()
                .all(|mask| mask.iter().zip(both).all(|(&own, merged)| own == ANY_BYTE || own == merged));
            if agree
                && !operands.contains(&both)
                && both != goal.mask
                && wanted(&[goal.with(both); 2])
                && let Some(plan) = self.solve(goal.with(both), effort)
            {
                ranking.offer(self.apply(each, goal.float, [plan.clone(), plan]));
            }
            let least = goals.map(|goal| if goal.is_given() { 0 } else { UNIT });
            let pays = |so_far: u32| own + so_far + TIE < ranking.bound();
            let Some(first) = pays(least[0] + least[1])
                .then(|| self.solve(goals[0], effort))
                .flatten()
                .filter(|first| pays(first.cost + least[1]))
            else {
                continue;
            };
            if let Some(second) = self.solve(goals[1], effort).filter(|second| pays(first.cost + second.cost)) {
                ranking.offer(self.apply(each, goal.float, [first, second]));
            }
        }
    }
}
