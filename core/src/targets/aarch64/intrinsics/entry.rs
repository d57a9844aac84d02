//! One line of a list of intrinsics, and the rows that follow from it.

use super::super::NEON;
use super::shape::{Call, Shape};
use crate::graph::*;
use crate::isa::Table;
use crate::targets::shorthand::*;

pub const INTEGERS: &[Type] = &[V16I8, V8I16, V4I32, V2I64];
pub const UP_TO_32: &[Type] = &[V16I8, V8I16, V4I32];
pub const FROM_16: &[Type] = &[V8I16, V4I32, V2I64];
pub const FROM_32: &[Type] = &[V4I32, V2I64];
pub const FLOATS: &[Type] = &[V4F32, V2F64];

pub struct Entry {
    /// Without the type suffixes, unless its shape is `Exactly`.
    pub name: &'static str,
    pub shape: Shape,
    /// The types that its shape is built on. A whole register stands for its low half and for one lane too.
    types: &'static [Type],
    pub does: Does,
    /// Unless other rows do the work already.
    instruction: Option<Instruction>,
    /// Its scalars are worked on as they are, and not in lane 0 of a vector.
    pub keeps_scalars: bool,
    pub needs: Feature,
}

/// What an intrinsic means, and what stands for it in the DAG.
pub enum Does {
    Unary(Unary),
    Binary(Binary),
    Cast(Cast),
    /// Reduces all the lanes.
    Reduce(Binary),
    /// An operation on whole registers.
    Simd(Simd),
    /// The same, for one that no other intrinsic uses.
    Own(Operation),
    /// The nodes of this meaning stand for it.
    Tree(Operation),
}

struct Instruction {
    /// The mnemonic, or the whole template if the shape is `Exactly`.
    text: &'static str,
    help: &'static str,
}

pub const fn entry(name: &'static str, shape: Shape, types: &'static [Type], does: Does) -> Entry {
    Entry { name, shape, types, does, instruction: None, keeps_scalars: false, needs: NEON }
}

/// An intrinsic that stays one node.
pub const fn opaque(name: &'static str, shape: Shape, types: &'static [Type], meaning: Definition) -> Entry {
    entry(name, shape, types, Does::Own(operation(name, shape, meaning)))
}

/// An intrinsic that is spelt out, so that the combiner can work on its parts.
pub const fn spelt(name: &'static str, shape: Shape, types: &'static [Type], meaning: Definition) -> Entry {
    entry(name, shape, types, Does::Tree(operation(name, shape, meaning)))
}

/// The meaning must hold both at the intrinsic's own types and on whole registers.
pub const fn operation(name: &'static str, shape: Shape, meaning: Definition) -> Operation {
    Operation { reads: shape.reads(), ..Operation::new(name, "", meaning) }
}

impl Entry {
    /// It is the instruction of the same name.
    pub const fn is(self, help: &'static str) -> Self {
        let name = self.name;
        self.by(name, help)
    }

    /// It is this instruction.
    pub const fn by(self, text: &'static str, help: &'static str) -> Self {
        Self { instruction: Some(Instruction { text, help }), ..self }
    }

    pub const fn needs(self, needs: Feature) -> Self {
        Self { needs, ..self }
    }

    pub const fn keeping_scalars(self) -> Self {
        Self { keeps_scalars: true, ..self }
    }

    /// The error says what the intrinsic takes.
    pub fn check_signature(&self, call: &Call) -> Result<(), String> {
        let (fits, takes) = self.shape.check(call);
        let is_float = self.shape.base(call).is_float();
        let suits = self.types.is_empty() || self.types.iter().any(|ty| ty.is_float() == is_float);
        if fits && suits { Ok(()) } else { Err(takes) }
    }

    /// Other types are valid IR, but no instruction of ours takes them.
    pub fn has_types_of(&self, call: &Call) -> bool {
        if !self.shape.can_hold(call) {
            return false;
        }
        let base = self.shape.base(call);
        self.types.is_empty() || self.types.contains(&base) || self.types.contains(&vector_of(base))
    }

    /// `first` is the type of the first argument.
    pub fn op(&'static self, first: Type) -> Op {
        match &self.does {
            &Does::Unary(op) => Op::Unary(op),
            &Does::Binary(op) => Op::Binary(op),
            &Does::Cast(cast) => Op::Cast(cast),
            &Does::Reduce(op) => Op::Simd(Simd::ReduceLow(op, first.lanes() as u8)),
            &Does::Simd(simd) => Op::Simd(simd),
            Does::Own(operation) | Does::Tree(operation) => Op::Simd(operation.simd()),
        }
    }

    /// The type of the register in which the instruction finds or leaves a value.
    pub fn register(&self, ty: Type) -> Type {
        if self.keeps_scalars && !ty.is_vector() { ty } else { vector_of(ty) }
    }

    pub fn rows(&'static self, table: &mut Table) {
        let Some(Instruction { text, .. }) = self.instruction else { return };
        if let Shape::Exactly(result, params) = self.shape {
            let slots = (0..).zip(params).map(|(index, &ty)| reg(index, self.register(ty))).collect();
            return self.row(table, text.into(), self.register(result), slots);
        }
        for &ty in self.types {
            let (operands, slots) = self.shape.operands(ty);
            self.row(table, format!("{text} {operands}"), ty, slots);
        }
    }

    fn row(&'static self, table: &mut Table, template: String, ty: Type, slots: Vec<Pattern>) {
        let meaning = match &self.does {
            Does::Tree(operation) => (operation.meaning)(ty, &slots),
            _ => Pattern::Node(self.op(ty), ty, slots),
        };
        // A template names its first operand, unless the result overwrites that.
        let overwrites = !template.contains("$0");
        let row = table.add(template, meaning).needs(self.needs);
        if overwrites {
            row.tied(0);
        }
    }

    pub fn help(&self, mnemonic: &str) -> Option<&'static str> {
        let Instruction { text, help } = self.instruction.as_ref()?;
        (text.split(' ').next() == Some(mnemonic)).then_some(help)
    }
}
