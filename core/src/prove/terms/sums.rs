//! Sums and products in a normal form, so that their order, their brackets and what cancels do not matter.

use super::{Kind, Operands, Term};
use crate::eval::exact::Bits;
use crate::graph::ones;
use smallvec::smallvec;
use std::collections::BTreeMap;
use std::ops::{Add, Mul, Neg, Sub};

/// A longer sum is not taken apart again.
const MOST_ADDENDS: usize = 256;
/// A product of sums is multiplied out only up to this many addends, each of at most this many factors.
const MOST_EXPANDED: usize = 6;

/// A coefficient for each sorted list of factors. That of the empty list is the constant.
#[derive(Clone, Default)]
struct Polynomial<'a>(BTreeMap<Operands<'a>, u128>);

impl<'a> Polynomial<'a> {
    fn of(term: Term<'a>) -> Self {
        let mut polynomial = Self::default();
        polynomial.add(term, 1);
        polynomial
    }

    fn atom(term: Term<'a>) -> Self {
        Self([(smallvec![term], 1)].into())
    }

    fn add(&mut self, term: Term<'a>, times: u128) {
        match term.kind() {
            Kind::Constant(bits) => self.add_product(Operands::new(), bits.wrapping_mul(times)),
            Kind::Sum if term.operands().len() <= MOST_ADDENDS => {
                term.operands().into_iter().for_each(|addend| self.add(addend, times));
            }
            Kind::Product => {
                let (coefficient, factors) = term.factors();
                self.add_product(factors, coefficient.wrapping_mul(times));
            }
            // ~x = -1 - x
            Kind::Not => {
                self.add_product(Operands::new(), times.wrapping_neg());
                self.add(term.operand(0), times.wrapping_neg());
            }
            // A truth with its sign extended is minus the same with zeros.
            Kind::Repeat => self.add(term.operand(0).resize(term.width(), false), times.wrapping_neg()),
            // zext(~b) = 1 - zext(b)
            Kind::Concat if let Some(truth) = term.extended_truth().filter(|truth| truth.kind() == Kind::Not) => {
                self.add_product(Operands::new(), times);
                self.add((!truth).resize(term.width(), false), times.wrapping_neg());
            }
            _ => self.add_product(smallvec![term], times),
        }
    }

    fn add_product(&mut self, factors: Operands<'a>, times: u128) {
        let coefficient = self.0.entry(factors).or_default();
        *coefficient = coefficient.wrapping_add(times);
    }

    fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        for (left, a) in &self.0 {
            for (right, b) in &other.0 {
                let mut factors: Operands = left.iter().chain(right).copied().collect();
                factors.sort_unstable();
                product.add_product(factors, a.wrapping_mul(*b));
            }
        }
        product
    }

    fn degree(&self) -> usize {
        self.0.keys().map(|factors| factors.len()).max().unwrap_or(0)
    }

    /// `like` has the width that it is to have.
    fn term(self, like: Term<'a>) -> Term<'a> {
        let (terms, width) = (like.terms, like.width());
        let mut addends = Operands::new();
        for (mut factors, coefficient) in self.0 {
            let coefficient = like.like(coefficient);
            if coefficient.is_zero() {
                continue;
            }
            if coefficient.value() != Some(1) || factors.is_empty() {
                factors.insert(0, coefficient);
            }
            addends.push(if let [only] = factors[..] { only } else { terms.intern(Kind::Product, width, &factors) });
        }
        match addends[..] {
            [] => like.like(0),
            [only] => only,
            _ => terms.intern(Kind::Sum, width, &addends),
        }
    }
}

impl<'a> Term<'a> {
    /// A product's constant and its other factors. Anything else is its own only factor.
    fn factors(self) -> (u128, Operands<'a>) {
        let mut factors = if self.kind() == Kind::Product { self.operands() } else { smallvec![self] };
        match factors[0].value() {
            Some(coefficient) => (coefficient, factors.drain(1..).collect()),
            None => (1, factors),
        }
    }

    /// The same as a constant times something.
    pub fn scaled(self) -> (u128, Self) {
        match self.factors() {
            (coefficient, factors) if factors.is_empty() => (coefficient, self.like(1)),
            (coefficient, factors) if factors.len() == 1 => (coefficient, factors[0]),
            (coefficient, factors) => (coefficient, self.terms.intern(Kind::Product, self.width(), &factors)),
        }
    }

    /// The same as something plus a constant.
    pub fn base_and_offset(self) -> (Self, u128) {
        let first = if self.kind() == Kind::Sum { self.operand(0) } else { self };
        first.value().map_or((self, 0), |offset| (self - first, offset))
    }

    fn extended_truth(self) -> Option<Self> {
        match self.operands()[..] {
            [truth, zeros] if truth.width() == 1 && zeros.is_zero() => Some(truth),
            _ => None,
        }
    }

    /// The sum of one or more terms of one width.
    pub fn sum(addends: &[Self]) -> Self {
        if addends[0].width() == 1 {
            return addends[1..].iter().fold(addends[0], |sum, &addend| sum ^ addend);
        }
        let mut sum = Polynomial::default();
        addends.iter().for_each(|&addend| sum.add(addend, 1));
        sum.term(addends[0])
    }

    /// The low bits of a sum or a product depend only on the low bits of what it is made of.
    pub(super) fn truncate(self, width: u32) -> Self {
        let of_product = |product: Self| {
            let (coefficient, factors) = product.factors();
            factors.iter().fold(self.constant(width, coefficient), |low, factor| low * factor.extract(0, width))
        };
        match self.kind() {
            Kind::Sum => Self::sum(&self.operands().into_iter().map(of_product).collect::<Operands>()),
            Kind::Product => of_product(self),
            _ => self.extract(0, width),
        }
    }

    /// Two sides of an equation, without what they have in common.
    pub(super) fn without_common_addends(self, other: Self) -> (Self, Self) {
        if ![self, other].iter().any(|side| matches!(side.kind(), Kind::Sum | Kind::Product)) {
            return (self, other);
        }
        let (mut left, mut right) = (Polynomial::of(self), Polynomial::of(other));
        let common: Vec<Operands> = left.0.keys().filter(|factors| right.0.contains_key(*factors)).cloned().collect();
        if common.is_empty() {
            return (self, other);
        }
        for factors in common {
            let coefficient = left.0.remove(&factors).unwrap_or(0);
            right.add_product(factors, coefficient.wrapping_neg());
        }
        (left.term(self), right.term(self))
    }
}

impl Add for Term<'_> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        match () {
            () if other.is_zero() => self,
            () if self.is_zero() => other,
            () => Self::sum(&[self, other]),
        }
    }
}

impl Neg for Term<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self * self.like(ones(self.width()))
    }
}

impl Sub for Term<'_> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Term<'_> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        if self.width() == 1 {
            return self.terms.all([self, other]);
        }
        // (c ? a : b) * (c ? x : y) → c ? a * x : b * y
        if let (Kind::Choose, Kind::Choose) = (self.kind(), other.kind())
            && self.operand(0) == other.operand(0)
        {
            let arm = |index| self.operand(index).product(other.operand(index));
            return self.operand(0).choose(arm(1), arm(2));
        }
        self.product(other)
    }
}

impl Term<'_> {
    fn product(self, other: Self) -> Self {
        let (a, b) = (Polynomial::of(self), Polynomial::of(other));
        let is_scaling = a.degree() == 0 || b.degree() == 0;
        let is_small = a.0.len() * b.0.len() <= MOST_EXPANDED && a.degree() + b.degree() <= MOST_EXPANDED;
        if is_scaling || is_small {
            return a.times(&b).term(self);
        }
        Polynomial::atom(self).times(&Polynomial::atom(other)).term(self)
    }
}
