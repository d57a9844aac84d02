//! AAPCS64, as LLVM extends it to every IR type.

use super::VECTOR_BITS;
use crate::graph::{Extension, Location, Passing, Register, Signature, Type, Typed};
use crate::isa::{Convention, Placed, Role, scalar_passing, vector_passing};

/// `sends` is whether this side of the call puts the value in place.
fn passing(typed: Typed, sends: bool) -> Passing {
    let (ty, lanes) = (typed.ty, typed.ty.lanes() as u32);
    let (rounded, is_plain) = (lanes.next_power_of_two(), matches!(ty.bits(), 8 | 16 | 32 | 64));
    // A short vector has its lanes promoted until it fills half a register.
    let promoted = ty.bits().next_power_of_two().max(8).max(64 / rounded);
    let widens = lanes == 1 || (lanes != rounded && matches!(rounded * ty.bits(), 64 | VECTOR_BITS));
    if ty == Type::I1 && typed.extension == Extension::Any && sends {
        Passing { lane_bits: 8, extension: Extension::Zero, ..scalar_passing(typed) }
    } else if ty.is_vector() && is_plain && widens {
        vector_passing(ty, ty.bits(), VECTOR_BITS)
    } else if lanes > 1 && lanes == rounded && (is_plain || lanes * promoted <= VECTOR_BITS) {
        vector_passing(ty, promoted, VECTOR_BITS)
    } else if ty.is_vector() && ty.bits() == 64 {
        // One such lane is a legal vector, so each goes in half of a vector register.
        Passing { part: Type::F64, ..scalar_passing(typed) }
    } else {
        scalar_passing(typed)
    }
}

pub fn convention(signature: &Signature, role: Role) -> Result<Convention, String> {
    let mut convention = Convention::default();
    let (mut general, mut vectors) = (0u8, 0u8);
    for &param in &signature.params {
        let mut passing = passing(param, role == Role::Caller);
        let is_pair = passing.part == Type::I64 && passing.parts > 1;
        let is_whole = passing.part.is_vector() && passing.whole.lanes() as u32 * u32::from(passing.lane_bits) > 64;
        general = general.next_multiple_of(1 + u8::from(is_pair));
        let place = |part: u16| {
            let (next, register): (_, fn(u8) -> Register) = match passing.part.is_vector() || passing.part.is_float() {
                true => (&mut vectors, Register::vector),
                false => (&mut general, Register),
            };
            if *next < 8 {
                *next += 1;
                return Location::Register(register(*next - 1));
            }
            let size = if is_whole { 16 } else { 8 };
            let offset = convention.stack_bytes.next_multiple_of(if is_pair && part == 0 { 16 } else { size });
            convention.stack_bytes = offset + size;
            role.stack(offset)
        };
        let locations: Vec<Location> = (0..passing.parts).map(place).collect();
        // On the stack, a narrow integer takes only its own bytes.
        if role == Role::Callee && (passing.lane_bits > 32 || !matches!(locations[0], Location::Register(_))) {
            passing.extension = Extension::Any;
        }
        convention.params.push(Placed { passing, locations });
    }
    if let Some(returns) = signature.returns {
        let mut passing = passing(returns, role == Role::Callee);
        if role == Role::Caller {
            passing.extension = Extension::Any;
        }
        let register = if passing.part.is_vector() || passing.part.is_float() { Register::vector } else { Register };
        convention.result = Placed::result(passing, &(0..8).map(register).collect::<Vec<_>>());
        if convention.result.is_none() {
            convention.return_in_memory(returns.ty, Register(8), Register(0));
        }
    }
    Ok(convention)
}
