//! A goal of two halves, and what can be asked of it.

use crate::graph::{Pick, Routing, SEGMENT_BYTES, WIDEST_BYTES};
use crate::isa::shuffle::moves::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WideGoal {
    pub mask: Routing,
    /// Instructions of the floating-point domain are preferred.
    pub float: bool,
}

/// Every way of cutting a goal up lowers this, so the search ends. An earlier field weighs more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Difficulty {
    pub crosses: bool,
    pub is_binary: bool,
    pub has_zeros: bool,
}

/// A byte of the sources, as a member of a set.
fn bit(source: usize, byte: usize) -> u64 {
    1 << (source * WIDEST_BYTES + byte)
}

/// The set of the sources' bytes that a mask reads.
pub fn bytes_read(mask: &Routing) -> u64 {
    mask.picks().fold(0, |set, pick| if let Pick::From(source, byte) = pick { set | bit(source, byte) } else { set })
}

impl WideGoal {
    pub(super) fn with(self, mask: Routing) -> Self {
        Self { mask, ..self }
    }

    pub(super) fn map(self, change: impl Fn(usize, Pick) -> Pick) -> Self {
        self.with(self.mask.map(change))
    }

    pub(super) fn bytes_read(&self) -> u64 {
        bytes_read(&self.mask)
    }

    pub(super) fn reads(&self) -> [bool; 2] {
        [self.mask.reads(0), self.mask.reads(1)]
    }

    pub(super) fn has_zeros(&self) -> bool {
        self.mask.has_zeros()
    }

    pub(super) fn difficulty(&self) -> Difficulty {
        Difficulty { crosses: self.mask.crosses(), is_binary: self.reads() == [true; 2], has_zeros: self.has_zeros() }
    }

    /// Goals that are likely to cost less come first.
    pub(super) fn promise(&self) -> impl Ord + use<> {
        (std::cmp::Reverse(self.mask.widest_lanes()), self.mask.repeated().is_none(), self.mask.crosses())
    }

    /// What it is, if it needs no shuffle.
    pub(super) fn as_input(&self) -> Option<Input> {
        match self.reads() {
            [false, false] => Some(if self.has_zeros() { Input::Zero } else { Input::Anything }),
            [first, second] if first != second && !self.has_zeros() && self.mask.is_in_place() => {
                Some(Input::Source(usize::from(second)))
            }
            _ => None,
        }
    }

    /// If it reads only one source: the same as a goal of source 0, and which source that is.
    pub(super) fn of_first_source(self) -> (Self, Option<usize>) {
        match self.reads() {
            [true, true] => (self, None),
            [_, false] => (self, Some(0)),
            _ => (self.map(|_, pick| if let Pick::From(_, byte) = pick { Pick::From(0, byte) } else { pick }), Some(1)),
        }
    }

    /// With its zeros taken from bytes that are known to be zero: those that go on a lane, or else lie in that place.
    pub(super) fn taking_zeros(self, zeros: u64) -> Self {
        let beside = |place: usize, other: usize| match self.mask.pick(other) {
            Pick::From(source, byte) => Some((source, byte ^ other ^ place)),
            _ => None,
        };
        let in_place = |place: usize, source: usize| self.reads()[source].then_some((source, place));
        self.map(|place, pick| {
            if pick != Pick::Zero || zeros == 0 {
                return pick;
            }
            // Flipping low bits of the place visits its lanes of 2, 4, 8 and 16 bytes in turn.
            let neighbours = (1..SEGMENT_BYTES).filter_map(|flip| beside(place, place ^ flip));
            let mut candidates = neighbours.chain((0..2).filter_map(|source| in_place(place, source)));
            let found = candidates.find(|&(source, byte)| zeros & bit(source, byte) != 0);
            found.map_or(pick, |(source, byte)| Pick::From(source, byte))
        })
    }

    /// The goal in terms of the results `middles`, at the widest lanes that they hold it in.
    pub(super) fn rebased(self, middles: &[Routing]) -> Option<Self> {
        let widths = [8, 4, 2, 1].into_iter();
        widths.filter_map(|width| self.rebased_at(width, middles)).next()
    }

    fn rebased_at(self, width: usize, middles: &[Routing]) -> Option<Self> {
        let mut mask = self.mask;
        for first in (0..WIDEST_BYTES).step_by(width) {
            let filled = || (0..width).filter(move |byte| matches!(self.mask.pick(first + byte), Pick::From(..)));
            if filled().next().is_none() {
                continue;
            }
            let holds = |&(middle, start): &(usize, usize)| {
                filled().all(|byte| middles[middle].pick(start + byte) == self.mask.pick(first + byte))
            };
            // Its own place comes first, and its own half before the other.
            let starts = (0..WIDEST_BYTES).step_by(width).map(|flip| first ^ flip);
            let mut places = starts.flat_map(|start| (0..middles.len()).map(move |middle| (middle, start)));
            let (middle, start) = places.find(holds)?;
            filled().for_each(|byte| mask.set(first + byte, Pick::From(middle, start + byte)));
        }
        Some(self.with(mask))
    }
}
