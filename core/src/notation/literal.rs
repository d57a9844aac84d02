//! Reads types, numbers, vectors and masks, and gives a literal its bits once its type is known.

use super::lexer::Kind;
use super::parser::Parser;
use super::{Form, Lanes, Literal, Result, TermId, words};
use crate::Diagnostic;
use crate::graph::{Lane, NO_LANE, Type, ones, sign_bit, signed};

const MOST_LANES: usize = 1024;

impl Parser<'_> {
    pub fn ty(&mut self) -> Result<Option<Type>> {
        if let Some(ty) = words::scalar_type(self.peek().text) {
            self.next();
            return Ok(Some(ty));
        }
        if self.peek().text != "<" || self.peek_at(2).text != "x" {
            return Ok(None);
        }
        self.next();
        let count = self.peek().text.parse().ok().filter(|count| (1..=MOST_LANES).contains(count));
        let count = count.ok_or_else(|| self.expected(&format!("from 1 to {MOST_LANES} lanes")))?;
        self.at += 2;
        let lane = words::scalar_type(self.peek().text).ok_or_else(|| self.expected("the type of a lane"))?;
        self.next();
        self.expect(">")?;
        Ok(Some(lane.times(count)))
    }

    pub fn literal(&mut self, literal: Literal, start: usize) -> Result<TermId> {
        self.draft.add(Form::Literal(literal), &[], self.since(start))
    }

    /// The term of a literal that has just been read.
    pub fn scalar(&mut self, literal: Literal, start: usize) -> Result<TermId> {
        let lanes = match (&literal, self.tokens[start].text) {
            (_, "true" | "false") => Lanes::Exactly(Type::I1),
            (Literal::Int(_), word) if word != "zeroinitializer" => Lanes::Int,
            _ => Lanes::Any,
        };
        let term = self.literal(literal, start)?;
        self.draft.restrict(term, lanes)?;
        Ok(term)
    }

    pub fn scalar_literal(&mut self) -> Result<Option<Literal>> {
        let is_negative = self.peek().text == "-";
        let token = self.peek_at(is_negative.into());
        let literal = match words::LITERALS.iter().find(|each| each.0 == token.text) {
            Some((_, literal)) => literal.clone(),
            None if token.kind != Kind::Number => return Ok(None),
            None => number(token.text).ok_or_else(|| {
                let error = Diagnostic::new(format!("`{:.40}` is not a number that a rule can hold", token.text));
                error.at(token.span).hint("write an integer in decimal or after `0x`, and a float in decimal")
            })?,
        };
        let literal = match literal {
            _ if !is_negative => literal,
            Literal::Int(number) => Literal::Int(-number),
            Literal::Float(number) => Literal::Float(-number),
            _ => return Ok(None),
        };
        self.at += 1 + usize::from(is_negative);
        Ok(Some(literal))
    }

    /// `<1, 2>` or `<i32 1, i32 2>`, with the type of its lanes if that is written.
    pub fn vector(&mut self) -> Result<(Vec<Literal>, Option<Type>)> {
        self.expect("<")?;
        let (mut lanes, mut ty) = (Vec::new(), None);
        while lanes.is_empty() || lanes.len() < MOST_LANES && self.eat(",") {
            ty = self.ty()?.or(ty);
            lanes.push(self.scalar_literal()?.ok_or_else(|| self.expected("a number"))?);
        }
        self.expect(">")?;
        Ok((lanes, ty))
    }

    pub fn mask(&mut self) -> Result<Vec<i32>> {
        let start = self.at;
        if let Some(ty) = self.ty()?
            && self.eat("zeroinitializer")
        {
            return Ok(vec![0; ty.lanes()]);
        }
        let index = |lane: &Literal| match *lane {
            Literal::Int(index @ 0..) => index.try_into().ok(),
            Literal::Poison | Literal::Undef => Some(NO_LANE),
            _ => None,
        };
        let mask: Option<Vec<i32>> = self.vector()?.0.iter().map(index).collect();
        mask.ok_or_else(|| Diagnostic::new("a mask holds numbers of lanes, or `poison`").at(self.since(start)))
    }
}

fn number(text: &str) -> Option<Literal> {
    match text.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok().map(Literal::Int),
        None if text.contains(['.', 'e']) => text.parse().ok().map(Literal::Float),
        None => text.parse().ok().map(Literal::Int),
    }
}

impl Literal {
    /// One lane of it, unless it does not fit the type. An integer on a float gives its bits.
    pub fn lane(&self, ty: Type, index: usize) -> Option<Lane> {
        let width = ty.bits();
        let bits = match *self {
            Literal::Vector(ref lanes) => return lanes.get(index).filter(|_| lanes.len() == ty.lanes())?.lane(ty, 0),
            Literal::Poison => return Some(Lane::Poison),
            Literal::Undef => return Some(Lane::Undef),
            Literal::Int(number) if ty.is_ptr() && number != 0 => return None,
            Literal::Int(number) => {
                let bits = number as u128 & ones(width);
                let fits = bits == number as u128 || signed(bits, width) == number;
                return fits.then_some(Lane::Bits(bits));
            }
            Literal::Float(number) => ty.format()?.nearest(number),
            Literal::Least => sign_bit(width),
            Literal::Greatest => ones(width - 1),
        };
        Some(Lane::Bits(bits))
    }
}
