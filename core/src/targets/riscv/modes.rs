//! `vtype` and `vl`: which settings of them each kind of instruction does its job in.
//!
//! A shape is a lane width (SEW) with a size of group (LMUL). Sizes are counted in eighths of a register, and a shape
//! must hold the instruction's lanes even if a register has only 128 bits.

use super::{REGISTER_BYTES, registers};
use crate::graph::{Location, Mode, Type};
use std::sync::LazyLock;

const NO_LIMIT: u8 = u8::MAX;
/// The most lanes that `vsetivli` can name.
const IMMEDIATE: u8 = 31;

fn shape(bits: u32, eighths: u32) -> u8 {
    (4 * eighths.ilog2() + bits.ilog2() - 3) as u8
}

/// The smallest group that holds a vector. None may be less than a 64th of a register for each bit of a lane.
fn eighths(ty: Type) -> u32 {
    (ty.size() / 16).max(ty.bits() / 8)
}

/// At least as many lanes as `ty` has, in any shape that holds them and passes `test`.
fn any(ty: Type, test: impl Fn(u32, u32) -> bool) -> Mode {
    let all = (0..28).map(|shape| (8 << (shape % 4), 1 << (shape / 4)));
    let fits = |&(bits, size): &(u32, u32)| size >= eighths(ty.with_bits(bits)) && test(bits, size);
    let natural = ty.with_bits(ty.bits().max(8));
    Mode {
        shapes: all.filter(fits).fold(0, |shapes, (bits, size)| shapes | 1 << shape(bits, size)),
        natural: shape(natural.bits(), eighths(natural)),
        lanes: (ty.lanes() as u8, NO_LIMIT),
        length: None,
        keeps_tail: false,
        keeps_masked: false,
    }
}

/// Whether a vector that takes `size` eighths stays within the registers of `ty`.
fn stays_in(ty: Type, size: u32) -> bool {
    size <= 8 * u32::from(registers(ty))
}

/// For work on the lanes of `ty`, which may as well be done on further ones.
pub fn lanewise(ty: Type) -> Mode {
    any(ty, |bits, size| bits == ty.bits() && stays_in(ty, size))
}

/// The same, where one operand or the result has lanes twice as wide.
pub fn with_wide(ty: Type) -> Mode {
    any(ty, |bits, size| bits == ty.bits() && stays_in(ty.with_bits(2 * bits), 2 * size))
}

/// Flags take one register in any shape.
pub fn flags(ty: Type) -> Mode {
    any(ty, |_, _| true)
}

/// A load or a store names its own lane width, and its group grows or shrinks to match.
pub fn access(ty: Type) -> Mode {
    exact(if ty.is_flags() { flags(ty) } else { any(ty, |bits, size| stays_in(ty, size * ty.bits() / bits)) })
}

/// An indexed access takes the width of its lanes from the mode, and names that of its offsets.
pub fn indexed(ty: Type, offsets: Type) -> Mode {
    any(ty, |bits, size| bits == ty.bits() && stays_in(ty, size) && stays_in(offsets, size * offsets.bits() / bits))
}

/// For a move to or from lane 0.
pub fn first_lane(ty: Type) -> Mode {
    Mode { natural: shape(ty.bits(), 8), ..any(ty.times(1), |bits, _| bits == ty.bits()) }
}

/// For a move of this many bits to lane 0, if the bits above them do not matter.
pub fn at_least(bits: u32) -> Mode {
    Mode { natural: shape(bits, 8), ..any(Type::FLAG.times(1), |own, _| own >= bits) }
}

/// If only lane 0 of the result matters.
pub fn from_one(mode: Mode) -> Mode {
    Mode { lanes: (1, NO_LIMIT), ..mode }
}

/// A copy of whole registers needs only some valid mode.
pub fn valid() -> Mode {
    Mode { natural: shape(8, 8), lanes: Mode::ANY_LANES, ..flags(Type::FLAG.times(1)) }
}

pub fn exact(mode: Mode) -> Mode {
    Mode { lanes: (mode.lanes.0, mode.lanes.0), ..mode }
}

/// The type in which whole registers are stored at an offset from the stack pointer.
pub fn on_stack(registers: u8, offset: i64) -> Type {
    let lane = if offset % 8 == 0 { Type::I64 } else { Type::I8 };
    lane.times((u32::from(registers) * REGISTER_BYTES / lane.bytes()) as usize)
}

/// What a copy needs, if it is one of a vector.
pub fn for_copy(from: Location, to: Location) -> Option<Mode> {
    let register = from.register().or(to.register()).filter(|register| register.is_vector())?;
    Some(match if from.register().is_some() { to } else { from } {
        Location::Register(_) => valid(),
        Location::Spill(offset) | Location::Incoming(offset) | Location::Outgoing(offset) => {
            access(on_stack(register.width(), offset.into()))
        }
    })
}

/// The one of these modes that is cheapest to set. More lanes than an immediate can name are cheapest as "all that fit".
pub fn settle(modes: Mode) -> Mode {
    let takes_all = modes.lanes.0 > IMMEDIATE && modes.lanes.1 == NO_LIMIT;
    let modes = if modes.lanes == Mode::ANY_LANES { from_one(modes) } else { modes };
    Mode { shapes: 1 << modes.natural, ..if takes_all { modes } else { exact(modes) } }
}

/// Its shape and what it keeps, as `vsetivli` spells them.
pub fn name(mode: Mode) -> (&'static str, &'static str) {
    static SHAPES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let sizes = ["mf8", "mf4", "mf2", "m1", "m2", "m4", "m8"];
        sizes.iter().flat_map(|size| [8, 16, 32, 64].map(|bits| format!("e{bits}, {size}"))).collect()
    });
    let policies = [", ta, ma", ", tu, ma", ", ta, mu", ", tu, mu"];
    (&SHAPES[usize::from(mode.natural)], policies[usize::from(mode.keeps_tail) + 2 * usize::from(mode.keeps_masked)])
}

/// Appends the instructions that set it.
pub fn write(mode: Mode, out: &mut Vec<String>) {
    let (shape, policy) = name(mode);
    let length = match mode.lanes {
        _ if let Some(register) = mode.length => format!("vsetvli\tzero, {}", super::syntax::name(register)),
        (lanes @ ..=IMMEDIATE, _) => format!("vsetivli\tzero, {lanes}"),
        (_, NO_LIMIT) => "vsetvli\tt0, zero".into(),
        (lanes, _) => {
            out.push(format!("li\tt0, {lanes}"));
            "vsetvli\tzero, t0".into()
        }
    };
    out.push(format!("{length}, {shape}{policy}"));
}
