//! The System V convention, as LLVM extends it to every IR type.

use super::VECTOR_BITS;
use crate::graph::{Extension, Location, Passing, Register, Signature, Type, Typed};
use crate::isa::{Convention, Placed, Role, scalar_passing, vector_passing};

const ARGUMENTS: [u8; 6] = [7, 6, 2, 1, 8, 9];
const RESULTS: [u8; 3] = [0, 2, 1];

fn passing(typed: Typed) -> Passing {
    let (ty, lanes) = (typed.ty, typed.ty.lanes() as u32);
    let (rounded, is_plain) = (lanes.next_power_of_two(), matches!(ty.bits(), 8 | 16 | 32 | 64));
    if lanes > 1 && is_plain && (lanes == rounded || rounded * ty.bits() == VECTOR_BITS) {
        vector_passing(ty, ty.bits(), VECTOR_BITS)
    } else if (2..=16).contains(&lanes) && lanes == rounded && ty.bits() < VECTOR_BITS / lanes {
        vector_passing(ty, VECTOR_BITS / lanes, VECTOR_BITS)
    } else {
        scalar_passing(typed)
    }
}

/// The result in registers, unless it needs too many.
fn result(returns: Typed, role: Role, fast: bool) -> Result<Option<Placed>, String> {
    let mut passing = passing(returns);
    // A result is extended no further than to a whole number of bytes.
    match returns.ty.bits() {
        1 if passing.extension != Extension::Any => passing.lane_bits = 8,
        8 | 16 => passing.extension = Extension::Any,
        _ if role == Role::Caller => passing.extension = Extension::Any,
        _ => {}
    }
    // Two more floats than these would go on the x87 stack.
    let floats: u8 = if fast { 3 } else { 2 };
    let registers: Vec<Register> = match (passing.part.is_vector(), passing.part.is_float()) {
        (true, _) => (0..4).map(Register::vector).collect(),
        (_, true) if (1..=2).contains(&passing.parts.saturating_sub(floats.into())) => {
            return Err(format!("cannot return {}, whose last lane LLVM returns on the x87 stack", returns.ty));
        }
        (_, true) => (0..floats).map(Register::vector).collect(),
        _ => RESULTS.map(Register).into(),
    };
    Ok(Placed::result(passing, &registers))
}

pub fn convention(signature: &Signature, role: Role) -> Result<Convention, String> {
    let mut types = signature.params.iter().chain(&signature.returns).map(|typed| typed.ty);
    if let Some(wide) = types.find(|ty| signature.avx && ty.size() > VECTOR_BITS) {
        return Err(format!("cannot pass {wide} as AVX does, which the function's \"target-features\" ask for"));
    }
    let mut convention = Convention::default();
    let (mut general, mut vectors) = (ARGUMENTS.iter().copied().map(Register), (0..8).map(Register::vector));
    convention.result = signature.returns.map(|returns| result(returns, role, signature.fast)).transpose()?.flatten();
    let in_memory = signature
        .returns
        .filter(|_| convention.result.is_none())
        .and_then(|returns| Some((returns.ty, general.next()?)));
    for &param in &signature.params {
        let mut passing = passing(param);
        // The halves of an i128 stay together.
        let is_pair = param.ty == Type::int(128);
        let on_stack = is_pair && general.len() < 2;
        let place = |part: u16| {
            let register = match passing.part.is_vector() || passing.part.is_float() {
                true => vectors.next(),
                false if on_stack => None,
                false => general.next(),
            };
            register.map_or_else(
                || {
                    let size = passing.part.bytes().max(8);
                    let offset = convention.stack_bytes.next_multiple_of(if is_pair && part == 0 { 16 } else { size });
                    convention.stack_bytes = offset + size;
                    role.stack(offset)
                },
                Location::Register,
            )
        };
        let locations: Vec<Location> = (0..passing.parts).map(place).collect();
        if passing.lane_bits > 32 && role == Role::Callee {
            passing.extension = Extension::Any;
        }
        convention.params.push(Placed { passing, locations });
    }
    if let Some((ty, register)) = in_memory {
        convention.return_in_memory(ty, register, Register(RESULTS[0]));
    }
    Ok(convention)
}
