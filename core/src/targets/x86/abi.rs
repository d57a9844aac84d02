//! The System V convention, as LLVM extends it to every IR type.

use crate::graph::{Extension, Location, Passing, Register, Signature, Typed};
use crate::isa::{Convention, Placed, Role, VECTOR_BITS, scalar_passing, vector_passing};

const ARGUMENTS: [u8; 6] = [7, 6, 2, 1, 8, 9];
const RESULTS: [u8; 3] = [0, 2, 1];

fn passing(typed: Typed) -> Result<Passing, String> {
    let (ty, lanes) = (typed.ty, typed.ty.lanes() as u32);
    let (rounded, is_plain) = (lanes.next_power_of_two(), matches!(ty.bits(), 8 | 16 | 32 | 64));
    let fills_one = rounded * ty.bits() == VECTOR_BITS || (lanes, ty.bits()) == (3, 16);
    match () {
        () if lanes > 1 && is_plain && (lanes == rounded || fills_one) => Some(vector_passing(ty, ty.bits())),
        () if !is_plain && (2..=16).contains(&lanes) && lanes == rounded && ty.bits() < VECTOR_BITS / lanes => {
            Some(vector_passing(ty, VECTOR_BITS / lanes))
        }
        () if is_plain || lanes == 1 || (ty.bits() == 1 && (lanes > 16 || lanes == rounded)) => scalar_passing(typed),
        () => None,
    }
    .ok_or_else(|| format!("cannot pass a value of type {ty} as LLVM does"))
}

pub fn convention(signature: &Signature, role: Role) -> Result<Convention, String> {
    let mut convention = Convention::default();
    let (mut general, mut vectors) = (ARGUMENTS.iter().copied().map(Register), (0..8).map(Register::vector));
    for &param in &signature.params {
        let mut passing = passing(param)?;
        // The halves of an i128 stay together.
        let is_pair = passing.lane_bits == 128;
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
    if let Some(returns) = signature.returns {
        let mut passing = passing(returns)?;
        // A result is extended no further than to a whole number of bytes.
        match returns.ty.bits() {
            1 if passing.extension != Extension::Any => passing.lane_bits = 8,
            8 | 16 => passing.extension = Extension::Any,
            _ if role == Role::Caller => passing.extension = Extension::Any,
            _ => {}
        }
        let registers: Vec<Register> = match (passing.part.is_vector(), passing.part.is_float()) {
            (true, _) => (0..4).map(Register::vector).collect(),
            (_, true) => (0..2).map(Register::vector).collect(),
            _ => RESULTS.map(Register).into(),
        };
        convention.result = Some(Placed::result(passing, &registers)?);
    }
    Ok(convention)
}
