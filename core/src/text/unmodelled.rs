//! Instructions that are only carried. They are parsed as far as their operands and the type of their result.

use super::Result;
use super::body::Source;
use super::instruction::{Action, Instruction, is_opcode};
use super::lexer::Tok;
use super::parser::{Parser, shorten};
use super::types::{Shape, Ty};
use crate::graph::Flags;

impl Parser<'_> {
    pub fn unmodelled(&mut self, opcode: &str) -> Result<Instruction> {
        let token_type = self.types.intern(Shape::Special("token".into()));
        let ty = match opcode {
            "extractvalue" => return self.extract_value(),
            "insertvalue" => {
                let whole = self.typed_operand()?.ty;
                self.expect(b',')?;
                let part = self.typed_operand()?;
                let (member, _) = self.member_path(whole)?;
                if member != part.ty {
                    return Err(self.mismatch(part.token..part.token + 1, "this", part.ty, member));
                }
                whole
            }
            "addrspacecast" | "ptrtoaddr" | "va_arg" => {
                self.typed_operand()?;
                if opcode == "va_arg" { self.expect(b',') } else { self.expect_word("to") }?;
                self.value_type()?
            }
            "fence" => self.skip_options().map(|()| Ty::Void)?,
            "atomicrmw" | "cmpxchg" => {
                while self.peek().kind == Tok::Word && !self.sees_type() {
                    self.at += 1;
                }
                let mut ty = self.typed_operand()?.ty;
                for _ in 0..if opcode == "cmpxchg" { 2 } else { 1 } {
                    self.expect(b',')?;
                    ty = self.typed_operand()?.ty;
                }
                self.skip_options()?;
                let pair = Shape::Struct { fields: [ty, Ty::I1].into(), packed: false };
                if opcode == "cmpxchg" { self.types.intern(pair) } else { ty }
            }
            "landingpad" => {
                let ty = self.value_type()?;
                self.eat_word("cleanup");
                while self.eat_word("catch") || self.eat_word("filter") {
                    self.typed_operand()?;
                }
                ty
            }
            "resume" => self.typed_operand().map(|_| Ty::Void)?,
            "indirectbr" => {
                self.typed_operand()?;
                self.expect(b',')?;
                self.operand_list().map(|()| Ty::Void)?
            }
            _ => self.funclet(opcode, token_type)?,
        };
        Ok(Instruction::opaque(format!("the instruction `{opcode}`"), ty))
    }

    /// The instructions of Windows exception handling.
    fn funclet(&mut self, opcode: &str, token_type: Ty) -> Result<Ty> {
        let returns = opcode.ends_with("ret");
        self.expect_word(if returns { "from" } else { "within" })?;
        self.operand(token_type)?;
        if !returns {
            self.operand_list()?;
        }
        if !opcode.ends_with("pad") {
            self.expect_word(if opcode == "catchret" { "to" } else { "unwind" })?;
            if self.eat_word("to") { self.expect_word("caller") } else { self.target().map(drop) }?;
        }
        Ok(if returns { Ty::Void } else { token_type })
    }

    /// Typed operands or labels, in square brackets.
    pub fn operand_list(&mut self) -> Result<()> {
        self.expect(b'[')?;
        self.list(b']', |parser| parser.typed_operand().map(drop))
    }

    fn extract_value(&mut self) -> Result<Instruction> {
        let whole = self.typed_operand()?;
        let (ty, path) = self.member_path(whole.ty)?;
        let (&Source::Local(local), &[field]) = (&whole.source, &path[..]) else {
            return Ok(Instruction::opaque(self.type_construct(whole.ty), ty));
        };
        self.body.locals[local as usize].whole_uses -= 1;
        Ok(Instruction::new(Action::Field(field as u32), ty, Flags::NONE, [whole]))
    }

    /// The indices of an `extractvalue` or an `insertvalue`, and the type that they reach.
    fn member_path(&mut self, mut ty: Ty) -> Result<(Ty, Vec<u64>)> {
        let mut path = Vec::new();
        self.expect(b',')?;
        while path.is_empty() || self.more() {
            let index = self.count()?;
            let missing = || format!("{} has no member {index}", shorten(&self.types.show(ty)));
            ty = self.types.member(ty, index).ok_or_else(|| self.error(self.at - 1, missing()))?;
            path.push(index);
        }
        Ok((ty, path))
    }

    /// Skips the words that end an instruction: orderings, alignments, a call's attributes.
    pub fn skip_options(&mut self) -> Result<()> {
        while !self.peek().starts_line {
            match self.peek().kind {
                Tok::Word if is_opcode(self.word()) || self.word() == "to" => break,
                Tok::Word | Tok::Number | Tok::String | Tok::Hash => self.at += 1,
                _ if self.sees(b'(') || self.sees(b'=') => self.skip()?,
                _ if self.more() => {}
                _ => break,
            }
        }
        Ok(())
    }
}
