//! The classes of floats. A set of them has the bits that `llvm.is.fpclass` takes.

use super::{Format, Signature, sign_bit};

pub const NAN: u16 = 0x3;
pub const NEGATIVE: u16 = 0x3c;
pub const POSITIVE: u16 = 0x3c0;
pub const ZERO: u16 = 0x60;
pub const INFINITE: u16 = 0x204;
pub const NORMAL: u16 = 0x108;
pub const ALL: u16 = 0x3ff;

/// The bits of a float rise through zero, the denormals, the normal numbers, infinity and the two kinds of NaN, and
/// then again with the sign set. This is the class of each of those stretches.
pub const STRETCHES: [u16; 12] = [0x40, 0x80, 0x100, 0x200, 0x1, 0x2, 0x20, 0x10, 0x8, 0x4, 0x1, 0x2];

/// The classes that `nofpclass` makes poison in a function's parameters and in its result.
#[derive(Clone, Debug, Default)]
pub struct Excluded {
    /// It ends with the last that has any.
    params: Vec<u16>,
    pub result: u16,
}

impl Excluded {
    pub fn of(signature: &Signature) -> Self {
        let count = signature.params.iter().rposition(|param| param.excluded != 0).map_or(0, |last| last + 1);
        let result = if let [only] = signature.results[..] { only.excluded } else { 0 };
        Self { params: signature.params[..count].iter().map(|param| param.excluded).collect(), result }
    }

    pub fn of_param(&self, index: u32) -> u16 {
        self.params.get(index as usize).copied().unwrap_or(0)
    }
}

impl Format {
    /// The first and the last bits of one of the [`STRETCHES`].
    pub fn stretch(self, index: usize) -> (u128, u128) {
        let normal = sign_bit(self.fraction_bits() + 1);
        let starts = [0, 1, normal, self.infinity(), self.infinity() + 1, self.quiet_nan(), self.sign()];
        let sign = if index < 6 { 0 } else { self.sign() };
        (sign | starts[index % 6], sign | (starts[index % 6 + 1] - 1))
    }

    pub fn class(self, bits: u128) -> u16 {
        STRETCHES[(0..11).find(|&index| bits <= self.stretch(index).1).unwrap_or(11)]
    }
}
