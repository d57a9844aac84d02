//! Which constants fit into an instruction.

use crate::graph::{Format, ones, signed};

/// Twelve bits, shifted left by 0 or 12.
pub fn arithmetic(bits: u128, _: u32) -> Option<i128> {
    (bits < 4096 || (bits.is_multiple_of(4096) && bits < 1 << 24)).then_some(bits as i128)
}

pub fn negated_arithmetic(bits: u128, width: u32) -> Option<i128> {
    arithmetic(bits.wrapping_neg() & ones(width), width).filter(|_| bits != 0)
}

/// A rotated run of ones, repeated to fill the register.
pub fn logical(bits: u128, width: u32) -> Option<i128> {
    let word = if width == 32 { bits << 32 | bits } else { bits } as u64;
    let period = [2, 4, 8, 16, 32].into_iter().find(|&period| word.rotate_left(period) == word).unwrap_or(64);
    ((word ^ word.rotate_left(1)).count_ones() == 2 * 64 / period).then_some(bits as i128)
}

/// A sign, three bits of exponent and four of fraction. It gives the bits of the same number as a double.
pub fn float(bits: u128, width: u32) -> Option<i128> {
    let format = Format::NATIVE.into_iter().find(|format| format.bits() == width)?;
    let number = format.number(bits);
    ((0.125..=31.0).contains(&number.abs()) && number.to_bits().trailing_zeros() >= 48).then(|| number.to_bits().into())
}

/// One byte anywhere in a lane. It gives the byte, with the shift above it.
pub fn shifted_byte(bits: u128, width: u32) -> Option<i128> {
    (0..width)
        .step_by(8)
        .find(|shift| bits & !(255 << shift) == 0)
        .map(|shift| (bits >> shift | u128::from(shift) << 8) as i128)
}

pub fn inverted_byte(bits: u128, width: u32) -> Option<i128> {
    shifted_byte(!bits & ones(width), width)
}

/// One byte above one or two bytes of ones.
pub fn byte_above_ones(bits: u128, _: u32) -> Option<i128> {
    [8, 16]
        .into_iter()
        .find(|&shift| bits & ones(shift) == ones(shift) && bits >> shift < 256)
        .map(|shift| (bits >> shift | u128::from(shift) << 8) as i128)
}

pub fn inverted_byte_above_ones(bits: u128, width: u32) -> Option<i128> {
    byte_above_ones(!bits & ones(width), width)
}

/// Each byte is all zeros or all ones.
pub fn byte_mask(bits: u128, _: u32) -> Option<i128> {
    (bits as u64).to_le_bytes().iter().all(|byte| matches!(byte, 0 | 255)).then_some(bits as i128)
}

pub fn any(bits: u128, width: u32) -> Option<i128> {
    Some(signed(bits, width))
}

/// A count for a right shift of vector lanes.
pub fn right_count(bits: u128, width: u32) -> Option<i128> {
    (1..width.into()).contains(&bits).then_some(bits as i128)
}

/// A count for a shift that also halves or doubles the width, in terms of the wide lanes.
pub fn half_count(bits: u128, width: u32) -> Option<i128> {
    right_count(bits, width / 2)
}

/// A count for a right shift that halves the width, in terms of the wide lanes.
pub fn up_to_half(bits: u128, width: u32) -> Option<i128> {
    (1..=u128::from(width / 2)).contains(&bits).then_some(bits as i128)
}

/// A float that is a power of two above 1, or with `SIGN` -1 below it. It gives the number of bits after the point.
pub fn fixed_point<const SIGN: i128>(bits: u128, width: u32) -> Option<i128> {
    let format = Format::NATIVE.into_iter().find(|format| format.bits() == width)?;
    let exponent = (bits >> format.fraction_bits()) as i128 - i128::from(format.bias());
    Some(SIGN * exponent).filter(|count| bits & ones(format.fraction_bits()) == 0 && (1..=32).contains(count))
}

/// A negative count for a left shift, as the count for a right shift.
pub fn negated_count(bits: u128, width: u32) -> Option<i128> {
    let count = -signed(bits, width);
    (1..=width.into()).contains(&count).then_some(count)
}
