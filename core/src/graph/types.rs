//! Types, and the lanes of constants.

use super::Format;
use std::fmt;
use std::hash::{Hash, Hasher};

/// The type of a scalar, or of one lane of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// From 1 to 128 bits. Wider integers are opaque.
    Int,
    F16,
    F32,
    F64,
    Ptr,
    /// One bit of a mask register. Unlike an `i1`, it is legal, and only a target with such registers makes it.
    Flag,
    /// The order of effects.
    Chain,
    /// A type that we do not model. Its text is kept by the opaque nodes that make and use it.
    Opaque,
}

/// It is one word, to compare and to hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Type {
    pub kind: Kind,
    bits: u8,
    /// Zero for a scalar.
    count: u16,
}

impl Type {
    /// The width of the widest integer.
    pub const MOST_BITS: u32 = 128;
    pub const I1: Type = Type::int(1);
    pub const I8: Type = Type::int(8);
    pub const I16: Type = Type::int(16);
    pub const I32: Type = Type::int(32);
    pub const I64: Type = Type::int(64);
    pub const F16: Type = Type::scalar(Kind::F16, 16);
    pub const F32: Type = Type::scalar(Kind::F32, 32);
    pub const F64: Type = Type::scalar(Kind::F64, 64);
    pub const PTR: Type = Type::scalar(Kind::Ptr, 64);
    pub const FLAG: Type = Type::scalar(Kind::Flag, 1);
    pub const CHAIN: Type = Type::scalar(Kind::Chain, 0);
    pub const OPAQUE: Type = Type::scalar(Kind::Opaque, 0);

    const fn scalar(kind: Kind, bits: u8) -> Type {
        Type { kind, bits, count: 0 }
    }

    pub const fn int(bits: u32) -> Type {
        debug_assert!(bits >= 1 && bits <= Self::MOST_BITS);
        Type::scalar(Kind::Int, bits as u8)
    }

    /// A vector of `lanes` lanes of this type's kind.
    pub const fn times(self, lanes: usize) -> Type {
        debug_assert!(lanes >= 1 && lanes <= u16::MAX as usize);
        Type { count: lanes as u16, ..self }
    }

    /// The same shape with another lane type.
    pub const fn of(self, lane: Type) -> Type {
        Type { count: self.count, ..lane }
    }

    /// The same shape with integer lanes of another width.
    pub const fn with_bits(self, bits: u32) -> Type {
        self.of(Type::int(bits))
    }

    /// The same shape with integer lanes of the same width.
    pub const fn as_int(self) -> Type {
        self.with_bits(self.bits())
    }

    /// A vector of the same size, cut into lanes like those of `other`.
    pub const fn recut(self, other: Type) -> Type {
        other.filling(self.size())
    }

    /// A vector of `size` bits, with lanes like these.
    pub const fn filling(self, size: u32) -> Type {
        self.times((size / self.bits()) as usize)
    }

    pub const fn lane(self) -> Type {
        Type { count: 0, ..self }
    }

    /// One for a scalar.
    pub const fn lanes(self) -> usize {
        if self.count == 0 { 1 } else { self.count as usize }
    }

    /// The width of one lane.
    pub const fn bits(self) -> u32 {
        self.bits as u32
    }

    /// The width of the whole value, in bits.
    pub const fn size(self) -> u32 {
        self.bits() * self.lanes() as u32
    }

    /// How many bytes a store of it writes.
    pub const fn bytes(self) -> u32 {
        self.size().div_ceil(8)
    }

    /// How many registers a value of a legal type takes, if a vector register has `vector_bytes`.
    pub const fn registers(self, vector_bytes: u32) -> u8 {
        self.bytes().div_ceil(vector_bytes) as u8
    }

    pub const fn is_flags(self) -> bool {
        matches!(self.kind, Kind::Flag)
    }

    pub const fn is_vector(self) -> bool {
        self.count != 0
    }

    pub const fn is_int(self) -> bool {
        matches!(self.kind, Kind::Int)
    }

    pub const fn is_float(self) -> bool {
        matches!(self.kind, Kind::F16 | Kind::F32 | Kind::F64)
    }

    /// The format of its lanes, if they are floats.
    pub const fn format(self) -> Option<Format> {
        match self.kind {
            Kind::F16 => Some(Format::Half),
            Kind::F32 => Some(Format::Single),
            Kind::F64 => Some(Format::Double),
            _ => None,
        }
    }

    pub const fn is_ptr(self) -> bool {
        matches!(self.kind, Kind::Ptr)
    }

    /// As the DAG has it, where a pointer is an integer.
    pub const fn without_pointers(self) -> Type {
        if self.is_ptr() { self.as_int() } else { self }
    }

    /// It holds bits: it is neither a chain nor opaque.
    pub const fn is_data(self) -> bool {
        self.bits() != 0
    }
}

impl Hash for Type {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.kind as u32 | u32::from(self.bits) << 8 | u32::from(self.count) << 16);
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            _ if self.is_vector() => write!(f, "<{} x {}>", self.count, self.lane()),
            Kind::Int => write!(f, "i{}", self.bits),
            Kind::F16 => f.write_str("half"),
            Kind::F32 => f.write_str("float"),
            Kind::F64 => f.write_str("double"),
            Kind::Ptr => f.write_str("ptr"),
            Kind::Flag => f.write_str("i1"),
            Kind::Chain => f.write_str("ch"),
            Kind::Opaque => f.write_str("opaque"),
        }
    }
}

/// One lane of a constant. Bits above the lane's width are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Bits(u128),
    Undef,
    Poison,
}

impl Lane {
    pub fn bits(self) -> Option<u128> {
        match self {
            Lane::Bits(bits) => Some(bits),
            Lane::Undef | Lane::Poison => None,
        }
    }
}

/// The lowest `bits` bits set.
pub const fn ones(bits: u32) -> u128 {
    if bits >= 128 { u128::MAX } else { (1 << bits) - 1 }
}

/// The highest of `bits` bits set.
pub const fn sign_bit(bits: u32) -> u128 {
    1 << (bits - 1)
}

/// The lowest `bits` bits, read as a signed number.
pub const fn signed(value: u128, bits: u32) -> i128 {
    ((value << (128 - bits)) as i128) >> (128 - bits)
}

/// The bits that every defined lane has.
pub fn common_bits(lanes: &[Lane]) -> Option<u128> {
    let mut defined = lanes.iter().filter_map(|lane| lane.bits());
    defined.next().filter(|&first| defined.all(|bits| bits == first))
}

/// The same bits in lanes of another width. A lane that is only partly undefined has zeros in those bits.
pub fn regroup(lanes: &[Lane], from: u32, to: u32) -> Vec<Lane> {
    let lane = |start: u32| {
        let pieces = (start / from..(start + to).div_ceil(from)).filter_map(|at| {
            let bits = lanes[at as usize].bits()?;
            Some(if at * from >= start { bits << (at * from - start) } else { bits >> (start - at * from) })
        });
        let undef = lanes[(start / from) as usize..(start + to).div_ceil(from) as usize].contains(&Lane::Undef);
        let nothing = if undef { Lane::Undef } else { Lane::Poison };
        pieces.reduce(|a, b| a | b).map_or(nothing, |bits| Lane::Bits(bits & ones(to)))
    };
    if from == to { lanes.to_vec() } else { (0..lanes.len() as u32 * from / to).map(|at| lane(at * to)).collect() }
}

/// How the name of an intrinsic spells a type: `.v4i32`.
pub fn suffix(ty: Type) -> String {
    let lanes = if ty.is_vector() { format!("v{}", ty.lanes()) } else { String::new() };
    match ty.kind {
        Kind::Ptr => format!(".{lanes}p0"),
        _ => format!(".{lanes}{}{}", if ty.is_float() { 'f' } else { 'i' }, ty.bits()),
    }
}
