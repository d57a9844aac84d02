//! Puts terms together into a case, and infers their types as they come.
//!
//! The type of a lane and the number of lanes are inferred apart, so that one rule serves scalars and vectors.

use super::{Case, Form, Guard, Lanes, Literal, MOST_TERMS, Result, Term, TermId, Test, reached};
use crate::graph::{Cast, Flags, Op, Ternary, Type};
use crate::{Diagnostic, Span};

/// A case in the making. Each term begins in classes that have its own number.
#[derive(Default)]
pub struct Draft {
    pub terms: Vec<Term>,
    lanes: Vec<Lanes>,
    shapes: Vec<Option<usize>>,
}

impl Draft {
    pub fn add(&mut self, form: Form, operands: &[TermId], span: Span) -> Result<TermId> {
        let id = self.terms.len();
        if id == MOST_TERMS {
            return Err(Diagnostic::new(format!("this rule is too large: its limit is {MOST_TERMS} terms")).at(span));
        }
        let is_constant = match form {
            Form::Test(Test::Fits(..)) => self.terms[operands[2]].is_constant,
            Form::Variable | Form::Call(_) | Form::Test(_) => false,
            _ => operands.iter().all(|&operand| self.terms[operand].is_constant),
        };
        self.terms.push(Term {
            form,
            operands: operands.into(),
            flags: Flags::NONE,
            carried: Flags::NONE,
            name: None,
            span,
            lane: id,
            shape: id,
            is_constant,
            in_source: false,
            in_target: false,
            is_strict: false,
        });
        self.lanes.push(Lanes::Any);
        self.shapes.push(None);
        // A name is known by its first use, which is not where it fails to fit.
        self.constrain(id).map_err(|error| error.at(span))?;
        Ok(id)
    }

    fn constrain(&mut self, id: TermId) -> Result<()> {
        let operands = self.terms[id].operands.clone();
        match self.terms[id].form.clone() {
            Form::Literal(Literal::Float(_)) => self.restrict(id, Lanes::Float),
            Form::Literal(Literal::Least | Literal::Greatest) | Form::Width(_) => self.restrict(id, Lanes::Int),
            Form::Literal(Literal::Vector(lanes)) => self.fix_shape(id, lanes.len()),
            Form::Variable | Form::Constant | Form::Literal(_) | Form::Call(_) => Ok(()),
            Form::Logic(_) => self.alike(id, &operands, Lanes::Exactly(Type::I1)),
            Form::Test(Test::Fits(..)) => self.alike(id, &operands[2..], Lanes::Exactly(Type::I1)),
            Form::Test(Test::NeverPoison) => {
                self.same_shape(id, operands[0])?;
                self.restrict(id, Lanes::Exactly(Type::I1))
            }
            Form::Test(_) => self.restrict(id, Lanes::Exactly(Type::I1)),
            Form::Op(op) => self.constrain_operation(id, &op, &operands),
        }
    }

    fn constrain_operation(&mut self, id: TermId, op: &Op, operands: &[TermId]) -> Result<()> {
        let kind = |is_float: bool| if is_float { Lanes::Float } else { Lanes::Int };
        match (op, operands) {
            (Op::Unary(op), _) => self.alike(id, operands, kind(op.is_float())),
            (Op::Binary(op), _) => self.alike(id, operands, kind(op.is_float())),
            (Op::Ternary(op), _) => self.alike(id, operands, kind(matches!(op, Ternary::Fma | Ternary::FMulAdd))),
            (Op::Freeze, _) => self.alike(id, operands, Lanes::Any),
            (Op::Compare(predicate), &[a, b]) => {
                self.alike(b, &[a], kind(predicate.is_float()))?;
                self.same_shape(id, a)?;
                self.restrict(id, Lanes::Exactly(Type::I1))
            }
            (Op::Select, &[condition, yes, no]) => {
                self.restrict(condition, Lanes::Exactly(Type::I1))?;
                self.alike(id, &[yes, no], Lanes::Any)
            }
            (&Op::Cast(cast), &[a]) => {
                use Cast::*;
                let reads_float = matches!(cast, FpTrunc | FpExt | FpToUi | FpToSi | FpToUiSat | FpToSiSat);
                self.restrict(a, kind(reads_float))?;
                self.restrict(id, kind(matches!(cast, FpTrunc | FpExt | UiToFp | SiToFp)))?;
                self.same_shape(id, a)
            }
            (Op::Extract, &[vector, index]) => self.lane_of(id, vector, index),
            (Op::Insert, &[vector, scalar, index]) => {
                self.alike(id, &[vector], Lanes::Any)?;
                self.lane_of(scalar, vector, index)
            }
            (Op::Shuffle(mask), &[a, b]) => {
                self.alike(b, &[a], Lanes::Any)?;
                self.same_lanes(id, a)?;
                self.fix_shape(id, mask.len())
            }
            (Op::Reduce(op), &[.., vector]) => {
                self.alike(id, &operands[..operands.len() - 1], kind(op.is_float()))?;
                self.same_lanes(id, vector)?;
                self.fix_shape(id, 0)
            }
            _ => Ok(()),
        }
    }

    fn lane_of(&mut self, scalar: TermId, vector: TermId, index: TermId) -> Result<()> {
        self.same_lanes(scalar, vector)?;
        self.fix_shape(scalar, 0)?;
        self.restrict(index, Lanes::Int)?;
        self.fix_shape(index, 0)
    }

    /// The others have the type of `id`, whose lanes are of this kind.
    pub fn alike(&mut self, id: TermId, others: &[TermId], lanes: Lanes) -> Result<()> {
        self.restrict(id, lanes)?;
        for &other in others {
            self.same_lanes(other, id)?;
            self.same_shape(other, id)?;
        }
        Ok(())
    }

    pub fn restrict(&mut self, id: TermId, wanted: Lanes) -> Result<()> {
        let own = &mut self.lanes[self.terms[id].lane];
        *own = match (*own, wanted) {
            (Lanes::Any, other) | (other, Lanes::Any) => other,
            (Lanes::Exactly(ty), kind) | (kind, Lanes::Exactly(ty)) if kind.admits(ty) => Lanes::Exactly(ty),
            (own, wanted) if own == wanted => own,
            (own, wanted) => {
                let needed = if let Lanes::Exactly(ty) = wanted { ty.to_string() } else { wanted.name() };
                let message = format!("here is {}, where {needed} is needed", own.name());
                return Err(Diagnostic::new(message).at(self.terms[id].span).hint(TYPES_HINT));
            }
        };
        Ok(())
    }

    pub fn fix_shape(&mut self, id: TermId, count: usize) -> Result<()> {
        let own = *self.shapes[self.terms[id].shape].get_or_insert(count);
        if own == count {
            return Ok(());
        }
        let name = |count| if count == 0 { "a scalar".into() } else { format!("a vector of {count} lanes") };
        let message = format!("here is {}, where {} is needed", name(own), name(count));
        Err(Diagnostic::new(message).at(self.terms[id].span).hint(TYPES_HINT))
    }

    /// A scalar type says nothing of the number of lanes.
    pub fn annotate(&mut self, id: TermId, ty: Type) -> Result<()> {
        self.restrict(id, Lanes::Exactly(ty.lane()))?;
        if ty.is_vector() { self.fix_shape(id, ty.lanes()) } else { Ok(()) }
    }

    pub fn is_typed(&self, id: TermId) -> bool {
        matches!(self.lanes[self.terms[id].lane], Lanes::Exactly(_))
    }

    pub fn shape_of(&self, id: TermId) -> Option<usize> {
        self.shapes[self.terms[id].shape]
    }

    /// Whether a term of the source, which is `root` or lies below it, decides the type of this one's lanes.
    pub fn is_decided(&self, id: TermId, root: TermId) -> bool {
        let mut matched = self.terms.iter().zip(self.matched(root));
        self.is_typed(id) || matched.any(|(term, is_matched)| is_matched && term.lane == self.terms[id].lane)
    }

    fn same_lanes(&mut self, id: TermId, other: TermId) -> Result<()> {
        let (kept, merged) = (self.terms[id].lane, self.terms[other].lane);
        self.restrict(id, self.lanes[merged])?;
        self.terms.iter_mut().filter(|term| term.lane == merged).for_each(|term| term.lane = kept);
        Ok(())
    }

    fn same_shape(&mut self, id: TermId, other: TermId) -> Result<()> {
        let (kept, merged) = (self.terms[id].shape, self.terms[other].shape);
        if let Some(count) = self.shapes[merged] {
            self.fix_shape(id, count)?;
        }
        self.terms.iter_mut().filter(|term| term.shape == merged).for_each(|term| term.shape = kept);
        Ok(())
    }

    /// The terms that are held against a value of the graph. Nothing within a constant is.
    fn matched(&self, source: TermId) -> Vec<bool> {
        reached(&self.terms, [source], |term, _| !term.is_constant)
    }

    pub fn finish(mut self, source: TermId, target: TermId, guards: Vec<Guard>) -> Result<Case> {
        if !self.terms[source].is_instruction() {
            let error = Diagnostic::new("a rule must start from an operation on a value that is not a constant");
            return Err(error.at(self.terms[source].span).hint("as in `%x + C`"));
        }
        self.alike(source, &[target], Lanes::Any)?;
        guards.iter().try_for_each(|guard| self.restrict(guard.term, Lanes::Exactly(Type::I1)))?;
        self.mark(source, target);
        self.check(source, target, &guards)?;
        let (mut lanes, mut shapes) = (Vec::new(), Vec::new());
        for term in &mut self.terms {
            term.lane = renumber(&mut lanes, term.lane);
            term.shape = renumber(&mut shapes, term.shape);
        }
        let lanes = lanes.into_iter().map(|class| self.lanes[class]).collect();
        let shapes = shapes.into_iter().map(|class| self.shapes[class]).collect();
        self.terms.shrink_to_fit();
        Ok(Case { terms: self.terms, source, target, guards, lanes, shapes })
    }

    fn mark(&mut self, source: TermId, target: TermId) {
        let in_source = reached(&self.terms, [source], |_, _| true);
        let in_target = reached(&self.terms, [target], |_, _| true);
        let is_strict = reached(&self.terms, [source], passes_poison);
        for (id, term) in self.terms.iter_mut().enumerate() {
            (term.in_source, term.in_target) = (in_source[id], in_target[id]);
        }
        let may_trap = self.terms.iter().any(|term| self.is_new_division(term));
        self.terms.iter_mut().zip(is_strict).for_each(|(term, is_strict)| term.is_strict = is_strict && !may_trap);
    }

    /// The target divides by a value that the source does not divide by.
    fn is_new_division(&self, term: &Term) -> bool {
        let divisor = |term: &Term| term.op().is_some_and(Op::can_trap).then(|| term.operands.last().copied())?;
        let Some(own) = divisor(term).filter(|&own| term.in_target && !self.terms[own].is_constant) else {
            return false;
        };
        !self.terms.iter().any(|other| other.in_source && divisor(other) == Some(own))
    }

    fn check(&self, source: TermId, target: TermId, guards: &[Guard]) -> Result<()> {
        let is_matched = self.matched(source);
        let roots = guards.iter().map(|guard| guard.term).chain([source, target]);
        let is_used = reached(&self.terms, roots, |_, _| true);
        let of_source = self.terms.iter().filter(|term| term.in_source);
        let carried = of_source.fold(Flags::NONE, |flags, term| flags | term.carried);
        for (id, term) in self.terms.iter().enumerate() {
            let name = term.name.as_deref().unwrap_or("this");
            let (message, hint) = match term.form {
                Form::Variable | Form::Constant if !is_matched[id] => {
                    (format!("nothing gives {name} a value"), "it must be an operand in the pattern that is matched")
                }
                Form::Test(_) if term.in_source || term.in_target => {
                    ("only a guard can ask this".into(), "put it after `Pre:` or `if`")
                }
                _ if !is_used[id] && term.name.is_some() => {
                    (format!("nothing uses {name}"), "each side stands for its last line, and for what that uses")
                }
                _ if !carried.has(term.carried) => {
                    ("this takes over a flag that the source does not offer".into(), "mark it with `?` there too")
                }
                _ if term.in_target && term.is_instruction() && !self.is_decided(id, source) => {
                    ("nothing decides the type of this".into(), "write it out, as in `zext %x to i32`")
                }
                _ => continue,
            };
            return Err(Diagnostic::new(message).at(term.span).hint(hint));
        }
        Ok(())
    }
}

const TYPES_HINT: &str = "the operands of an operation have one type, and so have the two sides of a rule";

/// Poison in that operand makes the term poison.
fn passes_poison(term: &Term, place: usize) -> bool {
    match term.op() {
        Some(Op::Select) => place == 0,
        Some(Op::Unary(_) | Op::Binary(_) | Op::Ternary(_) | Op::Cast(_) | Op::Compare(_)) => true,
        _ => false,
    }
}

/// The place of `class` among those that have been seen.
fn renumber(seen: &mut Vec<usize>, class: usize) -> usize {
    seen.iter().position(|&other| other == class).unwrap_or_else(|| {
        seen.push(class);
        seen.len() - 1
    })
}

impl Lanes {
    pub fn admits(self, lane: Type) -> bool {
        match self {
            Lanes::Any => lane.is_int() || lane.is_float() || lane.is_ptr(),
            Lanes::Int => lane.is_int(),
            Lanes::Float => lane.is_float(),
            Lanes::Exactly(own) => own == lane,
        }
    }

    fn name(self) -> String {
        match self {
            Lanes::Any => "a number".into(),
            Lanes::Int => "an integer".into(),
            Lanes::Float => "a float".into(),
            Lanes::Exactly(ty) => format!("a value of type {ty}"),
        }
    }
}
