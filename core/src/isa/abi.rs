//! The parts of a calling convention that follow from LLVM's type legalisation, and so are common to all targets.

use crate::graph::{Extension, Location, Passing, Register, Type, Typed};

/// Whose side of a call the code is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Caller,
    Callee,
}

#[derive(Clone, Debug)]
pub struct Placed {
    pub passing: Passing,
    /// One per part.
    pub locations: Vec<Location>,
}

#[derive(Clone, Debug, Default)]
pub struct Convention {
    pub params: Vec<Placed>,
    pub result: Option<Placed>,
    pub stack_bytes: u32,
}

impl Placed {
    /// A result in the first of `registers`, unless they are too few.
    pub fn result(passing: Passing, registers: &[Register]) -> Option<Self> {
        let used = registers.get(..passing.parts.into())?;
        Some(Self { passing, locations: used.iter().copied().map(Location::Register).collect() })
    }
}

impl Convention {
    /// Returns a value through memory. Its address arrives in one register, and goes back in another.
    pub fn return_in_memory(&mut self, whole: Type, arrives: Register, returns: Register) {
        let (extension, part) = (Extension::Any, Type::I64);
        let address = Passing { whole: part, lane_bits: 64, extension, part, parts: 1, indirect: None };
        self.params.push(Placed { passing: address, locations: vec![Location::Register(arrives)] });
        let passing = Passing { whole, indirect: Some(0), ..address };
        self.result = Some(Placed { passing, locations: vec![Location::Register(returns)] });
    }
}

impl Role {
    pub fn stack(self, offset: u32) -> Location {
        if self == Role::Caller { Location::Outgoing(offset) } else { Location::Incoming(offset) }
    }
}

/// A scalar, or each lane of a vector on its own.
pub fn scalar_passing(typed: Typed) -> Passing {
    let whole = if typed.ty.is_ptr() { typed.ty.as_int() } else { typed.ty };
    let bits = whole.bits().next_power_of_two().max(32);
    let part = if whole.is_float() { whole.lane() } else { Type::int(bits.min(64)) };
    let extension = if bits == whole.bits() || whole.is_vector() { Extension::Any } else { typed.extension };
    let parts = (whole.lanes() as u32 * bits / part.bits()) as u16;
    Passing { whole, lane_bits: bits as u8, extension, part, parts, indirect: None }
}

/// A vector in vector registers of `register_bits`, with each lane extended to `lane_bits`.
pub fn vector_passing(ty: Type, lane_bits: u32, register_bits: u32) -> Passing {
    let whole = if ty.is_ptr() { ty.as_int() } else { ty };
    let lane = if whole.is_float() { whole.lane() } else { Type::int(lane_bits) };
    let parts = (whole.lanes() as u32 * lane_bits).div_ceil(register_bits) as u16;
    let part = lane.filling(register_bits);
    Passing { whole, lane_bits: lane_bits as u8, extension: Extension::Any, part, parts, indirect: None }
}
