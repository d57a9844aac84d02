//! AAPCS64, as LLVM extends it to every IR type.

use super::VECTOR_BITS;
use crate::graph::{Aggregate, Duty, Extension, Location, Passing, Register, Signature, Type, Typed};
use crate::isa::{ArgumentList, Convention, Field, Placed, Role, scalar_passing, vector_passing};

/// Where the address of a result in memory arrives.
const X8: Register = Register(8);
/// It holds the function in an indirect call.
const X17: Register = Register(17);
/// How many registers of each bank take arguments, and results.
const IN_REGISTERS: u8 = 8;

/// `sends` is whether this side of the call puts the value in place.
fn passing(typed: Typed, sends: bool) -> Passing {
    let (ty, lanes) = (typed.ty, typed.ty.lanes() as u32);
    let (rounded, is_plain) = (lanes.next_power_of_two(), matches!(ty.bits(), 8 | 16 | 32 | 64));
    // A short vector has its lanes promoted until it fills half a register.
    let promoted = if ty.is_float() { ty.bits() } else { ty.bits().next_power_of_two().max(8).max(64 / rounded) };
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

fn in_vector_bank(passing: Passing) -> bool {
    passing.part.is_vector() || passing.part.is_float()
}

/// How many general registers, and how many vector registers, are taken.
#[derive(Default)]
struct Taken([u8; 2]);

impl Taken {
    fn of(&mut self, passing: Passing) -> &mut u8 {
        &mut self.0[usize::from(in_vector_bank(passing))]
    }

    fn next(&mut self, passing: Passing) -> Option<Location> {
        let number = Some(*self.of(passing)).filter(|&number| number < IN_REGISTERS)?;
        *self.of(passing) += 1;
        Some(Location::Register(if in_vector_bank(passing) { Register::vector(number) } else { Register(number) }))
    }
}

/// How many bytes of its register each part really has.
fn part_bytes(passing: Passing) -> u32 {
    match passing.whole {
        _ if passing.part.is_vector() && passing.whole.lanes() as u32 * u32::from(passing.lane_bits) <= 64 => 8,
        whole if whole.lane() == Type::F16 && !passing.part.is_vector() => 2,
        _ => passing.part.bytes(),
    }
}

fn place(param: Typed, role: Role, taken: &mut Taken, convention: &mut Convention) -> Placed {
    let mut passing = passing(param, role == Role::Caller);
    let is_pair = passing.part == Type::I64 && passing.parts > 1;
    if is_pair {
        taken.0[0] = taken.0[0].next_multiple_of(2);
    }
    let size = part_bytes(passing).max(8);
    let place = |part: u16| {
        let align = if is_pair && part == 0 { 16 } else { size };
        taken.next(passing).unwrap_or_else(|| convention.on_stack(role, size, align))
    };
    let locations: Vec<Location> = (0..passing.parts).map(place).collect();
    // On the stack, a narrow integer takes only its own bytes.
    if role == Role::Callee && (passing.lane_bits > 32 || !matches!(locations[0], Location::Register(_))) {
        passing.extension = Extension::Any;
    }
    Placed { passing, locations }
}

/// An array of like words, floats or vectors is not parted: it is all in registers, or all on the stack.
fn is_block(aggregate: &Aggregate) -> bool {
    let Some(first) = aggregate.members.first() else { return false };
    let passing = passing(Typed::plain(first.ty), false);
    let is_whole = in_vector_bank(passing) || passing.part == Type::I64;
    aggregate.is_array && is_whole && aggregate.members.iter().all(|member| member.ty == first.ty)
}

fn place_block(members: &[Typed], role: Role, taken: &mut Taken, convention: &mut Convention) {
    let passing = passing(members[0], false);
    let size = part_bytes(passing);
    if usize::from(*taken.of(passing)) + members.len() * usize::from(passing.parts) > IN_REGISTERS.into() {
        *taken.of(passing) = IN_REGISTERS;
        let natural = members[0].ty.bytes().next_power_of_two();
        let align = if members[0].stack_align > 0 { members[0].stack_align.into() } else { natural };
        convention.on_stack(role, 0, align.clamp(8, 16));
    }
    for _ in members {
        let place = |_| taken.next(passing).unwrap_or_else(|| convention.on_stack(role, size, 1));
        let locations = (0..passing.parts).map(place).collect();
        convention.params.push(Placed { passing, locations });
    }
}

/// The results in registers, unless they need too many.
fn results(signature: &Signature, role: Role) -> Option<Vec<Placed>> {
    let mut taken = Taken::default();
    let result = |&result: &Typed| {
        let mut passing = passing(result, role == Role::Callee);
        if role == Role::Caller {
            passing.extension = Extension::Any;
        }
        Some(Placed { passing, locations: (0..passing.parts).map(|_| taken.next(passing)).collect::<Option<_>>()? })
    };
    signature.results.iter().map(result).collect()
}

/// The area has eight words, then eight vectors. The list counts back from the end of each kind.
fn argument_list(Taken([words, vectors]): Taken, convention: &mut Convention) -> ArgumentList {
    let word_at = |number: u8| 8 * u32::from(number);
    let vector_at = |number: u8| word_at(IN_REGISTERS) + 16 * u32::from(number);
    let (words_end, vectors_end) = (word_at(IN_REGISTERS), vector_at(IN_REGISTERS));
    let fields = vec![
        (0, Field::OnStack(convention.stack_bytes.next_multiple_of(8))),
        (8, Field::InArea(words_end)),
        (16, Field::InArea(vectors_end)),
        (24, Field::Number(word_at(words) as i32 - words_end as i32)),
        (28, Field::Number(vector_at(vectors) as i32 - vectors_end as i32)),
    ];
    let mut list = ArgumentList { bytes: 32, fields, area_bytes: vectors_end, saved: Vec::new() };
    for number in words..IN_REGISTERS {
        convention.save(&mut list, Register(number), Type::I64, word_at(number));
    }
    for number in vectors..IN_REGISTERS {
        convention.save(&mut list, Register::vector(number), Type::I64.times(2), vector_at(number));
    }
    list
}

pub fn convention(signature: &Signature, role: Role) -> Result<Convention, String> {
    let mut convention = Convention::default();
    let mut taken = Taken::default();
    for (places, aggregate) in signature.arguments() {
        if aggregate.is_some_and(is_block) {
            place_block(&signature.params[places], role, &mut taken, &mut convention);
            continue;
        }
        for &param in &signature.params[places] {
            let placed = match param.duty {
                Duty::Copy { size, align } => convention.copy_on_stack(role, size, align),
                Duty::Result => Placed::address_in(X8),
                Duty::Value | Duty::Callee => place(param, role, &mut taken, &mut convention),
            };
            convention.params.push(placed);
        }
    }
    if signature.params.last().is_some_and(|param| param.duty == Duty::Callee) {
        convention.params.push(Placed::address_in(X17));
    }
    if role == Role::Callee && signature.variadic.is_some() {
        convention.list = Some(argument_list(taken, &mut convention));
    }
    match results(signature, role) {
        Some(results) => convention.return_in_registers(results),
        None => convention.return_in_memory(signature, X8, Register(0)),
    }
    Ok(convention)
}
