//! From terms to gates.

use super::gates::{Gates, Wire};
use super::soft_float;
use super::words::{Columns, Word, constant};
use crate::eval::exact::Bits;
use crate::graph::Binary;
use crate::prove::terms::{FloatOp, Kind, Term};
use rustc_hash::FxHashMap;

/// Products and quotients of at most this many bits are always built.
const NARROW: u32 = 8;

/// How large the operations are that a circuit spells out. It takes the results of larger ones as free inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Small,
    /// Conversions of floats.
    Medium,
    /// Products, quotients and the arithmetic of floats.
    Large,
}

/// An operation that is large, or that has no circuit at all.
pub struct Block<'a> {
    /// With the operands that it has here.
    pub term: Term<'a>,
    pub operands: Vec<Word>,
    pub result: Word,
    pub is_built: bool,
}

pub struct Blaster<'a> {
    pub gates: Gates,
    pub words: FxHashMap<Term<'a>, Word>,
    pub blocks: Vec<Block<'a>>,
    /// The result of each block, by what it does and to which wires.
    results: FxHashMap<(Kind, u32, Vec<Word>), Word>,
    detail: Detail,
    most_gates: usize,
}

/// The detail at which a term is built. An unknown function never is.
pub fn detail_of(term: Term) -> Option<Detail> {
    Some(match term.kind() {
        Kind::Unknown(_) => return None,
        Kind::Float(FloatOp::Binary(Binary::FAdd | Binary::FMul, _)) if has_constant(term) => Detail::Medium,
        Kind::Float(FloatOp::Binary(..) | FloatOp::Fused(_) | FloatOp::SquareRoot(_)) => Detail::Large,
        Kind::Float(_) => Detail::Medium,
        _ if term.width() <= NARROW => Detail::Small,
        Kind::Product if !has_constant(term) => Detail::Large,
        Kind::MulHigh | Kind::Quotient | Kind::Remainder => Detail::Large,
        _ => Detail::Small,
    })
}

fn has_constant(term: Term) -> bool {
    term.operand(0).value().is_some()
}

impl<'a> Blaster<'a> {
    pub fn new(detail: Detail, most_gates: usize) -> Self {
        Self {
            gates: Gates::default(),
            words: Default::default(),
            blocks: Vec::new(),
            results: Default::default(),
            detail,
            most_gates,
        }
    }

    /// `None` if it takes too many gates.
    pub fn word(&mut self, term: Term<'a>) -> Option<Word> {
        for part in term.parts_where(|part| !self.words.contains_key(&part)) {
            if self.gates.all.len() > self.most_gates {
                return None;
            }
            // Expanding a float may have got here first.
            if !self.words.contains_key(&part) {
                let word = self.part(part)?;
                self.words.insert(part, word);
            }
        }
        self.words.get(&term).cloned()
    }

    fn part(&mut self, term: Term<'a>) -> Option<Word> {
        let operands: Vec<Word> = term.operands().iter().map(|operand| self.words[operand].clone()).collect();
        let detail = detail_of(term);
        if detail == Some(Detail::Small) {
            return self.build(term, &operands);
        }
        let mut key = (term.kind(), term.width(), operands.clone());
        if term.kind().commutes() {
            key.2[..2].sort_unstable();
        }
        if let Some(result) = self.results.get(&key) {
            return Some(result.clone());
        }
        let is_built = detail.is_some_and(|detail| detail <= self.detail);
        let result = if is_built { self.build(term, &operands)? } else { self.gates.inputs(term.width() as usize) };
        self.results.insert(key, result.clone());
        self.blocks.push(Block { term, operands, result: result.clone(), is_built });
        Some(result)
    }

    fn build(&mut self, term: Term<'a>, operands: &[Word]) -> Option<Word> {
        let (gates, width) = (&mut self.gates, term.width() as usize);
        Some(match (term.kind(), operands) {
            (Kind::Constant(bits), _) => constant(width, bits),
            (Kind::Variable(..), _) => gates.inputs(width),
            (Kind::Extract(start), [a]) => a[start as usize..][..width].to_vec(),
            (Kind::Concat, _) => operands.concat(),
            (Kind::Repeat, [a]) => a.repeat(width),
            (Kind::Not, [a]) => a.iter().map(|&wire| !wire).collect(),
            (Kind::And, [a, b]) => gates.bitwise(a, b, Gates::and),
            (Kind::Or, [a, b]) => gates.bitwise(a, b, Gates::or),
            (Kind::Xor, [a, b]) => gates.bitwise(a, b, Gates::xor),
            (Kind::Choose, [condition, a, b]) => gates.choose_word(condition[0], a, b),
            (Kind::Equal, [a, b]) => vec![gates.equal(a, b)],
            (Kind::Less { with_sign }, [a, b]) => vec![gates.less(a, b, with_sign)],
            (Kind::Product, [first, rest @ ..]) if !has_constant(term) => {
                rest.iter().fold(first.clone(), |product, factor| gates.multiply(&product, factor, width))
            }
            (Kind::Product, _) => self.sum(&[term])?,
            (Kind::Sum, _) => self.sum(&term.operands())?,
            (Kind::MulHigh, [a, b]) => gates.multiply(a, b, 2 * width).split_off(width),
            (Kind::Quotient, [a, b]) => gates.divide(a, b).0,
            (Kind::Remainder, [a, b]) => gates.divide(a, b).1,
            (Kind::ShiftLeft, [a, count]) => gates.shift_left(a, count),
            (Kind::ShiftRight { with_sign }, [a, count]) => {
                gates.shift_right(a, count, if with_sign { a[width - 1] } else { Wire::FALSE })
            }
            (Kind::Float(op), _) => self.word(soft_float::expand(op, term.width(), &term.operands()))?,
            (kind, _) => unreachable!("{kind:?} has no circuit"),
        })
    }

    /// The constant factors of the addends go into the same columns.
    fn sum(&mut self, addends: &[Term<'a>]) -> Option<Word> {
        let mut columns = Columns::new(addends[0].width() as usize);
        for &addend in addends {
            let (coefficient, rest) = addend.scaled();
            columns.add(&self.word(rest)?, coefficient);
        }
        Some(columns.total(&mut self.gates))
    }
}
