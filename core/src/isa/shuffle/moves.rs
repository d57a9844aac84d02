//! Every shuffle that a target does in one instruction, indexed by which byte it puts where.

use super::masks::{Packed, Places, bytes_read, take_lowest, word};
use super::reach::{Placings, Reach};
use super::{Step, UNIT};
use crate::graph::{
    ANY_BYTE, ByteMask, Cast, Instruction, Op, Pattern, SEGMENT_BYTES, Shuffle, Simd, Type, ZERO_BYTE, byte_of,
    source_of,
};
use crate::isa::Table;
use std::ops::Range;

/// No goal asks its last move to keep lanes of more bytes than this whole.
const WIDEST_NEEDED: usize = 4;

/// An instruction with more immediates than this has a great many.
pub const FEW_IMMEDIATES: usize = 32;

/// So many rows of the table in a row share a rank.
pub const ROWS_PER_RANK: u32 = 16;

/// One instruction with one immediate.
pub struct Move {
    pub step: Step,
    pub mask: ByteMask,
    pub inputs: usize,
    pub tied: bool,
    /// The widest lanes that it keeps whole, in bytes.
    width: usize,
    /// The lanes in which a goal is pulled back through it, in bytes: up to 4, and none of them partly undefined.
    pub grain: usize,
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
    /// The entries that a long sequence may begin with, each with its mask and the bytes of the sources that it keeps.
    pub openings: Vec<(u32, ByteMask, u32)>,
}

/// The moves of one instruction, which cost the same.
pub struct Row {
    pub moves: Range<usize>,
    /// Only if they are a great many.
    pub reach: Option<Reach>,
}

pub struct Moves {
    pub all: Vec<Move>,
    pub rows: Vec<Row>,
    /// For goals that read source 0 alone, and for goals that read both.
    pub unary: Index,
    pub binary: Index,
}

impl Input {
    /// An index of one source calls it source 0. This puts in the one that a goal reads, if it reads `only` one.
    #[inline(always)]
    pub fn reading(self, only: Option<usize>) -> Self {
        match (self, only) {
            (Self::Source(_), Some(source)) => Self::Source(source),
            _ => self,
        }
    }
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
        UNIT + self.rank + domain_cost(self.float, float)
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
            for lane in bytes.chunks_mut(width) {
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
        let goal = Packed::of(goal).toggle_free();
        let mut all = [[0; SEGMENT_BYTES]; 4];
        let lanes = all.as_flattened_mut().as_chunks_mut::<N>().0;
        for (wanted, from) in goal.as_chunks::<N>().0.iter().zip(self.mask.as_chunks::<N>().0) {
            // The remainder changes nothing, but spares a check of the bounds.
            let lane = &mut lanes[usize::from(from[0]) % (4 * SEGMENT_BYTES) / N];
            let both = word(lane) | word(wanted);
            lane.copy_from_slice(&both.to_le_bytes()[..N]);
        }
        [Packed::of(&all[0]).toggle_free(), Packed::of(&all[1]).toggle_free()]
    }

    /// What it gives on these operands.
    pub fn apply(&self, inputs: [Input; 2]) -> ByteMask {
        let mut mask = self.mask;
        for from in &mut mask {
            if *from >= ZERO_BYTE {
                continue;
            }
            let (operand, byte) = source_of(*from);
            *from = match inputs[operand] {
                Input::Source(source) => byte_of(source, byte),
                Input::Zero => ZERO_BYTE,
                Input::Anything => ANY_BYTE,
            };
        }
        mask
    }
}

impl Moves {
    /// The rows of the table that are shuffles of registers of so many bytes, and do the same in each segment.
    pub fn new(table: &'static Table, bytes: usize) -> Self {
        let (mut all, mut rows) = (Vec::new(), Vec::new());
        let has_size = |row: &Instruction| row.slots.iter().all(|slot| slot.ty.bytes() as usize == bytes);
        let sized = shuffles(table).filter(|&(row, shuffle)| has_size(row) && shuffle.masks[0].1.bytes() == bytes);
        for (row, (instruction, shuffle)) in (0..).zip(sized) {
            let inputs = instruction.slots.len();
            let tied = instruction.registers.tied.is_some();
            let rank = row / ROWS_PER_RANK + u32::from(tied);
            let is_common = shuffle.masks.len() > FEW_IMMEDIATES;
            let start = all.len();
            for (immediate, routing) in &shuffle.masks {
                let Some(mask) = routing.repeated() else { continue };
                let step = Step::Shuffle(instruction, *immediate);
                all.push(Move { is_common, ..Move::new(step, mask, inputs, tied, shuffle.float, rank) });
            }
            compare_neighbours(&mut all[start..]);
            if start < all.len() {
                let reach = Reach::of(&all[start..]).filter(|_| is_common);
                rows.push(Row { moves: start..all.len(), reach });
            }
        }
        let (a, b) = (Input::Source(0), Input::Source(1));
        let unary = Index::new(&all, &[[a, a], [a, Input::Zero], [Input::Zero, a], [Input::Anything, a]], true);
        let binary = Index::new(&all, &[[a, b], [b, a]], false);
        Self { all, rows, unary, binary }
    }

    /// Also the table's saturating packs. A pack is a shuffle only of lanes
    /// whose high halves are zero, so it can end a sequence, but is in no index.
    pub fn with_packs(table: &'static Table, bytes: usize) -> Self {
        let mut moves = Self::new(table, bytes);
        for width in [2, 4] {
            let half = width / 2;
            let narrow = Type::int(8 * half as u32).times(bytes / half);
            let Some(pack) = table.rows(&Op::Simd(Simd::Pack(Cast::SUSat)), narrow).next() else { continue };
            let tied = pack.registers.tied.is_some();
            // The low half of each lane: 0, 2, 4, … for a width of 2, and 0, 1, 4, 5, … for 4.
            let mask = std::array::from_fn(|byte| (byte / half * width + byte % half) as u8);
            moves.rows.push(Row { moves: moves.all.len()..moves.all.len() + 1, reach: None });
            moves.all.push(Move { width: half, ..Move::new(Step::Pack(width), mask, 2, tied, Some(false), 4) });
        }
        moves
    }
}

/// The rows of a table that are shuffles.
pub fn shuffles(table: &'static Table) -> impl Iterator<Item = (&'static Instruction, &'static Shuffle)> {
    let rows = table.instructions.iter();
    rows.filter_map(|row| if let Pattern::Shuffle(shuffle) = &row.meaning { Some((row, shuffle)) } else { None })
}

/// What it adds to use an instruction of the domain `own` on floats, or on integers.
pub fn domain_cost(own: Option<bool>, float: bool) -> u32 {
    if own == Some(!float) { 5 } else { 0 }
}

/// Compares each move of one instruction with those whose immediates have one bit fewer.
fn compare_neighbours(row: &mut [Move]) {
    for index in 0..row.len() {
        // The neighbours of 0b101 are 0b100 and 0b001.
        for bit in (0..8).filter(|bit| index & (1 << bit) != 0) {
            let own = &row[index];
            let earlier = &row[index & !(1 << bit)];
            if earlier.width >= own.width.min(WIDEST_NEEDED) && earlier.is_blend == own.is_blend {
                row[index].novelties[bit] = Packed::of(&own.mask).differences(Packed::of(&earlier.mask));
            }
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
        index.sets = vec![0; SEGMENT_BYTES * Self::CHOICES * index.words];
        index.summaries = vec![0; SEGMENT_BYTES * Self::CHOICES];
        for (entry, &(number, inputs)) in index.entries.iter().enumerate() {
            let each = &moves[number as usize];
            let run = 1 << (entry / 64 / index.stride);
            let mask = each.apply(inputs);
            for (place, &from) in mask.iter().enumerate() {
                if from != ANY_BYTE {
                    let set = place * Self::CHOICES + usize::from(from);
                    index.sets[set * index.words + entry / 64] |= 1 << (entry % 64);
                    index.summaries[set] |= run;
                }
            }
            if !(with_unary_moves && each.is_common) {
                index.openings.push((entry as u32, mask, bytes_read(&mask)));
            }
        }
        index
    }

    /// Shows `accept` the entries that give `goal` until it takes one, where the source bytes in the set `zeros` are
    /// known to be zero.
    pub fn find(&self, goal: &ByteMask, zeros: u32, accept: &mut dyn FnMut(u32, [Input; 2]) -> bool) -> bool {
        let wanted = !Packed::of(goal).free();
        let mut runs = Self::common(&self.summaries, 1, goal, wanted, zeros);
        while let Some(run) = take_lowest(&mut runs) {
            for word in self.words_of(run) {
                let mut found = Self::common(&self.sets[word..], self.words, goal, wanted, zeros);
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

    /// Whether one entry has every lane in one of its places.
    pub fn holds(&self, placings: &Placings, zeros: u32) -> bool {
        let holding = |table: &[u64], pitch: usize| {
            let mut found = u64::MAX;
            for &(wanted, starts) in placings {
                found &= Self::placing(table, pitch, wanted, starts, zeros);
                if found == 0 {
                    break;
                }
            }
            found
        };
        let mut runs = holding(&self.summaries, 1);
        std::iter::from_fn(|| take_lowest(&mut runs))
            .flat_map(|run| self.words_of(run))
            .any(|word| holding(&self.sets[word..], self.words) != 0)
    }

    /// The entries that put a lane at one of `starts`.
    #[inline(always)]
    fn placing(table: &[u64], pitch: usize, lane: &[u8], mut starts: u64, zeros: u32) -> u64 {
        let mut found = 0;
        while let Some(start) = take_lowest(&mut starts) {
            let wanted = (start..).zip(lane).filter(|&(_, &from)| from != ANY_BYTE);
            found |= wanted.fold(u64::MAX, |all, (place, &from)| all & Self::putting(table, pitch, place, from, zeros));
        }
        found
    }

    fn words_of(&self, run: usize) -> Range<usize> {
        run * self.stride..self.words.min((run + 1) * self.stride)
    }

    /// What the sets of all the `wanted` places of a goal have in common, in a table with `pitch` words for each set.
    #[inline(always)]
    fn common(table: &[u64], pitch: usize, goal: &ByteMask, wanted: Places, zeros: u32) -> u64 {
        let mut found = u64::MAX;
        let mut places = u64::from(wanted);
        while found != 0
            && let Some(place) = take_lowest(&mut places)
        {
            found &= Self::putting(table, pitch, place, goal[place % SEGMENT_BYTES], zeros);
        }
        found
    }

    /// The entries that put one byte in one place. A byte that is known to be zero will do for a zero.
    #[inline(always)]
    fn putting(table: &[u64], pitch: usize, place: usize, from: u8, zeros: u32) -> u64 {
        let first = place * Self::CHOICES;
        let mut found = table[(first + usize::from(from)) * pitch];
        let mut known = if from == ZERO_BYTE { zeros.into() } else { 0 };
        while let Some(from) = take_lowest(&mut known) {
            found |= table[(first + from) * pitch];
        }
        found
    }
}
