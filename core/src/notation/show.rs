//! Writes terms in the notation.

use super::{Case, Form, Literal, TermId, words};
use crate::graph::{Binary, Flags, NO_LANE, Op};

/// Terms that are shared would else be written out an exponential number of times.
const DEEPEST: u32 = 6;

impl Case {
    pub fn show(&self, id: TermId) -> String {
        self.shown(id, DEEPEST).0
    }

    /// The text, and whether it needs brackets beside an operator.
    fn shown(&self, id: TermId, depth: u32) -> (String, bool) {
        let term = &self[id];
        let Some(depth) = depth.checked_sub(1).filter(|_| !term.is_leaf()) else {
            return (term.name.clone().unwrap_or_else(|| "…".into()), false);
        };
        let operand = |place: usize| match self.shown(term.operands[place], depth) {
            (text, true) => format!("({text})"),
            (text, false) => text,
        };
        let is = |place: usize, number| self[term.operands[place]].form == Form::Literal(Literal::Int(number));
        let flags: String = term.flags.names().map(|flag| format!("{flag} ")).collect();
        let sign = words::OPERATORS.iter().find(|each| each.2 == term.form).map(|each| each.0);
        match (&term.form, sign) {
            (Form::Literal(literal), _) => (literal.show(), false),
            (&Form::Width(of), _) => (format!("width({})", self.shown(of, depth).0), false),
            (Form::Op(Op::Binary(Binary::Xor)), _) if is(1, -1) => (format!("~{}", operand(0)), false),
            (Form::Op(Op::Binary(Binary::Sub)), _) if is(0, 0) => (format!("-{flags}{}", operand(1)), false),
            (Form::Op(Op::Select), _) => (format!("{} ? {flags}{} : {}", operand(0), operand(1), operand(2)), true),
            (form, Some(sign)) => {
                let right = operand(if *form == Form::Logic(Binary::Or) { 2 } else { 1 });
                (format!("{} {sign}{} {right}", operand(0), flags.trim_end()), true)
            }
            _ => {
                let operands: Vec<String> = term.operands.iter().map(|&each| self.shown(each, depth).0).collect();
                (format!("{}({flags}{})", term.form.word(), term.form.arguments(term.flags, &operands)), false)
            }
        }
    }
}

impl Form {
    /// The name of its operation, or `?` if the language has none for it.
    pub fn word(&self) -> String {
        let name = match (self, self.op()) {
            (Form::Call(name), _) => return format!("@{name}"),
            (Form::Test(test), _) => words::TESTS.iter().find(|each| each.1 == *test).map(|each| each.0),
            (_, Some(Op::Intrinsic(intrinsic))) => return format!("@{}", intrinsic.name),
            (_, Some(Op::Composite(composite))) => return format!("@{}", composite.name),
            (_, Some(Op::Math(math))) => return format!("@llvm.{}", math.name()),
            (_, Some(Op::Compare(predicate))) => Some(if predicate.is_float() { "fcmp" } else { "icmp" }),
            (_, Some(Op::Shuffle(_))) => Some("shufflevector"),
            (_, op) => words::operations().find(|each| Some(&each.1) == op).map(|each| each.0),
        };
        name.unwrap_or("?").into()
    }

    /// What follows its name and its flags, given the text of its operands.
    pub fn arguments(&self, flags: Flags, operands: &[String]) -> String {
        let list = operands.join(", ");
        match self.op() {
            Some(Op::Compare(predicate)) => format!("{} {list}", predicate.name()),
            Some(Op::Shuffle(mask)) => {
                let lane = |&lane: &i32| if lane == NO_LANE { Literal::Poison } else { Literal::Int(lane.into()) };
                format!("{list}, {}", Literal::Vector(mask.iter().map(lane).collect()).show())
            }
            _ if flags.has(Flags::EDGE_IS_POISON) => list + ", true",
            _ => list,
        }
    }
}

impl Literal {
    pub fn show(&self) -> String {
        match self {
            Literal::Int(number) => number.to_string(),
            Literal::Float(number) => format!("{number:?}").to_ascii_lowercase(),
            Literal::Vector(lanes) => format!("<{}>", lanes.iter().map(Self::show).collect::<Vec<_>>().join(", ")),
            _ => words::LITERALS.iter().find(|each| each.1 == *self).map_or("", |each| each.0).into(),
        }
    }
}
