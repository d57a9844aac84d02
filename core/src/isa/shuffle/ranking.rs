//! The best plans of one search, and the bound that they set on the rest of it.

use super::{Context, Plan, UNIT};
use std::sync::Arc;

/// Plans that differ by less than this are as good as each other. It is less than the price of changing domains.
const TIE: u32 = 4;

/// More than any plan costs.
pub const NEVER: u32 = 1 << 20;

/// How many plans are kept for a goal that a rule asks about: the best, and some that lost.
const SHOWN: usize = 4;

/// The best plans found so far for one goal, cheapest first.
pub struct Ranking {
    context: Context,
    keep: usize,
    /// A plan that costs this much is of no use, so the search need not look for it.
    ceiling: u32,
    plans: Vec<(u32, Arc<Plan>)>,
}

impl Ranking {
    /// For a goal that another plan needs in fewer than `limit` instructions.
    pub fn of_best(limit: u32) -> Self {
        Self { keep: 1, ..Self::to_show(Context::default(), limit) }
    }

    /// For a goal that a rule asks about, to which only fewer than `limit` instructions are of use.
    pub fn to_show(context: Context, limit: u32) -> Self {
        Self { context, keep: SHOWN, ceiling: limit.saturating_mul(UNIT).min(NEVER), plans: Vec::new() }
    }

    pub fn into_plans(self) -> impl Iterator<Item = Arc<Plan>> {
        self.plans.into_iter().map(|(_, plan)| plan)
    }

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
    pub fn has_room(&self, cost: u32) -> bool {
        cost < self.plans.get(self.keep - 1).map_or(NEVER, |worst| worst.0)
    }

    /// The rest of a plan that has `spent` so many instructions must have fewer than this, for the plan to be kept.
    pub fn limit_after(&self, spent: u32) -> u32 {
        match self.plans.get(self.keep - 1).map_or(NEVER, |worst| worst.0).min(self.ceiling) {
            NEVER => u32::MAX,
            room => (room / UNIT).saturating_sub(spent),
        }
    }

    /// What a plan must cost less than, to be the best.
    fn bound(&self) -> u32 {
        self.plans.first().map_or(NEVER, |best| best.0).min(self.ceiling)
    }

    /// Whether a plan of this cost would be better than the best so far, by more than a tie.
    #[inline(always)]
    pub fn is_beaten_by(&self, cost: u32) -> bool {
        cost + TIE < self.bound()
    }

    /// Whether a plan of so many instructions could be the best.
    pub fn could_use(&self, instructions: u32) -> bool {
        self.bound() / UNIT > instructions
    }
}
