//! Every shuffle of two halves that a target does in one instruction.

use super::goal::{Difficulty, bytes_read};
use crate::graph::{Instruction, Pick, Routing, WIDEST_BYTES};
use crate::isa::Table;
use crate::isa::shuffle::moves::{FEW_IMMEDIATES, Input, ROWS_PER_RANK, domain_cost, shuffles};
use crate::isa::shuffle::{Moves, Step, UNIT};
use std::ops::Range;

/// Breaks ties against an instruction that crosses between the halves, which is slower.
const CROSSING_COST: u32 = 6;

/// One instruction with one immediate.
pub struct WideMove {
    pub step: Step,
    pub mask: Routing,
    crosses: bool,
    pub inputs: usize,
    /// The widest lanes that it keeps whole, in bytes.
    pub width: usize,
    float: Option<bool>,
    rank: u32,
}

/// A move with its operands chosen.
struct Applied {
    number: usize,
    inputs: [Input; 2],
    result: Routing,
    /// The bytes of the sources that are in the result.
    kept: u64,
}

/// The moves of one instruction, on one choice of operands.
struct Group {
    applied: Range<usize>,
    is_binary: bool,
    width: usize,
    crosses: bool,
    /// The search within a segment knows them all.
    is_repeated: bool,
}

pub struct WideMoves {
    pub(super) repeated: Moves,
    all: Vec<WideMove>,
    /// The places in `all` of those that a plan may end in.
    endings: Vec<usize>,
    applied: Vec<Applied>,
    groups: Vec<Group>,
}

impl WideMove {
    pub fn cost(&self, float: bool) -> u32 {
        UNIT + self.rank + domain_cost(self.float, float)
    }

    /// Whether its operands could have easier goals than one that is so difficult.
    pub fn may_ease(&self, goal: Difficulty) -> bool {
        match self.crosses {
            true => goal.crosses,
            false => goal.has_zeros || (goal.is_binary && self.inputs == 2),
        }
    }

    fn apply(&self, inputs: [Input; 2]) -> Routing {
        self.mask.map(|_, pick| match pick {
            Pick::From(operand, byte) => match inputs[operand] {
                Input::Source(source) => Pick::From(source, byte),
                Input::Zero => Pick::Zero,
                Input::Anything => Pick::Nothing,
            },
            marker => marker,
        })
    }
}

impl WideMoves {
    pub fn new(table: &'static Table) -> Self {
        let repeated = Moves::with_packs(table, WIDEST_BYTES);
        let mut moves =
            Self { repeated, all: Vec::new(), endings: Vec::new(), applied: Vec::new(), groups: Vec::new() };
        let is_wide = |row: &Instruction| {
            let mut types = row.slots.iter().map(|slot| slot.ty).chain([row.meaning.ty()]);
            types.any(|ty| ty.bytes() as usize == WIDEST_BYTES)
        };
        for (row, (instruction, shuffle)) in (0..).zip(shuffles(table).filter(|&(row, _)| is_wide(row))) {
            let first = moves.all.len();
            moves.all.extend(shuffle.masks.iter().map(|&(immediate, mask)| WideMove {
                step: Step::Shuffle(instruction, immediate),
                mask: mask.widened(),
                crosses: mask.crosses(),
                inputs: instruction.slots.len(),
                width: mask.widest_lanes(),
                float: shuffle.float,
                rank: row / ROWS_PER_RANK + if mask.crosses() { CROSSING_COST } else { 0 },
            }));
            moves.group(first..moves.all.len());
            if shuffle.masks.len() <= FEW_IMMEDIATES {
                moves.endings.extend(first..moves.all.len());
            }
        }
        moves
    }

    /// Applies the moves of one instruction to each choice of operands.
    fn group(&mut self, numbers: Range<usize>) {
        let row = &self.all[numbers.clone()];
        let (a, b) = (Input::Source(0), Input::Source(1));
        let choices = [[a, a], [a, b], [b, a], [a, Input::Zero], [Input::Zero, a]];
        let width = row.iter().map(|each| each.width).min().unwrap_or(1);
        let crosses = row.iter().any(|each| each.crosses);
        let is_repeated = !crosses && row.iter().all(|each| each.mask.half(0) == each.mask.half(1));
        for &inputs in &choices[..if row[0].inputs == 1 { 1 } else { choices.len() }] {
            let is_binary = inputs.contains(&b);
            if is_repeated && !is_binary {
                continue;
            }
            let first = self.applied.len();
            for number in numbers.clone() {
                let result = self.all[number].apply(inputs);
                self.applied.push(Applied { number, inputs, result, kept: bytes_read(&result) });
            }
            self.groups.push(Group { applied: first..self.applied.len(), is_binary, width, crosses, is_repeated });
        }
    }

    /// Of each instruction that does not merely repeat a mask, the first move that gives a goal. One that is not binary
    /// must read source 0.
    pub(super) fn giving(&self, goal: &Routing, is_binary: bool) -> impl Iterator<Item = (&WideMove, [Input; 2])> {
        let (width, crosses) = (goal.widest_lanes(), goal.crosses());
        let may_give = move |group: &&Group| {
            !group.is_repeated && group.is_binary == is_binary && group.width <= width && (group.crosses || !crosses)
        };
        let first = |group: &Group| self.applied[group.applied.clone()].iter().find(|each| each.result.gives(goal));
        self.groups.iter().filter(may_give).filter_map(first).map(|each| (&self.all[each.number], each.inputs))
    }

    pub(super) fn endings(&self) -> impl Iterator<Item = &WideMove> {
        self.endings.iter().map(|&number| &self.all[number])
    }

    /// The moves on both sources whose results have all of a set of their bytes, with those results.
    pub(super) fn keeping(&self, needed: u64) -> impl Iterator<Item = (&WideMove, [Input; 2], &Routing)> {
        let groups = self.groups.iter().filter(|group| group.is_binary);
        let keeping = groups.flat_map(move |group| {
            self.applied[group.applied.clone()].iter().filter(move |each| needed & !each.kept == 0).take(2)
        });
        keeping.map(|each| (&self.all[each.number], each.inputs, &each.result))
    }
}
