//! Constant expressions that are no plain constant or address. Each becomes the instruction of the same name.

use super::Result;
use super::body::{Operand, Source};
use super::constant::Constant;
use super::instruction::{Action, Instruction};
use super::parser::Parser;
use super::types::Ty;
use crate::graph::{Binary, Flags, Lane, Op, Type};

/// Reading an instruction takes much of the stack, so the levels of an expression below this one are only carried.
const DEEPEST: u32 = 16;

impl Parser<'_> {
    /// Any constant that is an operand.
    pub fn constant_source(&mut self, ty: Ty) -> Result<Source> {
        let start = self.at;
        if self.aggregate(ty).is_some() {
            let mut members = Vec::new();
            self.constant_members(ty, &mut members)?;
            return Ok(Source::Members(members, start..self.at));
        }
        let constant = self.constant(ty)?;
        let (Constant::Opaque(tokens), Ty::Plain(ty)) = (&constant, ty) else { return Ok(Source::Constant(constant)) };
        if self.nesting >= DEEPEST {
            return Ok(Source::Constant(constant));
        }
        self.at = start;
        let instruction = self.nested(|parser| parser.as_instruction(ty));
        self.at = tokens.end;
        // What cannot be read in this way is carried as text, as it would be in an initialiser.
        Ok(match instruction {
            Ok(Some(instruction)) if is_modelled(&instruction, ty) => {
                Source::Expression(Box::new(Instruction { span: self.span(tokens.clone()), ..instruction }))
            }
            _ => Source::Constant(constant),
        })
    }

    fn as_instruction(&mut self, ty: Type) -> Result<Option<Instruction>> {
        if self.eat(b'<') {
            return self.lane_by_lane(ty);
        }
        let word = self.take();
        let flags = self.flags(Flags::INBOUNDS | Flags::NUSW | Flags::NUW | Flags::NSW | Flags::EXACT)?;
        self.expect(b'(')?;
        let is_safe = |op: Binary| op.is_instruction() && !op.can_trap();
        let instruction = match word {
            "getelementptr" => self.gep()?,
            "shufflevector" => self.shuffle()?,
            "insertelement" | "extractelement" => self.lane_access(word)?,
            "select" => self.select()?,
            _ if let Some(cast) = super::instruction::cast_named(word) => self.cast(cast)?,
            _ if let Some(&(op, _)) = Binary::NAMES.iter().find(|each| each.1 == word && is_safe(each.0)) => {
                let left = self.typed_operand()?;
                let right = self.next_operand(left.ty)?;
                if op.is_float() != ty.is_float() || ty.is_ptr() {
                    return Ok(None);
                }
                Instruction::new(Action::Op(Op::Binary(op)), left.ty, Flags::NONE, [left, right])
            }
            _ => return Ok(None),
        };
        self.expect(b')')?;
        Ok(Some(Instruction { flags, ..instruction }))
    }

    /// A vector with expressions among its lanes, as a chain of inserts. Its length bounds the depth of that.
    fn lane_by_lane(&mut self, ty: Type) -> Result<Option<Instruction>> {
        if ty.lanes() > 64 {
            return Ok(None);
        }
        let token = self.at;
        let constant =
            |ty: Type, lane| Operand { ty: Ty::Plain(ty), source: Source::Constant(Constant::Splat(lane)), token };
        let mut vector = constant(ty, Lane::Poison);
        for lane in 0..ty.lanes() {
            self.eat(b',');
            let operands = [vector, self.typed_operand()?, constant(Type::I64, Lane::Bits(lane as u128))];
            let insert = Instruction::new(Action::Op(Op::Insert), Ty::Plain(ty), Flags::NONE, operands);
            let span = self.span(token..self.at);
            vector = Operand {
                ty: Ty::Plain(ty),
                source: Source::Expression(Box::new(Instruction { span, ..insert })),
                token,
            };
        }
        let Source::Expression(last) = vector.source else { return Ok(None) };
        Ok(Some(*last))
    }
}

fn is_modelled(instruction: &Instruction, ty: Type) -> bool {
    let is_constant = |operand: &Operand| operand.ty.plain().is_some() && !matches!(operand.source, Source::Local(_));
    matches!(instruction.action, Action::Op(_))
        && instruction.ty == Ty::Plain(ty)
        && instruction.operands.iter().all(is_constant)
}
