//! Holds the source of a case against the graph, in every way that means the same.

use super::binding::{Bound, Lanes};
use crate::graph::*;
use crate::notation::{Case, Form, Term, TermId};
use crate::text::intrinsics::stem;
use smallvec::{SmallVec, smallvec};
use std::cmp::Ordering;

/// Operands that commute can be tried in a number of orders that is exponential in the size of the rule.
const MOST_STEPS: u32 = 5000;

/// Where a match stopped.
#[derive(Clone)]
pub struct Stop {
    /// How many operations and constants had matched.
    pub progress: u32,
    pub term: TermId,
    pub found: Bound,
    pub cause: Cause,
}

#[derive(Clone)]
pub enum Cause {
    /// Another operation or number.
    Differs,
    Lacks(Flags),
    /// The term stands for this already.
    Taken(Bound),
    Type,
}

/// Ends the search with `Ok(true)`.
pub type Accept<'a> = dyn FnMut(&[Option<Bound>]) -> Result<bool, (TermId, Cause)> + 'a;

/// A term and what it must match, and all that is still to be matched after it.
struct Goal<'g> {
    term: TermId,
    found: &'g Bound,
    rest: Option<&'g Goal<'g>>,
}

type Operands = SmallVec<[Bound; 3]>;

struct Search<'a, 'b> {
    graph: &'a Graph,
    case: &'a Case,
    accept: &'a mut Accept<'b>,
    bound: Vec<Option<Bound>>,
    steps: u32,
    progress: u32,
    nearest: Option<Stop>,
}

/// Offers each match to `accept`, and gives the furthest point at which any other attempt stopped.
pub fn search(graph: &Graph, case: &Case, root: NodeId, accept: &mut Accept) -> Option<Stop> {
    let bound = vec![None; case.terms.len()];
    let mut search = Search { graph, case, accept, bound, steps: 0, progress: 0, nearest: None };
    search.solve(Some(&Goal { term: case.source, found: &Bound::Value(root.value()), rest: None }));
    search.nearest
}

impl Search<'_, '_> {
    fn solve(&mut self, goal: Option<&Goal>) -> bool {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return false;
        }
        let Some(goal) = goal else { return self.finish() };
        let term = &self.case[goal.term];
        let found = match goal.found {
            Bound::Constant(ty, lanes) if term.is_constant => Bound::Constant(*ty, filled(lanes)),
            other => other.clone(),
        };
        match self.bound[goal.term].clone() {
            Some(earlier) if earlier == found => return self.solve(goal.rest),
            Some(earlier) => return self.stop(goal.term, found, Cause::Taken(earlier)),
            None if !admits(term, &found) => return self.stop(goal.term, found, Cause::Differs),
            None => self.bound[goal.term] = Some(found),
        }
        let is_solved = match term.form {
            Form::Variable => self.solve(goal.rest),
            _ if term.is_constant => self.advance(&[], &[], goal.rest),
            _ => self.instruction(goal),
        };
        self.bound[goal.term] = None;
        is_solved
    }

    fn finish(&mut self) -> bool {
        (self.accept)(&self.bound).unwrap_or_else(|(term, cause)| {
            let found = self.bound[term].as_ref().or(self.bound[self.case.source].as_ref());
            found.cloned().is_some_and(|found| self.stop(term, found, cause))
        })
    }

    fn stop(&mut self, term: TermId, found: Bound, cause: Cause) -> bool {
        let progress = self.progress + u32::from(matches!(cause, Cause::Lacks(_)));
        if self.nearest.as_ref().is_none_or(|nearest| nearest.progress < progress) {
            self.nearest = Some(Stop { progress, term, found, cause });
        }
        false
    }

    /// Counts a term as matched, and goes on to its operands.
    fn advance(&mut self, terms: &[TermId], operands: &[Bound], rest: Option<&Goal>) -> bool {
        self.progress += 1;
        let is_solved = self.each(terms, operands, rest);
        self.progress -= 1;
        is_solved
    }

    fn each(&mut self, terms: &[TermId], operands: &[Bound], rest: Option<&Goal>) -> bool {
        match (terms, operands) {
            ([terms @ .., term], [operands @ .., found]) => {
                self.each(terms, operands, Some(&Goal { term: *term, found, rest }))
            }
            _ => self.solve(rest),
        }
    }

    fn instruction(&mut self, goal: &Goal) -> bool {
        let term = &self.case[goal.term];
        let readings = self.readings(term, goal.found);
        let Some(value) = goal.found.value().filter(|_| !readings.is_empty()) else {
            return self.stop(goal.term, goal.found.clone(), Cause::Differs);
        };
        let lacking = term.flags.without(self.graph[value.node].flags);
        if lacking != Flags::NONE {
            return self.stop(goal.term, goal.found.clone(), Cause::Lacks(lacking));
        }
        readings.iter().any(|operands| self.advance(&term.operands, operands, goal.rest))
    }

    /// Each list of operands with which the term's operation computes what was found.
    fn readings(&self, term: &Term, found: &Bound) -> SmallVec<[Operands; 2]> {
        let graph = self.graph;
        let Some(node) = found.value().map(|value| &graph[value.node]).filter(|node| node.types.len() == 1) else {
            return SmallVec::new();
        };
        if node.operands.len() > 3 && !matches!(node.op, Op::Intrinsic(_) | Op::Composite(_)) {
            return SmallVec::new();
        }
        let own = || -> Operands { node.operands.iter().map(|&value| Bound::of(graph, value)).collect() };
        let has_flags = term.flags | term.carried != Flags::NONE;
        match (&term.form, &node.op) {
            (&Form::Op(Op::Compare(wanted)), &Op::Compare(predicate)) => {
                let predicate = if matches!(found, Bound::Opposite(_)) { predicate.inverse() } else { predicate };
                comparisons(wanted, predicate, own(), has_flags)
            }
            (Form::Op(Op::Select) | Form::Logic(_), Op::Select) => self.selects(term, own()),
            (Form::Logic(wanted), Op::Binary(op)) if wanted == op && node.ty().bits() == 1 => {
                as_selects(*op, own(), node.ty())
            }
            // x + c is x - -c
            (Form::Op(Op::Binary(Binary::Sub)), Op::Binary(Binary::Add)) if self.case[term.operands[1]].is_constant => {
                let own = own();
                let negated = changed(&own[1], |bits| Some(bits.wrapping_neg())).filter(|_| !has_flags);
                negated.map(|negated| smallvec![own[0].clone(), negated]).into_iter().collect()
            }
            (Form::Op(wanted), op) if wanted == op && op.commutes() => {
                smallvec![own(), own().into_iter().rev().collect()]
            }
            (Form::Op(wanted), op) if wanted == op && term.operands.len() == node.operands.len() => smallvec![own()],
            (Form::Call(name), op) if calls(op, name) && term.operands.len() == node.operands.len() => smallvec![own()],
            _ => SmallVec::new(),
        }
    }

    /// `c ? a : b` is also `!c ? b : a`.
    fn selects(&self, term: &Term, own: Operands) -> SmallVec<[Operands; 2]> {
        let is_wanted = matches!(self.case[term.operands[0]].form, Form::Op(Op::Compare(_)));
        let condition =
            own[0].value().filter(|&value| is_wanted && matches!(self.graph[value.node].op, Op::Compare(_)));
        let exchanged = condition.map(|value| smallvec![Bound::Opposite(value), own[2].clone(), own[1].clone()]);
        std::iter::once(own).chain(exchanged).collect()
    }
}

/// Whether a term can stand for this, as far as that shows without its operands.
fn admits(term: &Term, found: &Bound) -> bool {
    match (&term.form, found) {
        // Two uses of an undefined lane need not agree.
        (Form::Variable, Bound::Constant(_, lanes)) => !lanes.contains(&Lane::Undef),
        (Form::Literal(literal), Bound::Constant(ty, lanes)) => {
            let agrees = |(index, lane): (usize, &Lane)| literal.lane(*ty, index) == Some(*lane);
            lanes.iter().enumerate().all(agrees)
        }
        (_, Bound::Constant(_, lanes)) => term.is_constant && lanes[0].bits().is_some(),
        _ => !term.is_constant,
    }
}

/// An undefined lane may be taken to hold what the first defined one does.
fn filled(lanes: &Lanes) -> Lanes {
    match lanes.iter().find(|lane| lane.bits().is_some()) {
        Some(&first) if lanes.iter().any(|lane| lane.bits().is_none()) => {
            lanes.iter().map(|&lane| if lane.bits().is_some() { lane } else { first }).collect()
        }
        _ => lanes.clone(),
    }
}

/// A constant with each lane changed.
fn changed(constant: &Bound, change: impl Fn(u128) -> Option<u128>) -> Option<Bound> {
    let Bound::Constant(ty, lanes) = constant else { return None };
    let lane = |lane: &Lane| Some(Lane::Bits(change(lane.bits()?)? & ones(ty.bits())));
    Some(Bound::Constant(*ty, filled(lanes).iter().map(lane).collect::<Option<_>>()?))
}

fn comparisons(wanted: Predicate, predicate: Predicate, own: Operands, has_flags: bool) -> SmallVec<[Operands; 2]> {
    let mut readings = SmallVec::new();
    let mut offer = |predicate: Predicate, a: &Bound, b: &Bound| {
        if predicate == wanted {
            readings.push(smallvec![a.clone(), b.clone()]);
        }
        if predicate.swapped() == wanted {
            readings.push(smallvec![b.clone(), a.clone()]);
        }
    };
    offer(predicate, &own[0], &own[1]);
    let other = predicate.with_equal(!predicate.accepts(Some(Ordering::Equal)));
    let is_wanted = !predicate.is_float() && !predicate.is_equality() && (other == wanted || other.swapped() == wanted);
    if let Some(neighbour) = neighbour(predicate, &own[1]).filter(|_| is_wanted && !has_flags) {
        offer(other, &own[0], &neighbour);
    }
    readings
}

/// The limit that says the same with "or equal" as without: `x < 8` is `x <= 7`.
fn neighbour(predicate: Predicate, limit: &Bound) -> Option<Bound> {
    let Bound::Constant(ty, _) = limit else { return None };
    let least = if predicate.is_signed() { sign_bit(ty.bits()) } else { 0 };
    let greatest = least.wrapping_sub(1) & ones(ty.bits());
    let is_below = predicate.accepts(Some(Ordering::Less)) != predicate.accepts(Some(Ordering::Equal));
    changed(limit, |bits| match is_below {
        true => (bits != least).then(|| bits.wrapping_sub(1)),
        false => (bits != greatest).then(|| bits.wrapping_add(1)),
    })
}

/// `a & b` may be taken for `a ? b : false` or `b ? a : false`, which are only less poisonous.
fn as_selects(op: Binary, own: Operands, ty: Type) -> SmallVec<[Operands; 2]> {
    let decided = Bound::Constant(ty, vec![Lane::Bits((op == Binary::Or).into()); ty.lanes()].into());
    let reading = |first: usize| match op {
        Binary::Or => smallvec![own[first].clone(), decided.clone(), own[1 - first].clone()],
        _ => smallvec![own[first].clone(), own[1 - first].clone(), decided.clone()],
    };
    smallvec![reading(0), reading(1)]
}

fn calls(op: &Op, name: &str) -> bool {
    match op {
        Op::Intrinsic(intrinsic) => intrinsic.name == name || stem(&intrinsic.name) == name,
        Op::Composite(composite) => stem(&composite.name) == stem(name),
        Op::Math(math) => stem(name).strip_prefix("llvm.") == Some(math.name()),
        _ => false,
    }
}
