//! The exhaustive part of the search: sequences of one instruction, and of one after one on each operand.

use super::masks::{Packed, bytes_of_source};
use super::moves::{Index, Input, Move, Moves};
use super::ranking::{NEVER, Ranking};
use super::{Context, Plan, Step, UNIT};
use crate::graph::{ANY_BYTE, ByteMask, ZERO_BYTE, source_of};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// What a target can do beyond the shuffles in its table.
#[derive(Clone, Copy)]
pub struct Abilities {
    /// The mnemonics of its byte lookup, which also clears bytes, and of any that crosses between halves.
    pub lookup_names: [&'static str; 2],
    /// What a lookup in one register and in two costs, with its indices.
    pub lookup_costs: [Option<u32>; 2],
    /// What it costs to get an `and` mask into a register.
    pub mask_cost: fn(&ByteMask) -> u32,
    /// A lookup leaves its result in the register of its table.
    pub lookup_overwrites: bool,
    /// An `and` leaves its result in the register of its first operand.
    pub and_overwrites: bool,
    /// An `or` leaves its result in the register of its first operand.
    pub or_overwrites: bool,
    /// One instruction takes each bit from either of two registers, as a mask says.
    pub has_pick: bool,
    /// A plan pays for copying a source that is needed afterwards, and for loading one that it cannot read in memory.
    pub prices_copies: bool,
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

impl Effort {
    /// Enough for a plan of fewer than `limit` instructions.
    pub fn for_limit(limit: u32) -> Self {
        match limit {
            ..=2 => Self::One,
            3 => Self::Two,
            _ => Self::Full,
        }
    }

    /// The greatest limit for which it is enough.
    pub fn limit(self) -> u32 {
        match self {
            Self::One => 2,
            Self::Two => 3,
            Self::Full => u32::MAX,
        }
    }
}

/// How many answers of the index are kept.
const REMEMBERED: usize = 2048;

type Question = (Packed, u32);
pub type Plans = Arc<[Arc<Plan>]>;
pub(super) type Memo<K, V> = RefCell<FxHashMap<K, V>>;

pub struct Planner {
    pub abilities: Abilities,
    pub(super) moves: &'static Moves,
    sources: [Arc<Plan>; 2],
    zero: Arc<Plan>,
    anything: Arc<Plan>,
    /// An answer serves only its own limit, so that no plan depends on which functions came before.
    best: Memo<(Goal, u32), Option<Arc<Plan>>>,
    ranked: Memo<(Goal, Context, u32), Plans>,
    /// Whether one move gives a goal with these known zeros. A newer answer pushes out an older one.
    in_index: Vec<Cell<Option<(Question, bool)>>>,
}

impl Goal {
    pub(super) fn with(self, mask: ByteMask) -> Self {
        Self { mask, ..self }
    }

    pub(super) fn reads(&self, source: usize) -> bool {
        Packed::of(&self.mask).reads(source)
    }

    pub(super) fn first_source(&self) -> usize {
        usize::from(!self.reads(0))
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
        if packed.reads(1 - source) || !packed.is_in_place() {
            return false;
        }
        packed.zeros() & !bytes_of_source(self.zeros, source) == 0
    }
}

/// The mask of the `and` that clears what a goal wants to be zero.
fn kept(goal: &ByteMask) -> ByteMask {
    goal.map(|byte| if byte < ZERO_BYTE { 0 } else { byte })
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
        let context =
            if self.abilities.prices_copies { context } else { Context { home: context.home, ..Context::default() } };
        if let Some(plans) = self.ranked.borrow().get(&(goal, context, limit)) {
            return plans.clone();
        }
        let ranking = self.search(goal, Effort::for_limit(limit), Ranking::to_show(context, limit));
        let plans: Plans = ranking.into_plans().collect();
        self.ranked.borrow_mut().insert((goal, context, limit), plans.clone());
        plans
    }

    pub(super) fn solve(&self, goal: Goal, effort: Effort) -> Option<Arc<Plan>> {
        self.solve_within(goal, effort.limit())
    }

    /// The best plan for a part of what `ranking` is about, if it may be of use once so many instructions are `spent`.
    pub(super) fn solve_part(&self, goal: Goal, effort: Effort, spent: u32, ranking: &Ranking) -> Option<Arc<Plan>> {
        self.solve_within(goal, ranking.limit_after(spent).clamp(Effort::One.limit(), effort.limit()))
    }

    /// A plan of `limit` instructions or more may be missed.
    fn solve_within(&self, goal: Goal, limit: u32) -> Option<Arc<Plan>> {
        if let Some(plan) = self.trivial(goal) {
            return Some(plan);
        }
        // Known zeros matter only to a goal that wants some.
        let goal = if goal.has_zeros() { goal } else { Goal { zeros: 0, ..goal } };
        if let Some(plan) = self.best.borrow().get(&(goal, limit)) {
            return plan.clone();
        }
        let ranking = match Effort::for_limit(limit) {
            Effort::Full => {
                let mut ranking = Ranking::of_best(limit);
                if let Some(short) = self.solve(goal, Effort::Two) {
                    ranking.offer(short);
                }
                self.split(goal, &mut ranking);
                ranking
            }
            effort => self.search(goal, effort, Ranking::of_best(u32::MAX)),
        };
        let plan = ranking.into_plans().next();
        self.best.borrow_mut().insert((goal, limit), plan.clone());
        plan
    }

    fn search(&self, goal: Goal, effort: Effort, mut ranking: Ranking) -> Ranking {
        if let Some(plan) = self.trivial(goal) {
            ranking.offer(plan);
            return ranking;
        }
        self.one_instruction(goal, &mut ranking);
        if effort >= Effort::Two && ranking.could_use(2) {
            self.two_instructions(goal, &mut ranking);
        }
        if effort == Effort::Full {
            self.split(goal, &mut ranking);
        }
        ranking
    }

    pub(super) fn trivial(&self, goal: Goal) -> Option<Arc<Plan>> {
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
        let mask = kept(goal);
        Plan::new(Step::Keep([mask; 2]), vec![plan], self.abilities.and_overwrites, self.masking_cost(&mask))
    }

    /// A goal that moves no byte, as a bitwise pick between the sources.
    fn picked(&self, goal: &ByteMask) -> Arc<Plan> {
        let mask = goal.map(|byte| match byte {
            ANY_BYTE => ANY_BYTE,
            _ if source_of(byte).0 == 0 => 0,
            _ => ZERO_BYTE,
        });
        Plan::new(Step::Pick([mask; 2]), self.sources.to_vec(), false, self.masking_cost(&mask))
    }

    /// The cost of one bitwise instruction and its mask.
    pub(super) fn masking_cost(&self, mask: &ByteMask) -> u32 {
        UNIT + 2 + (self.abilities.mask_cost)(mask)
    }

    /// The index to look a goal up in, with the goal in that index's terms, and its source if it has only one.
    pub(super) fn indexed(&self, goal: Goal) -> (&Index, Goal, Option<usize>) {
        if goal.is_binary() {
            return (&self.moves.binary, goal, None);
        }
        let source = usize::from(goal.reads(1));
        let mask = Packed::of(&goal.mask).of_first_source();
        let zeros = bytes_of_source(goal.zeros, source).into();
        (&self.moves.unary, Goal { mask, zeros, ..goal }, Some(source))
    }

    /// A cost that no plan for the goal is below. It makes no plan, and spares most goals a search.
    pub(super) fn least(&self, goal: Goal, effort: Effort) -> u32 {
        if Packed::of(&goal.mask).is_in_place() {
            return if goal.is_source(0) || goal.is_source(1) { 0 } else { UNIT };
        }
        if self.is_one_move(goal) {
            return UNIT;
        }
        let lookup = self.abilities.lookup_costs[usize::from(goal.is_binary())].unwrap_or(NEVER);
        if effort == Effort::One { lookup } else { lookup.min(2 * UNIT) }
    }

    #[inline(always)]
    fn is_one_move(&self, goal: Goal) -> bool {
        let packed = Packed::of(&goal.mask);
        let question = (packed, if packed.zeros() == 0 { 0 } else { goal.zeros });
        let slot = &self.in_index[packed.slot(REMEMBERED)];
        if let Some((known, found)) = slot.get()
            && known == question
        {
            return found;
        }
        let (index, own, _) = self.indexed(goal);
        let found = index.find(&own.mask, own.zeros, &mut |_, _| true);
        slot.set(Some((question, found)));
        found
    }

    fn one_instruction(&self, goal: Goal, ranking: &mut Ranking) {
        let (index, own, only) = self.indexed(goal);
        self.one_move(index, own, only, ranking);
        if let Some(source) = only
            && goal.without_zeros().is_source(source)
        {
            ranking.offer(self.cleared(self.sources[source].clone(), &goal.mask));
        }
        let is_binary = only.is_none();
        if is_binary && self.abilities.has_pick && !goal.has_zeros() && Packed::of(&goal.mask).is_in_place() {
            ranking.offer(self.picked(&goal.mask));
        }
        if let Some(cost) = self.abilities.lookup_costs[usize::from(is_binary)]
            && ranking.has_room(cost)
        {
            let tables = match only {
                Some(source) => vec![self.sources[source].clone()],
                None => self.sources.to_vec(),
            };
            ranking.offer(Plan::new(Step::Lookup([own.mask; 2]), tables, self.abilities.lookup_overwrites, cost));
        }
    }

    /// Offers the moves that give a goal, which is as [`Self::indexed`] gives it.
    fn one_move(&self, index: &Index, goal: Goal, only: Option<usize>, ranking: &mut Ranking) {
        let mut last = None;
        index.find(&goal.mask, goal.zeros, &mut |number, inputs| {
            let each = &self.moves.all[number as usize];
            let Step::Shuffle(instruction, _) = each.step else { return false };
            // Of one instruction's immediates that fit, the first will do.
            let is_first = last != Some((instruction, inputs));
            last = Some((instruction, inputs));
            if is_first && ranking.has_room(each.cost(goal.float)) {
                let operands = inputs.map(|input| self.input(input.reading(only)));
                ranking.offer(self.apply(each, goal.float, operands));
            }
            false
        });
    }

    fn two_instructions(&self, goal: Goal, ranking: &mut Ranking) {
        self.ending_in(goal, &|_| true, Effort::One, ranking);
        self.clearing_last(goal, Effort::One, ranking);
    }

    /// Offers the plan that moves the bytes first, and makes the zeros with an `and`.
    pub(super) fn clearing_last(&self, goal: Goal, effort: Effort, ranking: &mut Ranking) {
        if !goal.has_zeros() {
            return;
        }
        let spent = self.masking_cost(&kept(&goal.mask)) / UNIT;
        if let Some(plan) = self.solve_part(goal.without_zeros(), effort, spent, ranking) {
            ranking.offer(self.cleared(plan, &goal.mask));
        }
    }
}
