//! The System V convention, as LLVM extends it to every IR type.

use super::{R11, RAX, XMM_BITS};
use crate::graph::{Duty, Extension, Location, Passing, Register, Signature, Type, Typed};
use crate::isa::{ArgumentList, Convention, Field, Placed, Role, scalar_passing, vector_passing};

static ARGUMENTS: [u8; 6] = [7, 6, 2, 1, 8, 9];
const RESULTS: [u8; 3] = [0, 2, 1];

/// `widest` is the size of the largest vector register.
fn passing(typed: Typed, widest: u32) -> Passing {
    let (ty, lanes) = (typed.ty, typed.ty.lanes() as u32);
    let (rounded, is_plain) = (lanes.next_power_of_two(), matches!(ty.bits(), 8 | 16 | 32 | 64));
    let register = (rounded * ty.bits()).next_power_of_two().clamp(XMM_BITS, widest);
    let is_few_halves = ty.is_vector() && ty.lane() == Type::F16 && lanes < 8;
    if is_few_halves || lanes > 1 && is_plain && (lanes == rounded || rounded * ty.bits() == register) {
        return vector_passing(ty, ty.bits(), register);
    }
    // Other lanes are widened until they fill a register, if that leaves them from 8 to 64 bits.
    let fills = |register: &u32| (8..=64).contains(&(register / lanes)) && ty.bits() < register / lanes;
    match [XMM_BITS, widest].into_iter().find(fills).filter(|_| lanes == rounded) {
        Some(register) => vector_passing(ty, register / lanes, register),
        None => scalar_passing(typed),
    }
}

fn result_passing(result: Typed, role: Role, widest: u32) -> Passing {
    let mut passing = passing(result, widest);
    // A result is extended no further than to a whole number of bytes.
    match result.ty.bits() {
        1 if passing.extension != Extension::Any => passing.lane_bits = 8,
        8 | 16 => passing.extension = Extension::Any,
        _ if role == Role::Caller => passing.extension = Extension::Any,
        _ => {}
    }
    passing
}

/// The results in registers, unless they need too many.
fn results(signature: &Signature, role: Role, widest: u32) -> Result<Option<Vec<Placed>>, String> {
    // Floats and vectors share `xmm0` to `xmm3`, of which floats take only the first few, and then two x87 registers.
    let float_registers = if signature.fast { 3 } else { 2 };
    let (mut general, mut vectors, mut on_x87) = (RESULTS.into_iter().map(Register), 0, 0);
    let mut all = Vec::new();
    for &result in &signature.results {
        let passing = result_passing(result, role, widest);
        let mut locations = Vec::new();
        for _ in 0..passing.parts {
            let register = if !passing.part.is_vector() && !passing.part.is_float() {
                general.next()
            } else if passing.part.is_vector() || vectors < float_registers {
                vectors += 1;
                (vectors <= 4).then(|| Register::vector(vectors - 1))
            } else {
                on_x87 += 1;
                (on_x87 <= 2 && result.ty.lane() != Type::F16).then_some(RAX)
            };
            let Some(register) = register else { return Ok(None) };
            locations.push(Location::Register(register));
        }
        all.push(Placed { passing, locations });
    }
    if on_x87 > 0 {
        return Err(match &signature.result_aggregate {
            Some(whole) => format!("cannot return {}, whose last float LLVM returns on the x87 stack", whole.text),
            None => format!("cannot return {}, whose last lane LLVM returns on the x87 stack", signature.results[0].ty),
        });
    }
    Ok(Some(all))
}

/// The registers that arguments have not taken yet.
struct Free {
    general: std::slice::Iter<'static, u8>,
    vectors: std::ops::Range<u8>,
    widest: u32,
    is_variadic: bool,
}

fn place(param: Typed, is_member: bool, role: Role, free: &mut Free, convention: &mut Convention) -> Placed {
    let mut passing = passing(param, free.widest);
    // The halves of an i128 stay together, unless it is in an aggregate.
    let is_pair = param.ty == Type::int(128) && !is_member;
    let on_stack = is_pair && free.general.len() < 2;
    let place = |part: u16| {
        let register = match passing.part.is_vector() || passing.part.is_float() {
            // A variadic function saves only the `xmm` registers.
            true if free.is_variadic && passing.part.size() > XMM_BITS => None,
            true => free.vectors.next().map(Register::vector),
            false if on_stack => None,
            false => free.general.next().copied().map(Register),
        };
        let size = passing.part.bytes().max(8);
        let align = if is_pair && part == 0 { 16 } else { size };
        register.map_or_else(|| convention.on_stack(role, size, align), Location::Register)
    };
    let locations = (0..passing.parts).map(place).collect();
    if passing.lane_bits > 32 && role == Role::Callee {
        passing.extension = Extension::Any;
    }
    Placed { passing, locations }
}

/// The area has six words, then eight vectors. The list counts the bytes of it that are used up.
fn argument_list(free: Free, convention: &mut Convention) -> ArgumentList {
    let vectors_start = 8 * ARGUMENTS.len() as u32;
    let first_word = vectors_start - 8 * free.general.len() as u32;
    let vector_at = |number: u8| vectors_start + 16 * u32::from(number);
    let fields = vec![
        (0, Field::Number(first_word as i32)),
        (4, Field::Number(vector_at(free.vectors.start) as i32)),
        (8, Field::OnStack(convention.stack_bytes.next_multiple_of(8))),
        (16, Field::InArea(0)),
    ];
    let mut list = ArgumentList { bytes: 24, fields, area_bytes: vector_at(8), saved: Vec::new() };
    for (offset, &number) in (first_word..).step_by(8).zip(free.general) {
        convention.save(&mut list, Register(number), Type::I64, offset);
    }
    for number in free.vectors {
        convention.save(&mut list, Register::vector(number), Type::I64.times(2), vector_at(number));
    }
    list
}

pub fn convention(signature: &Signature, role: Role, widest: u32) -> Result<Convention, String> {
    let mut convention = Convention::default();
    let in_registers = results(signature, role, widest)?;
    // The address for results in memory is the first argument.
    let mut free = Free {
        general: ARGUMENTS[usize::from(in_registers.is_none())..].iter(),
        vectors: 0..8,
        widest,
        is_variadic: signature.variadic.is_some(),
    };
    for (places, aggregate) in signature.arguments() {
        for &param in &signature.params[places] {
            let placed = match param.duty {
                Duty::Copy { size, align } => convention.copy_on_stack(role, size, align),
                Duty::Value | Duty::Result | Duty::Callee => {
                    place(param, aggregate.is_some(), role, &mut free, &mut convention)
                }
            };
            convention.params.push(placed);
        }
    }
    if signature.params.last().is_some_and(|param| param.duty == Duty::Callee) {
        convention.params.push(Placed::address_in(R11));
    }
    if role == Role::Callee && signature.variadic.is_some() {
        convention.list = Some(argument_list(free, &mut convention));
    }
    match in_registers {
        Some(results) => convention.return_in_registers(results),
        None => convention.return_in_memory(signature, Register(ARGUMENTS[0]), RAX),
    }
    if role == Role::Callee && convention.results.is_empty() {
        convention.echoed = signature.params.iter().position(|param| param.duty == Duty::Result);
        convention.results.extend(convention.echoed.map(|_| Location::Register(RAX)));
    }
    Ok(convention)
}
