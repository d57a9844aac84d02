//! The formats of floating-point numbers.

use super::{Type, ones, sign_bit};

/// A binary format of IEEE 754.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Single,
    Double,
}

impl Format {
    pub const ALL: [Format; 2] = [Format::Single, Format::Double];

    pub const fn ty(self) -> Type {
        match self {
            Format::Single => Type::F32,
            Format::Double => Type::F64,
        }
    }

    pub const fn bits(self) -> u32 {
        self.ty().bits()
    }

    /// How many bits follow the exponent.
    pub const fn fraction_bits(self) -> u32 {
        match self {
            Format::Single => 23,
            Format::Double => 52,
        }
    }

    pub const fn sign(self) -> u128 {
        sign_bit(self.bits())
    }

    /// Every bit of the exponent, and no other: `0x7f80_0000` for a single.
    pub const fn infinity(self) -> u128 {
        ones(self.bits() - 1) & !ones(self.fraction_bits())
    }

    /// The bit that is set in a quiet NaN, and clear in one that signals.
    pub const fn quiet_bit(self) -> u128 {
        sign_bit(self.fraction_bits())
    }

    pub const fn quiet_nan(self) -> u128 {
        self.infinity() | self.quiet_bit()
    }

    pub const fn is_nan(self, bits: u128) -> bool {
        bits & !self.sign() > self.infinity()
    }

    /// The number that these bits stand for.
    pub fn number(self, bits: u128) -> f64 {
        match self {
            Format::Single => f32::from_bits(bits as u32).into(),
            Format::Double => f64::from_bits(bits as u64),
        }
    }

    /// The bits of the nearest number that the format has.
    pub fn nearest(self, number: f64) -> u128 {
        match self {
            Format::Single => (number as f32).to_bits().into(),
            Format::Double => number.to_bits().into(),
        }
    }

    /// The shortest decimal that reads back as these bits.
    pub fn show(self, bits: u128) -> String {
        match self {
            Format::Single => format!("{:?}", f32::from_bits(bits as u32)),
            Format::Double => format!("{:?}", f64::from_bits(bits as u64)),
        }
    }

    /// The bits of the number that is nearest to a decimal.
    pub fn parse(self, text: &str) -> Option<u128> {
        Some(match self {
            Format::Single => text.parse::<f32>().ok()?.to_bits().into(),
            Format::Double => text.parse::<f64>().ok()?.to_bits().into(),
        })
    }
}
