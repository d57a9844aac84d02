//! Functions.

use super::{Global, Graph, Signature};
use crate::{Diagnostic, Span};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Function {
    /// Without the `@` and quotes, escapes undone.
    pub name: String,
    pub symbol: Arc<Global>,
    pub demands: Demands,
    pub promises: Promises,
    pub machine: Processor,
    pub signature: Signature,
    /// Each parameter's name with its `%`, as written. A member of an aggregate has its path too, as in `%pair.1`.
    pub param_names: Vec<String>,
    /// The name of each parameter as the header has them, with aggregates whole.
    pub written_names: Vec<String>,
    /// The `define` line up to the brace, cut where each parameter's name goes.
    pub header: Vec<String>,
    /// Where its name stands.
    pub span: Span,
    /// Why no code may be made for it, whatever its body: a foreign calling convention, a 32-bit layout.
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

/// What a function that was read for a proof promises, beyond what its nodes say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Promises {
    /// The first word whose meaning we do not model.
    pub ignored: Option<Span>,
    /// It may be undefined behaviour to pass it pointers to memory that overlaps.
    pub has_pointers_apart: bool,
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
