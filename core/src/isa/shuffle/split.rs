//! The part of the search that finds long sequences, by splitting a goal into strictly easier ones.

use super::masks::{Packed, bytes_read, word};
use super::ranking::Ranking;
use super::search::Effort;
use super::{Goal, Plan, Planner, Step, UNIT};
use crate::graph::Sorting;
use crate::graph::{ANY_BYTE, ByteMask, SEGMENT_BYTES, ZERO_BYTE, byte_of, source_of};
use std::sync::Arc;

/// How many first instructions are followed up.
const OPENINGS: usize = 6;

/// Every split lowers this, so the search ends. An earlier field weighs more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Difficulty {
    is_binary: bool,
    moves_single_bytes: bool,
    has_zeros: bool,
}

fn difficulty(goal: &Goal) -> Difficulty {
    Difficulty {
        is_binary: goal.is_binary(),
        moves_single_bytes: widest_lanes(&goal.without_zeros().mask) == 1,
        has_zeros: goal.has_zeros(),
    }
}

/// The mask with zeros for the bytes that `keep` turns down, given each one's place and entry.
fn only(mask: &ByteMask, keep: impl Fn(usize, u8) -> bool) -> ByteMask {
    std::array::from_fn(|place| match mask[place] {
        entry if entry < ZERO_BYTE && !keep(place, entry) => ZERO_BYTE,
        entry => entry,
    })
}

/// The mask that puts one byte of a source into each word, at this offset, beside a zero. `byte` says which for a word.
fn one_per_word(source: usize, offset: usize, byte: impl Fn(usize) -> usize) -> ByteMask {
    std::array::from_fn(|place| if place % 2 == offset { byte_of(source, byte(place / 2)) } else { ZERO_BYTE })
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
        let (middle, from) = holder(wanted, lane, middles)?;
        for byte in 0..N {
            found[lane * N + byte] = byte_of(middle, from * N + byte);
        }
    }
    Some(found)
}

/// The first of `middles` that holds a lane, and where: at `own` if it can be.
#[inline(always)]
fn holder<const N: usize>(wanted: &[u8; N], own: usize, middles: &[ByteMask]) -> Option<(usize, usize)> {
    let matters = word(&wanted.map(|byte| if byte == ANY_BYTE { 0 } else { 255 }));
    let wanted = word(wanted);
    let holds = |there: &[u8; N]| (word(there) ^ wanted) & matters == 0;
    for (index, middle) in middles.iter().enumerate() {
        let lanes = middle.as_chunks::<N>().0;
        if holds(&lanes[own]) {
            return Some((index, own));
        }
        if let Some(lane) = lanes.iter().position(holds) {
            return Some((index, lane));
        }
    }
    None
}

impl Planner {
    pub(super) fn split(&self, goal: Goal, ranking: &mut Ranking) {
        if !ranking.could_use(3) {
            return;
        }
        let level = difficulty(&goal);
        self.ending_in(goal, &|operand| difficulty(operand) < level, Effort::Full, ranking);
        if !ranking.could_use(3) {
            return;
        }
        self.opening_with(goal, ranking);
        self.clearing_last(goal, Effort::Full, ranking);
        if level.is_binary {
            self.source_by_source(goal, ranking);
        }
        // What follows is for a target that cannot look bytes up.
        if self.abilities.lookup_costs[0].is_some() {
            return;
        }
        self.two_shifts(goal, ranking);
        if level.is_binary {
            return;
        }
        if level.moves_single_bytes {
            self.through_words(goal, ranking);
        } else if !level.has_zeros {
            self.sort_words(goal, ranking);
        }
    }

    /// Offers the `or` of what each source gives, with zeros for the other's bytes.
    fn source_by_source(&self, goal: Goal, ranking: &mut Ranking) {
        let [first, second] = [0, 1].map(|source| only(&goal.mask, |_, entry| source_of(entry).0 == source));
        if let Some([a, b]) = self.solve_both([first, second].map(|part| goal.with(part)), Effort::Full, 1, ranking) {
            ranking.offer(self.or(a.clone(), b.clone()));
            ranking.offer(self.or(b, a));
        }
    }

    /// Two groups of bytes that each move by one distance are two shifts.
    fn two_shifts(&self, goal: Goal, ranking: &mut Ranking) {
        let distance = |place: usize| i32::from(goal.mask[place]) - place as i32;
        let Some(first) = goal.mask.iter().position(|&entry| entry < ZERO_BYTE) else { return };
        let alike = only(&goal.mask, |place, _| distance(place) == distance(first));
        let others = only(&goal.mask, |place, _| distance(place) != distance(first));
        if alike == goal.mask {
            return;
        }
        if let Some([a, b]) = self.solve_both([alike, others].map(|group| goal.with(group)), Effort::Two, 1, ranking) {
            ranking.offer(self.or(a, b));
        }
    }

    /// As [`Self::solve_part`], for two parts.
    fn solve_both(&self, [a, b]: [Goal; 2], effort: Effort, spent: u32, ranking: &Ranking) -> Option<[Arc<Plan>; 2]> {
        let least_b = self.least(b, effort) / UNIT;
        let first = self.solve_part(a, effort, spent + least_b, ranking)?;
        let second = self.solve_part(b, effort, spent + first.cost / UNIT, ranking)?;
        Some([first, second])
    }

    pub(super) fn or(&self, a: Arc<Plan>, b: Arc<Plan>) -> Arc<Plan> {
        Plan::new(Step::Or, vec![a, b], self.abilities.or_overwrites, UNIT + 1)
    }

    /// Offers plans that begin with one move which gathers every byte into one register, or into wider lanes.
    fn opening_with(&self, goal: Goal, ranking: &mut Ranking) {
        let level = difficulty(&goal);
        let (index, own, only) = self.indexed(goal);
        let needed = bytes_read(&own.mask);
        let mut openings = Vec::new();
        for &(entry, middle, kept) in &index.openings {
            if needed & !kept != 0 {
                continue;
            }
            let (number, inputs) = index.entries[entry as usize];
            let each = &self.moves.all[number as usize];
            let inputs = inputs.map(|input| input.reading(only));
            let Some(rest) = rebased(&own.mask, &[middle]) else { continue };
            let rest = Goal { mask: rest, zeros: 0, float: goal.float };
            if difficulty(&rest) < level && openings.iter().all(|&(_, _, known)| known != rest) {
                openings.push((each, inputs, rest));
            }
        }
        openings.order_by(|(each, _, rest)| (std::cmp::Reverse(widest_lanes(&rest.mask)), each.is_common));
        for (each, inputs, rest) in openings.into_iter().take(OPENINGS) {
            let opening = self.apply(each, goal.float, inputs.map(|input| self.input(input)));
            if let Some(plan) = self.solve_part(rest, Effort::Full, opening.cost / UNIT, ranking) {
                ranking.offer(Plan::then(vec![opening], plan));
            }
        }
    }

    /// A shuffle of the bytes of one source, on a target that can only move words freely.
    fn through_words(&self, goal: Goal, ranking: &mut Ranking) {
        let source = goal.first_source();
        let one = |mask: ByteMask| self.solve(goal.with(mask), Effort::One);

        // Two shifts and an `or` swap the bytes of each word: 1, 0, 3, 2, … Then whole words may be left to move.
        let swapped = std::array::from_fn(|place| byte_of(source, place ^ 1));
        let down = one(one_per_word(source, 0, |word| 2 * word + 1));
        let up = one(one_per_word(source, 1, |word| 2 * word));
        if let (Some(down), Some(up), Some(rest)) = (down, up, words_from(&goal.mask, &[swapped])) {
            let swap = self.or(down, up);
            if let Some(rest) = self.solve_part(rest, Effort::Full, swap.cost / UNIT, ranking) {
                ranking.offer(Plan::then(vec![swap], rest));
            }
        }

        // Every byte gets a word of its own, in one of two registers; the words are shuffled, and packed again.
        let Some(pack) = self.moves.all.iter().find(|each| matches!(each.step, Step::Pack(2))) else { return };
        let by_half = [0, SEGMENT_BYTES / 2].map(|start| one_per_word(source, 0, |word| start + word));
        let by_parity = [0, 1].map(|odd| one_per_word(source, 0, |word| 2 * word + odd));
        for middles in [by_half, by_parity] {
            let [Some(low), Some(high)] = pack.pull_back(&goal.mask).map(|half| words_from(&half, &middles)) else {
                continue;
            };
            let [Some(a), Some(b)] = middles.map(one) else { continue };
            let spent = 1 + (a.cost + b.cost) / UNIT;
            if let Some(words) = self.solve_both([low, high], Effort::Full, spent, ranking) {
                ranking.offer(Plan::then(vec![a, b], self.apply(pack, false, words)));
            }
        }
    }
}

/// The goal of making `wanted` of the results `middles`, if that need move nothing smaller than words.
fn words_from(wanted: &ByteMask, middles: &[ByteMask]) -> Option<Goal> {
    let mask = rebased(wanted, middles)?;
    (widest_lanes(&mask) > 1).then_some(Goal { mask, zeros: 0, float: false })
}
