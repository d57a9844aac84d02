//! What a target is: its instruction table, its shuffles, its calling convention and its syntax.

mod abi;
mod matching;
pub mod patterns;
pub mod shuffle;
mod syntax;
mod table;

pub use abi::{Convention, Placed, Role, scalar_passing, vector_passing};
pub use matching::{Filled, Match};
pub use syntax::{Frame, Operand, Syntax, substitute};
pub use table::{Row, Table};

use crate::Target;
use crate::graph::{Address, Instruction, Register, Signature};

/// The width of a vector register, in bits.
pub const VECTOR_BITS: u32 = 128;

/// The one interface through which passes see a target.
pub trait Backend {
    fn target(&self) -> Target;
    /// Whether it has the intrinsics of `other`.
    fn includes(&self, other: Target) -> bool;
    fn table(&self) -> &'static Table;
    fn shuffles(&self) -> &shuffle::Planner;
    /// Whether an instruction that reads or writes `bytes` bytes can take this address.
    fn accepts(&self, instruction: &Instruction, address: Address, bytes: u32) -> bool;
    /// Where the arguments and the result go, or why we cannot pass them as LLVM does.
    fn convention(&self, signature: &Signature, role: Role) -> Result<Convention, String>;
    fn registers(&self) -> &'static Registers;
    fn syntax(&self) -> &dyn Syntax;
}

pub struct Registers {
    /// Free to use, and destroyed by a call.
    pub volatile: Vec<Register>,
    /// A function that uses one must save it.
    pub saved: Vec<Register>,
    pub stack_pointer: Register,
}
