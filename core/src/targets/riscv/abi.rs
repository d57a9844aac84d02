//! `lp64d`, as LLVM extends it to every IR type.

use super::{V0, VECTORS};
use crate::graph::{Duty, Extension, Location, Passing, Register, RegisterSet, Signature, Type, Typed};
use crate::isa::{Convention, Placed, Role, copy_passing, scalar_passing};

const A0: u8 = 10;
/// It holds the function in an indirect call.
const T1: Register = Register(6);
/// The C convention has the first eight registers of each list, and `fastcc` has all.
const GENERAL: [u8; 12] = [10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 30, 31];
const FLOATS: [u8; 20] = [10, 11, 12, 13, 14, 15, 16, 17, 0, 1, 2, 3, 4, 5, 6, 7, 28, 29, 30, 31];
const IN_C: usize = 8;
const MOST_FLAGS: usize = 128;

fn passing(typed: Typed) -> Passing {
    let plain = Passing { is_boxed: typed.ty == Type::F16, ..scalar_passing(typed) };
    let (ty, lanes) = (plain.whole, plain.whole.lanes());
    let promoted = if ty.is_float() { ty } else { ty.with_bits(ty.bits().next_power_of_two().max(8)) };
    let in_groups = |register: Type| {
        // A vector that needs several groups, and cannot be halved until it fits, goes as one vector for each lane.
        let part = if lanes <= register.lanes() || lanes.is_power_of_two() { register } else { register.times(1) };
        Passing { lane_bits: part.bits() as u8, part, parts: lanes.div_ceil(part.lanes()) as u16, ..plain }
    };
    let can_promote = lanes > 1 && lanes.is_power_of_two() && promoted.size() <= VECTORS.most;
    match ty.bits() {
        1 if ty.is_vector() => in_groups(Type::FLAG.times(lanes.next_power_of_two().min(MOST_FLAGS))),
        ..=64 if ty.is_vector() && (promoted == ty || can_promote) => in_groups(VECTORS.register(promoted)),
        // An extension fills the whole register, and each lane of a vector takes a whole one.
        ..=64 if ty.is_vector() || (ty.is_int() && typed.extension != Extension::Any) => {
            let extension = if ty.is_vector() || ty.bits() == 64 { Extension::Any } else { typed.extension };
            Passing { lane_bits: 64, extension, part: Type::I64, parts: lanes as u16, ..plain }
        }
        _ => plain,
    }
}

/// The registers that are still free, and the stack.
struct Places {
    role: Role,
    fast: bool,
    general: usize,
    floats: usize,
    vectors_taken: RegisterSet,
    stack_bytes: u32,
}

impl Places {
    fn new(role: Role, fast: bool) -> Self {
        Self { role, fast, general: 0, floats: 0, vectors_taken: 0, stack_bytes: 0 }
    }

    fn on_stack(&mut self, size: u32, align: u32) -> Location {
        self.stack_bytes = self.stack_bytes.next_multiple_of(align) + size;
        self.role.stack(self.stack_bytes - size)
    }

    fn has_general(&self) -> bool {
        self.general < if self.fast { GENERAL.len() } else { IN_C }
    }

    fn word(&mut self, align: u32) -> Location {
        if !self.has_general() {
            return self.on_stack(8, align);
        }
        self.general += 1;
        Location::Register(Register(GENERAL[self.general - 1]))
    }

    /// The first mask goes in `v0`, and any other vector in the first free group from `v8` to `v23`.
    fn group(&mut self, ty: Type) -> Option<Location> {
        let groups =
            (8..24).step_by(super::registers(ty).into()).map(|first| Register::group(first, super::registers(ty)));
        let mut all = ty.is_flags().then_some(V0).into_iter().chain(groups);
        let free = all.find(|group| group.set() & self.vectors_taken == 0)?;
        self.vectors_taken |= free.set();
        Some(Location::Register(free))
    }

    /// When the groups run out, the remaining parts go behind one address, if a register is left for it. Each of them
    /// still uses up a place.
    fn vector(&mut self, mut passing: Passing) -> Placed {
        let (part, mut locations) = (passing.part, Vec::new());
        for index in 0..passing.parts {
            locations.push(self.group(part).unwrap_or_else(|| match self.has_general() {
                true => {
                    passing.indirect.get_or_insert(index);
                    self.word(8)
                }
                false => self.on_stack(part.bytes(), part.lane().bytes()),
            }));
        }
        locations.truncate(passing.places().into());
        Placed { passing, locations }
    }

    fn place(&mut self, mut passing: Passing, is_named: bool) -> Placed {
        let part = passing.part;
        let locations = match passing.parts {
            _ if part.is_vector() => return self.vector(passing),
            1 if part.is_float() && is_named && self.floats < if self.fast { FLOATS.len() } else { IN_C } => {
                self.floats += 1;
                vec![Location::Register(Register::float(FLOATS[self.floats - 1]))]
            }
            // `fastcc` takes each part on its own, and keeps floats out of the general registers.
            1 if self.fast && part.is_float() => {
                passing.part = part.as_int();
                vec![self.on_stack(part.bytes(), part.bytes())]
            }
            parts if self.fast => (0..parts).map(|_| self.word(8)).collect(),
            1 => {
                passing.part = part.as_int();
                vec![self.word(8)]
            }
            2 => {
                // LLVM aligns only an `i128` as such.
                let is_aligned = passing.whole.size() > 120;
                self.general = self.general.next_multiple_of(if is_named || !is_aligned { 1 } else { 2 });
                vec![self.word(16), self.word(8)]
            }
            _ => {
                passing.indirect = Some(0);
                vec![self.word(8)]
            }
        };
        Placed { passing, locations }
    }
}

/// The results in registers, unless they need too many. Only the first two parts may be scalars.
fn results(signature: &Signature, role: Role) -> Option<Vec<Placed>> {
    let mut places = Places::new(role, false);
    let mut parts = 0;
    let result = |&result: &Typed| {
        let placed = places.place(passing(result), true);
        parts += placed.passing.parts;
        let fits = placed.passing.indirect.is_none() && (placed.passing.part.is_vector() || parts <= 2);
        fits.then_some(placed)
    };
    signature.results.iter().map(result).collect()
}

pub fn convention(signature: &Signature, role: Role) -> Result<Convention, String> {
    if let Some(halves) = signature.types().find(|ty| ty.is_vector() && ty.lane() == Type::F16) {
        return Err(format!("cannot pass {halves}, for which the convention needs the extension Zvfhmin"));
    }
    let (mut convention, mut places) = (Convention::default(), Places::new(role, signature.fast));
    let in_registers = results(signature, role);
    // The address for results in memory is the first argument.
    places.general = in_registers.is_none().into();
    for (index, &param) in signature.params.iter().enumerate() {
        convention.params.push(match param.duty {
            Duty::Callee => Placed::address_in(T1),
            // The caller makes the copy, and passes its address.
            Duty::Copy { size, .. } if role == Role::Caller => {
                Placed { passing: Passing { indirect: Some(0), ..copy_passing(size) }, locations: vec![places.word(8)] }
            }
            _ => places.place(passing(param), signature.variadic.is_none_or(|named| index < named)),
        });
    }
    match in_registers {
        Some(results) => convention.return_in_registers(results),
        None => convention.return_in_memory(signature, Register(A0), Register(A0)),
    }
    Ok(Convention { stack_bytes: places.stack_bytes, ..convention })
}
