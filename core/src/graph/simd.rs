//! Vector operations that move data between lanes or change their number. IR reaches them only through intrinsics.

use super::{Binary, Cast, Graph, Lane, NodeId, Pattern, Slot, SlotKind, Spread, Type};
use std::hash::{Hash, Hasher};

/// Those that shared rules make, and a door to those that one target defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Simd {
    /// `[low, high]`: the lanes of both, narrowed by `Trunc` or a saturating cast, segment by segment.
    Pack(Cast),
    /// `[vector]`: as many lanes as the result has, from lane `.1` on, converted.
    Extend(Cast, u8),
    /// `[vector]`: its lanes converted, in the low lanes of the result. The others are zero.
    Narrow(Cast),
    /// The top bits of the lanes, as an integer.
    SignMask,
    /// The absolute differences of unsigned bytes, summed for each eight.
    SumDistances,
    /// `[low, high]`: the operation on each pair of neighbouring lanes, segment by segment.
    Pairwise(Binary),
    /// `[vector]`: sums of neighbouring lanes, extended by the cast to twice the width.
    AddPairsLong(Cast),
    /// `[vector]`: a reduction of the lowest `.1` lanes, neighbours first, zero-extended into lane 0. Any other lanes
    /// are undefined.
    ReduceLow(Binary, u8),
    /// `[vector, start]`: lane 0 of `start` and all of `vector` in any order, in lane 0. The rest is undefined.
    ReduceFrom(Binary),
    /// As `ReduceFrom(FAdd)`, from left to right.
    SumInOrder,
    /// `[chain, address]` gives `[vectors…, chain]`, whose lanes take turns in memory.
    LoadInterleaved,
    /// `[chain, vectors…, address]`.
    StoreInterleaved,
    /// `[chain, address]` gives `[vectors…, chain]`.
    LoadVectors(Layout),
    /// `[chain, vectors…, address]`.
    StoreVectors(Layout),
    /// `[chain, address]` gives `[first, second, chain]`, which are neighbours in memory.
    LoadPair,
    /// `[chain, first, second, address]`.
    StorePair,
    /// `[chain, count, address]` gives `[vector, chain]`: that many lanes are loaded, and the others are undefined.
    LoadFirst,
    /// `[chain, vector, count, address]`.
    StoreFirst,
    /// `[chain, vector, mask, address]`: only the lanes are stored in which the mask is negative.
    StoreBySign,
    /// `[chain, mask, address]` gives `[vector, chain]`: those lanes are loaded, and the others are zero.
    LoadBySign,
    /// `[chain, vector, indices, mask, scale, base]` gives `[vector, chain]`: those lanes are loaded, each from the base
    /// plus its signed index times the scale, and the others are kept. Lanes that have no index are zero.
    GatherBySign,
    /// `[chain, vector, flags, length, step, address]` gives `[vector, chain]`. Below the length, the lanes whose flag
    /// is set are loaded, and the others are kept. The rest are undefined. The step is a stride, or an unsigned offset
    /// for each lane; lanes in place have none. A length of more than the vector has is undefined behaviour.
    LoadLanes(Spread),
    /// The same operands. Those lanes are stored.
    StoreLanes(Spread),
    /// `[vector]`: its low bits as a value of another size. Bits that it does not have are undefined.
    View,
    /// `[vector, indices]`: the lane at each index, or at one scalar index. Past the end it is undefined.
    Gather,
    /// `[vector, flags]`: the lanes whose flag is set, with no gaps. The lanes after them are undefined.
    Compress,
    /// Only in meanings. Each lane is some function of that lane of the operands, and the number tells which function.
    Unknown(u32),
    Own(&'static Operation),
}

/// How several vectors lie in memory, other than by all their lanes taking turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// One after another.
    InOrder,
    /// Their low halves, one after another. A load leaves the high halves undefined.
    HalvesInOrder,
    /// As `HalvesInOrder`, but the lanes take turns.
    HalvesInTurn,
    /// One scalar for each, which a load puts into every lane.
    Repeated,
    /// One lane of each. Before its address, a load too takes the vectors, and both then take the index of the lane.
    OneLane,
}

impl Layout {
    fn name(self) -> &'static str {
        match self {
            Layout::InOrder => "in order",
            Layout::HalvesInOrder => "low halves in order",
            Layout::HalvesInTurn => "low halves interleaved",
            Layout::Repeated => "a scalar for each",
            Layout::OneLane => "one lane of each",
        }
    }
}

/// What an operation does to the world, and so how it is chained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// It only reads memory, so it hangs beside other reads.
    Reads,
    Ordered,
}

impl Simd {
    pub fn effect(self) -> Effect {
        match self {
            Simd::LoadInterleaved | Simd::LoadVectors(_) | Simd::LoadPair | Simd::LoadFirst => Effect::Reads,
            Simd::StoreInterleaved | Simd::StoreVectors(_) | Simd::StorePair | Simd::StoreFirst => Effect::Ordered,
            Simd::LoadBySign | Simd::GatherBySign | Simd::LoadLanes(_) => Effect::Reads,
            Simd::StoreBySign | Simd::StoreLanes(_) => Effect::Ordered,
            _ => Effect::None,
        }
    }

    /// It reaches only those lanes in memory that a mask selects.
    pub fn is_masked(self) -> bool {
        use Simd::*;
        matches!(self, StoreBySign | LoadBySign | GatherBySign | LoadLanes(_) | StoreLanes(_))
    }

    /// The name to draw on a node, and its details.
    pub fn label(self) -> (String, String) {
        let (name, detail) = match self {
            Simd::Pack(cast) => ("pack", cast.name()),
            Simd::Extend(cast, first) => return (cast.name().into(), format!("from lane {first}")),
            Simd::Narrow(cast) => (cast.name(), "into the low half"),
            Simd::SignMask => ("sign_mask", ""),
            Simd::SumDistances => ("psadbw", ""),
            Simd::Pairwise(op) => (op.name(), "pairwise"),
            Simd::AddPairsLong(cast) => ("add_pairs", cast.name()),
            Simd::ReduceLow(op, count) => return (format!("reduce.{}", op.name()), format!("{count} lanes")),
            Simd::ReduceFrom(op) => return (format!("reduce.{}", op.name()), "from a start".into()),
            Simd::SumInOrder => ("reduce.fadd", "in order"),
            Simd::LoadInterleaved => ("load", "interleaved"),
            Simd::StoreInterleaved => ("store", "interleaved"),
            Simd::LoadVectors(layout) => ("load", layout.name()),
            Simd::StoreVectors(layout) => ("store", layout.name()),
            Simd::LoadPair => ("load", "pair"),
            Simd::StorePair => ("store", "pair"),
            Simd::LoadFirst => ("load", "first lanes"),
            Simd::StoreFirst => ("store", "first lanes"),
            Simd::StoreBySign => ("store", "by sign"),
            Simd::LoadBySign => ("load", "by sign"),
            Simd::GatherBySign => ("gather", "from memory, by sign"),
            Simd::LoadLanes(spread) => ("load", spread.name()),
            Simd::StoreLanes(spread) => ("store", spread.name()),
            Simd::View => ("subvector", ""),
            Simd::Gather => ("gather", ""),
            Simd::Compress => ("compress", ""),
            Simd::Unknown(_) => ("unknown", ""),
            Simd::Own(own) => own.label,
        };
        (name.into(), detail.into())
    }
}

/// An operation that a target defines, as a `static`. All but its label and its meaning only helps the analyses.
#[derive(Debug)]
pub struct Operation {
    /// The name to draw on a node, and its details.
    pub label: (&'static str, &'static str),
    /// The same in shared operations, from the type of the result and the operands.
    pub meaning: Definition,
    /// Its last operand is always a constant, and its meaning is given that as a number.
    pub has_immediate: bool,
    pub commutes: bool,
    /// For each operand, the lanes that a lane of the result needs. Past the end of the list, `moves` decides.
    pub reads: &'static [Reads],
    pub moves: Moves,
    pub gives: Gives,
}

pub type Definition = fn(Type, &[Pattern]) -> Pattern;

impl Operation {
    /// One of which the analyses know nothing.
    pub const fn new(name: &'static str, detail: &'static str, meaning: Definition) -> Self {
        Self {
            label: (name, detail),
            meaning,
            has_immediate: false,
            commutes: false,
            reads: &[],
            moves: Moves::No,
            gives: Gives::Anything,
        }
    }

    pub const fn simd(&'static self) -> Simd {
        Simd::Own(self)
    }

    /// Its meaning on operands of these types. `last` is the last of them, if that is a constant.
    pub fn meaning_on(&self, ty: Type, types: impl Iterator<Item = Type>, last: Option<u128>) -> Option<Pattern> {
        let slot = |(index, ty)| Pattern::Slot(index, Slot { ty, kind: SlotKind::Register });
        let mut operands: Vec<Pattern> = (0..).zip(types).map(slot).collect();
        if self.has_immediate {
            let immediate = operands.last_mut()?;
            *immediate = Pattern::Number(immediate.ty(), last? as i128);
        }
        Some((self.meaning)(ty, &operands))
    }
}

impl PartialEq for Operation {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Operation {}

impl Hash for Operation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.label.hash(state);
    }
}

impl Graph {
    /// What a node gives, or raises, may depend on the rounding mode or on how denormals are treated.
    pub fn reads_float_mode(&self, id: NodeId) -> bool {
        let node = &self[id];
        let Some(own) = node.op.meaning().own() else { return node.op.reads_float_mode() };
        let mut types = node.operands.iter().map(|&value| self.ty(value)).chain([node.ty()]);
        matches!(own.moves, Moves::No) && types.any(|ty| ty.is_float())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Reads {
    All,
    /// The lane with the same number, or the run of lanes if the operand has several times as many.
    Beside,
    FirstLane,
    LowBits(u32),
    /// Those that the operation moves there.
    Moved,
}

/// Whether an operation only moves lanes and clears others, and how constant operands say which.
#[derive(Clone, Copy, Debug)]
pub enum Moves {
    No,
    /// The last operand holds an index for each lane.
    Lookup(Picker),
    /// The last two operands are scalars that steer all lanes.
    Slide(Picker),
    /// The last operand steers it. It is seen through only by becoming a shuffle.
    Choice(Picker),
    /// No operand steers it.
    Fixed,
}

/// Where the lane with this index comes from.
pub type Picker = fn(&Steering, usize) -> Pick;

/// The constants that steer a move.
#[derive(Clone, Copy)]
pub struct Steering<'a> {
    /// Of the result.
    pub ty: Type,
    /// How many operands come before those that steer.
    pub sources: usize,
    /// The lanes of those that steer.
    pub controls: [&'a [Lane]; 2],
}

/// Where one piece of a result comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// Poison in IR, undefined in the DAG.
    Nothing,
    Zero,
    /// This piece of the operand with this index.
    From(usize, usize),
}

/// What is known of every lane of the result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gives {
    Anything,
    AtMost(u32),
    /// A lane of the first operand, with its sign extended.
    SignExtended,
}
