//! The formats of floating-point numbers.

use super::{Type, ones, sign_bit};

/// A binary format of IEEE 754.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Half,
    Single,
    Double,
}

impl Format {
    pub const ALL: [Format; 3] = [Format::Half, Format::Single, Format::Double];

    /// Those that every target computes in.
    pub const NATIVE: [Format; 2] = [Format::Single, Format::Double];

    pub const fn ty(self) -> Type {
        match self {
            Format::Half => Type::F16,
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
            Format::Half => 10,
            Format::Single => 23,
            Format::Double => 52,
        }
    }

    /// What the exponent's bits hold for 1.0.
    pub const fn bias(self) -> u32 {
        ones(self.bits() - self.fraction_bits() - 2) as u32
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
            Format::Half => from_half(bits),
            Format::Single => f32::from_bits(bits as u32).into(),
            Format::Double => f64::from_bits(bits as u64),
        }
    }

    /// The bits of the nearest number that the format has.
    pub fn nearest(self, number: f64) -> u128 {
        match self {
            Format::Half => to_half(number),
            Format::Single => (number as f32).to_bits().into(),
            Format::Double => number.to_bits().into(),
        }
    }

    /// A short decimal that reads back as these bits.
    pub fn show(self, bits: u128) -> String {
        match self {
            Format::Half => format!("{:?}", from_half(bits) as f32),
            Format::Single => format!("{:?}", f32::from_bits(bits as u32)),
            Format::Double => format!("{:?}", f64::from_bits(bits as u64)),
        }
    }

    /// The bits of the number that is nearest to a decimal.
    pub fn parse(self, text: &str) -> Option<u128> {
        Some(match self {
            Format::Half => to_half(text.parse().ok()?),
            Format::Single => text.parse::<f32>().ok()?.to_bits().into(),
            Format::Double => text.parse::<f64>().ok()?.to_bits().into(),
        })
    }
}

/// The step between halves whose exponent has these bits. Denormals have that of the least normal numbers.
fn half_step(exponent: i32) -> f64 {
    2f64.powi(exponent.max(1) - 25)
}

fn from_half(bits: u128) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let magnitude = match exponent {
        0 => fraction * half_step(0),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * half_step(exponent),
    };
    if bits & Format::Half.sign() == 0 { magnitude } else { -magnitude }
}

/// It rounds once, which going by way of a float would not.
fn to_half(number: f64) -> u128 {
    if number.is_nan() {
        return Format::Half.quiet_nan();
    }
    let exponent = ((number.abs().to_bits() >> 52) as i32 - 1023 + 15).clamp(1, 31);
    let steps = (number.abs() / half_step(exponent)).round_ties_even().min(2048.0) as u128;
    // The leading one counts 1,024 steps, and so carries into the exponent.
    let magnitude = (((exponent as u128 - 1) << 10) + steps).min(Format::Half.infinity());
    if number.is_sign_negative() { magnitude | Format::Half.sign() } else { magnitude }
}

#[cfg(test)]
mod tests {
    use super::Format::Half;

    #[test]
    fn every_half_reads_back_and_ties_go_to_even() {
        for bits in 0..Half.infinity() {
            let (number, next) = (Half.number(bits), Half.number(bits + 1).min(65536.0));
            assert_eq!(Half.nearest(-number), bits | Half.sign());
            assert_eq!(Half.nearest((number + next) / 2.0), bits.next_multiple_of(2));
            assert_eq!(Half.nearest(((number + next) / 2.0).next_up()), bits + 1);
        }
        assert_eq!([1.0, 65504.0, 1e9].map(|number| Half.nearest(number)), [0x3c00, 0x7bff, 0x7c00]);
    }
}
