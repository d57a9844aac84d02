//! Shorthand for formulas in the operations of IR.

use super::*;

#[derive(Clone)]
pub struct Term(Pattern);

impl Term {
    pub fn argument(index: u8, ty: Type) -> Self {
        Self(Pattern::Slot(index, Slot { ty, kind: SlotKind::Register }))
    }

    pub fn node(op: Op, ty: Type, operands: &[&Term]) -> Self {
        Self(Pattern::Node(op, ty, operands.iter().map(|term| term.0.clone()).collect()))
    }

    /// These bits in every lane.
    pub fn number(ty: Type, bits: u128) -> Self {
        Self(Pattern::Number(ty, bits as i128))
    }

    pub fn poison(ty: Type) -> Self {
        Self::node(Op::Const(vec![Lane::Poison; ty.lanes()].into()), ty, &[])
    }

    /// Each lane holds its own index, wrapped.
    pub fn indices(ty: Type) -> Self {
        let lanes = (0..ty.lanes() as u128).map(|lane| Lane::Bits(lane & ones(ty.bits())));
        Self::node(Op::Const(lanes.collect()), ty, &[])
    }

    pub fn into_pattern(self) -> Pattern {
        self.0
    }

    pub fn ty(&self) -> Type {
        self.0.ty()
    }

    pub fn like(&self, bits: u128) -> Self {
        Self::number(self.ty(), bits)
    }

    pub fn unary(&self, op: Unary) -> Self {
        Self::node(Op::Unary(op), self.ty(), &[self])
    }

    pub fn binary(&self, op: Binary, other: &Term) -> Self {
        Self::node(Op::Binary(op), self.ty(), &[self, other])
    }

    pub fn with(&self, op: Binary, bits: u128) -> Self {
        self.binary(op, &self.like(bits))
    }

    pub fn compare(&self, predicate: Predicate, other: &Term) -> Self {
        Self::node(Op::Compare(predicate), self.ty().of(Type::I1), &[self, other])
    }

    pub fn test(&self, predicate: Predicate, bits: u128) -> Self {
        self.compare(predicate, &self.like(bits))
    }

    /// `self` is the condition.
    pub fn select(&self, a: &Term, b: &Term) -> Self {
        Self::node(Op::Select, a.ty(), &[self, a, b])
    }

    pub fn cast(&self, cast: Cast, lane: Type) -> Self {
        Self::node(Op::Cast(cast), self.ty().of(lane), &[self])
    }

    /// As it is, truncated, or extended in this way.
    pub fn resize(&self, extension: Cast, bits: u32) -> Self {
        match self.ty().bits().cmp(&bits) {
            std::cmp::Ordering::Less => self.cast(extension, Type::int(bits)),
            std::cmp::Ordering::Equal => self.clone(),
            std::cmp::Ordering::Greater => self.cast(Cast::Trunc, Type::int(bits)),
        }
    }

    pub fn bitcast(&self, ty: Type) -> Self {
        Self::node(Op::Bitcast, ty, &[self])
    }

    pub fn shuffle(&self, other: &Term, mask: impl IntoIterator<Item = i32>) -> Self {
        let mask: std::sync::Arc<[i32]> = mask.into_iter().collect();
        let ty = self.ty().times(mask.len());
        Self::node(Op::Shuffle(mask), ty, &[self, other])
    }

    pub fn permute(&self, mask: impl IntoIterator<Item = i32>) -> Self {
        self.shuffle(&Self::poison(self.ty()), mask)
    }

    /// A scalar in each of so many lanes.
    pub fn splat(&self, lanes: usize) -> Self {
        let ty = self.ty().times(lanes);
        let alone = Self::node(Op::Insert, ty, &[&Self::poison(ty), self, &Self::number(Type::I64, 0)]);
        alone.permute(vec![0; lanes])
    }

    pub fn reduce(&self, op: Binary) -> Self {
        Self::node(Op::Reduce(op), self.ty().lane(), &[self])
    }
}
