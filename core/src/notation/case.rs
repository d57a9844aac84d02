//! One case of a rule: what it matches, what must hold, and what takes its place.

use crate::Span;
use crate::graph::{Binary, Flags, Op, Type};
use smallvec::SmallVec;

/// An index into [`Case::terms`].
pub type TermId = usize;

pub const MOST_TERMS: usize = 200;

#[derive(Clone, Debug)]
pub struct Case {
    /// Each comes after its operands.
    pub terms: Vec<Term>,
    pub source: TermId,
    pub target: TermId,
    pub guards: Vec<Guard>,
    /// For each class of terms that share the type of a lane, what that may be.
    pub lanes: Vec<Lanes>,
    /// For each class of terms that share a number of lanes, that number if it is fixed. A scalar has 0.
    pub shapes: Vec<Option<usize>>,
}

#[derive(Clone, Debug)]
pub struct Guard {
    pub term: TermId,
    /// As its author would know it.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanes {
    Any,
    Int,
    Float,
    Exactly(Type),
}

#[derive(Clone, Debug)]
pub struct Term {
    pub form: Form,
    pub operands: SmallVec<[TermId; 3]>,
    pub flags: Flags,
    /// Flags that the source need not have. The target gets those that every such term of the source did have.
    pub carried: Flags,
    pub name: Option<String>,
    pub span: Span,
    /// Indices into [`Case::lanes`] and [`Case::shapes`].
    pub lane: usize,
    pub shape: usize,
    /// It can be worked out from the constants that the rule has matched.
    pub is_constant: bool,
    /// It is matched against the graph, or is a constant within a term that is.
    pub in_source: bool,
    pub in_target: bool,
    /// If it is poison, so is the source, and the target is not undefined behaviour.
    pub is_strict: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Any value.
    Variable,
    /// Any constant.
    Constant,
    Literal(Literal),
    /// The width of a lane of that term.
    Width(TermId),
    Op(Op),
    /// `&&` or `||`: a select with three operands, which also matches this bitwise operation.
    Logic(Binary),
    /// An intrinsic that is looked up once its types are known, by its name without the `@`.
    Call(String),
    Test(Test),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// Signed or unsigned, whichever fits.
    Int(i128),
    Float(f64),
    /// The least and the greatest signed value.
    Least,
    Greatest,
    Poison,
    Undef,
    Vector(Vec<Literal>),
}

/// What only a guard can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    OneUse,
    Constant,
    Splat,
    NeverPoison,
    /// `[a, b, formula]`: the operation keeps this flag's promise. The formula says the same in other operations.
    Fits(Binary, Flags),
}

impl Form {
    pub fn op(&self) -> Option<&Op> {
        match self {
            Form::Op(op) => Some(op),
            Form::Logic(_) => Some(&Op::Select),
            _ => None,
        }
    }
}

impl Term {
    pub fn op(&self) -> Option<&Op> {
        self.form.op()
    }

    pub fn is_leaf(&self) -> bool {
        matches!(self.form, Form::Variable | Form::Constant)
    }

    /// It stands for a node that is no constant.
    pub fn is_instruction(&self) -> bool {
        !self.is_constant && !self.is_leaf()
    }
}

impl std::ops::Index<TermId> for Case {
    type Output = Term;

    fn index(&self, id: TermId) -> &Term {
        &self.terms[id]
    }
}

impl Case {
    pub fn ids(&self) -> std::ops::Range<TermId> {
        0..self.terms.len()
    }

    /// Every flag that the target may take over from the source.
    pub fn carried(&self) -> Flags {
        self.terms.iter().fold(Flags::NONE, |flags, term| flags | term.carried)
    }
}

/// For each term, whether it is one of `roots` or lies below one, along the operands that `follows` accepts by place.
pub fn reached(
    terms: &[Term],
    roots: impl IntoIterator<Item = TermId>,
    follows: impl Fn(&Term, usize) -> bool,
) -> Vec<bool> {
    let mut is_reached = vec![false; terms.len()];
    roots.into_iter().for_each(|root| is_reached[root] = true);
    for (id, term) in terms.iter().enumerate().rev() {
        for (place, &operand) in term.operands.iter().enumerate() {
            is_reached[operand] |= is_reached[id] && follows(term, place);
        }
    }
    is_reached
}
