//! Judging all the immediates of a last instruction at once, where there are too many to try.

use super::moves::Move;
use crate::graph::{ANY_BYTE, ByteMask, SEGMENT_BYTES, ZERO_BYTE, source_of};
use smallvec::SmallVec;

/// Where an instruction can take each lane of its result from. The operand does not depend on the immediate.
pub struct Reach {
    /// Of a lane, in bytes.
    pub width: usize,
    /// For each lane, its operand and the set of bytes there at which it may begin.
    lanes: Vec<(usize, u64)>,
}

pub type Placings<'a> = SmallVec<[(&'a [u8], u64); 8]>;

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

    /// Each lane that `part` wants, with the set of places at which it will do. `part` is as [`Self::part`] gives it.
    pub fn placings<'a>(&self, part: &'a ByteMask) -> Placings<'a> {
        let lanes = part.chunks(self.width).zip(&self.lanes).map(|(wanted, &(_, starts))| (wanted, starts));
        lanes.filter(|(wanted, _)| wanted.iter().any(|&entry| entry != ANY_BYTE)).collect()
    }
}
