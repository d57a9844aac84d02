//! Shorthand for writing the meanings in an instruction table.

use crate::graph::*;

/// The legal scalar type that holds a lane.
pub const fn holder(ty: Type) -> Type {
    if ty.bits() < 32 { Type::I32 } else { ty.lane() }
}

pub fn slot(index: u8, ty: Type, kind: SlotKind) -> Pattern {
    Pattern::Slot(index, Slot { ty, kind })
}

pub fn reg(index: u8, ty: Type) -> Pattern {
    slot(index, ty, SlotKind::Register)
}

pub fn imm(index: u8, ty: Type, encoding: Encoding) -> Pattern {
    slot(index, ty, SlotKind::Immediate(encoding))
}

/// A shift count.
pub fn count(index: u8, ty: Type) -> Pattern {
    imm(index, ty, |bits, width| (bits < width.into()).then_some(bits as i128))
}

/// The index of a lane of a vector of type `ty`.
pub fn lane(index: u8, ty: Type) -> Pattern {
    fn below<const LANES: u128>(bits: u128, _: u32) -> Option<i128> {
        (bits < LANES).then_some(bits as i128)
    }
    let encodings: [Encoding; 4] = [below::<2>, below::<4>, below::<8>, below::<16>];
    imm(index, Type::I64, encodings[ty.lanes().ilog2() as usize - 1])
}

pub fn num(ty: Type, number: i128) -> Pattern {
    Pattern::Number(ty, number)
}

pub fn node<const N: usize>(op: Op, ty: Type, operands: [Pattern; N]) -> Pattern {
    Pattern::Node(op, ty, operands.into())
}

pub fn unary(op: Unary, a: Pattern) -> Pattern {
    node(Op::Unary(op), a.ty(), [a])
}

pub fn binary(op: Binary, a: Pattern, b: Pattern) -> Pattern {
    node(Op::Binary(op), a.ty(), [a, b])
}

/// `op` on slots 0 and 1.
pub fn plain(op: Binary, ty: Type) -> Pattern {
    binary(op, reg(0, ty), reg(1, ty))
}

pub fn not(a: Pattern) -> Pattern {
    let ty = a.ty();
    binary(Binary::Xor, a, num(ty, -1))
}

pub fn cast(cast: Cast, a: Pattern, ty: Type) -> Pattern {
    node(Op::Cast(cast), ty, [a])
}

pub fn simd<const N: usize>(simd: Simd, ty: Type, operands: [Pattern; N]) -> Pattern {
    node(Op::Simd(simd), ty, operands)
}

pub fn own<const N: usize>(operation: &'static Operation, ty: Type, operands: [Pattern; N]) -> Pattern {
    simd(operation.simd(), ty, operands)
}

/// Copies of the first operands of an operation.
pub fn unpack<const N: usize>(operands: &[Pattern]) -> [Pattern; N] {
    std::array::from_fn(|index| operands[index].clone())
}

/// The low byte of the last operand of an operation that has an immediate.
pub fn immediate_of(operands: &[Pattern]) -> usize {
    match operands.last() {
        Some(&Pattern::Number(_, number)) => number as usize & 0xff,
        _ => unreachable!("the operation says that it has an immediate"),
    }
}

/// For an estimate or a cipher: a function of each lane of which nothing is known but its name.
pub fn unknown<const N: usize>(name: &str, ty: Type, operands: [Pattern; N]) -> Pattern {
    simd(Simd::Unknown(stable_hash(name) as u32), ty, operands)
}

/// A constant with a number for each lane.
pub fn numbers(ty: Type, number: impl Fn(usize) -> u128) -> Pattern {
    node(Op::Const((0..ty.lanes()).map(|lane| Lane::Bits(number(lane))).collect()), ty, [])
}

pub fn splat(ty: Type, scalar: Pattern) -> Pattern {
    node(Op::Splat, ty, [scalar])
}

/// The low bits of a value, as any type.
pub fn view(a: Pattern, ty: Type) -> Pattern {
    simd(Simd::View, ty, [a])
}

pub fn shuffle(a: Pattern, b: Pattern, mask: impl IntoIterator<Item = usize>) -> Pattern {
    let mask: std::sync::Arc<[i32]> = mask.into_iter().map(|lane| lane as i32).collect();
    let ty = a.ty().times(mask.len());
    node(Op::Shuffle(mask), ty, [a, b])
}

pub fn permute(a: Pattern, mask: impl IntoIterator<Item = usize>) -> Pattern {
    let nothing = Pattern::Undefined(a.ty());
    shuffle(a, nothing, mask)
}

/// The even lanes of a vector, and the odd ones.
pub fn deal(a: &Pattern) -> [Pattern; 2] {
    [0, 1].map(|first| permute(a.clone(), (first..a.ty().lanes()).step_by(2)))
}

/// `a op number`.
pub fn binary_with(op: Binary, a: Pattern, number: i128) -> Pattern {
    let ty = a.ty();
    binary(op, a, num(ty, number))
}

pub fn compare(predicate: Predicate, a: Pattern, b: Pattern) -> Pattern {
    let ty = a.ty();
    node(Op::Compare(predicate), if ty.is_vector() { ty.of(Type::FLAG) } else { Type::I32 }, [a, b])
}

/// On scalar floats, the mask stays in a float register.
pub fn mask(predicate: Predicate, a: Pattern, b: Pattern) -> Pattern {
    let ty = a.ty();
    node(Op::Mask(predicate), if ty.is_vector() { ty.as_int() } else { ty }, [a, b])
}

pub fn select(condition: Pattern, a: Pattern, b: Pattern) -> Pattern {
    node(Op::Select, a.ty(), [condition, a, b])
}

pub fn branch(condition: Pattern) -> Pattern {
    node(Op::Branch([BlockId::ENTRY; 2]), Type::CHAIN, [condition])
}

/// The low `bits` bits of an integer, extended in place.
pub fn extended(a: Pattern, bits: u32, with_sign: bool) -> Pattern {
    let ty = a.ty();
    let spare = || num(ty, (ty.bits() - bits).into());
    match with_sign {
        true => binary(Binary::AShr, binary(Binary::Shl, a, spare()), spare()),
        false => binary(Binary::And, a, num(ty, ones(bits) as i128)),
    }
}

pub fn extract(vector: Pattern, index: Pattern) -> Pattern {
    node(Op::Extract, holder(vector.ty()), [vector, index])
}

pub fn insert(vector: Pattern, scalar: Pattern, index: Pattern) -> Pattern {
    node(Op::Insert, vector.ty(), [vector, scalar, index])
}

/// A scalar in lane 0 of `rest`.
pub fn in_lane_zero(rest: Pattern, scalar: Pattern) -> Pattern {
    insert(rest, scalar, num(Type::I64, 0))
}

pub fn materialise(constant: Pattern) -> Pattern {
    node(Op::Materialise, constant.ty(), [constant])
}

fn access(memory: Type, register: Type, signed: bool) -> Access {
    Access { narrow: if memory == register { 0 } else { memory.bits() as u8 }, signed, ..Access::aligned(1) }
}

/// A load of `memory` into a register of type `ty`.
pub fn load_as(memory: Type, ty: Type, signed: bool) -> Pattern {
    node(Op::Load(access(memory, ty, signed)), ty, [Pattern::Address])
}

/// A load into the legal type that holds `memory`.
pub fn load(memory: Type) -> Pattern {
    load_as(memory, if memory.is_vector() { memory } else { holder(memory) }, false)
}

pub fn store(memory: Type, value: Pattern) -> Pattern {
    node(Op::Store(access(memory, value.ty(), false)), Type::CHAIN, [value, Pattern::Address])
}

/// The mask of a shuffle with lanes of `width` bytes. `from` gives each lane's source, counted over both inputs.
pub fn byte_mask(width: usize, from: impl Fn(usize) -> Option<usize>) -> ByteMask {
    std::array::from_fn(|byte| from(byte / width).map_or(ZERO_BYTE, |lane| (lane * width + byte % width) as u8))
}

/// How many slots a pattern has.
pub fn slot_count(pattern: &Pattern) -> u8 {
    match pattern {
        Pattern::Slot(index, _) => index + 1,
        Pattern::Node(_, _, operands) => operands.iter().map(slot_count).max().unwrap_or(0),
        _ => 0,
    }
}
