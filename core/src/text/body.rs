//! A function's header, blocks and local names, parsed into flat lists.

use super::attributes::Attributes;
use super::constant::Constant;
use super::instruction::{Action, Instruction};
use super::lexer::{Tok, is_name_byte};
use super::parser::{Parser, shorten};
use super::signature::Written;
use super::types::Ty;
use super::{MAX_INSTRUCTIONS, Purpose, Result};
use crate::Diagnostic;
use crate::diagnostic::suggest;
use crate::graph::{BlockId, Flags, Function, Global, Graph, Op, Processor, Signature};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

/// Values and blocks share one set of names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name<'a> {
    Number(u32),
    /// Without the `%`, and without quotes that it does not need.
    Text(&'a str),
}

impl<'a> Name<'a> {
    fn new(text: &'a str) -> Self {
        let plain = |inner: &&str| inner.bytes().all(is_name_byte) && inner.starts_with(|c: char| !c.is_ascii_digit());
        match text.as_bytes().first() {
            Some(b'0'..=b'9') if let Ok(number) = text.parse() => Name::Number(number),
            Some(b'"') => Name::Text(text.get(1..text.len() - 1).filter(plain).unwrap_or(text)),
            _ => Name::Text(text),
        }
    }

    pub fn bare(self) -> String {
        match self {
            Name::Number(number) => number.to_string(),
            Name::Text(text) if text.starts_with(|c: char| c.is_ascii_digit()) => format!("\"{text}\""),
            Name::Text(text) => text.to_owned(),
        }
    }

    pub fn written(self) -> String {
        match self {
            Name::Text(text) if !text.starts_with(|c: char| c.is_ascii_digit()) => ["%", text].concat(),
            _ => format!("%{}", self.bare()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    Missing,
    Param(u32),
    Instruction(u32),
    Block(BlockId),
}

pub struct Local<'a> {
    pub name: Name<'a>,
    pub ty: Ty,
    pub definition: Definition,
    /// Its definition, or until then its first use.
    pub token: usize,
    /// How many uses are something other than an `extractvalue`.
    pub whole_uses: u32,
}

#[derive(Clone)]
pub enum Source {
    /// An index into the locals.
    Local(u32),
    Constant(Constant),
    /// A constant aggregate, with its tokens.
    Members(Vec<Operand>, Range<usize>),
    Expression(Box<Instruction>),
}

#[derive(Clone)]
pub struct Operand {
    pub ty: Ty,
    pub source: Source,
    pub token: usize,
}

impl Operand {
    /// It is a constant with bits in every lane.
    pub fn is_number(&self) -> bool {
        match &self.source {
            Source::Constant(Constant::Splat(lane)) => lane.bits().is_some(),
            Source::Constant(Constant::Lanes(lanes)) => lanes.iter().all(|lane| lane.bits().is_some()),
            _ => false,
        }
    }

    pub fn uniform(&self) -> Option<u128> {
        if let Source::Constant(constant) = &self.source { constant.uniform() } else { None }
    }
}

#[derive(Default)]
pub struct Body<'a> {
    pub locals: Vec<Local<'a>>,
    indices: FxHashMap<Name<'a>, u32>,
    /// The locals that are parameters.
    pub params: Vec<u32>,
    /// Each block's local, and its instructions.
    pub blocks: Vec<(u32, Range<usize>)>,
    pub instructions: Vec<Instruction>,
    /// Each token that uses a local, with that local.
    pub mentions: Vec<(usize, u32)>,
    /// Unknown until the first `ret` of a body that has no `define`.
    pub returns: Option<Ty>,
    /// What each local that has promises goes through where it is defined.
    pub promises: FxHashMap<u32, Vec<Op>>,
    /// The same for the result.
    pub result_promises: Vec<Op>,
    /// The same for the call that is being read.
    pub call_promises: Vec<Op>,
    /// The token of a promise that has no node.
    pub unmodelled_promise: Option<usize>,
    next_number: u32,
}

impl Body<'_> {
    pub fn knows(&self, written: &str) -> bool {
        self.indices.contains_key(&Name::new(&written[1..]))
    }

    /// Empties it, and keeps the memory for the next function.
    fn clear(&mut self) {
        self.locals.clear();
        self.indices = FxHashMap::with_capacity_and_hasher(24, Default::default());
        self.params.clear();
        self.blocks.clear();
        self.instructions.clear();
        self.mentions.clear();
        self.promises.clear();
        self.result_promises.clear();
        self.call_promises.clear();
        self.unmodelled_promise = None;
        (self.returns, self.next_number) = (None, 0);
    }

    fn promise(&mut self, local: u32, promises: Vec<Op>) {
        if !promises.is_empty() {
            self.promises.insert(local, promises);
        }
    }
}

impl<'a> Parser<'a> {
    /// A value whose type is known.
    pub fn operand(&mut self, ty: Ty) -> Result<Operand> {
        let token = self.at;
        let source = match self.peek().kind {
            Tok::Local => Source::Local(self.mention(ty)?),
            _ if ty == Ty::Label => return Err(self.expected("a block's `%name`")),
            _ => self.constant_source(ty)?,
        };
        Ok(Operand { ty, source, token })
    }

    pub fn typed_operand(&mut self) -> Result<Operand> {
        let ty = self.value_type()?;
        self.operand(ty)
    }

    /// `label %name`. Until the graph is built, a block goes by the index of its local.
    pub fn target(&mut self) -> Result<BlockId> {
        self.expect_word("label")?;
        self.block_name()
    }

    pub fn block_name(&mut self) -> Result<BlockId> {
        if self.peek().kind != Tok::Local {
            return Err(self.expected("a block's `%name`"));
        }
        self.mention(Ty::Label).map(BlockId)
    }

    fn local(&mut self, name: Name<'a>, ty: Ty, token: usize) -> u32 {
        let Body { locals, indices, .. } = &mut self.body;
        *indices.entry(name).or_insert_with(|| {
            locals.push(Local { name, ty, definition: Definition::Missing, token, whole_uses: 0 });
            locals.len() as u32 - 1
        })
    }

    fn mention(&mut self, ty: Ty) -> Result<u32> {
        let (token, written) = (self.at, self.take());
        let index = self.local(Name::new(&written[1..]), ty, token);
        let local = &mut self.body.locals[index as usize];
        local.whole_uses += 1;
        if local.ty != ty {
            let found = local.ty;
            return Err(self.wrong_use(token, found, ty));
        }
        self.body.mentions.push((token, index));
        Ok(index)
    }

    fn wrong_use(&self, token: usize, found: Ty, expected: Ty) -> Diagnostic {
        let error = self.mismatch(token..token + 1, &format!("`{}`", shorten(self.text_at(token))), found, expected);
        match found.plain().zip(expected.plain()) {
            Some((found, expected)) if found.size() == expected.size() && !found.is_ptr() && !expected.is_ptr() => {
                error.hint(format!("write {found} here, or `bitcast` the value to {expected} first"))
            }
            Some((found, _)) => error.hint(format!("write {found} here, or convert the value first")),
            None => error,
        }
    }

    /// Defines a local. One that has no name takes the next number.
    fn define(&mut self, name: Option<&'a str>, ty: Ty, definition: Definition, token: usize) -> Result<u32> {
        let name = name.map_or(Name::Number(self.body.next_number), Name::new);
        if let Name::Number(number) = name {
            self.body.next_number = self.body.next_number.max(number.saturating_add(1));
        }
        let index = self.local(name, ty, token);
        let local = &mut self.body.locals[index as usize];
        if local.definition != Definition::Missing {
            let error = self.error(token, format!("`{}` is defined twice", shorten(&name.written())));
            return Err(error.hint("each value and block needs a name of its own"));
        } else if local.ty != ty {
            let (first_use, expected) = (local.token, local.ty);
            return Err(self.wrong_use(first_use, ty, expected));
        }
        (local.definition, local.token) = (definition, token);
        Ok(index)
    }

    /// Reads `define … { … }`. Also gives a `declare` for it.
    pub fn definition(&mut self) -> Result<(Function, String)> {
        self.body.clear();
        let start = self.at;
        // The parts of the header that lie around the parameters' names.
        let (mut cut, mut pieces) = (self.at, SmallVec::<[Range<usize>; 8]>::new());
        self.at += 1;
        let result = self.attributes(Self::sees_type)?;
        let returns = self.ty()?;
        let name = self.at;
        self.expect_kind(Tok::Global, "the function's `@name`")?;
        self.expect(b'(')?;
        let symbol = self.symbol(name);
        let own = self.symbols.all[symbol as usize].attributes;
        self.body.result_promises = self.promises(returns, &result)?;
        let (result, mut params, mut named) = (self.written(returns, &result)?, Vec::new(), None);
        self.list(b')', |parser| {
            if parser.eat_word("...") {
                named = Some(params.len());
                return Ok(());
            }
            let ty = parser.value_type()?;
            let attributes = parser.attributes(|_| false)?;
            pieces.push(cut..parser.at);
            let (token, number) = (parser.at, Definition::Param(parser.body.params.len() as u32));
            let name = (parser.peek().kind == Tok::Local).then(|| &parser.take()[1..]);
            let local = parser.define(name, ty, number, token)?;
            parser.body.params.push(local);
            let promises = parser.promises(ty, &attributes)?;
            parser.body.promise(local, promises);
            params.push(parser.written(ty, &attributes)?);
            cut = parser.at;
            Ok(())
        })?;
        while !self.sees(b'{') {
            match self.peek().kind {
                Tok::Word if matches!(self.word(), "personality" | "prefix" | "prologue") => {
                    self.at += 1;
                    self.typed_operand()?;
                }
                Tok::Local | Tok::Label | Tok::Close | Tok::End => return Err(self.expected("`{`")),
                Tok::Word | Tok::String => self.attribute(&mut Attributes::default())?,
                _ => self.skip()?,
            }
        }
        let (mut header, mut declaration) = (Vec::new(), String::new());
        if self.purpose != Purpose::Assembly {
            header.extend(pieces.into_iter().map(|piece| self.text(piece) + " "));
            header.push(self.text(cut..self.at));
            declaration = self.declaration(returns, name, named.is_some());
        }
        self.at += 1;
        self.body.returns = Some(returns);
        if self.blocks(self.tokens.len() - 1)? || self.body.blocks.is_empty() {
            let error = self.expected("an instruction");
            return Err(if self.sees(b'}') { error.hint(NEEDS_TERMINATOR) } else { error });
        }
        self.expect(b'}')?;

        let flattens = self.can_flatten();
        let signature = Signature { fast: own.fast, ..self.signature(&params, result, named, flattens) };
        let mut function = self.function(self.global(symbol).clone(), name, signature, header, flattens)?;
        let refused =
            own.refused.or(params.iter().find_map(|param| param.refused)).or(own.stack_align.map(|each| each.0));
        let own = Attributes { refused, ..own };
        function.demands = own.demands;
        function.promises = self.other_promises(start..self.at, &own);
        let string = |token: Option<usize>| token.map_or("", |token| self.text_at(token).trim_matches('"')).into();
        function.machine = Processor { name: string(own.processor), features: string(own.features) };
        function.refusal = function.refusal.take().or_else(|| self.refusal_by_attributes(&function, &own));
        Ok((function, declaration))
    }

    /// A `declare` for the function whose parameters have just been read.
    fn declaration(&self, returns: Ty, name: usize, is_variadic: bool) -> String {
        let types = self.body.params.iter().map(|&local| self.types.show(self.body.locals[local as usize].ty));
        let params: Vec<String> = types.chain(is_variadic.then(|| "...".into())).collect();
        format!("declare {} {}({})", self.types.show(returns), self.text_at(name), params.join(", "))
    }

    fn refusal_by_attributes(&self, function: &Function, attributes: &Attributes) -> Option<Diagnostic> {
        let graph = &function.graph;
        let uses_floats = || graph.nodes().any(|id| graph.reads_float_mode(id));
        if let Some(token) = attributes.refused.or(attributes.strict_floats.filter(|_| uses_floats())) {
            return Some(
                self.error(token, format!("cannot compile a function with `{}`", shorten(self.text_at(token)))),
            );
        }
        if let Some(token) = self.refused_flag {
            return Some(
                self.error(token, format!("cannot compile with the module flag {}", shorten(self.text_at(token)))),
            );
        }
        let why = function.symbol.unsupported.as_ref()?;
        Some(Diagnostic::new(format!("cannot define this function: {why}")))
    }

    /// Reads instructions that have no `define`. Unknown values become parameters, and the last value is returned.
    pub fn loose_body(&mut self, tokens: Range<usize>) -> Result<Function> {
        self.body.clear();
        self.at = tokens.start;
        let open = self.blocks(tokens.end)?;
        self.eat(b'}');
        if self.at < tokens.end || self.body.blocks.is_empty() {
            return Err(self.expected("an instruction"));
        }
        let mut note = "There is no `define`, so the instructions became the function @pasted".to_owned();
        if open {
            let (first, token) = (self.body.blocks.last().map_or(0, |block| block.1.start), self.at - 1);
            let last = self.body.instructions[first..].last().and_then(|each| each.local);
            let value = last.or(self.body.instructions[first..].iter().rev().find_map(|each| each.local));
            let mut ret = Instruction::new(Action::Op(Op::Return(None)), Ty::Void, Flags::NONE, []);
            if let Some(index) = value.filter(|_| self.body.returns.is_none()) {
                let local = &self.body.locals[index as usize];
                let (name, ty) = (local.name, local.ty);
                if ty.plain().is_some() || (self.aggregate(ty).is_some() && self.can_flatten()) {
                    note += &format!(", which returns {}", name.written());
                    ret.operands.push(Operand { ty, source: Source::Local(index), token });
                    self.body.returns = Some(ty);
                    self.body.locals[index as usize].whole_uses += 1;
                }
            } else if self.body.returns.is_some_and(|ty| ty != Ty::Void) {
                return Err(self.expected("an instruction").hint(NEEDS_TERMINATOR));
            }
            (ret.span, ret.ends_block) = (self.token(token).span, true);
            self.push(ret);
        }
        let returns = self.body.returns.unwrap_or(Ty::Void);
        let mut written = Vec::new();
        let mut header = vec![format!("define {} @pasted(", self.types.show(returns))];
        let Body { locals, params, .. } = &mut self.body;
        for (index, local) in (0..).zip(locals) {
            if local.definition == Definition::Missing && local.ty != Ty::Label {
                local.definition = Definition::Param(params.len() as u32);
                header[params.len()] +=
                    &format!("{}{} ", if params.is_empty() { "" } else { ", " }, self.types.show(local.ty));
                header.push(String::new());
                params.push(index);
                written.push(Written::plain(local.ty));
            }
        }
        header[params.len()].push(')');
        let symbol = Arc::new(Global { defined: true, is_function: true, ..Global::library("pasted") });
        let flattens = self.can_flatten();
        let signature = self.signature(&written, Written::plain(returns), None, flattens);
        let function = self.function(symbol, tokens.start, signature, header, flattens)?;
        if !function.param_names.is_empty() {
            note +=
                &format!(". Its parameters are the unknown values: {}", shorten(&function.written_names.join(", ")));
        }
        self.notes.push(note + ".");
        Ok(function)
    }

    fn function(
        &mut self,
        symbol: Arc<Global>,
        token: usize,
        signature: Signature,
        header: Vec<String>,
        flattens: bool,
    ) -> Result<Function> {
        self.check_names()?;
        let graph: Graph = self.build(&signature, flattens)?;
        let params = || self.body.params.iter().map(|&local| &self.body.locals[local as usize]);
        let written_names: Vec<String> = params().map(|param| param.name.written()).collect();
        let is_flattened = |ty: &Ty| flattens && self.aggregates.get(ty).is_some_and(Option::is_some);
        let mut types = params().map(|param| param.ty).chain(self.body.returns).filter(|ty| !is_flattened(ty));
        let refusal = match (self.layout.foreign, types.find(|ty| ty.plain().is_none() && *ty != Ty::Void)) {
            (Some(reason), _) => Some(
                self.error(token, format!("the module's target or data layout {reason}, which is not supported"))
                    .hint("make the IR for x86-64 or little-endian AArch64"),
            ),
            (_, Some(ty)) => Some(self.error(token, format!("{} is not supported", self.type_construct(ty)))),
            _ => None,
        };
        Ok(Function {
            name: symbol.name.clone(),
            symbol,
            demands: Default::default(),
            promises: Default::default(),
            machine: Processor::default(),
            param_names: value_names(&signature, &written_names),
            written_names,
            signature,
            header,
            span: self.token(token).span,
            refusal,
            foreign_layout: self.layout.foreign.is_some(),
            graph,
        })
    }

    fn check_names(&self) -> Result<()> {
        let locals = &self.body.locals;
        let Some(missing) = locals.iter().find(|local| local.definition == Definition::Missing) else { return Ok(()) };
        let (name, is_block) = (missing.name.written(), missing.ty == Ty::Label);
        let what = if is_block { "block" } else { "value" };
        let error = self.error(missing.token, format!("the {what} `{}` is not defined", shorten(&name)));
        let alike =
            locals.iter().filter(|each| each.definition != Definition::Missing && (each.ty == Ty::Label) == is_block);
        let names: Vec<String> = alike.map(|each| each.name.written()).collect();
        Err(suggest(error, &name, names.iter().map(String::as_str)))
    }

    /// Reads blocks up to a `}` or the token `end`. True if the last one has no terminator.
    fn blocks(&mut self, end: usize) -> Result<bool> {
        let mut open = false;
        while self.at < end && !self.sees(b'}') {
            let token = self.at;
            if self.peek().kind == Tok::Hash || self.word() == "uselistorder" {
                self.at += 1;
                self.skip_line()?;
                continue;
            }
            let label = (self.peek().kind == Tok::Label).then(|| self.take()).map(|text| &text[..text.len() - 1]);
            if label.is_some() && open {
                return Err(self.error(token, "the block before this label has no terminator").hint(NEEDS_TERMINATOR));
            } else if !open {
                // The entry of a loose body must not take a number that its instructions use.
                let label =
                    label.or((self.body.returns.is_none() && self.body.blocks.is_empty()).then_some("pasted.entry"));
                let block = Definition::Block(BlockId(self.body.blocks.len() as u32));
                let (local, first) = (self.define(label, Ty::Label, block, token)?, self.body.instructions.len());
                self.body.blocks.push((local, first..first));
                open = true;
            }
            if label.is_none() {
                open = !self.statement()?;
            }
        }
        Ok(open)
    }

    /// Reads one instruction with its name. True if it is a terminator.
    fn statement(&mut self) -> Result<bool> {
        let (start, count) = (self.at, self.body.instructions.len());
        if count == MAX_INSTRUCTIONS {
            let message = format!("this function is too large: the limit is {MAX_INSTRUCTIONS} instructions");
            return Err(self.error(start, message));
        }
        let name = (self.peek().kind == Tok::Local).then(|| &self.take()[1..]);
        if name.is_some() {
            self.expect(b'=')?;
        }
        let mut instruction = self.instruction()?;
        instruction.span = self.span(start..self.at);
        while self.eat(b',') {
            self.expect_kind(Tok::Metadata, "the end of the instruction, or metadata")?;
            self.skip_metadata()?;
        }
        if instruction.ty != Ty::Void {
            let local = self.define(name, instruction.ty, Definition::Instruction(count as u32), start)?;
            instruction.local = Some(local);
            let promises = std::mem::take(&mut self.body.call_promises);
            self.body.promise(local, promises);
        } else if name.is_some() {
            return Err(self.error(start, "this instruction gives no value, so it cannot have a name"));
        }
        let ends_block = instruction.ends_block;
        self.push(instruction);
        Ok(ends_block)
    }

    fn push(&mut self, instruction: Instruction) {
        self.body.instructions.push(instruction);
        if let Some((_, range)) = self.body.blocks.last_mut() {
            range.end += 1;
        }
    }
}

/// The name of each value that the parameters give.
fn value_names(signature: &Signature, written: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for ((_, aggregate), name) in signature.arguments().into_iter().zip(written) {
        match aggregate {
            Some(aggregate) => names.extend(aggregate.members.iter().map(|member| member.name(name))),
            None => names.push(name.clone()),
        }
    }
    names
}

const NEEDS_TERMINATOR: &str = "every block must end with `ret`, `br`, `switch` or `unreachable`";
