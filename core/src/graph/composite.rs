//! The composite intrinsics that rules know, or make.

use super::class::STRETCHES;
use super::formula::Term;
use super::{Binary, Cast, Composite, Format, Op, Predicate, Type, suffix};
use std::sync::Arc;

impl Composite {
    fn op(name: &[&str], formula: Term) -> Op {
        Op::Composite(Arc::new(Self { name: name.concat(), results: vec![formula.into_pattern()] }))
    }

    /// `llvm.is.fpclass`, whose second operand must be `classes`.
    pub fn class_test(ty: Type, format: Format, classes: u16) -> Op {
        Self::op(&["llvm.is.fpclass", &suffix(ty)], Term::argument(0, ty).is_of_class(format, classes))
    }

    /// `llvm.scmp` or `llvm.ucmp`.
    pub fn three_way_comparison(with_sign: bool, from: Type, to: Type) -> Op {
        let formula = Term::argument(0, from).three_way(with_sign, &Term::argument(1, from), to);
        Self::op(&[if with_sign { "llvm.scmp" } else { "llvm.ucmp" }, &suffix(to), &suffix(from)], formula)
    }

    /// Whether it is this intrinsic, at any types.
    pub fn is(&self, name: &str) -> bool {
        let rest = self.name.strip_prefix("llvm.").and_then(|short| short.strip_prefix(name));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    pub fn is_class_test(&self) -> bool {
        self.is("is.fpclass")
    }

    /// For `scmp` and `ucmp`, whether it has signs.
    pub fn three_way(&self) -> Option<bool> {
        (self.is("scmp") || self.is("ucmp")).then(|| self.is("scmp"))
    }

    /// For `sadd.with.overflow` and its kin, the operation and whether it has signs.
    pub fn checked(&self) -> Option<(Binary, bool)> {
        let (name, _) = self.name.strip_prefix("llvm.")?.split_once(".with.overflow")?;
        let op = [Binary::Add, Binary::Sub, Binary::Mul].into_iter().find(|op| name.ends_with(op.name()))?;
        Some((op, name.starts_with('s')))
    }
}

/// The first and the last of each run of set bits.
fn runs(set: u16) -> impl Iterator<Item = (usize, usize)> {
    let firsts = (0..STRETCHES.len()).filter(move |&bit| (set & !(set << 1)) >> bit & 1 != 0);
    firsts.map(move |first| (first, first + (set >> first).trailing_ones() as usize - 1))
}

impl Term {
    /// (a > b) - (a < b)
    pub fn three_way(&self, with_sign: bool, other: &Term, ty: Type) -> Term {
        let holds = |order: Predicate| self.compare(order.with_sign(with_sign), other).cast(Cast::ZExt, ty);
        holds(Predicate::UGT).binary(Binary::Sub, &holds(Predicate::ULT))
    }

    /// Neighbouring classes share one comparison, and so do the two signs of a class.
    pub fn is_of_class(&self, format: Format, classes: u16) -> Term {
        let bits = self.bitcast(self.ty().as_int());
        let magnitude = bits.with(Binary::And, !format.sign());
        let wanted = STRETCHES.iter().rfold(0, |set, class| set << 1 | u16::from(classes & class != 0));
        // Each plan has the stretches to find in the magnitude, those to find in all the bits, and whether to invert.
        let plans = [(wanted, false), (!wanted & 0xfff, true)].map(|(set, inverts)| {
            let both = set & set >> 6;
            [(0, set, inverts), (both, set & !(both | both << 6), inverts)]
        });
        let cost = |plan: &&(u16, u16, bool)| 2 * (runs(plan.0).count() + runs(plan.1).count()) + usize::from(plan.2);
        let &(unsigned, whole, inverts) = plans.as_flattened().iter().min_by_key(cost).unwrap_or(&plans[0][0]);
        let tests = runs(unsigned).map(|run| (&magnitude, run, 5)).chain(runs(whole).map(|run| (&bits, run, 11)));
        let tests = tests.map(|(tested, (first, last), top)| {
            let (start, end) = (format.stretch(first).0, format.stretch(last).1);
            // A magnitude compares the same with a sign, which is cheaper on vectors.
            let with_sign = top == 5;
            match () {
                () if start == end => tested.test(Predicate::EQ, start),
                () if last == top && first > 0 => tested.test(Predicate::UGT.with_sign(with_sign), start - 1),
                () if first == 0 && last < top => tested.test(Predicate::ULT.with_sign(with_sign), end + 1),
                () => tested.with(Binary::Sub, start).test(Predicate::ULE, end - start),
            }
        });
        // A comparison that never holds still hands on poison, as the call does.
        let any = tests.reduce(|a, b| a.binary(Binary::Or, &b)).unwrap_or_else(|| bits.test(Predicate::ULT, 0));
        if inverts { any.with(Binary::Xor, 1) } else { any }
    }
}
