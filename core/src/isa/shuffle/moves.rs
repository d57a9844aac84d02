//! Every shuffle that a target does in one instruction, indexed by which byte it puts where.

use super::{Step, UNIT};
use crate::graph::{ANY_BYTE, Binary, ByteMask, Cast, Op, Pattern, Simd, Type, ZERO_BYTE, widest_lanes};
use crate::isa::Table;
use crate::isa::patterns::vector_of;

/// One instruction with one immediate.
pub struct Move {
    pub step: Step,
    pub mask: ByteMask,
    pub inputs: usize,
    pub tied: bool,
    /// The widest lanes that it keeps whole, in bytes.
    pub width: usize,
    /// Its instruction has a great many immediates.
    pub is_common: bool,
    /// It leaves every byte in its place.
    pub is_blend: bool,
    /// The places that it clears, and the bytes of its operands that it reads.
    pub cleared: u32,
    pub reads: u32,
    float: Option<bool>,
    /// Breaks ties: an earlier row of the table is better.
    rank: u32,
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
}

pub struct Moves {
    pub all: Vec<Move>,
    /// For goals that read source 0 alone, and for goals that read both.
    pub unary: Index,
    pub binary: Index,
    /// Bitwise operations overwrite an operand.
    pub two_address: bool,
}

impl Move {
    pub fn cost(&self, float: bool) -> u32 {
        UNIT + self.rank + if self.float.is_some_and(|own| own != float) { 5 } else { 0 }
    }

    /// What its operands must be for it to give `goal`.
    pub fn pull_back(&self, goal: &ByteMask) -> Option<[ByteMask; 2]> {
        let mut operands = [[ANY_BYTE; 16]; 2];
        if let Step::Pack(width) = self.step {
            operands = [std::array::from_fn(|byte| if byte % width < width / 2 { ANY_BYTE } else { ZERO_BYTE }); 2];
        }
        for (&from, &wanted) in self.mask.iter().zip(goal).filter(|(_, wanted)| **wanted != ANY_BYTE) {
            if from >= ZERO_BYTE {
                (from == wanted).then_some(())?;
                continue;
            }
            let needed = &mut operands[usize::from(from / 16)][usize::from(from % 16)];
            (*needed == ANY_BYTE || *needed == wanted).then(|| *needed = wanted)?;
        }
        if let Step::Pack(width) = self.step {
            // A lane whose low half is free need not have a clear high half.
            for lane in operands.iter_mut().flat_map(|operand| operand.chunks_mut(width)) {
                if lane[..width / 2].iter().all(|&byte| byte == ANY_BYTE) {
                    lane.fill(ANY_BYTE);
                }
            }
        }
        Some(operands)
    }

    /// What it gives on these operands.
    pub fn apply(&self, inputs: [Input; 2]) -> ByteMask {
        self.mask.map(|from| match inputs.get(usize::from(from / 16)) {
            Some(Input::Source(source)) => 16 * *source as u8 + from % 16,
            Some(Input::Zero) => ZERO_BYTE,
            Some(Input::Anything) => ANY_BYTE,
            None => from,
        })
    }
}

impl Moves {
    pub fn new(table: &'static Table) -> Self {
        let mut all = Vec::new();
        let shuffles = table
            .instructions
            .iter()
            .filter_map(|row| if let Pattern::Shuffle(shuffle) = &row.meaning { Some((row, shuffle)) } else { None });
        for (row, (instruction, shuffle)) in (0..).zip(shuffles) {
            let (inputs, tied, is_common) =
                (instruction.slots.len(), instruction.registers.tied.is_some(), shuffle.masks.len() > 32);
            for &(immediate, mask) in &shuffle.masks {
                let is_blend =
                    inputs == 2 && (0..).zip(mask).all(|(place, from)| from < ZERO_BYTE && from % 16 == place);
                let (step, width, rank) =
                    (Step::Shuffle(instruction, immediate), widest_lanes(&mask), row / 16 + u32::from(tied));
                all.push(Move {
                    step,
                    mask,
                    inputs,
                    tied,
                    width,
                    is_common,
                    is_blend,
                    cleared: places(&mask, |byte| byte >= ZERO_BYTE),
                    reads: bytes_read(&mask),
                    float: shuffle.float,
                    rank,
                });
            }
        }
        let two_address = table
            .rows(&Op::Binary(Binary::Or), vector_of(Type::I8))
            .any(|row| row.is_plain() && row.registers.tied.is_some());
        let (a, b) = (Input::Source(0), Input::Source(1));
        let unary = Index::new(&all, &[[a, a], [a, Input::Zero], [Input::Zero, a], [Input::Anything, a]], true);
        let binary = Index::new(&all, &[[a, b], [b, a]], false);
        for width in [2, 4] {
            let (wide, narrow) = (vector_of(Type::int(8 * width as u32)), vector_of(Type::int(4 * width as u32)));
            if two_address && table.has(Op::Simd(Simd::Pack(Cast::SUSat)), wide, narrow) {
                let (step, half) = (Step::Pack(width), width / 2);
                let mask = std::array::from_fn(|byte| (byte / half * width + byte % half) as u8);
                all.push(Move {
                    step,
                    mask,
                    inputs: 2,
                    tied: true,
                    width: half,
                    is_common: false,
                    is_blend: false,
                    cleared: 0,
                    reads: bytes_read(&mask),
                    float: Some(false),
                    rank: 4,
                });
            }
        }
        Self { all, unary, binary, two_address }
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
        index.sets = vec![0; 16 * Self::CHOICES * index.words];
        for (entry, &(number, inputs)) in index.entries.iter().enumerate() {
            for (place, from) in
                moves[number as usize].apply(inputs).into_iter().enumerate().filter(|(_, from)| *from != ANY_BYTE)
            {
                index.sets[(place * Self::CHOICES + usize::from(from)) * index.words + entry / 64] |= 1 << (entry % 64);
            }
        }
        index
    }

    /// The entries that give `goal`, where the source bytes in the set `zeros` are known to be zero.
    pub fn find(&self, goal: ByteMask, zeros: u32) -> impl Iterator<Item = (u32, [Input; 2])> {
        let matching = move |word: usize| {
            let set = |place: usize, from: usize| self.sets[(place * Self::CHOICES + from) * self.words + word];
            let mut found = u64::MAX;
            for (place, &wanted) in goal.iter().enumerate().filter(|(_, wanted)| **wanted != ANY_BYTE) {
                let known = if wanted == ZERO_BYTE { zeros.into() } else { 0 };
                found &= members(known).fold(set(place, wanted.into()), |all, from| all | set(place, from));
                if found == 0 {
                    break;
                }
            }
            members(found).map(move |bit| self.entries[64 * word + bit])
        };
        (0..self.words).flat_map(matching)
    }
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// The set of places whose bytes pass `test`.
pub fn places(mask: &ByteMask, test: impl Fn(u8) -> bool) -> u32 {
    (0..16).fold(0, |set, place| set | u32::from(test(mask[place])) << place)
}

/// The set of the sources' bytes that a mask reads.
pub fn bytes_read(mask: &ByteMask) -> u32 {
    mask.iter().fold(0u64, |set, &byte| set | 1 << byte) as u32
}
