//! Instructions that are only carried. They are parsed as far as their operands and the type of their result.

use super::Result;
use super::instruction::{Instruction, is_opcode};
use super::lexer::Tok;
use super::parser::Parser;
use super::types::{Shape, Ty};

impl Parser<'_> {
    pub fn unmodelled(&mut self, opcode: &str) -> Result<Instruction> {
        let token_type = self.types.intern(Shape::Special("token".into()));
        let ty = match opcode {
            "addrspacecast" | "ptrtoaddr" | "va_arg" => {
                self.typed_operand()?;
                if opcode == "va_arg" { self.expect(b',') } else { self.expect_word("to") }?;
                self.value_type()?
            }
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
