//! A function after register allocation: its nodes in order, each with the places of its operands and results.

use super::{Mode, NodeId, Register, RegisterSet};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default)]
pub struct Code {
    /// In the order in which they are printed. The first is the entry.
    pub blocks: Vec<CodeBlock>,
    /// The size of the spill area, in bytes.
    pub spill_bytes: u32,
    /// The size of one vector register.
    pub vector_bytes: u32,
    /// The registers that a call destroys.
    pub volatile: Vec<Register>,
    /// From this state on, an instruction that needs a mode has only what an item has set. Zero if none needs one.
    pub modes_from: u32,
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
    Node {
        id: NodeId,
        operands: Locations,
        results: Locations,
    },
    Move {
        from: Location,
        to: Location,
    },
    /// Sets the mode of the vector unit. It is there only in these states.
    Mode {
        mode: Mode,
        states: std::ops::Range<u32>,
    },
}

impl Item {
    /// Whether it writes the register from which a mode took its number of lanes.
    pub fn outdates(&self, mode: Mode) -> bool {
        let Some(length) = mode.length.map(Location::Register) else { return false };
        match self {
            Item::Node { results, .. } => results.contains(&Some(length)),
            Item::Move { to, .. } => *to == length,
            Item::Mode { .. } => false,
        }
    }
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

impl Location {
    pub fn register(self) -> Option<Register> {
        if let Location::Register(register) = self { Some(register) } else { None }
    }

    pub fn set(self) -> RegisterSet {
        self.register().map_or(0, Register::set)
    }

    /// How many registers a copy from here to `to` moves.
    pub fn width(self, to: Location) -> u8 {
        self.register().or(to.register()).map_or(1, Register::width)
    }

    /// The place of a vector of this many registers that begins here.
    pub fn widened(self, width: u8) -> Self {
        self.register().map_or(self, |register| Location::Register(register.widened(width)))
    }

    /// Each register of a group, or else the place itself.
    pub fn singles(self) -> impl Iterator<Item = Self> {
        (0..self.width(self)).map(move |index| self.part(index, 0))
    }

    /// Of a group, its first register.
    pub fn first(self) -> Self {
        self.register().map_or(self, |register| Location::Register(register.first()))
    }

    /// The place of one register's worth of what begins here, if a vector register has `vector_bytes`.
    pub fn part(self, index: u8, vector_bytes: u32) -> Self {
        let further = vector_bytes * u32::from(index);
        match self {
            Location::Register(register) => Location::Register(Register(register.first().0 + index)),
            Location::Spill(offset) => Location::Spill(offset + further),
            Location::Incoming(offset) => Location::Incoming(offset + further),
            Location::Outgoing(offset) => Location::Outgoing(offset + further),
        }
    }
}
