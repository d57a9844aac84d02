//! LLVM's intrinsics that are a few other operations. Each is read with the formula for its results.

mod arithmetic;
mod predicated;
mod vectors;

use super::intrinsics::{Found, Meaning, Site};
use crate::graph::formula::Term;
use crate::graph::{Binary, Composite, Flags, Format, Op, Predicate, Type, ones};
use std::sync::Arc;

/// A call, with a term for each argument.
struct Call<'a> {
    site: &'a Site<'a>,
    arguments: Vec<Term>,
    /// That of its first result.
    ty: Type,
}

/// The formulas, or else `None` for a name that is not modelled. The error says what the intrinsic takes.
type Spelt = Result<Option<Vec<Term>>, &'static str>;

impl Call<'_> {
    /// The arguments, if they have these types.
    fn take<const N: usize>(&self, types: [Type; N], needs: &'static str) -> Result<[Term; N], &'static str> {
        if self.site.params != types {
            return Err(needs);
        }
        Ok(std::array::from_fn(|index| self.arguments[index].clone()))
    }

    /// The type of an argument. One that is missing is a chain, which nothing fits.
    fn param(&self, index: usize) -> Type {
        self.site.params.get(index).copied().unwrap_or(Type::CHAIN)
    }

    fn constant(&self, index: usize) -> Result<u128, &'static str> {
        self.site.constants.get(index).copied().flatten().ok_or("a constant where this call has none")
    }
}

fn demand(holds: bool, needs: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(needs) }
}

/// `short` is the name without `llvm.` and its type suffixes.
pub fn recognise(name: &str, short: &str, site: &Site) -> Found {
    let Some(&ty) = site.results.first() else { return Ok(None) };
    let arguments = (0..).zip(site.params).take(u8::MAX.into()).map(|(index, &ty)| Term::argument(index, ty)).collect();
    let call = Call { site, arguments, ty };
    let spelt = match short.strip_prefix("vp.") {
        Some(inner) => predicated::spell(inner, &call),
        None => {
            arithmetic::spell(short, &call).transpose().or_else(|| vectors::spell(short, &call).transpose()).transpose()
        }
    };
    let Some(terms) = spelt? else { return Ok(None) };
    if !terms.iter().map(Term::ty).eq(site.results.iter().copied()) {
        let types: Vec<String> = terms.iter().map(|term| term.ty().to_string()).collect();
        return Err(format!("these arguments, and then returns {}", types.join(", ")));
    }
    let name = site.predicate.map_or(name.into(), |predicate| [name, " ", predicate].concat());
    let composite = Composite { name, results: terms.into_iter().map(Term::into_pattern).collect() };
    let operands = (0..site.params.len()).collect();
    Ok(Some(Meaning { op: Some(Op::Composite(Arc::new(composite))), flags: Flags::NONE, operands }))
}

/// An operation that gives its operand, or poison if that is not in `start..end`, which may wrap round.
pub fn unless_outside(name: String, ty: Type, start: u128, end: u128) -> Op {
    let x = Term::argument(0, ty);
    let length = end.wrapping_sub(start) & ones(ty.bits());
    let is_inside = x.with(Binary::Sub, start).test(Predicate::ULT, length);
    named(name, is_inside.select(&x, &Term::poison(ty)))
}

/// An operation that gives its operand, or poison if that is a float of one of these classes.
pub fn unless_of_class(name: String, ty: Type, format: Format, classes: u128) -> Op {
    let x = Term::argument(0, ty);
    named(name, x.is_of_class(format, classes as u16).select(&Term::poison(ty), &x))
}

fn named(name: String, formula: Term) -> Op {
    Op::Composite(Arc::new(Composite { name, results: vec![formula.into_pattern()] }))
}
