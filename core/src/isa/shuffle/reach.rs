//! Judging all the immediates of a last instruction at once, where there are too many to try.

use super::masks::take_lowest;
use super::moves::Move;
use crate::graph::{ANY_BYTE, ByteMask, SEGMENT_BYTES, ZERO_BYTE, source_of};

/// Where an instruction can take each lane of its result from. The operand does not depend on the immediate.
pub struct Reach {
    /// Of a lane, in bytes.
    pub width: usize,
    /// For each lane, its operand and the set of bytes there at which it may begin.
    lanes: Vec<(usize, u64)>,
}

/// For each lane that an operand must hold, a goal for each place that will do.
pub type Placings = Vec<Vec<ByteMask>>;

impl Reach {
    pub fn of(row: &[Move]) -> Option<Self> {
        let width = row.iter().map(|each| each.grain).min()?;
        let mut lanes = Vec::new();
        for first in (0..SEGMENT_BYTES).step_by(width) {
            let (operand, _) = source_of(row[0].mask[first]);
            let mut starts = 0;
            for entry in row.iter().map(|each| each.mask[first]) {
                if entry >= ZERO_BYTE || source_of(entry).0 != operand {
                    return None;
                }
                starts |= 1 << source_of(entry).1;
            }
            lanes.push((operand, starts));
        }
        Some(Self { width, lanes })
    }

    /// The lanes of a goal that come from one operand.
    pub fn part(&self, goal: &ByteMask, operand: usize) -> ByteMask {
        std::array::from_fn(|place| if self.lanes[place / self.width].0 == operand { goal[place] } else { ANY_BYTE })
    }

    /// `part` is as [`Self::part`] gives it.
    pub fn placings(&self, part: &ByteMask) -> Placings {
        let mut placings = Placings::new();
        for (wanted, &(_, mut starts)) in part.chunks(self.width).zip(&self.lanes) {
            if wanted.iter().all(|&entry| entry == ANY_BYTE) {
                continue;
            }
            let mut goals = Vec::with_capacity(starts.count_ones() as usize);
            while let Some(start) = take_lowest(&mut starts) {
                let mut goal = [ANY_BYTE; SEGMENT_BYTES];
                goal[start..][..self.width].copy_from_slice(wanted);
                goals.push(goal);
            }
            placings.push(goals);
        }
        placings
    }
}
