//! What the terms of a case stand for in one match, and the constants that follow from that.

use super::Typing;
use crate::eval::fold_lanes;
use crate::graph::{Cast, Flags, Graph, Lane, Node, Op, Type, Value};
use crate::notation::{Case, Form, TermId, Test};
use crate::rewrite::Arg;
use crate::text;
use std::cell::OnceCell;
use std::sync::Arc;

pub type Lanes = Arc<[Lane]>;

#[derive(Clone, Debug, PartialEq)]
pub enum Bound {
    /// It is no constant.
    Value(Value),
    /// The opposite of this comparison, which a select has with its arms exchanged.
    Opposite(Value),
    Constant(Type, Lanes),
}

impl Bound {
    pub fn of(graph: &Graph, value: Value) -> Self {
        match &graph[value.node].op {
            Op::Const(lanes) if graph.ty(value).is_data() => Self::Constant(graph.ty(value), lanes.clone()),
            _ => Self::Value(value),
        }
    }

    pub fn ty(&self, graph: &Graph) -> Type {
        match *self {
            Self::Value(value) | Self::Opposite(value) => graph.ty(value),
            Self::Constant(ty, _) => ty,
        }
    }

    /// The node that was matched, whichever way round.
    pub fn value(&self) -> Option<Value> {
        match *self {
            Self::Value(value) | Self::Opposite(value) => Some(value),
            Self::Constant(..) => None,
        }
    }
}

impl From<&Bound> for Arg {
    fn from(bound: &Bound) -> Self {
        match bound {
            &Bound::Value(value) | &Bound::Opposite(value) => value.into(),
            Bound::Constant(ty, lanes) if lanes.iter().all(|lane| *lane == lanes[0]) => {
                text::constant(ty.lane(), lanes).into()
            }
            Bound::Constant(ty, lanes) => text::shorten(&text::constant(*ty, lanes)).into(),
        }
    }
}

pub struct Binding<'a> {
    pub case: &'a Case,
    pub typing: &'a Typing,
    /// By term.
    pub bound: &'a [Option<Bound>],
    constants: Vec<OnceCell<Option<Lanes>>>,
}

impl<'a> Binding<'a> {
    pub fn new(case: &'a Case, typing: &'a Typing, bound: &'a [Option<Bound>]) -> Self {
        Self { case, typing, bound, constants: vec![OnceCell::new(); case.terms.len()] }
    }

    pub fn ty(&self, id: TermId) -> Type {
        self.typing.of(self.case, id)
    }

    /// The lanes of a term, if all that it depends on is constant, and nothing in it is undefined behaviour.
    pub fn constant(&self, id: TermId) -> Option<Lanes> {
        self.constants[id].get_or_init(|| self.evaluate(id)).clone()
    }

    /// Whether a term is true in every lane, if it is a constant.
    pub fn truth(&self, id: TermId) -> Option<bool> {
        Some(self.constant(id)?.iter().all(|lane| *lane == Lane::Bits(1)))
    }

    fn evaluate(&self, id: TermId) -> Option<Lanes> {
        let (term, ty) = (&self.case[id], self.ty(id));
        match (&term.form, &self.bound[id]) {
            (Form::Variable | Form::Constant, Some(Bound::Constant(_, lanes))) => Some(lanes.clone()),
            (Form::Literal(literal), _) => (0..ty.lanes()).map(|index| literal.lane(ty, index)).collect(),
            (&Form::Width(of), _) => Some(vec![Lane::Bits(self.ty(of).bits().into()); ty.lanes()].into()),
            (Form::Test(Test::Fits(..)), _) => self.constant(term.operands[2]),
            // A matched instruction keeps its own flags and its own choices.
            (_, Some(Bound::Value(_) | Bound::Opposite(_))) => None,
            _ => {
                let operand = |&operand: &TermId| Some((self.ty(operand), self.constant(operand)?));
                let operands: Vec<(Type, Lanes)> = term.operands.iter().map(operand).collect::<Option<_>>()?;
                match self.operation(id) {
                    Some((op, flags)) => {
                        let operands: Vec<_> = operands.iter().map(|(ty, lanes)| (*ty, &lanes[..])).collect();
                        Some(fold_lanes(&Node { flags, ..Node::new(op, &[ty], &[], None) }, &operands, true)?.into())
                    }
                    None => Some(operands.first().filter(|_| term.op().is_some())?.1.clone()),
                }
            }
        }
    }

    /// What a term does at these types. An extension to fewer bits truncates, and one to as many does nothing.
    pub fn operation(&self, id: TermId) -> Option<(Op, Flags)> {
        let term = &self.case[id];
        let op = term.op()?;
        if !matches!(op, Op::Cast(Cast::ZExt | Cast::SExt)) {
            return Some((op.clone(), term.flags));
        }
        match self.ty(term.operands[0]).bits().cmp(&self.ty(id).bits()) {
            std::cmp::Ordering::Less => Some((op.clone(), term.flags)),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => Some((Op::Cast(Cast::Trunc), Flags::NONE)),
        }
    }
}
