//! Going through a term: listing its parts, substituting in it, and computing its value.

use super::{Kind, Node, Operands, Role, Term};
use crate::eval::exact::{Bits, Number};
use rustc_hash::{FxHashMap, FxHashSet};

/// What some terms, usually variables, are replaced with.
pub type Assignment<'a> = FxHashMap<Term<'a>, Term<'a>>;

/// A term with the names of its variables left out. Two lanes that do the same have one shape.
#[derive(PartialEq, Eq, Hash)]
pub struct Shape(Vec<Node>);

impl<'a> Term<'a> {
    /// Its parts, itself last, each once and after its operands. A part that is not `wanted` is left out, with all in it.
    pub fn parts_where(self, mut wanted: impl FnMut(Self) -> bool) -> Vec<Self> {
        let (mut order, mut seen, mut stack) = (Vec::new(), FxHashSet::default(), vec![(self, false)]);
        while let Some((term, is_done)) = stack.pop() {
            if is_done {
                order.push(term);
            } else if seen.insert(term) && wanted(term) {
                stack.push((term, true));
                stack.extend(term.operands().into_iter().rev().map(|operand| (operand, false)));
            }
        }
        self.terms.visits.update(|visits| visits + seen.len() as u64);
        order
    }

    pub fn parts(self) -> Vec<Self> {
        self.parts_where(|_| true)
    }

    /// Terms whose `or` it is.
    pub fn alternatives(self) -> Vec<Self> {
        let mut found = Vec::new();
        self.parts_where(|part| {
            found.extend(Some(part).filter(|part| part.kind() != Kind::Or));
            part.kind() == Kind::Or
        });
        found
    }

    pub fn is_variable(self) -> bool {
        matches!(self.kind(), Kind::Variable(..))
    }

    /// The variables in it that have this role, which is not that of an input.
    pub fn variables(self, role: Role) -> Vec<Self> {
        self.parts_where(|part| part.has(role)).into_iter().filter(|part| part.is_variable()).collect()
    }

    /// The variables in it that a proof may pick.
    pub fn choices(self) -> Vec<Self> {
        self.parts_where(Self::has_choice).into_iter().filter(|part| part.is_variable()).collect()
    }

    /// The same with replacements, which are only looked for in parts that are `affected`. `done` holds some, and
    /// remembers each part for further calls. `leaf` replaces any other variable or unknown function.
    pub fn substitute(
        self,
        done: &mut Assignment<'a>,
        affected: impl Fn(Self) -> bool,
        mut leaf: impl FnMut(Self) -> Self,
    ) -> Self {
        for part in self.parts_where(|part| affected(part) && !done.contains_key(&part)) {
            let old = part.operands();
            let new: Operands = old.iter().map(|operand| *done.get(operand).unwrap_or(operand)).collect();
            let rebuilt = if old == new { part } else { part.with_operands(&new) };
            let is_leaf = matches!(part.kind(), Kind::Variable(..) | Kind::Unknown(_));
            done.insert(part, if is_leaf { leaf(rebuilt) } else { rebuilt });
        }
        *done.get(&self).unwrap_or(&self)
    }

    /// Its value, where whatever has none in `values` is zero. Those of its parts are added to them.
    pub fn evaluate(self, values: &mut Assignment<'a>) -> u128 {
        let constant = self.substitute(values, |_| true, |leaf| leaf.like(0));
        constant.value().expect("operations on constants are folded")
    }

    /// The same operation on other operands.
    pub fn with_operands(self, operands: &[Self]) -> Self {
        let (kind, width, a) = (self.kind(), self.width(), operands[0]);
        match kind {
            Kind::Unknown(function) => self.terms.unknown(function, width, operands),
            Kind::Extract(start) => a.extract(start, width),
            Kind::Concat => self.terms.concat(operands.iter().copied()),
            Kind::Repeat => a.repeat(width),
            Kind::Sum => Self::sum(operands),
            Kind::Float(_) | Kind::Quotient | Kind::Remainder => self.terms.make(kind, width, operands),
            _ => apply(kind, operands),
        }
    }

    pub fn shape(self) -> Shape {
        let mut places = FxHashMap::default();
        let mut nodes = Vec::new();
        for (place, part) in (0..).zip(self.parts()) {
            let kind = if part.is_variable() { Kind::Variable(Role::Input, 0) } else { part.kind() };
            let operands = part.operands().iter().map(|operand| places[operand]).collect();
            nodes.push(Node { kind, width: part.width(), operands });
            places.insert(part, place);
        }
        Shape(nodes)
    }
}

pub(super) fn compute(kind: Kind, width: u32, operands: &[Number]) -> Number {
    let a = operands[0];
    match kind {
        Kind::Extract(start) => Number::new(width, a.bits >> start),
        Kind::Concat => {
            let append = |high: u128, piece: &Number| high << piece.width() | piece.bits;
            Number::new(width, operands.iter().rev().fold(0, append))
        }
        Kind::Repeat => a.resize(width, true),
        Kind::Float(op) => op.apply(width, operands),
        _ => apply(kind, operands),
    }
}

/// The kinds that are one operation of [`Bits`].
fn apply<B: Bits>(kind: Kind, operands: &[B]) -> B {
    let (a, b) = (operands[0], operands[operands.len() - 1]);
    match kind {
        Kind::Not => !a,
        Kind::And => a & b,
        Kind::Or => a | b,
        Kind::Xor => a ^ b,
        Kind::Choose => a.choose(operands[1], b),
        Kind::Equal => a.equals(b),
        Kind::Less { with_sign } => a.less(b, with_sign),
        Kind::Product => operands[1..].iter().fold(a, |product, &factor| product * factor),
        Kind::MulHigh => a.mul_high(b, false),
        Kind::Quotient => a.quotient(b),
        Kind::Remainder => a.remainder(b),
        Kind::ShiftLeft => a.shift_left(b),
        Kind::ShiftRight { with_sign } => a.shift_right(b, with_sign),
        _ => unreachable!("{kind:?} is made in another way"),
    }
}
