//! The types that the lab generates and passes, and their lanes as the interpreter writes them.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Int,
    Float,
    Ptr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty {
    pub kind: Kind,
    pub bits: u32,
    /// Zero for a scalar.
    pub count: u32,
}

impl Ty {
    pub const PTR: Ty = Ty { kind: Kind::Ptr, bits: 64, count: 0 };

    pub const fn int(bits: u32) -> Ty {
        Ty { kind: Kind::Int, bits, count: 0 }
    }

    pub const fn float(bits: u32) -> Ty {
        Ty { kind: Kind::Float, bits, count: 0 }
    }

    pub const fn times(self, count: u32) -> Ty {
        Ty { count, ..self }
    }

    /// The same shape with other lanes.
    pub fn of(self, lane: Ty) -> Ty {
        lane.times(self.count)
    }

    pub fn lane(self) -> Ty {
        self.times(0)
    }

    pub fn lanes(self) -> u32 {
        self.count.max(1)
    }

    pub fn size(self) -> u32 {
        self.bits * self.lanes()
    }

    pub fn is_float(self) -> bool {
        self.kind == Kind::Float
    }

    /// The type in which it lies in the buffers of a test program: each lane has whole bytes.
    pub fn stored(self) -> Ty {
        Ty { bits: self.bits.next_power_of_two().max(8), ..self }
    }

    /// As it stands in the name of an intrinsic: `v4i32`.
    pub fn suffix(self) -> String {
        let lanes = if self.count > 0 { format!("v{}", self.count) } else { String::new() };
        format!("{lanes}{}{}", if self.is_float() { 'f' } else { 'i' }, self.bits)
    }

    pub fn ones(self) -> u128 {
        u128::MAX >> (128 - self.bits)
    }

    /// One lane, from the interpreter's text.
    pub fn lane_from(self, text: &str) -> Expected {
        let bits = match text {
            "poison" | "undef" => return Expected::Bits { bits: 0, known: 0 },
            "NaN" => return Expected::Nan,
            _ if let Some(digits) = text.strip_prefix("0x") => {
                let number = |digit: fn(char) -> u32| {
                    digits.chars().fold(0, |sum: u128, each| sum << 4 | u128::from(digit(each)))
                };
                let known = !number(|digit| if digit == '?' { 15 } else { 0 }) & self.ones();
                return Expected::Bits { bits: number(|digit| digit.to_digit(16).unwrap_or(0)), known };
            }
            _ if self == self.of(Ty::float(32)) => text.parse::<f32>().map(|number| number.to_bits().into()).ok(),
            _ if self.is_float() => text.parse::<f64>().map(|number| number.to_bits().into()).ok(),
            _ => text.parse::<i128>().map(|number| number as u128 & self.ones()).ok(),
        };
        Expected::Bits { bits: bits.unwrap_or_else(|| panic!("`{text}` is no lane of {self}")), known: self.ones() }
    }
}

/// What one lane may hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    Bits { bits: u128, known: u128 },
    Nan,
}

impl Expected {
    /// Exactly these bits, unless they are a NaN, whose payload is free.
    pub fn like(ty: Ty, bits: u128) -> Self {
        if ty.is_float() && Expected::Nan.allows(ty, bits) {
            Expected::Nan
        } else {
            Expected::Bits { bits, known: ty.ones() }
        }
    }

    pub fn allows(self, ty: Ty, found: u128) -> bool {
        match self {
            Expected::Bits { bits, known } => (bits ^ found) & known == 0,
            // An infinity has the whole exponent set, and a NaN has more.
            Expected::Nan if ty.bits == 16 => found & 0x7fff > 0x7c00,
            Expected::Nan if ty.bits == 32 => f32::from_bits(found as u32).is_nan(),
            Expected::Nan => f64::from_bits(found as u64).is_nan(),
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.count, self.kind, self.bits) {
            (1.., ..) => write!(f, "<{} x {}>", self.count, self.lane()),
            (_, Kind::Int, bits) => write!(f, "i{bits}"),
            (_, Kind::Float, 32) => f.write_str("float"),
            (_, Kind::Float, _) => f.write_str("double"),
            (_, Kind::Ptr, _) => f.write_str("ptr"),
        }
    }
}

impl FromStr for Ty {
    type Err = String;

    /// Finds the type among the attributes of a parameter or a result.
    fn from_str(text: &str) -> Result<Self, String> {
        let lane = |word: &str| match word {
            "ptr" => Some(Ty::PTR),
            "float" => Some(Ty::float(32)),
            "double" => Some(Ty::float(64)),
            _ => word.strip_prefix('i')?.parse().ok().map(Ty::int),
        };
        let count = text.split_once('<').and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
        let lane = text.split([' ', '<', '>']).find_map(lane).ok_or_else(|| format!("`{text}` holds no type"))?;
        Ok(lane.times(count.unwrap_or(0)))
    }
}

/// A type that is known to be well written.
pub fn ty(text: &str) -> Ty {
    text.parse().unwrap()
}
