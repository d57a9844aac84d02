//! One line of a list of intrinsics, and the row and the nodes that follow from it.

use super::super::avx::wide;
use super::super::{AES, AVX2, BMI, BMI2, CRC32, F16C, FMA, PCLMUL, SSE2, SSE3, SSE41, SSE42, SSSE3};
use crate::isa::{Row, Table};
use crate::rewrite::prelude::*;
use crate::targets::intrinsics::build;
use crate::targets::shorthand::*;

pub const B: Type = V16I8;
pub const W: Type = V8I16;
pub const D: Type = V4I32;
pub const Q: Type = V2I64;
pub const PS: Type = V4F32;
pub const PD: Type = V2F64;
pub const WIDE_D: Type = wide(D);
pub const WIDE_Q: Type = wide(Q);
pub const WIDE_PS: Type = wide(PS);
pub const WIDE_PD: Type = wide(PD);
pub const I8: Type = Type::I8;
pub const I32: Type = Type::I32;
pub const I64: Type = Type::I64;
pub const VOID: Type = Type::CHAIN;

/// For [`Entry::wide_in`].
pub const THE_RESULT: u8 = 0b01;
pub const THE_ARGUMENT: u8 = 0b10;

pub struct Entry {
    /// After `llvm.x86.`. Its first word says which feature it needs.
    pub name: &'static str,
    pub result: Type,
    pub params: &'static [Type],
    /// The last argument must be a constant.
    pub has_immediate: bool,
    /// The argument that each operand is, unless they are in one order.
    pub order: &'static [usize],
    /// Its form for 256 bits: the name, and the types that are twice as long there. Bit 0 is for the result, and the
    /// next bits for the parameters.
    twin: Option<(&'static str, u8)>,
    /// It is spelt out, and every target can do that.
    is_portable: bool,
    does: Does,
    /// Drafts what stands for a call in the DAG. If it gives nothing, the call stays one node.
    opener: Option<Opener>,
    /// Unless other rows do the work already.
    instruction: Option<OwnRow>,
}

/// An entry as it is written, or its twin for 256 bits.
#[derive(Clone, Copy)]
pub struct Form {
    pub entry: &'static Entry,
    pub is_wide: bool,
}

enum Does {
    Shared(Op),
    Own(Operation),
}

type Opener = fn(&mut Cx, &Node) -> Option<Value>;

/// Slot `n` of the template is argument `n`.
struct OwnRow {
    text: &'static str,
    constraints: fn(Row) -> Row,
    help: &'static str,
}

const fn new(name: &'static str, result: Type, params: &'static [Type], does: Does) -> Entry {
    Entry {
        name,
        result,
        params,
        has_immediate: false,
        order: &[],
        twin: None,
        is_portable: false,
        does,
        opener: None,
        instruction: None,
    }
}

/// An intrinsic that means what this operation does.
pub const fn entry(name: &'static str, op: Op, result: Type, params: &'static [Type]) -> Entry {
    new(name, result, params, Does::Shared(op))
}

pub const fn lanewise(name: &'static str, op: Binary, params: &'static [Type; 2]) -> Entry {
    entry(name, Op::Binary(op), params[0], params)
}

pub const fn crossing(name: &'static str, op: Simd, result: Type, params: &'static [Type]) -> Entry {
    entry(name, Op::Simd(op), result, params)
}

/// An intrinsic that stays one node.
pub const fn opaque(name: &'static str, result: Type, params: &'static [Type], meaning: Definition) -> Entry {
    new(name, result, params, Does::Own(Operation::new(name, "", meaning)))
}

/// An intrinsic that is spelt out, so that the combiner can work on its parts.
pub const fn spelt(name: &'static str, result: Type, params: &'static [Type], meaning: Definition) -> Entry {
    opaque(name, result, params, meaning).opened(spell_out)
}

/// The first operand is overwritten, and the second may be in memory.
pub fn usual(row: Row) -> Row {
    row.tied(0).whole_in_memory(1)
}

/// The second operand may be in memory.
pub fn of_two(row: Row) -> Row {
    row.whole_in_memory(1)
}

/// The first operand may be in memory.
pub fn of_one(row: Row) -> Row {
    row.whole_in_memory(0)
}

impl Entry {
    pub const fn immediate(mut self) -> Self {
        self.has_immediate = true;
        if let Does::Own(operation) = &mut self.does {
            operation.has_immediate = true;
        }
        self
    }

    /// Under this name, it does the same on vectors of twice the length.
    pub const fn wide(self, name: &'static str) -> Self {
        self.wide_in(name, u8::MAX)
    }

    /// The same, where only some of the vectors are longer. See [`Self::twin`].
    pub const fn wide_in(mut self, name: &'static str, longer: u8) -> Self {
        self.twin = Some((name, longer));
        self
    }

    pub const fn portable(mut self) -> Self {
        self.is_portable = true;
        self
    }

    pub const fn ordered(mut self, order: &'static [usize]) -> Self {
        self.order = order;
        self
    }

    pub const fn reading(mut self, reads: &'static [Reads]) -> Self {
        if let Does::Own(operation) = &mut self.does {
            operation.reads = reads;
        }
        self
    }

    pub const fn at_most(mut self, limit: u32) -> Self {
        if let Does::Own(operation) = &mut self.does {
            operation.gives = Gives::AtMost(limit);
        }
        self
    }

    pub const fn opened(mut self, opener: Opener) -> Self {
        self.opener = Some(opener);
        self
    }

    /// It is this instruction, after which its nodes are labelled.
    pub const fn by(mut self, text: &'static str, constraints: fn(Row) -> Row, help: &'static str) -> Self {
        self.instruction = Some(OwnRow { text, constraints, help });
        if let Does::Own(operation) = &mut self.does {
            operation.label.0 = mnemonic_of(text);
        }
        self
    }

    pub fn op(&'static self) -> Op {
        match &self.does {
            Does::Shared(op) => op.clone(),
            Does::Own(operation) => Op::Simd(operation.simd()),
        }
    }

    pub fn forms(&'static self) -> impl Iterator<Item = Form> + Clone {
        [false, true]
            .into_iter()
            .take(1 + usize::from(self.twin.is_some()))
            .map(move |is_wide| Form { entry: self, is_wide })
    }

    /// What stands for a call in the DAG, unless that is its operation on the same operands.
    pub fn open(&'static self, cx: &mut Cx, node: &Node) -> Option<Value> {
        if let Some(value) = self.opener.and_then(|opener| opener(cx, node)) {
            return Some(value);
        }
        if node.chain_result().is_some() || self.params.iter().all(|&ty| in_dag(ty) == ty) {
            return None;
        }
        let mut operands = Values::new();
        for &value in &node.operands {
            let ty = in_dag(cx.ty(value));
            operands.push(match cx.graph.number(value) {
                _ if ty == cx.ty(value) => value,
                Some(number) => cx.bits(ty, number),
                None => cx.cast(Cast::AnyExt, value, ty),
            });
        }
        Some(cx.make(self.op(), node.ty(), &operands))
    }

    /// AT&T syntax may put a letter for the size after a mnemonic.
    pub fn help(&self, mnemonic: &str) -> Option<&'static str> {
        let OwnRow { text, help, .. } = self.instruction.as_ref()?;
        matches!(mnemonic.strip_prefix(mnemonic_of(text).trim_start_matches('v'))?, "" | "b" | "w" | "l" | "q")
            .then_some(help)
    }
}

impl Form {
    fn twin(self) -> Option<(&'static str, u8)> {
        self.entry.twin.filter(|_| self.is_wide)
    }

    pub fn name(self) -> &'static str {
        self.twin().map_or(self.entry.name, |(name, _)| name)
    }

    fn sized(self, place: usize, ty: Type) -> Type {
        let is_longer = self.twin().is_some_and(|(_, longer)| longer >> place & 1 != 0);
        if is_longer && ty.is_vector() { wide(ty) } else { ty }
    }

    pub fn result(self) -> Type {
        self.sized(0, self.entry.result)
    }

    pub fn params(self) -> impl Iterator<Item = Type> {
        (1..).zip(self.entry.params).map(move |(place, &ty)| self.sized(place, ty))
    }

    pub fn needs(self) -> Feature {
        let name = self.name();
        match name.split('.').next().unwrap_or(name) {
            _ if self.entry.is_portable => SSE2,
            "sse3" => SSE3,
            "ssse3" => SSSE3,
            "sse41" => SSE41,
            "sse42" if name.contains("crc32") => CRC32,
            "sse42" => SSE42,
            "aesni" => AES,
            "pclmulqdq" => PCLMUL,
            "avx" | "avx2" => AVX2,
            "fma" => FMA,
            "vcvtps2ph" | "vcvtph2ps" => F16C,
            "bmi" if name.contains("bextr") => BMI,
            "bmi" => BMI2,
            _ => SSE2,
        }
    }

    pub fn row(self, table: &mut Table) {
        let Some(instruction) = &self.entry.instruction else { return };
        let mut slots: Vec<Pattern> = (0..).zip(self.params()).map(|(index, ty)| reg(index, in_dag(ty))).collect();
        if self.entry.has_immediate {
            let last = slots.len() - 1;
            slots[last] = imm(last as u8, I32, |bits, _| Some(bits as i128 & 0xff));
        }
        let row = table.add(instruction.text, Pattern::Node(self.entry.op(), self.result(), slots));
        (instruction.constraints)(row).needs(self.needs());
    }
}

/// No register is as narrow as an `i8` or an `i16`.
fn in_dag(ty: Type) -> Type {
    if ty.is_vector() { ty } else { holder(ty) }
}

/// The letters and digits that a template begins with.
const fn mnemonic_of(text: &str) -> &str {
    let mut end = 0;
    while text.as_bytes()[end].is_ascii_alphanumeric() {
        end += 1;
    }
    text.split_at(end).0
}

/// The nodes of an intrinsic's meaning.
pub fn spell_out(cx: &mut Cx, node: &Node) -> Option<Value> {
    let operation = node.op.meaning().own()?;
    let types = node.operands.iter().map(|&value| cx.ty(value));
    let last = cx.graph.number(*node.operands.last()?);
    let meaning = operation.meaning_on(node.ty(), types, last)?;
    Some(build(cx, &meaning, &node.operands))
}
