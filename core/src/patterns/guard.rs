//! Decides a guard: on constants by working it out, and on other values by what the analyses know.

use super::binding::{Binding, Bound};
use crate::analysis::bits::{self, Known};
use crate::analysis::facts;
use crate::analysis::given::Given;
use crate::analysis::range::{self, Range};
use crate::graph::{Binary, Cast, Flags, Graph, Op, Predicate, Unary, Value};
use crate::notation::{Form, Term, TermId, Test, reached};

/// Terms that are shared would else be looked at an exponential number of times.
const DEEPEST: u32 = 6;

pub struct Guards<'a> {
    pub graph: &'a Graph,
    pub binding: &'a Binding<'a>,
    pub given: &'a Given<'a>,
}

impl Guards<'_> {
    /// `None` if it can be shown neither to hold nor to fail.
    pub fn decide(&self, guard: TermId) -> Option<bool> {
        if self.binding.case[guard].is_constant {
            return Some(self.binding.truth(guard) == Some(true));
        }
        if !self.parts(guard).all(|id| self.is_defined(id)) {
            return None;
        }
        self.truth(guard, DEEPEST)
    }

    /// A value that the guard speaks of, and that may be poison where that matters. The analyses say nothing of
    /// poison, whereas the proof of a rule takes its guards to be true.
    pub fn doubtful_value(&self, guard: TermId) -> Option<Value> {
        let matters = |&id: &TermId| !self.binding.case[id].is_strict;
        let may_be_poison = |id: TermId| match self.binding.bound[id].as_ref()? {
            Bound::Constant(..) => None,
            bound => bound.value().filter(|&value| !facts::is_never_poison(self.graph, value)),
        };
        self.parts(guard).filter(matters).find_map(may_be_poison)
    }

    /// The terms whose values the guard reads, down to those that were matched.
    fn parts(&self, guard: TermId) -> impl Iterator<Item = TermId> {
        let follows = |term: &Term, place: usize| match term.form {
            Form::Test(Test::Fits(..)) => place < 2,
            Form::Test(_) => false,
            _ => !term.in_source && !term.is_constant,
        };
        let is_reached = reached(&self.binding.case.terms, [guard], follows);
        self.binding.case.ids().filter(move |&id| is_reached[id])
    }

    /// The term makes no poison or undefined behaviour of its own, which the proof would have taken for an excuse.
    fn is_defined(&self, id: TermId) -> bool {
        let (term, binding) = (&self.binding.case[id], self.binding);
        if let Some(lanes) = binding.constant(id) {
            return lanes.iter().all(|lane| lane.bits().is_some());
        }
        let second = || self.range(term.operands[1], 1);
        match term.op() {
            _ if term.is_constant => false,
            _ if term.in_source => true,
            _ if term.flags != Flags::NONE => false,
            Some(Op::Binary(op)) if op.is_shift() => second().umax() < binding.ty(id).bits().into(),
            Some(Op::Binary(Binary::UDiv | Binary::URem)) => {
                binding.case[term.operands[1]].is_constant && second().umin() > 0
            }
            Some(Op::Binary(op)) => !op.can_trap(),
            Some(Op::Cast(cast)) => matches!(cast, Cast::ZExt | Cast::SExt | Cast::Trunc),
            Some(op) => matches!(op, Op::Unary(_) | Op::Compare(_) | Op::Select | Op::Reduce(Binary::And)),
            None => matches!(term.form, Form::Test(_)),
        }
    }

    fn value(&self, id: TermId) -> Option<Value> {
        if let Bound::Value(value) = self.binding.bound[id].as_ref()? { Some(*value) } else { None }
    }

    /// `Some` if it is the same in all lanes.
    fn truth(&self, id: TermId, depth: u32) -> Option<bool> {
        let term = &self.binding.case[id];
        if self.binding.bound[id].is_some() || self.binding.constant(id).is_some() {
            return self.range(id, depth).number().map(|bits| bits != 0);
        }
        let depth = depth.checked_sub(1)?;
        let of = |place: usize| self.truth(term.operands[place], depth);
        let either = |a: Option<bool>, b: Option<bool>, decisive: bool| {
            if a == Some(decisive) || b == Some(decisive) { Some(decisive) } else { a.and(b) }
        };
        match term.form {
            Form::Logic(Binary::Or) => either(of(0), of(2), true),
            Form::Logic(_) | Form::Op(Op::Binary(Binary::And)) => either(of(0), of(1), false),
            Form::Op(Op::Binary(Binary::Or)) => either(of(0), of(1), true),
            Form::Op(Op::Binary(Binary::Xor)) => Some(of(0)? != of(1)?),
            Form::Op(Op::Select) => of(if of(0)? { 1 } else { 2 }),
            Form::Op(Op::Reduce(Binary::And)) => of(0),
            Form::Op(Op::Compare(predicate)) if !predicate.is_float() => {
                self.comparison(predicate, term.operands[0], term.operands[1], depth)
            }
            Form::Test(test) => self.test(test, &term.operands, depth),
            _ => None,
        }
    }

    fn test(&self, test: Test, operands: &[TermId], depth: u32) -> Option<bool> {
        let matched = self.binding.bound[operands[0]].as_ref().and_then(Bound::value);
        let constant = self.binding.constant(operands[0]);
        match test {
            Test::OneUse => Some(matched.is_some_and(|value| self.graph.one_use(value))),
            Test::Constant => Some(constant.is_some()),
            Test::Splat => Some(constant.is_some_and(|lanes| lanes.iter().all(|lane| *lane == lanes[0]))),
            // Where poison makes the source poison, any replacement will do for it.
            Test::NeverPoison if self.binding.case[operands[0]].is_strict => Some(true),
            Test::NeverPoison => {
                let is_whole = constant.is_some_and(|lanes| lanes.iter().all(|lane| lane.bits().is_some()));
                shown(is_whole || facts::is_never_poison(self.graph, matched?))
            }
            Test::Fits(op, flag) => {
                shown(range::never_wraps(op, flag, self.range(operands[0], depth), self.range(operands[1], depth)))
            }
        }
    }

    fn comparison(&self, predicate: Predicate, a: TermId, b: TermId, depth: u32) -> Option<bool> {
        if let (Some(a), Some(b)) = (self.value(a), self.value(b)) {
            return self.given.decide(predicate, a, b);
        }
        let limit = self.range(b, depth);
        let by_range = range::decide(predicate, self.range(a, depth), limit);
        by_range.or_else(|| range::decide(predicate, self.narrow_range(a)?, limit)).or_else(|| {
            let is_other = limit.number() == Some(0) && facts::is_non_zero(self.graph, self.value(a)?);
            (is_other && predicate.is_equality()).then_some(predicate == Predicate::NE)
        })
    }

    /// The range of `ctpop(x)`, if `x` is a power of two.
    fn narrow_range(&self, id: TermId) -> Option<Range> {
        let term = &self.binding.case[id];
        if term.form != Form::Op(Op::Unary(Unary::CtPop)) {
            return None;
        }
        let x = self.value(term.operands[0])?;
        let least = [1, 0].into_iter().find(|&least| facts::is_power_of_two(self.graph, x, least == 0))?;
        Some(Range::new(least, 1, self.binding.ty(id).bits()))
    }

    fn range(&self, id: TermId, depth: u32) -> Range {
        self.facts(id, depth).0
    }

    /// What holds in every lane of an integer.
    fn facts(&self, id: TermId, depth: u32) -> (Range, Known) {
        let (term, width) = (&self.binding.case[id], self.binding.ty(id).bits());
        let nothing = (Range::full(width), Known::default());
        if let Some(value) = self.value(id) {
            return (self.given.range(value), self.given.known(value));
        }
        if let Some(lanes) = self.binding.constant(id) {
            let exactly = |bits| (Range::exactly(bits, width), Known::exactly(bits, width));
            let each = lanes.iter().map(|lane| lane.bits().map_or(nothing, exactly));
            return each.reduce(|a, b| (a.0.union(b.0), a.1.common(b.1))).unwrap_or(nothing);
        }
        let Some(depth) = depth.checked_sub(1).filter(|_| self.binding.ty(id).is_int()) else { return nothing };
        let of = |place: usize| self.facts(term.operands[place], depth);
        let (range, known) = match self.binding.operation(id) {
            Some((Op::Binary(op), _)) => {
                let (a, b) = (of(0), of(1));
                (range::of_binary(op, Flags::NONE, a.0, b.0), bits::of_binary(op, Flags::NONE, width, a.1, b.1))
            }
            Some((Op::Unary(op), _)) => (nothing.0, bits::of_unary(op, Flags::NONE, width, of(0).1)),
            Some((Op::Cast(cast @ (Cast::ZExt | Cast::SExt | Cast::Trunc)), _)) => {
                (of(0).0.resized(cast, width), nothing.1)
            }
            _ => nothing,
        };
        (range.intersection(Range::from_known(known, width)), known.with(range.known()))
    }
}

/// An analysis that finds nothing has not shown the opposite.
fn shown(holds: bool) -> Option<bool> {
    holds.then_some(true)
}
