//! `range`, `nofpclass` and `noundef`. Compiling may ignore these promises, but a proof may not, so for a proof each
//! becomes a node on the value that it is about.

use super::attributes::Attributes;
use super::body::{Operand, Source};
use super::composite::{unless_of_class, unless_outside};
use super::instruction::Instruction;
use super::parser::{Parser, shorten};
use super::types::Ty;
use super::{Purpose, Result};
use crate::diagnostic::suggest;
use crate::graph::{Flags, Op, Promises, Type, class, signed};
use std::ops::Range;

/// Each word of `nofpclass`, with the bits that `llvm.is.fpclass` has for it.
const CLASSES: [(&str, u128); 16] = [
    ("snan", 0x1),
    ("qnan", 0x2),
    ("ninf", 0x4),
    ("nnorm", 0x8),
    ("nsub", 0x10),
    ("nzero", 0x20),
    ("pzero", 0x40),
    ("psub", 0x80),
    ("pnorm", 0x100),
    ("pinf", 0x200),
    ("nan", 0x3),
    ("inf", 0x204),
    ("norm", 0x108),
    ("sub", 0x90),
    ("zero", 0x60),
    ("all", 0x3ff),
];

const NOT_MODELLED: [&str; 5] = ["returned", "!range", "!nonnull", "!align", "!nofpclass"];
const AGAINST_OVERLAP: [&str; 4] = ["noalias", "!noalias", "!alias.scope", "!tbaa"];

impl Parser<'_> {
    /// The operations that a value with these attributes goes through, in order.
    pub fn promises(&mut self, ty: Ty, attributes: &Attributes) -> Result<Vec<Op>> {
        if self.purpose != Purpose::Proof {
            return Ok(Vec::new());
        }
        let Some(plain) = ty.plain() else {
            let token = attributes.noundef.or(attributes.classes);
            self.body.unmodelled_promise = self.body.unmodelled_promise.or(token);
            return Ok(Vec::new());
        };
        let mut operations = Vec::new();
        let resume = self.at;
        if let Some(token) = attributes.range {
            operations.push(self.range(token, plain)?);
        }
        if let Some(token) = attributes.classes {
            operations.push(self.classes(token, plain)?);
        }
        self.at = resume;
        if attributes.noundef.is_some() && !plain.is_ptr() {
            operations.push(Op::NoUndef);
        }
        Ok(operations)
    }

    /// The classes that compiling may take for poison. A promise about only one kind of NaN is not used.
    pub fn excluded(&self, attributes: &Attributes) -> u16 {
        let Some(token) = attributes.classes.filter(|_| self.purpose != Purpose::Proof) else { return 0 };
        let words = (token + 2..).map(|at| self.text_at(at));
        let named = words.map_while(|word| CLASSES.iter().find(|class| class.0 == word));
        let classes = named.fold(0, |all, class| all | class.1 as u16);
        if classes & class::NAN == class::NAN { classes } else { classes & !class::NAN }
    }

    /// An operand that has just been read, under these promises.
    pub fn promised(&self, mut operand: Operand, promises: Vec<Op>) -> Operand {
        let (ty, token) = (operand.ty, operand.token);
        for op in promises {
            let mut instruction = Instruction::op(op, ty, Flags::NONE, [operand]);
            instruction.span = self.token(token).span;
            operand = Operand { ty, source: Source::Expression(Box::new(instruction)), token };
        }
        operand
    }

    /// What a definition with these tokens promises beyond its nodes.
    pub fn other_promises(&self, tokens: Range<usize>, own: &Attributes) -> Promises {
        if self.purpose != Purpose::Proof {
            return Promises::default();
        }
        let find = |words: &[&str]| tokens.clone().find(|&token| words.contains(&self.text_at(token)));
        let ignored = self.body.unmodelled_promise.or(own.no_return).or(find(&NOT_MODELLED));
        Promises {
            ignored: ignored.map(|token| self.token(token).span),
            has_pointers_apart: find(&AGAINST_OVERLAP).is_some(),
        }
    }

    /// Reads `range(i8 1, 10)`, whose first word is `token`.
    fn range(&mut self, token: usize, ty: Type) -> Result<Op> {
        self.at = token + 1;
        self.expect(b'(')?;
        if !ty.is_int() || self.ty()? != Ty::Plain(ty.lane()) {
            return Err(self.error(token, format!("this `range` does not suit a value of type {ty}")));
        }
        let start = self.bound(ty)?;
        self.expect(b',')?;
        let end = self.bound(ty)?;
        if start == end && start != 0 {
            return Err(self.error(token, "the two ends of this `range` are the same"));
        }
        let name = format!("range({}, {})", signed(start, ty.bits()), signed(end, ty.bits()));
        Ok(unless_outside(name, ty, start, end))
    }

    fn bound(&mut self, ty: Type) -> Result<u128> {
        let bound = self.number(self.word(), ty.lane())?;
        self.at += 1;
        Ok(bound)
    }

    /// Reads `nofpclass(nan inf)`, whose first word is `token`.
    fn classes(&mut self, token: usize, ty: Type) -> Result<Op> {
        let Some(format) = ty.format() else {
            return Err(self.error(token, format!("`nofpclass` does not suit a value of type {ty}")));
        };
        self.at = token + 1;
        self.expect(b'(')?;
        let (mut classes, mut words) = (0, Vec::new());
        while !self.eat(b')') {
            let word = self.text_at(self.at);
            let named = CLASSES.iter().find(|class| class.0 == word).map(|class| class.1);
            let Some(bits) = named.or(word.parse().ok()) else {
                let error = self.error(self.at, format!("`{}` is not a class of floats", shorten(word)));
                return Err(suggest(error, word, CLASSES.iter().map(|class| class.0)));
            };
            classes |= bits;
            words.push(word);
            self.at += 1;
        }
        Ok(unless_of_class(format!("nofpclass({})", words.join(" ")), ty, format, classes))
    }
}
