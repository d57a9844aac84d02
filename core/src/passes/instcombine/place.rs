//! Which bytes an access touches, and whether two accesses can touch the same.

use super::gep::constant_offset;
use crate::graph::*;

/// `size` bytes, at a constant offset from a base address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub base: Value,
    pub offset: i64,
    pub size: u64,
}

/// How many `getelementptr`s are looked through.
const DEPTH: usize = 8;

impl Place {
    pub fn new(graph: &Graph, mut base: Value, size: u64) -> Self {
        let mut offset = 0i64;
        for _ in 0..DEPTH {
            let Some(step) = constant_offset(graph, &graph[base.node]) else { break };
            (base, offset) = (graph[base.node].operands[0], offset.wrapping_add(step));
        }
        Self { base, offset, size }
    }

    /// What a load reads, or what a store or a bulk operation of a constant length writes, unless it is volatile.
    pub fn of(graph: &Graph, id: NodeId) -> Option<Self> {
        let node = &graph[id];
        let (address, size) = match node.op {
            Op::Load(Access { volatile: false, .. }) => (node.operands[1], node.ty().bytes().into()),
            Op::Store(Access { volatile: false, .. }) => (node.operands[2], graph.ty(node.operands[1]).bytes().into()),
            Op::Bulk(_, Access { volatile: false, .. }) => {
                (node.operands[1], u32::try_from(graph.number(node.operands[3])?).ok()?.into())
            }
            _ => return None,
        };
        Some(Self::new(graph, address, size))
    }

    /// How far into this place `inner` starts, if it lies wholly inside.
    pub fn holds(self, inner: Place) -> Option<u64> {
        let start = inner.offset.wrapping_sub(self.offset) as u64;
        (self.base == inner.base && start <= self.size && inner.size <= self.size - start).then_some(start)
    }

    /// They certainly share no byte.
    pub fn is_apart(self, other: Place, graph: &Graph) -> bool {
        if self.base == other.base {
            let distance = other.offset.wrapping_sub(self.offset) as u64;
            return distance >= self.size && distance.wrapping_neg() >= other.size;
        }
        match (self.object(graph), other.object(graph)) {
            (Op::Alloca(a), Op::Alloca(b)) => a.number != b.number,
            // A slot did not exist when the caller made the arguments.
            (Op::Alloca(_), Op::Param(_) | Op::Symbol(..)) | (Op::Param(_) | Op::Symbol(..), Op::Alloca(_)) => true,
            _ => false,
        }
    }

    /// What the address is derived from.
    fn object(self, graph: &Graph) -> &Op {
        let inner = |node: &&Node| matches!(node.op, Op::Gep(_)).then(|| &graph[node.operands[0].node]);
        std::iter::successors(Some(&graph[self.base.node]), inner)
            .take(DEPTH)
            .last()
            .map_or(&Op::Start, |node| &node.op)
    }
}

/// One use of a stack slot's address by a load, a store or a bulk operation.
#[derive(Clone, Copy)]
pub struct Touch {
    pub node: NodeId,
    pub reads: bool,
    /// Unknown if an index or a length is not a constant.
    pub place: Option<Place>,
}

/// A slot with more uses than this is left alone, since each look at it takes time in proportion.
const MOST_USES: usize = 4096;

/// Everything that reads or writes a slot, unless its address goes anywhere else or an access is volatile.
pub fn touches(graph: &Graph, slot: NodeId) -> Option<Vec<Touch>> {
    let mut found = Vec::new();
    let mut waiting = vec![(slot, Some(0i64))];
    let mut seen = 0;
    while let Some((address, offset)) = waiting.pop() {
        seen += graph.uses(address).len();
        if seen > MOST_USES {
            return None;
        }
        for each in graph.uses(address) {
            let user = &graph[each.user];
            let (reads, size) = match (&user.op, each.operand) {
                (Op::Gep(_), 0) => {
                    waiting.push((each.user, offset.zip(constant_offset(graph, user)).map(|(a, b)| a.wrapping_add(b))));
                    continue;
                }
                (Op::Load(access) | Op::Store(access) | Op::Bulk(_, access), _) if access.volatile => return None,
                (Op::Load(_), 1) => (true, Some(user.ty().bytes().into())),
                (Op::Store(_), 2) => (false, Some(graph.ty(user.operands[1]).bytes().into())),
                (Op::Bulk(..), 1 | 2) => (each.operand == 2, graph.number(user.operands[3]).map(|size| size as u64)),
                _ => return None,
            };
            let place = offset.zip(size).map(|(offset, size)| Place { base: slot.value(), offset, size });
            found.push(Touch { node: each.user, reads, place });
        }
    }
    Some(found)
}

/// A value of one type can stand for the same bytes of the other.
pub fn same_bits(a: Type, b: Type) -> bool {
    a == b || a.size() == b.size() && a.size().is_multiple_of(8) && !a.is_ptr() && !b.is_ptr()
}
