//! A value, and the registers that pass it.

use crate::isa::{scalar_passing, vector_passing};
use crate::rewrite::prelude::*;

/// Masks are bytes until operations are legalised, so this is how the bytes are passed.
fn as_bytes(passing: Passing) -> Passing {
    Passing { lane_bits: 8, part: passing.part.of(Type::I8), extension: Extension::Sign, ..passing }
}

/// Halves are integers in the DAG.
fn as_integers(passing: Passing) -> Option<Passing> {
    (passing.whole.lane() == Type::F16).then(|| Passing { whole: passing.whole.as_int(), ..passing })
}

/// Each lane of a longer vector has a vector register to itself.
fn is_lane_by_lane(passing: Passing) -> bool {
    passing.part.is_vector() && passing.part.lanes() == 1 && passing.parts > 1
}

/// The value that these registers pass.
pub fn join(cx: &mut Cx, parts: &[Value], passing: Passing) -> Value {
    if passing.part.is_flags() {
        let bytes: Vec<Value> = parts.iter().map(|&flags| cx.widen_flags(flags, as_bytes(passing).part)).collect();
        return join(cx, &bytes, as_bytes(passing));
    }
    if let Some(integers) = as_integers(passing) {
        let bits = join(cx, parts, integers);
        return cx.bitcast(bits, passing.whole);
    }
    let wide = passing.extended();
    let value = match *parts {
        _ if is_lane_by_lane(passing) => {
            let lanes: Vec<Value> = parts.iter().map(|&part| cx.extract(part, 0)).collect();
            cx.make(Op::Build, wide, &lanes)
        }
        _ if wide.is_vector() && !passing.part.is_vector() => {
            let lane = |parts: &[Value]| match *parts {
                [only] => cx.bitcast(only, wide.lane()),
                _ => cx.make(Op::Parts, wide.lane(), parts),
            };
            let lanes: Vec<Value> = parts.chunks(parts.len() / wide.lanes()).map(lane).collect();
            cx.make(Op::Build, wide, &lanes)
        }
        [only] if !wide.is_vector() && wide.size() == passing.part.size() => cx.bitcast(only, wide),
        [only] if passing.part == wide || !wide.is_vector() => only,
        _ => cx.make(Op::Parts, wide, parts),
    };
    cx.resize(Cast::ZExt, value, passing.whole.bits())
}

/// Takes the registers of each value in turn.
pub fn join_all(cx: &mut Cx, mut parts: &[Value], passings: &[Passing]) -> Vec<Value> {
    let mut values = Vec::new();
    for &passing in passings {
        let (own, rest) = parts.split_at(passing.parts.into());
        values.push(join(cx, own, passing));
        parts = rest;
    }
    values
}

/// The registers that pass a value.
pub fn split(cx: &mut Cx, value: Value, passing: Passing) -> Vec<Value> {
    let (cast, wide, part) = (passing.extension.cast(), passing.extended(), passing.part);
    if part.is_flags() {
        let bytes = split(cx, value, as_bytes(passing));
        let zero = cx.int(as_bytes(passing).part, 0);
        return bytes.into_iter().map(|bytes| cx.make(Op::Compare(Predicate::NE), part, &[bytes, zero])).collect();
    }
    if let Some(integers) = as_integers(passing) {
        let bits = cx.bitcast(value, integers.whole);
        return split(cx, bits, integers);
    }
    if wide.is_vector() && !part.is_vector() {
        let lane = |lane| {
            let scalar = cx.extract(value, lane);
            let scalar = cx.resize(cast, scalar, wide.bits());
            match wide.bits() / part.bits() {
                1 => vec![cx.bitcast(scalar, part)],
                count => (0..count as u16).map(|index| cx.make(Op::Part(index), part, &[scalar])).collect(),
            }
        };
        return (0..wide.lanes()).flat_map(lane).collect();
    }
    let mut value = cx.resize(cast, value, wide.bits());
    if passing.is_boxed {
        value = cx.binary_with(Binary::Or, value, !ones(passing.whole.bits()));
    }
    match passing.parts {
        _ if is_lane_by_lane(passing) => (0..wide.lanes() as i32).map(|lane| cx.permute(value, [lane])).collect(),
        1 if !wide.is_vector() && wide.size() == part.size() => vec![cx.bitcast(value, part)],
        1 if !part.is_vector() => vec![cx.resize(cast, value, part.bits())],
        1 if part == wide => vec![value],
        parts => (0..parts).map(|index| cx.make(Op::Part(index), part, &[value])).collect(),
    }
}

/// Legal registers for a value that follows no calling convention.
pub fn in_registers(cx: &Cx, ty: Type) -> Passing {
    let lane_bits = ty.bits().next_power_of_two().max(8);
    if !ty.is_vector() || lane_bits > 64 {
        return scalar_passing(Typed::plain(ty));
    }
    let register = cx.target().vectors().register(ty.as_int().with_bits(lane_bits));
    vector_passing(ty, lane_bits, register.size())
}
