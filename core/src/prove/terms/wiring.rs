//! Cutting terms apart and putting them together, which is all that a shuffle or a bitcast does.

use super::{Kind, Operands, Term, Terms};
use crate::eval::exact::Bits;
use smallvec::smallvec;

impl<'a> Term<'a> {
    /// The `width` bits from bit `start` on.
    pub fn extract(self, start: u32, width: u32) -> Self {
        if width == self.width() {
            return self;
        }
        match self.kind() {
            Kind::Extract(own) => return self.operand(0).extract(own + start, width),
            Kind::Repeat => return self.operand(0).repeat(width),
            Kind::Not => return !self.operand(0).extract(start, width),
            _ => {}
        }
        let pieces = self.pieces();
        if pieces.len() == 1 {
            return self.terms.make(Kind::Extract(start), width, &[self]);
        }
        let (mut kept, mut low) = (Operands::new(), 0);
        for piece in pieces {
            let (from, to) = (start.max(low), (start + width).min(low + piece.width()));
            if from < to {
                kept.push(piece.extract(from - low, to - from));
            }
            low += piece.width();
        }
        self.terms.concat(kept)
    }

    pub fn bit(self, place: u32) -> Self {
        self.extract(place, 1)
    }

    /// `self` is one bit.
    pub fn repeat(self, width: u32) -> Self {
        if width == 1 { self } else { self.terms.make(Kind::Repeat, width, &[self]) }
    }

    /// What it is put together from, lowest first. A product with a power of two is zeros and the other factor.
    pub fn pieces(self) -> Operands<'a> {
        match (self.kind(), &self.operands()[..]) {
            (Kind::Concat, pieces) => pieces.into(),
            (Kind::Product, &[factor, x]) if let Some(power) = factor.value().filter(|it| it.is_power_of_two()) => {
                let zeros = power.ilog2();
                let mut pieces: Operands = smallvec![self.terms.constant(zeros, 0)];
                pieces.extend(x.extract(0, self.width() - zeros).pieces());
                pieces
            }
            _ => smallvec![self],
        }
    }

    /// How many of its top bits are plainly zero.
    pub(super) fn zeros_on_top(self) -> u32 {
        let top = self.pieces().pop().unwrap_or(self);
        top.value().map_or(0, |bits| top.width() - (u128::BITS - bits.leading_zeros()))
    }

    /// One term for `self` and the piece above it, if there is one.
    fn merge(self, high: Self) -> Option<Self> {
        let width = self.width() + high.width();
        if let (Some(low), Some(high)) = (self.value(), high.value()) {
            return Some(self.constant(width, high << self.width() | low));
        }
        let repeated = |term: Self| if term.kind() == Kind::Repeat { term.operand(0) } else { term };
        if repeated(self).width() == 1 && repeated(self) == repeated(high) {
            return Some(repeated(self).repeat(width));
        }
        match (self.kind(), high.kind()) {
            (Kind::Extract(start), Kind::Extract(next)) if next == start + self.width() => {
                let whole = self.operand(0);
                (whole == high.operand(0)).then(|| whole.extract(start, width))
            }
            (Kind::Not, Kind::Not) => self.operand(0).merge(high.operand(0)).map(|merged| !merged),
            _ => None,
        }
    }
}

impl Terms {
    /// The pieces side by side, lowest first.
    pub fn concat<'a>(&'a self, pieces: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        let mut merged = Operands::new();
        let flat = |piece: Term<'a>| if piece.kind() == Kind::Concat { piece.operands() } else { smallvec![piece] };
        for piece in pieces.into_iter().flat_map(flat) {
            match merged.last().and_then(|last| last.merge(piece)) {
                Some(both) => *merged.last_mut().expect("it was merged with the last") = both,
                None => merged.push(piece),
            }
        }
        match merged[..] {
            [only] => only,
            _ => self.make(Kind::Concat, merged.iter().map(|piece| piece.width()).sum(), &merged),
        }
    }
}
