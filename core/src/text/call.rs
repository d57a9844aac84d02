//! Calls, and the attributes of parameters and results.

use super::Result;
use super::body::{Operand, Source};
use super::constant::{Constant, starts_constant};
use super::instruction::{Action, Instruction};
use super::intrinsics;
use super::lexer::Tok;
use super::parser::{Parser, shorten};
use super::types::{Shape, Ty};
use crate::graph::{Call, Extension, Flags, Op, Signature, Type, Typed};
use std::sync::Arc;

pub struct Attributes {
    extension: Extension,
    defined: bool,
    /// The token of one that changes how values are passed.
    pub odd: Option<usize>,
}

impl Attributes {
    pub fn typed(&self, ty: Ty) -> Option<Typed> {
        (ty != Ty::Void).then(|| Typed { ty: ty.in_graph(), extension: self.extension, defined: self.defined })
    }
}

/// On our targets, `fastcc` passes what we support exactly as the C convention does.
fn changes_convention(word: &str) -> bool {
    matches!(word, "byval" | "sret" | "inalloca" | "preallocated" | "inreg" | "nest" | "alignstack" | "addrspace")
        || word.starts_with("swift")
        || word.ends_with("cc") && !matches!(word, "ccc" | "fastcc")
        || word.ends_with("_pcs")
        || ["amdgpu_", "ptx_", "spir_", "aarch64_", "cc"].iter().any(|start| word.starts_with(start) && word != "ccc")
}

impl Parser<'_> {
    /// Reads attributes until `stop`, or until something that cannot be one.
    pub fn attributes(&mut self, stop: impl Fn(&Self) -> bool) -> Result<Attributes> {
        let mut attributes = Attributes { extension: Extension::Any, defined: false, odd: None };
        while matches!(self.peek().kind, Tok::Word | Tok::String) && !stop(self) {
            if self.token(self.at + 1).kind == Tok::Global && self.token(self.at + 2).first == b'(' && !self.sees_type()
            {
                // Only the result's type can stand before the function's name.
                break;
            }
            match self.take() {
                "zeroext" => attributes.extension = Extension::Zero,
                "signext" => attributes.extension = Extension::Sign,
                "noundef" => attributes.defined = true,
                word if changes_convention(word) => attributes.odd = Some(self.at - 1),
                _ => {}
            }
            if self.eat(b'=') || self.sees(b'(') || matches!(self.text_at(self.at - 1), "align" | "cc") {
                self.skip()?;
            }
        }
        Ok(attributes)
    }

    /// `call`, `invoke` or `callbr`, after its first word.
    pub fn call(&mut self, opcode: &str) -> Result<Instruction> {
        if opcode.ends_with("tail") {
            self.expect_word("call")?;
        }
        let start = self.at;
        let (flags, result) = (self.flags(Flags::FAST)?, self.attributes(Self::sees_type)?);
        let written = self.ty()?;
        let (returns, declared) = match self.types.shape(written) {
            Some(Shape::Function { returns, params, variadic }) => (*returns, Some((params.clone(), *variadic))),
            _ => (written, None),
        };
        let name = self.at;
        if ["@llvm.dbg.", "@llvm.lifetime.", "@llvm.experimental.noalias.scope.decl", "@llvm.donothing"]
            .iter()
            .any(|start| self.word().starts_with(start) && returns == Ty::Void && opcode != "invoke")
        {
            self.at += 1;
            self.skip()?;
            self.skip_options()?;
            return Ok(Instruction::new(Action::Dropped, Ty::Void, Flags::NONE, []));
        }
        let callee = self.callee()?;

        let mut signature = Signature { returns: result.typed(returns), ..Signature::default() };
        let (mut cuts, mut operands, mut odd) = (vec![start..name; 1], Vec::new(), result.odd);
        self.expect(b'(')?;
        self.list(b')', |parser| {
            let from = parser.at;
            if parser.eat_word("...") {
                return Ok(());
            }
            let ty = parser.value_type()?;
            let attributes = parser.attributes(|parser| starts_constant(parser.word()) || ty == Ty::Metadata)?;
            cuts.push(from..parser.at);
            operands.push(if ty == Ty::Metadata { parser.metadata_operand() } else { parser.operand(ty) }?);
            signature.params.extend(attributes.typed(ty));
            odd = odd.or(attributes.odd);
            Ok(())
        })?;
        let after = self.at;
        self.skip_options()?;
        cuts.push(after..self.at);
        let bundled = self.bundles()?;
        if matches!(opcode, "invoke" | "callbr") {
            self.expect_word("to")?;
            self.target()?;
            if opcode == "callbr" {
                self.operand_list()
            } else {
                self.expect_word("unwind").and_then(|()| self.target().map(drop))
            }?;
        }
        if let Some((params, variadic)) = &declared {
            signature.variadic = variadic.then_some(params.len());
            let given =
                operands.iter().map(|operand| operand.ty).take(if *variadic { params.len() } else { usize::MAX });
            if !given.eq(params.iter().copied()) {
                let message = format!("the arguments do not match the type {}", shorten(&self.types.show(written)));
                return Err(self.error(name, message));
            }
        }

        let symbol = match callee {
            Ok(symbol) => symbol,
            Err(construct) => return Ok(Instruction::opaque(construct, returns)),
        };
        if !self.symbols.all[symbol as usize].known && self.symbols.all[symbol as usize].declaration.is_none() {
            let count = declared.map_or(operands.len(), |(params, _)| params.len());
            let types = operands[..count].iter().map(|operand| self.types.show(operand.ty));
            let list = types.chain(signature.variadic.map(|_| "...".into())).collect::<Vec<_>>().join(", ");
            let text = format!("declare {} {}({list})", self.types.show(returns), self.text_at(name));
            self.symbols.all[symbol as usize].declaration = Some(text);
        }
        let callee = self.global(symbol).clone();
        let construct = match odd {
            _ if matches!(opcode, "invoke" | "callbr" | "musttail") => format!("the instruction `{opcode}`"),
            _ if bundled && callee.name != "llvm.assume" => "an operand bundle".into(),
            Some(token) => format!("a call with `{}`", self.text_at(token)),
            None if callee.name.starts_with("llvm.") => {
                let align = |index: usize| {
                    let attribute = cuts.get(index + 1)?.clone().find(|&token| self.text_at(token) == "align")?;
                    self.text_at(attribute + 1).parse().ok().filter(|align: &u32| align.is_power_of_two())
                };
                let aligns = [0, 1].map(|index| align(index).unwrap_or(1));
                return self.intrinsic(
                    name,
                    &callee.name,
                    Instruction::new(Action::Dropped, returns, flags, operands),
                    aligns,
                );
            }
            None => {
                let text = cuts.into_iter().map(|tokens| self.text(tokens)).collect();
                let op = Op::Call(Arc::new(Call { callee, signature, text, passing: None, stands_for: None }));
                return Ok(Instruction::new(Action::Op(op), returns, Flags::NONE, operands));
            }
        };
        Ok(Instruction::opaque(construct, returns))
    }

    /// The symbol that is called, or what to say of a callee that is none.
    fn callee(&mut self) -> Result<std::result::Result<u32, &'static str>> {
        if self.eat_word("asm") {
            while !self.sees(b'(') {
                self.skip()?;
            }
            return Ok(Err("inline assembly"));
        }
        let direct = self.peek().kind == Tok::Global;
        Ok(match self.operand(Ty::PTR)?.source {
            Source::Constant(Constant::Symbol(symbol, 0)) if direct => Ok(symbol),
            _ => Err("an indirect call"),
        })
    }

    fn metadata_operand(&mut self) -> Result<Operand> {
        let token = self.at;
        if self.sees(b'!') {
            self.skip_metadata()?;
            let named = (token..self.at).filter(|&index| self.token(index).kind == Tok::Metadata);
            let names: Vec<_> = named.map(|index| self.text_at(index)).collect();
            self.metadata_used.extend(names);
        } else {
            self.typed_operand()?;
        }
        Ok(Operand { ty: Ty::Metadata, source: Source::Constant(Constant::Opaque(token..self.at)), token })
    }

    fn bundles(&mut self) -> Result<bool> {
        if !self.eat(b'[') {
            return Ok(false);
        }
        self.list(b']', |parser| {
            parser.expect_kind(Tok::String, "the name of an operand bundle")?;
            parser.expect(b'(')?;
            parser.list(b')', |parser| {
                if parser.eat_word("metadata") { parser.metadata_operand() } else { parser.typed_operand() }.map(drop)
            })
        })?;
        Ok(true)
    }

    /// Gives a call of `llvm.…` its meaning. `aligns` are those of its first two arguments.
    fn intrinsic(&mut self, token: usize, name: &str, mut call: Instruction, aligns: [u32; 2]) -> Result<Instruction> {
        let results: Option<Vec<Type>> = match (call.ty, self.types.shape(call.ty)) {
            (Ty::Void, _) => Some(Vec::new()),
            (_, Some(Shape::Struct { fields, .. })) if fields.len() > 1 => {
                fields.iter().map(|field| field.plain()).collect()
            }
            (ty, _) => ty.plain().map(|ty| vec![ty]),
        };
        let params: Option<Vec<Type>> = call.operands.iter().map(|operand| operand.ty.plain()).collect();
        let (Some(results), Some(params)) = (results, params) else {
            return Ok(Instruction::opaque(format!("the intrinsic `@{}` on this type", shorten(name)), call.ty));
        };
        let last = call.operands.last().and_then(Operand::uniform);
        match intrinsics::recognise(name, &intrinsics::Site { results: &results, params: &params, last, aligns }) {
            Ok(Some(meaning)) => {
                call.operands.truncate(meaning.operands);
                call.flags = meaning.flags | if call.ty.in_graph().is_float() { call.flags } else { Flags::NONE };
                call.action = meaning.op.map_or(Action::Same, Action::Op);
                Ok(call)
            }
            Ok(None) => Ok(Instruction::opaque(format!("the intrinsic `@{}`", shorten(name)), call.ty)),
            Err(needs) => {
                let error =
                    self.error(token, format!("this call does not match the signature of `@{}`", shorten(name)));
                Err(error.hint(format!("it takes {needs}")))
            }
        }
    }
}
