//! The declaration of a rule.

use super::{Answer, Cx};
use crate::Target;
use crate::graph::{NodeId, Opcode};

/// In the order in which they run. `pipeline::PHASES` describes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    InstCombine,
    Build,
    Combine1,
    LegaliseTypes,
    Combine2,
    LegaliseOps,
    Combine3,
    Select,
    Schedule,
    Allocate,
    Modes,
    Emit,
}

impl Phase {
    pub const COUNT: usize = Self::Emit as usize + 1;
    pub const IR: &[Phase] = &[Self::InstCombine];
    /// The DAG combiner's three runs.
    pub const DAG: &[Phase] = &[Self::Combine1, Self::Combine2, Self::Combine3];
    /// Where a rule may make any type.
    pub const ANY_TYPE: &[Phase] = &[Self::InstCombine, Self::Combine1];
    /// Where a rule may make any operation, though only on types that were there already.
    pub const ANY_OPERATION: &[Phase] = &[Self::InstCombine, Self::Combine1, Self::Combine2];
    pub const COMBINERS: &[Phase] = &[Self::InstCombine, Self::Combine1, Self::Combine2, Self::Combine3];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It only improves the code, and can be switched off.
    Optional,
    /// Compiling cannot finish without it.
    Required,
}

/// A built-in rule, as it is written down. A compiler copies it into its [`RuleTable`](super::RuleTable).
#[derive(Clone, Copy)]
pub struct Rule {
    /// Stable for ever: links and command lines hold it.
    pub id: &'static str,
    pub title: &'static str,
    /// Two sentences: why it is valid, and why it pays.
    pub why: &'static str,
    /// Its counterpart in LLVM, or nothing.
    pub llvm: &'static str,
    pub phases: &'static [Phase],
    /// The opcodes that it starts from. None means all, but in the DAG not the start, arguments, jumps or exits.
    pub roots: &'static [Opcode],
    pub need: Need,
    /// Its steps are bookkeeping.
    pub routine: bool,
    /// IR that fires it. A body without a `define` will do.
    pub example: &'static str,
    /// IR that it matches and declines, or nothing if it never declines.
    pub near_miss: &'static str,
    /// The target of the examples.
    pub target: Target,
    pub apply: fn(&mut Cx, NodeId) -> Answer,
}

impl Rule {
    /// The defaults of an optional rule of InstCombine.
    pub const OPTIONAL: Rule = Rule {
        id: "",
        title: "",
        why: "",
        llvm: "",
        phases: Phase::IR,
        roots: &[],
        need: Need::Optional,
        routine: false,
        example: "",
        near_miss: "",
        target: Target::DEFAULT,
        apply: |_, _| None,
    };
    pub const REQUIRED: Rule = Rule { need: Need::Required, ..Self::OPTIONAL };
}
