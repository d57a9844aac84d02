//! What is true of a large operation, and can be said without building it.

use crate::eval::exact::{Bits, is_nan};
use crate::graph::Binary;
use crate::prove::terms::{FloatOp, Kind, Term};

/// Truths about a term, for any values of its operands.
pub fn about<'a>(term: Term<'a>) -> Vec<Term<'a>> {
    let [a, b] = term.operands()[..] else { return Vec::new() };
    let gives = |condition: Term<'a>, result| !condition | term.equals(result);
    match term.kind() {
        Kind::Product if a.value().is_none() => {
            let by = |x, factor: Term<'a>| [0, 1, u128::MAX].map(|bits| gives(factor.is(bits), x * factor.like(bits)));
            [by(a, b), by(b, a)].concat()
        }
        Kind::Quotient => vec![gives(b.is(1), a), gives(a.less(b, false), a.like(0)), b.is(0) | !a.less(term, false)],
        Kind::Remainder => vec![gives(a.less(b, false), a), b.is(0) | term.less(b, false), !a.less(term, false)],
        Kind::Float(FloatOp::Binary(op, format)) => {
            let keeps = |x: Term<'a>, is_neutral: Term<'a>| gives(is_neutral & !is_nan(x, format), x);
            let is_one = |x: Term<'a>| x.is(format.nearest(1.0));
            // -0.0 + 0.0 is 0.0.
            let adds_nothing =
                |x: Term<'a>, zero: Term<'a>| zero.is(format.sign()) | (zero.is(0) & !x.is(format.sign()));
            match op {
                Binary::FAdd => vec![keeps(a, adds_nothing(a, b)), keeps(b, adds_nothing(b, a))],
                Binary::FMul => vec![keeps(a, is_one(b)), keeps(b, is_one(a))],
                Binary::FDiv => vec![keeps(a, is_one(b))],
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}
