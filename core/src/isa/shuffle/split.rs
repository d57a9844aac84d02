//! The part of the search that finds long sequences, by splitting a goal into strictly easier ones.

use super::masks::{Packed, bytes_read, word};
use super::moves::Input;
use super::search::{Effort, Ranking};
use super::{Goal, Plan, Planner, Step, UNIT};
use crate::graph::{ANY_BYTE, ByteMask, ZERO_BYTE};
use std::sync::Arc;

/// How many first instructions are followed up.
const OPENINGS: usize = 6;

/// Every split lowers this, so the search ends.
fn difficulty(goal: &Goal) -> (bool, bool, bool) {
    (goal.is_binary(), widest_lanes(&goal.without_zeros().mask) == 1, goal.has_zeros())
}

fn widest_lanes(mask: &ByteMask) -> usize {
    Packed::of(mask).widest_lanes()
}

/// The goal in terms of the results `middles`, at the widest lanes that they hold it in.
fn rebased(goal: &ByteMask, middles: &[ByteMask]) -> Option<ByteMask> {
    rebased_at::<4>(goal, middles).or_else(|| rebased_at::<2>(goal, middles)).or_else(|| rebased_at::<1>(goal, middles))
}

/// Each lane of `N` bytes comes from the first result that holds it, and from its own place if it can.
fn rebased_at<const N: usize>(goal: &ByteMask, middles: &[ByteMask]) -> Option<ByteMask> {
    let mut found = *goal;
    for (lane, wanted) in goal.as_chunks::<N>().0.iter().enumerate() {
        if wanted.iter().all(|&byte| byte >= ZERO_BYTE) {
            continue;
        }
        let (matters, wanted) = (word(&wanted.map(|byte| if byte == ANY_BYTE { 0 } else { 255 })), word(wanted));
        let holds = |there: &[u8; N]| (word(there) ^ wanted) & matters == 0;
        let first = middles.iter().enumerate().find_map(|(index, middle)| {
            let lanes = middle.as_chunks::<N>().0;
            Some(16 * index + N * if holds(&lanes[lane]) { lane } else { lanes.iter().position(holds)? })
        })?;
        (0..N).for_each(|byte| found[lane * N + byte] = (first + byte) as u8);
    }
    Some(found)
}

impl Planner {
    pub(super) fn split(&self, goal: Goal, ranking: &mut Ranking) {
        let level = difficulty(&goal);
        let solve = |mask: ByteMask| self.solve(goal.with(mask), Effort::Full);
        let only = |keep: &dyn Fn(usize, u8) -> bool, otherwise: u8| -> ByteMask {
            std::array::from_fn(|place| match goal.mask[place] {
                byte if byte < ZERO_BYTE && !keep(place, byte) => otherwise,
                byte => byte,
            })
        };
        self.ending_in(goal, &|operand| difficulty(operand) < level, Effort::Full, ranking);
        if !ranking.could_use(3) {
            return;
        }
        self.opening_with(goal, ranking);
        if goal.has_zeros() {
            let rest = goal.without_zeros().mask;
            solve(rest).into_iter().for_each(|plan| ranking.offer(self.cleared(plan, &goal.mask)));
        }
        if goal.is_binary() {
            let halves = [0, 1].map(|source| solve(only(&|_, byte| byte / 16 == source, ZERO_BYTE)));
            if let [Some(a), Some(b)] = halves {
                ranking.offer(self.or(a.clone(), b.clone()));
                ranking.offer(self.or(b, a));
            }
        }
        if self.abilities.lookup_costs[0].is_some() {
            return;
        }
        // Two groups of bytes that each move by one distance are two shifts.
        let distance = |place: usize, byte: u8| i32::from(byte) - place as i32;
        let first = (0..16).find(|&place| goal.mask[place] < ZERO_BYTE).map(|place| distance(place, goal.mask[place]));
        let groups =
            [true, false].map(|same| only(&|place, byte| (Some(distance(place, byte)) == first) == same, ZERO_BYTE));
        if let [Some(a), Some(b)] =
            groups.map(|group| self.solve(goal.with(group), Effort::Two).filter(|_| group != goal.mask))
        {
            ranking.offer(self.or(a, b));
        }
        match level {
            (false, false, false) => self.sort_words(goal, ranking),
            (false, true, _) => self.through_words(goal, ranking),
            _ => {}
        }
    }

    pub(super) fn or(&self, a: Arc<Plan>, b: Arc<Plan>) -> Arc<Plan> {
        Plan::new(Step::Or, vec![a, b], self.moves.two_address, UNIT + 1)
    }

    /// Offers plans that begin with one move which gathers every byte into one register, or into wider lanes.
    fn opening_with(&self, goal: Goal, ranking: &mut Ranking) {
        let (is_binary, only, level) = (goal.is_binary(), usize::from(!goal.reads(0)), difficulty(&goal));
        let needed = bytes_read(&goal.mask) >> (16 * only);
        let index = if is_binary { &self.moves.binary } else { &self.moves.unary };
        let mut openings = Vec::new();
        for &(entry, kept) in &index.openings {
            if needed & !kept != 0 {
                continue;
            }
            let (number, inputs) = index.entries[entry as usize];
            let each = &self.moves.all[number as usize];
            let inputs = inputs
                .map(|input| if is_binary || !matches!(input, Input::Source(_)) { input } else { Input::Source(only) });
            let Some(rest) = rebased(&goal.mask, &[each.apply(inputs)]) else { continue };
            let rest = Goal { mask: rest, zeros: 0, float: goal.float };
            if difficulty(&rest) < level && openings.iter().all(|&(_, _, known)| known != rest) {
                openings.push((each, inputs, rest));
            }
        }
        openings.sort_by_cached_key(|(each, _, rest)| (std::cmp::Reverse(widest_lanes(&rest.mask)), each.is_common));
        for (each, inputs, rest) in openings.into_iter().take(OPENINGS) {
            let opening = self.apply(each, goal.float, inputs.map(|input| self.input(input)));
            self.solve(rest, Effort::Full)
                .into_iter()
                .for_each(|plan| ranking.offer(Plan::then(vec![opening.clone()], plan)));
        }
    }

    /// A shuffle of the bytes of one source, on a target that can only move words freely.
    fn through_words(&self, goal: Goal, ranking: &mut Ranking) {
        let first = if goal.reads(0) { 0 } else { 16 };
        let mask = |byte: &dyn Fn(u8) -> u8| -> ByteMask { std::array::from_fn(|place| byte(place as u8)) };
        let one = |mask: ByteMask| self.solve(goal.with(mask), Effort::One);
        let finish = |wanted: &ByteMask, middles: &[ByteMask]| {
            let rest = Goal { mask: rebased(wanted, middles)?, zeros: 0, float: false };
            (widest_lanes(&rest.mask) > 1).then(|| self.solve(rest, Effort::Full))?
        };

        let swapped = mask(&|place| first + (place ^ 1));
        let halves = [0, 1]
            .map(|odd| one(mask(&|place| if place % 2 == odd { swapped[usize::from(place)] } else { ZERO_BYTE })));
        if let ([Some(low), Some(high)], Some(rest)) = (halves, finish(&goal.mask, &[swapped])) {
            ranking.offer(Plan::then(vec![self.or(low, high)], rest));
        }

        // Every byte gets a word of its own, in one of two registers; the words are shuffled, and packed again.
        let Some(pack) = self.moves.all.iter().find(|each| matches!(each.step, Step::Pack(2))) else { return };
        let unpacked =
            [0, 8].map(|half| mask(&|place| if place % 2 == 0 { first + half + place / 2 } else { ZERO_BYTE }));
        let parted = [0, 1].map(|odd| mask(&|place| if place % 2 == 0 { first + place + odd } else { ZERO_BYTE }));
        for middles in [unpacked, parted] {
            let words = pack.pull_back(&goal.mask).map(|half| finish(&half, &middles));
            if let ([Some(low), Some(high)], [Some(a), Some(b)]) = (words, middles.map(one)) {
                ranking.offer(Plan::then(vec![a, b], self.apply(pack, false, [low, high])));
            }
        }
    }
}
