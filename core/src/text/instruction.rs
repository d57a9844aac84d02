//! Parses and type-checks the instructions that the graph models.

use super::Result;
use super::body::{Operand, Source};
use super::constant::Constant;
use super::lexer::Tok;
use super::parser::{Parser, shorten};
use super::types::{Class, Ty};
use crate::diagnostic::suggest;
use crate::graph::*;
use crate::{Diagnostic, Span};
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone)]
pub enum Action {
    /// Its blocks are still indices of locals.
    Op(Op),
    /// The block of each operand, and the text up to the first.
    Phi(Vec<BlockId>, Range<usize>),
    /// An `extractvalue` or an `insertvalue`, with the places of the members.
    Extract(Range<usize>),
    Insert(Range<usize>),
    /// It gives its first operand.
    Same,
    /// What to call it in a refusal.
    Opaque(String),
    Dropped,
}

#[derive(Clone)]
pub struct Instruction {
    pub action: Action,
    pub ty: Ty,
    pub flags: Flags,
    pub operands: SmallVec<[Operand; 3]>,
    /// The local that it defines.
    pub local: Option<u32>,
    pub ends_block: bool,
    /// From the opcode on, without attachments.
    pub tokens: Range<usize>,
    /// Its part of the body's mentions.
    pub mentions: Range<usize>,
    pub span: Span,
}

impl Instruction {
    pub fn new(action: Action, ty: Ty, flags: Flags, operands: impl IntoIterator<Item = Operand>) -> Self {
        let (operands, span) = (operands.into_iter().collect(), Span::default());
        Self { action, ty, flags, operands, local: None, ends_block: false, tokens: 0..0, mentions: 0..0, span }
    }

    pub fn opaque(construct: impl Into<String>, ty: Ty) -> Self {
        Self::new(Action::Opaque(construct.into()), ty, Flags::NONE, [])
    }

    pub fn op(op: Op, ty: Ty, flags: Flags, operands: impl IntoIterator<Item = Operand>) -> Self {
        Self::new(Action::Op(op), ty, flags, operands)
    }
}

const TERMINATORS: [&str; 11] = [
    "ret",
    "br",
    "switch",
    "unreachable",
    "invoke",
    "resume",
    "indirectbr",
    "callbr",
    "catchswitch",
    "catchret",
    "cleanupret",
];

fn opcodes() -> impl Iterator<Item = &'static str> {
    const OTHERS: &str = "fneg icmp fcmp select freeze bitcast extractelement insertelement shufflevector getelementptr \
        alloca load store phi call tail musttail notail extractvalue insertvalue addrspacecast ptrtoaddr fence cmpxchg \
        atomicrmw va_arg landingpad catchpad cleanuppad";
    let binary = Binary::NAMES.iter().filter(|each| each.0.is_instruction()).map(|each| each.1);
    binary.chain(casts().map(|each| each.1)).chain(TERMINATORS).chain(OTHERS.split(' '))
}

fn casts() -> impl Iterator<Item = &'static (Cast, &'static str)> {
    Cast::NAMES[..=Cast::IntToPtr as usize].iter()
}

/// Inside, `None` is a bitcast.
pub fn cast_named(word: &str) -> Option<Option<Cast>> {
    if word == "bitcast" { Some(None) } else { casts().find(|each| each.1 == word).map(|each| Some(each.0)) }
}

pub fn is_opcode(word: &str) -> bool {
    opcodes().any(|opcode| opcode == word)
}

impl Parser<'_> {
    pub fn instruction(&mut self) -> Result<Instruction> {
        let (start, first_mention) = (self.at, self.body.mentions.len());
        let opcode = self.expect_kind(Tok::Word, "an instruction")?;
        let mut instruction = match opcode {
            "shufflevector" => self.shuffle(),
            "insertelement" | "extractelement" => self.lane_access(opcode),
            "getelementptr" => self.gep(),
            "load" | "store" => self.access(opcode == "store"),
            "alloca" => self.alloca(),
            "icmp" | "fcmp" => self.compare(opcode == "fcmp"),
            "select" => self.select(),
            "phi" => self.phi(),
            "extractvalue" => self.extract_value(),
            "insertvalue" => self.insert_value(),
            "fence" => self.fence(),
            "call" | "tail" | "notail" | "musttail" | "invoke" | "callbr" => self.call(opcode),
            "ret" => self.ret(),
            "br" => self.branch(),
            "switch" => self.switch(),
            "unreachable" => Ok(Instruction::op(Op::Unreachable, Ty::Void, Flags::NONE, [])),
            "freeze" => self.typed_operand().map(|value| Instruction::op(Op::Freeze, value.ty, Flags::NONE, [value])),
            "fneg" => self.flags(Flags::FAST).and_then(|flags| {
                let value = self.operand_of(Class::Float, opcode)?;
                Ok(Instruction::op(Op::Unary(Unary::FNeg), value.ty, flags, [value]))
            }),
            _ if let Some(&(op, _)) = Binary::NAMES.iter().find(|each| each.1 == opcode && each.0.is_instruction()) => {
                self.binary(op)
            }
            _ if let Some(cast) = cast_named(opcode) => self.cast(cast),
            _ if is_opcode(opcode) => self.unmodelled(opcode),
            "define" | "declare" => Err(self.error(start, "the function above has no closing `}`")),
            "..." => Err(self.error(start, "part of the function was left out").hint("paste all of it")),
            _ => Err(suggest(
                self.error(start, format!("`{}` is not an instruction", shorten(opcode))),
                opcode,
                opcodes(),
            )),
        }?;
        if let Some(ty) = self.unmodelled_type(&instruction, true) {
            instruction.action = Action::Opaque(self.type_construct(ty));
        }
        instruction.ends_block = TERMINATORS.contains(&opcode);
        (instruction.tokens, instruction.mentions) = (start..self.at, first_mention..self.body.mentions.len());
        Ok(instruction)
    }

    /// The first type in an operation that the graph does not have. With `flattens`, it has the members of aggregates.
    pub fn unmodelled_type(&mut self, instruction: &Instruction, flattens: bool) -> Option<Ty> {
        let takes_aggregates = match &instruction.action {
            Action::Op(Op::Intrinsic(_) | Op::Composite(_)) => return None,
            Action::Op(op) => {
                matches!(op, Op::Load(_) | Op::Store(_) | Op::Select | Op::Freeze | Op::Return(_) | Op::Call(_))
            }
            _ => return None,
        };
        let mut types = instruction.operands.iter().map(|operand| operand.ty).chain([instruction.ty]);
        types.find(|&ty| {
            ty.plain().is_none() && ty != Ty::Void && !(flattens && takes_aggregates && self.aggregate(ty).is_some())
        })
    }

    pub fn type_construct(&self, ty: Ty) -> String {
        let shown = self.types.show(ty);
        let kind = if shown.starts_with("<vscale") { "the scalable vector type" } else { "the type" };
        format!("{kind} {}", shorten(&shown))
    }

    pub fn flags(&mut self, allowed: Flags) -> Result<Flags> {
        let mut flags = Flags::NONE;
        while self.peek().kind == Tok::Word {
            let word = self.word();
            let Some((flag, _)) = Flags::NAMES.into_iter().chain([(Flags::FAST, "fast")]).find(|each| each.1 == word)
            else {
                break;
            };
            if !allowed.has(flag) {
                return Err(self.error(self.at, format!("this instruction cannot have the flag `{word}`")));
            }
            flags = flags | flag;
            self.at += 1;
        }
        Ok(flags)
    }

    fn wrong_class(&self, token: usize, what: &str, needs: &str, ty: Ty) -> Diagnostic {
        self.error(token, format!("{what} needs {needs}, not {}", shorten(&self.types.show(ty))))
    }

    /// A typed operand, scalar or vector, of one class.
    fn operand_of(&mut self, class: Class, opcode: &str) -> Result<Operand> {
        let (token, ty) = (self.at, self.value_type()?);
        let needs = match class {
            _ if self.types.class(ty).0 == class => return self.operand(ty),
            Class::Int => "an integer type",
            Class::Float => "a floating-point type",
            _ => "a pointer",
        };
        let error = self.wrong_class(token, &format!("`{opcode}`"), needs, ty);
        Err(match (opcode, self.types.class(ty).0) {
            ("add" | "sub" | "mul", Class::Float) => error.hint(format!("did you mean `f{opcode}`?")),
            ("fadd" | "fsub" | "fmul", Class::Int) => error.hint(format!("did you mean `{}`?", &opcode[1..])),
            _ => error,
        })
    }

    pub fn scalar_of(&mut self, class: Class, opcode: &str) -> Result<Operand> {
        match self.operand_of(class, opcode)? {
            value if self.types.lanes(value.ty).is_none() => Ok(value),
            value => Err(self.wrong_class(value.token, &format!("`{opcode}`"), "a scalar here", value.ty)),
        }
    }

    fn vector_operand(&mut self, opcode: &str) -> Result<Operand> {
        let (token, ty) = (self.at, self.value_type()?);
        if self.types.lanes(ty).is_none() {
            return Err(self.wrong_class(token, &format!("`{opcode}`"), "a vector", ty));
        }
        self.operand(ty)
    }

    /// A comma, then an operand that is written with its type, which must be `ty`.
    pub fn next_operand(&mut self, ty: Ty) -> Result<Operand> {
        self.expect(b',')?;
        self.expect_type(ty)?;
        self.operand(ty)
    }

    fn binary(&mut self, op: Binary) -> Result<Instruction> {
        let flags = self.flags(match op {
            Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl => Flags::NUW | Flags::NSW,
            Binary::UDiv | Binary::SDiv | Binary::LShr | Binary::AShr => Flags::EXACT,
            Binary::Or => Flags::DISJOINT,
            _ if op.is_float() => Flags::FAST,
            _ => Flags::NONE,
        })?;
        let left = self.operand_of(if op.is_float() { Class::Float } else { Class::Int }, op.name())?;
        self.expect(b',')?;
        let right = self.operand(left.ty)?;
        Ok(Instruction::op(Op::Binary(op), left.ty, flags, [left, right]))
    }

    fn compare(&mut self, float: bool) -> Result<Instruction> {
        let flags = self.flags(if float { Flags::FAST } else { Flags::SAMESIGN })?;
        let predicates =
            || Predicate::INTEGER.into_iter().chain(Predicate::floats()).filter(|each| each.is_float() == float);
        let Some(predicate) = predicates().find(|each| each.name() == self.word()) else {
            let names: Vec<_> = predicates().map(Predicate::name).collect();
            return Err(self.expected("a predicate").hint(format!("it is one of {}", names.join(", "))));
        };
        self.at += 1;
        let (token, ty) = (self.at, self.value_type()?);
        match (float, self.types.class(ty).0) {
            (true, Class::Float) | (false, Class::Int | Class::Pointer) => {}
            (true, _) => return Err(self.wrong_class(token, "`fcmp`", "a floating-point type", ty)),
            (false, _) => return Err(self.wrong_class(token, "`icmp`", "integers or pointers", ty)),
        }
        let left = self.operand(ty)?;
        self.expect(b',')?;
        let (right, lanes) = (self.operand(ty)?, self.types.lanes(ty));
        Ok(Instruction::op(Op::Compare(predicate), self.types.vector(Ty::I1, lanes), flags, [left, right]))
    }

    pub fn select(&mut self) -> Result<Instruction> {
        let (flags, condition) = (self.flags(Flags::FAST)?, self.typed_operand()?);
        self.expect(b',')?;
        let yes = self.typed_operand()?;
        let (no, lanes) = (self.next_operand(yes.ty)?, self.types.lanes(yes.ty));
        let mask = self.types.vector(Ty::I1, lanes);
        if condition.ty != Ty::I1 && condition.ty != mask {
            return Err(self.mismatch(condition.token..condition.token + 1, "the condition", condition.ty, mask));
        }
        let flags = if self.types.class(yes.ty).0 == Class::Float { flags } else { Flags::NONE };
        Ok(Instruction::op(Op::Select, yes.ty, flags, [condition, yes, no]))
    }

    /// Without a `cast`, a bitcast.
    pub fn cast(&mut self, cast: Option<Cast>) -> Result<Instruction> {
        let start = self.at - 1;
        let flags = self.flags(match cast {
            Some(Cast::Trunc) => Flags::NUW | Flags::NSW,
            Some(Cast::ZExt | Cast::UiToFp) => Flags::NNEG,
            Some(Cast::FpTrunc | Cast::FpExt) => Flags::FAST,
            _ => Flags::NONE,
        })?;
        let value = self.typed_operand()?;
        self.expect_word("to")?;
        let ty = self.value_type()?;
        let ((from, from_bits), (to, to_bits)) = (self.types.class(value.ty), self.types.class(ty));
        let size = |ty: Ty, bits: u32| self.types.lanes(ty).map_or(bits.into(), |lanes| lanes.0 * u64::from(bits));
        use Class::*;
        let (valid, needs) = match cast {
            None if from == Other || to == Other => (ty.plain().is_none() || value.ty.plain().is_none(), "plain types"),
            None if (from == Pointer) != (to == Pointer) => {
                (false, "two pointers or none; use `ptrtoint` or `inttoptr`")
            }
            None => (size(value.ty, from_bits) == size(ty, to_bits), "two types of the same size"),
            _ if self.types.lanes(ty) != self.types.lanes(value.ty) => {
                (false, "the same number of lanes on both sides")
            }
            Some(Cast::Trunc) => ((from, to) == (Int, Int) && to_bits < from_bits, "an integer and a narrower one"),
            Some(Cast::FpTrunc) => ((from, to) == (Float, Float) && to_bits < from_bits, "a float and a narrower one"),
            Some(Cast::FpExt) => ((from, to) == (Float, Float) && to_bits > from_bits, "a float and a wider one"),
            Some(Cast::FpToSi | Cast::FpToUi) => ((from, to) == (Float, Int), "a float and an integer"),
            Some(Cast::SiToFp | Cast::UiToFp) => ((from, to) == (Int, Float), "an integer and a float"),
            Some(Cast::PtrToInt) => ((from, to) == (Pointer, Int), "a pointer and an integer"),
            Some(Cast::IntToPtr) => ((from, to) == (Int, Pointer), "an integer and a pointer"),
            Some(_) => ((from, to) == (Int, Int) && to_bits > from_bits, "an integer and a wider one"),
        };
        if !valid {
            let (name, from, to) = (self.text_at(start), self.types.show(value.ty), self.types.show(ty));
            let error = Diagnostic::new(format!("`{name}` cannot turn {} into {}", shorten(&from), shorten(&to)));
            return Err(error.at(self.span(start..self.at)).hint(format!("it needs {needs}")));
        }
        Ok(Instruction::op(cast.map_or(Op::Bitcast, Op::Cast), ty, flags, [value]))
    }

    pub fn lane_access(&mut self, opcode: &str) -> Result<Instruction> {
        let insert = opcode == "insertelement";
        let vector = self.vector_operand(opcode)?;
        let lane = self.types.lane(vector.ty);
        let scalar = insert.then(|| self.next_operand(lane)).transpose()?;
        self.expect(b',')?;
        let index = self.scalar_of(Class::Int, opcode)?;
        Ok(match scalar {
            Some(scalar) => Instruction::op(Op::Insert, vector.ty, Flags::NONE, [vector, scalar, index]),
            None => Instruction::op(Op::Extract, lane, Flags::NONE, [vector, index]),
        })
    }

    pub fn shuffle(&mut self) -> Result<Instruction> {
        let first = self.vector_operand("shufflevector")?;
        let second = self.next_operand(first.ty)?;
        self.expect(b',')?;
        let mask = self.vector_operand("shufflevector")?;
        let (lane, lanes) = (self.types.lane(first.ty), self.types.lanes(mask.ty));
        if self.types.lane(mask.ty) != Ty::Plain(Type::I32) {
            return Err(self.wrong_class(mask.token, "a shuffle mask", "lanes of i32", mask.ty));
        }
        let ty = self.types.vector(lane, lanes);
        let index = |lane: &Lane| lane.bits().map_or(NO_LANE, |bits| bits.min(i32::MAX as u128) as i32);
        let indices: Arc<[i32]> = match (&mask.source, mask.ty) {
            (Source::Constant(Constant::Lanes(lanes)), _) => lanes.iter().map(index).collect(),
            (Source::Constant(Constant::Splat(lane)), Ty::Plain(ty)) => {
                self.spend_lanes(ty.lanes(), mask.token)?;
                vec![index(lane); ty.lanes()].into()
            }
            (Source::Constant(_), Ty::Other(_)) => return Ok(Instruction::opaque(self.type_construct(ty), ty)),
            _ => return Err(self.error(mask.token, "a shuffle mask must be a constant list of lanes")),
        };
        let count = 2 * self.types.lanes(first.ty).map_or(0, |lanes| lanes.0 as i32);
        if let Some(place) = indices.iter().position(|&index| index >= count) {
            let listed = self.token(mask.token).first == b'<';
            let token = if listed { mask.token + 2 + 3 * place } else { mask.token };
            let written = if listed { shorten(self.text_at(token)) } else { indices[0].to_string() };
            let error = self.error(token, format!("the shuffle mask index {written} is out of range"));
            return Err(error.hint(format!("the two operands have lanes 0 to {}; `poison` takes none", count - 1)));
        }
        Ok(Instruction::op(Op::Shuffle(indices), ty, Flags::NONE, [first, second]))
    }

    pub fn gep(&mut self) -> Result<Instruction> {
        let flags = self.flags(Flags::INBOUNDS | Flags::NUSW | Flags::NUW)?;
        let (token, element) = (self.at, self.value_type()?);
        self.expect(b',')
            .map_err(|error| error.hint("write the element type first: `getelementptr i8, ptr %p, i64 1`"))?;
        let base = self.operand_of(Class::Pointer, "getelementptr")?;
        let (pointer, mut lanes) = (self.types.lane(base.ty), self.types.lanes(base.ty));
        let (mut operands, mut steps, mut reached) = (SmallVec::<[Operand; 3]>::new(), Vec::new(), element);
        operands.push(base);
        while self.more() {
            let index = self.operand_of(Class::Int, "getelementptr")?;
            let own = self.types.lanes(index.ty);
            if own.is_some() && lanes.is_some() && own != lanes {
                return Err(
                    self.error(index.token, "the vectors of a `getelementptr` must have the same number of lanes")
                );
            }
            lanes = lanes.or(own);
            steps.push(self.gep_step(&mut reached, steps.is_empty(), index.uniform(), token)?);
            operands.push(index);
        }
        let ty = self.types.vector(pointer, lanes);
        Ok(match steps.into_iter().collect() {
            Some(steps) => Instruction::op(
                Op::Gep(Arc::new(Gep { element: self.types.show(element), steps })),
                ty,
                flags,
                operands,
            ),
            None => Instruction::opaque(self.type_construct(element), ty),
        })
    }

    fn phi(&mut self) -> Result<Instruction> {
        let start = self.at - 1;
        let (flags, ty) = (self.flags(Flags::FAST)?, self.value_type()?);
        let (head, mut blocks, mut operands) = (start..self.at, Vec::new(), SmallVec::<[Operand; 3]>::new());
        while if blocks.is_empty() { self.sees(b'[') } else { self.more() } {
            self.expect(b'[')?;
            operands.push(self.operand(ty)?);
            self.expect(b',')?;
            blocks.push(self.block_name()?);
            self.expect(b']')?;
        }
        let flags = if self.types.class(ty).0 == Class::Float { flags } else { Flags::NONE };
        Ok(Instruction::new(Action::Phi(blocks, head), ty, flags, operands))
    }

    fn ret(&mut self) -> Result<Instruction> {
        let (start, ty) = (self.at, self.ty()?);
        let returns = *self.body.returns.get_or_insert(ty);
        if returns != ty {
            let error = self.mismatch(start..self.at, "the returned value", ty, returns);
            return Err(error.hint("it must match the type after `define`"));
        }
        let value = (ty != Ty::Void).then(|| self.operand(ty)).transpose()?;
        let value = value.map(|value| self.promised(value, self.body.result_promises.clone()));
        Ok(Instruction::op(Op::Return(None), Ty::Void, Flags::NONE, value))
    }

    fn branch(&mut self) -> Result<Instruction> {
        if self.word() == "label" {
            return Ok(Instruction::op(Op::Jump(self.target()?), Ty::Void, Flags::NONE, []));
        }
        self.expect_type(Ty::I1)?;
        let condition = self.operand(Ty::I1)?;
        let mut target = || self.expect(b',').and_then(|()| self.target());
        Ok(Instruction::op(Op::Branch([target()?, target()?]), Ty::Void, Flags::NONE, [condition]))
    }

    fn switch(&mut self) -> Result<Instruction> {
        let value = self.scalar_of(Class::Int, "switch")?;
        self.expect(b',')?;
        let (mut switch, mut seen) =
            (Switch { default: self.target()?, cases: Vec::new() }, rustc_hash::FxHashSet::default());
        self.expect(b'[')?;
        while !self.eat(b']') {
            let case = self.constant_of(value.ty)?.uniform();
            if value.ty.plain().is_some() && !case.is_some_and(|case| seen.insert(case)) {
                return Err(self.error(self.at - 1, "each case of a `switch` needs a number of its own"));
            }
            self.expect(b',')?;
            switch.cases.push((case.unwrap_or(0), self.target()?));
        }
        Ok(Instruction::op(Op::Switch(Arc::new(switch)), Ty::Void, Flags::NONE, [value]))
    }
}
