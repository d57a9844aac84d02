//! Every shuffle that a target does in one instruction, indexed by which byte it puts where.

use super::masks::{Packed, Places, bytes_read, take_lowest, word};
use super::{Step, UNIT};
use crate::graph::{ANY_BYTE, Binary, ByteMask, Cast, Op, Pattern, Simd, Type, ZERO_BYTE};
use crate::isa::Table;
use std::ops::Range;

/// No goal asks its last move to keep lanes of more bytes than this whole.
const WIDEST_NEEDED: usize = 4;

/// One instruction with one immediate.
pub struct Move {
    pub step: Step,
    pub mask: ByteMask,
    pub inputs: usize,
    pub tied: bool,
    /// The widest lanes that it keeps whole, in bytes.
    width: usize,
    /// The lanes in which a goal is pulled back through it, in bytes: up to 4, and none of them partly undefined.
    grain: usize,
    /// Its instruction has a great many immediates.
    pub is_common: bool,
    /// It leaves every byte in its place.
    pub is_blend: bool,
    /// The places that it fills from its second operand.
    pub from_second: Places,
    /// How many bytes of its operands it reads.
    distinct: u32,
    /// The places that it does not fill, and those of them that it leaves undefined.
    unfilled: Places,
    undefined: Places,
    /// The pairs of places that get the same byte.
    repeats: u128,
    /// For some earlier moves of its instruction, the places in which it differs from them.
    novelties: [Places; 8],
    float: Option<bool>,
    /// Breaks ties: an earlier row of the table is better.
    rank: u32,
}

/// What a goal asks of its last move.
pub struct Needs {
    width: usize,
    distinct: u32,
    filled: Places,
    zeros: Places,
    differences: u128,
}

/// What a move's operand is.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Source(usize),
    Zero,
    Anything,
}

/// Moves with their operands chosen, so that their masks speak of the sources.
#[derive(Default)]
pub struct Index {
    pub entries: Vec<(u32, [Input; 2])>,
    /// For each place and each byte of the sources (or zero), the set of entries that put that byte there.
    sets: Vec<u64>,
    words: usize,
    /// For each set, the runs of `stride` words in which it has a member.
    summaries: Vec<u64>,
    stride: usize,
    /// The entries that a long sequence may begin with, each with the bytes of the sources that it keeps.
    pub openings: Vec<(u32, u32)>,
}

pub struct Moves {
    pub all: Vec<Move>,
    /// The moves of each instruction, which cost the same.
    pub rows: Vec<Range<usize>>,
    /// For goals that read source 0 alone, and for goals that read both.
    pub unary: Index,
    pub binary: Index,
    /// Bitwise operations overwrite an operand.
    pub two_address: bool,
}

impl Needs {
    pub fn of(goal: &ByteMask) -> Self {
        let packed = Packed::of(goal);
        Self {
            // A move of narrower lanes would only make the operands' goals harder.
            width: packed.widest_lanes().min(WIDEST_NEEDED),
            distinct: bytes_read(goal).count_ones(),
            filled: packed.filled(),
            zeros: packed.zeros(),
            differences: packed.pairs(!packed.free()).1,
        }
    }
}

impl Move {
    fn new(step: Step, mask: ByteMask, inputs: usize, tied: bool, float: Option<bool>, rank: u32) -> Self {
        let packed = Packed::of(&mask);
        Self {
            step,
            mask,
            inputs,
            tied,
            width: packed.widest_lanes(),
            grain: if packed.free() == 0 { packed.widest_lanes().min(4) } else { 1 },
            is_common: false,
            is_blend: inputs == 2 && packed.filled() == Places::MAX && packed.is_in_place(),
            from_second: packed.filled_by_second(),
            distinct: bytes_read(&mask).count_ones(),
            unfilled: !packed.filled(),
            undefined: packed.free(),
            repeats: packed.pairs(packed.filled()).0,
            novelties: [Places::MAX; 8],
            float,
            rank,
        }
    }

    pub fn cost(&self, float: bool) -> u32 {
        UNIT + self.rank + if self.float == Some(!float) { 5 } else { 0 }
    }

    /// Whether there are operands on which it gives the goal.
    #[inline(always)]
    pub fn meets(&self, needs: &Needs) -> bool {
        self.width >= needs.width
            && self.distinct >= needs.distinct
            && self.repeats & needs.differences == 0
            && (self.unfilled & needs.filled) | (self.undefined & needs.zeros) == 0
    }

    /// Whether an earlier move of its instruction does the same in all the places that matter.
    #[inline(always)]
    pub fn is_redundant(&self, needs: &Needs) -> bool {
        self.novelties.iter().fold(false, |same, places| same | (places & (needs.filled | needs.zeros) == 0))
    }

    /// What its operands must be for it to give a goal whose needs it meets.
    pub fn pull_back(&self, goal: &ByteMask) -> [ByteMask; 2] {
        let mut all = match self.grain {
            4 => self.scatter::<4>(goal),
            2 => self.scatter::<2>(goal),
            _ => self.scatter::<1>(goal),
        };
        let bytes = all.as_flattened_mut();
        if let Step::Pack(width) = self.step {
            // A lane's high half must be clear, unless its low half is free.
            for lane in bytes[..32].chunks_mut(width) {
                if lane[0] != ANY_BYTE || lane[width / 2 - 1] != ANY_BYTE {
                    lane[width / 2..].fill(ZERO_BYTE);
                }
            }
        }
        all
    }

    /// Sends each lane of `N` bytes of a goal back to where the move takes it from.
    #[inline(always)]
    fn scatter<const N: usize>(&self, goal: &ByteMask) -> [ByteMask; 2] {
        // With free bytes as zeros, lanes that land on each other can be or-ed. Those that it does not fill land beyond
        // the two operands.
        let (goal, mut all) = (Packed::of(goal).toggle_free(), [[0; 16]; 4]);
        let lanes = all.as_flattened_mut().as_chunks_mut::<N>().0;
        for (wanted, from) in goal.as_chunks::<N>().0.iter().zip(self.mask.as_chunks::<N>().0) {
            let lane = &mut lanes[usize::from(from[0] & 63) / N];
            let both = word(lane) | word(wanted);
            lane.copy_from_slice(&both.to_le_bytes()[..N]);
        }
        [Packed::of(&all[0]).toggle_free(), Packed::of(&all[1]).toggle_free()]
    }

    /// What it gives on these operands.
    pub fn apply(&self, inputs: [Input; 2]) -> ByteMask {
        let mut mask = self.mask;
        for from in &mut mask {
            *from = match inputs.get(usize::from(*from / 16)) {
                Some(Input::Source(source)) => 16 * *source as u8 + *from % 16,
                Some(Input::Zero) => ZERO_BYTE,
                Some(Input::Anything) => ANY_BYTE,
                None => *from,
            };
        }
        mask
    }
}

impl Moves {
    pub fn new(table: &'static Table) -> Self {
        let (mut all, mut rows) = (Vec::new(), Vec::new());
        let shuffles = table
            .instructions
            .iter()
            .filter_map(|row| if let Pattern::Shuffle(shuffle) = &row.meaning { Some((row, shuffle)) } else { None });
        for (row, (instruction, shuffle)) in (0..).zip(shuffles) {
            let (inputs, tied, start) = (instruction.slots.len(), instruction.registers.tied.is_some(), all.len());
            for &(immediate, mask) in &shuffle.masks {
                let (step, rank) = (Step::Shuffle(instruction, immediate), row / 16 + u32::from(tied));
                let is_common = shuffle.masks.len() > 32;
                all.push(Move { is_common, ..Move::new(step, mask, inputs, tied, shuffle.float, rank) });
            }
            compare_neighbours(&mut all[start..]);
            rows.extend((start < all.len()).then_some(start..all.len()));
        }
        let two_address = table
            .rows(&Op::Binary(Binary::Or), crate::graph::SEGMENT.recut(Type::I8))
            .any(|row| row.is_plain() && row.registers.tied.is_some());
        let (a, b) = (Input::Source(0), Input::Source(1));
        let unary = Index::new(&all, &[[a, a], [a, Input::Zero], [Input::Zero, a], [Input::Anything, a]], true);
        let binary = Index::new(&all, &[[a, b], [b, a]], false);
        for width in [2, 4] {
            let (wide, narrow) = (
                crate::graph::SEGMENT.recut(Type::int(8 * width as u32)),
                crate::graph::SEGMENT.recut(Type::int(4 * width as u32)),
            );
            if two_address && table.has(Op::Simd(Simd::Pack(Cast::SUSat)), wide, narrow) {
                let (step, half) = (Step::Pack(width), width / 2);
                let mask = std::array::from_fn(|byte| (byte / half * width + byte % half) as u8);
                rows.push(all.len()..all.len() + 1);
                all.push(Move { width: half, ..Move::new(step, mask, 2, true, Some(false), 4) });
            }
        }
        Self { all, rows, unary, binary, two_address }
    }
}

/// Compares each move of one instruction with those whose immediates have one bit fewer.
fn compare_neighbours(row: &mut [Move]) {
    for (index, bit) in (0..row.len()).flat_map(|index| (0..8).map(move |bit| (index, bit))) {
        let (own, earlier) = (&row[index], &row[index & !(1 << bit)]);
        if index >> bit & 1 != 0 && earlier.width >= own.width.min(WIDEST_NEEDED) && earlier.is_blend == own.is_blend {
            row[index].novelties[bit] = Packed::of(&own.mask).differences(Packed::of(&earlier.mask));
        }
    }
}

impl Index {
    const CHOICES: usize = ZERO_BYTE as usize + 1;

    fn new(moves: &[Move], choices: &[[Input; 2]], with_unary_moves: bool) -> Self {
        let mut index = Self::default();
        for (rank, &inputs) in choices.iter().enumerate() {
            let fits = |each: &Move| each.inputs == 2 || (with_unary_moves && rank == 0);
            index.entries.extend((0..).zip(moves).filter(|(_, each)| fits(each)).map(|(number, _)| (number, inputs)));
        }
        index.words = index.entries.len().div_ceil(64);
        index.stride = index.words.div_ceil(64).max(1);
        index.sets = vec![0; 16 * Self::CHOICES * index.words];
        index.summaries = vec![0; 16 * Self::CHOICES];
        for (entry, &(number, inputs)) in index.entries.iter().enumerate() {
            let (each, run) = (&moves[number as usize], 1 << (entry / 64 / index.stride));
            let mask = each.apply(inputs);
            for (place, &from) in mask.iter().enumerate() {
                if from != ANY_BYTE {
                    let set = place * Self::CHOICES + usize::from(from);
                    index.sets[set * index.words + entry / 64] |= 1 << (entry % 64);
                    index.summaries[set] |= run;
                }
            }
            if !(with_unary_moves && each.is_common) {
                index.openings.push((entry as u32, bytes_read(&mask)));
            }
        }
        index
    }

    /// Shows `accept` the entries that give `goal` until it takes one, where the source bytes in the set `zeros` are
    /// known to be zero.
    pub fn find(&self, goal: &ByteMask, zeros: u32, accept: &mut dyn FnMut(u32, [Input; 2]) -> bool) -> bool {
        let wanted = u64::from(!Packed::of(goal).free());
        // What all the wanted places have in common, in a table with `pitch` words for each set.
        let common = |table: &[u64], pitch: usize| {
            let (mut found, mut places) = (u64::MAX, wanted);
            while found != 0
                && let Some(place) = take_lowest(&mut places)
            {
                let (first, from) = (place * Self::CHOICES, goal[place % 16]);
                let mut either = table[(first + usize::from(from)) * pitch];
                let mut known = if from == ZERO_BYTE { zeros.into() } else { 0 };
                while let Some(from) = take_lowest(&mut known) {
                    either |= table[(first + from) * pitch];
                }
                found &= either;
            }
            found
        };
        let mut runs = common(&self.summaries, 1);
        while let Some(run) = take_lowest(&mut runs) {
            for word in run * self.stride..self.words.min((run + 1) * self.stride) {
                let mut found = common(&self.sets[word..], self.words);
                while let Some(bit) = take_lowest(&mut found) {
                    let (number, inputs) = self.entries[64 * word + bit];
                    if accept(number, inputs) {
                        return true;
                    }
                }
            }
        }
        false
    }
}
