//! What a target is: its instruction table, its shuffles, its calling convention and its syntax.

mod abi;
mod matching;
pub mod patterns;
pub mod shuffle;
mod syntax;
mod table;

pub use abi::{ArgumentList, Convention, Field, Placed, Role, copy_passing, scalar_passing, vector_passing};
pub use matching::{Filled, Match};
pub use syntax::{Callee, Frame, LINE_BYTES, Operand, Syntax, is_numbered, numbered, substitute};
pub use table::{Matching, Row, Table};

use crate::Target;
use crate::graph::{Address, Feature, Instruction, Register, Signature, Simd, Type};

/// The sizes of the legal vectors, in bits: every power of two from the one to the other.
#[derive(Clone, Copy)]
pub struct Vectors {
    pub least: u32,
    pub most: u32,
    /// A longer vector is two halves. Lanes cross between them only in shuffles, and at a price.
    pub seamless: u32,
}

impl Vectors {
    /// The legal type that holds a vector, or each part of it.
    pub fn register(self, ty: Type) -> Type {
        ty.times((ty.size().next_power_of_two().clamp(self.least, self.most) / ty.bits()) as usize)
    }

    /// It is a legal vector of two halves.
    pub fn has_halves(self, ty: Type) -> bool {
        ty.is_vector() && ty.size() > self.seamless && ty.size() == self.most
    }

    /// The shortest legal vector with lanes like these.
    pub fn shortest(self, ty: Type) -> Type {
        self.register(ty.times(1))
    }
}

/// The answer to each question on which shared passes go one way or another.
#[derive(Clone, Copy)]
pub struct Decisions {
    /// A cast takes a vector of one size to one of another. Otherwise it extends part of a register, or packs two.
    pub casts_change_size: bool,
    /// A load or a store can be told how many lanes to move. Otherwise a short vector moves in scalar pieces.
    pub accesses_count_lanes: bool,
    /// An integer moves into a register of flags as it is. Otherwise each lane tests its own bit.
    pub integers_become_flags: bool,
    /// A blend with all zeros or all ones is better done by `and` or `or`.
    pub blends_by_logic: bool,
    /// A float is in the first lane of a vector register. Otherwise floats have registers of their own.
    pub floats_are_lanes: bool,
    /// An operation on neighbouring lanes costs what any other does. Otherwise it hides two shuffles.
    pub pairs_are_cheap: bool,
    /// An operation leaves out the lanes that a mask says at no cost.
    pub masks_are_free: bool,
}

/// The instruction that picks bytes by a vector of indices.
#[derive(Clone, Copy)]
pub struct Lookup {
    pub op: Simd,
    /// An index that gives zero.
    pub zero: u8,
    /// How many instructions constant indices cost.
    pub index_cost: u32,
    /// The instruction that picks 32-bit lanes from both halves of a register.
    pub across: Option<Simd>,
}

/// The one interface through which passes see a target.
pub trait Backend {
    fn target(&self) -> Target;
    fn has(&self, feature: Feature) -> bool;
    fn table(&self) -> &'static Table;
    fn vectors(&self) -> Vectors;
    fn decisions(&self) -> Decisions;

    /// Whether an instruction that reads or writes `bytes` bytes can take this address.
    fn accepts(&self, instruction: &Instruction, address: Address, bytes: u32) -> bool;
    /// Where the arguments and the result go, or why we cannot pass them as LLVM does.
    fn convention(&self, signature: &Signature, role: Role) -> Result<Convention, String>;
    fn registers(&self) -> &'static Registers;
    fn syntax(&self) -> &dyn Syntax;

    /// The most bytes that a memory operand can have at an address with this alignment.
    fn widest_operand(&self, _align: u32) -> u32 {
        u32::MAX
    }

    /// The search over its shuffles of one segment, unless a rule of its own takes every shuffle.
    fn shuffles(&self) -> Option<&shuffle::Planner> {
        None
    }

    /// The search over the shuffles of a register of two halves.
    fn wide_shuffles(&self) -> Option<&shuffle::WidePlanner> {
        None
    }

    fn lookup(&self) -> Option<Lookup> {
        None
    }
}

pub struct Registers {
    /// The size of one vector register, as far as we use it. A longer vector takes a group of them.
    pub vector_bytes: u32,
    /// Free to use, and destroyed by a call.
    pub volatile: Vec<Register>,
    /// A function that uses one must save it.
    pub saved: Vec<Register>,
    pub stack_pointer: Register,
    /// It is not allocated, and leads to the arguments on the stack if a function aligns its stack pointer further.
    pub frame_pointer: Option<Register>,
    /// The register from which masked instructions read their flags. It is not allocated, but copied to as needed.
    pub mask: Option<Register>,
}

impl Registers {
    /// How many a value of a legal type takes.
    pub fn count(&self, ty: Type) -> u8 {
        ty.registers(self.vector_bytes)
    }
}
