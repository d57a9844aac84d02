//! Bitwise operations, choices and comparisons of terms.

use super::{Kind, Operands, Term};
use crate::eval::exact::Bits;
use crate::graph::ones;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A constant with more runs of equal bits than this does not cut the other operand into pieces.
const MOST_RUNS: u32 = 4;

impl Not for Term<'_> {
    type Output = Self;
    fn not(self) -> Self {
        match self.kind() {
            Kind::Not => self.operand(0),
            Kind::Repeat => (!self.operand(0)).repeat(self.width()),
            Kind::Concat => self.terms.concat(self.operands().into_iter().map(Not::not)),
            _ => self.terms.make(Kind::Not, self.width(), &[self]),
        }
    }
}

impl BitAnd for Term<'_> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.bitwise(Kind::And, other)
    }
}

impl BitOr for Term<'_> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.bitwise(Kind::Or, other)
    }
}

impl BitXor for Term<'_> {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        self.bitwise(Kind::Xor, other)
    }
}

impl<'a> Term<'a> {
    fn bitwise(self, kind: Kind, other: Self) -> Self {
        if let Some(plain) = self.plain_bitwise(kind, other).or_else(|| other.plain_bitwise(kind, self)) {
            return plain;
        }
        let mut cuts = self.constant_edges();
        cuts.extend(other.constant_edges());
        cuts.extend([0, self.width()]);
        cuts.sort_unstable();
        cuts.dedup();
        if cuts.len() == 2 || (self.value().is_some() && other.value().is_some()) {
            return self.terms.make(kind, self.width(), &[self, other]);
        }
        let piece = |ends: &[u32]| {
            let [a, b] = [self, other].map(|term| term.extract(ends[0], ends[1] - ends[0]));
            a.bitwise(kind, b)
        };
        self.terms.concat(cuts.windows(2).map(piece))
    }

    /// The result, if `other` is zero, all ones, `self`, or the inverse of `self`.
    fn plain_bitwise(self, kind: Kind, other: Self) -> Option<Self> {
        let is_inverse = other.kind() == Kind::Not && other.operand(0) == self;
        Some(match kind {
            Kind::And if other.is_zero() || is_inverse => self.like(0),
            Kind::And if other.is_all_ones() || other == self => self,
            Kind::Or if other.is_all_ones() || is_inverse => self.like(u128::MAX),
            Kind::Or if other.is_zero() || other == self => self,
            Kind::Xor if other.is_zero() => self,
            Kind::Xor if other.is_all_ones() => !self,
            Kind::Xor if other == self => self.like(0),
            Kind::Xor if is_inverse => self.like(u128::MAX),
            _ => return None,
        })
    }

    /// The places at which a run of constant zeros or ones begins or ends.
    fn constant_edges(self) -> Vec<u32> {
        let (mut edges, mut low) = (Vec::new(), 0);
        for piece in self.pieces() {
            let width = piece.width();
            // 0b0110 changes after its bits 0 and 2.
            let changes = piece.value().map(|bits| (bits ^ bits >> 1) & ones(width - 1));
            if let Some(changes) = changes.filter(|changes| changes.count_ones() < MOST_RUNS) {
                edges.extend((1..width).filter(|place| changes >> (place - 1) & 1 != 0).map(|place| low + place));
                edges.extend([low, low + width]);
            }
            low += width;
        }
        edges
    }

    pub(super) fn choice(self, if_set: Self, if_clear: Self) -> Self {
        if let Some(bit) = self.value() {
            return if bit != 0 { if_set } else { if_clear };
        }
        if self.kind() == Kind::Not {
            return self.operand(0).choice(if_clear, if_set);
        }
        // c ? (c ? a : b) : d → c ? a : d
        let arm = |term: Self, index| match term.kind() {
            Kind::Choose if term.operand(0) == self => term.operand(index),
            _ => term,
        };
        let (if_set, if_clear) = (arm(if_set, 1), arm(if_clear, 2));
        let width = if_set.width();
        match () {
            () if if_set == if_clear => if_set,
            () if if_set.is_all_ones() && if_clear.is_zero() => self.repeat(width),
            () if if_set.is_zero() && if_clear.is_all_ones() => (!self).repeat(width),
            () if width == 1 && (if_set.value().is_some() || if_clear.value().is_some()) => {
                (self & if_set) | (!self & if_clear)
            }
            () => self.terms.make(Kind::Choose, width, &[self, if_set, if_clear]),
        }
    }

    pub(super) fn equality(self, other: Self) -> Self {
        if self == other {
            return self.truth(true);
        }
        if self.width() == 1 {
            return !(self ^ other);
        }
        if let Some(piecewise) = self.equality_with_constant(other).or_else(|| other.equality_with_constant(self)) {
            return piecewise;
        }
        let (a, b) = self.without_common_addends(other);
        self.terms.make(Kind::Equal, 1, &[a, b])
    }

    /// Each piece is compared alone, so that a test of a mask or of an extended truth is that truth again.
    fn equality_with_constant(self, constant: Self) -> Option<Self> {
        constant.value()?;
        if self.kind() == Kind::Repeat {
            let is_uniform = constant.is_zero() || constant.is_all_ones();
            return Some(self.truth(is_uniform) & self.operand(0).equality(constant.bit(0)));
        }
        let pieces: Operands = Some(self.pieces()).filter(|pieces| pieces.len() > 1)?;
        let mut low = 0;
        Some(self.terms.all(pieces.into_iter().map(|piece| {
            low += piece.width();
            piece.equality(constant.extract(low - piece.width(), piece.width()))
        })))
    }

    pub(super) fn order(self, other: Self, with_sign: bool) -> Self {
        match () {
            () if self == other => self.truth(false),
            () if other.is_zero() => self.truth(with_sign) & self.sign(),
            () if self.is_all_ones() && with_sign => !other.sign(),
            () => self.terms.make(Kind::Less { with_sign }, 1, &[self, other]),
        }
    }
}
