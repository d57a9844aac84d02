//! Calls.

use super::Result;
use super::attributes::Attributes;
use super::body::{Operand, Source};
use super::constant::{Constant, starts_constant};
use super::instruction::{Action, Instruction, is_opcode};
use super::intrinsics;
use super::lexer::Tok;
use super::parser::{Parser, shorten};
use super::signature::Written;
use super::types::{Shape, Ty};
use crate::graph::{Call, Duty, Flags, Op, Predicate, Signature, Type, Typed, common_bits};
use std::ops::Range;
use std::sync::Arc;

enum Callee {
    Symbol(u32),
    Pointer(Operand),
    /// Its tokens, from `asm` on.
    Assembly(Range<usize>),
}

impl Parser<'_> {
    /// `call`, `invoke` or `callbr`, after its first word.
    pub fn call(&mut self, opcode: &str) -> Result<Instruction> {
        if opcode.ends_with("tail") {
            self.expect_word("call")?;
        }
        let start = self.at;
        let (flags, mut own) = (self.flags(Flags::FAST)?, self.attributes(Self::sees_type)?);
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

        // What a call does not say of its arguments and its result, the callee's own header may.
        let callee_header = if let Callee::Symbol(symbol) = callee { Some(symbol as usize) } else { None };
        if let Some(header) = callee_header.map(|symbol| &self.symbols.all[symbol].attributes) {
            own.extension = own.extension.or(header.extension);
            own.inherit_refusals(header);
        }
        self.body.call_promises = self.promises(returns, &own)?;
        own.classes = own.classes.or(callee_header.and_then(|symbol| self.symbols.all[symbol].attributes.classes));
        let (result, mut arguments) = (self.written(returns, &own)?, Vec::new());
        let (mut cuts, mut operands) = (vec![start..name; 1], Vec::new());
        self.expect(b'(')?;
        self.list(b')', |parser| {
            let from = parser.at;
            if parser.eat_word("...") {
                return Ok(());
            }
            let ty = parser.value_type()?;
            let mut attributes = parser.attributes(|parser| starts_constant(parser.word()) || ty == Ty::Metadata)?;
            let declared = callee_header.and_then(|symbol| parser.symbols.all[symbol].params.get(operands.len()));
            declared.inspect(|declared| attributes.inherit(declared));
            cuts.push(from..parser.at);
            let operand = if ty == Ty::Metadata { parser.metadata_operand() } else { parser.operand(ty) }?;
            let promises = parser.promises(ty, &attributes)?;
            // An intrinsic may need to see its constant, and a number is always defined.
            let is_plain = promises == [Op::NoUndef] && operand.is_number();
            operands.push(if is_plain { operand } else { parser.promised(operand, promises) });
            let argument = parser.written(ty, &attributes)?;
            own.refused_in_call = own.refused_in_call.or(attributes.refused).or(argument.refused);
            arguments.push(argument);
            Ok(())
        })?;
        let after = self.at;
        self.call_attributes(&mut own)?;
        cuts.push(after..self.at);
        let bundle = self.at + 1;
        let bundled = self.bundles()?;
        if bundled {
            self.body.unmodelled_promise.get_or_insert(bundle);
        }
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
            let given =
                operands.iter().map(|operand| operand.ty).take(if *variadic { params.len() } else { usize::MAX });
            if !given.eq(params.iter().copied()) {
                let message = format!("the arguments do not match the type {}", shorten(&self.types.show(written)));
                return Err(self.error(name, message));
            }
        }

        let named = declared.as_ref().and_then(|(params, variadic)| variadic.then_some(params.len()));
        let mut signature = Signature { fast: own.fast, ..self.signature(&arguments, result, named, true) };
        let mut barrier = None;
        let callee = match callee {
            Callee::Assembly(tokens) => {
                barrier = self.barrier(tokens, &operands, &signature.results);
                if barrier.is_none() {
                    return Ok(Instruction::opaque("inline assembly", returns));
                }
                None
            }
            Callee::Pointer(pointer) => {
                signature.params.push(Typed { duty: Duty::Callee, ..Typed::plain(Type::PTR) });
                operands.push(pointer);
                None
            }
            Callee::Symbol(symbol) => {
                self.declare(symbol, name, returns, &arguments[..named.unwrap_or(arguments.len())], named.is_some());
                Some(self.global(symbol).clone())
            }
        };
        let intrinsic = callee.as_ref().map(|callee| callee.name.as_str()).filter(|name| name.starts_with("llvm."));
        let construct = match (own.refused_in_call, intrinsic) {
            _ if matches!(opcode, "invoke" | "callbr" | "musttail") => format!("the instruction `{opcode}`"),
            _ if bundled && intrinsic != Some("llvm.assume") => "an operand bundle".into(),
            (Some(token), _) => format!("a call with `{}`", shorten(self.text_at(token))),
            (None, Some(intrinsic)) => {
                let align = |index: usize| {
                    let attribute = cuts.get(index + 1)?.clone().find(|&token| self.text_at(token) == "align")?;
                    self.text_at(attribute + 1).parse().ok().filter(|align: &u32| align.is_power_of_two())
                };
                let aligns = [0, 1].map(align);
                let call = Instruction::new(Action::Dropped, returns, flags, operands);
                return self.intrinsic(name, intrinsic, call, aligns);
            }
            (None, None) => {
                let text = cuts.into_iter().map(|tokens| self.text(tokens)).collect();
                let op = Op::Call(Arc::new(Call { callee, signature, text, passing: None, stands_for: None, barrier }));
                return Ok(Instruction::new(Action::Op(op), returns, Flags::NONE, operands));
            }
        };
        Ok(Instruction::opaque(construct, returns))
    }

    /// Makes up a declaration for a callee that has none, from its first call. `name` is a token.
    fn declare(&mut self, symbol: u32, name: usize, returns: Ty, params: &[Written], is_variadic: bool) {
        let own = &self.symbols.all[symbol as usize];
        if own.known || own.declaration.is_some() {
            return;
        }
        let types = params.iter().map(|param| self.types.show(param.ty));
        let list = types.chain(is_variadic.then(|| "...".into())).collect::<Vec<_>>().join(", ");
        let text = format!("declare {} {}({list})", self.types.show(returns), self.text_at(name));
        self.symbols.all[symbol as usize].declaration = Some(text);
    }

    /// Reads the attributes after the arguments.
    fn call_attributes(&mut self, attributes: &mut Attributes) -> Result<()> {
        while !self.peek().starts_line && matches!(self.peek().kind, Tok::Word | Tok::String | Tok::Hash) {
            if is_opcode(self.word()) || self.word() == "to" || self.word().starts_with("#dbg") {
                break;
            }
            self.attribute(attributes)?;
        }
        Ok(())
    }

    fn callee(&mut self) -> Result<Callee> {
        let start = self.at;
        if self.eat_word("asm") {
            while !self.sees(b'(') {
                self.skip()?;
            }
            return Ok(Callee::Assembly(start..self.at));
        }
        let is_named = self.peek().kind == Tok::Global;
        let pointer = self.operand(Ty::PTR)?;
        Ok(match pointer.source {
            Source::Constant(Constant::Symbol(symbol, 0)) if is_named => Callee::Symbol(symbol),
            _ => Callee::Pointer(pointer),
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

    /// The word in `metadata !"slt"`, if it names a predicate.
    fn predicate_in(&self, operand: &Operand) -> Option<&'static str> {
        let (Ty::Metadata, Source::Constant(Constant::Opaque(tokens))) = (operand.ty, &operand.source) else {
            return None;
        };
        let text = self.text(tokens.clone());
        let word = text.split('"').nth(1)?;
        Predicate::INTEGER.into_iter().chain(Predicate::floats()).map(Predicate::name).find(|&name| name == word)
    }

    /// Gives a call of `llvm.…` its meaning. `aligns` are those of its first two arguments.
    fn intrinsic(
        &mut self,
        token: usize,
        name: &str,
        mut call: Instruction,
        aligns: [Option<u32>; 2],
    ) -> Result<Instruction> {
        let results: Option<Vec<Type>> = match (call.ty, self.types.structure(call.ty)) {
            (Ty::Void, _) => Some(Vec::new()),
            (_, Some(Shape::Struct { fields, .. })) if fields.len() > 1 => {
                fields.iter().map(|field| field.plain()).collect()
            }
            (ty, _) => ty.plain().map(|ty| vec![ty]),
        };
        // The predicate of `vp.icmp` or `vp.fcmp` is metadata, and no operand.
        let compares = ["llvm.vp.icmp", "llvm.vp.fcmp"].contains(&intrinsics::stem(name));
        let predicate = call.operands.get(2).filter(|_| compares).and_then(|operand| self.predicate_in(operand));
        if predicate.is_some() {
            call.operands.remove(2);
        }
        let params: Option<Vec<Type>> = call.operands.iter().map(|operand| operand.ty.plain()).collect();
        let (Some(results), Some(params)) = (results, params) else {
            let takes_metadata = call.operands.iter().any(|operand| operand.ty == Ty::Metadata);
            let reason = if takes_metadata { "" } else { " on this type" };
            return Ok(Instruction::opaque(format!("the intrinsic `@{}`{reason}", shorten(name)), call.ty));
        };
        let number = |operand: &Operand| match &operand.source {
            Source::Constant(Constant::Lanes(lanes)) => common_bits(lanes),
            _ => operand.uniform(),
        };
        let constants: Vec<Option<u128>> = call.operands.iter().map(number).collect();
        let last = call.operands.last().and_then(Operand::uniform);
        let site =
            intrinsics::Site { results: &results, params: &params, constants: &constants, last, aligns, predicate };
        match intrinsics::recognise(name, &site, self.intrinsics) {
            Ok(Some(meaning)) => {
                call.operands = meaning.operands.iter().map(|&index| call.operands[index].clone()).collect();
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
