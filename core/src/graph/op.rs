//! What a node does: IR operations, generic DAG operations and machine instructions, in one enum.
//!
//! A node with an effect takes a chain as its first operand and gives one as its last result. A terminator has no
//! result, unless it is opaque.

use super::{
    Access, Aggregate, Binary, BlockId, Blocks, Builtin, Bulk, Cast, Delivery, Effect, Feature, Fence, Global, Lane,
    Machine, Masked, Math, Moves, Operation, Passing, Pattern, Predicate, Prefetch, Signature, Simd, StackSlot,
    Ternary, Unary,
};
use std::sync::Arc;

/// The lane of a shuffle mask that takes nothing: poison in IR, undefined in the DAG.
pub const NO_LANE: i32 = -1;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The first chain of a block.
    Start,
    Param(u32),
    /// One entry per lane. It belongs to no block.
    Const(Arc<[Lane]>),
    /// The address of a global plus an offset. It belongs to no block.
    Symbol(Arc<Global>, i64),
    /// One operand for each of these predecessors, which are distinct.
    Phi(Arc<[BlockId]>),
    Unary(Unary),
    Binary(Binary),
    Ternary(Ternary),
    Cast(Cast),
    Bitcast,
    /// Gives 0 or 1 in each lane: an `i1`; once types are legal, a wider scalar or a vector of flags.
    Compare(Predicate),
    /// `[condition, if true, if false]`. Once types are legal, the condition is flags, or a scalar 0 or 1.
    Select,
    Freeze,
    /// Gives its operand, and is undefined behaviour if that has undefined bits or is poison. Only proofs read it.
    NoUndef,
    /// `[vector, index]`. Once types are legal, a narrow lane comes out zero-extended.
    Extract,
    /// `[vector, scalar, index]`. Once types are legal, the scalar may be wider than the lane.
    Insert,
    /// `[first, second]`, of one type. The mask counts their lanes together.
    Shuffle(Arc<[i32]>),
    /// A vector from one scalar per lane. In IR, only a constant that holds globals, which belongs to no block.
    Build,
    /// `[vector]`, or `[start, vector]`. `fadd` and `fmul` go from left to right unless they have `reassoc`.
    Reduce(Binary),
    /// `[base, indices…]`.
    Gep(Arc<Gep>),
    /// The address of a stack slot of a fixed size, in the entry block.
    Alloca(Arc<StackSlot>),
    /// `[chain, address]` gives `[value, chain]`.
    Load(Access),
    /// `[chain, value, address]`.
    Store(Access),
    /// `[chain, target, source or byte, length]`.
    Bulk(Bulk, Access),
    Masked(Masked),
    /// `[chain]`.
    Fence(Fence),
    Builtin(Builtin),
    /// `[chain, address]`.
    Prefetch(Prefetch),
    /// `[chain, condition]`.
    Assume,
    /// Comes after all of its operands, which are chains.
    Join,
    /// `[chain, arguments…]` gives `[results…, chain]`.
    Call(Arc<Call>),
    /// A call of a target's intrinsic. It has the operands, results and meaning of the operation inside.
    Intrinsic(Arc<Intrinsic>),
    Composite(Arc<Composite>),
    /// A function of the C library, on each lane. An integer operand may be a scalar.
    Math(Math),
    /// `[chain]`.
    Jump(BlockId),
    /// `[chain, condition]`; the first block is taken if it is true.
    Branch([BlockId; 2]),
    /// `[chain, value]`.
    Switch(Arc<Switch>),
    /// `[chain, values…]`. With a `Delivery` it is `[chain, parts…]`, and then any address that is handed back.
    Return(Option<Arc<Delivery>>),
    /// `[chain]`.
    Unreachable,
    Opaque(Arc<Opaque>),

    /// Part `part` of a parameter, as the calling convention delivers it.
    Argument {
        param: u32,
        part: u16,
        passing: Passing,
    },
    /// A comparison that gives all ones or zero in each lane, at the width of its operands.
    Mask(Predicate),
    /// `[mask, if set, if clear]`, where each lane of the mask is all ones or zero.
    Blend,
    /// A scalar in every lane.
    Splat,
    Simd(Simd),
    /// A value of an illegal type, as the registers that hold it, lowest first.
    Parts,
    /// One of those registers, of a value that is not taken apart yet.
    Part(u16),
    /// `[chain, parts…]` gives `[parts…, chain]`. It takes the place of what we cannot compile, and has its name.
    StandIn(Arc<String>),
    /// A constant or a symbol, in a register.
    Materialise,
    Machine(Machine),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Intrinsic {
    /// Without the `@`, with its type suffixes.
    pub name: String,
    pub op: Op,
    pub needs: Feature,
    /// The argument that each operand is. Empty if they are in one order.
    pub order: &'static [usize],
}

/// One of LLVM's intrinsics that is a few other operations.
#[derive(Debug)]
pub struct Composite {
    /// Without the `@`, with its type suffixes, and any predicate after a space.
    /// With the operands, it decides the rest.
    pub name: String,
    /// The meaning of each result, in operations of IR. Slot `n` is operand `n`.
    pub results: Vec<Pattern>,
}

impl PartialEq for Composite {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Composite {}

impl std::hash::Hash for Composite {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gep {
    /// The source element type, as written.
    pub element: String,
    /// One per index.
    pub steps: Vec<GepStep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GepStep {
    /// The index, sign-extended, times this many bytes.
    Stride(u64),
    /// The index is a constant that names a field at this offset.
    Field(u64),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// `None` if the last argument is the function.
    pub callee: Option<Arc<Global>>,
    /// The types of this call's own arguments.
    pub signature: Signature,
    /// The text between `call` and the callee, then before each argument's value, then after the arguments.
    pub text: Vec<String>,
    /// How the arguments and the result travel, once the DAG is built. Operands and results are then parts.
    pub passing: Option<(Vec<Passing>, Delivery)>,
    /// For a call that the compiler makes to the C library, the operation that it performs.
    pub stands_for: Option<Op>,
    /// Only in IR: there is no callee, but this.
    pub barrier: Option<Barrier>,
}

/// Inline assembly with no instruction in it, which programs use to stop an optimiser.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Barrier {
    /// From `asm` to the constraints.
    pub text: String,
    /// For each result, the argument that shares its register.
    pub ties: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Switch {
    pub default: BlockId,
    pub cases: Vec<(u128, BlockId)>,
}

/// Valid IR that we do not model. An instruction has a chain; a constant has none, and belongs to no block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Opaque {
    /// The word to draw on the node: `atomicrmw`.
    pub label: String,
    /// What to call it in a refusal: `the type half`, `inline assembly`.
    pub construct: String,
    /// Its text, in pieces.
    pub pieces: Vec<Piece>,
    /// For a terminator, the blocks that it may go to.
    pub successors: Option<Vec<BlockId>>,
    /// For a phi, which has no chain: one operand for each of these predecessors.
    pub predecessors: Option<Vec<BlockId>>,
    /// What its results are the members of.
    pub aggregate: Option<Arc<Aggregate>>,
}

impl Opaque {
    /// The callee that [`Self::construct`] quotes, or else the label.
    pub fn name(&self) -> &str {
        let callee = self.construct.split('`').find_map(|quoted| quoted.strip_prefix('@'));
        callee.unwrap_or(&self.label)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Text(String),
    /// The operand with this index, without its type.
    Operand(u32),
    Block(BlockId),
}

/// An operation without its details. Rules name the opcodes that they start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    Start,
    Param,
    Const,
    Symbol,
    Phi,
    Unary,
    Binary,
    Ternary,
    Cast,
    Bitcast,
    Compare,
    Select,
    Freeze,
    NoUndef,
    Extract,
    Insert,
    Shuffle,
    Build,
    Reduce,
    Gep,
    Alloca,
    Load,
    Store,
    Bulk,
    Masked,
    Fence,
    Prefetch,
    Assume,
    Join,
    Call,
    Intrinsic,
    Composite,
    Math,
    Jump,
    Branch,
    Switch,
    Return,
    Unreachable,
    Opaque,
    Argument,
    Mask,
    Blend,
    Splat,
    Simd,
    Parts,
    Part,
    StandIn,
    Builtin,
    Materialise,
    Machine,
}

impl Opcode {
    pub const COUNT: usize = Opcode::Machine as usize + 1;
}

impl Op {
    pub fn opcode(&self) -> Opcode {
        macro_rules! same_name {
            ($($name:ident)*) => { match self { $(Op::$name { .. } => Opcode::$name,)* } };
        }
        same_name! {
            Start Param Const Symbol Phi Unary Binary Ternary Cast Bitcast Compare Select Freeze Extract Insert Shuffle
            Build Reduce Gep Alloca Load Store Bulk Assume Join Call Intrinsic Jump Branch Switch Return Unreachable
            Opaque Argument Mask Blend Splat Simd Parts Part Materialise Machine Masked Fence Prefetch Composite Math StandIn
            Builtin NoUndef
        }
    }

    /// For a phi, the predecessor that each operand comes from.
    pub fn predecessors(&self) -> Option<&[BlockId]> {
        match self {
            Op::Phi(blocks) => Some(blocks),
            Op::Opaque(opaque) => opaque.predecessors.as_deref(),
            _ => None,
        }
    }

    pub fn is_phi(&self) -> bool {
        self.predecessors().is_some()
    }

    pub fn is_terminator(&self) -> bool {
        match self {
            Op::Jump(_) | Op::Branch(_) | Op::Switch(_) | Op::Return(_) | Op::Unreachable => true,
            Op::Opaque(opaque) => opaque.successors.is_some(),
            Op::Machine(machine) => machine.targets.is_some(),
            _ => false,
        }
    }

    /// The blocks that a terminator may go to, with repeats.
    pub fn successors(&self) -> Blocks {
        match self {
            Op::Jump(block) => Blocks::from_slice(&[*block]),
            Op::Branch(blocks) | Op::Machine(Machine { targets: Some(blocks), .. }) => Blocks::from_slice(blocks),
            Op::Switch(switch) => switch.cases.iter().map(|case| case.1).chain([switch.default]).collect(),
            Op::Opaque(opaque) => Blocks::from_slice(opaque.successors.as_deref().unwrap_or_default()),
            _ => Blocks::new(),
        }
    }

    /// The operation that gives an intrinsic its meaning, or this one.
    pub fn meaning(&self) -> &Op {
        if let Op::Intrinsic(intrinsic) = self { &intrinsic.op } else { self }
    }

    /// Of an operation that is neither opaque nor a machine instruction.
    pub fn effect(&self) -> Effect {
        match self.meaning() {
            Op::Load(Access { volatile: false, .. }) | Op::Masked(Masked { is_store: false, .. }) => Effect::Reads,
            Op::Masked(_) | Op::Fence(_) | Op::Builtin(_) | Op::Prefetch(_) | Op::StandIn(_) => Effect::Ordered,
            Op::Load(_) | Op::Store(_) | Op::Bulk(..) | Op::Assume | Op::Call(_) => Effect::Ordered,
            Op::Simd(simd) => simd.effect(),
            op if op.is_terminator() => Effect::Ordered,
            _ => Effect::None,
        }
    }

    /// Some operands make it undefined behaviour, although no chain holds it in its place.
    pub fn can_trap(&self) -> bool {
        match self.meaning() {
            Op::Binary(op) => op.can_trap(),
            Op::Composite(composite) => composite.results.iter().any(Pattern::can_trap),
            Op::Machine(machine) => machine.instruction.meaning.can_trap(),
            Op::Call(call) => call.stands_for.as_ref().is_some_and(Op::can_trap),
            _ => false,
        }
    }

    /// Whether the run may end in it.
    pub fn may_not_return(&self) -> bool {
        match self {
            Op::Call(call) => call.stands_for.is_none(),
            op => *op == Op::Fence(Fence::Trap),
        }
    }

    /// If it is one of a target's own operations.
    pub fn own(&self) -> Option<&'static Operation> {
        if let Op::Simd(Simd::Own(own)) = self { Some(own) } else { None }
    }

    /// It picks bytes by the indices in its last operand.
    pub fn is_lookup(&self) -> bool {
        self.own().is_some_and(|own| matches!(own.moves, Moves::Lookup(_)))
    }

    /// Its two operands can trade places.
    pub fn commutes(&self) -> bool {
        match *self {
            Op::Binary(op) => op.commutes(),
            Op::Compare(predicate) | Op::Mask(predicate) => predicate.swapped() == predicate,
            Op::Simd(Simd::SumDistances) => true,
            Op::Simd(Simd::Own(own)) => own.commutes,
            _ => false,
        }
    }

    /// As [`Graph::reads_float_mode`](super::Graph::reads_float_mode), for a shared operation.
    pub(super) fn reads_float_mode(&self) -> bool {
        use Cast::*;
        match *self.meaning() {
            Op::Unary(op) => op == Unary::Sqrt || op.is_rounding(),
            Op::Binary(op) | Op::Reduce(op) | Op::Simd(Simd::Pairwise(op) | Simd::ReduceLow(op, _)) => {
                op.is_float() && op != Binary::CopySign
            }
            Op::Ternary(op) => matches!(op, Ternary::FMulAdd | Ternary::Fma),
            Op::Math(_) => true,
            Op::Composite(ref composite) => composite.results.iter().any(|result| result.has(&Op::reads_float_mode)),
            Op::Compare(predicate) | Op::Mask(predicate) => predicate.is_float(),
            Op::Cast(cast) | Op::Simd(Simd::Extend(cast, _) | Simd::Narrow(cast)) => {
                matches!(cast, FpTrunc | FpExt | FpToSi | FpToUi | SiToFp | UiToFp)
                    || matches!(cast, FpToSiSat | FpToUiSat | FpToSiOrLeast | FromHalf | ToHalf)
            }
            _ => false,
        }
    }

    /// Lane `n` of the result depends on lane `n` of each vector operand alone.
    pub fn is_lanewise(&self) -> bool {
        use Opcode::*;
        matches!(self.opcode(), Unary | Binary | Ternary | Cast | Compare | Select | Freeze | Mask | Blend | Gep)
    }
}
