//! The part of the search that picks a last instruction, and solves what its operands must be.

use super::masks::{Packed, Places};
use super::moves::{Move, Needs, Row};
use super::ranking::{NEVER, Ranking};
use super::reach::Reach;
use super::search::Effort;
use super::{Goal, Planner, UNIT};
use rustc_hash::FxHashSet;

/// One search for the plans that end in one move.
struct Ending<'a> {
    goal: Goal,
    /// Which goals the move's operands may have.
    wanted: &'a dyn Fn(&Goal) -> bool,
    effort: Effort,
    /// The operands' goals that have been tried, each with the move's cost and whether it is tied.
    seen: FxHashSet<(Packed, Packed, u32, bool)>,
    /// Sets of places that no plan can fill, and so no operand of a blend that must fill them and more.
    unfillable: Vec<Places>,
}

impl Ending<'_> {
    /// Whether a blend would ask its second operand for all of an unfillable set, or for none, which leaves it to
    /// the first.
    #[inline(always)]
    fn rules_out(&self, blend: &Move) -> bool {
        self.unfillable.iter().any(|&places| {
            let from_second = places & blend.from_second;
            from_second == 0 || from_second == places
        })
    }
}

impl Planner {
    /// Offers the plans that end in one move, of whose operands' goals `wanted` allows each.
    pub(super) fn ending_in(&self, goal: Goal, wanted: &dyn Fn(&Goal) -> bool, effort: Effort, ranking: &mut Ranking) {
        let needs = Needs::of(&goal.mask);
        let mut ending = Ending { goal, wanted, effort, seen: FxHashSet::default(), unfillable: Vec::new() };
        for Row { moves, reach } in &self.moves.rows {
            let row = &self.moves.all[moves.clone()];
            let cost = row[0].cost(goal.float);
            // Something must come before the move, or it would have been found alone.
            let mut least = cost + UNIT;
            if !ranking.is_beaten_by(least) {
                continue;
            }
            let only_blends = row[0].is_common && effort != Effort::One;
            if only_blends && row[0].inputs == 1 {
                continue;
            }
            if let Some(reach) = reach.as_ref().filter(|_| !only_blends) {
                let least_of = |operand| self.least_in_reach(goal.with(reach.part(&goal.mask, operand)), reach);
                least = least.max(cost + (0..row[0].inputs).map(least_of).sum::<u32>());
            }
            for each in row {
                if !ranking.is_beaten_by(least) {
                    break;
                }
                if (only_blends && !each.is_blend) || !each.meets(&needs) || each.is_redundant(&needs) {
                    continue;
                }
                if let Some(operands) = self.operand_goals(each, &mut ending) {
                    self.solve_operands(each, cost, operands, &mut ending, ranking);
                }
            }
        }
    }

    /// A cost that no single instruction is below which has the lanes of `part` where a last move can reach them. An
    /// `and` does not count, since it does as well after the move.
    fn least_in_reach(&self, part: Goal, reach: &Reach) -> u32 {
        if self.trivial(part).is_some() {
            return 0;
        }
        let (index, own, _) = self.indexed(part);
        if index.holds(&reach.placings(&own.mask), own.zeros) {
            return 0;
        }
        self.abilities.lookup_costs[usize::from(part.is_binary())].unwrap_or(NEVER)
    }

    /// What the operands of a last move must be, unless that is no progress or cannot be had.
    #[inline(always)]
    fn operand_goals(&self, last: &Move, ending: &mut Ending) -> Option<[Goal; 2]> {
        if last.is_blend && ending.rules_out(last) {
            return None;
        }
        let goal = ending.goal;
        let [a, b] = last.pull_back(&goal.mask);
        if a == goal.mask || b == goal.mask {
            return None;
        }
        let (a, b) = (goal.with(a), goal.with(b));
        if !(ending.wanted)(&a) || !(ending.wanted)(&b) {
            return None;
        }
        if last.is_blend && self.least(b, ending.effort) == NEVER {
            ending.unfillable.push(!Packed::of(&b.mask).free());
            return None;
        }
        Some([a, b])
    }

    /// Offers a last move of this cost on one value that serves as both operands, and on a value for each.
    #[inline(always)]
    fn solve_operands(&self, last: &Move, cost: u32, [a, b]: [Goal; 2], ending: &mut Ending, ranking: &mut Ranking) {
        let effort = ending.effort;
        let is_binary = last.inputs == 2;
        let shared = if is_binary { shared_goal(a, b, ending) } else { None };
        let shared = shared.filter(|&shared| ranking.has_room(cost + self.least(shared, effort)));
        let least_a = self.least(a, effort);
        let least_b = if is_binary && ranking.is_beaten_by(cost + least_a) { self.least(b, effort) } else { 0 };
        let least = cost + least_a + least_b;
        if shared.is_none() && !ranking.is_beaten_by(least) {
            return;
        }
        let is_new = ending.seen.insert((Packed::of(&a.mask), Packed::of(&b.mask), cost, last.tied));
        if !is_new {
            return;
        }

        if let Some(shared) = shared
            && let Some(plan) = self.solve_part(shared, effort, 1, ranking)
        {
            ranking.offer(self.apply(last, a.float, [plan.clone(), plan]));
        }

        // Each answer sharpens the bound, which may spare the next search.
        if !ranking.is_beaten_by(least) {
            return;
        }
        let Some(first) = self.solve_part(a, effort, 1 + least_b / UNIT, ranking) else { return };
        if !ranking.is_beaten_by(cost + first.cost + least_b) {
            return;
        }
        let Some(second) = self.solve_part(b, effort, 1 + first.cost / UNIT, ranking) else { return };
        if ranking.is_beaten_by(cost + first.cost + second.cost) {
            ranking.offer(self.apply(last, a.float, [first, second]));
        }
    }
}

/// The goal of one value that serves as both operands, if it is a new one.
#[inline(always)]
fn shared_goal(a: Goal, b: Goal, ending: &Ending) -> Option<Goal> {
    let mask = Packed::of(&a.mask).merged(Packed::of(&b.mask))?;
    if mask == a.mask || mask == b.mask || mask == ending.goal.mask {
        return None;
    }
    let shared = ending.goal.with(mask);
    (ending.wanted)(&shared).then_some(shared)
}
