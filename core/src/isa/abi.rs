//! The parts of a calling convention that follow from LLVM's type legalisation, and so are common to all targets.

use crate::graph::{Delivery, Extension, Location, Op, Passing, Register, Signature, Type, Typed};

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
    pub delivery: Delivery,
    /// One per part of the results.
    pub results: Vec<Location>,
    /// The parameter whose value the callee hands back, though it has no result.
    pub echoed: Option<usize>,
    pub stack_bytes: u32,
    /// In a variadic function, how it finds the arguments that it does not name. `None` if we cannot do that.
    pub list: Option<ArgumentList>,
}

/// A `va_list`, and the area into which `va_start` stores the registers that may hold arguments.
#[derive(Clone, Debug, Default)]
pub struct ArgumentList {
    pub bytes: u32,
    /// What lies at each offset of a new list.
    pub fields: Vec<(u32, Field)>,
    pub area_bytes: u32,
    /// The parameter that stands for each register, and its offset in the area.
    pub saved: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Field {
    Number(i32),
    /// The address of this offset in the area.
    InArea(u32),
    /// The address of this offset among the arguments on the stack.
    OnStack(u32),
}

impl Placed {
    pub fn address_in(register: Register) -> Self {
        Self { passing: scalar_passing(Typed::plain(Type::PTR)), locations: vec![Location::Register(register)] }
    }
}

impl Convention {
    pub fn return_in_registers(&mut self, results: Vec<Placed>) {
        self.delivery = Delivery::Registers(results.iter().map(|result| result.passing).collect());
        self.results = results.into_iter().flat_map(|result| result.locations).collect();
    }

    /// Adds a parameter for a register that `va_start` stores at `offset`.
    pub fn save(&mut self, list: &mut ArgumentList, register: Register, ty: Type, offset: u32) {
        list.saved.push((self.params.len() as u32, offset));
        let passing = whole(ty, ty.bits(), ty, 1);
        self.params.push(Placed { passing, locations: vec![Location::Register(register)] });
    }

    /// Returns the results through memory. Its address arrives in one register, and goes back in another.
    pub fn return_in_memory(&mut self, signature: &Signature, arrives: Register, returns: Register) {
        self.params.push(Placed::address_in(arrives));
        self.delivery = match &signature.result_aggregate {
            Some(whole) => {
                Delivery::Memory(whole.members.iter().map(|each| (each.offset, each.ty)).collect(), whole.size)
            }
            None => Delivery::Memory(vec![(0, signature.results[0].ty)], signature.results[0].ty.bytes()),
        };
        self.results = vec![Location::Register(returns)];
    }

    /// The next `size` bytes of the arguments on the stack.
    pub fn on_stack(&mut self, role: Role, size: u32, align: u32) -> Location {
        let offset = self.stack_bytes.next_multiple_of(align);
        self.stack_bytes = offset + size;
        role.stack(offset)
    }

    /// A `byval` argument whose bytes go among the arguments on the stack.
    pub fn copy_on_stack(&mut self, role: Role, size: u16, align: u8) -> Placed {
        let passing = copy_passing(size);
        let word = |part| self.on_stack(role, 8, if part == 0 { align.max(8).into() } else { 8 });
        Placed { passing, locations: (0..passing.parts).map(word).collect() }
    }
}

impl Role {
    pub fn stack(self, offset: u32) -> Location {
        if self == Role::Caller { Location::Outgoing(offset) } else { Location::Incoming(offset) }
    }
}

fn whole(ty: Type, lane_bits: u32, part: Type, parts: u32) -> Passing {
    let (whole, lane_bits) = (ty.without_pointers(), lane_bits as u8);
    Passing { whole, lane_bits, extension: Extension::Any, part, parts: parts as u16, indirect: None, is_boxed: false }
}

/// So many bytes, as words.
pub fn copy_passing(size: u16) -> Passing {
    whole(Type::I8.times(size.into()), 8, Type::I64, size.div_ceil(8).into())
}

/// A scalar, or each lane of a vector on its own. A half lies at the low end of a float.
pub fn scalar_passing(typed: Typed) -> Passing {
    let ty = typed.ty;
    let bits = ty.bits().next_power_of_two().max(32);
    let part = match ty.lane() {
        Type::F16 => Type::F32,
        lane if lane.is_float() => lane,
        _ => Type::int(bits.min(64)),
    };
    let extension = if bits == ty.bits() || ty.is_vector() { Extension::Any } else { typed.extension };
    Passing { extension, ..whole(ty, bits, part, ty.lanes() as u32 * bits / part.bits()) }
}

/// A vector in vector registers of `register_bits`, with each lane extended to `lane_bits`.
pub fn vector_passing(ty: Type, lane_bits: u32, register_bits: u32) -> Passing {
    let lane = if ty.is_float() && ty.lane() != Type::F16 { ty.lane() } else { Type::int(lane_bits) };
    whole(ty, lane_bits, lane.filling(register_bits), (ty.lanes() as u32 * lane_bits).div_ceil(register_bits))
}

impl Convention {
    /// Where an `Argument` arrives.
    pub fn location_of(&self, op: &Op) -> Option<Location> {
        let &Op::Argument { param, part, .. } = op else { return None };
        Some(self.params[param as usize].locations[usize::from(part)])
    }
}
