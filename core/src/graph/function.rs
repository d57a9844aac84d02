//! Functions, and how values cross a call.

use super::{Global, Graph, Type};
use crate::{Diagnostic, Span};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Function {
    /// Without the `@` and quotes, escapes undone.
    pub name: String,
    pub symbol: Arc<Global>,
    pub demands: Demands,
    pub machine: Processor,
    pub signature: Signature,
    /// Each parameter's name with its `%`, as written.
    pub param_names: Vec<String>,
    /// The `define` line up to the brace, cut where each parameter's name goes.
    pub header: Vec<String>,
    /// Where its name stands.
    pub span: Span,
    /// Why no code may be made for it, whatever its body: a foreign calling convention, `byval`, a 32-bit layout.
    pub refusal: Option<Diagnostic>,
    /// Why its body may not even be rewritten or run: its data layout is not ours.
    pub foreign_layout: bool,
    pub graph: Graph,
}

/// The processor that a function says that it is for. Either string may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Processor {
    /// Its `"target-cpu"`.
    pub name: String,
    /// Its `"target-features"`, such as `+aes,-avx`.
    pub features: String,
}

/// What a function's attributes ask of its code.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demands {
    /// Nothing may lie below the stack pointer.
    pub no_red_zone: bool,
    /// A large frame is touched page by page, so that it cannot jump over the stack's guard page.
    pub probes: bool,
    pub protector: Protector,
    /// Floats may round otherwise than by default, or take denormals for zero. So no rule may rely on their algebra.
    pub odd_floats: bool,
}

/// The least size of the guard below a stack.
pub const PAGE_BYTES: u32 = 4096;

/// When a frame holds a secret word, which must be unchanged at the return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protector {
    #[default]
    Never,
    WithSlots,
    Always,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Typed>,
    pub returns: Option<Typed>,
    /// If the callee takes a variable number of arguments, how many it names.
    pub variadic: Option<usize>,
    /// It has `fastcc`.
    pub fast: bool,
    /// The function, or the caller, was written for a processor with AVX, which passes wide vectors whole.
    pub avx: bool,
}

/// A parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Typed {
    pub ty: Type,
    pub extension: Extension,
    /// It has `noundef`.
    pub defined: bool,
}

/// What fills the rest of a register that holds a narrow integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    Any,
    Zero,
    Sign,
}

impl Extension {
    pub fn cast(self) -> super::Cast {
        match self {
            Extension::Any => super::Cast::AnyExt,
            Extension::Zero => super::Cast::ZExt,
            Extension::Sign => super::Cast::SExt,
        }
    }
}

/// How a calling convention cuts one value into registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Passing {
    pub whole: Type,
    /// Each lane is extended to this width first.
    pub lane_bits: u8,
    pub extension: Extension,
    /// The type of each register. The lanes fill them in order, and what is left over is undefined.
    pub part: Type,
    pub parts: u16,
    /// If it travels through memory, how many parts do not; the place after theirs holds the address. The other parts of
    /// an argument lie there one after the other. A result lies there whole, and the caller passes that address last.
    pub indirect: Option<u16>,
}

impl Passing {
    /// How many registers or stack slots it takes.
    pub fn places(self) -> u16 {
        self.indirect.map_or(self.parts, |direct| direct + 1)
    }

    /// The parts of an argument that lie in memory, each with its offset.
    pub fn in_memory(self) -> impl Iterator<Item = (u16, u32)> {
        (self.indirect.unwrap_or(self.parts)..self.parts).zip((0..).step_by(self.part.bytes() as usize))
    }
    /// The type of the value once its lanes are extended.
    pub fn extended(self) -> Type {
        if self.whole.is_float() { self.whole } else { self.whole.with_bits(self.lane_bits.into()) }
    }
}
