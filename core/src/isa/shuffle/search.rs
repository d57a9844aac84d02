//! The exhaustive part of the search: sequences of one instruction, and of one after one on each operand.

use super::masks::{Packed, Places};
use super::moves::{Index, Input, Move, Moves, Needs};
use super::{Context, Plan, Step, UNIT};
use crate::graph::{ANY_BYTE, ByteMask, ZERO_BYTE};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};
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

/// More than any plan costs.
const NEVER: u32 = 1 << 20;

/// How many answers of the index are kept.
const REMEMBERED: usize = 2048;

type Question = (Packed, u32);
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
    /// Whether one move gives a goal with these known zeros. A newer answer pushes out an older one.
    in_index: Vec<Cell<Option<(Question, bool)>>>,
}

/// The best plans found so far for one goal, cheapest first.
pub(super) struct Ranking {
    context: Context,
    keep: usize,
    plans: Vec<(u32, Arc<Plan>)>,
}

impl Ranking {
    pub fn offer(&mut self, plan: Arc<Plan>) {
        if !self.has_room(plan.cost) {
            return;
        }
        let total = plan.total(self.context);
        if self.plans.iter().all(|known| known.0 != total) {
            self.plans.insert(self.plans.partition_point(|known| known.0 < total), (total, plan));
            self.plans.truncate(self.keep);
        }
    }

    /// Whether a plan of this cost could be among those that are kept.
    fn has_room(&self, cost: u32) -> bool {
        cost < self.plans.get(self.keep - 1).map_or(NEVER, |worst| worst.0)
    }

    /// The total of the best plan so far.
    fn bound(&self) -> u32 {
        self.plans.first().map_or(NEVER, |best| best.0)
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
        Packed::of(&self.mask).reads(source)
    }

    pub(super) fn is_binary(&self) -> bool {
        self.reads(0) && self.reads(1)
    }

    pub(super) fn has_zeros(&self) -> bool {
        Packed::of(&self.mask).zeros() != 0
    }

    pub(super) fn without_zeros(self) -> Self {
        self.with(Packed::of(&self.mask).without_zeros())
    }

    fn is_source(&self, source: usize) -> bool {
        let packed = Packed::of(&self.mask);
        !packed.reads(1 - source)
            && packed.is_in_place()
            && u32::from(packed.zeros()) & !(self.zeros >> (16 * source)) == 0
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
            in_index: vec![Cell::new(None); REMEMBERED],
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

    /// The index to look a goal up in, with the goal in that index's terms, and its source if it has only one.
    fn indexed(&self, goal: Goal) -> (&Index, Goal, Option<usize>) {
        if goal.is_binary() {
            return (&self.moves.binary, goal, None);
        }
        let source = usize::from(goal.reads(1));
        let (mask, zeros) = (Packed::of(&goal.mask).of_first_source(), goal.zeros >> (16 * source) & 0xffff);
        (&self.moves.unary, Goal { mask, zeros, ..goal }, Some(source))
    }

    /// A cost that no plan for the goal is below. It makes no plan, and spares most goals a search.
    fn least(&self, goal: Goal, effort: Effort) -> u32 {
        if Packed::of(&goal.mask).is_in_place() {
            return if goal.is_source(0) || goal.is_source(1) { 0 } else { UNIT };
        }
        let packed = Packed::of(&goal.mask);
        let key = (packed, if packed.zeros() == 0 { 0 } else { goal.zeros });
        let slot = &self.in_index[packed.slot(REMEMBERED)];
        let found = match slot.get() {
            Some((known, found)) if known == key => found,
            _ => {
                let (index, own, _) = self.indexed(goal);
                let found = index.find(&own.mask, own.zeros, &mut |_, _| true);
                slot.set(Some((key, found)));
                found
            }
        };
        if found {
            return UNIT;
        }
        let lookup = self.abilities.lookup_costs[usize::from(goal.is_binary())].unwrap_or(NEVER);
        if effort == Effort::One { lookup } else { lookup.min(2 * UNIT) }
    }

    fn one_instruction(&self, goal: Goal, ranking: &mut Ranking) {
        let (index, Goal { mask, zeros, .. }, only) = self.indexed(goal);
        let mut last = None;
        index.find(&mask, zeros, &mut |number, inputs| {
            let each = &self.moves.all[number as usize];
            // Of one instruction's immediates that fit, the first will do.
            if let Step::Shuffle(instruction, _) = each.step
                && last.replace((instruction, inputs)) != Some((instruction, inputs))
                && ranking.has_room(each.cost(goal.float))
            {
                let own = |input| {
                    if let (Input::Source(_), Some(source)) = (input, only) { Input::Source(source) } else { input }
                };
                ranking.offer(self.apply(each, goal.float, [self.input(own(inputs[0])), self.input(own(inputs[1]))]));
            }
            false
        });
        let without_zeros = goal.without_zeros();
        if let Some(source) = only.filter(|&source| without_zeros.is_source(source)) {
            ranking.offer(self.cleared(self.sources[source].clone(), &goal.mask));
        }
        if only.is_none() && !self.moves.two_address && !goal.has_zeros() && Packed::of(&mask).is_in_place() {
            let mask = mask.map(|byte| [0, ZERO_BYTE, ANY_BYTE][usize::from(byte / 16)]);
            ranking.offer(Plan::new(
                Step::Pick(mask),
                self.sources.to_vec(),
                false,
                UNIT + 2 + (self.abilities.mask_cost)(&mask),
            ));
        }
        if let Some(cost) =
            self.abilities.lookup_costs[usize::from(only.is_none())].filter(|&cost| ranking.has_room(cost))
        {
            let tables = only.map_or(self.sources.to_vec(), |source| vec![self.sources[source].clone()]);
            ranking.offer(Plan::new(Step::Lookup(mask), tables, self.moves.two_address, cost));
        }
    }

    fn two_instructions(&self, goal: Goal, ranking: &mut Ranking) {
        self.ending_in(goal, &|_| true, Effort::One, ranking);
        if goal.has_zeros() {
            let rest = goal.without_zeros();
            self.solve(rest, Effort::One).into_iter().for_each(|plan| ranking.offer(self.cleared(plan, &goal.mask)));
        }
    }

    /// Offers the plans that end in one move, of whose operands' goals `wanted` allows each.
    pub(super) fn ending_in(&self, goal: Goal, wanted: &dyn Fn(&Goal) -> bool, effort: Effort, ranking: &mut Ranking) {
        let (needs, mut seen) = (Needs::of(&goal.mask), FxHashSet::default());
        // Sets of places that no plan can fill, and so no operand of a blend that must fill them and more.
        let mut unfillable: Vec<Places> = Vec::new();
        for row in &self.moves.rows {
            let row = &self.moves.all[row.clone()];
            let (own, only_blends) = (row[0].cost(goal.float), row[0].is_common && effort != Effort::One);
            // Something must come before the move, or it would have been found alone.
            let is_hopeless = |ranking: &Ranking| own + UNIT + TIE >= ranking.bound();
            if is_hopeless(ranking) {
                continue;
            }
            for each in row {
                if (only_blends && !each.is_blend) || !each.meets(&needs) || each.is_redundant(&needs) {
                    continue;
                }
                if is_hopeless(ranking) {
                    break;
                }
                if each.is_blend && unfillable.iter().any(|&places| [0, places].contains(&(places & each.from_second)))
                {
                    continue;
                }
                let [a, b] = each.pull_back(&goal.mask);
                let (a, b) = (goal.with(a), goal.with(b));
                if a.mask == goal.mask || b.mask == goal.mask || !wanted(&a) || !wanted(&b) {
                    continue;
                }
                if each.is_blend && self.least(b, effort) == NEVER {
                    unfillable.push(!Packed::of(&b.mask).free());
                    continue;
                }
                // One value may serve as both operands.
                let key = (Packed::of(&a.mask), Packed::of(&b.mask), 2 * own + u32::from(each.tied));
                let is_binary = each.inputs == 2;
                let both = if is_binary { key.0.merged(key.1) } else { None };
                let both = both.filter(|both| *both != a.mask && *both != b.mask && *both != goal.mask);
                let both = both.map(|mask| goal.with(mask));
                let both = both.filter(|both| wanted(both) && ranking.has_room(own + self.least(*both, effort)));
                let pays = |ranking: &Ranking, so_far: u32| own + so_far + TIE < ranking.bound();
                let least_a = self.least(a, effort);
                let least_b = if is_binary && pays(ranking, least_a) { self.least(b, effort) } else { 0 };
                if !(both.is_some() || pays(ranking, least_a + least_b)) || !seen.insert(key) {
                    continue;
                }
                if let Some(plan) = both.and_then(|both| self.solve(both, effort)) {
                    ranking.offer(self.apply(each, goal.float, [plan.clone(), plan]));
                }
                if pays(ranking, least_a + least_b)
                    && let Some(first) = self.solve(a, effort).filter(|first| pays(ranking, first.cost + least_b))
                    && let Some(second) = self.solve(b, effort).filter(|second| pays(ranking, first.cost + second.cost))
                {
                    ranking.offer(self.apply(each, goal.float, [first, second]));
                }
            }
        }
    }
}
