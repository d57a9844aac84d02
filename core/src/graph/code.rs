//! A function after register allocation: its nodes in order, each with the places of its operands and results.

use super::{NodeId, Register};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default)]
pub struct Code {
    /// In the order in which they are printed. The first is the entry.
    pub blocks: Vec<CodeBlock>,
    /// The size of the spill area, in bytes.
    pub spill_bytes: u32,
    /// The registers that a call destroys.
    pub volatile: Vec<Register>,
}

#[derive(Clone, Debug, Default)]
pub struct CodeBlock {
    pub name: String,
    /// Only the last can be a terminator. If it is not one, the block jumps to its successor.
    pub items: Vec<Item>,
    /// Indices into `Code::blocks`: none, one, or where a branch goes if it is taken and if it is not.
    pub successors: SmallVec<[usize; 2]>,
}

/// `None` for a chain, and for an operand that is written into the instruction.
pub type Locations = SmallVec<[Option<Location>; 4]>;

#[derive(Clone, Debug)]
pub enum Item {
    Node { id: NodeId, operands: Locations, results: Locations },
    Move { from: Location, to: Location },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Register(Register),
    /// An offset into the spill area.
    Spill(u32),
    /// An offset into the arguments that the caller put on the stack.
    Incoming(u32),
    /// An offset into the arguments that a call takes on the stack.
    Outgoing(u32),
}
