//! What a target is: its instruction table, its shuffles, its calling convention and its syntax.

mod abi;
mod matching;
pub mod patterns;
pub mod shuffle;
mod syntax;
mod table;

pub use abi::{Convention, Placed, Role, scalar_passing, vector_passing};
pub use matching::{Filled, Match};
pub use syntax::{Frame, Operand, PAGE_BYTES, Syntax, is_numbered, substitute};
pub use table::{Row, Table};

use crate::Target;
use crate::graph::{Address, Instruction, Location, Mode, Register, Signature, Type};

/// The width of one vector register, in bits, as far as we use it.
pub const VECTOR_BITS: u32 = 8 * crate::graph::REGISTER_BYTES;

/// The sizes of the legal vectors, in bits: every power of two from the one to the other.
#[derive(Clone, Copy)]
pub struct Vectors {
    pub least: u32,
    pub most: u32,
}

impl Vectors {
    /// The legal type that holds a vector, or each part of it.
    pub fn register(self, ty: Type) -> Type {
        ty.times((ty.size().next_power_of_two().clamp(self.least, self.most) / ty.bits()) as usize)
    }

    pub fn has_one_size(self) -> bool {
        self.least == self.most
    }
}

/// The one interface through which passes see a target.
pub trait Backend {
    fn target(&self) -> Target;
    /// Whether it has the intrinsics of `other`.
    fn includes(&self, other: Target) -> bool;
    fn table(&self) -> &'static Table;

    /// Whether an instruction that reads or writes `bytes` bytes can take this address.
    fn accepts(&self, instruction: &Instruction, address: Address, bytes: u32) -> bool;
    /// Where the arguments and the result go, or why we cannot pass them as LLVM does.
    fn convention(&self, signature: &Signature, role: Role) -> Result<Convention, String>;
    fn registers(&self) -> &'static Registers;
    fn syntax(&self) -> &dyn Syntax;

    fn vectors(&self) -> Vectors {
        Vectors { least: VECTOR_BITS, most: VECTOR_BITS }
    }

    /// Whether comparisons give vectors of flags, under which most operations can be masked at no cost.
    fn has_flags(&self) -> bool {
        self.registers().mask.is_some()
    }

    /// The search over its shuffles of 16 bytes, unless a rule of its own takes every shuffle.
    fn shuffles(&self) -> Option<&shuffle::Planner> {
        None
    }

    /// Only if its vector unit has a mode.
    fn modes(&self) -> Option<&dyn Modes> {
        None
    }
}

/// A vector unit that must be told how many lanes to work on, and how wide they are.
pub trait Modes {
    /// What a copy needs, if it is one of a vector.
    fn for_copy(&self, from: Location, to: Location) -> Option<Mode>;
    /// The one of these modes that is cheapest to set.
    fn settle(&self, modes: Mode) -> Mode;
    /// Its shape and what it keeps, in words.
    fn name(&self, mode: Mode) -> (&'static str, &'static str);
    /// Appends the instructions that set it.
    fn write(&self, mode: Mode, out: &mut Vec<String>);
}

pub struct Registers {
    /// Free to use, and destroyed by a call.
    pub volatile: Vec<Register>,
    /// A function that uses one must save it.
    pub saved: Vec<Register>,
    pub stack_pointer: Register,
    /// The register from which masked instructions read their flags. It is not allocated, but copied to as needed.
    pub mask: Option<Register>,
}
