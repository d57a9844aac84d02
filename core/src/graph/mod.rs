//! The one graph that holds a function from IR to machine instructions.
//!
//! A node never changes what it does. The only changes are adding a node, removing one, and pointing an operand
//! somewhere else, and the journal records each.

mod arithmetic;
mod byte_mask;
mod cfg;
pub mod class;
mod code;
mod commit;
mod composite;
mod float;
pub mod formula;
mod function;
mod global;
mod hash;
mod journal;
mod machine;
mod memory;
mod names;
mod op;
mod order;
mod register;
mod routing;
mod signature;
mod simd;
mod sorting;
#[cfg(test)]
mod tests;
mod types;
mod verify;

pub use arithmetic::*;
pub use byte_mask::*;
pub use cfg::Cfg;
pub use code::*;
pub use commit::{Committed, Edit};
pub use float::Format;
pub use function::*;
pub use global::*;
pub use hash::{mix, stable_hash};
pub use journal::Change;
pub use machine::*;
pub use memory::*;
pub use names::NameId;
pub use op::*;
pub use register::*;
pub use routing::*;
pub use signature::*;
pub use simd::*;
pub use sorting::Sorting;
pub use types::*;
pub use verify::Rigour;

use crate::Span;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// A function of more nodes than this counts as large.
pub const LARGE: usize = 2000;

/// A node of more operands than this is too wide to be looked over each time that one of them changes.
pub const WIDE: usize = 64;

/// Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn result(self, result: usize) -> Value {
        Value { node: self, result: result as u32 }
    }

    /// Its first result.
    pub fn value(self) -> Value {
        self.result(0)
    }
}

/// Block 0 is the entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(pub u32);

impl BlockId {
    pub const ENTRY: BlockId = BlockId(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One result of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value {
    pub node: NodeId,
    pub result: u32,
}

/// Operand number `operand` of `user`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub user: NodeId,
    pub operand: u32,
}

pub type Blocks = SmallVec<[BlockId; 4]>;
pub type Values = SmallVec<[Value; 3]>;
pub type Types = SmallVec<[Type; 2]>;

/// It is kept to 128 bytes, which the compiler copies without a call.
#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    pub flags: Flags,
    pub types: Types,
    pub operands: Values,
    /// `None` for a constant.
    pub block: Option<BlockId>,
    pub origin: Origin,
}

const _: () = assert!(size_of::<Node>() <= 128);

/// Where a node comes from. A new node inherits it from the one that it stands in for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// The instruction in the source. Its start also orders the nodes of a block, as far as their operands allow.
    pub span: Option<Span>,
    pub name: Option<NameId>,
}

impl Node {
    pub fn new(op: Op, types: &[Type], operands: &[Value], block: Option<BlockId>) -> Self {
        Self {
            op,
            flags: Flags::NONE,
            types: small(types, Type::CHAIN),
            operands: small(operands, NodeId(0).value()),
            block,
            origin: Origin::default(),
        }
    }

    /// The type of its first result, or a chain if it has none.
    pub fn ty(&self) -> Type {
        self.types.first().copied().unwrap_or(Type::CHAIN)
    }

    /// The index of the chain among its results.
    pub fn chain_result(&self) -> Option<usize> {
        (self.types.last() == Some(&Type::CHAIN)).then(|| self.types.len() - 1)
    }

    /// It stays although nothing uses it.
    pub fn is_root(&self) -> bool {
        self.op.is_terminator()
    }

    fn computes_same(&self, other: &Node) -> bool {
        self.operands == other.operands
            && (self.flags, self.block) == (other.flags, other.block)
            && self.types == other.types
            && self.op == other.op
    }

    fn shape(&self) -> u64 {
        stable_hash((&self.op, self.flags, &self.types[..], self.block))
    }
}

/// The graph's own bookkeeping for a node.
#[derive(Clone, Debug)]
struct Entry {
    /// It is the node in `known` for its hash.
    is_known: bool,
    /// The state that it was added to.
    birth: u32,
    uses: SmallVec<[Use; 2]>,
    /// For each operand, its place in that node's `uses`, so that removing a use takes constant time.
    places: SmallVec<[u32; 4]>,
    /// A hash of everything but its operands.
    shape: u64,
    /// A hash of its operands' identities, and one of their shapes. Both are sums, so that one can be swapped.
    identity: u64,
    context: u64,
}

#[derive(Clone, Debug)]
pub struct Block {
    /// Without the `%`, as written.
    pub name: String,
    terminator: Option<NodeId>,
    /// Every phi that it has had.
    phis: Vec<NodeId>,
    /// Every `assume` that it has had.
    assumes: Vec<NodeId>,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// These four are indexed by node. They are apart so that going through one of them reads little memory.
    nodes: Vec<Node>,
    entries: Vec<Entry>,
    alive: Vec<bool>,
    /// Each node's label in the topological order. Only that of a constant is 0.
    positions: Vec<u64>,
    blocks: Vec<Block>,
    names: names::Names,
    /// A live node for each hash of operation and operands.
    known: FxHashMap<u64, NodeId>,
    live: usize,
    fingerprint: u64,
    journal: journal::Journal,
    /// Poison spreads as it does in IR, so an analysis may take it that no promise is broken.
    pub is_ir: bool,
    pub excluded: class::Excluded,
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Graph {
    /// An empty graph, for an input of so many nodes and its constants. One that is large, or that is `compiled_at_once`,
    /// gets all the room that it is likely to need, so that it is never copied.
    pub fn with_room(nodes: usize, compiled_at_once: bool) -> Self {
        let mut graph = Self::default();
        graph.reserve_nodes(if nodes > LARGE || compiled_at_once { 4 * nodes + 64 } else { nodes + nodes / 4 + 2 });
        graph.known.reserve(nodes + 16);
        graph
    }

    pub fn add_block(&mut self, name: String) -> BlockId {
        self.blocks.push(Block { name, terminator: None, phis: Vec::new(), assumes: Vec::new() });
        BlockId(self.blocks.len() as u32 - 1)
    }

    /// Adds a node of the input. Its operands must exist; a phi gets its own later, from [`Self::fill_phi`].
    pub fn add(&mut self, node: Node) -> NodeId {
        debug_assert_eq!(self.state(), 0, "after the input is read, only a commit changes the graph");
        let shape = node.shape();
        if node.block.is_none()
            && let Some(same) = self.find_shaped(&node, shape)
        {
            return same;
        }
        let position = if node.block.is_some() { (self.entries.len() as u64 + 1) * order::GAP } else { 0 };
        self.insert(node, shape, position)
    }

    /// Makes room for so many more nodes, and for the steps that add them.
    pub fn reserve(&mut self, nodes: usize) {
        self.reserve_nodes(nodes);
        self.journal.reserve(nodes);
    }

    fn reserve_nodes(&mut self, nodes: usize) {
        self.nodes.reserve(nodes);
        self.entries.reserve(nodes);
        self.alive.reserve(nodes);
        self.positions.reserve(nodes);
    }

    /// A constant of the input.
    pub fn constant(&mut self, ty: Type, lanes: impl Into<Arc<[Lane]>>) -> Value {
        self.add(Node::new(Op::Const(lanes.into()), &[ty], &[], None)).value()
    }

    /// Gives a phi of the input its operands, which may have been added after it.
    pub fn fill_phi(&mut self, phi: NodeId, operands: &[Value]) {
        self.detach(phi);
        self.nodes[phi.index()].operands = operands.into();
        self.attach(phi);
    }

    /// The node that makes a value, unless it is only drafted.
    pub fn def(&self, value: Value) -> Option<&Node> {
        self.nodes.get(value.node.index())
    }

    pub fn ty(&self, value: Value) -> Type {
        self[value.node].types[value.result as usize]
    }

    /// The types of a node's results and operands.
    pub fn types_around(&self, id: NodeId) -> impl Iterator<Item = Type> {
        let of_operands = self[id].operands.iter().map(|&operand| self.ty(operand));
        self[id].types.iter().copied().chain(of_operands)
    }

    /// How many nodes there have ever been.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// How many there are now.
    pub fn live(&self) -> usize {
        self.live
    }

    pub fn is_alive(&self, id: NodeId) -> bool {
        self.alive[id.index()]
    }

    /// Whether one step added both nodes. The input counts as part of the first.
    pub fn came_together(&self, a: NodeId, b: NodeId) -> bool {
        self.entries[a.index()].birth == self.entries[b.index()].birth
    }

    /// The live nodes, oldest first.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        (0..self.entries.len() as u32).map(NodeId).filter(|&id| self.is_alive(id))
    }

    /// The uses of all of a node's results. A node that is only drafted has none.
    pub fn uses(&self, id: NodeId) -> &[Use] {
        self.entries.get(id.index()).map_or(&[], |entry| &entry.uses)
    }

    pub fn uses_of(&self, value: Value) -> impl Iterator<Item = Use> {
        self.uses(value.node).iter().copied().filter(move |each| self.used(*each) == value)
    }

    /// Where a use stands in [`Self::uses`] of the node that it uses.
    pub fn place_of(&self, at: Use) -> usize {
        self.entries[at.user.index()].places[at.operand as usize] as usize
    }

    pub fn used(&self, by: Use) -> Value {
        self[by.user].operands[by.operand as usize]
    }

    /// The user of a value that has exactly one use.
    pub fn only_user(&self, value: Value) -> Option<NodeId> {
        let mut uses = self.uses_of(value);
        uses.next().filter(|_| uses.next().is_none()).map(|each| each.user)
    }

    pub fn block(&self, id: BlockId) -> &Block {
        &self.blocks[id.index()]
    }

    /// How many blocks there have ever been.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The blocks that have a terminator in the present state.
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> {
        (0..self.blocks.len() as u32).map(BlockId).filter(|&block| self.terminator(block).is_some())
    }

    pub fn terminator(&self, block: BlockId) -> Option<NodeId> {
        self.blocks[block.index()].terminator
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = NodeId> {
        self.blocks[block.index()].phis.iter().copied().filter(|&id| self.is_alive(id))
    }

    /// The first few `assume`s of a block.
    pub fn assumes(&self, block: BlockId) -> impl Iterator<Item = NodeId> {
        self.blocks[block.index()].assumes.iter().copied().take(16).filter(|&id| self.is_alive(id))
    }

    /// A live node that computes the same as `node`.
    pub fn find(&self, node: &Node) -> Option<NodeId> {
        self.find_shaped(node, node.shape())
    }

    fn find_shaped(&self, node: &Node, shape: u64) -> Option<NodeId> {
        let key = shape ^ identity(&node.operands);
        self.known.get(&key).copied().filter(|&id| self[id].computes_same(node))
    }

    /// Another live node that computes the same.
    pub fn twin(&self, id: NodeId) -> Option<NodeId> {
        let entry = &self.entries[id.index()];
        let found = if entry.is_known { None } else { self.known.get(&(entry.shape ^ entry.identity)).copied() };
        found.filter(|&other| self[other].computes_same(&self[id]))
    }

    /// A hash of the live graph that ignores node ids. It looks only one edge deep, so that a change updates it in
    /// constant time; equal fingerprints are a reason to compare [`Self::structure`].
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// A hash of the whole live graph that ignores node ids. `label` hashes one node without its operands.
    pub fn structure(&self, label: impl Fn(NodeId) -> u64) -> u64 {
        let order = self.sorted();
        let mut hashes = vec![None; self.len()];
        let with_operands = |hashes: &[Option<u64>], id: NodeId| {
            let operand = |value: &Value| (hashes[value.node.index()], value.result);
            self[id].operands.iter().fold(label(id), |hash, value| stable_hash((hash, operand(value))))
        };
        for &id in &order {
            let hash = if self[id].op.is_phi() { label(id) } else { with_operands(&hashes, id) };
            hashes[id.index()] = Some(hash);
        }
        order.iter().fold(0, |sum: u64, &id| sum.wrapping_add(with_operands(&hashes, id)))
    }

    /// A hash of a node without its operands.
    pub fn shape(&self, id: NodeId) -> u64 {
        self.entries[id.index()].shape
    }

    fn insert(&mut self, node: Node, shape: u64, position: u64) -> NodeId {
        let id = NodeId(self.entries.len() as u32);
        if let Some(block) = node.block.filter(|_| node.op.is_phi()) {
            self.blocks[block.index()].phis.push(id);
        }
        if let (Op::Assume, Some(block)) = (&node.op, node.block) {
            self.blocks[block.index()].assumes.push(id);
        }
        let (uses, places) = (SmallVec::new(), SmallVec::new());
        self.nodes.push(node);
        self.entries.push(Entry { is_known: false, birth: self.state(), uses, places, shape, identity: 0, context: 0 });
        self.alive.push(false);
        self.positions.push(position);
        self.attach(id);
        id
    }

    fn attach(&mut self, id: NodeId) {
        let (node, entry) = (&self.nodes[id.index()], &mut self.entries[id.index()]);
        (self.alive[id.index()], entry.identity, entry.context) = (true, 0, 0);
        entry.places = match node.operands.len() {
            few @ ..=4 => SmallVec::from_buf_and_len([0; 4], few),
            many => SmallVec::from_elem(0, many),
        };
        if let (true, Some(block)) = (node.op.is_terminator(), node.block) {
            self.blocks[block.index()].terminator = Some(id);
        }
        (0..self[id].operands.len()).for_each(|operand| self.link(id, operand));
        self.live += 1;
        self.enter(id);
    }

    fn detach(&mut self, id: NodeId) {
        self.leave(id);
        self.live -= 1;
        (0..self[id].operands.len()).for_each(|operand| self.unlink(id, operand));
        self.alive[id.index()] = false;
        if let Some(block) = self[id].block {
            self.blocks[block.index()].terminator.take_if(|terminator| *terminator == id);
        }
    }

    fn point(&mut self, at: Use, to: Value) {
        self.leave(at.user);
        self.unlink(at.user, at.operand as usize);
        self.nodes[at.user.index()].operands[at.operand as usize] = to;
        self.link(at.user, at.operand as usize);
        self.enter(at.user);
    }

    fn link(&mut self, user: NodeId, operand: usize) {
        let value = self[user].operands[operand];
        let source = &mut self.entries[value.node.index()];
        let (place, context) = (source.uses.len() as u32, term(operand, value.result, source.shape));
        source.uses.push(Use { user, operand: operand as u32 });
        let entry = &mut self.entries[user.index()];
        entry.places[operand] = place;
        entry.identity = entry.identity.wrapping_add(term(operand, value.result, value.node.0.into()));
        entry.context = entry.context.wrapping_add(context);
    }

    fn unlink(&mut self, user: NodeId, operand: usize) {
        let (value, place) = (self[user].operands[operand], self.entries[user.index()].places[operand]);
        let source = &mut self.entries[value.node.index()];
        let context = term(operand, value.result, source.shape);
        source.uses.swap_remove(place as usize);
        if let Some(&moved) = source.uses.get(place as usize) {
            self.entries[moved.user.index()].places[moved.operand as usize] = place;
        }
        let entry = &mut self.entries[user.index()];
        entry.identity = entry.identity.wrapping_sub(term(operand, value.result, value.node.0.into()));
        entry.context = entry.context.wrapping_sub(context);
    }

    fn enter(&mut self, id: NodeId) {
        let entry = &mut self.entries[id.index()];
        self.fingerprint = self.fingerprint.wrapping_add(mix(entry.shape ^ entry.context));
        entry.is_known = *self.known.entry(entry.shape ^ entry.identity).or_insert(id) == id;
    }

    fn leave(&mut self, id: NodeId) {
        let entry = &mut self.entries[id.index()];
        self.fingerprint = self.fingerprint.wrapping_sub(mix(entry.shape ^ entry.context));
        if std::mem::take(&mut entry.is_known) {
            self.known.remove(&(entry.shape ^ entry.identity));
        }
    }
}

/// `SmallVec::from_slice`, without the call of `memcpy` that would cost more than the few items.
#[inline(always)]
fn small<T: Copy, const N: usize>(items: &[T], filler: T) -> SmallVec<[T; N]>
where
    [T; N]: smallvec::Array<Item = T>,
{
    if items.len() > N {
        return SmallVec::from_slice(items);
    }
    let mut inline = [filler; N];
    for (index, item) in inline.iter_mut().enumerate() {
        *item = *items.get(index).unwrap_or(&filler);
    }
    SmallVec::from_buf_and_len(inline, items.len())
}

fn term(operand: usize, result: u32, of: u64) -> u64 {
    mix(of ^ ((operand as u64 + 1) << 40 | u64::from(result) << 32))
}

fn identity(operands: &[Value]) -> u64 {
    let terms = operands.iter().enumerate().map(|(operand, value)| term(operand, value.result, value.node.0.into()));
    terms.fold(0, u64::wrapping_add)
}
