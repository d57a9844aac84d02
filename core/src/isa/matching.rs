//! Matching the meanings in an instruction table against the graph.

use super::Table;
use super::table::{MOST_SLOTS, bare, mark};
use crate::graph::*;
use smallvec::SmallVec;

/// What goes into a slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filled {
    Value(Value),
    /// These bits in every lane of the slot's type.
    Bits(u128),
}

/// An instruction that computes a node.
#[derive(Clone, Debug)]
pub struct Match {
    pub instruction: &'static Instruction,
    pub slots: SmallVec<[Filled; 4]>,
    /// The load or the store that it does.
    pub access: Option<NodeId>,
    /// The nodes whose work it does, the root first.
    pub covered: SmallVec<[NodeId; 4]>,
}

impl Match {
    /// The values that it reads from registers.
    pub fn inputs(&self) -> impl Iterator<Item = Value> {
        self.slots.iter().filter_map(|slot| if let Filled::Value(value) = slot { Some(*value) } else { None })
    }
}

impl Table {
    /// The instructions that compute a node, best first. Taking in a load may still close a cycle.
    pub fn matches(&'static self, graph: &Graph, root: NodeId) -> impl Iterator<Item = Match> {
        let mut matcher = Matcher::new(self, graph, root);
        let mut rows = self.candidates(graph, root);
        std::iter::from_fn(move || {
            let row = rows.find(|row| matcher.fits(row))?;
            Some(matcher.found(row))
        })
    }

    /// Most rows want an operation below the root that is not there, which is quicker to see than to match.
    fn candidates(&'static self, graph: &Graph, root: NodeId) -> impl Iterator<Item = &'static Instruction> + use<> {
        let node = &graph[root];
        let below = node.operands.iter().map(|&value| mark(&graph[graph.through_bitcasts(value).node].op));
        self.rows_over(&node.op, node.ty(), below.fold(0, |marks, mark| marks | mark))
    }

    /// Whether an instruction computes the node, or takes it in while computing its only user.
    pub fn covers(&'static self, graph: &Graph, id: NodeId) -> bool {
        let mut matcher = Matcher::new(self, graph, id);
        self.candidates(graph, id).any(|row| matcher.fits(row)) || self.is_taken_in(graph, id)
    }

    /// Whether the best instruction for the node's only user does its work too.
    pub fn is_taken_in(&'static self, graph: &Graph, id: NodeId) -> bool {
        let Some(user) = graph.only_user(id.value()) else { return false };
        let mut matcher = Matcher::new(self, graph, user);
        self.candidates(graph, user).any(|row| matcher.fits(row)) && matcher.covered.contains(&id)
    }
}

/// Which operands will do for a vector in a pattern.
#[derive(Clone, Copy)]
enum Looseness {
    SameType,
    SameSize,
    AnyVector,
}

struct Matcher<'a> {
    table: &'a Table,
    graph: &'a Graph,
    root: NodeId,
    slots: [Filled; MOST_SLOTS],
    /// A bit for each slot that is filled.
    taken: u8,
    covered: SmallVec<[NodeId; 4]>,
}

impl<'a> Matcher<'a> {
    fn new(table: &'a Table, graph: &'a Graph, root: NodeId) -> Self {
        let slots = [Filled::Value(root.value()); MOST_SLOTS];
        Self { table, graph, root, slots, taken: 0, covered: SmallVec::new() }
    }

    fn fits(&mut self, instruction: &Instruction) -> bool {
        let Pattern::Node(_, _, operands) = &instruction.meaning else { return false };
        let results = instruction.registers.run.as_ref().map_or(0, |run| usize::from(run.results));
        if results > 0 && results + 1 != self.graph[self.root].types.len() {
            return false;
        }
        self.taken = 0;
        self.covered.clear();
        self.operands(self.root, operands) && self.is_aligned(instruction)
    }

    /// The match of the instruction that has just fitted.
    fn found(&self, instruction: &'static Instruction) -> Match {
        let taken = (0..MOST_SLOTS).filter(|slot| self.taken >> slot & 1 != 0);
        Match {
            instruction,
            slots: taken.map(|slot| self.slots[slot]).collect(),
            access: self.covered.iter().copied().find(|&id| self.graph[id].chain_result().is_some()),
            covered: self.covered.clone(),
        }
    }

    /// False if the slot has something else already.
    fn fill(&mut self, slot: u8, filled: Filled) -> bool {
        if self.taken >> slot & 1 != 0 {
            return self.slots[usize::from(slot)] == filled;
        }
        self.slots[usize::from(slot)] = filled;
        self.taken |= 1 << slot;
        true
    }

    fn is_aligned(&self, instruction: &Instruction) -> bool {
        let is_aligned = |node: &Node| match node.op {
            Op::Load(access) => 8 * access.align >= access.memory(node.ty()).bits(),
            Op::Store(access) => 8 * access.align >= access.memory(self.graph.ty(node.operands[1])).bits(),
            _ => true,
        };
        !instruction.aligns_lanes || self.covered.iter().all(|&id| is_aligned(&self.graph[id]))
    }

    fn operands(&mut self, id: NodeId, patterns: &[Pattern]) -> bool {
        let node = &self.graph[id];
        let has_chain = node.chain_result().is_some() || node.is_root();
        let values = &node.operands[usize::from(has_chain)..];
        let loose = match node.op {
            Op::Simd(Simd::View) => Looseness::AnyVector,
            _ if self.table.matching.is_typeless(&node.op, node.ty()) => Looseness::SameSize,
            _ => Looseness::SameType,
        };
        self.covered.push(id);
        let (covered, taken) = (self.covered.len(), self.taken);
        if values.len() != patterns.len() {
            return false;
        }
        let index = matches!(node.op, Op::Extract | Op::Insert).then(|| values.len() - 1);
        let mut operand = |at: usize| {
            if Some(at) == index {
                self.untyped(&patterns[at], values[at])
            } else {
                self.value(&patterns[at], values[at], loose)
            }
        };
        if (0..values.len()).all(&mut operand) {
            return true;
        }
        self.taken = taken;
        self.covered.truncate(covered);
        node.op.commutes() && self.value(&patterns[0], values[1], loose) && self.value(&patterns[1], values[0], loose)
    }

    fn value(&mut self, pattern: &Pattern, value: Value, loose: Looseness) -> bool {
        let (own, ty) = (self.graph.ty(value), pattern.ty());
        let will_do = match loose {
            _ if own == ty => true,
            _ if !own.is_vector() || !ty.is_vector() => false,
            Looseness::SameType => false,
            Looseness::SameSize => own.size() == ty.size(),
            Looseness::AnyVector => true,
        };
        will_do && self.untyped(pattern, value)
    }

    /// A lane's index may be of any type.
    fn untyped(&mut self, pattern: &Pattern, value: Value) -> bool {
        let (graph, ty, own) = (self.graph, pattern.ty(), self.graph.ty(value));
        let splat = || {
            if own.bits() == ty.bits() || !own.is_vector() {
                graph.number(value)
            } else {
                common_bits(&graph.lanes_as(value, ty)?)
            }
        };
        match pattern {
            Pattern::Address => true,
            Pattern::Undefined(_) => graph.is_undefined(value),
            Pattern::Number(_, number) => splat() == Some(*number as u128 & ones(ty.bits())),
            Pattern::Slot(index, slot) => {
                let filled = match (slot.kind, &graph[value.node].op) {
                    (SlotKind::Immediate(encoding), _) => {
                        splat().filter(|&bits| encoding(bits, ty.bits()).is_some()).map(Filled::Bits)
                    }
                    (SlotKind::ThreadLocal, Op::Symbol(global, _)) if global.thread_local => Some(Filled::Value(value)),
                    (_, Op::Symbol(global, _)) if global.thread_local && !matches!(slot.kind, SlotKind::Register) => {
                        None
                    }
                    (SlotKind::Symbol { near }, &Op::Symbol(ref global, offset)) if is_near(global, offset) == near => {
                        Some(Filled::Value(value))
                    }
                    (SlotKind::Register, _) | (SlotKind::Pooled, Op::Const(_)) | (SlotKind::Frame, Op::Alloca(_)) => {
                        Some(Filled::Value(value))
                    }
                    _ => None,
                };
                filled.is_some_and(|filled| self.fill(*index, filled))
            }
            Pattern::Node(Op::Splat, _, operands)
                if self.table.matching.splats_constants && graph.is_constant(value) =>
            {
                let (Pattern::Slot(index, slot), Some(bits)) = (&operands[0], splat()) else { return false };
                let bits = signed(bits, ty.bits()) as u128 & ones(slot.ty.bits());
                let fits = if let SlotKind::Immediate(encoding) = slot.kind {
                    encoding(bits, slot.ty.bits()).is_some()
                } else {
                    true
                };
                fits && self.fill(*index, Filled::Bits(bits))
            }
            Pattern::Node(op, _, operands) => {
                let inner = graph.through_bitcasts(value);
                let node = &graph[inner.node];
                let same = node.op.opcode() == op.opcode() && bare(&node.op) == *op && inner.result == 0;
                same && (node.ty() == ty || self.table.matching.is_typeless(op, ty))
                    && self.may_cover(value, inner)
                    && self.operands(inner.node, operands)
            }
            Pattern::Shuffle(_) => false,
        }
    }

    /// Doing a node's work again inside another instruction is free, unless it is slow or touches memory.
    fn may_cover(&self, value: Value, inner: Value) -> bool {
        let (graph, node) = (self.graph, &self.graph[inner.node]);
        let is_near = node.block == graph[self.root].block;
        let alone = || {
            graph.one_use(value) && graph.one_use(inner) && self.covered[1..].iter().all(|id| graph.one_use(id.value()))
        };
        match node.op {
            Op::Load(access) => is_near && !access.volatile && alone(),
            Op::Binary(Binary::Mul | Binary::FMul | Binary::Add | Binary::SDistance | Binary::UDistance) => {
                is_near && alone()
            }
            Op::Simd(Simd::Pack(_) | Simd::Narrow(_) | Simd::AddPairsLong(_)) => is_near && alone(),
            Op::Simd(Simd::Own(own)) if own.commutes => is_near && alone(),
            Op::Compare(_) | Op::Simd(Simd::Extend(..)) => true,
            Op::Splat if self.table.matching.splats_constants => true,
            Op::Extract if self.table.matching.extracts_are_slow => is_near && alone(),
            // A masked operation stands in for a merge only if nothing else needs all its lanes.
            _ if graph[self.root].op == Op::Select && node.ty().is_vector() && node.op != Op::Splat => {
                is_near && alone()
            }
            _ => is_near,
        }
    }
}

/// Whether a relative address is sure to reach. Far from its symbol, a place may lie outside the linked object.
fn is_near(global: &Global, offset: i64) -> bool {
    global.near && offset.unsigned_abs() < 1 << 20
}
