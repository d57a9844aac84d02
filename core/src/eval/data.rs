//! Run-time values.
//!
//! A lane always has concrete bits, with junk where the language leaves a choice, and beside them a mask of the bits
//! that might have come out otherwise. The mask errs on the side of too many bits. The checker reads the mask of the
//! run before a step and the concrete bits of the run after it, so that neither kind of slack raises a false alarm.

use super::exact::{Slice, Vector};
use crate::graph::{Kind, Type, ones, signed};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub bits: u128,
    pub unknown: u128,
    pub state: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum State {
    #[default]
    Plain,
    /// A NaN whose sign and payload are free.
    Nan,
    /// Poison for some choice of an undefined operand.
    MaybePoison,
    Poison,
}

impl Cell {
    pub fn known(bits: u128) -> Self {
        Self { bits, ..Self::default() }
    }

    pub fn poisoned(width: u32) -> Self {
        Self { bits: 0, unknown: ones(width), state: State::Poison }
    }

    pub fn is_known(self) -> bool {
        self.unknown == 0
    }

    /// The poison that this lane hands on to what is computed from it.
    pub fn poison(self) -> State {
        if self.state == State::Nan { State::Plain } else { self.state }
    }

    /// The same bits, none of them certain.
    pub fn blurred(self, width: u32) -> Self {
        Self { unknown: ones(width), state: self.poison(), ..self }
    }

    /// `bits`, as computed from all the bits of `sources`.
    pub fn derived(bits: u128, width: u32, sources: &[Cell]) -> Self {
        let unknown = if sources.iter().all(|each| each.is_known()) { 0 } else { ones(width) };
        Self { bits: bits & ones(width), unknown, state: State::Plain }.tainted(width, sources)
    }

    /// This lane, poisoned if one of `sources` is.
    pub fn tainted(self, width: u32, sources: &[Cell]) -> Self {
        match sources.iter().map(|each| each.poison()).fold(self.poison(), State::max) {
            State::Plain => self,
            state => Self { unknown: ones(width), state, ..self },
        }
    }

    pub fn show(self, ty: Type) -> String {
        let width = ty.bits();
        match (self.state, ty.kind) {
            (State::Poison, _) => "poison".into(),
            (State::Nan, _) => "NaN".into(),
            _ if self.unknown == ones(width) => "undef".into(),
            _ if !self.is_known() => {
                let digit = |at: u32| match self.unknown >> (4 * at) & 15 {
                    0 => format!("{:x}", self.bits >> (4 * at) & 15),
                    _ => "?".into(),
                };
                format!("0x{}", (0..width.div_ceil(4)).rev().map(digit).collect::<String>())
            }
            _ if let Some(format) = ty.format()
                && !format.is_nan(self.bits) =>
            {
                format.show(self.bits)
            }
            _ if width == 1 => self.bits.to_string(),
            (_, Kind::Int) if signed(self.bits, width).unsigned_abs() < 100_000 => signed(self.bits, width).to_string(),
            _ => format!("{:#x}", self.bits),
        }
    }
}

impl Slice for Cell {
    fn slice(vector: &Data, start: u32, width: u32) -> Cell {
        let own = vector.ty.bits();
        if own == width && start.is_multiple_of(own) && start < vector.ty.size() {
            return vector.cells[(start / own) as usize];
        }
        let junk = Cell::known(0xa5c3_96e1_5a3c_691e_b4d2_87f1_4b2d_781e).blurred(u128::BITS);
        let (mut out, mut done) = (Cell::default(), 0);
        while done < width {
            let (lane, skip) = ((start + done) / own, (start + done) % own);
            let cell = vector.cells.get(lane as usize).copied().unwrap_or(junk);
            let take = (own - skip).min(width - done);
            out.bits |= (cell.bits >> skip & ones(take)) << done;
            out.unknown |= (cell.unknown >> skip & ones(take)) << done;
            out.state = out.state.max(cell.poison());
            done += take;
        }
        out.tainted(width, &[])
    }
}

pub type Data = Vector<Cell>;

impl Data {
    pub fn splat(ty: Type, bits: u128) -> Self {
        Self::new(ty, |_| Cell::known(bits & ones(ty.bits())))
    }

    /// Makes poison of the lanes that are floats of these classes.
    pub fn exclude(&mut self, classes: u16) {
        let Some(format) = self.ty.format().filter(|_| classes != 0) else { return };
        for cell in self.cells.iter_mut().filter(|cell| cell.state != State::Poison) {
            if !cell.is_known() && cell.state != State::Nan {
                *cell = Cell { state: State::MaybePoison, ..cell.blurred(format.bits()) };
            } else if format.class(cell.bits) & classes != 0 {
                *cell = Cell::poisoned(format.bits());
            }
        }
    }

    pub fn show(&self) -> Vec<String> {
        self.cells.iter().map(|cell| cell.show(self.ty)).collect()
    }
}
